// Trapped in the Haybales.
#ifndef FARM_HAYBALES_H
#define FARM_HAYBALES_H

#include "base/run.h"

enum { FARM_MAX_BALES = 10000000 };

typedef struct {
  int64_t size, position;
} FarmBale;

typedef struct {
  FarmBale *bales;
  FarmBale *scratch; // room for as many again
  size_t count;
} FarmRoad;

// A stretch between two bales, named by their places in the sorted road.
typedef struct {
  uint32_t from, to;
} FarmStretch;

typedef struct {
  uint64_t length;
  const FarmStretch *stretches; // merged, from left to right
  size_t count;
} FarmTrapped;

// Makes room for the bales, which the caller then fills in.
FARM_API bool farm_road_init(FarmRun *run, FarmRoad *road, size_t count);

// Sorts by position. *twin is then a bale whose position another shares, or NULL.
FARM_API bool farm_road_sort(FarmRun *run, FarmRoad *road, const FarmBale **twin);

// The road must be sorted, with no shared position.
FARM_API bool farm_haybales(FarmRun *run, const FarmRoad *road, FarmTrapped *trapped);

#endif
