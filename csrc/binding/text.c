// The scanner's face to Lua. Each function reads lines from a position until the text ends or a
// line does not fit. It returns what it read, then, if a line did not fit, the position at fault.
// Lua words the error.
#include <math.h>

#include "base/bytes.h"
#include "base/scan.h"
#include "binding/core.h"
#include "binding/write.h"

enum { TEXT = 1, START, SHAPE };

static FarmScanner open_text(FarmCall *call) {
  size_t length;
  const uint8_t *text = (const uint8_t *)luaL_checklstring(call->L, TEXT, &length);
  size_t start = (size_t)luaL_optinteger(call->L, START, 1) - 1;
  call->run.time_limit = HUGE_VAL; // reading is linear; the run is here to notice Ctrl-C
  return (FarmScanner){text + farm_min(start, length), text + length};
}

static int push_fault(FarmCall *call, const uint8_t *at, int results) {
  compat_push_integer(call->L, at - (const uint8_t *)lua_tostring(call->L, TEXT) + 1);
  return results + 1;
}

// Pushes the row at the scanner without its separators, unless it returns false.
static bool push_row(FarmCall *call, FarmScanner *scanner, const bool is_cell[256]) {
  const uint8_t *start = scanner->at;
  size_t cells = 0;
  for (;;) {
    size_t count = farm_scan_cells(scanner, is_cell, FARM_SLICE);
    if (count == 0) return false;
    cells += count;
    farm_tick(&call->run, count + 8);
    const uint8_t *end = scanner->at;
    if (!farm_scan_line_end(scanner)) {
      farm_scan_separator(scanner);
    } else if ((size_t)(end - start) == cells) {
      lua_pushlstring(call->L, (const char *)start, cells);
      return true;
    } else {
      break;
    }
  }
  luaL_Buffer row;
  luaL_buffinit(call->L, &row);
  for (; start < scanner->at; start++)
    if (is_cell[*start]) luaL_addchar(&row, (char)*start);
  luaL_pushresult(&row);
  return true;
}

// core.scan_rows(text, start, alphabet) gives a list of row strings.
static int scan_rows(FarmCall *call) {
  FarmScanner scanner = open_text(call);
  bool is_cell[256] = {false};
  for (const char *cell = luaL_checkstring(call->L, SHAPE); *cell; cell++)
    is_cell[(uint8_t)*cell] = true;
  lua_newtable(call->L);
  for (size_t row = 0; farm_scan_next_line(&scanner); row++) {
    if (!push_row(call, &scanner, is_cell)) return push_fault(call, scanner.at, 1);
    farm_append(call, row);
  }
  return 1;
}

// core.scan_pairs(text, start, named) gives two lists: each line's number or name, and its number.
static int scan_pairs(FarmCall *call) {
  lua_State *L = call->L;
  FarmScanner scanner = open_text(call);
  bool named = lua_toboolean(L, SHAPE);
  lua_newtable(L);
  lua_newtable(L);
  for (size_t line = 0; farm_scan_next_line(&scanner); line++) {
    const uint8_t *start = scanner.at;
    int64_t first = 0, second;
    bool fits = named ? farm_scan_name(&scanner) : farm_scan_number(&scanner, &first);
    size_t length = (size_t)(scanner.at - start);
    if (!(fits && farm_scan_separator(&scanner) && farm_scan_number(&scanner, &second) &&
          farm_scan_line_end(&scanner)))
      return push_fault(call, scanner.at, 2);
    if (named)
      lua_pushlstring(L, (const char *)start, length);
    else
      compat_push_integer(L, first);
    lua_rawseti(L, -3, (int)line + 1);
    compat_push_integer(L, second);
    farm_append(call, line);
  }
  return 2;
}

// core.is_ascii(text)
static int is_ascii(FarmCall *call) {
  FarmScanner scanner = open_text(call);
  size_t length = (size_t)(scanner.end - scanner.at), i = 0;
  uint64_t all = 0;
  for (; i + 8 <= length; i += 8) all |= bytes_load(scanner.at + i);
  for (; i < length; i++) all |= scanner.at[i];
  lua_pushboolean(call->L, (all & 0x80 * BYTES_ONES) == 0);
  return 1;
}

static const FarmFunction functions[] = {
    {"scan_rows", scan_rows, 4, false, "", NULL},
    {"scan_pairs", scan_pairs, 4, false, "", NULL},
    {"is_ascii", is_ascii, 4, false, "", NULL},
};

void farm_open_text(lua_State *L) {
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    farm_push_function(L, &functions[i], FARM_SOLVE);
    lua_setfield(L, -2, functions[i].name);
  }
}
