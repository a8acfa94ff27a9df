// Moocryption's inner loops. Each has a portable and a vector form.
#ifndef FARM_MOOCRYPTION_KERNELS_H
#define FARM_MOOCRYPTION_KERNELS_H

#include "base/grid.h"

// A kernel takes at most a batch of cells, which keeps its counters and buffers small.
enum { MOO_BATCH = 2048, MOO_LETTER_BITS = 5, MOO_FEW = 4 };

// Clears the bit of each cell where `a` and `b` differ. `b` advances by b_step for every 64 cells.
// Returns whether any bit is left.
FARM_API bool farm_moo_keep_equal(uint64_t *masks, size_t words, const uint8_t *a, const uint8_t *b,
                                  size_t b_step);

// The grid's letters, if it has at most MOO_FEW. Start from zero and add each part of the grid.
typedef struct {
  uint8_t letters[MOO_FEW];
  size_t count; // MOO_FEW + 1 stands for any more
} MooAlphabet;

FARM_API void farm_moo_learn_alphabet(MooAlphabet *alphabet, const uint8_t *cells, size_t count);

// For each of 64 * words cells that equals the one `step` further on, counts the letter before the
// pair and the letter after it, in tally[other << MOO_LETTER_BITS | doubled].
// Entries for 0 or for two equal letters are left undefined.
FARM_API void farm_moo_tally_doubles(uint32_t *tally, const uint8_t *cells, size_t words,
                                     size_t step, const MooAlphabet *alphabet);

#endif
