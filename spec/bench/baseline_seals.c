// Plain breadth-first search over hashed states with the helpers sorted, for boards of at most 255
// cells, with sea all round, and at most 16 seals.
#include <stdlib.h>
#include <string.h>

#include "baselines.h"

// The father's cell, then the helpers' in descending order; 0 for one that has drowned.
typedef union {
  uint8_t at[16];
  uint64_t words[2];
} State;

typedef struct {
  State *states; // also the queue
  uint32_t *slots;
  size_t count, slot_count;
} Seen;

static uint32_t *slot_for(const Seen *seen, State state) {
  uint64_t hash = (state.words[0] ^ state.words[1] * 0xD6E8FEB86659FD93U) * 0x9E3779B97F4A7C15U;
  for (size_t at = (size_t)((hash ^ hash >> 32) * 0x9E3779B97F4A7C15U >> 32);; at++) {
    uint32_t *slot = &seen->slots[at & (seen->slot_count - 1)];
    if (*slot == 0 || memcmp(seen->states[*slot - 1].at, state.at, sizeof state) == 0) return slot;
  }
}

static void add(Seen *seen, State state) {
  if (2 * seen->count >= seen->slot_count) {
    seen->slot_count = seen->slot_count ? 2 * seen->slot_count : 1024;
    free(seen->slots);
    seen->slots = calloc(seen->slot_count, sizeof *seen->slots);
    State *states = realloc(seen->states, seen->slot_count / 2 * sizeof state);
    if (!seen->slots || !states) abort();
    seen->states = states;
    for (size_t i = 0; i < seen->count; i++) *slot_for(seen, states[i]) = (uint32_t)i + 1;
  }
  uint32_t *slot = slot_for(seen, state);
  if (*slot) return;
  seen->states[seen->count++] = state;
  *slot = (uint32_t)seen->count;
}

static State moved(State state, int seal, int cell) {
  for (; seal > 1 && state.at[seal - 1] < cell; seal--) state.at[seal] = state.at[seal - 1];
  for (; seal > 0 && seal < 15 && state.at[seal + 1] > cell; seal++)
    state.at[seal] = state.at[seal + 1];
  state.at[seal] = (uint8_t)cell;
  return state;
}

// Adds the state's successors, and tells whether one of them wins.
static int expand(Seen *seen, State state, char *ground, int cols, int target) {
  const int steps[] = {-cols, cols, -1, 1};
  for (int seal = 0; seal < 16 && state.at[seal]; seal++) ground[state.at[seal]] = 's';
  for (int seal = 0; seal < 16 && state.at[seal]; seal++) {
    int drowned = seal == 0;
    for (int d = 0; d < 4; d++) {
      int cell = state.at[seal];
      while (ground[cell + steps[d]] == '#') cell += steps[d];
      if (ground[cell + steps[d]] == '.') {
        if (!drowned++) add(seen, moved(state, seal, 0));
      } else if (cell != state.at[seal]) {
        if (seal == 0 && cell == target) return 1;
        add(seen, moved(state, seal, cell));
      }
    }
  }
  for (int seal = 0; seal < 16 && state.at[seal]; seal++) ground[state.at[seal]] = '#';
  return 0;
}

int baseline_seals(const Grid *grid) {
  char ground[256] = {0};
  State start = {{0}};
  int target = 0, seals = 1, length = -1;
  if (grid->rows * grid->cols > 256) return -1;
  for (int cell = grid->rows * grid->cols - 1; cell >= 0; cell--) {
    char piece = grid->cells[cell];
    ground[cell] = piece == '.' ? '.' : '#';
    if (piece == '*') target = cell;
    if (piece == 'D') start.at[0] = (uint8_t)cell;
    if (piece >= 'a' && seals == 16) return -1;
    if (piece >= 'a') start.at[seals++] = (uint8_t)cell;
  }
  Seen seen = {0};
  add(&seen, start);
  for (size_t next = 0, moves = 1; next < seen.count && length < 0; moves++)
    for (size_t end = seen.count; next < end && length < 0; next++)
      if (expand(&seen, seen.states[next], ground, grid->cols, target)) length = (int)moves;
  free(seen.states);
  free(seen.slots);
  return length;
}
