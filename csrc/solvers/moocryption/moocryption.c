// Idea: a line of cells can spell the word under at most one key: the one that it shows. So find
// the lines whose letters repeat as the word's do, by comparing the grid with shifted copies of
// itself, and tally them by key. The answer is the largest tally of a key that the cipher allows.
//
// Cost: cells times word length, whatever the number of ciphers; a byte a cell, plus the tally.
#include "solvers/moocryption/moocryption.h"

#include <string.h>

#include "base/bits.h"
#include "solvers/moocryption/search.h"

enum { MOO_LETTER_BITS = 5, MOO_FEW = 4 };

// The grid's letters, if it has at most MOO_FEW.
typedef struct {
  uint8_t letters[MOO_FEW];
  size_t count; // MOO_FEW + 1 stands for any more
} MooAlphabet;

#define FARM_KERNELS "solvers/moocryption/doubles_kernel.h"
#include "base/kernels.h"

static const FarmDirection directions[FARM_DIRECTIONS] = {
    {"N", -1, 0}, {"NE", -1, 1}, {"E", 0, 1},  {"SE", 1, 1},
    {"S", 1, 0},  {"SW", 1, -1}, {"W", 0, -1}, {"NW", -1, -1},
};

static ptrdiff_t step_of(const FarmLetters *grid, const FarmDirection *direction) {
  return direction->rows * (ptrdiff_t)grid->stride + direction->cols;
}

static bool is_allowed(const MooSearch *search, const uint8_t *key) {
  bool deranged = search->word->cipher == FARM_DERANGEMENT;
  uint32_t used = 1, plain = 1; // the 0 that ends a row is no letter
  for (size_t i = 0; i < search->key_length; i++) {
    uint8_t letter = search->word->letters[search->places[i]];
    if (used >> key[i] & 1 || (deranged && key[i] == letter)) return false;
    used |= (uint32_t)1 << key[i], plain |= (uint32_t)1 << letter;
  }
  // The other letters can always be deranged too, unless just one is left and must stand for
  // itself.
  return !(deranged && search->key_length == FARM_ALPHABET - 1 && used == plain);
}

void farm_moo_offer(MooSearch *search, const uint8_t *key, uint64_t tally) {
  if (tally < search->best ||
      (tally == search->best && memcmp(key, search->best_key, search->key_length) >= 0) ||
      !is_allowed(search, key))
    return;
  search->best = tally;
  memcpy(search->best_key, key, search->key_length);
}

bool farm_moo_tally_line(MooSearch *search, const uint8_t *start, ptrdiff_t step) {
  uint64_t words[4] = {0};
  uint8_t *key = (uint8_t *)words;
  for (size_t i = 0; i < search->key_length; i++)
    key[i] = start[(ptrdiff_t)search->places[i] * step];
  if (!is_allowed(search, key)) return true;
  FarmTable *table = &search->tallies;
  size_t index = farm_table_put(search->run, table, words, table->key_words);
  if (index == FARM_TABLE_NONE) return false;
  farm_moo_offer(search, key, ++farm_table_record(table, index)[table->key_words]);
  return farm_tick(search->run, 32);
}

// `flat` is a tally indexed by key, where that is small beside the grid; or NULL.
static bool tally_line(MooSearch *search, uint32_t *flat, const uint8_t *start, ptrdiff_t step) {
  if (!flat) return farm_moo_tally_line(search, start, step);
  size_t index = 0;
  for (size_t i = 0; i < search->key_length; i++)
    index = index << MOO_LETTER_BITS | start[(ptrdiff_t)search->places[i] * step];
  flat[index]++;
  return true;
}

// Tallies the lines that start in [from, to), all of which must end inside the grid.
static bool tally_lines(MooSearch *search, uint32_t *flat, ptrdiff_t step, size_t from, size_t to) {
  const FarmWord *word = search->word;
  for (; from < to; from += MOO_BATCH) {
    const uint8_t *starts = search->grid->cells + from;
    size_t count = farm_min(MOO_BATCH, to - from), words = bits_words(count);
    uint64_t masks[MOO_BATCH / 64];
    memset(masks, 0xFF, sizeof masks);
    if (count % 64) masks[count / 64] = bits_only(count) - 1;
    bool any = true;
    for (size_t i = 0; i < word->length && any; i++) {
      const uint8_t *cells = starts + (ptrdiff_t)i * step;
      if (word->cipher == FARM_NO_CIPHER) {
        uint8_t letter[64];
        memset(letter, word->letters[i], sizeof letter);
        any = FARM_KERNEL(keep_equal)(masks, words, cells, letter, 0);
      } else if (search->first[i] < i) {
        any = FARM_KERNEL(keep_equal)(masks, words, cells,
                                      starts + (ptrdiff_t)search->first[i] * step, 64);
      }
    }
    for (size_t i = 0; i < words && any; i++)
      for (uint64_t mask = masks[i]; mask; mask &= mask - 1)
        if (!tally_line(search, flat, starts + 64 * i + bits_lowest(mask), step)) return false;
    search->run->states += count;
    if (!farm_tick(search->run, count * word->length / 2)) return false;
  }
  return true;
}

