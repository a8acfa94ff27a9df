// A puzzle's input, by either door: a Lua value, or the text of a file.
//
// A puzzle reads both in the same way, and reports what is wrong as a fault: a code and a place.
// Only input.c puts that into words. It names the row or bale of a Lua value and raises, or names
// the line of a file and stops the call as "invalid".
#ifndef FARM_INPUT_H
#define FARM_INPUT_H

#include "binding/read.h"

typedef struct {
  FarmCall *call;
  int slot; // of the value or the text, on the stack
  int copy; // unless 0, a table that gets the input in the form that farm.parse gives
  bool is_file;
  bool any_options;    // take whatever a file can hold, whichever options it would need
  const char *item;    // what a place counts in a Lua value, such as "row"
  FarmScanner text;    // all of a file, tidied
  const uint8_t *body; // where its items start, a line each
} FarmInput;

// Counted from 1. An item is a row, a bale or a line of data; column 0 stands for the whole item,
// and item 0 for the whole input.
typedef struct {
  size_t item, column;
} FarmPlace;

typedef enum {
  FARM_UNEXPECTED, // `found` stands where `expected` should
  FARM_MISSING,    // `expected` is nowhere
  FARM_REPEATED,   // `found` stood at `earlier` already
} FarmFaultCode;

typedef struct {
  FarmFaultCode code;
  FarmPlace place, earlier;
  const char *expected, *found;
} FarmFault;

FARM_API _Noreturn void farm_refuse(const FarmInput *input, FarmFault fault);

// Charges for part of the copy. The input's own limits bound that, so only a memory limit that the
// caller has set counts it.
FARM_API void farm_charge_copy(const FarmInput *input, size_t bytes);

// The rest is for the readers of files.

// "line 3", or "line 3, column 5", for a byte of a text.
FARM_API FarmQuote farm_line_words(FarmCall *call, FarmScanner text, const uint8_t *at,
                                   bool with_column);

// Refuses a file for what is at a byte of its text.
FARM_API _Noreturn void farm_refuse_at(const FarmInput *input, const uint8_t *at, bool with_column,
                                       const char *expected, const char *found);

// Where the last line with anything on it ends.
FARM_API const uint8_t *farm_file_end(const FarmInput *input);

// The line, and the character, at a scanner, for a message.
FARM_API FarmQuote farm_quote_line(FarmScanner line);
FARM_API FarmQuote farm_quote_character(const uint8_t *at, const uint8_t *end);

// How to tell the lines at the top of a file apart. Each test gets a scanner at the start of one.
typedef struct {
  bool (*is_header)(FarmScanner line, void *reader);
  bool (*is_data)(FarmScanner line, void *reader); // asked only if the next line is a header
  void *reader;
} FarmLineTests;

// Passes any title, and returns a scanner at the next line. An empty file is refused.
FARM_API FarmScanner farm_skip_title(const FarmInput *input, FarmLineTests tests);

#endif
