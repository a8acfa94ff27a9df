// What differs between the C interfaces of Lua 5.1 to 5.5 and LuaJIT.
#ifndef FARM_COMPAT_H
#define FARM_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#include "base/platform.h"

// MinGW's own printf knows %zu, though Windows' does not.
#ifdef __MINGW32__
#define FARM_PRINTF_STYLE gnu_printf
#else
#define FARM_PRINTF_STYLE printf
#endif

#if LUA_VERSION_NUM < 502
#define lua_rawlen lua_objlen
#endif

// Raises if this is not the Lua that farm was built for. Lua 5.1 lacks names that the others need.
static inline void compat_check_version(lua_State *L) {
#if LUA_VERSION_NUM >= 502
  luaL_checkversion(L);
#endif
  (void)L;
}

_Static_assert(
    sizeof(lua_Number) >= 8 && (LUA_VERSION_NUM < 503 || sizeof(lua_Integer) >= 8),
    "farm needs a Lua with 64-bit numbers; this one is built with LUA_32BITS or the like");

#if LUA_VERSION_NUM >= 503
#define COMPAT_MAX_EXACT ((uint64_t)LUA_MAXINTEGER)
#else
#define COMPAT_MAX_EXACT ((uint64_t)1 << 53)
#endif

// Pushes item i of a table, raw, and returns its type.
static inline int compat_item(lua_State *L, int table, size_t i) {
#if LUA_VERSION_NUM >= 503
  return lua_rawgeti(L, table, (lua_Integer)i);
#else
  lua_rawgeti(L, table, (int)i);
  return lua_type(L, -1);
#endif
}

// Pushes a named field of a table, raw, and returns its type. The table's index must be positive.
static inline int compat_field(lua_State *L, int table, const char *name) {
  lua_pushstring(L, name);
  lua_rawget(L, table);
  return lua_type(L, -1);
}

// Converts a value of type number if it is whole and fits. Lua 5.1's own conversion truncates.
static inline bool compat_to_integer(lua_State *L, int index, int64_t *integer) {
#if LUA_VERSION_NUM >= 503
  int whole;
  *integer = lua_tointegerx(L, index, &whole);
  return whole;
#else
  lua_Number number = lua_tonumber(L, index);
  bool fits = number >= -0x1p63 && number < 0x1p63;
  *integer = fits ? (int64_t)number : 0;
  return fits && (lua_Number)*integer == number;
#endif
}

// The same for a value of any type.
static inline bool compat_is_integer(lua_State *L, int index, int64_t *integer) {
  return lua_type(L, index) == LUA_TNUMBER && compat_to_integer(L, index, integer);
}

static inline void compat_push_integer(lua_State *L, int64_t integer) {
#if LUA_VERSION_NUM >= 503
  lua_pushinteger(L, (lua_Integer)integer);
#else
  lua_pushnumber(L, (lua_Number)integer);
#endif
}

// The registry, by a C address. Recalling pushes the value and returns its type.
static inline int compat_recall(lua_State *L, const void *key) {
  lua_pushlightuserdata(L, (void *)key);
  lua_rawget(L, LUA_REGISTRYINDEX);
  return lua_type(L, -1);
}

// The value's index must be positive.
static inline void compat_remember(lua_State *L, const void *key, int index) {
  lua_pushlightuserdata(L, (void *)key);
  lua_pushvalue(L, index);
  lua_rawset(L, LUA_REGISTRYINDEX);
}

static inline void compat_forget(lua_State *L, const void *key) {
  lua_pushlightuserdata(L, (void *)key);
  lua_pushnil(L);
  lua_rawset(L, LUA_REGISTRYINDEX);
}

// A userdata's own table, which keeps other values alive. Setting it pops the table.
static inline void compat_set_keeper(lua_State *L, int userdata) {
#if LUA_VERSION_NUM >= 502
  lua_setuservalue(L, userdata);
#else
  lua_setfenv(L, userdata);
#endif
}

static inline void compat_push_keeper(lua_State *L, int userdata) {
#if LUA_VERSION_NUM >= 502
  lua_getuservalue(L, userdata);
#else
  lua_getfenv(L, userdata);
#endif
}

// The main thread, or L where Lua gives no way to it.
static inline lua_State *compat_main_thread(lua_State *L) {
#if LUA_VERSION_NUM >= 502
  lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
  lua_State *main_thread = lua_tothread(L, -1);
  lua_pop(L, 1);
  return main_thread ? main_thread : L;
#else
  return L;
#endif
}

#endif