// Tallies the lines along one axis, read both ways.
static bool tally_axis(MooSearch *search, uint32_t *flat, size_t step, const MooAlphabet *doubles) {
  size_t size = search->size;
  size_t span = (search->word->length - 1) * step;
  if (span >= size) return true;
  // The kernel takes the pairs that have a cell on either side, in whole words.
  size_t done = doubles && size > 3 * step ? (size - 3 * step) / 64 * 64 : 0;
  for (size_t at = 0; at < done; at += MOO_BATCH) {
    size_t count = farm_min(MOO_BATCH, done - at);
    FARM_KERNEL(tally_doubles)(flat, search->grid->cells + step + at, count / 64, step, doubles);
    search->run->states += 2 * count;
    if (!farm_tick(search->run, count / 2)) return false;
  }
  size_t skipped = done ? 3 * step : span; // backward lines that start before the kernel's
  return tally_lines(search, flat, (ptrdiff_t)step, done, size - span) &&
         tally_lines(search, flat, -(ptrdiff_t)step, span, skipped) &&
         tally_lines(search, flat, -(ptrdiff_t)step, skipped + done, size);
}

static bool offer_flat(MooSearch *search, const uint32_t *flat, size_t keys) {
  uint8_t key[FARM_ALPHABET];
  for (size_t index = 0; index < keys; index++) {
    if (index % FARM_SLICE == FARM_SLICE - 1 && !farm_tick(search->run, FARM_TICKS_PER_POLL))
      return false;
    if (flat[index] <= search->best) continue;
    for (size_t i = search->key_length, rest = index; i-- > 0; rest >>= MOO_LETTER_BITS)
      key[i] = rest % (1 << MOO_LETTER_BITS);
    farm_moo_offer(search, key, flat[index]);
  }
  return true;
}

// The search for a word with a repeated letter, or with no cipher. Few lines fit such a word.
static bool tally_fitting(MooSearch *search) {
  // A word shaped like MOO has a kernel of its own, which serves two directions at once.
  MooAlphabet alphabet = {0};
  size_t size = search->size;
  bool like_moo = search->word->length == 3 && search->first[1] == 1 && search->first[2] == 1 &&
                  search->word->cipher != FARM_NO_CIPHER;
  for (size_t at = 0; like_moo && at < size && alphabet.count <= MOO_FEW; at += FARM_SLICE) {
    FARM_KERNEL(learn_alphabet)
    (&alphabet, search->grid->cells + at, farm_min(FARM_SLICE, size - at));
    if (!farm_tick(search->run, farm_min(FARM_SLICE, size) / 8)) return false;
  }
  size_t key_bits = MOO_LETTER_BITS * search->key_length;
  size_t keys =
      search->key_length <= 2 || key_bits < bits_length(size / 4) ? (size_t)1 << key_bits : 0;
  uint32_t *flat = keys ? farm_alloc_zeroed(search->run, keys, sizeof *flat) : NULL;
  if (keys && !flat) return false;
  for (size_t i = 0; i < MOO_AXES; i++)
    if (!tally_axis(search, flat, search->axes[i], like_moo ? &alphabet : NULL)) return false;
  return offer_flat(search, flat, keys);
}

bool farm_moocryption(FarmRun *run, const FarmLetters *grid, const FarmWord *word,
                      FarmDecryption *best) {
  size_t stride = grid->stride;
  MooSearch search = {.run = run,
                      .grid = grid,
                      .word = word,
                      .size = grid->rows * stride,
                      .axes = {1, stride - 1, stride, stride + 1}};
  for (size_t i = 0; i < word->length; i++) {
    while (word->letters[search.first[i]] != word->letters[i]) search.first[i]++;
    if (search.first[i] == i) search.places[search.key_length++] = i;
  }
  size_t key_words = (search.key_length + 7) / 8;
  search.tallies = (FarmTable){.key_words = key_words, .record_words = key_words + 1};
  bool distinct = search.key_length == word->length && word->cipher != FARM_NO_CIPHER;
  if (!(distinct ? farm_moo_distinct(&search) : tally_fitting(&search))) return false;
  *best = (FarmDecryption){.count = search.best};
  for (size_t i = 0; i < search.key_length; i++)
    best->key[word->letters[search.places[i]]] = search.best_key[i];
  return true;
}

FarmMatch *farm_moocryption_matches(FarmRun *run, const FarmLetters *grid, const FarmWord *word,
                                    const FarmDecryption *best, size_t count) {
  FarmMatch *matches = farm_alloc(run, count, sizeof *matches);
  size_t size = grid->rows * grid->stride, found = 0;
  for (size_t start = 0; matches && found < count; start++) {
    if (!farm_tick(run, 2)) return NULL;
    if (grid->cells[start] != best->key[word->letters[0]]) continue;
    for (size_t d = 0; d < FARM_DIRECTIONS && found < count; d++) {
      // A step above the grid wraps round to a large number.
      size_t step = (size_t)step_of(grid, &directions[d]), i = 1;
      for (size_t at = start + step;
           i < word->length && at < size && grid->cells[at] == best->key[word->letters[i]];
           at += step)
        i++;
      run->ticks += 2 * i;
      if (i < word->length) continue;
      FarmCell cell = {(uint32_t)(start / grid->stride), (uint32_t)(start % grid->stride)};
      matches[found++] = (FarmMatch){cell, &directions[d]};
    }
  }
  return matches;
}
