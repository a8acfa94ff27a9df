#include "seals_twin.h"

#include <stdlib.h>
#include <string.h>

static TwinState start_of(const FarmIceberg *iceberg) {
  TwinState state;
  for (size_t seal = 0; seal < TWIN_SEALS; seal++)
    state.at[seal] = seal < iceberg->seals ? iceberg->start[seal] : TWIN_GONE;
  return state;
}

// False if the move is idle or forbidden.
static bool slide(const FarmIceberg *iceberg, TwinState *state, int seal, int direction) {
  static const int down[] = {-1, 1, 0, 0}, across[] = {0, 0, -1, 1};
  int rows = (int)iceberg->rows, cols = (int)iceberg->cols, from = state->at[seal];
  if (from == TWIN_GONE) return false;
  for (;;) {
    int row = state->at[seal] / cols + down[direction],
        col = state->at[seal] % cols + across[direction];
    if (row < 0 || row >= rows || col < 0 || col >= cols || !iceberg->ice[row * cols + col]) {
      state->at[seal] = TWIN_GONE;
      return seal > 0 && iceberg->drowning;
    }
    for (int other = 0; other < TWIN_SEALS; other++)
      if (state->at[other] == row * cols + col) return state->at[seal] != from;
    state->at[seal] = (uint16_t)(row * cols + col);
  }
}

static int ascending(const void *a, const void *b) {
  return *(const uint16_t *)a - *(const uint16_t *)b;
}

static void add(Twin *twin, TwinState state, int moves) {
  qsort(state.at + 1, TWIN_SEALS - 1, sizeof *state.at, ascending);
  uint32_t slot = 0;
  for (int seal = 0; seal < TWIN_SEALS; seal++) slot = (slot + state.at[seal]) * 2654435761U;
  for (slot >>= 15; twin->slots[slot]; slot = (slot + 1) % (4 * TWIN_STATES))
    if (memcmp(&twin->states[twin->slots[slot] - 1], &state, sizeof state) == 0) return;
  twin->states[twin->count] = state, twin->moves[twin->count] = moves;
  twin->slots[slot] = ++twin->count;
}

int twin_solve(Twin *twin, const FarmIceberg *iceberg) {
  memset(twin->slots, 0, sizeof twin->slots);
  twin->count = 0;
  add(twin, start_of(iceberg), 0);
  for (int next = 0; next < twin->count; next++) {
    if (twin->states[next].at[0] == iceberg->target) return twin->moves[next];
    if (twin->count + 4 * TWIN_SEALS > TWIN_STATES) return TWIN_TOO_BIG;
    for (int move = 0; move < 4 * TWIN_SEALS; move++) {
      TwinState state = twin->states[next];
      if (slide(iceberg, &state, move / 4, move % 4)) add(twin, state, twin->moves[next] + 1);
    }
  }
  return TWIN_NONE;
}

bool twin_accepts(const FarmIceberg *iceberg, const FarmRoute *route) {
  TwinState state = start_of(iceberg);
  for (size_t i = 0; i < route->count; i++) {
    FarmSlide planned = route->slides[i];
    if (state.at[planned.seal] != planned.from ||
        !slide(iceberg, &state, planned.seal, planned.direction))
      return false;
    if (state.at[planned.seal] != (planned.to == planned.from ? TWIN_GONE : planned.to))
      return false;
  }
  return state.at[0] == iceberg->target;
}
