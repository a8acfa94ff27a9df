// Turns letters into codes, up to the first byte that is no letter. Returns how many it turned.
KERNEL size_t WIDE(encode_letters)(uint8_t *codes, const uint8_t *text, size_t count) {
  size_t i = 0;
  for (; i + LANES <= count; i += LANES) {
    Bytes index = (lanes_load(text + i) | 0x20) - 'a', code = index + 1;
    if (lanes_bits(LANES_IF(Bytes, index >= (uint8_t)FARM_ALPHABET))) break;
    memcpy(codes + i, &code, LANES);
  }
  while (i < count && (codes[i] = farm_letter_code(text[i])) != 0) i++;
  return i;
}
