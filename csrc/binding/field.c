// farm.field: a prepared map. It lies whole in one userdata, so the collector sees its true size
// and it needs no finalizer.
#include "base/heap.h"
#include "binding/core.h"
#include "binding/read.h"
#include "binding/write.h"
#include "field/map.h"

#define FIELD_TYPE "farm.field"

enum { MOST_BLOCKED_VALUES = 1 << 20 };

typedef struct {
  FarmMap map;
  bool searching;
  uint64_t memory[];
} Field;

typedef struct {
  FarmMap *map;
  bool blocked[256];
} Builder;

static size_t store(FarmCall *call, void *sink, FarmCell at, const uint8_t *text, size_t count) {
  Builder *builder = sink;
  uint64_t *open = builder->map->open + farm_map_bit(builder->map, at) / 64;
  for (size_t done = 0; done < count; done += 64) {
    uint64_t word = 0;
    for (size_t i = farm_min(64, count - done); i-- > 0;)
      word = 2 * word + !builder->blocked[text[done + i]];
    open[done / 64] = word;
  }
  farm_map_commit(builder->map, at, count);
  call->run.ticks += count / 2;
  return count;
}

// Reads the list on top of the stack into grid->marked, sorted by way of a heap.
static bool read_blocked_values(FarmCall *call, FarmGridInput *grid) {
  lua_State *L = call->L;
  size_t count =
      farm_read_length(call, lua_gettop(L), (FarmPlace){"blocked", 0}, MOST_BLOCKED_VALUES);
  if (count > MOST_BLOCKED_VALUES)
    farm_raise(call, "blocked is too long: the limit is %d values", MOST_BLOCKED_VALUES);
  const uint64_t sign = bits_only(63);
  FarmHeap heap = {0};
  for (size_t i = 1; i <= count; i++) {
    int64_t value;
    if (!farm_to_integer(L, compat_item(L, -1, i), INT64_MIN, INT64_MAX, &value)) {
      FarmQuote place = farm_place_text((FarmPlace){"blocked: item", i});
      farm_expect(call, -1, place.text, "an integer");
    }
    lua_pop(L, 1);
    if (!farm_heap_push(&call->run, &heap, (uint64_t)value ^ sign) || !farm_tick(&call->run, 32))
      return false;
  }
  int64_t *values = farm_alloc(&call->run, count, sizeof *values);
  for (size_t i = 0; values && i < count && farm_tick(&call->run, 64); i++)
    values[i] = (int64_t)(farm_heap_pop(&heap) ^ sign);
  grid->marked = values, grid->marked_count = count;
  return call->run.status == FARM_OK;
}

static void read_blocked_characters(FarmCall *call, bool blocked[256]) {
  size_t length;
  const uint8_t *text = (const uint8_t *)lua_tolstring(call->L, -1, &length);
  for (size_t i = 0; i < length && farm_tick(&call->run, 1); i++) {
    // A cell is one byte, so a character of several would block the wrong cells in silence.
    if (text[i] >= 0xC2 && (text[i + 1] & 0xC0) == 0x80)
      farm_expect(call, -1, "blocked", "a string of one-byte characters");
    blocked[text[i]] = true;
  }
}

