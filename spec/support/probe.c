// A Lua module for tests and benchmarks that watches, and can starve, the state's allocator.
#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

typedef struct {
  lua_Alloc allocate;
  void *data;
  int64_t requests, refuse_from, refuse_to, bytes, peak;
} Watch;

static void *watched(void *data, void *block, size_t old_size, size_t new_size) {
  Watch *watch = data;
  size_t held = block ? old_size : 0;
  if (new_size > held && ++watch->requests >= watch->refuse_from &&
      watch->requests <= watch->refuse_to)
    return NULL;
  void *result = watch->allocate(watch->data, block, old_size, new_size);
  if (result || new_size == 0) watch->bytes += (int64_t)new_size - (int64_t)held;
  if (watch->bytes > watch->peak) watch->peak = watch->bytes;
  return result;
}

static int64_t collected_bytes(lua_State *L) {
  return (int64_t)lua_gc(L, LUA_GCCOUNT, 0) * 1024 + lua_gc(L, LUA_GCCOUNTB, 0);
}

static void set(lua_State *L, const char *name, int64_t value) {
  lua_pushnumber(L, (lua_Number)value);
  lua_setfield(L, -2, name);
}

// probe(f [, from, to]) calls f while refusing requests number `from` to `to`. It returns
// { requests, peak, leaked, raised }, then f's first three results, or its error.
static int probe(lua_State *L) {
  Watch watch = {.refuse_from = luaL_optinteger(L, 2, 0), .refuse_to = luaL_optinteger(L, 3, 0)};
  lua_settop(L, 1);
  watch.allocate = lua_getallocf(L, &watch.data);
  int64_t before = collected_bytes(L);
  lua_setallocf(L, watched, &watch);
  int raised = lua_pcall(L, 0, 3, 0);
  lua_setallocf(L, watch.allocate, watch.data);
  // Whatever the collector does not know of, C code still holds.
  int64_t leaked = watch.bytes - (collected_bytes(L) - before);
  lua_newtable(L);
  set(L, "requests", watch.requests);
  set(L, "peak", watch.peak);
  set(L, "leaked", leaked);
  lua_pushboolean(L, raised);
  lua_setfield(L, -2, "raised");
  lua_insert(L, 1);
  return lua_gettop(L);
}

int luaopen_probe(lua_State *L) {
  lua_pushcfunction(L, probe);
  return 1;
}
