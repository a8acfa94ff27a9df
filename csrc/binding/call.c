#include "binding/call.h"

#include <stdio.h>
#include <string.h>

#include "binding/read.h"
#include "binding/write.h"

#define SECONDS_BETWEEN_REPORTS 0.1

static const char limit_options[] = "time_limit memory_limit on_progress ";
static const char solver_options[] = "explain max_items as_string ";

int farm_option(FarmCall *call, const char *name) {
  if (lua_istable(call->L, call->function->options_at))
    return compat_field(call->L, call->function->options_at, name);
  lua_pushnil(call->L);
  return LUA_TNIL;
}

bool farm_flag_option(FarmCall *call, const char *name, bool otherwise) {
  int type = farm_option(call, name);
  if (type != LUA_TNIL && type != LUA_TBOOLEAN) farm_expect(call, -1, name, "true or false");
  bool flag = type == LUA_TNIL ? otherwise : lua_toboolean(call->L, -1);
  lua_pop(call->L, 1);
  return flag;
}

int64_t farm_integer_option(FarmCall *call, const char *name, int64_t least, int64_t most,
                            int64_t otherwise) {
  int type = farm_option(call, name);
  int64_t value = otherwise;
  // Where there is no upper bound, math.huge means as many as there are.
  if (type == LUA_TNUMBER && most == INT64_MAX && lua_tonumber(call->L, -1) >= 0x1p63)
    value = most;
  else if (type != LUA_TNIL && !farm_to_integer(call->L, type, least, most, &value))
    farm_expect_integer(call, name, least, most);
  lua_pop(call->L, 1);
  return value;
}

size_t farm_choice_option(FarmCall *call, const char *name, const char *const *choices) {
  int type = farm_option(call, name);
  size_t length = 0, written = 0;
  const char *text = type == LUA_TSTRING ? lua_tolstring(call->L, -1, &length) : "";
  char expectation[80] = "";
  for (size_t i = 0; choices[i]; i++) {
    if (type == LUA_TNIL || (length == strlen(choices[i]) && strcmp(text, choices[i]) == 0)) {
      lua_pop(call->L, 1);
      return i;
    }
    const char *joint = choices[i + 1] ? ", " : " or ";
    written += (size_t)snprintf(expectation + written, sizeof expectation - written, "%s\"%s\"",
                                i ? joint : "", choices[i]);
  }
  farm_expect(call, -1, name, expectation);
}

static bool is_listed(const char *names, const char *name, size_t length) {
  for (const char *end; (end = strchr(names, ' ')) != NULL; names = end + 1)
    if ((size_t)(end - names) == length && memcmp(names, name, length) == 0) return true;
  return false;
}

static void refuse_unknown_options(FarmCall *call) {
  lua_State *L = call->L;
  const FarmFunction *function = call->function;
  const char *common = function->solver ? solver_options : "";
  for (lua_pushnil(L); lua_next(L, function->options_at); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) farm_expect(call, -2, "an option's name", "a string");
    size_t length;
    const char *name = lua_tolstring(L, -2, &length);
    if (is_listed(function->own_options, name, length) || is_listed(common, name, length) ||
        is_listed(limit_options, name, length))
      continue;
    FarmQuote quote = farm_quote(name, length);
    farm_raise(call, "unknown option %s; expected one of: %s%s%.*s", quote.text,
               function->own_options, common, (int)sizeof limit_options - 2, limit_options);
  }
}

static double amount_option(FarmCall *call, const char *name, const char *expectation,
                            double otherwise) {
  int type = farm_option(call, name);
  double amount = type == LUA_TNIL ? otherwise : (double)lua_tonumber(call->L, -1);
  if ((type != LUA_TNIL && type != LUA_TNUMBER) || !(amount >= 0))
    farm_expect(call, -1, name, expectation);
  lua_pop(call->L, 1);
  return amount;
}

static size_t to_size(double amount) {
  return amount < (double)(SIZE_MAX / 2) ? (size_t)amount : SIZE_MAX / 2;
}

static void read_options(FarmCall *call) {
  lua_State *L = call->L;
  if (lua_isnil(L, call->function->options_at)) return;
  if (!lua_istable(L, call->function->options_at))
    farm_expect(call, call->function->options_at, "options", "a table");
  refuse_unknown_options(call);
  call->explain = farm_flag_option(call, "explain", false);
  call->as_string = farm_flag_option(call, "as_string", false);
  call->max_items = to_size(
      (double)farm_integer_option(call, "max_items", 0, INT64_MAX, (int64_t)call->max_items));
  call->run.time_limit =
      amount_option(call, "time_limit", "a number of seconds from 0 up", call->run.time_limit);
  call->run.memory_limit = to_size(amount_option(
      call, "memory_limit", "a number of bytes from 0 up", (double)call->run.memory_limit));
  // It stays on the stack, whatever becomes of the options table.
  int type = farm_option(call, "on_progress");
  if (type != LUA_TNIL && type != LUA_TFUNCTION) farm_expect(call, -1, "on_progress", "a function");
  call->on_progress = type == LUA_TNIL ? 0 : lua_gettop(L);
}

