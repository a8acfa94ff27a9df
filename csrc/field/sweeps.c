// The directed search's rounds again, for ground with many detours, such as rooms. There a round
// touches much of the rectangle round the two ends, and sweeping all of that is faster than
// visiting the parts, since it needs no lists and no unpredictable branch.
//
// Rows, and the words in a row, are taken from the outside in toward the goal. So a word's outer
// neighbours already hold this round's cells, which may step in for free, and the rest still hold
// the last round's, which may step out for one detour. The map's notes hold the reached cells.
#include "field/map.h"

// A visit of the directed search costs about as much as sweeping this many words.
enum { WORDS_PER_VISIT = 8 };

// A round has no look at the clock inside it, so it must be short.
enum { LARGEST_BOX = 1 << 20 };

// Rows and words, both ends included.
typedef struct {
  size_t top, bottom, left, right;
} Box;

typedef struct {
  FarmMap *map;
  Box box;
  FarmCell from, to;
  size_t swept, changed; // words
} Sweeps;

// No path with this many detours leaves the box.
static Box box_for(const FarmMap *map, FarmCell from, FarmCell to, size_t detours) {
  size_t top = farm_min(from.row, to.row), left = farm_min(from.col, to.col);
  return (Box){top - farm_min(top, detours),
               farm_min(farm_max(from.row, to.row) + detours, map->rows - 1),
               (left - farm_min(left, detours)) / 64,
               farm_min(farm_max(from.col, to.col) + detours, map->cols - 1) / 64};
}

static size_t words_in(Box box) {
  return (box.bottom - box.top + 1) * (box.right - box.left + 1);
}

bool farm_map_sweeping_pays(const FarmMap *map, FarmCell from, FarmCell to, size_t detours,
                            size_t visits) {
  return words_in(box_for(map, from, to, detours)) <=
         farm_min(WORDS_PER_VISIT * visits, LARGEST_BOX);
}

// Copies what the directed search has reached in a box.
static void take_in(FarmMap *map, Box box) {
  for (size_t row = box.top; row <= box.bottom; row++)
    for (size_t word = (row + 1) * map->stride + box.left, end = word + box.right - box.left;
         word <= end; word++)
      map->notes[word] = map->open[word] ^ map->fresh[word];
}

static void enlarge(Sweeps *sweeps, Box box) {
  Box old = sweeps->box;
  if (box.left < old.left) take_in(sweeps->map, (Box){old.top, old.bottom, box.left, box.left});
  if (box.right > old.right) take_in(sweeps->map, (Box){old.top, old.bottom, box.right, box.right});
  if (box.top < old.top) take_in(sweeps->map, (Box){box.top, box.top, box.left, box.right});
  if (box.bottom > old.bottom)
    take_in(sweeps->map, (Box){box.bottom, box.bottom, box.left, box.right});
  sweeps->box = box;
}

// Returns whether the row has any reached cell.
FARM_INLINE bool sweep_row(Sweeps *sweeps, size_t row) {
  const FarmMap *map = sweeps->map;
  const Box box = sweeps->box;
  const uint64_t *open = map->open + (row + 1) * map->stride, *blocked_row = map->open;
  uint64_t *reached = map->notes + (row + 1) * map->stride;
  const uint64_t *above = row > box.top ? reached - map->stride : blocked_row;
  const uint64_t *below = row < box.bottom ? reached + map->stride : blocked_row;
  size_t middle = sweeps->to.col / 64, changed = 0;
  uint64_t from_west = 0, from_east = 0, any = 0;
  for (size_t i = box.left; i < middle; i++) {
    uint64_t old = reached[i],
             seeds = old | old >> 1 | reached[i + 1] << 63 | above[i] | below[i] | from_west;
    uint64_t cells = reached[i] = bits_fill_up(seeds & open[i], open[i]);
    from_west = cells >> 63, any |= cells, changed += cells != old;
  }
  for (size_t i = box.right; i > middle; i--) {
    uint64_t old = reached[i],
             seeds = old | old << 1 | reached[i - 1] >> 63 | above[i] | below[i] | from_east;
    uint64_t cells = reached[i] = bits_fill_down(seeds & open[i], open[i]);
    from_east = cells << 63, any |= cells, changed += cells != old;
  }
  uint64_t old = reached[middle], seeds = old | old << 1 | old >> 1 | above[middle] |
                                          below[middle] | from_west | from_east;
  if (seeds)
    reached[middle] =
        bits_fill_toward(seeds & open[middle], open[middle], bits_only(sweeps->to.col));
  sweeps->changed += changed + (reached[middle] != old);
  sweeps->swept += box.right - box.left + 1;
  return (any | reached[middle]) != 0;
}

// Reached cells are all connected to the start, so nothing lies beyond an empty row past it.
static void sweep_round(Sweeps *shared) {
  Sweeps sweeps = *shared;
  for (size_t row = sweeps.box.top; row < sweeps.to.row; row++)
    if (!sweep_row(&sweeps, row) && row > sweeps.from.row) break;
  for (size_t row = sweeps.box.bottom; row > sweeps.to.row; row--)
    if (!sweep_row(&sweeps, row) && row < sweeps.from.row) break;
  sweep_row(&sweeps, sweeps.to.row);
  *shared = sweeps;
}

FarmOutcome farm_map_sweep(FarmRun *run, FarmMap *map, FarmCell from, FarmCell to, size_t detours,
                           size_t *steps) {
  Sweeps sweeps = {map, box_for(map, from, to, detours), from, to, 0, 0};
  take_in(map, sweeps.box);
  size_t grace = 4 * words_in(sweeps.box);
  while (sweeps.swept < grace + WORDS_PER_VISIT * sweeps.changed &&
         words_in(sweeps.box) <= LARGEST_BOX) {
    size_t swept = sweeps.swept, changed = sweeps.changed;
    enlarge(&sweeps, box_for(map, from, to, ++detours));
    sweep_round(&sweeps);
    *steps = farm_manhattan(from, to) + 2 * detours;
    if (bits_get(map->notes, farm_map_bit(map, to))) return FARM_FOUND;
    if (sweeps.changed == changed) return FARM_NONE;
    if (!farm_tick(run, 2 * (sweeps.swept - swept))) return FARM_STOPPED;
  }
  return FARM_GAVE_UP;
}
