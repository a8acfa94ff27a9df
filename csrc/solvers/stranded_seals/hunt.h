// What the searches share: the board, the best route so far and the best lower bound.
#ifndef FARM_SEALS_HUNT_H
#define FARM_SEALS_HUNT_H

#include "solvers/stranded_seals/bound.h"

#define NO_ROUTE SIZE_MAX

typedef struct {
  FarmRun *run;
  Board board;
  Bound bound;
  FarmRoute best;
  size_t upper;          // the length of `best`, or NO_ROUTE
  size_t lower;          // no route is shorter; NO_ROUTE once it is proved that there is none
  FarmRoute plan, trial; // scratch for route.c
  // Both in the run's ticks.
  uint64_t turn_ends;
  uint64_t patience; // from then on, any route will do
} Hunt;

static inline bool hunt_is_over(const Hunt *hunt) {
  return hunt->lower >= hunt->upper ||
         (hunt->upper != NO_ROUTE && hunt->run->ticks >= hunt->patience);
}

// Counts work, and tells whether the search should go on with its turn.
static inline bool hunt_tick(Hunt *hunt, uint64_t ticks) {
  return farm_tick(hunt->run, ticks) && hunt->run->ticks < hunt->turn_ends && !hunt_is_over(hunt);
}

static inline void hunt_raise_lower(Hunt *hunt, size_t lower) {
  hunt->lower = farm_max(hunt->lower, lower);
}

// route.c: a search hands in a plan one slide at a time, from either end. It may pass through
// helpers.
FARM_API bool farm_hunt_add_slide(Hunt *hunt, FarmSlide slide);

typedef enum { FIRST_SLIDE_FIRST, LAST_SLIDE_FIRST } PlanOrder;

// Tries to make a real route of the plan, which becomes hunt->best if it is the best yet.
// Returns the plan's length in the vanishing game.
FARM_API size_t farm_hunt_offer(Hunt *hunt, PlanOrder order);

// A search keeps its state in `size` bytes, zero at first, and works in turns.
typedef struct {
  size_t size;
  // Works until hunt_tick says no. Returns false if it has nothing more to give.
  bool (*take_turn)(Hunt *hunt, void *state);
  void (*release)(Hunt *hunt, void *state);
} Search;

FARM_API extern const Search farm_forward_search, farm_deepening_search, farm_beam_search,
    farm_novelty_search, farm_proof_search;

#endif
