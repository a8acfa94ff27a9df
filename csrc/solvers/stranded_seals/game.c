#include "solvers/stranded_seals/game.h"

Position farm_start_position(const Board *board) {
  Position position;
  for (size_t seal = 0; seal < FARM_MAX_SEALS; seal++)
    position.at[seal] = seal < board->iceberg.seals ? board->iceberg.start[seal] : GONE;
  return position;
}

uint8_t farm_seal_ahead(const Board *board, const Position *position, FarmSpot from,
                        size_t direction) {
  uint16_t lane = board->tiles[from].lane[direction / 2];
  int32_t sign = direction % 2 ? 1 : -1, least = INT32_MAX;
  uint8_t nearest = NO_SEAL;
  for (size_t seal = 0; seal < board->iceberg.seals && lane; seal++) {
    int32_t spot = position->at[seal], distance = (spot - from) * sign;
    if (spot == GONE || distance <= 0 || distance >= least) continue;
    if (board->tiles[spot].lane[direction / 2] == lane) least = distance, nearest = (uint8_t)seal;
  }
  return nearest;
}

SlideResult farm_aim(const Board *board, const Position *position, FarmSlide *slide) {
  FARM_ASSERT(position->at[slide->seal] != GONE);
  slide->from = slide->to = (FarmSpot)position->at[slide->seal];
  uint8_t blocker = farm_seal_ahead(board, position, slide->from, slide->direction);
  if (blocker == NO_SEAL) return SLIDE_DROWNS;
  slide->to = (FarmSpot)(position->at[blocker] - board->step[slide->direction]);
  return slide->to == slide->from ? SLIDE_IDLE : SLIDE_STOPS;
}
