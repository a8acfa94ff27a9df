// Compares 64 bytes with 64 others, giving a bit for each equal pair: the step that the grid
// kernels share, in a portable and a vector form.
#ifndef FARM_BYTES_H
#define FARM_BYTES_H

#include "base/platform.h"

#define BYTES_ONES 0x0101010101010101U

// Little-endian on every machine; compilers make this one load.
static inline uint64_t bytes_load(const uint8_t *at) {
  return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
         (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
         (uint64_t)at[7] << 56;
}

// Eight bytes that are each 0 or 1, as eight bits. The product puts byte i's in bit 56 + i.
static inline uint64_t bytes_gather(uint64_t ones) {
  return ones * 0x0102040810204080U >> 56;
}

// One bit for each of the word's eight bytes that is zero.
static inline uint64_t bytes_zero(uint64_t word) {
  const uint64_t low = 0x7F * BYTES_ONES;
  uint64_t tops = ~(((word & low) + low) | word | low);
  return (tops * 0x0002040810204081U) >> 56;
}

static inline uint64_t bytes_equal_portable(const uint8_t *a, const uint8_t *b) {
  uint64_t equal = 0;
  for (size_t i = 0; i < 64; i += 8)
    equal |= bytes_zero(bytes_load(a + i) ^ bytes_load(b + i)) << i;
  return equal;
}

#ifdef FARM_AVX2
#include <immintrin.h>

FARM_AVX2 static inline __m256i bytes_load_avx2(const void *at) {
  return _mm256_loadu_si256((const __m256i *)at);
}

// The top bits of two vectors' bytes.
FARM_AVX2 static inline uint64_t bytes_tops_avx2(__m256i low, __m256i high) {
  return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32;
}

FARM_AVX2 static inline uint64_t bytes_equal_avx2(const uint8_t *a, const uint8_t *b) {
  return bytes_tops_avx2(_mm256_cmpeq_epi8(bytes_load_avx2(a), bytes_load_avx2(b)),
                         _mm256_cmpeq_epi8(bytes_load_avx2(a + 32), bytes_load_avx2(b + 32)));
}
#endif

#endif
