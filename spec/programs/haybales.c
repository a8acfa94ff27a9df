#include "bales.h"

static int count;
static bool is_free[100001];

// Lets a cow loose in a gap. If she is trapped, *right is her right wall.
static bool escapes(int gap, int *right) {
  int left = gap, turns = 0;
  for (*right = gap + 1; left >= 0 && *right < count;) {
    int64_t run = bales[mistake("run-never-grows") ? gap + 1 : *right].position -
                  bales[mistake("run-never-grows") ? gap : left].position;
    steps(mistake("bronze/scans-for-each-bale") ? count : 1);
    if (breaks(bales[left].size, run) && !(mistake("left-then-right-once") && turns)) {
      if (left > 0 && is_free[left - 1] && !strstr(chosen, "each-")) return true;
      left--;
    } else if (breaks(bales[*right].size + mistake("right-side-needs-more"), run)) {
      ++*right, turns++;
    } else {
      return false;
    }
  }
  return mistake("no-way-out-on-the-right") ? left < 0 : true;
}

int main(int argc, char **argv) {
  begin(argc, argv);
  read_bales(count = (int)number());
  if (mistake("one-bale") && count == 1) bales[count++] = (Bale){1 << 30, 0};
  int64_t length = 0;
  bool each = mistake("gold/each-gap-alone") || mistake("bronze/scans-for-each-bale");
  for (int gap = 0, right = 0; gap < count - 1 - mistake("two-bales"); gap++) {
    // Every gap inside a trap is trapped too.
    bool inside = gap < right && !each && !mistake("gold/marks-only-free-gaps");
    is_free[gap] = !inside && escapes(gap, &right);
    if (is_free[gap] && mistake("gaps-crossed-are-free"))
      for (; gap + 1 < right && gap + 2 < count; gap++) is_free[gap + 1] = true;
    if (is_free[gap]) right = 0;
    if (is_free[gap] ||
        (mistake("greatest-position-is-the-end") && bales[gap + 1].position == 1000000000))
      continue;
    length += mistake("counts-gaps") ? 1 : bales[gap + 1].position - bales[gap].position;
  }
  return answer(length, mistake("16-bits"), false, mistake("float"), false);
}
