#include "binding/read.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/scan.h"

static FarmQuote bound_text(int64_t bound) {
  FarmQuote quote;
  if (bound == FARM_MAX_NUMBER || bound == -FARM_MAX_NUMBER)
    snprintf(quote.text, sizeof quote.text, "%s2^52", bound < 0 ? "-" : "");
  else
    snprintf(quote.text, sizeof quote.text, "%" PRId64, bound);
  return quote;
}

void farm_expect_integer(FarmCall *call, const char *what, int64_t least, int64_t most) {
  // Every finite number too large to convert is whole.
  int64_t integer;
  double number = (double)lua_tonumber(call->L, -1);
  bool whole =
      lua_type(call->L, -1) == LUA_TNUMBER &&
      (compat_to_integer(call->L, -1, &integer) || (isfinite(number) && fabs(number) >= 0x1p63));
  if (!whole) farm_expect(call, -1, what, "an integer");
  FarmQuote low = bound_text(least), high = bound_text(most);
  char range[96];
  snprintf(range, sizeof range, most == INT64_MAX ? "at least %.30s" : "from %.30s to %.30s",
           low.text, high.text);
  farm_expect(call, -1, what, range);
}

FarmQuote farm_place_text(FarmPlace place) {
  FarmQuote quote;
  snprintf(quote.text, sizeof quote.text, place.number ? "%.60s %zu" : "%.60s", place.name,
           place.number);
  return quote;
}

static bool has_item(lua_State *L, int list, size_t i) {
  bool present = compat_item(L, list, i) != LUA_TNIL;
  lua_pop(L, 1);
  return present;
}

// For a table that has a hole, or keys beside its items.
static size_t count_numbered_keys(FarmCall *call, int list, FarmPlace place) {
  lua_State *L = call->L;
  size_t count = 0;
  int64_t last = 0;
  for (lua_pushnil(L); lua_next(L, list);) {
    lua_pop(L, 1);
    int64_t key = 0;
    if (lua_type(L, -1) == LUA_TNUMBER) {
      if (!farm_to_integer(L, LUA_TNUMBER, 1, INT64_MAX, &key)) {
        FarmQuote where = farm_place_text(place), found = farm_describe(L, -1);
        farm_raise(call, "%s must be a list numbered from 1, got the key %s", where.text,
                   found.text);
      }
      count++;
      last = key > last ? key : last;
    }
    if (!farm_tick(&call->run, 10)) return 0;
  }
  if ((uint64_t)last == count && count > 0) return count;
  FarmQuote where = farm_place_text(place);
  if (count == 0)
    farm_raise(call, "%s must be a list, got a table with only named keys", where.text);
  size_t hole = 1;
  for (; has_item(L, list, hole); hole++)
    if (!farm_tick(&call->run, 10)) return 0;
  farm_raise(call, "%s must be a list without holes, but item %zu is nil", where.text, hole);
}

// Lua's length operator is unreliable on a list with holes, so this counts the keys. If holes and
// other keys happen to cancel out, the caller meets a nil among the items and refuses that.
size_t farm_read_length(FarmCall *call, int list, FarmPlace place, size_t limit) {
  lua_State *L = call->L;
  if (!lua_istable(L, list)) {
    FarmQuote where = farm_place_text(place);
    farm_expect(call, list, where.text, "a list");
  }
  if (has_item(L, list, limit + 1)) return limit + 1;
  size_t keys = 0;
  for (lua_pushnil(L); lua_next(L, list); keys++) {
    lua_pop(L, 1);
    if (!farm_tick(&call->run, 8)) return 0;
  }
  return farm_min(keys == lua_rawlen(L, list) ? keys : count_numbered_keys(call, list, place),
                  limit + 1);
}

static uint32_t read_coordinate(FarmCall *call, int cell, const char *what, const char *name,
                                size_t size) {
  int64_t value;
  int type = compat_field(call->L, cell, name);
  if (!farm_to_integer(call->L, type, 1, (int64_t)size, &value)) {
    if (type == LUA_TNIL)
      farm_raise(call, "%s must be a cell such as { row = 1, col = 2 }, but it has no %s", what,
                 name);
    char place[32];
    snprintf(place, sizeof place, "%s: %s", what, name);
    farm_expect_integer(call, place, 1, (int64_t)size);
  }
  lua_pop(call->L, 1);
  return (uint32_t)(value - 1);
}

FarmCell farm_read_cell(FarmCall *call, int index, const char *what, size_t rows, size_t cols) {
  if (!lua_istable(call->L, index))
    farm_expect(call, index, what, "a cell such as { row = 1, col = 2 }");
  uint32_t row = read_coordinate(call, index, what, "row", rows);
  return (FarmCell){row, read_coordinate(call, index, what, "col", cols)};
}
