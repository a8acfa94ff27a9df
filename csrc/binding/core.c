// The module farm.core. It is private: lua/farm/init.lua is the public face.
#include "binding/core.h"

static const FarmFunction *const solvers[] = {
    &farm_bucket_brigade_function,
    &farm_stranded_seals_function,
    &farm_moocryption_function,
    &farm_gets_even_function,
    &farm_haybales_function,
    &farm_palindromic_paths_function,
    NULL,
};

// Each solver is a table of three functions of (input, options). The checks raise what solving
// would, but solve nothing.
static const char *const stages[] = {[FARM_SOLVE] = "solve",
                                     [FARM_CHECK_INPUT] = "check_input",
                                     [FARM_CHECK_OPTIONS] = "check_options"};

// Hosts may have no `os` library.
static int seconds(lua_State *L) {
  lua_pushnumber(L, farm_clock());
  return 1;
}

int luaopen_farm_core(lua_State *L) {
  lua_newtable(L);
  for (const FarmFunction *const *solver = solvers; *solver; solver++) {
    lua_newtable(L);
    for (FarmStage stage = FARM_SOLVE; stage <= FARM_CHECK_OPTIONS; stage++) {
      farm_push_function(L, *solver, stage);
      lua_setfield(L, -2, stages[stage]);
    }
    lua_setfield(L, -2, (*solver)->name);
  }
  lua_pushcfunction(L, seconds);
  lua_setfield(L, -2, "clock");
  farm_open_field(L);
  farm_open_text(L);
  return 1;
}
