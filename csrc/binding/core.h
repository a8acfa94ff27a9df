// What farm.core is made of.
#ifndef FARM_CORE_H
#define FARM_CORE_H

#include "binding/call.h"

// A solver's body reads its options, then its input (argument 1), then solves; call->stage may stop
// it after either of the first two.
FARM_API extern const FarmFunction farm_bucket_brigade_function, farm_stranded_seals_function,
    farm_moocryption_function, farm_gets_even_function, farm_haybales_function,
    farm_palindromic_paths_function;

// Each adds its functions to the table on top of the stack.
FARM_API void farm_open_field(lua_State *L);
FARM_API void farm_open_text(lua_State *L);

#if defined(_WIN32)
__declspec(dllexport)
#elif defined(__GNUC__)
__attribute__((visibility("default")))
#endif
    int luaopen_farm_core(lua_State *L);

#endif
