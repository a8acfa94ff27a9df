// Idea: the cows are the inner cells of a shortest path from any lake to any barn. Such a path
// crosses no other lake or barn, so those may count as open ground.
//
// One lake and one barn get the directed search. With more, rings spread from all lakes at once
// until they touch a barn. Cost: linear in the cells, and under two bytes for each.
#include "solvers/bucket_brigade/brigade.h"

bool farm_brigade_init(FarmRun *run, FarmBrigade *brigade, size_t rows, size_t cols) {
  *brigade = (FarmBrigade){0};
  void *memory = farm_alloc(run, farm_map_bytes(rows, cols), 1);
  return memory && farm_map_init(run, &brigade->map, memory, rows, cols);
}

static bool add_sites(FarmRun *run, FarmSites *sites, size_t word, uint64_t cells) {
  if (cells == 0) return true;
  if (!farm_patches_reserve(run, &sites->patches, 1)) return false;
  sites->patches.patches[sites->patches.count++] =
      (FarmPatch){.cells = cells, .word = (uint32_t)word};
  sites->count += bits_count(cells);
  return true;
}

// Stores one word's cells, whatever they hold.
static size_t store_word(FarmRun *run, FarmBrigade *brigade, size_t word, const uint8_t *text,
                         size_t count) {
  uint64_t open = 0, lakes = 0, barns = 0;
  for (size_t i = 0; i < count; i++) {
    open |= (uint64_t)(text[i] != 'R') << i;
    if ((text[i] == '.') != (text[i] == 'R')) continue;
    if (text[i] != 'L' && text[i] != 'B') return i;
    *(text[i] == 'L' ? &lakes : &barns) |= bits_only(i);
  }
  brigade->map.open[word] = open;
  bool stored =
      add_sites(run, &brigade->lakes, word, lakes) && add_sites(run, &brigade->barns, word, barns);
  return stored ? count : 0;
}

size_t farm_brigade_store(FarmRun *run, FarmBrigade *brigade, FarmCell at, const uint8_t *text,
                          size_t count) {
  size_t first = farm_map_bit(&brigade->map, at) / 64;
  for (size_t done = 0; done < count;) {
    done += 64 * farm_brigade_pack(brigade->map.open + first + done / 64, text + done,
                                   (count - done) / 64);
    if (done == count) break;
    size_t part = farm_min(64, count - done);
    size_t stored = store_word(run, brigade, first + done / 64, text + done, part);
    done += stored;
    if (stored < part) return done;
  }
  farm_map_commit(&brigade->map, at, count);
  return count;
}

// Trades a list of sites for a plane with a bit for each.
static uint64_t *to_plane(FarmRun *run, const FarmMap *map, FarmPatches *sites) {
  uint64_t *plane = farm_alloc_zeroed(run, (map->rows + 1) * map->stride, sizeof *plane);
  for (size_t i = 0; i < sites->count && plane && farm_tick(run, 2); i++)
    plane[sites->patches[i].word] = sites->patches[i].cells;
  farm_free(run, sites->patches);
  return run->status == FARM_OK ? plane : NULL;
}

// Widens the rings until they touch a wanted cell, and gives that one.
static bool spread_to(FarmRun *run, FarmMap *map, FarmRings *rings, const uint64_t *wanted,
                      FarmCell *found) {
  while (rings->ring.count > 0) {
    if (!farm_rings_widen(run, map, rings)) return false;
    for (size_t i = 0; i < rings->ring.count; i++) {
      FarmPatch patch = rings->ring.patches[i];
      patch.cells &= wanted[patch.word];
      if (patch.cells) {
        *found = farm_map_cell(map, patch);
        return true;
      }
      if (!farm_tick(run, 2)) return false;
    }
  }
  return farm_fail(run, FARM_UNSOLVABLE);
}

// Finds the nearest barn and its distance, and then, unless `lake` is NULL, its lake.
static bool nearest_pair(FarmRun *run, FarmBrigade *brigade, size_t *steps, FarmCell *lake,
                         FarmCell *barn) {
  FarmMap *map = &brigade->map;
  FarmPatches *lakes = &brigade->lakes.patches;
  const uint64_t *wanted = to_plane(run, map, &brigade->barns.patches);
  if (!wanted) return false;
  FarmRings rings = {0};
  for (size_t i = 0; i < lakes->count; i++) {
    FarmPatch patch = lakes->patches[i];
    if (!farm_rings_seed(run, map, &rings, patch.word, patch.cells) || !farm_tick(run, 16))
      return false;
  }
  if (!lake) farm_free(run, lakes->patches);
  if (!spread_to(run, map, &rings, wanted, barn)) return false;
  *steps = rings.steps;
  if (!lake || brigade->lakes.count == 1) return true;
  // Rings keep no trail, so spread back from the barn.
  wanted = to_plane(run, map, lakes);
  return wanted && farm_rings_start(run, map, &rings, *barn) &&
         spread_to(run, map, &rings, wanted, lake);
}

bool farm_bucket_brigade(FarmRun *run, FarmBrigade *brigade, size_t *steps, FarmCell **path) {
  FarmMap *map = &brigade->map;
  FarmCell lake = farm_map_cell(map, brigade->lakes.patches.patches[0]);
  FarmCell barn = farm_map_cell(map, brigade->barns.patches.patches[0]);
  if (brigade->lakes.count > 1 || brigade->barns.count > 1) {
    if (!nearest_pair(run, brigade, steps, path ? &lake : NULL, &barn)) return false;
    if (!path) return true;
  }
  if (!farm_map_distance(run, map, lake, barn, path != NULL, steps)) return false;
  if (path) *path = farm_map_trace(run, map, lake, barn, *steps);
  return run->status == FARM_OK;
}
