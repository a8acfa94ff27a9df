// A C program with farm linked in, Lua files included. Its script has no io, os or file search.
// `make embed` builds and runs it.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

// Written by bundle.lua: puts farm's modules in package.preload.
int farm_preload(lua_State *L);

static const char script[] = "assert(io == nil and os == nil)\n"
                             "local farm = require 'farm'\n"
                             "local bales = { {8, 1}, {1, 4}, {8, 8}, {7, 15}, {4, 20} }\n"
                             "return farm.draw('haybales', bales)\n";

static int run_script(lua_State *L) {
  luaL_requiref(L, "_G", luaopen_base, 1);
  luaL_requiref(L, "package", luaopen_package, 1);
  luaL_requiref(L, "string", luaopen_string, 1);
  luaL_requiref(L, "table", luaopen_table, 1);
  luaL_requiref(L, "math", luaopen_math, 1);
  farm_preload(L);
  if (luaL_dostring(L, "package.path, package.cpath = '', ''") || luaL_dostring(L, script))
    lua_error(L);
  return 1;
}

int main(void) {
  lua_State *L = luaL_newstate();
  if (!L) return 1;
  lua_pushcfunction(L, run_script);
  int failed = lua_pcall(L, 0, 1, 0);
  fputs(lua_tostring(L, -1), failed ? stderr : stdout);
  lua_close(L);
  return failed != 0;
}
