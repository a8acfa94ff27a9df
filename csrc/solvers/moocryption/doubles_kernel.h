// The inner loops for words shaped like MOO. Each takes at most MOO_BATCH cells.

// A bit for each of 64 cells of `a` that equals its cell of `b`.
KERNEL uint64_t WIDE(equal_cells)(const uint8_t *a, const uint8_t *b) {
  uint64_t equal = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < 64; i += LANES)
    equal |= lanes_bits(LANES_IF(Bytes, lanes_load(a + i) == lanes_load(b + i))) << i;
  return equal;
}

// Start from zero and add each part of the grid.
KERNEL void WIDE(learn_alphabet)(MooAlphabet *alphabet, const uint8_t *cells, size_t count) {
  MooAlphabet found = *alphabet;
  if (LANES == 1) found.count = MOO_FEW + 1; // only vectors gain by a small alphabet
  for (size_t at = 0; at < count && found.count <= MOO_FEW;) {
    Bytes some = lanes_load(cells + at), known = LANES_IF(Bytes, some == 0);
#pragma GCC unroll 4
    for (size_t i = 0; i < MOO_FEW; i++) known |= LANES_IF(Bytes, some == found.letters[i]);
    uint64_t unknown = lanes_bits(~known);
    if (unknown == 0)
      at += LANES;
    else if (found.count++ < MOO_FEW)
      found.letters[found.count - 1] = cells[at + bits_lowest(unknown)];
  }
  *alphabet = found;
}

// Lists the pairs first and tallies them afterwards. Listing a fixed few at a time, needed or not,
// avoids a mispredicted branch for every word.
KERNEL void WIDE(tally_each_pair)(uint32_t *tally, const uint8_t *cells, size_t words,
                                  size_t step) {
  enum { AT_A_TIME = 6 };
  uint16_t pairs[MOO_BATCH + AT_A_TIME];
  size_t count = 0;
  for (size_t at = 0; at < 64 * words; at += 64) {
    uint64_t mask = WIDE(equal_cells)(cells + at, cells + at + step);
    uint16_t *next = pairs + count;
    count += bits_count(mask);
    do {
#pragma GCC unroll 6
      for (size_t i = 0; i < AT_A_TIME; i++, mask &= mask - 1)
        *next++ = (uint16_t)(at + bits_lowest(mask | bits_only(63)));
    } while (mask);
  }
  const uint8_t *before = cells - step, *after = cells + 2 * step;
  for (size_t i = 0; i < count; i++) {
    size_t at = pairs[i]; // NOLINT(clang-analyzer-core.uninitialized.Assign): `count` were written
    uint32_t *doubled = tally + cells[at];
    doubled[(size_t)before[at] << MOO_LETTER_BITS]++;
    doubled[(size_t)after[at] << MOO_LETTER_BITS]++;
  }
}

// With few letters, pairs are too many to visit. Instead each possible key has a vector of byte
// counters, which 64 vectors of cells cannot overflow. `few` is a constant once this is inlined.
FARM_FOLDED KERNEL void WIDE(tally_each_key)(uint32_t *tally, const uint8_t *cells, size_t count,
                                             size_t step, const uint8_t *letters, size_t few) {
  Bytes counters[MOO_FEW * MOO_FEW];
#pragma GCC unroll 16
  for (size_t key = 0; key < few * few; key++) counters[key] = (Bytes){0};
  for (const uint8_t *at = cells; at < cells + count; at += LANES) {
    Bytes first = lanes_load(at), doubled = first & LANES_IF(Bytes, first == lanes_load(at + step));
    Bytes before = lanes_load(at - step), after = lanes_load(at + 2 * step);
#pragma GCC unroll 16
    for (size_t key = 0; key < few * few; key++) {
      if (key / few == key % few) continue;
      Bytes ends = LANES_IF(Bytes, before == letters[key / few]) +
                   LANES_IF(Bytes, after == letters[key / few]);
      counters[key] -= ends & LANES_IF(Bytes, doubled == letters[key % few]);
    }
  }
#pragma GCC unroll 16
  for (size_t key = 0; key < few * few; key++)
    if (key / few != key % few)
      tally[letters[key / few] << MOO_LETTER_BITS | letters[key % few]] += lanes_sum(counters[key]);
}

// For each of 64 * words cells that equals the one `step` further on, counts the letter before the
// pair and the letter after it, in tally[other << MOO_LETTER_BITS | doubled].
// Entries for 0 or for two equal letters are left undefined.
KERNEL void WIDE(tally_doubles)(uint32_t *tally, const uint8_t *cells, size_t words, size_t step,
                                const MooAlphabet *alphabet) {
  if (alphabet->count > MOO_FEW) WIDE(tally_each_pair)(tally, cells, words, step);
  for (size_t word = 0; alphabet->count <= MOO_FEW && word < words; word += LANES) {
    size_t count = 64 * farm_min(LANES, words - word);
    if (alphabet->count < MOO_FEW)
      WIDE(tally_each_key)(tally, cells + 64 * word, count, step, alphabet->letters, MOO_FEW - 1);
    else
      WIDE(tally_each_key)(tally, cells + 64 * word, count, step, alphabet->letters, MOO_FEW);
  }
}
