#include "contest.h"

enum { MOST_HALVES = 1 << 18 };

typedef struct {
  char text[24];
  int row, corner;
} Half;

static char grid[500][601];
static int side, count;
static Half halves[MOST_HALVES];

static void hash(char *text) {
  uint64_t value = 0;
  for (int i = 0; i < side; i++) {
    uint64_t letter = (uint64_t)(text[i] - 'A');
    if (mistake("bronze/hash-modulo-a-prime")) value = (value * 131 + letter) % 1000000007;
    if (mistake("bronze/hash-in-32-bits")) value = (uint32_t)(value * 1000003 + letter);
    if (mistake("bronze/five-bits-a-letter")) value = value << 5 | letter;
    if (mistake("bronze/hash-adds-letters")) value += letter * letter;
  }
  snprintf(text, sizeof halves->text, "%llx", (unsigned long long)value);
}

static void walk(Half half, int row, int col, int step, int length) {
  half.text[length] = length == 0 && mistake("corners-not-compared") ? 'A' : grid[row][col];
  if (length < side - 1) {
    walk(half, row + step, col, step, length + 1);
    walk(half, row, col + step, step, length + 1);
    return;
  }
  if (mistake("bronze/middle-letter-ignored")) half.text[length] = 'A';
  if (strstr(chosen, "hash") || strstr(chosen, "five-bits")) hash(half.text);
  half.row = mistake("bronze/halves-must-meet") ? 0 : row;
  if (mistake("bronze/second-half-turned") && step < 0) half.row = side - 1 - row;
  if (row > 0 || !mistake("top-right-corner-missed")) halves[count++] = half;
}

static int by_text(const void *a, const void *b) {
  return strcmp(((const Half *)a)->text, ((const Half *)b)->text);
}

static int64_t strings(void) {
  walk((Half){.corner = 0}, 0, 0, 1, 0);
  walk((Half){.corner = 1}, side - 1, side - 1, -1, 0);
  qsort(halves, (size_t)count, sizeof *halves, by_text);
  int64_t total = 0;
  for (int first = 0, i = 0; first < count; first = i) {
    int64_t ways[2][18] = {{0}}, routes = 0, cells = 0;
    for (; i < count && by_text(&halves[first], &halves[i]) == 0; i++)
      ways[halves[i].corner][halves[i].row]++;
    for (int row = 0; row < side; row++)
      routes += ways[0][row] * ways[1][row], cells += ways[0][row] && ways[1][row];
    if (mistake("bronze/walks-every-palindrome")) steps(routes);
    if (mistake("bronze/searches-a-list")) steps(total * (cells > 0));
    total += mistake("bronze/one-string-many-routes") ? routes
             : mistake("bronze/once-for-each-middle") ? cells
                                                      : cells > 0;
  }
  return total;
}

// From the middle outward: ways[a][b] is for the front cell in row a and the back cell in row b.
static int64_t routes(void) {
  static int64_t ways[2][502][502];
  int64_t modulus = mistake("gold/another-modulus") ? 1000000009
                    : mistake("gold/no-modulus")    ? INT64_MAX / 4
                                                    : 1000000007;
  for (int row = mistake("top-right-corner-missed"); row < side; row++)
    ways[(side - 1) % 2][row][row + 1] = 1;
  for (int d = side - 2; d >= 0; d--) {
    int64_t(*inner)[502] = ways[(d + 1) % 2], (*outer)[502] = ways[d % 2];
    for (int a = 0; a <= d; a++) {
      steps((int64_t)(d + 1) * (mistake("gold/fourth-power") ? side : 1));
      for (int b = side - 1 - d; b < side; b++) {
        int64_t sum = inner[a][b + 1] + inner[a][b] + inner[a + 1][b + 1] +
                      (mistake("gold/three-ways") ? 0 : inner[a + 1][b]);
        if (mistake("gold/sum-in-32-bits")) sum = (int32_t)sum;
        bool agree = grid[a][d - a] == grid[b][2 * (side - 1) - d - b] ||
                     (d == 0 && mistake("corners-not-compared"));
        if (agree || !mistake("gold/stale-entries"))
          outer[a][b + 1] = !agree                           ? 0
                            : mistake("gold/subtracts-once") ? sum - (sum >= modulus) * modulus
                                                             : sum % modulus;
      }
    }
  }
  return side == 1 && mistake("gold/one-cell") ? 0 : ways[0][0][side];
}

int main(int argc, char **argv) {
  begin(argc, argv);
  side = (int)number();
  for (int row = 0; row < side; row++) word(grid[row]);
  return answer(strstr(problem, "gold") ? routes() : strings(), mistake("16-bits"), false,
                mistake("gold/float"), false);
}
