// Idea (Hadlock's search): a path's length is the Manhattan distance plus two for each step away
// from the goal. So round k floods all cells that take exactly k such detours: steps toward the
// goal stay in this round, and steps away wait for the next. A flood moves 64 cells at a time.
//
// Why it is right: it is A* with the Manhattan bound, which is consistent. Every cell is reached
// first in its own round, so the search can stop the moment that it touches the goal.
//
// A cell's bit in the map's notes is the parity of its round, which is enough to trace a path.
//
// Cost: at most one visit a cell, and on open ground about one a row. Depth-first order, with the
// longer axis first, heads for the goal without flooding the whole rectangle.
#include "solvers/bucket_brigade/map.h"

#include <stdlib.h>

#define TOP_BIT ((uint64_t)1 << 63)

// A visit adds at most this many patches to either stack.
enum { MOST_PUSHES = 5 };

typedef struct {
  uint32_t word;
  uint32_t row_start, row_end; // the words of its row
  uint64_t bit;
} Goal;

// Writes the patch always and keeps it only if it has cells, which needs no branch.
static inline FarmPatch *push(FarmPatch *top, uint64_t cells, uint32_t word, int32_t side) {
  *top = (FarmPatch){cells, word, side};
  return top + (cells != 0);
}

// Makes up to `visits` visits of the current round; the stacks have room for that many.
// Returns whether it reached the goal.
static bool flood(FarmMap *map, Goal goal, uint64_t parity, FarmPatches *this_round,
                  FarmPatches *next_round, size_t visits) {
  uint64_t *fresh = map->fresh;
  const uint32_t stride = (uint32_t)map->stride;
  FarmPatch *bottom = this_round->patches, *now = bottom + this_round->count;
  FarmPatch *later = next_round->patches + next_round->count;
  uint32_t *touched = map->touched + map->touched_count;
  bool arrived = false;
  for (; now > bottom && visits > 0; visits--) {
    FarmPatch patch = *--now;
    uint32_t word = patch.word;
    int32_t side = patch.side;
    uint64_t open = fresh[word], cells = patch.cells & open;
    if (cells == 0) continue;

    if (side < 0) {
      cells = bits_fill_up(cells, open);
    } else if (side > 0) {
      cells = bits_fill_down(cells, open);
    } else {
      uint64_t west = goal.bit | (goal.bit - 1), east = ~(goal.bit - 1);
      cells = bits_fill_up(cells & west, open & west) | bits_fill_down(cells & east, open & east);
    }
    *touched = word;
    touched += open == map->open[word];
    fresh[word] = open ^= cells;
    map->notes[word] = (map->notes[word] & ~cells) | (parity & cells);
    if (word == goal.word && (cells & goal.bit)) {
      arrived = true;
      break;
    }

    later = push(later, (cells << 1 | cells >> 1) & open, word, side);
    if (word >= goal.row_start && word < goal.row_end) {
      later = push(later, cells & fresh[word - stride], word - stride, side);
      later = push(later, cells & fresh[word + stride], word + stride, side);
    } else {
      uint32_t toward = word < goal.row_start ? word + stride : word - stride;
      uint32_t away = 2 * word - toward;
      later = push(later, cells & fresh[away], away, side);
      now = push(now, cells & fresh[toward], toward, side);
    }
    uint64_t to_east = cells >> 63 & fresh[word + 1], to_west = cells << 63 & fresh[word - 1];
    if ((to_east | to_west) == 0) continue;
    if (side >= 0) later = push(later, to_east, word + 1, side + 1);
    if (side <= 0) later = push(later, to_west, word - 1, side - 1);
    if (side < 0) now = push(now, to_east, word + 1, side + 1);
    if (side > 0) now = push(now, to_west, word - 1, side - 1);
  }
  this_round->count = (size_t)(now - bottom);
  next_round->count = (size_t)(later - next_round->patches);
  map->touched_count = (size_t)(touched - map->touched);
  return arrived;
}

bool farm_map_distance(FarmRun *run, FarmMap *map, FarmCell from, FarmCell to, size_t *steps) {
  enum { VISITS = 32 };
  farm_map_reset(map);
  uint32_t row_start = (uint32_t)((to.row + 1) * map->stride);
  Goal goal = {row_start + to.col / 64, row_start, row_start + (uint32_t)map->stride,
               bits_only(to.col)};
  FarmPatches this_round = {0}, next_round = {0};
  if (!farm_patches_reserve(run, &this_round, 512)) return false;
  this_round.patches[this_round.count++] =
      (FarmPatch){bits_only(from.col), (uint32_t)(farm_map_bit(map, from) / 64),
                  (int32_t)(from.col / 64) - (int32_t)(to.col / 64)};
  for (size_t detours = 0; this_round.count > 0; detours++) {
    while (this_round.count > 0) {
      if (this_round.count + VISITS * MOST_PUSHES > this_round.capacity &&
          !farm_patches_reserve(run, &this_round, 512))
        return false;
      if (next_round.count + VISITS * MOST_PUSHES > next_round.capacity &&
          !farm_patches_reserve(run, &next_round, 512))
        return false;
      if (!farm_tick(run, 256)) return false;
      if (flood(map, goal, detours % 2 ? UINT64_MAX : 0, &this_round, &next_round, VISITS)) {
        *steps = farm_manhattan(from, to) + 2 * detours;
        return true;
      }
    }
    FarmPatches emptied = this_round;
    this_round = next_round, next_round = emptied;
  }
  return farm_fail(run, FARM_UNSOLVABLE);
}

// Neighbouring cells differ by exactly one step from the start, so the parity of a neighbour's
// detours tells whether it is the nearer or the farther.
FarmCell *farm_map_trace(FarmRun *run, const FarmMap *map, FarmCell from, FarmCell to,
                         size_t steps) {
  static const FarmCell offsets[] = {{UINT32_MAX, 0}, {0, UINT32_MAX}, {1, 0}, {0, 1}};
  FarmCell *path = farm_alloc(run, steps + 1, sizeof *path);
  if (!path) return NULL;
  path[steps] = to;
  for (; steps > 0; steps--) {
    for (size_t i = 0; i < 4; i++) {
      FarmCell cell = {path[steps].row + offsets[i].row, path[steps].col + offsets[i].col};
      if (cell.row >= map->rows || cell.col >= map->cols) continue;
      size_t bit = farm_map_bit(map, cell);
      if (!bits_get(map->open, bit) || bits_get(map->fresh, bit)) continue;
      size_t detours = (steps - 1 + farm_manhattan(cell, to) - farm_manhattan(from, to)) / 2;
      if (bits_get(map->notes, bit) != detours % 2) continue;
      path[steps - 1] = cell;
      break;
    }
    if (!farm_tick(run, 32)) return NULL;
  }
  return path;
}
