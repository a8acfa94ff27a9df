#include "binding/core.h"
#include "binding/read.h"
#include "binding/write.h"
#include "solvers/bucket_brigade/brigade.h"

static size_t store(FarmCall *call, void *sink, FarmCell at, const uint8_t *text, size_t count) {
  return farm_brigade_store(&call->run, sink, at, text, count);
}

static int body(FarmCall *call) {
  if (call->stage == FARM_CHECK_OPTIONS) return 0;
  FarmGridInput grid = {0};
  FarmBrigade brigade;
  if (!farm_grid_measure(call, &grid, FARM_MAX_CELLS) ||
      !farm_brigade_init(&call->run, &brigade, grid.rows, grid.cols) ||
      !farm_grid_read(call, &grid, store, &brigade, "'.', 'R', 'L' or 'B'"))
    return 0;
  if (brigade.lakes.count == 0) farm_raise(call, "the grid has no lake: expected at least one 'L'");
  if (brigade.barns.count == 0) farm_raise(call, "the grid has no barn: expected at least one 'B'");
  if (call->stage == FARM_CHECK_INPUT) return 0;

  size_t steps;
  FarmCell *path = NULL;
  if (!farm_bucket_brigade(&call->run, &brigade, &steps, call->explain ? &path : NULL)) return 0;
  uint64_t cows = steps - 1;
  farm_push_count(call, &cows, 1);
  if (!path) return 1;
  farm_push_detail(call, 0);
  farm_set_cell(call->L, "lake", path[0]);
  farm_set_cell(call->L, "barn", path[steps]);
  if (!farm_push_cells(call, path + 1, steps - 1)) return 0;
  lua_setfield(call->L, -2, "path");
  return 2;
}

const FarmFunction farm_bucket_brigade_function = {
    .name = "bucket_brigade",
    .body = body,
    .options_at = 2,
    .solver = true,
    .own_options = "",
    .unsolvable = "rocks cut every lake off from every barn",
};
