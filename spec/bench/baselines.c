#include "baselines.h"

#include <stdlib.h>
#include <string.h>

int baseline_steps(const Grid *grid, char wall, int from, int to, int *distances, int *queue) {
  const int offsets[] = {-grid->cols, grid->cols, -1, 1};
  int tail = 0;
  memset(distances, -1, (size_t)grid->rows * grid->cols * sizeof *distances);
  distances[from] = 0;
  queue[tail++] = from;
  for (int head = 0; head < tail; head++) {
    int cell = queue[head];
    if (cell == to) return distances[cell];
    for (int d = 0; d < 4; d++) {
      int next = cell + offsets[d];
      if (grid->cells[next] == wall || distances[next] >= 0) continue;
      distances[next] = distances[cell] + 1;
      queue[tail++] = next;
    }
  }
  return -1;
}

int64_t baseline_moocryption(const Grid *grid) {
  static const int down[] = {-1, -1, -1, 0, 0, 1, 1, 1}, across[] = {-1, 0, 1, -1, 1, -1, 0, 1};
  int rows = grid->rows, cols = grid->cols, tally[26][26] = {{0}}, most = 0;
  int steps[8];
  for (int d = 0; d < 8; d++) steps[d] = down[d] * cols + across[d];
  for (int row = 0; row < rows; row++) {
    for (int col = 0; col < cols; col++) {
      const char *cell = grid->cells + row * cols + col;
      int near_edge = row < 2 || col < 2 || row >= rows - 2 || col >= cols - 2;
      for (int d = 0; d < 8; d++) {
        if (near_edge && ((unsigned)(row + 2 * down[d]) >= (unsigned)rows ||
                          (unsigned)(col + 2 * across[d]) >= (unsigned)cols))
          continue;
        if (cell[steps[d]] == cell[2 * steps[d]]) tally[*cell - 'A'][cell[steps[d]] - 'A']++;
      }
    }
  }
  for (int m = 0; m < 26; m++)
    for (int o = 0; o < 26; o++)
      if (m != o && m != 'M' - 'A' && o != 'O' - 'A' && tally[m][o] > most) most = tally[m][o];
  return most;
}

static int by_position(const void *a, const void *b) {
  int64_t left = ((const Bale *)a)->position, right = ((const Bale *)b)->position;
  return (left > right) - (left < right);
}

int64_t baseline_haybales(Bale *bales, size_t count, char *is_free) {
  qsort(bales, count, sizeof *bales, by_position);
  memset(is_free, 0, count);
  int64_t trapped = 0;
  for (size_t gap = 0; gap + 1 < count; gap++) {
    for (size_t left = gap, right = gap + 1; !is_free[gap];) {
      int64_t run = bales[right].position - bales[left].position;
      if (bales[left].size < run) {
        is_free[gap] = (char)(left == 0 || is_free[--left]);
      } else if (bales[right].size < run) {
        is_free[gap] = (char)(++right == count);
      } else {
        trapped += bales[gap + 1].position - bales[gap].position;
        break;
      }
    }
  }
  return trapped;
}

int64_t baseline_multiples_of_7(const int64_t *values, size_t count) {
  int64_t n[7][7] = {{0}}, total = 0;
  for (size_t i = 0; i < 7 * count; i++) n[i / count][(values[i] % 7 + 7) % 7]++;
  for (int b = 0; b < 7; b++)
    for (int e = 0; e < 7; e++)
      for (int s = 0; s < 7; s++)
        for (int i = 0; i < 7; i++)
          for (int g = 0; g < 7; g++)
            for (int o = 0; o < 7; o++)
              for (int m = 0; m < 7; m++)
                if ((b + e + s + s + i + e) * (g + o + e + s) * (m + o + o) % 7 == 0)
                  total += n[0][b] * n[1][e] * n[2][s] * n[3][i] * n[4][g] * n[5][o] * n[6][m];
  return total;
}

// For each hashed half, the rows of the middle diagonal on which it can end.
typedef struct {
  uint64_t hash;
  uint32_t rows;
} Half;

typedef struct {
  const Grid *grid;
  Half *halves;
  int bits;
  int64_t count;
} Meeting;

static void walk_half(Meeting *meeting, int row, int col, int step, uint64_t hash) {
  int side = meeting->grid->rows;
  hash =
      (hash ^ hash >> 29 ^ (uint64_t)meeting->grid->cells[row * side + col]) * 0x9E3779B97F4A7C15U;
  if (row + col != side - 1) {
    walk_half(meeting, row + step, col, step, hash);
    walk_half(meeting, row, col + step, step, hash);
    return;
  }
  size_t slot = (size_t)(hash >> (64 - meeting->bits));
  while (meeting->halves[slot].hash && meeting->halves[slot].hash != hash)
    slot = (slot + 1) & (((size_t)1 << meeting->bits) - 1);
  Half *half = &meeting->halves[slot];
  if (step > 0) {
    half->hash = hash, half->rows |= (uint32_t)1 << row;
  } else if (half->rows >> row & 1) {
    half->rows = 0, meeting->count++;
  }
}

int64_t baseline_palindrome_strings(const Grid *grid) {
  Meeting meeting = {grid, calloc((size_t)1 << grid->rows, sizeof(Half)), grid->rows, 0};
  if (!meeting.halves) return -1;
  walk_half(&meeting, 0, 0, 1, 1);
  walk_half(&meeting, grid->rows - 1, grid->rows - 1, -1, 1);
  free(meeting.halves);
  return meeting.count;
}

// From the middle diagonal outward. ways[a][b] is for the front cell in row a and the back in row
// b.
int64_t baseline_palindrome_paths(const Grid *grid) {
  int side = grid->rows, stride = side + 2;
  uint32_t *memory = calloc(2 * (size_t)stride * stride, sizeof *memory);
  if (!memory) return -1;
  uint32_t *ways = memory + 1, *next = ways + stride * stride;
  for (int row = 0; row < side; row++) ways[row * stride + row] = 1;
  for (int diagonal = side - 2; diagonal >= 0; diagonal--) {
    for (int a = 0; a <= diagonal; a++) {
      char letter = grid->cells[a * side + diagonal - a];
      const uint32_t *same = ways + a * stride, *below = same + stride;
      next[a * stride + side - 2 - diagonal] = 0;
      for (int b = side - 1 - diagonal; b < side; b++) {
        int agree = grid->cells[b * side + 2 * (side - 1) - diagonal - b] == letter;
        next[a * stride + b] =
            agree ? (uint32_t)(((uint64_t)same[b] + same[b - 1] + below[b] + below[b - 1]) %
                               1000000007)
                  : 0;
      }
    }
    uint32_t *older = ways;
    ways = next, next = older;
  }
  int64_t count = ways[side - 1];
  free(memory);
  return count;
}
