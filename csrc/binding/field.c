// farm.field: a prepared map. It lies whole in one userdata, so the collector sees its true size
// and it needs no finalizer.
#include "binding/core.h"
#include "binding/input/grid.h"
#include "field/map.h"

#define FIELD_TYPE "farm.field"

enum { MOST_BLOCKED_VALUES = 1 << 20 };

typedef struct {
  FarmMap map;
  bool searching;
  uint64_t memory[];
} Field;

static size_t store(FarmCall *call, void *map, FarmCell at, const uint8_t *blocked, size_t count) {
  (void)call;
  uint64_t open[FARM_SLICE / 64];
  for (size_t done = 0; done < count; done += 64) {
    uint64_t word = 0;
    for (size_t i = farm_min(64, count - done); i-- > 0;) word = 2 * word + !blocked[done + i];
    open[done / 64] = word;
  }
  farm_map_store(map, at, open, count);
  return count;
}

static void read_blocked_values(FarmCall *call, int list, FarmLegend *legend) {
  lua_State *L = call->L;
  size_t count = farm_read_length(call, list, "blocked", 0, MOST_BLOCKED_VALUES);
  if (count > MOST_BLOCKED_VALUES)
    farm_raise(call, "blocked is too long: the limit is %d values", MOST_BLOCKED_VALUES);
  for (size_t i = 1; i <= count; i++, farm_spend(call, 32)) {
    int64_t value;
    if (!farm_to_integer(L, compat_item(L, list, i), INT64_MIN, INT64_MAX, &value))
      farm_expect(call, -1, farm_words("blocked: item %zu", i).text, "an integer");
    lua_pop(L, 1);
    size_t index = farm_table_put(&call->run, &legend->others, &(uint64_t){(uint64_t)value}, 1);
    farm_must(call, index != FARM_TABLE_NONE);
    farm_table_record(&legend->others, index)[1] = true;
    if (value >= 0 && value < 256) legend->small[value] = true;
  }
}

static void read_blocked_characters(FarmCall *call, int slot, FarmLegend *legend) {
  size_t length;
  const uint8_t *text = (const uint8_t *)lua_tolstring(call->L, slot, &length);
  for (size_t i = 0; i < length; i++, farm_spend(call, 1)) {
    // A cell is one byte, so a character of several would block the wrong cells in silence.
    if (text[i] >= 0xC2 && (text[i + 1] & 0xC0) == 0x80)
      farm_expect(call, slot, "blocked", "a string of one-byte characters");
    legend->small[text[i]] = true;
  }
}

static int create(FarmCall *call) {
  static const FarmGridShape shape = {.most_side = FARM_MAX_CELLS};
  static const FarmOption options[2] = {{.name = "blocked", .type = FARM_ANY}};
  lua_State *L = call->L;
  FarmValue blocked;
  farm_read_options(call, 2, &(FarmOptions){options, &blocked}, 1);
  FarmLegend legend = {.others = {.key_words = 1, .record_words = 2}};
  FarmGrid grid = {
      .input = &(FarmInput){.call = call, .slot = 1}, .shape = &shape, .legend = &legend};
  lua_pushnil(L);
  int slot = blocked.slot ? blocked.slot : -1;
  if (lua_type(L, slot) == LUA_TSTRING) {
    read_blocked_characters(call, slot, &legend);
  } else if (lua_istable(L, slot)) {
    grid.kind = FARM_INTEGERS;
    read_blocked_values(call, slot, &legend);
  } else {
    farm_expect(call, slot, "blocked", "a string of characters or a list of integers");
  }
  farm_grid_measure(&grid);
  size_t size = sizeof(Field) + farm_map_bytes(grid.rows, grid.cols);
  farm_must(call, farm_reserve(&call->run, 1, size));
  Field *field = lua_newuserdata(L, size);
  field->searching = false;
  farm_must(call, farm_map_init(&call->run, &field->map, field->memory, grid.rows, grid.cols));
  farm_grid_read(&grid, store, &field->map);
  luaL_getmetatable(L, FIELD_TYPE);
  lua_setmetatable(L, -2);
  return 1;
}

static Field *read_self(FarmCall *call) {
  lua_State *L = call->L;
  if (lua_type(L, 1) == LUA_TUSERDATA && lua_getmetatable(L, 1)) {
    luaL_getmetatable(L, FIELD_TYPE);
    bool is_field = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    if (is_field) return lua_touserdata(L, 1);
  }
  farm_expect(call, 1, "self", "a field (call its methods with a colon)");
}

static FarmCell read_cell(FarmCall *call, const FarmMap *map, int index, const char *what) {
  FarmCell size = farm_map_turn(map, (FarmCell){(uint32_t)map->rows, (uint32_t)map->cols});
  return farm_map_turn(map, farm_read_cell(call, index, what, size.row, size.col));
}

static bool is_open(const FarmMap *map, FarmCell cell) {
  return bits_get(map->open, farm_map_bit(map, cell));
}

static void release(void *subject) {
  Field *field = subject;
  farm_map_reset(&field->map);
  field->searching = false;
}

