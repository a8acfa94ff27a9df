// Building results.
#ifndef FARM_WRITE_H
#define FARM_WRITE_H

#include "base/grid.h"
#include "binding/call.h"

// What the memory limit is charged for each table in a list, and for each string beyond its length.
// No Lua takes more.
enum { FARM_TABLE_BYTES = 256, FARM_STRING_BYTES = 64 };

// Each sets a field of the table on top of the stack. A NULL text is nil.
FARM_API void farm_set_integer(lua_State *L, const char *name, int64_t value);
FARM_API void farm_set_character(lua_State *L, const char *name, char character);
FARM_API void farm_set_text(lua_State *L, const char *name, const char *text);
FARM_API void farm_set_cell(lua_State *L, const char *name, FarmCell cell);

// A cell, with room for `extra` more fields.
FARM_API void farm_push_cell(lua_State *L, FarmCell cell, int extra);

// An integer where the host holds it exactly, unless a string is wanted; otherwise a decimal
// string.
FARM_API void farm_push_count(FarmCall *call, const uint64_t *limbs, size_t width, bool as_string);

// Charges for `count` items of `size` bytes, and pushes a list with room for them.
FARM_API void farm_push_list(FarmCall *call, size_t count, size_t size);

// Pops item i, counted from 0, into the list below it.
FARM_API void farm_append(FarmCall *call, size_t i);

FARM_API void farm_push_cells(FarmCall *call, const FarmCell *cells, size_t count);

// Pushes a detail table, and returns how many of `count` items it may list.
FARM_API size_t farm_push_detail(lua_State *L, uint64_t count, size_t max_items);

#endif