static int do_nothing(lua_State *L) {
  (void)L;
  return 0;
}

// Ctrl-C in the stock interpreter sets a hook that raises, but hooks run only when a function is
// called. So call one. Any other hook just runs and returns.
static void run_hooks(lua_State *L) {
  if (lua_gethook(L)) {
    lua_pushcfunction(L, do_nothing);
    lua_call(L, 0, 0);
  }
  // Inside a coroutine that hook is on the main thread, and is told by its count of 1.
  lua_State *main_thread = compat_main_thread(L);
  if (main_thread == L || !(lua_gethookmask(main_thread) & LUA_MASKCALL) ||
      lua_gethookcount(main_thread) != 1 || !lua_checkstack(main_thread, 2))
    return;
  lua_pushcfunction(main_thread, do_nothing);
  if (lua_pcall(main_thread, 0, 0, 0) == 0) return;
  lua_xmove(main_thread, L, 1);
  lua_error(L);
}

static bool watch(FarmRun *run, double seconds) {
  FarmCall *call = (FarmCall *)run;
  lua_State *L = call->L;
  luaL_checkstack(L, 4, "on_progress");
  run_hooks(L);
  if (!call->on_progress || seconds < call->reported + SECONDS_BETWEEN_REPORTS) return true;
  lua_pushvalue(L, call->on_progress);
  lua_createtable(L, 0, 3);
  lua_pushnumber(L, seconds);
  lua_setfield(L, -2, "seconds");
  farm_set_integer(L, "states", (int64_t)run->states);
  farm_set_integer(L, "bytes", (int64_t)run->bytes);
  lua_call(L, 1, 1);
  bool cancelled = lua_isboolean(L, -1) && !lua_toboolean(L, -1);
  lua_pop(L, 1);
  call->reported = farm_clock() - run->started;
  return !cancelled;
}

static int push_failure(const FarmCall *call) {
  static const char *const failures[][2] = {
      [FARM_UNSOLVABLE] = {NULL, "unsolvable"},
      [FARM_TIME_LIMIT] = {"no answer within the time limit", "time_limit"},
      [FARM_MEMORY_LIMIT] = {"no answer within the memory limit", "memory_limit"},
      [FARM_OUT_OF_MEMORY] = {"not enough memory", "memory_limit"},
      [FARM_CANCELLED] = {"cancelled by on_progress", "cancelled"},
  };
  const char *const *failure = failures[call->run.status];
  lua_settop(call->L, 0);
  lua_pushnil(call->L);
  lua_pushfstring(call->L, "%s: %s", call->function->name,
                  failure[0] ? failure[0] : call->function->unsolvable);
  lua_pushstring(call->L, failure[1]);
  return 3;
}

static int run_body(lua_State *L) {
  FarmCall *call = lua_touserdata(L, -1);
  lua_pop(L, 1);
  read_options(call);
  int results = call->function->body(call);
  return call->run.status == FARM_OK ? results : push_failure(call);
}

static int make_call(lua_State *L) {
  const FarmFunction *function = lua_touserdata(L, lua_upvalueindex(1));
  FarmStage stage = (FarmStage)lua_tointeger(L, lua_upvalueindex(2));
  FarmCall call = {.run = {.watch = watch, .time_limit = 30, .memory_limit = (size_t)1 << 30},
                   .L = L,
                   .function = function,
                   .stage = stage,
                   .max_items = 1000};
  call.run.allocate = lua_getallocf(L, &call.run.allocator_data);
  lua_settop(L, function->options_at);
  lua_pushcfunction(L, run_body);
  lua_insert(L, 1);
  lua_pushlightuserdata(L, &call);
  int failed = lua_pcall(L, function->options_at + 1, LUA_MULTRET, 0);
  if (call.clean_up) call.clean_up(call.subject);
  farm_run_close(&call.run);
  return failed ? lua_error(L) : lua_gettop(L);
}

void farm_push_function(lua_State *L, const FarmFunction *function, FarmStage stage) {
  lua_pushlightuserdata(L, (void *)function);
  lua_pushinteger(L, stage);
  lua_pushcclosure(L, make_call, 2);
}
