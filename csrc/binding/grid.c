// Reads a grid: a list of strings, a list of lists, or one string with line ends.
#include <stdio.h>
#include <string.h>

#include "binding/read.h"

enum { GRID = 1, LIST_PART = 512 };

// The length of the line at `text`, looking no further than `most` bytes.
static size_t line_length(FarmCall *call, const char *text, size_t most) {
  for (size_t done = 0; done < most; done += FARM_SLICE) {
    size_t part = farm_min(FARM_SLICE, most - done);
    const char *feed = memchr(text + done, '\n', part);
    const char *cr = memchr(text + done, '\r', feed ? (size_t)(feed - text) - done : part);
    bool going = farm_tick(&call->run, 16 + part / 16);
    if (cr || feed) return (size_t)((cr ? cr : feed) - text);
    if (!going) break;
  }
  return most;
}

static size_t line_end_length(const char *text) {
  return text[0] == '\r' && text[1] == '\n' ? 2 : 1;
}

static _Noreturn void refuse_ragged(FarmCall *call, const FarmGridInput *grid, size_t row,
                                    size_t cols) {
  farm_raise(call, "row %zu has %zu cells, expected %zu as in row 1", row + 1, cols, grid->cols);
}

static void refuse_oversize(FarmCall *call, const FarmGridInput *grid, size_t max_side) {
  if (max_side < FARM_MAX_CELLS && farm_max(grid->rows, grid->cols) > max_side)
    farm_raise(call, "the grid is too large: the limit is %zu x %zu", max_side, max_side);
  if ((uint64_t)grid->rows * grid->cols > FARM_MAX_CELLS)
    farm_raise(call, "the grid is too large: the limit is 2^28 (%d) cells", FARM_MAX_CELLS);
}

static void measure_string(FarmCall *call, FarmGridInput *grid, size_t max_side) {
  size_t length;
  const char *text = lua_tolstring(call->L, GRID, &length);
  while (length > 0 && (text[length - 1] == '\n' || text[length - 1] == '\r') &&
         farm_tick(&call->run, 1))
    length--;
  grid->cols = line_length(call, text, farm_min(length, max_side + 1));
  if (grid->cols == 0) return;
  // Even if every line end takes two bytes, there are this many rows.
  grid->rows = farm_max(1, (length + 2) / (grid->cols + 2));
  if (call->run.status == FARM_OK && (uint64_t)grid->rows * grid->cols > FARM_MAX_CELLS)
    refuse_oversize(call, grid, max_side);
  grid->rows = 0;
  for (size_t at = 0; at < length && grid->rows <= max_side;
       at += line_end_length(text + at), grid->rows++) {
    size_t cols = line_length(call, text + at, farm_min(length - at, grid->cols + 1));
    if (cols != grid->cols) cols = line_length(call, text + at, length - at);
    if (call->run.status != FARM_OK || grid->cols > max_side) return;
    if (cols != grid->cols) refuse_ragged(call, grid, grid->rows, cols);
    at += cols;
  }
}

// Pushes a row of a list and returns its number of cells.
static size_t push_row(FarmCall *call, const FarmGridInput *grid, size_t row) {
  int type = compat_item(call->L, GRID, row + 1);
  FarmPlace place = {"row", row + 1};
  if (type == LUA_TSTRING && !grid->marked) return lua_rawlen(call->L, -1);
  if (type == LUA_TTABLE) return farm_read_length(call, lua_gettop(call->L), place, FARM_MAX_CELLS);
  FarmQuote where = farm_place_text(place);
  farm_expect(call, -1, where.text,
              grid->marked ? "a list of integers, as `blocked` is"
                           : "a string or a list of characters");
}

static void measure_list(FarmCall *call, FarmGridInput *grid, size_t max_side) {
  if (compat_item(call->L, GRID, 1) != LUA_TNIL) grid->cols = push_row(call, grid, 0);
  if (call->run.status != FARM_OK) return;
  size_t limit = farm_min(
      max_side, FARM_MAX_CELLS / (uint32_t)farm_min(farm_max(grid->cols, 1), FARM_MAX_CELLS));
  grid->rows = farm_read_length(call, GRID, (FarmPlace){"the grid", 0}, limit);
}

