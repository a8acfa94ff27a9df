// The inner loop of counting routes. Entries are below the modulus, which is at most 2^31, so
// sum - modulus has its top bit set just when the sum needs no reducing.
KERNEL Words WIDE(add_modulo)(Words a, Words b, uint32_t modulus) {
  Words reduced = a + b - modulus;
#if LANES == 32
  return (Words)_mm256_min_epu32((__m256i)(a + b), (__m256i)reduced);
#else
  return reduced + ((0U - (reduced >> 31)) & modulus);
#endif
}

// ways[j] += ways[j + 1] + above[j] + above[j + 1] where letters[j] == letter, and otherwise
// becomes 0. Returns whether any is not 0. It may go on for up to MERGE_SLACK entries past `count`.
KERNEL bool WIDE(merge_ways)(uint32_t *ways, const uint32_t *above, const uint32_t *letters,
                             uint32_t letter, size_t count, uint32_t modulus) {
  Words any = {0};
  for (size_t j = 0; j < count; j += sizeof any / sizeof *ways) {
    Words left = WIDE(add_modulo)(lanes_load_words(ways + j), lanes_load_words(above + j), modulus);
    Words right =
        WIDE(add_modulo)(lanes_load_words(ways + j + 1), lanes_load_words(above + j + 1), modulus);
    Words sums = WIDE(add_modulo)(left, right, modulus) &
                 LANES_IF(Words, lanes_load_words(letters + j) == letter);
    memcpy(ways + j, &sums, sizeof sums);
    any |= sums;
  }
  return lanes_any(any);
}
