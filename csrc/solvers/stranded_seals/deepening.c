// Iterative deepening in the real game, which takes over when A* runs out of memory.
//
// Why it is right: a pass tries every route of at most `limit` moves that the bound allows. It
// skips only a herd that this pass has already met in as few moves. So a pass without a win raises
// the lower bound, and one that the limit never cut short proves that there is no route.
//
// It remembers the current route, and a fixed cache of herds in whatever memory is left.
#include <string.h>

#include "base/table.h"
#include "solvers/stranded_seals/hunt.h"

typedef struct {
  Herd herd;
  FarmSlide slide; // the one being tried from here
  size_t tried;
} Frame;

typedef struct {
  Frame *frames;
  size_t depth, capacity; // depth 0: between passes
  size_t limit;
  bool cut_short;
  uint64_t *cache; // entries of a key, then limit << 32 | moves
  size_t entries, key_words;
} Deepening;

static bool make_cache(Hunt *hunt, Deepening *search) {
  search->key_words = (hunt->board.iceberg.seals + 3) / 4;
  size_t size = (search->key_words + 1) * sizeof *search->cache;
  size_t room = farm_min((hunt->run->memory_limit - hunt->run->bytes) / 2, (size_t)1 << 28);
  search->entries = room / size + 1;
  search->cache = farm_alloc_zeroed(hunt->run, search->entries, size);
  return search->cache != NULL;
}

static bool already_met(Deepening *search, const Herd *herd) {
  for (size_t i = 0; i < search->depth; i++) {
    const Herd *earlier = &search->frames[i].herd;
    if (earlier->count == herd->count &&
        memcmp(earlier->at, herd->at, herd->count * sizeof *herd->at) == 0)
      return true;
  }
  uint64_t key[MOST_KEY_WORDS];
  size_t words = search->key_words;
  herd_pack(herd, key, words);
  uint64_t *entry = search->cache + farm_hash(key, words) % search->entries * (words + 1);
  bool met = entry[words] >> 32 == search->limit && (uint32_t)entry[words] <= search->depth &&
             memcmp(entry, key, words * sizeof *key) == 0;
  if (met) return true;
  memcpy(entry, key, words * sizeof *key);
  entry[words] = (uint64_t)search->limit << 32 | search->depth;
  return false;
}

// Takes a herd that is `depth` moves from the start.
static bool visit(Hunt *hunt, Deepening *search, const Herd *herd) {
  if (herd->at[0] == hunt->board.iceberg.target) {
    for (size_t i = 0; i < search->depth; i++)
      if (!farm_hunt_add_slide(hunt, search->frames[i].slide)) return false;
    farm_hunt_offer(hunt, FIRST_SLIDE_FIRST);
    return true;
  }
  if (already_met(search, herd)) return true;
  size_t bound = farm_bound(hunt->run, &hunt->bound, herd);
  if (bound == DEAD) return true;
  if (search->depth + bound > search->limit) {
    search->cut_short = true;
    return true;
  }
  Frame *frames =
      farm_grow(hunt->run, search->frames, &search->capacity, search->depth + 1, sizeof *frames);
  if (!frames) return false;
  search->frames = frames;
  frames[search->depth++] = (Frame){.herd = *herd};
  hunt->run->states++;
  return true;
}

static bool take_turn(Hunt *hunt, void *state) {
  Deepening *search = state;
  if (!search->cache && !make_cache(hunt, search)) return false;
  while (hunt_tick(hunt, 32 * hunt->board.iceberg.seals + 4 * search->depth)) {
    Herd herd;
    if (search->depth == 0) {
      if (search->limit > 0)
        hunt_raise_lower(hunt, search->cut_short ? search->limit + 1 : NO_ROUTE);
      if (hunt_is_over(hunt)) return false;
      search->limit = hunt->lower;
      search->cut_short = false;
      herd = farm_herd_start(&hunt->board);
    } else {
      Frame *frame = &search->frames[search->depth - 1];
      Move moves[MOST_MOVES];
      if (frame->tried == farm_herd_moves(&hunt->board, &frame->herd, false, moves)) {
        search->depth--;
        continue;
      }
      frame->slide = moves[frame->tried].slide;
      farm_herd_apply(&frame->herd, moves[frame->tried++], &herd);
    }
    if (!visit(hunt, search, &herd)) return false;
  }
  return true;
}

static void release(Hunt *hunt, void *state) {
  Deepening *search = state;
  farm_free(hunt->run, search->frames);
  farm_free(hunt->run, search->cache);
}

const Search farm_deepening_search = {sizeof(Deepening), take_turn, release};
