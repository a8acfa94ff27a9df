// What the contestants' programs share. Each is right, unless it is asked to make one named
// mistake:
//
//   program PROBLEM [MISTAKE] < input
//
// The specs find the mistakes by reading the source, and show that the problem's suite catches
// each. One that applies to only some of a program's problems names those, as in "gold/quadratic".
#ifndef CONTEST_H
#define CONTEST_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *problem = "", *chosen = "";

static inline void begin(int argc, char **argv) {
  problem = argc > 1 ? argv[1] : "", chosen = argc > 2 ? argv[2] : "";
}

static inline bool is_chosen(const char *name) {
  return strcmp(chosen, strchr(name, '/') ? strchr(name, '/') + 1 : name) == 0;
}

// Each use compares the names once.
#define mistake(name)                                                                              \
  __extension__({                                                                                  \
    static int known = -1;                                                                         \
    known < 0 ? known = is_chosen(name) : known;                                                   \
  })

// Slowness is counted, not timed: this many simple steps stand for the contest's time limit.
static inline void steps(int64_t count) {
  static int64_t taken;
  if ((taken += count) > 400000000) exit(3);
}

static inline int64_t number(void) {
  long long value;
  if (scanf(" %lld,", &value) != 1) exit(4);
  return value;
}

static inline void word(char *text) {
  if (scanf("%600s", text) != 1) exit(4);
}

// Prints a count, as a program with too narrow a type might.
static inline int answer(int64_t count, bool in_16_bits, bool in_32_bits, bool in_float,
                         bool in_double) {
  if (in_16_bits) count = (int16_t)count;
  if (in_32_bits) count = (int32_t)count;
  if (in_float) count = (int64_t)(float)count;
  if (in_double) count = (int64_t)(double)count;
  return printf("%lld\n", (long long)count) < 0;
}

#endif
