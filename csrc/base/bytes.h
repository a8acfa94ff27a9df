// Eight bytes at a time, in an ordinary word.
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

static inline void bytes_store(uint8_t *at, uint64_t word) {
#pragma GCC unroll 8
  for (size_t i = 0; i < 8; i++) at[i] = (uint8_t)(word >> 8 * i);
}

// Eight bytes that are each 0 or 1, as eight bits. The product puts byte i's in bit 56 + i.
static inline uint64_t bytes_gather(uint64_t ones) {
  return ones * 0x0102040810204080U >> 56;
}

#endif
