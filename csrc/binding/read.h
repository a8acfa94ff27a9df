// Reading Lua values. Tables are read raw, and every mistake raises an error that names its place.
//
// Lua code can run at any tick (on_progress) or allocation (a finalizer) and change the input. So
// each value is checked when it is used, and a string is used only while it is on the stack.
#ifndef FARM_READ_H
#define FARM_READ_H

#include "base/grid.h"
#include "binding/call.h"

// Converts the top value, whose type is given, if it is an integer within the bounds.
static inline bool farm_to_integer(lua_State *L, int type, int64_t least, int64_t most,
                                   int64_t *value) {
  return type == LUA_TNUMBER && compat_to_integer(L, -1, value) && *value >= least &&
         *value <= most;
}

// Raises the error for a top value that farm_to_integer refused.
FARM_API _Noreturn void farm_expect_integer(FarmCall *call, const char *what, int64_t least,
                                            int64_t most);

// A place for a message, such as "row 3". It is formatted only if the message is needed.
typedef struct {
  const char *name;
  size_t number; // 0 for none
} FarmPlace;

FARM_API FarmQuote farm_place_text(FarmPlace place);

// The length of the list at a positive index, or limit + 1 for any longer. A hole raises.
// If the run ends first, it returns 0.
FARM_API size_t farm_read_length(FarmCall *call, int list, FarmPlace place, size_t limit);

// A cell { row = r, col = c } at a positive index, inside a grid of the given size.
FARM_API FarmCell farm_read_cell(FarmCall *call, int index, const char *what, size_t rows,
                                 size_t cols);

// grid.c: a grid in any of its forms, which is the call's first argument.
typedef struct {
  size_t rows, cols;
  // For a grid of integers: the sorted values that read as '#'. All others read as '.'.
  const int64_t *marked;
  size_t marked_count;
} FarmGridInput;

// Finds the grid's size, which must be within max_side each way and FARM_MAX_CELLS in all.
FARM_API bool farm_grid_measure(FarmCall *call, FarmGridInput *grid, size_t max_side);

// Takes part of a row, from a column that is a multiple of 64, and returns how many characters it
// accepted.
typedef size_t FarmStore(FarmCall *call, void *sink, FarmCell at, const uint8_t *text,
                         size_t count);

// Hands all the cells to `store`, in order. `expected` says what it accepts.
FARM_API bool farm_grid_read(FarmCall *call, const FarmGridInput *grid, FarmStore *store,
                             void *sink, const char *expected);

FARM_API bool farm_read_letters(FarmCall *call, FarmLetters *letters, size_t max_side);

#endif
