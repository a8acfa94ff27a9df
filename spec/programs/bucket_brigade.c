#include "contest.h"

typedef struct {
  int row, col;
} Cell;

static bool between(int a, int x, int b) {
  if (mistake("rock-beyond-the-lake")) return true;
  if (mistake("between-only-rising")) return a < x && x < b;
  if (mistake("between-only-falling")) return b < x && x < a;
  if (mistake("beyond-the-barn-counts")) return a < b ? x > a : x < a;
  if (mistake("not-next-to-the-lake") && abs(a - x) == 1) return false;
  return (a < x) != (b < x);
}

static int by_formula(Cell l, Cell b, Cell r) {
  bool in_row = l.row == b.row && (r.row == l.row || mistake("any-row-blocks"));
  bool in_col = l.col == b.col && (r.col == l.col || mistake("any-column-blocks"));
  if (mistake("lake-in-line-is-enough")) in_row = l.row == r.row;
  bool blocked = (in_row && between(l.col, r.col, b.col) && !mistake("columns-only")) ||
                 (in_col && between(l.row, r.row, b.row) && !mistake("rows-only"));
  int apart = abs(l.row - b.row) + (mistake("no-abs") ? b.col - l.col : abs(l.col - b.col));
  int via = abs(l.row - r.row) + abs(l.col - r.col) + abs(b.row - r.row) + abs(b.col - r.col);
  if (mistake("rock-in-the-box-blocks")) blocked = via == apart;
  return apart - 1 + (blocked && !mistake("rock-between") ? 2 - mistake("detour-of-one") : 0);
}

static int by_search(Cell l, Cell b, Cell r) {
  static const int down[] = {1, 0, -1, 0, 1, 1, -1, -1}, across[] = {0, 1, 0, -1, 1, -1, 1, -1};
  int distance[100] = {0}, queue[100] = {l.row * 10 + l.col}, count = 1;
  distance[queue[0]] = 1;
  for (int i = 0; i < count; i++) {
    for (int d = 0; d < (mistake("search-diagonals") ? 8 : 4); d++) {
      int row = queue[i] / 10 + down[d], col = queue[i] % 10 + across[d], next = row * 10 + col;
      bool outside = row < mistake("search-skips-first-row") || row > 9 || col < 0 ||
                     col > 9 - mistake("search-skips-last-column");
      if (mistake("search-wraps") ? next < 0 || next > 99 : outside) continue;
      if (distance[next] || (row == r.row && col == r.col)) continue;
      distance[next] = distance[queue[i]] + 1, queue[count++] = next;
    }
  }
  return distance[b.row * 10 + b.col] - 2;
}

int main(int argc, char **argv) {
  begin(argc, argv);
  Cell cells[128] = {{0}};
  for (int row = 0; row < 10; row++) {
    char text[601];
    word(text);
    for (int col = 0; col < 10; col++) cells[text[col] & 127] = (Cell){row, col};
  }
  int cows =
      (strstr(chosen, "search") ? by_search : by_formula)(cells['L'], cells['B'], cells['R']);
  return answer(cows, false, false, false, false);
}
