// Textbook A* and Dijkstra's search: a binary heap, a border of walls, and marks that need no
// clearing.
#include <stdlib.h>

#include "baselines.h"

// Costs are whole numbers, in units of 2^-16 where there are diagonals.
enum { STRAIGHT = 65536, DIAGONAL = 92682 };

static bool comes_before(Entry a, Entry b) {
  return a.key < b.key;
}

static void heap_push(Entry *heap, int *count, Entry entry) {
  int at = (*count)++;
  for (; at > 0 && comes_before(entry, heap[(at - 1) / 2]); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

static Entry heap_pop(Entry *heap, int *count) {
  Entry top = heap[0], last = heap[--*count];
  int at = 0;
  for (int child = 1; child < *count; at = child, child = 2 * at + 1) {
    if (child + 1 < *count && comes_before(heap[child + 1], heap[child])) child++;
    if (!comes_before(heap[child], last)) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return top;
}

static inline double search_with(Searcher *searcher, int from, int to, int ways, bool has_goal) {
  static const int down[] = {-1, 1, 0, 0, -1, -1, 1, 1}, across[] = {0, 0, -1, 1, -1, 1, -1, 1};
  const unsigned char *costs = searcher->costs;
  int width = searcher->width, count = 0, stamp = ++searcher->stamp;
  int goal_row = to / width, goal_col = to % width;
  uint32_t *best = searcher->best, straight = ways == 8 ? STRAIGHT : 1;
  best[from] = 0, searcher->stamps[from] = stamp;
  heap_push(searcher->heap, &count, (Entry){UINT32_MAX, from});
  while (count > 0) {
    Entry entry = heap_pop(searcher->heap, &count);
    int cell = entry.cell, row = cell / width, col = cell % width;
    uint32_t so_far = ~(uint32_t)entry.key;
    if (so_far > best[cell]) continue;
    if (cell == to) return (double)so_far / straight;
    for (int d = 0; d < ways; d++) {
      int next = cell + down[d] * width + across[d];
      if (!costs[next] || (d >= 4 && !(costs[cell + down[d] * width] && costs[cell + across[d]])))
        continue;
      uint32_t cost = so_far + costs[has_goal ? next : cell] * (d >= 4 ? DIAGONAL : straight);
      if (searcher->stamps[next] == stamp && best[next] <= cost) continue;
      best[next] = cost, searcher->stamps[next] = stamp;
      uint32_t rows = abs(row + down[d] - goal_row), cols = abs(col + across[d] - goal_col);
      uint32_t left = (rows + cols) * straight -
                      (ways == 8 ? (2 * STRAIGHT - DIAGONAL) * (rows < cols ? rows : cols) : 0);
      // Of equal estimates, the entry that has come further goes first.
      heap_push(searcher->heap, &count,
                (Entry){(uint64_t)(cost + (has_goal ? left : 0)) << 32 | ~cost, next});
    }
  }
  return -1;
}

double baseline_search(Searcher *searcher, int from, int to, bool diagonal) {
  if (to < 0)
    return diagonal ? search_with(searcher, from, to, 8, false)
                    : search_with(searcher, from, to, 4, false);
  return diagonal ? search_with(searcher, from, to, 8, true)
                  : search_with(searcher, from, to, 4, true);
}

// With four ways and equal costs, a step leaves A*'s estimate as it is or raises it by 2. So two
// stacks do for the heap. An entry is a row and a column. When `aiming`, the longer way is tried
// first, which keeps room to turn until the goal.
static inline double two_stacks(Searcher *searcher, int from, int to, size_t cells, bool aiming) {
  static const int down[] = {-1, 1, 0, 0}, across[] = {0, 0, -1, 1};
  int width = searcher->width, stamp = ++searcher->stamp, goal_row = to / width,
      goal_col = to % width;
  uint32_t *now = (uint32_t *)searcher->heap, *later = now + 4 * cells;
  size_t count = 1, later_count = 0;
  now[0] = (uint32_t)(from / width << 16 | from % width);
  for (int estimate = abs(from / width - goal_row) + abs(from % width - goal_col); count;
       estimate += 2) {
    while (count) {
      int row = (int)(now[--count] >> 16), col = (int)(now[count] & 0xFFFF),
          cell = row * width + col;
      if (cell == to) return estimate;
      if (searcher->stamps[cell] == stamp) continue;
      searcher->stamps[cell] = stamp;
      size_t before = count;
#pragma GCC unroll 4
      for (int d = 0; d < 4; d++) {
        int next = cell + down[d] * width + across[d];
        if (!searcher->costs[next] || searcher->stamps[next] == stamp) continue;
        bool nearer = down[d] * (goal_row - row) + across[d] * (goal_col - col) > 0;
        *(nearer ? &now[count++] : &later[later_count++]) =
            (uint32_t)((row + down[d]) << 16 | (col + across[d]));
      }
      if (aiming && count == before + 2 && abs(goal_row - row) > abs(goal_col - col)) {
        uint32_t vertical = now[before];
        now[before] = now[before + 1], now[before + 1] = vertical;
      }
    }
    uint32_t *emptied = now;
    now = later, later = emptied, count = later_count, later_count = 0;
  }
  return -1;
}

double baseline_two_stacks(Searcher *searcher, int from, int to, size_t cells, bool aiming) {
  return aiming ? two_stacks(searcher, from, to, cells, true)
                : two_stacks(searcher, from, to, cells, false);
}
