// The expressions of Bessie Gets Even, parsed into a tree.
#ifndef FARM_EXPRESSION_H
#define FARM_EXPRESSION_H

#include "base/run.h"

#define FARM_MAX_VARIABLES 64 // so that a set of them is one word
#define FARM_MAX_NESTING 100

enum { FARM_MAX_EXPRESSION = 10000, FARM_MAX_MODULUS = 4096 };

typedef enum {
  TERM_NUMBER,
  TERM_VARIABLE,
  TERM_SUM,
  TERM_PRODUCT,
  TERM_NEGATION,
  TERM_POWER
} FarmTermKind;

typedef struct FarmTerm {
  FarmTermKind kind;
  uint64_t value;     // a number's remainder, a variable's index or a power's exponent
  uint64_t variables; // the set of those that occur in it
  struct FarmTerm *operands, *next;
} FarmTerm;

typedef struct {
  const char *text; // inside the expression's own
  size_t length;
} FarmName;

typedef struct {
  const FarmTerm *root;
  uint32_t modulus;
  FarmName names[FARM_MAX_VARIABLES];
  size_t name_count;
  // After a syntax error: what was expected, and at which offset.
  const char *expected;
  size_t error_at;
} FarmExpression;

// False after a syntax error, or if the run has ended. `text` must end with a zero byte.
FARM_API bool farm_expression_parse(FarmRun *run, FarmExpression *expression, const char *text,
                                    size_t length, uint32_t modulus);

// The name's index, or name_count if the expression has no such name.
FARM_API size_t farm_expression_find(const FarmExpression *expression, FarmName name);

#endif
