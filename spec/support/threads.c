// Runs every solver in separate Lua states on separate threads at once, for ThreadSanitizer.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

int farm_preload(lua_State *L);

enum { THREADS = 4 };

static const char script[] =
    "local farm, all = require 'farm', {}\n"
    "for seed = 1, 5 do\n"
    "  for _, puzzle in ipairs(farm.puzzles) do\n"
    "    local input = farm.generate(puzzle, { seed = seed, size = 14 * seed })\n"
    "    all[#all + 1] = assert(farm.solve(puzzle, farm.format(puzzle, input)))\n"
    "  end\n"
    "  local field = farm.field(farm.generate('moocrypt', { size = 99 }), { blocked = '' })\n"
    "  all[#all + 1] = #field:reachable { row = 1, col = 1 }\n"
    "end\n"
    "return table.concat(all)\n";

static void *work(void *state) {
  luaL_openlibs(state);
  farm_preload(state);
  return luaL_dostring(state, script) ? NULL : state;
}

int main(void) {
  pthread_t threads[THREADS];
  lua_State *states[THREADS];
  int failed = 0;
  for (int i = 0; i < THREADS; i++) {
    states[i] = luaL_newstate();
    if (!states[i] || pthread_create(&threads[i], NULL, work, states[i])) return 1;
  }
  for (int i = 0; i < THREADS; i++) {
    void *result = NULL;
    pthread_join(threads[i], &result);
    if (result && strcmp(lua_tostring(states[i], -1), lua_tostring(states[0], -1)) == 0) continue;
    fprintf(stderr, "thread %d differs: %s\n", i, lua_tostring(states[i], -1));
    failed = 1;
  }
  for (int i = 0; i < THREADS; i++) lua_close(states[i]);
  return failed;
}
