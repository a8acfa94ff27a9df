// Finding the lines that fit a word, and reading their keys.
//
// A line fits if its letters repeat as the word's do. Most words fit a line in one direction at
// most. A word shaped like its mirror image, such as COW or NOON, fits in both or in neither; then
// the line is read in the direction that sorts first, and stands for the other too.
#ifndef FARM_MOOCRYPTION_LINES_H
#define FARM_MOOCRYPTION_LINES_H

#include "solvers/moocryption/search.h"

// A key is written as a few numbers in base MOO_BASE, which sort as its letters do.
enum {
  MOO_BASE = FARM_ALPHABET + 1,
  MOO_DIGITS = 6,
  MOO_NUMBERS = (FARM_ALPHABET + MOO_DIGITS - 1) / MOO_DIGITS
};

typedef struct {
  MooSearch *search;
  bool mirrored;  // does the word fit a line in both directions, or in neither?
  size_t pivot;   // the first place at which it differs from its mirror image, or its length
  size_t zeros;   // before a key's letters, so that its digits come in threes
  size_t numbers; // a key's
  // Should the lines that hold a 0, or repeat more than the word does, be left out? No key that
  // they show is allowed, so this only saves work further on.
  bool strict;
  uint32_t leading; // the first number of the best key so far
} MooShape;

// Goes through the grid's lines, 64 that start side by side at a time. Start with `shape` set, and
// `skipped` for a sample.
typedef struct {
  const MooShape *shape;
  size_t skipped;                 // the batches left out after each that is read
  uint64_t fitting;               // a bit for each of the 64
  uint32_t keys[MOO_NUMBERS][64]; // theirs, unless there is no cipher

  size_t axis, next;     // where the next batch starts
  const uint8_t *starts; // where this one does
  size_t word, words;    // of its masks
  uint64_t masks[MOO_BATCH / 64];
  uint8_t backward[MOO_BATCH]; // all ones for a line that is read backward
} MooLines;

FARM_API MooShape farm_moo_shape(MooSearch *search);

// Moves on to the next lines of which some fit. False if there are none, or the run has ended.
FARM_API bool farm_moo_next(MooLines *lines);

// The first key from `key` on whose tally is at least `least`, or `end`. Zeros must follow the end.
FARM_API uint32_t farm_moo_next_reaching(const uint32_t *tally, uint32_t key, uint32_t end,
                                         uint32_t least);

// Offers a key that so many lines show, and its mirror image if they stand for that too.
FARM_API void farm_moo_offer_numbers(MooShape *shape, const uint32_t *numbers, uint64_t tally);

// The least tally with which a key that has this first number might become the best.
static inline uint64_t moo_tally_to_win(const MooShape *shape, uint32_t number) {
  uint64_t best = shape->search->best;
  return best + (best == 0 || number > shape->leading);
}

#endif
