// The kernels that read a farm. On open ground they, not the search, are most of the time.

// Turns groups of 64 characters into words with a bit for each '.'. Stops at the first group with
// anything but '.' and 'R', and returns how many groups came before it.
KERNEL size_t WIDE(pack_farm)(uint64_t *open, const uint8_t *text, size_t groups) {
  for (size_t group = 0; group < groups; group++, text += 64) {
    uint64_t bits = 0;
    Bytes known = (Bytes){0} - 1;
#pragma GCC unroll 4
    for (size_t i = 0; i < 64; i += LANES) {
      Bytes cells = lanes_load(text + i), dots = LANES_IF(Bytes, cells == '.');
      known &= dots | LANES_IF(Bytes, cells == 'R');
      bits |= lanes_bits(dots) << i;
    }
    if (lanes_bits(~known)) return group;
    open[group] = bits;
  }
  return groups;
}

KERNEL uint64_t WIDE(cells_holding)(const uint8_t *text, uint8_t piece) {
  uint64_t bits = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < 64; i += LANES)
    bits |= lanes_bits(LANES_IF(Bytes, lanes_load(text + i) == piece)) << i;
  return bits;
}

// Sorts any 64 characters, and returns a bit for each unknown one.
KERNEL uint64_t WIDE(mark_farm)(const uint8_t *text, uint64_t *open, uint64_t *lakes,
                                uint64_t *barns) {
  *lakes = WIDE(cells_holding)(text, 'L');
  *barns = WIDE(cells_holding)(text, 'B');
  *open = WIDE(cells_holding)(text, '.') | *lakes | *barns;
  return ~(*open | WIDE(cells_holding)(text, 'R'));
}
