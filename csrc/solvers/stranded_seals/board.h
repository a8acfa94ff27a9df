// The board and the moves, as every search sees them.
#ifndef FARM_SEALS_BOARD_H
#define FARM_SEALS_BOARD_H

#include "base/bits.h"
#include "solvers/stranded_seals/seals.h"

// Opposite directions differ in bit 0, and direction / 2 is the axis.
enum { UP, DOWN, LEFT, RIGHT, DIRECTIONS };

enum { NO_SEAL = 0xFF };

typedef struct {
  uint16_t lane[2];           // for each axis, the unbroken line of ice that it is on
  uint8_t runway[DIRECTIONS]; // cells of ice before the sea
  uint8_t starter;            // the seal that starts here, or NO_SEAL
} Tile;

typedef struct {
  FarmIceberg iceberg;
  size_t spots, lanes;
  int step[DIRECTIONS];
  Tile *tiles;
} Board;

// The father, then the helpers in order of spot: helpers are interchangeable.
typedef struct {
  FarmSpot at[FARM_MAX_SEALS + 1];
  size_t count;
} Herd;

// A move, and the helpers that it removes, as bits for their places in the herd.
typedef struct {
  FarmSlide slide; // slide.seal is the mover's place in the herd
  uint32_t removed;
} Move;

// In a full lane, each seal can stop short of each other one.
enum { MOST_MOVES = FARM_MAX_SEALS * (FARM_MAX_SEALS + DIRECTIONS), MOST_KEY_WORDS = 7 };

// `tiles` is the caller's memory, with room for one a cell.
FARM_API void farm_board_init(Board *board, const FarmIceberg *iceberg, Tile *tiles);

FARM_API Herd farm_herd_start(const Board *board);

// Lists the moves that change something and do not drown the father.
//
// With `vanishing`, it lists those of an easier game: nobody drowns, but a slide may pass through
// helpers, which vanish at the cost of one move each. That game is never longer than the real one,
// since a helper that is in the way must move at least once, and it has far fewer states, since no
// helper leaves before it is in the way.
FARM_API size_t farm_herd_moves(const Board *board, const Herd *herd, bool vanishing, Move *moves);

FARM_API void farm_herd_apply(const Herd *herd, Move move, Herd *after);

static inline size_t move_cost(Move move) {
  return move.removed == 0 || move.slide.from == move.slide.to ? 1 : 1 + bits_count(move.removed);
}

// Numbers the fact that the father (place 0), or some helper, is on a spot.
static inline size_t fact_on(size_t spot, size_t place) {
  return 2 * spot + (place > 0);
}

// Inserts a helper in order.
static inline void herd_add(Herd *herd, FarmSpot spot) {
  size_t place = herd->count++;
  for (; place > 1 && herd->at[place - 1] > spot; place--) herd->at[place] = herd->at[place - 1];
  herd->at[place] = spot;
}

// Moves one seal and restores the order.
static inline void herd_move(Herd *herd, size_t place, FarmSpot spot) {
  for (; place > 1 && herd->at[place - 1] > spot; place--) herd->at[place] = herd->at[place - 1];
  for (; place > 0 && place + 1 < herd->count && herd->at[place + 1] < spot; place++)
    herd->at[place] = herd->at[place + 1];
  herd->at[place] = spot;
}

// Four spots a word. The father's spot stands again for each place that is empty.
static inline void herd_pack(const Herd *herd, uint64_t *key, size_t words) {
  for (size_t word = 0; word < words; word++) {
    uint64_t packed = 0;
    for (size_t i = 4 * word; i < 4 * word + 4; i++)
      packed = packed << 16 | herd->at[i < herd->count ? i : 0];
    key[word] = packed;
  }
}

static inline void herd_unpack(Herd *herd, const uint64_t *key, size_t words) {
  herd->at[0] = (FarmSpot)(key[0] >> 48);
  for (herd->count = 1; herd->count < 4 * words; herd->count++) {
    FarmSpot spot = (FarmSpot)(key[herd->count / 4] >> (48 - 16 * (herd->count % 4)));
    if (spot == herd->at[0]) break;
    herd->at[herd->count] = spot;
  }
}

#endif
