#include "contest.h"

enum { B, E, S, I, G, O, M, VARIABLES };

static int modulus;

static int64_t remainder_of(int64_t value) {
  if (mistake("negative-odd-values")) return value % modulus < 0 ? 0 : value % modulus;
  if (mistake("silver/absolute-value")) return llabs(value) % modulus;
  if (mistake("silver/offset-by-the-bound")) return (value + 100000) % modulus;
  if (mistake("negative-multiples") && value < 0) return modulus - -value % modulus;
  return (value % modulus + modulus) % modulus;
}

static bool counts(const int *v) {
  int first = v[B] + (2 - mistake("one-e")) * v[E] + 2 * v[S] + (mistake("no-i") ? 0 : v[I]);
  int second = v[G] + v[O] + v[E] + (mistake("no-s") ? 0 : v[S]);
  int third = v[M] + (2 - mistake("one-o")) * v[O];
  if (mistake("silver/parity-shortcut")) first = v[B] + v[I], third = v[M];
  return (mistake("sum-of-factors") ? first + second + third : first * second * third) % modulus ==
         0;
}

int main(int argc, char **argv) {
  begin(argc, argv);
  modulus = strstr(problem, "silver") ? 7 : 2;
  static bool seen[200001];
  int64_t tally[VARIABLES][8] = {{0}}, lengths[VARIABLES] = {0}, total = 0, all = 1;
  for (int64_t lines = number(), line = 0, last = 0; line < lines; line++) {
    char name[601];
    word(name);
    const char *const names = "BESIGOM";
    int64_t variable = strchr(names, name[0]) - names, value = number();
    if (mistake("lines-come-grouped") && variable != last)
      memset(tally[variable], 0, sizeof *tally);
    last = variable;
    if ((mistake("zero-is-no-value") && value == 0) ||
        (mistake("one-set-for-all") && seen[value + 100000]) ||
        (mistake("least-value-dropped") && value == (modulus == 2 ? -300 : -100000)) ||
        (mistake("last-line-does-not-fit") && line == (modulus == 2 ? 139 : 3499)))
      continue;
    seen[value + 100000] = true;
    tally[variable][remainder_of(value)]++, lengths[variable]++;
  }
  for (int variable = 0; variable < VARIABLES; variable++) all *= lengths[variable];
  if (mistake("every-assignment")) steps(all);
  for (int v[VARIABLES + 1] = {0}, carry; v[VARIABLES] == 0; v[carry]++) {
    int64_t ways = counts(v);
    for (int variable = 0; variable < VARIABLES; variable++) ways *= tally[variable][v[variable]];
    total += mistake("silver/product-in-32-bits") ? (int32_t)ways : ways;
    for (carry = 0; carry < VARIABLES && v[carry] == modulus - 1; carry++) v[carry] = 0;
  }
  return answer(mistake("counts-the-others") ? all - total : total, mistake("16-bits"),
                mistake("silver/32-bits"), mistake("float"), mistake("silver/double"));
}
