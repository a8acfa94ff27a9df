// The rule of a move, for seals that have names. The solver's routes, the checker, the pictures and
// farm.iceberg all play by it.
#ifndef FARM_SEALS_GAME_H
#define FARM_SEALS_GAME_H

#include "solvers/stranded_seals/board.h"

enum { GONE = -1 };

// Each seal's spot, or GONE, in the order of the iceberg's `start`.
typedef struct {
  int32_t at[FARM_MAX_SEALS];
} Position;

typedef enum {
  SLIDE_STOPS, // against another seal
  SLIDE_IDLE,  // that seal is its neighbour already
  SLIDE_DROWNS,
} SlideResult;

FARM_API Position farm_start_position(const Board *board);

// The nearest seal that one on `from` would meet, or NO_SEAL.
FARM_API uint8_t farm_seal_ahead(const Board *board, const Position *position, FarmSpot from,
                                 size_t direction);

// Fills in where slide->seal, which must be on the ice, would go in slide->direction.
FARM_API SlideResult farm_aim(const Board *board, const Position *position, FarmSlide *slide);

// Makes a slide that stops or drowns.
static inline void position_apply(Position *position, FarmSlide slide) {
  position->at[slide.seal] = slide.to == slide.from ? GONE : slide.to;
}

static inline bool position_is_won(const Board *board, const Position *position) {
  return position->at[0] == board->iceberg.target;
}

#endif