static int create(FarmCall *call) {
  lua_State *L = call->L;
  Builder builder = {0};
  FarmGridInput grid = {0};
  int type = farm_option(call, "blocked");
  if (type == LUA_TSTRING) {
    read_blocked_characters(call, builder.blocked);
  } else if (type == LUA_TTABLE) {
    builder.blocked['#'] = true;
    if (!read_blocked_values(call, &grid)) return 0;
  } else {
    farm_expect(call, -1, "blocked", "a string of characters or a list of integers");
  }
  if (!farm_grid_measure(call, &grid, FARM_MAX_CELLS)) return 0;
  size_t size = sizeof(Field) + farm_map_bytes(grid.rows, grid.cols);
  if (!farm_reserve(&call->run, 1, size)) return 0;
  Field *field = lua_newuserdata(L, size);
  field->searching = false;
  builder.map = &field->map;
  if (!farm_map_init(&call->run, &field->map, field->memory, grid.rows, grid.cols) ||
      !farm_grid_read(call, &grid, store, &builder, ""))
    return 0;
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
  return farm_read_cell(call, index, what, map->rows, map->cols);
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

static bool search(FarmCall *call, FarmMap *map, FarmCell from, FarmCell to, bool trail,
                   size_t *steps) {
  if (!is_open(map, from) || !is_open(map, to)) return farm_fail(&call->run, FARM_UNSOLVABLE);
  return farm_map_distance(&call->run, map, from, to, trail, steps);
}

static int distance(FarmCall *call) {
  FarmMap *map = claim(call);
  FarmCell from = read_cell(call, map, 2, "from"), to = read_cell(call, map, 3, "to");
  size_t steps;
  if (!search(call, map, from, to, false, &steps)) return 0;
  compat_push_integer(call->L, (int64_t)steps);
  return 1;
}

static int path(FarmCall *call) {
  FarmRun *run = &call->run;
  FarmMap *map = claim(call);
  FarmCell from = read_cell(call, map, 2, "from"), to = read_cell(call, map, 3, "to");
  bool nearest = farm_flag_option(call, "nearest", false);
  size_t steps = 0;
  bool reached = search(call, map, from, to, true, &steps);
  if (!reached) {
    if (!nearest || run->status != FARM_UNSOLVABLE || !is_open(map, from)) return 0;
    run->status = FARM_OK;
    if (!farm_map_nearest(run, map, from, to, &to) || !search(call, map, from, to, true, &steps))
      return 0;
  }
  const FarmCell *cells = farm_map_trace(run, map, from, to, steps);
  if (!cells || !farm_push_cells(call, cells, steps + 1)) return 0;
  lua_pushboolean(call->L, reached);
  return 2;
}

static bool append_ring(FarmCall *call, const FarmMap *map, const FarmRings *rings, size_t *count) {
  for (size_t i = 0; i < rings->ring.count; i++) {
    for (FarmPatch patch = rings->ring.patches[i]; patch.cells; patch.cells &= patch.cells - 1) {
      if (!farm_reserve(&call->run, 1, FARM_TABLE_BYTES)) return false;
      farm_push_cell(call->L, farm_map_cell(map, patch), 1);
      farm_set_integer(call->L, "steps", (int64_t)rings->steps);
      if (!farm_append(call, (*count)++)) return false;
    }
  }
  return true;
}

static int reachable(FarmCall *call) {
  FarmMap *map = claim(call);
  FarmCell from = read_cell(call, map, 2, "from");
  uint64_t max_steps = (uint64_t)farm_integer_option(call, "max_steps", 0, INT64_MAX, INT64_MAX);
  if (!is_open(map, from)) return farm_fail(&call->run, FARM_UNSOLVABLE);
  FarmRings rings = {0};
  size_t count = 0;
  lua_newtable(call->L);
  bool going = farm_rings_start(&call->run, map, &rings, from);
  while (going && rings.ring.count > 0 && append_ring(call, map, &rings, &count) &&
         rings.steps < max_steps)
    going = farm_rings_widen(&call->run, map, &rings);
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
  compat_push_integer(call->L, (int64_t)map->rows);
  compat_push_integer(call->L, (int64_t)map->cols);
  return 2;
}

#define NO_PATH "no path: an end is blocked, or nothing links the two"

// The constructor, then the methods.
static const FarmFunction functions[] = {
    {"field", create, 2, false, "blocked ", NULL},
    {"field:distance", distance, 4, false, "", NO_PATH},
    {"field:path", path, 4, false, "nearest ", NO_PATH},
    {"field:reachable", reachable, 3, false, "max_steps ", "the start is blocked"},
    {"field:set", set, 4, false, "", NULL},
    {"field:get", get, 3, false, "", NULL},
    {"field:size", size, 2, false, "", NULL},
};

void farm_open_field(lua_State *L) {
  farm_push_function(L, &functions[0], FARM_SOLVE);
  lua_setfield(L, -2, "field");
  luaL_newmetatable(L, FIELD_TYPE);
  lua_newtable(L);
  for (size_t i = 1; i < sizeof functions / sizeof *functions; i++) {
    farm_push_function(L, &functions[i], FARM_SOLVE);
    lua_setfield(L, -2, functions[i].name + sizeof "field");
  }
  lua_setfield(L, -2, "__index");
  lua_pushliteral(L, FIELD_TYPE); // keeps the metatable from scripts
  lua_setfield(L, -2, "__metatable");
  lua_pop(L, 1);
}
