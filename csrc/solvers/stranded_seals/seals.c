// No one search suits every board, so several take turns, and share the best route so far and the
// best lower bound. The hunt is over when those meet, or, unless a shortest route is wanted, when
// there is a route and a little patience has run out.
//
// Turns are measured in work, not time, so the same board always gives the same route.
#include "solvers/stranded_seals/hunt.h"

enum {
  SMALL_BOARD = 400,
  FEW_SEALS = 13,
  FIRST_TURN = 1 << 18,
  PATIENCE = 1 << 22,
  SMALL_PATIENCE = 1 << 27
};

typedef struct {
  const Search *search; // NULL once it has retired
  unsigned share;
  void *state;
} Player;

enum { PLAYERS = 4 };

static void retire(Hunt *hunt, Player *player) {
  if (player->state) player->search->release(hunt, player->state);
  farm_free(hunt->run, player->state);
  player->search = NULL, player->state = NULL;
}

// players[0] is the search that covers every route, and it must not run out of memory for good.
// A* gives way to iterative deepening, and then the other searches give way too.
static void make_room(Hunt *hunt, Player *players) {
  bool relieved = players[0].search == &farm_forward_search;
  if (!relieved) {
    for (size_t i = 1; i < PLAYERS; i++) {
      relieved |= players[i].search != NULL;
      retire(hunt, &players[i]);
    }
  }
  retire(hunt, &players[0]);
  players[0].search = &farm_deepening_search;
  if (!relieved) farm_fail(hunt->run, FARM_MEMORY_LIMIT);
}

static void play(Hunt *hunt, Player *players, size_t i, uint64_t ticks) {
  FarmRun *run = hunt->run;
  Player *player = &players[i];
  if (!player->search || run->status != FARM_OK || hunt_is_over(hunt)) return;
  hunt->turn_ends = run->ticks + ticks;
  hunt->plan.count = 0;
  if (!player->state) player->state = farm_alloc_zeroed(run, 1, player->search->size);
  bool more = player->state && player->search->take_turn(hunt, player->state);
  if (run->status == FARM_MEMORY_LIMIT) run->status = FARM_OK, more = false;
  if (more || run->status != FARM_OK || hunt_is_over(hunt)) return;
  if (i == 0)
    make_room(hunt, players);
  else
    retire(hunt, player);
}

static void take_turns(Hunt *hunt, bool shortest) {
  Player players[PLAYERS] = {
      {&farm_forward_search, 1, NULL},
      {&farm_beam_search, 1, NULL},
      {&farm_proof_search, shortest ? 6 : 1, NULL},
      {&farm_novelty_search, shortest ? 1 : 3, NULL},
  };
  bool small = hunt->board.spots <= SMALL_BOARD;
  hunt->patience = shortest ? UINT64_MAX : hunt->run->ticks + (small ? SMALL_PATIENCE : PATIENCE);
  // A few seals on a small board have so few positions that A* alone is the quickest.
  if (small && hunt->board.iceberg.seals <= FEW_SEALS) play(hunt, players, 0, SMALL_PATIENCE);
  for (uint64_t turn = FIRST_TURN; hunt->run->status == FARM_OK && !hunt_is_over(hunt);
       turn += turn / 8)
    for (size_t i = 0; i < PLAYERS; i++) play(hunt, players, i, turn * players[i].share);
  for (size_t i = 0; i < PLAYERS; i++) retire(hunt, &players[i]);
}

bool farm_stranded_seals(FarmRun *run, const FarmIceberg *iceberg, bool shortest, FarmRoute *route,
                         bool *proved) {
  Hunt hunt = {.run = run, .upper = NO_ROUTE};
  if (!farm_board_init(run, &hunt.board, iceberg) ||
      !farm_bound_init(run, &hunt.bound, &hunt.board))
    return false;
  Herd herd = farm_herd_start(&hunt.board);
  size_t bound = farm_bound(run, &hunt.bound, &herd);
  hunt.lower = bound == DEAD ? NO_ROUTE : bound;
  if (bound == 0) hunt.upper = 0;
  take_turns(&hunt, shortest);
  *route = hunt.best;
  *proved = hunt.lower >= hunt.upper;
  if (hunt.upper == NO_ROUTE)
    return farm_fail(run, FARM_UNSOLVABLE); // unless it has ended otherwise
  // Time spent on improving a route does not forfeit it.
  if (!shortest && run->status == FARM_TIME_LIMIT)
    run->status = FARM_OK, run->polled_at = run->ticks;
  return run->status == FARM_OK;
}
