#include "binding/core.h"
#include "binding/read.h"
#include "binding/write.h"
#include "solvers/stranded_seals/seals.h"

typedef struct {
  FarmIceberg iceberg;
  bool *ice;
  char names[FARM_MAX_SEALS];
  bool seen[128];        // for each seal and the transmitter,
  FarmSpot spot_of[128]; // and where
} Input;

static FarmCell cell_of(const Input *input, FarmSpot spot) {
  return (FarmCell){(uint32_t)(spot / input->iceberg.cols), (uint32_t)(spot % input->iceberg.cols)};
}

static size_t store(FarmCall *call, void *sink, FarmCell at, const uint8_t *text, size_t count) {
  Input *input = sink;
  for (size_t i = 0; i < count; i++) {
    uint8_t piece = text[i];
    FarmSpot spot = (FarmSpot)(at.row * input->iceberg.cols + at.col + i);
    bool helper = piece >= 'a' && piece <= 'z';
    input->ice[spot] = piece != '.';
    if (piece == '.' || piece == '#') continue;
    if (!helper && piece != 'D' && piece != '*') return i;
    if (input->seen[piece]) {
      FarmCell first = cell_of(input, input->spot_of[piece]);
      farm_raise(call,
                 "row %u, column %zu: expected only one '%c', but row %u, column %u has one too",
                 at.row + 1, at.col + i + 1, piece, first.row + 1, first.col + 1);
    }
    input->seen[piece] = true, input->spot_of[piece] = spot;
    if (!helper) continue;
    input->names[input->iceberg.seals] = (char)piece;
    input->iceberg.start[input->iceberg.seals++] = spot;
  }
  return count;
}

// `option` is the target option's place on the stack.
static FarmSpot find_target(FarmCall *call, const Input *input, int option) {
  if (lua_isnil(call->L, option)) {
    // A file may lack one, and leave it to the option.
    if (!input->seen['*'] && call->stage == FARM_SOLVE)
      farm_raise(call, "the grid has no transmitter: expected a '*', or the target option");
    return input->spot_of['*'];
  }
  FarmCell cell = farm_read_cell(call, option, "target", input->iceberg.rows, input->iceberg.cols);
  FarmSpot target = (FarmSpot)(cell.row * input->iceberg.cols + cell.col);
  if (!input->ice[target])
    farm_raise(call, "target must be ice, but row %u, column %u is sea", cell.row + 1,
               cell.col + 1);
  if (input->seen['*'] && input->spot_of['*'] != target) {
    FarmCell star = cell_of(input, input->spot_of['*']);
    farm_raise(call, "row %u, column %u: expected no '*' but on the target", star.row + 1,
               star.col + 1);
  }
  return target;
}

static bool push_route(FarmCall *call, const Input *input, const FarmRoute *route) {
  lua_State *L = call->L;
  if (!farm_push_list(call, route->count, (size_t)3 * FARM_TABLE_BYTES)) return false;
  for (size_t i = 0; i < route->count; i++) {
    FarmSlide slide = route->slides[i];
    lua_createtable(L, 0, 4);
    farm_set_character(L, "seal", input->names[slide.seal]);
    farm_set_character(L, "direction", FARM_SEAL_DIRECTIONS[slide.direction]);
    farm_set_cell(L, "from", cell_of(input, slide.from));
    if (slide.to != slide.from) farm_set_cell(L, "to", cell_of(input, slide.to));
    if (!farm_append(call, i)) return false;
  }
  return true;
}

static int body(FarmCall *call) {
  lua_State *L = call->L;
  bool shortest = farm_flag_option(call, "shortest", false);
  Input input = {.iceberg = {.seals = 1, .drowning = farm_flag_option(call, "drowning", true)},
                 .names = "D"};
  if (farm_option(call, "target") != LUA_TNIL)
    farm_read_cell(call, lua_gettop(L), "target", FARM_MAX_SEALS_SIDE, FARM_MAX_SEALS_SIDE);
  int target_option = lua_gettop(L);
  if (call->stage == FARM_CHECK_OPTIONS) return 0;

  FarmGridInput grid = {0};
  if (!farm_grid_measure(call, &grid, FARM_MAX_SEALS_SIDE)) return 0;
  input.iceberg.rows = grid.rows, input.iceberg.cols = grid.cols;
  input.iceberg.ice = input.ice = farm_alloc(&call->run, grid.rows * grid.cols, sizeof *input.ice);
  if (!input.ice ||
      !farm_grid_read(call, &grid, store, &input, "'.', '#', '*', 'D' or a seal from 'a' to 'z'"))
    return 0;
  if (!input.seen['D']) farm_raise(call, "the grid has no father: expected a 'D'");
  input.iceberg.start[0] = input.spot_of['D'];
  input.iceberg.target = find_target(call, &input, target_option);
  if (call->stage == FARM_CHECK_INPUT) return 0;

  FarmRoute route;
  bool proved;
  if (!farm_stranded_seals(&call->run, &input.iceberg, shortest, &route, &proved) ||
      !push_route(call, &input, &route))
    return 0;
  if (!call->explain) return 1;
  farm_push_detail(call, 0);
  lua_pushboolean(L, proved);
  lua_setfield(L, -2, "shortest");
  farm_set_integer(L, "states", (int64_t)call->run.states);
  return 2;
}

const FarmFunction farm_stranded_seals_function = {
    .name = "stranded_seals",
    .body = body,
    .options_at = 2,
    .solver = true,
    .own_options = "shortest drowning target ",
    .unsolvable = "no route lets D rest on the transmitter",
};
