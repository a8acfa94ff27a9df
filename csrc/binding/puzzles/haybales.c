#include "solvers/haybales.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/scan.h"
#include "binding/core.h"
#include "binding/read.h"
#include "binding/write.h"

enum { BALES = 1 };

static inline int64_t take_number(FarmCall *call, int type, size_t bale, const char *name,
                                  int64_t least) {
  int64_t value;
  if (farm_to_integer(call->L, type, least, FARM_MAX_NUMBER, &value)) return value;
  char what[48];
  snprintf(what, sizeof what, "bale %zu: %s", bale, name);
  farm_expect_integer(call, what, least, FARM_MAX_NUMBER);
}

// `top` is the height of the stack.
static FarmBale read_bale(FarmCall *call, int top, size_t number) {
  lua_State *L = call->L;
  int table = top + 1;
  if (compat_item(L, BALES, number) != LUA_TTABLE) {
    FarmQuote place = farm_place_text((FarmPlace){"bale", number});
    farm_expect(call, -1, place.text, "a table such as { 8, 1 } or { size = 8, position = 1 }");
  }
  FarmBale bale;
  int type = compat_item(L, table, 1);
  bool named = type == LUA_TNIL;
  bale.size = take_number(call, named ? compat_field(L, table, "size") : type, number, "size", 0);
  type = named ? compat_field(L, table, "position") : compat_item(L, table, 2);
  bale.position = take_number(call, type, number, "position", -FARM_MAX_NUMBER);
  if (compat_item(L, table, 3) != LUA_TNIL)
    farm_raise(call, "bale %zu must have a size and a position, got a third item", number);
  lua_settop(L, top);
  return bale;
}

// The sort keeps no bale numbers, so this reads the list again to find the two.
static void refuse_twins(FarmCall *call, size_t count, int64_t position) {
  int top = lua_gettop(call->L);
  size_t first = 0;
  for (size_t number = 1; number <= count; number++) {
    if (!farm_tick(&call->run, 40)) return;
    if (read_bale(call, top, number).position != position) continue;
    if (first)
      farm_raise(call,
                 "bale %zu and bale %zu are both at position %" PRId64 "; positions must differ",
                 first, number, position);
    first = number;
  }
  farm_raise(call, "two bales are at position %" PRId64 "; positions must differ", position);
}

static bool read_road(FarmCall *call, FarmRoad *road) {
  size_t count = farm_read_length(call, BALES, (FarmPlace){"the bales", 0}, FARM_MAX_BALES);
  if (count > FARM_MAX_BALES) farm_raise(call, "too many bales: the limit is %d", FARM_MAX_BALES);
  if (!farm_road_init(&call->run, road, count)) return false;
  int top = lua_gettop(call->L);
  for (size_t i = 0; i < count && farm_tick(&call->run, 40); i++)
    road->bales[i] = read_bale(call, top, i + 1);
  const FarmBale *twin;
  if (call->run.status != FARM_OK || !farm_road_sort(&call->run, road, &twin)) return false;
  if (twin) refuse_twins(call, count, twin->position);
  return !twin;
}

static int body(FarmCall *call) {
  FarmRoad road;
  FarmTrapped trapped;
  if (call->stage == FARM_CHECK_OPTIONS || !read_road(call, &road)) return 0;
  if (call->stage == FARM_CHECK_INPUT || !farm_haybales(&call->run, &road, &trapped)) return 0;
  farm_push_count(call, &trapped.length, 1);
  if (!call->explain) return 1;

  size_t count = farm_push_detail(call, trapped.count);
  if (!farm_push_list(call, count, FARM_TABLE_BYTES)) return 0;
  for (size_t i = 0; i < count; i++) {
    lua_createtable(call->L, 0, 2);
    farm_set_integer(call->L, "from", road.bales[trapped.stretches[i].from].position);
    farm_set_integer(call->L, "to", road.bales[trapped.stretches[i].to].position);
    if (!farm_append(call, i)) return 0;
  }
  lua_setfield(call->L, -2, "intervals");
  return 2;
}

const FarmFunction farm_haybales_function = {
    .name = "haybales",
    .body = body,
    .options_at = 2,
    .solver = true,
    .own_options = "",
};
