// The kernel that reads a farm. On open ground this, not the search, is most of the time.
#include "base/bytes.h"
#include "solvers/bucket_brigade/brigade.h"

static size_t pack_portable(uint64_t *open, const uint8_t *text, size_t groups) {
  for (size_t group = 0; group < groups; group++, text += 64) {
    uint64_t bits = 0, strange = 0;
    for (size_t i = 0; i < 64; i += 8) {
      // '.' has bit 2 set and 'R' has not. That bit predicts the byte, which is then checked.
      uint64_t eight = bytes_load(text + i), dots = eight >> 2 & BYTES_ONES;
      strange |= eight ^ ('R' * BYTES_ONES) ^ (dots * ('R' ^ '.'));
      bits |= (dots * 0x0102040810204080U) >> 56 << i;
    }
    if (strange) return group;
    open[group] = bits;
  }
  return groups;
}

#ifdef FARM_AVX2
FARM_AVX2 static size_t pack_avx2(uint64_t *open, const uint8_t *text, size_t groups) {
  const __m256i dot = _mm256_set1_epi8('.'), rock = _mm256_set1_epi8('R');
  for (size_t group = 0; group < groups; group++, text += 64) {
    __m256i low = bytes_load_avx2(text), high = bytes_load_avx2(text + 32);
    __m256i low_dots = _mm256_cmpeq_epi8(low, dot), high_dots = _mm256_cmpeq_epi8(high, dot);
    __m256i known = _mm256_and_si256(_mm256_or_si256(low_dots, _mm256_cmpeq_epi8(low, rock)),
                                     _mm256_or_si256(high_dots, _mm256_cmpeq_epi8(high, rock)));
    if (_mm256_movemask_epi8(known) != -1) return group;
    open[group] = bytes_tops_avx2(low_dots, high_dots);
  }
  return groups;
}
#endif

size_t farm_brigade_pack(uint64_t *open, const uint8_t *text, size_t groups) {
  return FARM_KERNEL(pack)(open, text, groups);
}
