// Turns a search's plan into a route: gets the helpers that it passes through out of the way, and
// takes out needless moves. Every route that farm returns has been replayed here by the real rules.
#include <string.h>

#include "solvers/stranded_seals/hunt.h"

// Seals by name, unlike a herd.
typedef struct {
  int32_t at[FARM_MAX_SEALS];
} Seals;

enum { GONE = -1 };

static Seals at_start(const Board *board) {
  Seals seals;
  for (size_t seal = 0; seal < FARM_MAX_SEALS; seal++)
    seals.at[seal] = seal < board->iceberg.seals ? board->iceberg.start[seal] : GONE;
  return seals;
}

static uint8_t seal_on(const Board *board, const Seals *seals, int32_t spot) {
  for (size_t seal = 0; seal < board->iceberg.seals; seal++)
    if (seals->at[seal] == spot) return (uint8_t)seal;
  return NO_SEAL;
}

// The nearest seal that one on `from` would meet.
static uint8_t seal_ahead(const Board *board, const Seals *seals, int32_t from, size_t direction) {
  uint16_t lane = board->tiles[from].lane[direction / 2];
  int32_t sign = direction % 2 ? 1 : -1, least = INT32_MAX;
  uint8_t nearest = NO_SEAL;
  for (size_t seal = 0; seal < board->iceberg.seals && lane; seal++) {
    int32_t spot = seals->at[seal], distance = (spot - from) * sign;
    if (spot == GONE || distance <= 0 || distance >= least) continue;
    if (board->tiles[spot].lane[direction / 2] == lane) least = distance, nearest = (uint8_t)seal;
  }
  return nearest;
}

// Plays slide->seal in slide->direction by the real rules, and fills in the rest of the slide.
// False, with nothing changed, if the move is idle, is forbidden or drowns the father.
static bool play(const Board *board, Seals *seals, FarmSlide *slide) {
  int32_t from = seals->at[slide->seal];
  if (from == GONE) return false;
  uint8_t blocker = seal_ahead(board, seals, from, slide->direction);
  int32_t to = blocker == NO_SEAL ? GONE : seals->at[blocker] - board->step[slide->direction];
  if (to == from || (to == GONE && (slide->seal == 0 || !board->iceberg.drowning))) return false;
  seals->at[slide->seal] = to;
  slide->from = (FarmSpot)from, slide->to = (FarmSpot)(to == GONE ? from : to);
  return true;
}

static bool resize(FarmRun *run, FarmRoute *route, size_t count) {
  FarmSlide *slides = farm_grow(run, route->slides, &route->capacity, count, sizeof *slides);
  if (slides) route->slides = slides, route->count = count;
  return slides != NULL;
}

static void swap(FarmRoute *a, FarmRoute *b) {
  FarmRoute first = *a;
  *a = *b, *b = first;
}

bool farm_hunt_add_slide(Hunt *hunt, FarmSlide slide) {
  if (!resize(hunt->run, &hunt->plan, hunt->plan.count + 1)) return false;
  hunt->plan.slides[hunt->plan.count - 1] = slide;
  return true;
}

typedef struct {
  size_t vanished; // NO_ROUTE if the slides cannot be made at all
  size_t first_at; // the first slide with a helper in its way,
  uint8_t first;   // and that helper
} Rehearsal;

// Plays the slides to their planned spots, removing helpers that are in the way, and names the
// movers.
static Rehearsal rehearse(Hunt *hunt, FarmRoute *route) {
  const Board *board = &hunt->board;
  const Rehearsal impossible = {.vanished = NO_ROUTE};
  if (!farm_tick(hunt->run, 4 * route->count * board->iceberg.seals)) return impossible;
  Rehearsal result = {0};
  Seals seals = at_start(board);
  for (size_t i = 0; i < route->count; i++) {
    FarmSlide *slide = &route->slides[i];
    slide->seal = seal_on(board, &seals, slide->from);
    if (slide->seal == NO_SEAL) return impossible;
    int32_t wanted = slide->to == slide->from ? GONE : slide->to + board->step[slide->direction];
    for (;;) {
      uint8_t ahead = seal_ahead(board, &seals, slide->from, slide->direction);
      if ((ahead == NO_SEAL ? GONE : seals.at[ahead]) == wanted) break;
      if (ahead == NO_SEAL || ahead == 0) return impossible;
      if (result.vanished++ == 0) result.first_at = i, result.first = ahead;
      seals.at[ahead] = GONE;
    }
    seals.at[slide->seal] = wanted == GONE ? GONE : slide->to;
  }
  return seals.at[0] == board->iceberg.target ? result : impossible;
}

