#include "solvers/stranded_seals/board.h"

#include <string.h>

void farm_board_init(Board *board, const FarmIceberg *iceberg, Tile *tiles) {
  size_t cols = iceberg->cols, spots = iceberg->rows * cols;
  memset(tiles, 0, spots * sizeof *tiles);
  *board = (Board){*iceberg, spots, 0, {-(int)cols, (int)cols, -1, 1}, tiles};
  // A lane of one cell gets no number of its own, so the rest fit 16 bits: nothing slides along it.
  size_t lanes = 1;
  for (size_t spot = 0; spot < spots; spot++) {
    tiles[spot].starter = NO_SEAL;
    for (size_t axis = 0; axis < 2 && iceberg->ice[spot]; axis++) {
      size_t step = axis ? 1 : cols, room = axis ? cols - spot % cols : iceberg->rows - spot / cols;
      size_t length = 1;
      if (tiles[spot].lane[axis]) continue;
      while (length < room && iceberg->ice[spot + length * step]) length++;
      for (size_t i = 0; i < length && length > 1; i++) {
        Tile *tile = &tiles[spot + i * step];
        tile->lane[axis] = (uint16_t)lanes;
        tile->runway[2 * axis] = (uint8_t)i;
        tile->runway[2 * axis + 1] = (uint8_t)(length - 1 - i);
      }
      lanes += length > 1;
    }
  }
  board->lanes = lanes;
  for (size_t seal = 0; seal < iceberg->seals; seal++)
    tiles[iceberg->start[seal]].starter = (uint8_t)seal;
}

Herd farm_herd_start(const Board *board) {
  Herd herd = {.count = board->iceberg.seals};
  memcpy(herd.at, board->iceberg.start, sizeof board->iceberg.start);
  return herd;
}

// The next seal that each would meet in each direction.
static void find_neighbours(const Board *board, const Herd *herd, uint8_t next[][DIRECTIONS]) {
  uint8_t order[FARM_MAX_SEALS] = {0};
  uint16_t lanes[2][FARM_MAX_SEALS];
  for (size_t place = 1; place < herd->count; place++)
    order[place - (herd->at[place] < herd->at[0])] = (uint8_t)place;
  memset(next, NO_SEAL, herd->count * sizeof *next);
  for (size_t i = 0; i < herd->count; i++) {
    for (size_t axis = 0; axis < 2; axis++) {
      uint16_t lane = lanes[axis][i] = board->tiles[herd->at[order[i]]].lane[axis];
      // In reading order, a neighbour in the same row can only be the seal just before.
      size_t earlier = 0;
      for (size_t j = axis && i ? i - 1 : 0; j < i; j++)
        earlier = lanes[axis][j] == lane ? j + 1 : earlier;
      if (earlier == 0 || lane == 0) continue;
      next[order[i]][2 * axis] = order[earlier - 1];
      next[order[earlier - 1]][2 * axis + 1] = order[i];
    }
  }
}

size_t farm_herd_moves(const Board *board, const Herd *herd, bool vanishing, Move *moves) {
  uint8_t next[FARM_MAX_SEALS][DIRECTIONS];
  find_neighbours(board, herd, next);
  size_t count = 0;
  for (size_t place = 0; place < herd->count; place++) {
    FarmSpot from = herd->at[place];
    bool may_drown = place > 0 && board->iceberg.drowning && !vanishing;
    for (size_t direction = 0; direction < DIRECTIONS; direction++) {
      Move move = {{from, from, (uint8_t)direction, (uint8_t)place}, 0};
      uint8_t blocker = next[place][direction];
      if (blocker == NO_SEAL && may_drown) {
        moves[count++] = (Move){move.slide, (uint32_t)1 << place};
        may_drown = false; // any other way into the sea leaves the same herd
      }
      for (; blocker != NO_SEAL; blocker = next[blocker][direction]) {
        move.slide.to = (FarmSpot)(herd->at[blocker] - board->step[direction]);
        if (move.slide.to != from) moves[count++] = move;
        if (!vanishing || blocker == 0) break;
        move.removed |= (uint32_t)1 << blocker;
      }
    }
  }
  return count;
}

void farm_herd_apply(const Herd *herd, Move move, Herd *after) {
  *after = *herd;
  size_t mover = move.slide.seal;
  if (move.removed) {
    after->count = 0;
    for (size_t place = 0; place < herd->count; place++) {
      if (place == move.slide.seal) mover = after->count;
      if (!(move.removed >> place & 1)) after->at[after->count++] = herd->at[place];
    }
  }
  if (move.slide.from != move.slide.to) herd_move(after, mover, move.slide.to);
}
