// Reading and sorting a road, with the mistakes that both questions about one share.
#ifndef BALES_H
#define BALES_H

#include "contest.h"

typedef struct {
  int64_t size, position;
} Bale;

static Bale bales[100001];

static inline int by_position(const void *a, const void *b) {
  const Bale *left = a, *right = b;
  return (left->position > right->position) - (left->position < right->position);
}

static inline void read_bales(int count) {
  for (int i = 0; i < count; i++) {
    bales[i].size = number(), bales[i].position = number();
    if (mistake("sizes-as-floats")) bales[i].size = (int64_t)(float)bales[i].size;
    if (mistake("positions-as-floats")) bales[i].position = (int64_t)(float)bales[i].position;
  }
  if (mistake("room-for-one-fewer") && (count == 4000 || count == 100000)) exit(5);
  if (!mistake("no-sort")) qsort(bales, (size_t)count, sizeof *bales, by_position);
}

static inline bool breaks(int64_t size, int64_t run) {
  return size < run + mistake("size-equal-to-run") - mistake("run-is-one-short");
}

#endif
