// For 64 lines that start side by side: their letters as numbers in base MOO_BASE, modulo 2^32.
// Loops of a fixed length are left for the compiler to vectorise.
KERNEL void WIDE(number_lines)(uint32_t *restrict numbers, const uint8_t *restrict starts,
                               ptrdiff_t step, size_t length) {
  for (size_t j = 0; j < 64; j++) numbers[j] = starts[j] * MOO_BASE + starts[step + (ptrdiff_t)j];
  starts += step;
  for (size_t i = 2; i < length; i++) {
    starts += step;
    for (size_t j = 0; j < 64; j++) numbers[j] = numbers[j] * MOO_BASE + starts[j];
  }
}

// For the same lines: a hash that is the same whichever way a line is read, below 2^(32 - shift).
// Returns a bit for each line whose letters all differ.
KERNEL uint64_t WIDE(hash_lines)(uint32_t *restrict hashes, const uint8_t *starts, size_t step,
                                 size_t length, unsigned shift) {
  uint64_t repeats = 0;
  for (size_t j = 0; j < 64; j += LANES) {
    Bytes repeated = {0};
    for (size_t i = 0; i < length; i++) {
      Bytes cells = lanes_load(starts + i * step + j);
      repeated |= LANES_IF(Bytes, cells == 0);
      for (size_t k = 0; k < i; k++)
        repeated |= LANES_IF(Bytes, cells == lanes_load(starts + k * step + j));
    }
    repeats |= lanes_bits(repeated) << j;
  }
  if (~repeats == 0) return 0;
  uint32_t backward[64];
  WIDE(number_lines)(hashes, starts, (ptrdiff_t)step, length);
  WIDE(number_lines)(backward, starts + (length - 1) * step, -(ptrdiff_t)step, length);
  for (size_t j = 0; j < 64; j++)
    hashes[j] = (hashes[j] < backward[j] ? hashes[j] : backward[j]) * 0x9E3779B1U >> shift;
  return ~repeats;
}
