// Hands libFuzzer's inputs to the function in targets.lua that FARM_FUZZ_TARGET names.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int farm_preload(lua_State *L);

static void require(lua_State *L, int failed) {
  if (!failed) return;
  fprintf(stderr, "%s\n", lua_tostring(L, -1));
  abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static lua_State *L;
  if (!L) {
    L = luaL_newstate();
    luaL_openlibs(L);
    farm_preload(L);
    require(L, luaL_dofile(L, "spec/fuzz/targets.lua"));
  }
  lua_pushvalue(L, -1);
  lua_pushlstring(L, (const char *)data, size);
  require(L, lua_pcall(L, 1, 0, 0));
  return 0;
}
