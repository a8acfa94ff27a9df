// A* from the start, over whole herds. It settles small boards, however long their routes.
//
// Why it is right: the bound never overestimates, so the least estimate in the queue is a lower
// bound, the first win taken from it is a shortest, and an empty queue proves that there is none.
//
// Where seals may drown it plays the vanishing game first (see board.h), whose bounds and proofs
// hold for the real one. Only if that game's best plan cannot be made real does it start again.
#include <string.h>

#include "base/heap.h"
#include "base/table.h"
#include "solvers/stranded_seals/hunt.h"

// Follows a herd's key in its record.
typedef struct {
  uint32_t parent;
  uint16_t moves; // from the start
  uint16_t bound; // 0 until it is needed: most herds are never taken from the queue
  FarmSlide slide;
} Trail;

typedef struct {
  FarmTable herds;
  FarmHeap queue;
  bool real_game;
} Forward;

static Trail trail_of(const Forward *forward, size_t index) {
  Trail trail;
  memcpy(&trail, farm_table_record(&forward->herds, index) + forward->herds.key_words,
         sizeof trail);
  return trail;
}

// Least estimate first, and of equals the one furthest along.
static bool enqueue(Hunt *hunt, Forward *forward, size_t index, Trail trail, size_t estimate) {
  memcpy(farm_table_record(&forward->herds, index) + forward->herds.key_words, &trail,
         sizeof trail);
  if (trail.bound == DEAD) return true;
  if (estimate >= DEAD) return farm_fail(hunt->run, FARM_MEMORY_LIMIT); // too long for a Trail
  return farm_heap_push(hunt->run, &forward->queue,
                        (uint64_t)estimate << 48 | (uint64_t)(DEAD - trail.moves) << 32 | index);
}

static bool reach(Hunt *hunt, Forward *forward, const Herd *herd, Trail trail, size_t estimate) {
  uint64_t key[MOST_KEY_WORDS];
  size_t known = forward->herds.count;
  herd_pack(herd, key, forward->herds.key_words);
  size_t index = farm_table_put(hunt->run, &forward->herds, key, forward->herds.key_words);
  if (index == FARM_TABLE_NONE) return false;
  if (index < known) {
    Trail old = trail_of(forward, index);
    if (old.moves <= trail.moves) return true;
    trail.bound = old.bound;
  }
  return enqueue(hunt, forward, index, trail,
                 farm_max(estimate, (size_t)trail.moves + trail.bound));
}

static bool expand(Hunt *hunt, Forward *forward, const Herd *herd, size_t index, size_t estimate) {
  Move moves[MOST_MOVES];
  size_t count = farm_herd_moves(&hunt->board, herd, !forward->real_game, moves);
  size_t so_far = trail_of(forward, index).moves;
  hunt->run->states++;
  hunt->run->ticks += 8 * herd->count + count * (32 + 2 * herd->count);
  for (size_t i = 0; i < count; i++) {
    Herd after;
    farm_herd_apply(herd, moves[i], &after);
    size_t total = so_far + move_cost(moves[i]);
    size_t least = farm_max(estimate, total + (after.at[0] != hunt->board.iceberg.target));
    Trail trail = {(uint32_t)index, (uint16_t)total, 0, moves[i].slide};
    if (least < hunt->upper && !reach(hunt, forward, &after, trail, least)) return false;
  }
  return true;
}

static bool offer(Hunt *hunt, const Forward *forward, size_t goal) {
  for (size_t index = goal; index > 0; index = trail_of(forward, index).parent)
    if (!farm_hunt_add_slide(hunt, trail_of(forward, index).slide)) return false;
  farm_hunt_offer(hunt, LAST_SLIDE_FIRST);
  return hunt->run->status == FARM_OK;
}

static bool start(Hunt *hunt, Forward *forward, bool real_game) {
  Herd herd = farm_herd_start(&hunt->board);
  forward->real_game = real_game;
  forward->herds.key_words = (herd.count + 3) / 4;
  forward->herds.record_words = forward->herds.key_words + 2;
  forward->queue.count = 0;
  return farm_table_clear(hunt->run, &forward->herds) && reach(hunt, forward, &herd, (Trail){0}, 0);
}

static bool take_turn(Hunt *hunt, void *state) {
  Forward *forward = state;
  if (forward->herds.count == 0 && !start(hunt, forward, !hunt->board.iceberg.drowning))
    return false;
  while (hunt_tick(hunt, 48)) {
    if (forward->queue.count == 0) {
      hunt_raise_lower(hunt, hunt->upper);
      return false;
    }
    uint64_t entry = farm_heap_pop(&forward->queue);
    size_t index = (uint32_t)entry, estimate = (size_t)(entry >> 48);
    Trail trail = trail_of(forward, index);
    if (DEAD - trail.moves != (uint16_t)(entry >> 32)) continue; // since reached in fewer moves
    hunt_raise_lower(hunt, farm_min(estimate, hunt->upper));
    Herd herd;
    herd_unpack(&herd, farm_table_record(&forward->herds, index), forward->herds.key_words);
    if (herd.at[0] == hunt->board.iceberg.target) {
      if (!offer(hunt, forward, index) || hunt_is_over(hunt) || !start(hunt, forward, true))
        return false;
      continue;
    }
    if (trail.bound == 0) trail.bound = (uint16_t)farm_bound(hunt->run, &hunt->bound, &herd);
    size_t better = (size_t)trail.moves + trail.bound;
    if (!(better > estimate ? enqueue(hunt, forward, index, trail, better)
                            : expand(hunt, forward, &herd, index, estimate)))
      return false;
  }
  return true;
}

static void release(Hunt *hunt, void *state) {
  Forward *forward = state;
  farm_table_free(hunt->run, &forward->herds);
  farm_heap_free(hunt->run, &forward->queue);
}

const Search farm_forward_search = {sizeof(Forward), take_turn, release};
