// Idea: the cow is trapped exactly when she starts between two bales that are both at least as big
// as the distance between them. The answer is the length of the union of those stretches.
//
// Why few pairs suffice: if a bale between such a pair is as big as the smaller of the two, it
// splits their stretch into two that both trap. So only pairs with nothing but smaller bales
// between them matter, and a stack of ever smaller bales meets all of those in one pass.
//
// Cost: linear, after a radix sort; 32 bytes a bale.
#include "solvers/haybales.h"

#include <string.h>

#include "base/bits.h"

enum { FEW_BALES = 48, MAX_DIGIT_BITS = 11 };

bool farm_road_init(FarmRun *run, FarmRoad *road, size_t count) {
  FarmBale *bales = farm_alloc(run, count, 2 * sizeof *bales);
  if (bales) *road = (FarmRoad){bales, bales + count, count};
  return bales != NULL;
}

static bool keep_going(FarmRun *run, size_t bale) {
  return bale % 1024 != 1023 || farm_tick(run, 8192);
}

static void insertion_sort(FarmBale *bales, size_t count) {
  for (size_t i = 1; i < count; i++) {
    FarmBale bale = bales[i];
    size_t at = i;
    for (; at > 0 && bales[at - 1].position > bale.position; at--) bales[at] = bales[at - 1];
    bales[at] = bale;
  }
}

// A stable sort by one digit of the distance from `least`.
static bool sort_by_digit(FarmRun *run, FarmRoad *road, int64_t least, unsigned shift,
                          unsigned bits) {
  FarmBale *from = road->bales, *to = road->scratch;
  uint64_t mask = bits_only(bits) - 1;
  uint32_t places[1 << MAX_DIGIT_BITS];
  memset(places, 0, (size_t)(mask + 1) * sizeof *places);
  for (size_t i = 0; i < road->count; i++) {
    places[(uint64_t)(from[i].position - least) >> shift & mask]++;
    if (!keep_going(run, i)) return false;
  }
  for (uint32_t digit = 0, place = 0; digit <= mask; digit++) {
    place += places[digit];
    places[digit] = place - places[digit];
  }
  for (size_t i = 0; i < road->count; i++) {
    to[places[(uint64_t)(from[i].position - least) >> shift & mask]++] = from[i];
    if (!keep_going(run, i)) return false;
  }
  road->bales = to, road->scratch = from;
  return true;
}

static bool radix_sort(FarmRun *run, FarmRoad *road) {
  int64_t least = INT64_MAX, most = INT64_MIN;
  bool sorted = true;
  for (size_t i = 0; i < road->count; i++) {
    int64_t position = road->bales[i].position;
    sorted &= position >= most;
    least = position < least ? position : least;
    most = position > most ? position : most;
    if (!keep_going(run, i)) return false;
  }
  if (sorted) return true;
  unsigned key_bits = bits_length((uint64_t)(most - least));
  unsigned bits = (unsigned)farm_min(MAX_DIGIT_BITS, bits_length(road->count));
  for (unsigned shift = 0; shift < key_bits; shift += bits)
    if (!sort_by_digit(run, road, least, shift, bits)) return false;
  return true;
}

bool farm_road_sort(FarmRun *run, FarmRoad *road, const FarmBale **twin) {
  *twin = NULL;
  if (road->count <= FEW_BALES)
    insertion_sort(road->bales, road->count);
  else if (!radix_sort(run, road))
    return false;
  for (size_t i = 1; i < road->count && !*twin; i++) {
    if (road->bales[i].position == road->bales[i - 1].position) *twin = &road->bales[i];
    if (!keep_going(run, i)) return false;
  }
  return true;
}

// Adds a stretch that ends at or beyond all earlier ones, and returns the new count.
static size_t merge(FarmStretch *stretches, size_t count, FarmStretch added) {
  for (; count > 0 && stretches[count - 1].to >= added.from; count--)
    if (stretches[count - 1].from < added.from) added.from = stretches[count - 1].from;
  stretches[count] = added;
  return count + 1;
}

bool farm_haybales(FarmRun *run, const FarmRoad *road, FarmTrapped *trapped) {
  const FarmBale *bales = road->bales;
  // The sort is done with its scratch space, which has room for both stacks.
  FarmStretch *stretches = (FarmStretch *)road->scratch;
  uint32_t *walls = (uint32_t *)(stretches + road->count);
  size_t count = 0, height = 0;
  for (uint32_t right = 0; right < road->count; right++) {
    for (; height > 0; height--) {
      uint32_t left = walls[height - 1];
      int64_t distance = bales[right].position - bales[left].position;
      if (bales[left].size >= distance && bales[right].size >= distance)
        count = merge(stretches, count, (FarmStretch){left, right});
      if (bales[left].size > bales[right].size) break;
      if (!keep_going(run, height)) return false;
    }
    walls[height++] = right;
    run->states++;
    if (!keep_going(run, right)) return false;
  }
  *trapped = (FarmTrapped){.stretches = stretches, .count = count};
  for (size_t i = 0; i < count; i++) {
    trapped->length +=
        (uint64_t)(bales[stretches[i].to].position - bales[stretches[i].from].position);
    if (!keep_going(run, i)) return false;
  }
  return true;
}
