// The slow, obviously right twin of the seals' searches: breadth-first search with no pruning.
#ifndef SEALS_TWIN_H
#define SEALS_TWIN_H

#include "solvers/stranded_seals/seals.h"

enum {
  TWIN_SEALS = 8,
  TWIN_STATES = 1 << 15,
  TWIN_GONE = 0xFFFF,
  TWIN_NONE = -1,
  TWIN_TOO_BIG = -2
};

typedef struct {
  uint16_t at[TWIN_SEALS];
} TwinState;

// Every position up to the first win, in order, with the helpers sorted.
typedef struct {
  TwinState states[TWIN_STATES];
  int moves[TWIN_STATES];
  int count;
  int slots[4 * TWIN_STATES];
} Twin;

// The length of a shortest route, TWIN_NONE or TWIN_TOO_BIG.
int twin_solve(Twin *twin, const FarmIceberg *iceberg);

// Does the route win, with every slide as it says and none idle?
bool twin_accepts(const FarmIceberg *iceberg, const FarmRoute *route);

#endif
