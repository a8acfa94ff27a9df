// One step of the inward walk over sets of cells, shared by counting and listing.
//
// A state is the set of cells where the front walker can be after reading some letters, then the
// set where the back walker can be after reading the same. Only cells with a partner in the other
// set are kept. So every state leads to a palindrome, and more strings share a state.
#ifndef FARM_WALK_H
#define FARM_WALK_H

#include "base/bits.h"
#include "solvers/palindromic_paths/palindromes.h"

enum { WALK_MAX_WORDS = FARM_MAX_PALINDROME_SIDE / 64 };

static inline uint64_t *walk_cells_with(const FarmPartners *partners, size_t diagonal,
                                        size_t letter) {
  return partners->cells_with + (diagonal * FARM_ALPHABET + letter - 1) * partners->words;
}

static inline void walk_start(const FarmPartners *partners, uint64_t *state) {
  for (size_t i = 0; i < 2 * partners->words; i++) state[i] = 0;
  bits_set(state, 0);
  bits_set(state + partners->words, partners->grid.rows - 1);
}

// Word i of a set, with the row below each of its cells added.
static inline uint64_t walk_or_below(const uint64_t *set, size_t i) {
  return set[i] | set[i] << 1 | (i > 0 ? set[i - 1] >> 63 : 0);
}

// Makes step number `step` on `letter`. Returns how many front cells are left; 0 is a dead end.
FARM_INLINE size_t walk_step(const FarmPartners *partners, size_t words, size_t step, size_t letter,
                             const uint64_t *state, uint64_t *next) {
  const uint64_t *front_letter = walk_cells_with(partners, step, letter);
  const uint64_t *back = state + words;
  uint64_t reach[WALK_MAX_WORDS], wanted[WALK_MAX_WORDS];
  for (size_t i = 0; i < words; i++) {
    reach[i] = back[i] | back[i] >> 1 | (i + 1 < words ? back[i + 1] << 63 : 0);
    wanted[i] = 0;
  }
  size_t left = 0;
  for (size_t i = 0; i < words; i++) {
    uint64_t kept = 0;
    for (uint64_t front = walk_or_below(state, i) & front_letter[i]; front; front &= front - 1) {
      unsigned bit = bits_lowest(front);
      const uint64_t *its_partners = partners->partners[step] + (64 * i + bit) * words;
      uint64_t met = 0;
      for (size_t j = 0; j < words; j++) {
        wanted[j] |= its_partners[j];
        met |= its_partners[j] & reach[j];
      }
      kept |= (uint64_t)(met != 0) << bit;
      left += met != 0;
    }
    next[i] = kept;
  }
  for (size_t i = 0; i < words; i++) next[words + i] = wanted[i] & reach[i];
  return left;
}

#endif
