// The kernel that reads a farm. On open ground this, not the search, is most of the time.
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
