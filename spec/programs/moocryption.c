#include "contest.h"

static char grid[50][601];
static int rows, cols;

static char at(int row, int col) {
  if (mistake("rows-run-on") && cols > 0 && row * cols + col >= 0 && row * cols + col < rows * cols)
    return grid[(row * cols + col) / cols][(row * cols + col) % cols];
  if (mistake("negative-index-wraps")) row += row < 0 ? rows : 0, col += col < 0 ? cols : 0;
  if (mistake("first-column-is-outside") && col == 0) return 0;
  if (mistake("fiftieth-row-is-outside") && row == 49) return 0;
  return row >= 0 && row < rows && col >= 0 && col < cols ? grid[row][col] : '\0';
}

static bool allowed(int m, int o) {
  if (mistake("m-may-stand-for-o") && (m == 'O' || o == 'M')) return false;
  if (mistake("no-swap") && m == 'O' && o == 'M') return false;
  if (mistake("only-plain-moo-is-barred")) return m != o && (m != 'M' || o != 'O');
  if ((mistake("no-z-for-m") && m == 'Z') || (mistake("no-a-for-o") && o == 'A')) return false;
  if ((mistake("no-n-for-m") && m == 'N') || (mistake("no-p-for-o") && o == 'P')) return false;
  if (mistake("m-before-o") && m > o) return false;
  return (m != o || mistake("one-letter-is-not-two")) &&
         (m != 'M' || mistake("m-may-not-stay-m")) && (o != 'O' || mistake("o-may-not-stay-o"));
}

static int matches(int m, int o) {
  static const int down[] = {0, 1, 0, -1, 1, -1, 1, -1}, across[] = {1, 0, -1, 0, 1, -1, -1, 1};
  int directions = mistake("no-diagonals") ? 4 : 8 - mistake("no-north-east"), count = 0;
  for (int cell = 0; cell < rows * cols; cell++) {
    int row = cell / cols, col = cell % cols, here = 0;
    for (int d = 0; d < directions && at(row, col) == m; d++)
      here += at(row + down[d], col + across[d]) == o &&
              at(row + 2 * down[d], col + 2 * across[d]) == o;
    count += mistake("one-match-a-cell") ? here > 0 : here;
  }
  return mistake("tally-in-a-byte") ? count % 256 : count;
}

int main(int argc, char **argv) {
  begin(argc, argv);
  rows = (int)number(), cols = (int)number();
  for (int row = 0; row < rows; row++) word(grid[row]);
  if (mistake("more-rows-than-columns") && rows > cols) rows = cols;
  if (mistake("more-columns-than-rows") && cols > rows) cols = rows;
  if (mistake("needs-three-rows") && rows < 3) rows = 0;
  int best = mistake("starts-below-zero") && rows * cols < 3 ? -1 : 0;
  for (int key = 0; key < 26 * 26 && best >= 0; key++) {
    int count =
        allowed('A' + key / 26, 'A' + key % 26) ? matches('A' + key / 26, 'A' + key % 26) : 0;
    best = mistake("keys-add-up") ? best + count : count > best ? count : best;
  }
  return answer(best, false, false, false, false);
}