// Looks for a move of the first helper in the way, at any earlier time, that leaves fewer in the
// way.
static bool clear_the_way(Hunt *hunt, Rehearsal *rehearsal) {
  FarmRoute *plan = &hunt->plan, *trial = &hunt->trial;
  if (!resize(hunt->run, trial, plan->count + 1)) return false;
  for (size_t time = rehearsal->first_at + 1; time-- > 0 && hunt->run->status == FARM_OK;) {
    Seals before = at_start(&hunt->board);
    for (size_t i = 0; i < time; i++) {
      FarmSlide slide = plan->slides[i];
      before.at[slide.seal] = slide.to == slide.from ? GONE : slide.to;
    }
    for (size_t direction = 0; direction < DIRECTIONS; direction++) {
      Seals seals = before;
      FarmSlide slide = {.direction = (uint8_t)direction, .seal = rehearsal->first};
      if (!play(&hunt->board, &seals, &slide)) continue;
      memcpy(trial->slides, plan->slides, time * sizeof slide);
      trial->slides[time] = slide;
      memcpy(trial->slides + time + 1, plan->slides + time, (plan->count - time) * sizeof slide);
      Rehearsal again = rehearse(hunt, trial);
      if (again.vanished >= rehearsal->vanished) continue;
      *rehearsal = again;
      swap(plan, trial);
      return true;
    }
  }
  return false;
}

// Replays the plan without one slide, or without any later one by that seal either, and without
// whatever that makes impossible. If the father still arrives, that becomes the plan.
static bool do_without(Hunt *hunt, size_t dropped, bool later_too) {
  FarmRoute *plan = &hunt->plan, *trial = &hunt->trial;
  if (!farm_tick(hunt->run, plan->count * hunt->board.iceberg.seals) ||
      !resize(hunt->run, trial, plan->count))
    return false;
  Seals seals = at_start(&hunt->board);
  trial->count = 0;
  for (size_t i = 0; i < plan->count; i++) {
    FarmSlide slide = plan->slides[i];
    if (i == dropped || (later_too && i > dropped && slide.seal == plan->slides[dropped].seal))
      continue;
    if (!play(&hunt->board, &seals, &slide)) continue;
    trial->slides[trial->count++] = slide;
    if (seals.at[0] != hunt->board.iceberg.target) continue;
    swap(plan, trial);
    return true;
  }
  return false;
}

static void keep_if_best(Hunt *hunt) {
  FarmRoute *plan = &hunt->plan;
  // No route is shorter than the lower bound, so one of that length has nothing to spare.
  for (bool shortened = true; shortened;) {
    size_t before = plan->count;
    for (size_t i = 0; i < plan->count && plan->count > hunt->lower;)
      i += !do_without(hunt, i, true) && !do_without(hunt, i, false);
    shortened = plan->count < before;
  }
  if (plan->count >= hunt->upper || hunt->run->status != FARM_OK) return;
  hunt->upper = plan->count;
  swap(plan, &hunt->best);
}

size_t farm_hunt_offer(Hunt *hunt, PlanOrder order) {
  FarmRoute *plan = &hunt->plan;
  for (size_t i = 0; order == LAST_SLIDE_FIRST && i < plan->count / 2; i++) {
    FarmSlide slide = plan->slides[i];
    plan->slides[i] = plan->slides[plan->count - 1 - i];
    plan->slides[plan->count - 1 - i] = slide;
  }
  Rehearsal rehearsal = rehearse(hunt, plan);
  size_t length = NO_ROUTE;
  if (rehearsal.vanished != NO_ROUTE) {
    length = plan->count + rehearsal.vanished;
    while (rehearsal.vanished > 0 && clear_the_way(hunt, &rehearsal)) continue;
  }
  if (rehearsal.vanished == 0) keep_if_best(hunt);
  plan->count = 0;
  return length;
}
