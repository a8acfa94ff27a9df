// Breadth-first search a cell at a time, for mazes. In a narrow corridor a word holds one useful
// cell and every other step is a detour, so the directed search has nothing to gain. What is left
// to save is the mispredicted branch at each cell, and this loop has none.
#include <string.h>

#include "field/map.h"

// The queue's entries: steps in the high half, and a cell's bit in the planes in the low half.
enum { QUEUE = 1024, CORRIDOR_BATCH = 64 };
#define STEP ((uint64_t)1 << 32)

// The cells whose side neighbour is in another word.
#define EDGES ((uint64_t)1 << 63 | 1)

// Writes the entry always and keeps it only if the cell is fresh.
static inline uint64_t *push(uint64_t *end, uint64_t entry, uint64_t is_fresh) {
  *end = entry;
  return end + (is_fresh != 0);
}

FarmOutcome farm_map_follow_corridors(FarmRun *run, FarmMap *map, const FarmTrip *trip,
                                      uint64_t *steps) {
  FarmCell from = trip->from, to = trip->to;
  farm_map_reset(map);
  uint64_t queue[QUEUE + 4 * CORRIDOR_BATCH] = {farm_map_bit(map, from)}, *next = queue,
                             *end = queue + 1;
  uint64_t *fresh = map->fresh, stride = map->stride;
  const uint64_t *open = map->open;
  const uint32_t goal = (uint32_t)farm_map_bit(map, to);
  while (next < end) {
    if (end - queue >= QUEUE) {
      if (end - next > QUEUE / 2) return FARM_GAVE_UP;
      memmove(queue, next, (size_t)(end - next) * sizeof *queue);
      end -= next - queue, next = queue;
    }
    uint32_t *touched = map->touched + map->touched_count;
    for (uint64_t *stop = next + CORRIDOR_BATCH;
         next < stop && next < end && (uint32_t)*next != goal; next++) {
      uint64_t entry = *next, cell = bits_only((uint32_t)entry);
      size_t word = (uint32_t)entry / 64;
      uint64_t here = fresh[word], above = fresh[word - stride], below = fresh[word + stride];
      if ((here & cell) == 0) continue; // reached by two ways
      *touched = (uint32_t)word;
      touched += here == open[word];
      fresh[word] = here ^ cell;
      entry += STEP;
      end = push(end, entry - 64 * stride, above & cell);
      end = push(end, entry + 64 * stride, below & cell);
      end = push(end, entry - 1, here & cell >> 1);
      end = push(end, entry + 1, here & cell << 1);
      if (cell & EDGES)
        end = cell == 1 ? push(end, entry - 1, fresh[word - 1] >> 63)
                        : push(end, entry + 1, fresh[word + 1] & 1);
    }
    map->touched_count = (size_t)(touched - map->touched);
    if ((next < end && *next >> 32 > trip->most) || farm_trip_is_sealed(run, trip))
      return FARM_NONE;
    if (next < end && (uint32_t)*next == goal) {
      *steps = (size_t)(*next >> 32);
      return FARM_FOUND;
    }
    run->states += CORRIDOR_BATCH;
    if (!farm_tick(run, 4 * CORRIDOR_BATCH)) return FARM_STOPPED;
  }
  return FARM_NONE;
}
