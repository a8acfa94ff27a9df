// Lets the host's debug hooks run during long work in C, as they would during work in Lua.
#ifndef FARM_HOOKS_H
#define FARM_HOOKS_H

#include "binding/compat.h"

// Called once a poll. It raises whatever a hook raises, and needs four free slots on the stack.
FARM_API void farm_run_hooks(lua_State *L);

#endif
