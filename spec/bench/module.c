// The baselines as a Lua module. Each function gets its data ready, times only the work, and
// returns the answer and the seconds. Grids come as (cells, columns).
#define _POSIX_C_SOURCE 200809L // NOLINT: the name is POSIX's
#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "baselines.h"

static double now(void) {
  struct timespec time = {0};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int timed(lua_State *L, double started, int64_t answer) {
  double seconds = now() - started;
  lua_pushinteger(L, answer);
  lua_pushnumber(L, seconds);
  return 2;
}

// Touched already, so that the baseline pays for no page fault.
static void *scratch(lua_State *L, size_t size) {
  return memset(lua_newuserdata(L, size), 0, size);
}

static Grid grid_of(lua_State *L) {
  size_t length;
  const char *cells = luaL_checklstring(L, 1, &length);
  int cols = (int)luaL_checkinteger(L, 2);
  return (Grid){(int)length / cols, cols, (char *)cells};
}

static int64_t item(lua_State *L, int list, size_t i) {
  lua_rawgeti(L, list, (int)i + 1);
  int64_t value = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

// Room for a grid with a border of walls.
static Grid walled(lua_State *L, int rows, int cols, char wall) {
  size_t cells = (size_t)(rows + 2) * (cols + 2);
  return (Grid){rows + 2, cols + 2, memset(scratch(L, cells + 1), wall, cells)};
}

// steps(cells, columns, wall, { from, to, from, to, ... }) gives the total over all pairs.
static int steps(lua_State *L) {
  char wall = *luaL_checkstring(L, 3);
  Grid bare = grid_of(L), grid = walled(L, bare.rows, bare.cols, wall);
  for (int row = 0; row < bare.rows; row++)
    memcpy(grid.cells + (row + 1) * grid.cols + 1, bare.cells + row * bare.cols, (size_t)bare.cols);
  size_t cells = (size_t)grid.rows * grid.cols, count = (size_t)luaL_len(L, 4);
  int *memory = scratch(L, (2 * cells + count) * sizeof *memory), *ends = memory + 2 * cells;
  for (size_t i = 0; i < count; i++) {
    int cell = (int)item(L, 4, i);
    ends[i] = (cell / bare.cols + 1) * grid.cols + cell % bare.cols + 1;
  }
  int64_t total = 0;
  double started = now();
  for (size_t i = 0; i < count; i += 2)
    total += baseline_steps(&grid, wall, ends[i], ends[i + 1], memory, memory + cells);
  return timed(L, started, total);
}

// Room for a searcher on a map of this size, all walls.
static Searcher new_searcher(lua_State *L, int rows, int cols) {
  size_t cells = (size_t)(rows + 2) * (cols + 2);
  return (Searcher){scratch(L, cells),
                    cols + 2,
                    0,
                    scratch(L, cells * sizeof(int)),
                    scratch(L, cells * sizeof(uint32_t)),
                    scratch(L, 2 * cells * sizeof(Entry))};
}

// search(cells, columns, diagonal, { from, to, from, to, ... }, two_stacks, aiming) gives the total
// over all pairs. A cell is '.', which costs 1, '~', which costs 3, or a wall.
static int search(lua_State *L) {
  lua_settop(L, 6);
  Grid grid = grid_of(L);
  Searcher searcher = new_searcher(L, grid.rows, grid.cols);
  for (int cell = 0; cell < grid.rows * grid.cols; cell++)
    searcher.costs[(cell / grid.cols + 1) * searcher.width + cell % grid.cols + 1] =
        grid.cells[cell] == '.'   ? 1
        : grid.cells[cell] == '~' ? 3
                                  : 0;
  size_t count = (size_t)lua_rawlen(L, 4);
  int *ends = scratch(L, count * sizeof *ends);
  for (size_t i = 0; i < count; i++) {
    int cell = (int)item(L, 4, i);
    ends[i] = cell < 0 ? -1 : (cell / grid.cols + 1) * searcher.width + cell % grid.cols + 1;
  }
  bool two_stacks = lua_toboolean(L, 5);
  double total = 0, started = now();
  for (size_t i = 0; i < count; i += 2)
    total += two_stacks ? baseline_two_stacks(&searcher, ends[i], ends[i + 1],
                                              (size_t)(grid.rows + 2) * searcher.width,
                                              lua_toboolean(L, 6))
                        : baseline_search(&searcher, ends[i], ends[i + 1], lua_toboolean(L, 3));
  double seconds = now() - started;
  lua_pushnumber(L, total);
  lua_pushnumber(L, seconds);
  return 2;
}

static int64_t seals(const Grid *grid) {
  return baseline_seals(grid);
}

static int64_t (*const grid_solvers[])(const Grid *) = {baseline_moocryption,
                                                        baseline_palindrome_strings,
                                                        baseline_palindrome_paths,
                                                        seals,
                                                        baseline_moocryption_branchless,
                                                        baseline_palindrome_sets};

static int solve_grid(lua_State *L) {
  Grid grid = grid_of(L);
  int64_t (*solver)(const Grid *) = grid_solvers[lua_tointeger(L, lua_upvalueindex(1))];
  double started = now();
  return timed(L, started, solver(&grid));
}

// haybales({ size, position, size, position, ... })
static int haybales(lua_State *L) {
  size_t count = (size_t)luaL_len(L, 1) / 2;
  Bale *bales = scratch(L, count * (sizeof *bales + 1));
  for (size_t i = 0; i < count; i++) bales[i] = (Bale){item(L, 1, 2 * i), item(L, 1, 2 * i + 1)};
  double started = now();
  return timed(L, started, baseline_haybales(bales, count, (char *)(bales + count), false));
}

// flat_tally(cells, columns, letters)
static int flat_tally(lua_State *L) {
  Grid grid = grid_of(L);
  double started = now();
  return timed(L, started, baseline_flat_tally(&grid, (int)lua_tointeger(L, 3)));
}

// multiples_of_7(the seven lists, joined)
static int multiples_of_7(lua_State *L) {
  size_t count = (size_t)luaL_len(L, 1);
  int64_t *values = scratch(L, count * sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = item(L, 1, i);
  double started = now();
  return timed(L, started, baseline_multiples_of_7(values, count / 7));
}

static FILE *open_text(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  FILE *file = fmemopen((void *)text, length, "r");
  if (!file) luaL_error(L, "fmemopen failed");
  return file;
}

// These three stand for whole programs, which read the file with scanf.
static int scan_haybales(lua_State *L) {
  size_t count = (size_t)luaL_checkinteger(L, 2), read = 0;
  Bale *bales = scratch(L, count * (sizeof *bales + 1));
  FILE *file = open_text(L);
  double started = now();
  long long size, position;
  for (int ok = fscanf(file, "%lld", &size);
       ok > 0 && read < count && (ok = fscanf(file, "%lld %lld", &size, &position)) == 2;)
    bales[read++] = (Bale){size, position};
  fclose(file);
  return timed(L, started, baseline_haybales(bales, read, (char *)(bales + count), true));
}

// These take (text, side).
static int scan_farm(lua_State *L) {
  int side = (int)luaL_checkinteger(L, 2);
  Grid grid = walled(L, side, side, 'R');
  size_t cells = (size_t)grid.rows * grid.cols;
  int *memory = scratch(L, 2 * cells * sizeof *memory);
  FILE *file = open_text(L);
  double started = now();
  for (int row = 1; row <= side && fscanf(file, "%s", grid.cells + row * grid.cols + 1) == 1; row++)
    grid.cells[row * grid.cols + side + 1] = 'R';
  fclose(file);
  int lake = (int)strcspn(grid.cells, "L"), barn = (int)strcspn(grid.cells, "B");
  return timed(L, started, baseline_steps(&grid, 'R', lake, barn, memory, memory + cells) - 1);
}

static int scan_letters(lua_State *L) {
  size_t side = (size_t)luaL_checkinteger(L, 2);
  Grid grid = {0, 0, scratch(L, side * (side + 1) + 1)};
  FILE *file = open_text(L);
  double started = now();
  if (fscanf(file, "%d %d", &grid.rows, &grid.cols) == 2)
    for (int row = 0;
         row < grid.rows && fscanf(file, "%s", grid.cells + row * (grid.cols + 1)) == 1;)
      row++;
  grid.cols++; // with the 0 that ends each row
  fclose(file);
  return timed(L, started, baseline_moocryption(&grid));
}

static int64_t read_list(lua_State *L) {
  int64_t total = 0;
  for (int i = 1, type; (type = lua_rawgeti(L, -1, i)) != LUA_TNIL; i++, lua_pop(L, 1)) {
    size_t length = 0;
    const char *text = type == LUA_TSTRING ? lua_tolstring(L, -1, &length) : "";
    total += type == LUA_TTABLE    ? read_list(L)
             : type == LUA_TNUMBER ? lua_tointeger(L, -1)
                                   : memchr(text, 0, length) != NULL;
  }
  lua_pop(L, 1);
  return total;
}

// floor(list): the time just to look at every byte and number of nested lists.
static int read_floor(lua_State *L) {
  double started = now();
  return timed(L, started, read_list(L));
}

int luaopen_baselines(lua_State *L) {
  static const luaL_Reg functions[] = {{"steps", steps},
                                       {"search", search},
                                       {"haybales", haybales},
                                       {"flat_tally", flat_tally},
                                       {"multiples_of_7", multiples_of_7},
                                       {"scan_haybales", scan_haybales},
                                       {"scan_farm", scan_farm},
                                       {"scan_letters", scan_letters},
                                       {"floor", read_floor},
                                       {NULL, NULL}};
  static const char *const grid_names[] = {
      "moocryption", "palindrome_strings",     "palindrome_paths",
      "seals",       "moocryption_branchless", "palindrome_sets"};
  luaL_newlib(L, functions);
  for (int i = 0; i < (int)(sizeof grid_names / sizeof *grid_names); i++) {
    lua_pushinteger(L, i);
    lua_pushcclosure(L, solve_grid, 1);
    lua_setfield(L, -2, grid_names[i]);
  }
  return 1;
}
