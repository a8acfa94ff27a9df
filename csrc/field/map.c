#include "field/map.h"

#include <string.h>

size_t farm_map_bytes(size_t rows, size_t cols) {
  uint64_t stride = cols / 64 + 1, words = rows * stride;
  uint64_t bytes = (3 * words + 3 * stride) * sizeof(uint64_t) + (words + 1) * sizeof(uint32_t);
  return bytes < SIZE_MAX / 2 ? (size_t)bytes : SIZE_MAX / 2;
}

// In memory: a blocked row, open, a blocked row, fresh, a blocked row, notes, touched.
// Each plane's pointer is one row before its first.
bool farm_map_init(FarmRun *run, FarmMap *map, void *memory, size_t rows, size_t cols) {
  uint64_t *start = memory;
  size_t stride = cols / 64 + 1, plane = (rows + 1) * stride;
  *map = (FarmMap){.rows = rows,
                   .cols = cols,
                   .stride = stride,
                   .open = start,
                   .fresh = start + plane,
                   .notes = start + 2 * plane,
                   .touched = (uint32_t *)(start + 3 * plane)};
  for (size_t i = 0; i < 3; i++)
    if (!farm_zero(run, start + i * plane, stride * sizeof *start)) return false;
  return true;
}

void farm_map_commit(FarmMap *map, FarmCell at, size_t count) {
  size_t first = farm_map_bit(map, at) / 64, words = bits_words(count);
  if (at.col + count == map->cols && count % 64 == 0) map->open[first + words++] = 0;
  memcpy(map->fresh + first, map->open + first, words * sizeof *map->open);
}

void farm_map_reset(FarmMap *map) {
  for (size_t i = 0, count = map->touched_count; i < count; i++)
    map->fresh[map->touched[i]] = map->open[map->touched[i]];
  map->touched_count = 0;
}

bool farm_patches_reserve(FarmRun *run, FarmPatches *list, size_t more) {
  FarmPatch *patches =
      farm_grow(run, list->patches, &list->capacity, list->count + more, sizeof *patches);
  if (patches) list->patches = patches;
  return patches != NULL;
}
