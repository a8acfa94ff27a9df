// A C program with farm linked in from its one file. Its script has no io, os or require.
// `make embed` builds and runs it.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

int luaopen_farm(lua_State *L);

static const char script[] = "assert(io == nil and os == nil and require == nil)\n"
                             "local bales = { {8, 1}, {1, 4}, {8, 8}, {7, 15}, {4, 20} }\n"
                             "return farm.draw('haybales', bales)\n";

// From Lua 5.2 on, luaL_requiref does this.
static void open_library(lua_State *L, const char *name, lua_CFunction open) {
  lua_pushcfunction(L, open);
  lua_pushstring(L, name);
  lua_call(L, 1, 1);
  lua_setglobal(L, name);
}

static int run_script(lua_State *L) {
  open_library(L, "_G", luaopen_base);
  open_library(L, "string", luaopen_string);
  open_library(L, "table", luaopen_table);
  open_library(L, "math", luaopen_math);
  open_library(L, "farm", luaopen_farm);
  if (luaL_dostring(L, script)) lua_error(L);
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
