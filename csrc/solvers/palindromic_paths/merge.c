// The inner loop of counting routes. Entries are below the modulus, which is at most 2^31, so the
// sum of two cannot overflow, and the lesser of sum and sum - modulus is its remainder.
#include "base/bytes.h"
#include "solvers/palindromic_paths/palindromes.h"

static uint32_t add(uint32_t a, uint32_t b, uint32_t modulus) {
  uint32_t sum = a + b, reduced = sum - modulus;
  return reduced < sum ? reduced : sum;
}

static bool merge_portable(uint32_t *out, const uint32_t *a, const uint32_t *b,
                           const uint8_t *letters, uint8_t letter, size_t count, uint32_t modulus) {
  uint32_t any = 0, column = add(a[0], b[0], modulus);
  for (size_t j = 0; j < count; j++) {
    uint32_t next_column = add(a[j + 1], b[j + 1], modulus);
    any |= out[j] = add(column, next_column, modulus) & (0U - (letters[j] == letter));
    column = next_column;
  }
  return any != 0;
}

#ifdef FARM_AVX2
FARM_AVX2 static inline __m256i add_avx2(__m256i a, __m256i b, __m256i modulus) {
  __m256i sum = _mm256_add_epi32(a, b);
  return _mm256_min_epu32(sum, _mm256_sub_epi32(sum, modulus));
}

FARM_AVX2 static bool merge_avx2(uint32_t *out, const uint32_t *a, const uint32_t *b,
                                 const uint8_t *letters, uint8_t letter, size_t count,
                                 uint32_t modulus) {
  const __m256i moduli = _mm256_set1_epi32((int)modulus), wanted = _mm256_set1_epi32(letter);
  __m256i any = _mm256_setzero_si256();
  for (size_t j = 0; j < count; j += 8) {
    __m256i left = add_avx2(bytes_load_avx2(a + j), bytes_load_avx2(b + j), moduli);
    __m256i right = add_avx2(bytes_load_avx2(a + j + 1), bytes_load_avx2(b + j + 1), moduli);
    __m256i found = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(letters + j)));
    __m256i sums =
        _mm256_and_si256(add_avx2(left, right, moduli), _mm256_cmpeq_epi32(found, wanted));
    _mm256_storeu_si256((__m256i *)(out + j), sums);
    any = _mm256_or_si256(any, sums);
  }
  return !_mm256_testz_si256(any, any);
}
#endif

bool farm_palindrome_merge(uint32_t *out, const uint32_t *a, const uint32_t *b,
                           const uint8_t *letters, uint8_t letter, size_t count, uint32_t modulus) {
  return FARM_KERNEL(merge)(out, a, b, letters, letter, count, modulus);
}
