// Plain breadth-first search, in which the helpers keep their names.
#include "contest.h"

enum { SEALS = 27, MOST_STATES = 200000, SLOTS = 1 << 19, GONE = -1 };

typedef struct {
  int at[SEALS];
  int parent, seal, direction, depth;
  uint32_t moved;
} State;

static char grid[256][601], names[SEALS] = "D";
static int width, height, seals = 1, target, count, slots[SLOTS];
static State states[MOST_STATES];

static bool is_ice(int row, int col) {
  if (row < 0 || row >= height || col < 0 || col >= width) return false;
  bool edge = row == 0 || col == 0 || row == height - 1 || col == width - 1;
  if (mistake("start-cells-are-sea") && !strchr(".#*", grid[row][col])) return false;
  return grid[row][col] != '.' || (mistake("holes-are-ice") && !edge);
}

static bool is_stopped(const State *state, int seal, int spot) {
  for (int other = 0; other < seals; other++)
    if (state->at[other] == spot && !(other == 0 && mistake("father-blocks-nobody"))) return true;
  return seal > 0 && spot == target && mistake("transmitter-is-a-wall");
}

// False if the move is no use. *won is set only by a mistake.
static bool slide(State *state, int seal, int direction, bool *won) {
  static const int down[] = {-1, 1, 0, 0}, across[] = {0, 0, -1, 1};
  int from = state->at[seal], row = from / width, col = from % width;
  while (!is_stopped(state, seal, (row + down[direction]) * width + col + across[direction])) {
    if (!is_ice(row + down[direction], col + across[direction])) {
      if (mistake("sea-is-a-wall")) break;
      if (!mistake("drowned-seals-stay")) state->at[seal] = GONE;
      return seal > 0 && !mistake("no-drowning");
    }
    row += down[direction], col += across[direction];
    *won |= seal == 0 && row * width + col == target && mistake("passing-over-is-no-win");
  }
  state->at[seal] = row * width + col;
  if (seal > 0 && state->at[seal] == target) {
    *won |= mistake("any-seal-wins");
    if (mistake("no-helper-rests-on-it")) return false;
  }
  return state->at[seal] != from;
}

static bool is_new(const State *state) {
  size_t size = sizeof *state->at * (mistake("remembers-the-father-only") ? 1 : (size_t)seals);
  uint32_t slot = 0;
  for (size_t i = 0; i < size / sizeof *state->at; i++)
    slot = (slot + (uint32_t)state->at[i]) * 2654435761U;
  for (slot >>= 13; slots[slot]; slot = (slot + 1) % SLOTS)
    if (memcmp(states[slots[slot] - 1].at, state->at, size) == 0) return false;
  slots[slot] = count + 1;
  return true;
}

static void print_route(const State *state) {
  if (state->depth == 0) return;
  if (!mistake("prints-backward")) print_route(&states[state->parent]);
  const char *letters = mistake("up-for-down")      ? "DULR"
                        : mistake("left-for-right") ? "UDRL"
                                                    : "UDLR";
  printf("%c,%c\n", names[state->seal], letters[state->direction]);
  if (mistake("prints-backward")) print_route(&states[state->parent]);
}

static void read_board(void) {
  width = (int)number(), height = (int)number();
  if (mistake("height-first")) width ^= height, height ^= width, width ^= height;
  if (mistake("room-for-64-a-side") && (width > 64 || height > 64)) exit(5);
  for (int row = 0; row < height; row++) {
    word(grid[row]);
    for (int col = 0; col < width; col++) {
      char piece = grid[row][col];
      if (piece == '*') target = row * width + col;
      if (piece == 'D' || (piece == 'd' && mistake("d-is-the-father")))
        states[0].at[0] = row * width + col;
      else if (piece >= 'a' && piece <= 'z' - mistake("no-z") &&
               !(seals > 20 && mistake("room-for-20-helpers")))
        names[seals] = piece, states[0].at[seals++] = row * width + col;
    }
  }
}

int main(int argc, char **argv) {
  begin(argc, argv);
  read_board();
  count += is_new(&states[0]);
  for (int next = 0; next < count; next++) {
    for (int move = 0; move < 4 * (mistake("only-the-father-moves") ? 1 : seals); move++) {
      State state = states[next];
      int seal = move / 4;
      bool won = false, again = state.moved >> seal & 1;
      if (state.at[seal] == GONE || (mistake("twelve-moves-at-most") && state.depth == 12) ||
          (again && (seal ? mistake("a-helper-moves-once") : mistake("the-father-moves-once"))) ||
          (seal > 0 && state.moved & 1 && mistake("helpers-move-first")) ||
          !slide(&state, seal, move % 4, &won))
        continue;
      state.parent = next, state.seal = seal, state.direction = move % 4, state.depth++;
      state.moved |= 1U << seal;
      if (won || state.at[0] == target) return print_route(&state), 0;
      if (count == MOST_STATES) return 3;
      if (is_new(&state)) states[count++] = state;
    }
  }
  return 0;
}
