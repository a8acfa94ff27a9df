// The scanner for input files: lines of cells, or lines of two fields.
// Cells and fields may be set apart by blanks with at most one comma. Blank lines are skipped.
#ifndef FARM_SCAN_H
#define FARM_SCAN_H

#include "base/platform.h"

// The greatest magnitude of a number, in a file or a table. Every Lua holds it exactly.
#define FARM_MAX_NUMBER ((int64_t)1 << 52)

// `end` must point at a byte that is no blank, digit or letter, such as a string's closing zero.
// A function that returns false leaves `at` on the offending byte.
typedef struct {
  const uint8_t *at, *end;
} FarmScanner;

// Moves to the first character of the next line that has one. False at the end of the text.
FARM_API bool farm_scan_next_line(FarmScanner *scanner);

// Skips blanks, and tells whether the line ends there.
FARM_API bool farm_scan_line_end(FarmScanner *scanner);

// Skips blanks and one comma among them, and tells whether there were any.
FARM_API bool farm_scan_separator(FarmScanner *scanner);

FARM_API bool farm_scan_number(FarmScanner *scanner, int64_t *number);

// A letter, then letters or digits.
FARM_API bool farm_scan_name(FarmScanner *scanner);

// Skips up to `most` characters that `is_cell` marks, and returns how many.
FARM_API size_t farm_scan_cells(FarmScanner *scanner, const bool is_cell[256], size_t most);

#endif
