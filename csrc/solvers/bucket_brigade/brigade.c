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

static bool make_plane(FarmRun *run, const FarmMap *map, FarmSites *sites) {
  if (sites->plane) return true;
  sites->plane = farm_alloc_zeroed(run, (map->rows + 1) * map->stride, sizeof *sites->plane);
  if (sites->plane) bits_set(sites->plane, farm_map_bit(map, sites->first));
  return sites->plane != NULL;
}

// Adds the sites that `cells` marks among the 64 cells from `at` on.
static bool add_sites(FarmRun *run, const FarmMap *map, FarmSites *sites, FarmCell at,
                      uint64_t cells) {
  for (; cells; cells &= cells - 1) {
    FarmCell cell = farm_map_turn(map, (FarmCell){at.row, at.col + bits_lowest(cells)});
    if (sites->count++ == 0) {
      sites->first = cell;
      continue;
    }
    if (!make_plane(run, map, sites)) return false;
    bits_set(sites->plane, farm_map_bit(map, cell));
    run->ticks += 2;
  }
  return true;
}

// Packs one word's cells, whatever they hold.
static size_t pack_word(FarmRun *run, FarmBrigade *brigade, FarmCell at, const uint8_t *text,
                        size_t count, uint64_t *word) {
  uint64_t open = 0, lakes = 0, barns = 0;
  for (size_t i = 0; i < count; i++) {
    open |= (uint64_t)(text[i] != 'R') << i;
    lakes |= (uint64_t)(text[i] == 'L') << i;
    barns |= (uint64_t)(text[i] == 'B') << i;
    if ((text[i] == '.') + (text[i] == 'R') + (text[i] == 'L') + (text[i] == 'B') == 0) return i;
  }
  *word = open;
  bool added = add_sites(run, &brigade->map, &brigade->lakes, at, lakes) &&
               add_sites(run, &brigade->map, &brigade->barns, at, barns);
  return added ? count : 0;
}

size_t farm_brigade_store(FarmRun *run, FarmBrigade *brigade, FarmCell at, const uint8_t *text,
                          size_t count) {
  FARM_ASSERT(count <= FARM_SLICE);
  uint64_t open[FARM_SLICE / 64];
  for (size_t done = 0; done < count;) {
    done += 64 * farm_brigade_pack(open + done / 64, text + done, (count - done) / 64);
    if (done == count) break;
    size_t part = farm_min(64, count - done);
    FarmCell first = {at.row, at.col + (uint32_t)done};
    size_t packed = pack_word(run, brigade, first, text + done, part, open + done / 64);
    done += packed;
    if (packed < part) return done;
  }
  farm_map_store(&brigade->map, at, open, count);
  return count;
}

// Widens the rings until they touch one of the sites, and gives that one.
static FarmOutcome spread_to(FarmRun *run, FarmMap *map, FarmRings *rings, FarmSites *sites,
                             FarmCell *found) {
  if (!make_plane(run, map, sites)) return FARM_STOPPED;
  while (rings->ring.count > 0) {
    if (!farm_rings_widen(run, map, rings)) return FARM_STOPPED;
    for (size_t i = 0; i < rings->ring.count; i++) {
      FarmPatch patch = rings->ring.patches[i];
      patch.cells &= sites->plane[patch.word];
      if (patch.cells) {
        *found = farm_map_cell(map, patch);
        return FARM_FOUND;
      }
      if (!farm_tick(run, 2)) return FARM_STOPPED;
    }
  }
  return FARM_NONE;
}

// Finds the nearest barn and its distance, and then, unless `lake` is NULL, its lake.
static FarmOutcome nearest_pair(FarmRun *run, FarmBrigade *brigade, size_t *steps, FarmCell *lake,
                                FarmCell *barn) {
  FarmMap *map = &brigade->map;
  FarmRings rings = {0};
  if (!make_plane(run, map, &brigade->lakes)) return FARM_STOPPED;
  for (size_t word = 0; word < (map->rows + 1) * map->stride; word++) {
    uint64_t lakes = brigade->lakes.plane[word];
    if ((lakes && !farm_rings_seed(run, map, &rings, word, lakes)) || !farm_tick(run, 4))
      return FARM_STOPPED;
  }
  FarmOutcome outcome = spread_to(run, map, &rings, &brigade->barns, barn);
  *steps = rings.steps;
  if (outcome != FARM_FOUND || !lake || brigade->lakes.count == 1) return outcome;
  // Rings keep no trail, so spread back from the barn.
  if (!farm_rings_start(run, map, &rings, *barn)) return FARM_STOPPED;
  return spread_to(run, map, &rings, &brigade->lakes, lake);
}

FarmOutcome farm_bucket_brigade(FarmRun *run, FarmBrigade *brigade, size_t *steps,
                                FarmCell **path) {
  FARM_ASSERT(brigade->lakes.count > 0 && brigade->barns.count > 0);
  FarmMap *map = &brigade->map;
  FarmCell lake = brigade->lakes.first, barn = brigade->barns.first;
  FarmOutcome outcome;
  if (brigade->lakes.count > 1 || brigade->barns.count > 1) {
    outcome = nearest_pair(run, brigade, steps, path ? &lake : NULL, &barn);
    if (outcome != FARM_FOUND || !path) return outcome;
  }
  FarmFloods floods;
  farm_floods_start(run, map, &floods, false);
  FarmTrip trip = {lake, barn, FARM_ANY_LENGTH, path != NULL, &floods};
  uint64_t length;
  outcome = farm_map_distance(run, map, &trip, &length);
  *steps = (size_t)length;
  if (outcome != FARM_FOUND || !path) return run->status == FARM_OK ? outcome : FARM_STOPPED;
  FarmCells cells;
  if (!farm_map_trace(run, map, &trip, *steps, &cells)) return FARM_STOPPED;
  farm_map_turn_all(map, cells);
  *path = cells.cells;
  return FARM_FOUND;
}
