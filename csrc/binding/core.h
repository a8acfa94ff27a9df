// What farm.core is made of.
#ifndef FARM_CORE_H
#define FARM_CORE_H

#include "binding/solver.h"

// Each solver's file in puzzles/ defines the function `farm_NAME_solver`.
#define FARM_SOLVERS(X)                                                                            \
  X(bucket_brigade)                                                                                \
  X(stranded_seals)                                                                                \
  X(moocryption)                                                                                   \
  X(gets_even)                                                                                     \
  X(haybales)                                                                                      \
  X(haybales_silver)                                                                               \
  X(palindromic_paths)

#define FARM_DECLARE_SOLVER(name) FARM_API const FarmSolver *farm_##name##_solver(void);
FARM_SOLVERS(FARM_DECLARE_SOLVER)

// Registers a type of userdata. Its methods are plain C functions, and calls whose names end in the
// method's after a colon. Each list ends with an entry that has no name, and may be NULL.
FARM_API void farm_new_type(lua_State *L, const char *type, const luaL_Reg *plain,
                            const FarmFunction *calls);

// Argument 1, if its metatable is the value at an index. A plain method has its type's as its
// upvalue.
static inline void *farm_to_self(lua_State *L, int metatable) {
  void *self = lua_touserdata(L, 1);
  if (!self || !lua_getmetatable(L, 1)) return NULL;
  bool fits = lua_rawequal(L, -1, metatable);
  lua_pop(L, 1);
  return fits ? self : NULL;
}

// Argument 1, which must be of a type such as "farm.field".
FARM_API void *farm_read_self(FarmCall *call, const char *type);

// For a plain function's mistakes: a call that has no run, and can only raise.
#define FARM_PLAIN_CALL(state, function) (&(FarmCall){.L = (state), .name = (function)})

// Each adds its functions to the table on top of the stack.
FARM_API void farm_open_ask(lua_State *L);
FARM_API void farm_open_field(lua_State *L);

#if defined(_WIN32)
#define FARM_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define FARM_EXPORT __attribute__((visibility("default")))
#else
#define FARM_EXPORT
#endif

FARM_EXPORT int luaopen_farm_core(lua_State *L);

#endif
