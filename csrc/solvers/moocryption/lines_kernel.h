// For `count` lines from `cells` on: all ones where one repeats as the word does, or with no
// cipher, spells it.
KERNEL void WIDE(test_lines)(const MooSearch *search, const uint8_t *cells, ptrdiff_t step,
                             size_t count, uint8_t *fitting) {
  const FarmWord *word = search->word;
  bool plain = word->cipher == FARM_NO_CIPHER, any = true;
  memset(fitting, 0xFF, count);
  for (size_t i = 0; i < word->length && any; i++) {
    if (!plain && search->first[i] == i) continue;
    const uint8_t *here = cells + (ptrdiff_t)i * step,
                  *first = cells + (ptrdiff_t)search->first[i] * step;
    Bytes left = {0}, letter = left + word->letters[i];
    for (size_t j = 0; j < count; j += LANES) {
      Bytes wanted = plain ? letter : lanes_load(first + j);
      Bytes kept = lanes_load(fitting + j) & LANES_IF(Bytes, lanes_load(here + j) == wanted);
      memcpy(fitting + j, &kept, sizeof kept);
      left |= kept;
    }
    any = lanes_bits(left) != 0;
  }
}

// Sets a batch's masks, and which way each line is read.
KERNEL void WIDE(test_batch)(MooLines *lines, size_t step) {
  const MooShape shape = *lines->shape;
  size_t last = shape.search->word->length - 1, count = 64 * lines->words;
  const uint8_t *starts = lines->starts, *ends = starts + last * step;
  uint8_t forward[MOO_BATCH];
  WIDE(test_lines)(shape.search, starts, (ptrdiff_t)step, count, forward);
  if (!shape.mirrored)
    WIDE(test_lines)(shape.search, ends, -(ptrdiff_t)step, count, lines->backward);
  size_t pivot = shape.pivot > last ? 0 : shape.pivot * step;
  for (size_t at = 0; at < count; at += 64) {
    uint64_t mask = 0;
#pragma GCC unroll 4
    for (size_t j = at; j < at + 64; j += LANES) {
      Bytes fitting = lanes_load(forward + j);
      if (shape.mirrored) {
        Bytes backward =
            LANES_IF(Bytes, lanes_load(starts + pivot + j) > lanes_load(ends - pivot + j));
        memcpy(lines->backward + j, &backward, sizeof backward);
      } else {
        fitting |= lanes_load(lines->backward + j);
      }
      mask |= lanes_bits(fitting) << (j - at);
    }
    lines->masks[at / 64] = mask;
  }
}

// Of 64 lines, clears the bit of each whose letter number `i` is 0 or repeats an earlier one.
FARM_FOLDED KERNEL uint64_t WIDE(keep_new)(const uint8_t *letters, size_t i) {
  uint64_t repeats = 0;
#pragma GCC unroll 4
  for (size_t j = 0; j < 64; j += LANES) {
    Bytes letter = lanes_load(letters + 64 * i + j), repeated = LANES_IF(Bytes, letter == 0);
    for (size_t k = 0; k < i; k++)
      repeated |= LANES_IF(Bytes, letter == lanes_load(letters + 64 * k + j));
    repeats |= lanes_bits(repeated) << j;
  }
  return ~repeats;
}

// Three digits of one of 64 numbers, which fit the compiler's narrower lanes.
FARM_FOLDED KERNEL uint16_t WIDE(three_digits)(const uint8_t *digits, size_t j) {
  return (uint16_t)((digits[j] * MOO_BASE + digits[64 + j]) * MOO_BASE + digits[128 + j]);
}

// Reads the keys of the 64 lines from number `at` of the batch on.
KERNEL void WIDE(read_keys)(MooLines *lines, size_t step, size_t at) {
  const MooSearch *search = lines->shape->search;
  const uint8_t *starts = lines->starts + at, *ends = starts + (search->word->length - 1) * step;
  size_t length = search->key_length;
  uint8_t digits[(FARM_ALPHABET + 2) * 64], *letters = digits + 64 * lines->shape->zeros;
  memset(digits, 0, 2 * 64);
  for (size_t i = 0; i < length; i++) {
    size_t offset = search->places[i] * step;
#pragma GCC unroll 4
    for (size_t j = 0; j < 64; j += LANES) {
      Bytes backward = lanes_load(lines->backward + at + j);
      Bytes letter = (lanes_load(starts + offset + j) & ~backward) |
                     (lanes_load(ends - offset + j) & backward);
      memcpy(letters + 64 * i + j, &letter, sizeof letter);
    }
    if (lines->shape->strict && !(lines->fitting &= WIDE(keep_new)(letters, i))) return;
  }
  // Loops of a fixed length are left for the compiler to vectorise.
  for (size_t i = 0; i < length; i += MOO_DIGITS) {
    const uint8_t *some = digits + 64 * i;
    uint32_t *numbers = lines->keys[i / MOO_DIGITS];
    const uint16_t cube = MOO_BASE * MOO_BASE * MOO_BASE;
    if (length - i <= 3)
      for (size_t j = 0; j < 64; j++) numbers[j] = WIDE(three_digits)(some, j);
    else
      for (size_t j = 0; j < 64; j++)
        numbers[j] =
            (uint32_t)WIDE(three_digits)(some, j) * cube + WIDE(three_digits)(some + 3 * 64, j);
  }
}

KERNEL uint32_t WIDE(next_reaching)(const uint32_t *tally, uint32_t key, uint32_t end,
                                    uint32_t least) {
  const uint32_t lanes = sizeof(Words) / sizeof *tally;
  for (; key < end; key += 4 * lanes) {
    Words signs = {0};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) signs |= least - 1 - lanes_load_words(tally + key + i * lanes);
    if (lanes_or(signs) >> 31) break;
  }
  while (key < end && tally[key] < least) key++;
  return key < end ? key : end;
}
