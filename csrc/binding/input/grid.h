// Reading a grid. First it is measured, so that its owner can make room; then its cells are handed
// over, as bytes.
#ifndef FARM_INPUT_GRID_H
#define FARM_INPUT_GRID_H

#include "base/table.h"
#include "binding/input/input.h"

typedef struct {
  const char *cells;    // every character that a cell may be
  const char *expected; // those, for a message
  size_t most_side;
  bool any_case;      // in a file, lower-case letters count as capitals
  const char *header; // what a file's header holds, for a message; NULL if it has none
  bool square;        // may the header be one number?
  bool width_first;
} FarmGridShape;

typedef enum { FARM_BYTES, FARM_CHARACTERS, FARM_INTEGERS, FARM_BOOLEANS } FarmCellKind;

// Turns a map's cells into bytes. A cell's key is its byte, its code point, its integer, or 0 or 1.
typedef struct {
  uint8_t small[256]; // for the keys from 0 to 255
  FarmTable others;   // records of a key and its byte
  uint8_t otherwise;
} FarmLegend;

typedef struct {
  FarmInput *input;
  const FarmGridShape *shape;
  FarmCellKind kind;
  const FarmLegend *legend; // NULL hands bytes over as they are
  bool flat;                // the value is one list of all the cells, and `cols` is set beforehand
  bool malformed;           // its characters turned out not to be UTF-8
  size_t rows, cols;
  size_t stride; // in a file whose rows need no tidying, the bytes from one to the next; or 0
} FarmGrid;

// Takes up to FARM_SLICE cells of a row, from a column that is a multiple of 64. Returns how many
// it accepted.
typedef size_t FarmStore(FarmCall *call, void *sink, FarmCell at, const uint8_t *cells,
                         size_t count);

// Sets `rows` and `cols`, within the shape's side and FARM_MAX_CELLS. A grid of FARM_CHARACTERS
// whose rows are not all UTF-8, or are all ASCII, is measured in bytes.
FARM_API void farm_grid_measure(FarmGrid *grid);

FARM_API void farm_grid_read(FarmGrid *grid, FarmStore *store, void *sink);

// Both, for the two letter puzzles.
FARM_API void farm_read_letters(FarmInput *input, const FarmGridShape *shape, FarmLetters *letters);

#define FARM_LETTER_CELLS                                                                          \
  .cells = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", .expected = "a letter from A to Z", .any_case = true

// The rest is for the two doors, grid_value.c and grid_file.c.

typedef struct {
  FarmGrid *grid;
  FarmStore *store;
  void *sink;
  uint8_t *row; // room for the copy of one
} FarmGridWriter;

FARM_API void farm_grid_write(const FarmGridWriter *writer, FarmCell at, const uint8_t *cells,
                              size_t count);

// The limit that a grid of this size is past, for a message; or an empty text.
FARM_API FarmQuote farm_grid_excess(const FarmGrid *grid, uint64_t rows, uint64_t cols);

FARM_API void farm_measure_value(FarmGrid *grid);
FARM_API void farm_measure_file(FarmGrid *grid);
FARM_API void farm_read_value(const FarmGridWriter *writer);
FARM_API void farm_read_file(const FarmGridWriter *writer);

#endif
