// A word with no repeated letter fits nearly every line, so the tally is all the work. A line read
// backward shows its key reversed, so each axis is read one way only.
//
// Where all keys fit a small array, that is the tally. Otherwise lines are counted by a hash, in
// bytes. No key occurs more often than its hash, so only lines with a frequent hash need an exact
// tally.
#include <string.h>

#include "base/bits.h"
#include "solvers/moocryption/search.h"

enum { MOO_BASE = FARM_ALPHABET + 1, CACHED_KEYS = 1 << 20, MOST_HASH_BITS = 28 };

#define FARM_KERNELS "solvers/moocryption/lines_kernel.h"
#include "base/kernels.h"

// How many lines start on an axis. Some run over a row's end, and so hold a 0.
static size_t lines_along(const MooSearch *search, size_t step) {
  size_t span = (search->key_length - 1) * step;
  return span < search->size ? search->size - span : 0;
}

// Offers each key that starts with the first `place` letters of `key`. Those have the number
// `forward`, and add `backward` to the reversed key's, in which the next letter weighs `weight`.
static bool offer_keys(MooSearch *search, const uint32_t *tally, uint8_t *key, size_t place,
                       size_t forward, size_t backward, size_t weight) {
  bool last = place + 1 == search->key_length;
  for (size_t letter = 1; letter <= FARM_ALPHABET; letter++) {
    size_t ahead = forward * MOO_BASE + letter, back = backward + letter * weight;
    // Of a key and its reverse, the one that was read more often offers both.
    if (last && 2 * (uint64_t)tally[ahead] < search->best + (search->best == 0)) continue;
    key[place] = (uint8_t)letter;
    if (!last) {
      if (!offer_keys(search, tally, key, place + 1, ahead, back, weight * MOO_BASE)) return false;
    } else if (tally[ahead] + tally[back] >= search->best) {
      uint8_t reversed[FARM_ALPHABET];
      for (size_t i = 0; i <= place; i++) reversed[i] = key[place - i];
      farm_moo_offer(search, key, tally[ahead] + tally[back]);
      farm_moo_offer(search, reversed, tally[ahead] + tally[back]);
    }
  }
  return farm_tick(search->run, 4 * FARM_ALPHABET);
}

static bool tally_flat(MooSearch *search, size_t keys) {
  uint32_t *tally = farm_alloc_zeroed(search->run, keys, sizeof *tally), numbers[64];
  if (!tally) return false;
  for (size_t axis = 0; axis < MOO_AXES; axis++) {
    size_t step = search->axes[axis], lines = lines_along(search, step);
    for (size_t at = 0; at < lines; at += 64) {
      size_t count = farm_min(64, lines - at);
      FARM_KERNEL(number_lines)
      (numbers, search->grid->cells + at, (ptrdiff_t)step, search->key_length);
      for (size_t j = 0; j < count; j++) tally[numbers[j]]++;
      search->run->states += 2 * count;
      if (!farm_tick(search->run, 4 * count)) return false;
    }
  }
  uint8_t key[FARM_ALPHABET];
  return offer_keys(search, tally, key, 0, 0, 0, 1);
}

typedef struct {
  uint8_t *counts; // by hash; they stop at UINT8_MAX
  unsigned bits;
  size_t reached[UINT8_MAX + 1]; // how many of them have reached each count
} MooSketch;

// A line that needs no tally still shows two keys that occur, which matters if none occurs twice.
static void offer_line(MooSearch *search, const uint8_t *start, size_t step) {
  uint8_t key[FARM_ALPHABET], reversed[FARM_ALPHABET];
  size_t last = search->key_length - 1;
  if (search->best && farm_min(start[0], start[last * step]) > search->best_key[0]) return;
  for (size_t i = 0; i <= last; i++) key[i] = reversed[last - i] = start[i * step];
  farm_moo_offer(search, key, 1);
  farm_moo_offer(search, reversed, 1);
}

// With `least` 0, counts each line by its hash. Otherwise tallies those whose count is at least
// that.
static bool pass_over_lines(MooSearch *search, MooSketch *sketch, size_t least) {
  size_t length = search->key_length;
  uint8_t *counts = sketch->counts;
  for (size_t axis = 0; axis < MOO_AXES; axis++) {
    size_t step = search->axes[axis], lines = lines_along(search, step);
    for (size_t from = 0; from < lines; from += MOO_BATCH) {
      const uint8_t *starts = search->grid->cells + from;
      size_t batch = farm_min(MOO_BATCH, lines - from), count = 0;
      uint32_t hashes[MOO_BATCH];
      uint16_t fitting[MOO_BATCH]; // listed first, so that the reads of their counts can overlap
      for (size_t at = 0; at < batch; at += 64) {
        uint64_t mask =
            FARM_KERNEL(hash_lines)(hashes + at, starts + at, step, length, 32 - sketch->bits);
        if (batch - at < 64) mask &= bits_only(batch - at) - 1;
        for (; mask; mask &= mask - 1) {
          fitting[count++] = (uint16_t)(at + bits_lowest(mask));
          FARM_PREFETCH(counts + hashes[at + bits_lowest(mask)]);
        }
      }
      for (size_t i = 0; i < count; i++) {
        uint8_t *seen = counts + hashes[fitting[i]];
        const uint8_t *start = starts + fitting[i];
        if (least == 0) {
          if (*seen < UINT8_MAX && ++*seen > 2) sketch->reached[*seen]++;
        } else if (*seen >= least) {
          if (!farm_moo_tally_line(search, start, (ptrdiff_t)step) ||
              !farm_moo_tally_line(search, start + (length - 1) * step, -(ptrdiff_t)step))
            return false;
        } else if (least == 2 && search->best < 2) {
          offer_line(search, start, step);
        }
      }
      search->run->states += 2 * batch;
      if (!farm_tick(search->run, batch * length + 16 * count)) return false;
    }
  }
  return true;
}

static bool tally_frequent(MooSearch *search, size_t room) {
  MooSketch sketch = {
      .bits = (unsigned)farm_min(bits_length(8 * (uint64_t)search->size * 3 / 4), MOST_HASH_BITS)};
  while (sketch.bits > 1 && bits_only(sketch.bits) > room) sketch.bits--;
  sketch.counts = farm_alloc_zeroed(search->run, (size_t)1 << sketch.bits, 1);
  if (!sketch.counts || !pass_over_lines(search, &sketch, 0)) return false;
  // Begin with as many of the highest counts as are cheap to tally.
  size_t least = UINT8_MAX;
  while (least > 3 &&
         (sketch.reached[least] == 0 || sketch.reached[least - 1] * least < search->size / 128))
    least--;
  if (sketch.reached[least] == 0) least = 2;
  while (pass_over_lines(search, &sketch, least)) {
    if (search->best >= least || least == 2) return true;
    least = farm_max((size_t)search->best, 2);
    if (!farm_table_clear(search->run, &search->tallies)) return false;
  }
  return false;
}

bool farm_moo_distinct(MooSearch *search) {
  size_t room = (search->run->memory_limit - search->run->bytes) / 2;
  uint64_t keys = 1,
           most = farm_max(farm_min(CACHED_KEYS, farm_min(search->size, CACHED_KEYS) * 64),
                           search->size);
  for (size_t i = 0; i < search->key_length && keys <= most; i++) keys *= MOO_BASE;
  return keys <= farm_min((size_t)most, room / sizeof(uint32_t)) ? tally_flat(search, (size_t)keys)
                                                                 : tally_frequent(search, room);
}