bool farm_grid_measure(FarmCall *call, FarmGridInput *grid, size_t max_side) {
  int top = lua_gettop(call->L);
  grid->rows = grid->cols = 0;
  if (lua_istable(call->L, GRID))
    measure_list(call, grid, max_side);
  else if (lua_type(call->L, GRID) == LUA_TSTRING && !grid->marked)
    measure_string(call, grid, max_side);
  else
    farm_expect(call, GRID, "the grid",
                grid->marked ? "a list of lists of integers, as `blocked` is a list"
                             : "a list of rows or a string");
  lua_settop(call->L, top);
  if (call->run.status != FARM_OK) return false;
  refuse_oversize(call, grid, max_side);
  if (grid->rows == 0 || grid->cols == 0)
    farm_raise(call, "the grid is empty: row 1 must have at least one cell");
  return true;
}

static bool is_marked(const FarmGridInput *grid, int64_t value) {
  size_t low = 0, high = grid->marked_count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (grid->marked[middle] < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low < grid->marked_count && grid->marked[low] == value;
}

// A cell of the row on top of the stack, as a character.
static uint8_t read_list_cell(FarmCall *call, const FarmGridInput *grid, size_t row, size_t col) {
  lua_State *L = call->L;
  int type = compat_item(L, -1, col + 1);
  uint8_t character;
  int64_t value;
  if (grid->marked && farm_to_integer(L, type, INT64_MIN, INT64_MAX, &value)) {
    character = is_marked(grid, value) ? '#' : '.';
  } else if (!grid->marked && type == LUA_TSTRING && lua_rawlen(L, -1) == 1) {
    character = (uint8_t)*lua_tostring(L, -1);
  } else {
    char place[64];
    snprintf(place, sizeof place, "row %zu, column %zu: a cell", row + 1, col + 1);
    farm_expect(call, -1, place,
                grid->marked ? "an integer, as in `blocked`" : "a string of one character");
  }
  lua_pop(L, 1);
  return character;
}

bool farm_grid_read(FarmCall *call, const FarmGridInput *grid, FarmStore *store, void *sink,
                    const char *expected) {
  lua_State *L = call->L;
  const char *line = lua_istable(L, GRID) ? NULL : lua_tostring(L, GRID);
  for (size_t row = 0; row < grid->rows; row++) {
    const char *text = line;
    if (!line) {
      size_t cols = push_row(call, grid, row);
      if (call->run.status != FARM_OK) return false;
      if (cols != grid->cols) refuse_ragged(call, grid, row, cols);
      text = lua_tostring(L, -1); // NULL for a list
    }
    for (size_t col = 0, count; col < grid->cols; col += count) {
      uint8_t buffer[LIST_PART];
      count = farm_min(text ? FARM_SLICE : LIST_PART, grid->cols - col);
      for (size_t i = 0; i < count && !text; i++)
        buffer[i] = read_list_cell(call, grid, row, col + i);
      const uint8_t *part = text ? (const uint8_t *)text + col : buffer;
      size_t stored = store(call, sink, (FarmCell){(uint32_t)row, (uint32_t)col}, part, count);
      if (!farm_tick(&call->run, 32 + (text ? count / 2 : 16 * count))) return false;
      if (stored == count) continue;
      FarmQuote found = farm_quote(part + stored, 1);
      farm_raise(call, "row %zu, column %zu: expected %s, got %s", row + 1, col + stored + 1,
                 expected, found.text);
    }
    if (!line)
      lua_pop(L, 1);
    else if (row + 1 < grid->rows)
      line += grid->cols + line_end_length(line + grid->cols);
  }
  return true;
}

static size_t store_letters(FarmCall *call, void *sink, FarmCell at, const uint8_t *text,
                            size_t count) {
  (void)call;
  return farm_letters_store(sink, at, text, count);
}

bool farm_read_letters(FarmCall *call, FarmLetters *letters, size_t max_side) {
  FarmGridInput grid = {0};
  return farm_grid_measure(call, &grid, max_side) &&
         farm_letters_init(&call->run, letters, grid.rows, grid.cols) &&
         farm_grid_read(call, &grid, store_letters, letters, "a letter from A to Z");
}