// Takes the field for the rest of the call. A search keeps its marks in the map, so on_progress
// must not start another or change a cell.
static FarmMap *claim(FarmCall *call) {
  Field *field = read_self(call);
  if (field->searching)
    farm_raise(call, "the field is being searched; until that ends, only get and size work");
  field->searching = true;
  call->clean_up = release, call->subject = field;
  return &field->map;
}

#define NO_PATH "no path: an end is blocked, or nothing links the two"

static bool search(FarmCall *call, FarmMap *map, FarmCell from, FarmCell to, bool trail,
                   size_t *steps) {
  if (!is_open(map, from) || !is_open(map, to)) return false;
  FarmOutcome outcome = farm_map_distance(&call->run, map, from, to, trail, steps);
  farm_must(call, outcome != FARM_STOPPED);
  return outcome == FARM_FOUND;
}

static int distance(FarmCall *call) {
  farm_read_options(call, 4, NULL, 0);
  FarmMap *map = claim(call);
  FarmCell from = read_cell(call, map, 2, "from"), to = read_cell(call, map, 3, "to");
  size_t steps;
  if (!search(call, map, from, to, false, &steps)) return farm_push_unsolvable(call, NO_PATH);
  compat_push_integer(call->L, (int64_t)steps);
  return 1;
}

static int path(FarmCall *call) {
  static const FarmOption options[2] = {{.name = "nearest", .type = FARM_FLAG}};
  FarmValue nearest;
  farm_read_options(call, 4, &(FarmOptions){options, &nearest}, 1);
  FarmMap *map = claim(call);
  FarmCell from = read_cell(call, map, 2, "from"), to = read_cell(call, map, 3, "to");
  size_t steps = 0;
  bool reached = search(call, map, from, to, true, &steps);
  if (!reached) {
    if (!nearest.flag || !is_open(map, from)) return farm_push_unsolvable(call, NO_PATH);
    farm_must(call, farm_map_nearest(&call->run, map, from, to, &to));
    search(call, map, from, to, true, &steps);
  }
  const FarmCell *cells = farm_map_trace(&call->run, map, from, to, steps);
  farm_must(call, cells != NULL);
  farm_push_cells(call, cells, steps + 1);
  lua_pushboolean(call->L, reached);
  return 2;
}

static int reachable(FarmCall *call) {
  static const FarmOption options[2] = {
      {"max_steps", FARM_INTEGER, .fallback = INT64_MAX, .most = INT64_MAX}};
  FarmValue max_steps;
  farm_read_options(call, 3, &(FarmOptions){options, &max_steps}, 1);
  FarmMap *map = claim(call);
  FarmCell from = read_cell(call, map, 2, "from");
  if (!is_open(map, from)) return farm_push_unsolvable(call, "the start is blocked");
  FarmRings rings = {0};
  lua_newtable(call->L);
  farm_must(call, farm_rings_start(&call->run, map, &rings, from));
  for (size_t count = 0; rings.ring.count > 0;) {
    for (size_t i = 0; i < rings.ring.count; i++) {
      for (FarmPatch patch = rings.ring.patches[i]; patch.cells; patch.cells &= patch.cells - 1) {
        farm_must(call, farm_reserve(&call->run, 1, FARM_TABLE_BYTES));
        farm_push_cell(call->L, farm_map_turn(map, farm_map_cell(map, patch)), 1);
        farm_set_integer(call->L, "steps", (int64_t)rings.steps);
        farm_append(call, count++);
      }
    }
    if ((int64_t)rings.steps == max_steps.integer) break;
    farm_must(call, farm_rings_widen(&call->run, map, &rings));
  }
  return 1;
}

static int set(FarmCall *call) {
  FarmMap *map = claim(call);
  size_t bit = farm_map_bit(map, read_cell(call, map, 2, "cell"));
  if (!lua_isboolean(call->L, 3)) farm_expect(call, 3, "blocked", "true or false");
  (lua_toboolean(call->L, 3) ? bits_clear : bits_set)(map->open, bit);
  map->fresh[bit / 64] = map->open[bit / 64];
  return 0;
}

static int get(FarmCall *call) {
  const FarmMap *map = &read_self(call)->map;
  lua_pushboolean(call->L, !is_open(map, read_cell(call, map, 2, "cell")));
  return 1;
}

static int size(FarmCall *call) {
  const FarmMap *map = &read_self(call)->map;
  compat_push_integer(call->L, (int64_t)(map->turned ? map->cols : map->rows));
  compat_push_integer(call->L, (int64_t)(map->turned ? map->rows : map->cols));
  return 2;
}

void farm_open_field(lua_State *L) {
  static const FarmFunction constructor = {"field", create};
  static const FarmFunction methods[] = {
      {"field:distance", distance},
      {"field:path", path},
      {"field:reachable", reachable},
      {"field:set", set},
      {"field:get", get},
      {"field:size", size},
      {NULL, NULL},
  };
  farm_new_type(L, FIELD_TYPE, NULL, methods);
  farm_push_function(L, &constructor);
  lua_setfield(L, -2, "field");
}
