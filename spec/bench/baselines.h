// The usual good C programs, as a strong contestant would write them. Each works on data that it
// has already read. They share no code with farm.
#ifndef BASELINES_H
#define BASELINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  int rows, cols;
  char *cells; // row after row
} Grid;

typedef struct {
  int64_t size, position;
} Bale;

// Steps from one cell index to another round the `wall` character, or -1. The grid has a border
// of walls, which spares the tests of bounds.
// `distances` and `queue` are scratch space with an entry for each cell.
int baseline_steps(const Grid *grid, char wall, int from, int to, int *distances, int *queue);

typedef struct {
  uint64_t key;
  int cell;
} Entry;

// A map of costs with a border of 0, which is a wall, and scratch space for searching it.
typedef struct {
  unsigned char *costs;
  int width, stamp;
  int *stamps;
  uint32_t *best;
  Entry *heap;
} Searcher;

// The cost from one cell index to another, or -1. With `to` below 0, it reaches every cell that it
// can.
double baseline_search(Searcher *searcher, int from, int to, bool diagonal);

// The same for four ways and equal costs, on a map of so many cells.
double baseline_two_stacks(Searcher *searcher, int from, int to, size_t cells, bool aiming);

// For these three, each row ends with '@' or 0. The last is for any cipher, and 3 to 5 different
// letters.
int64_t baseline_moocryption(const Grid *grid);
int64_t baseline_moocryption_branchless(const Grid *grid);
int64_t baseline_flat_tally(const Grid *grid, int length);

// Sorts the bales. `is_free` is scratch space with an entry for each.
int64_t baseline_haybales(Bale *bales, size_t count, char *is_free, bool with_qsort);

// values[v * count + i] is value i of variable v, in the order BESIGOM.
int64_t baseline_multiples_of_7(const int64_t *values, size_t count);

int64_t baseline_palindrome_strings(const Grid *grid);
int64_t baseline_palindrome_sets(const Grid *grid);
int64_t baseline_palindrome_paths(const Grid *grid);

// The length of a shortest route, or -1.
int baseline_seals(const Grid *grid);

#endif
