#include "solvers/moocryption/kernels.h"

#include "base/bits.h"
#include "base/bytes.h"

typedef uint64_t Compare(const uint8_t *a, const uint8_t *b);

FARM_INLINE bool keep_equal(Compare *equal, uint64_t *masks, size_t words, const uint8_t *a,
                            const uint8_t *b, size_t b_step) {
  uint64_t left = 0;
  for (size_t i = 0; i < words; i++) left |= masks[i] &= equal(a + 64 * i, b + b_step * i);
  return left != 0;
}

// Lists the pairs first and tallies them afterwards. Listing a fixed few at a time, needed or not,
// avoids a mispredicted branch for every word.
FARM_INLINE void tally_each_pair(Compare *equal, uint32_t *tally, const uint8_t *cells,
                                 size_t words, size_t step) {
  enum { AT_A_TIME = 6 };
  uint16_t pairs[MOO_BATCH + AT_A_TIME];
  size_t count = 0;
  for (size_t at = 0; at < 64 * words; at += 64) {
    uint64_t mask = equal(cells + at, cells + at + step);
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

static bool keep_equal_portable(uint64_t *masks, size_t words, const uint8_t *a, const uint8_t *b,
                                size_t b_step) {
  return keep_equal(bytes_equal_portable, masks, words, a, b, b_step);
}

// The portable tally has no use for a small alphabet, so it does not look for one.
static void learn_alphabet_portable(MooAlphabet *alphabet, const uint8_t *cells, size_t count) {
  (void)cells, (void)count;
  alphabet->count = MOO_FEW + 1;
}

static void tally_doubles_portable(uint32_t *tally, const uint8_t *cells, size_t words, size_t step,
                                   const MooAlphabet *alphabet) {
  (void)alphabet;
  tally_each_pair(bytes_equal_portable, tally, cells, words, step);
}

#ifdef FARM_AVX2
FARM_AVX2 static bool keep_equal_avx2(uint64_t *masks, size_t words, const uint8_t *a,
                                      const uint8_t *b, size_t b_step) {
  return keep_equal(bytes_equal_avx2, masks, words, a, b, b_step);
}

FARM_AVX2 static inline __m256i is_letter(__m256i cells, uint8_t letter) {
  return _mm256_cmpeq_epi8(cells, _mm256_set1_epi8((char)letter));
}

FARM_AVX2 static void learn_alphabet_avx2(MooAlphabet *alphabet, const uint8_t *cells,
                                          size_t count) {
  MooAlphabet found = *alphabet;
  for (size_t at = 0; at < count && found.count <= MOO_FEW;) {
    __m256i some = bytes_load_avx2(cells + at), known = is_letter(some, 0);
#pragma GCC unroll 4
    for (size_t i = 0; i < MOO_FEW; i++)
      known = _mm256_or_si256(known, is_letter(some, found.letters[i]));
    uint32_t unknown = ~(uint32_t)_mm256_movemask_epi8(known);
    if (unknown == 0)
      at += 32;
    else if (found.count++ < MOO_FEW)
      found.letters[found.count - 1] = cells[at + bits_lowest(unknown)];
  }
  *alphabet = found;
}

// With few letters, pairs are too many to visit. Instead each possible key has a vector of byte
// counters, which a batch cannot overflow.
FARM_AVX2 FARM_INLINE void tally_each_key(uint32_t *tally, const uint8_t *cells, size_t words,
                                          size_t step, const uint8_t *letters, size_t few) {
  __m256i counters[MOO_FEW * MOO_FEW];
#pragma GCC unroll 16
  for (size_t key = 0; key < few * few; key++) counters[key] = _mm256_setzero_si256();
  for (const uint8_t *at = cells; at < cells + 64 * words; at += 32) {
    __m256i first = bytes_load_avx2(at);
    __m256i doubled = _mm256_and_si256(first, _mm256_cmpeq_epi8(first, bytes_load_avx2(at + step)));
    __m256i before = bytes_load_avx2(at - step), after = bytes_load_avx2(at + 2 * step);
#pragma GCC unroll 16
    for (size_t key = 0; key < few * few; key++) {
      if (key / few == key % few) continue;
      __m256i ends = _mm256_add_epi8(is_letter(before, letters[key / few]),
                                     is_letter(after, letters[key / few]));
      counters[key] = _mm256_sub_epi8(
          counters[key], _mm256_and_si256(ends, is_letter(doubled, letters[key % few])));
    }
  }
#pragma GCC unroll 16
  for (size_t key = 0; key < few * few; key++) {
    if (key / few == key % few) continue;
    uint64_t sums[4];
    _mm256_storeu_si256((__m256i *)sums, _mm256_sad_epu8(counters[key], _mm256_setzero_si256()));
    tally[letters[key / few] << MOO_LETTER_BITS | letters[key % few]] +=
        (uint32_t)(sums[0] + sums[1] + sums[2] + sums[3]);
  }
}

FARM_AVX2 static void tally_doubles_avx2(uint32_t *tally, const uint8_t *cells, size_t words,
                                         size_t step, const MooAlphabet *alphabet) {
  if (alphabet->count < MOO_FEW)
    tally_each_key(tally, cells, words, step, alphabet->letters, MOO_FEW - 1);
  else if (alphabet->count == MOO_FEW)
    tally_each_key(tally, cells, words, step, alphabet->letters, MOO_FEW);
  else
    tally_each_pair(bytes_equal_avx2, tally, cells, words, step);
}
#endif

bool farm_moo_keep_equal(uint64_t *masks, size_t words, const uint8_t *a, const uint8_t *b,
                         size_t b_step) {
  return FARM_KERNEL(keep_equal)(masks, words, a, b, b_step);
}

void farm_moo_learn_alphabet(MooAlphabet *alphabet, const uint8_t *cells, size_t count) {
  FARM_KERNEL(learn_alphabet)(alphabet, cells, count);
}

void farm_moo_tally_doubles(uint32_t *tally, const uint8_t *cells, size_t words, size_t step,
                            const MooAlphabet *alphabet) {
  FARM_KERNEL(tally_doubles)(tally, cells, words, step, alphabet);
}
