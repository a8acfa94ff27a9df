#include "base/grid.h"

#include <string.h>

#include "base/bytes.h"

bool farm_letters_init(FarmRun *run, FarmLetters *grid, size_t rows, size_t cols) {
  size_t size = rows * (cols + 1);
  *grid = (FarmLetters){rows, cols, cols + 1, farm_alloc(run, size + FARM_LETTERS_SLACK, 1)};
  if (grid->cells) memset(grid->cells + size, 0, FARM_LETTERS_SLACK);
  return grid->cells != NULL;
}

static size_t encode_portable(uint8_t *codes, const uint8_t *text, size_t count) {
  size_t i = 0;
  for (; i < count; i++) {
    codes[i] = farm_letter_code(text[i]);
    if (codes[i] == 0) break;
  }
  return i;
}

#ifdef FARM_AVX2
FARM_AVX2 static size_t encode_avx2(uint8_t *codes, const uint8_t *text, size_t count) {
  size_t i = 0;
  for (; i + 32 <= count; i += 32) {
    __m256i lower = _mm256_or_si256(bytes_load_avx2(text + i), _mm256_set1_epi8(0x20));
    __m256i index = _mm256_sub_epi8(lower, _mm256_set1_epi8('a'));
    __m256i excess = _mm256_subs_epu8(index, _mm256_set1_epi8(FARM_ALPHABET - 1));
    if (!_mm256_testz_si256(excess, excess)) break;
    _mm256_storeu_si256((__m256i *)(codes + i), _mm256_add_epi8(index, _mm256_set1_epi8(1)));
  }
  return i + encode_portable(codes + i, text + i, count - i);
}
#endif

size_t farm_letters_store(FarmLetters *grid, FarmCell at, const uint8_t *text, size_t count) {
  uint8_t *codes = grid->cells + at.row * grid->stride + at.col;
  codes[count] = 0; // the row's end, or the place of its next part
  return FARM_KERNEL(encode)(codes, text, count);
}
