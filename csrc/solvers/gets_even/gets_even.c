// Idea: only remainders matter, so each term gets a spread: how many assignments of its variables
// give it each remainder. Operands that share no variable are independent, so the spread of their
// sum or product is a convolution.
//
// Operands that do share variables are made independent by fixing one of those to each remainder in
// turn. That is done as deep in the tree as possible, and separately for each linked group. A
// group's spread depends only on the fixed variables beside it, so it is remembered by their
// remainders.
//
// Cost: modulus^2 a convolution, times modulus for each variable that is fixed around it.
#include "solvers/gets_even/gets_even.h"

#include <string.h>

#include "base/big.h"
#include "base/bits.h"
#include "base/table.h"

enum { MODULUS_BITS = 12, MOST_REMEMBERED_BYTES = 1 << 26, RECORD_BYTES = 160 };

typedef struct {
  FarmRun *run;
  FarmSpread spreads[FARM_MAX_VARIABLES]; // each variable's own
  uint64_t fixed;                         // the set of fixed variables
  FarmTable known;   // by a parent, a group and its neighbours' remainders: the group's counts
  size_t known_room; // in bytes
  uint32_t modulus;
  uint64_t reciprocal;                 // 2^40 / modulus, rounded up
  uint32_t values[FARM_MAX_VARIABLES]; // of the fixed variables
  size_t buffer_limbs;
  uint64_t *spare_buffers; // a list, linked through each buffer's first limb
  uint32_t *occupied;      // scratch for a convolution
} Counter;

// Exact for anything under 2^28, and several times as fast as a division.
static uint32_t reduce(const Counter *counter, uint32_t value) {
  return value - (uint32_t)(value * counter->reciprocal >> 40) * counter->modulus;
}

static uint32_t combine(const Counter *counter, FarmTermKind kind, uint32_t a, uint32_t b) {
  return reduce(counter, kind == TERM_SUM ? a + b : a * b);
}

static uint32_t identity(const Counter *counter, FarmTermKind kind) {
  return reduce(counter, kind == TERM_PRODUCT);
}

// The term's remainder, given that of its variable, its base, or its operands' sum or product.
static uint32_t apply(const Counter *counter, const FarmTerm *term, uint32_t inner) {
  if (term->kind != TERM_POWER) return reduce(counter, term->scale * inner);
  uint32_t power = term->scale;
  for (uint64_t exponent = term->value; exponent; exponent /= 2) {
    if (exponent % 2) power = reduce(counter, power * inner);
    inner = reduce(counter, inner * inner);
    counter->run->ticks += 4;
  }
  return power;
}

// The remainder of a term whose variables are all fixed.
static uint32_t evaluate(const Counter *counter, const FarmTerm *term) {
  counter->run->ticks += 4;
  if (term->kind == TERM_NUMBER) return term->scale;
  if (term->kind == TERM_VARIABLE) return apply(counter, term, counter->values[term->value]);
  uint32_t value = evaluate(counter, term->operands);
  for (const FarmTerm *operand = term->operands->next; operand; operand = operand->next)
    value = combine(counter, term->kind, value, evaluate(counter, operand));
  return apply(counter, term, value);
}

static uint64_t *count_of(const FarmSpread *spread, uint32_t remainder) {
  return spread->counts + remainder * spread->width;
}

// All zero, with room for a total of 2^bits.
static bool new_spread(Counter *counter, size_t bits, FarmSpread *spread) {
  uint64_t *counts = counter->spare_buffers;
  if (counts)
    memcpy(&counter->spare_buffers, counts, sizeof(void *));
  else
    counts = farm_alloc(counter->run, counter->buffer_limbs, sizeof *counts);
  if (!counts) return false;
  *spread = (FarmSpread){counts, bits / 64 + 1, bits};
  memset(counts, 0, counter->modulus * spread->width * sizeof *counts);
  return farm_tick(counter->run, 16 + 2 * spread->width * counter->modulus);
}

static void release(Counter *counter, const FarmSpread *spread) {
  memcpy(spread->counts, &counter->spare_buffers, sizeof(void *));
  counter->spare_buffers = spread->counts;
}

static size_t bits_of(const Counter *counter, uint64_t variables) {
  size_t bits = 0;
  for (; variables; variables &= variables - 1)
    bits += counter->spreads[bits_lowest(variables)].bits;
  return bits;
}

// Adds `factor`, shifted up by `limb` limbs, times one count to another.
FARM_INLINE void add_multiple(const FarmSpread *sum, uint32_t to, const FarmSpread *part,
                              uint32_t from, uint64_t factor, size_t limb) {
  if (sum->width == 1)
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every variable in the tree has a spread
    sum->counts[to] += part->counts[from] * factor;
  else
    farm_big_add_multiple(count_of(sum, to) + limb, sum->width - limb, count_of(part, from),
                          part->width, factor);
}

// The usual case, of one limb and most remainders occupied. It needs no list of those and no
// reduction: a sum is a rotation, and r * s advances by a fixed step as s counts up.
static bool convolve_dense(Counter *counter, FarmTermKind kind, const uint64_t *a,
                           const uint64_t *b, uint64_t *restrict result) {
  size_t modulus = counter->modulus;
  for (size_t r = 0; r < modulus; r++) {
    uint64_t factor = a[r];
    if (factor == 0) continue;
    if (kind == TERM_SUM) {
      for (size_t s = 0; s < modulus - r; s++) result[r + s] += factor * b[s];
      for (size_t s = modulus - r; s < modulus; s++) result[r + s - modulus] += factor * b[s];
    } else {
      for (size_t s = 0, to = 0; s < modulus;
           s++, to = to + r < modulus ? to + r : to + r - modulus)
        result[to] += factor * b[s];
    }
    if (!farm_tick(counter->run, modulus)) return false;
  }
  return true;
}

static bool convolve_any(Counter *counter, FarmTermKind kind, FarmSpread wide, FarmSpread narrow,
                         FarmSpread result) {
  size_t occupied = 0;
  for (uint32_t r = 0; r < counter->modulus; r++) {
    counter->occupied[occupied] = r;
    occupied += count_of(&wide, r)[0] ||
                (wide.width > 1 && farm_big_width(count_of(&wide, r), wide.width) > 1);
  }
  if (result.width == 1 && 2 * occupied > counter->modulus)
    return convolve_dense(counter, kind, narrow.counts, wide.counts, result.counts);
  for (uint32_t r = 0; r < counter->modulus; r++) {
    for (size_t limb = 0; limb < narrow.width; limb++) {
      uint64_t factor = count_of(&narrow, r)[limb];
      if (factor == 0) continue;
      for (size_t i = 0; i < occupied; i++) {
        uint32_t other = counter->occupied[i];
        add_multiple(&result, combine(counter, kind, r, other), &wide, other, factor, limb);
      }
      if (!farm_tick(counter->run, 2 * occupied * result.width)) return false;
    }
  }
  return true;
}

// Replaces *a with the spread of a + b or a * b, and releases b.
static bool convolve(Counter *counter, FarmTermKind kind, FarmSpread *a, const FarmSpread *b) {
  FarmSpread result;
  if (!new_spread(counter, a->bits + b->bits, &result)) return false;
  if (!convolve_any(counter, kind, a->width >= b->width ? *a : *b, a->width >= b->width ? *b : *a,
                    result))
    return false;
  release(counter, a);
  release(counter, b);
  *a = result;
  return true;
}

// The spread of a term whose inner part (see `apply`) has the spread `inner`, once that is combined
// with the remainder `fixed` as operands of this `kind` are.
static bool map_spread(Counter *counter, const FarmTerm *term, FarmTermKind kind, uint32_t fixed,
                       const FarmSpread *inner, FarmSpread *spread) {
  if (!new_spread(counter, inner->bits, spread)) return false;
  for (uint32_t r = 0; r < counter->modulus; r++)
    add_multiple(spread, apply(counter, term, combine(counter, kind, r, fixed)), inner, r, 1, 0);
  return true;
}

// Operands of one sum or product that are linked by unfixed variables.
typedef struct {
  uint64_t variables;
  uint64_t neighbours;  // the fixed variables in its operands
  const FarmTerm *only; // the operand, if there is just one
} Group;

// The group that holds the lowest of the `unfixed` variables.
static Group find_group(Counter *counter, const FarmTerm *parent, uint64_t unfixed) {
  Group group = {bits_only(bits_lowest(unfixed)), 0, NULL};
  for (uint64_t before = 0; before != group.variables;) {
    before = group.variables;
    size_t members = 0;
    for (const FarmTerm *operand = parent->operands; operand; operand = operand->next) {
      counter->run->ticks += 2;
      if ((operand->variables & group.variables) == 0) continue;
      group.variables |= operand->variables & unfixed;
      group.neighbours |= operand->variables & ~unfixed;
      group.only = members++ ? NULL : operand;
    }
  }
  return group;
}

// The size of the largest part into which `variables` fall, given which are linked to each.
static unsigned largest_part(const uint64_t *links, uint64_t variables) {
  unsigned largest = 0;
  while (variables) {
    unsigned size = 0;
    for (uint64_t open = bits_only(bits_lowest(variables)); open; size++) {
      variables &= ~bits_only(bits_lowest(open));
      open = (open | links[bits_lowest(open)]) & variables;
    }
    if (size > largest) largest = size;
  }
  return largest;
}

// Of the shared variables, the one that is linked to the most others. Of equals, the one that cuts
// the group most evenly, as the middle of a chain does.
static unsigned variable_to_fix(Counter *counter, const FarmTerm *parent, uint64_t variables) {
  uint64_t links[FARM_MAX_VARIABLES] = {0}, seen = 0, shared = 0;
  for (const FarmTerm *operand = parent->operands; operand; operand = operand->next) {
    uint64_t own = operand->variables & variables;
    shared |= seen & own, seen |= own;
    for (uint64_t rest = own; rest; rest &= rest - 1)
      links[bits_lowest(rest)] |= own, counter->run->ticks++;
  }
  unsigned best = bits_lowest(shared), best_score = 0;
  for (bool choice = shared & (shared - 1); choice && shared; shared &= shared - 1) {
    unsigned variable = bits_lowest(shared);
    unsigned score = bits_count(links[variable]) * FARM_MAX_VARIABLES -
                     largest_part(links, variables & ~bits_only(variable));
    if (score > best_score) best = variable, best_score = score;
    counter->run->ticks += 2 * bits_count(variables);
  }
  return best;
}

// The sum or product of the operands that hold one of the `scope` variables, or of all if it is 0,
// leaving out those that hold an unfixed one.
static uint32_t fixed_part(Counter *counter, const FarmTerm *parent, uint64_t scope,
                           uint64_t unfixed) {
  uint32_t value = identity(counter, parent->kind);
  for (const FarmTerm *operand = parent->operands; operand; operand = operand->next) {
    counter->run->ticks += 2;
    if ((scope == 0 || (operand->variables & scope)) && (operand->variables & unfixed) == 0)
      value = combine(counter, parent->kind, value, evaluate(counter, operand));
  }
  return value;
}

static bool spread_term(Counter *counter, const FarmTerm *term, uint64_t unfixed,
                        FarmSpread *spread);
static bool spread_operands(Counter *counter, const FarmTerm *parent, uint64_t unfixed,
                            FarmSpread *spread);

// Fixes one of a group's variables to each remainder in turn.
static bool spread_cases(Counter *counter, const FarmTerm *parent, uint64_t variables,
                         FarmSpread *spread) {
  unsigned variable = variable_to_fix(counter, parent, variables);
  const FarmSpread *choices = &counter->spreads[variable];
  uint64_t rest = variables & ~bits_only(variable);
  if (!new_spread(counter, bits_of(counter, variables), spread)) return false;
  counter->fixed |= bits_only(variable);
  for (uint32_t value = 0; value < counter->modulus; value++) {
    const uint64_t *count = count_of(choices, value);
    if (count[farm_big_width(count, choices->width) - 1] == 0) continue;
    counter->values[variable] = value;
    counter->run->states++;
    uint32_t fixed = fixed_part(counter, parent, variables, rest);
    if (!farm_tick(counter->run, 8)) return false;
    if (rest == 0) {
      add_multiple(spread, fixed, choices, value, 1, 0);
      continue;
    }
    FarmSpread part;
    if (!spread_operands(counter, parent, rest, &part)) return false;
    for (size_t limb = 0; limb < choices->width; limb++)
      for (uint32_t r = 0; r < counter->modulus; r++)
        add_multiple(spread, combine(counter, parent->kind, r, fixed), &part, r, count[limb], limb);
    release(counter, &part);
  }
  counter->fixed &= ~bits_only(variable);
  return true;
}

static bool spread_group(Counter *counter, const FarmTerm *parent, Group group,
                         FarmSpread *spread) {
  // The same group comes again only if some fixed variable is not beside it.
  bool recurs = (counter->fixed & ~group.neighbours) &&
                bits_count(group.neighbours) <= 64 / MODULUS_BITS &&
                !(group.only && group.only->kind == TERM_VARIABLE);
  uint64_t key[] = {(uintptr_t)parent, group.variables, 0};
  for (uint64_t rest = recurs ? group.neighbours : 0; rest; rest &= rest - 1)
    key[2] = key[2] << MODULUS_BITS | counter->values[bits_lowest(rest)];
  size_t index = recurs ? farm_table_find(&counter->known, key) : FARM_TABLE_NONE;
  size_t bits = bits_of(counter, group.variables),
         bytes = counter->modulus * (bits / 64 + 1) * sizeof(uint64_t);
  void *copy;
  if (index != FARM_TABLE_NONE) {
    if (!new_spread(counter, bits, spread)) return false;
    memcpy(&copy, farm_table_record(&counter->known, index) + 3, sizeof copy);
    memcpy(spread->counts, copy, bytes);
    return true;
  }
  if (!(group.only ? spread_term(counter, group.only, group.variables, spread)
                   : spread_cases(counter, parent, group.variables, spread)))
    return false;
  if (!recurs || counter->known_room < bytes + RECORD_BYTES) return true;
  counter->known_room -= bytes + RECORD_BYTES;
  copy = farm_alloc(counter->run, bytes, 1);
  index = copy ? farm_table_put(counter->run, &counter->known, key, 3) : FARM_TABLE_NONE;
  if (index == FARM_TABLE_NONE) return false;
  memcpy(copy, spread->counts, bytes);
  memcpy(farm_table_record(&counter->known, index) + 3, &copy, sizeof copy);
  return true;
}

// The spread of the sum or product of the operands that hold unfixed variables.
static bool spread_operands(Counter *counter, const FarmTerm *parent, uint64_t unfixed,
                            FarmSpread *spread) {
  Group group = find_group(counter, parent, unfixed);
  if (!spread_group(counter, parent, group, spread)) return false;
  FarmSpread next;
  while (unfixed &= ~group.variables) {
    group = find_group(counter, parent, unfixed);
    if (!spread_group(counter, parent, group, &next) ||
        !convolve(counter, parent->kind, spread, &next))
      return false;
  }
  return true;
}

// `unfixed` is a subset of the term's variables.
static bool spread_term(Counter *counter, const FarmTerm *term, uint64_t unfixed,
                        FarmSpread *spread) {
  if (unfixed == 0) {
    if (!new_spread(counter, 0, spread)) return false;
    spread->counts[evaluate(counter, term)] = 1;
    return true;
  }
  if (term->kind == TERM_VARIABLE)
    return map_spread(counter, term, TERM_SUM, 0, &counter->spreads[term->value], spread);
  FarmSpread inner;
  bool power = term->kind == TERM_POWER;
  uint32_t fixed = power ? 0 : fixed_part(counter, term, 0, unfixed);
  if (!(power ? spread_term(counter, term->operands, unfixed, &inner)
              : spread_operands(counter, term, unfixed, &inner)) ||
      !map_spread(counter, term, power ? TERM_SUM : term->kind, fixed, &inner, spread))
    return false;
  release(counter, &inner);
  return true;
}

bool farm_gets_even(FarmRun *run, const FarmExpression *expression, const uint32_t *tallies,
                    FarmSpread *result) {
  uint32_t modulus = expression->modulus;
  Counter counter = {.run = run,
                     .known = {.key_words = 3, .record_words = 4},
                     .known_room =
                         farm_min(MOST_REMEMBERED_BYTES, (run->memory_limit - run->bytes) / 4),
                     .modulus = modulus,
                     .reciprocal = ((uint64_t)1 << 40) / modulus + 1,
                     .occupied = farm_alloc(run, modulus, sizeof *counter.occupied)};
  uint64_t *counts = farm_alloc(run, expression->name_count * modulus, sizeof *counts);
  if (!counter.occupied || !counts) return false;
  bool no_choice = false;
  size_t all_bits = 0;
  for (size_t variable = 0; variable < expression->name_count; variable++) {
    uint64_t choices = 0;
    for (size_t at = variable * modulus; at < (variable + 1) * modulus; at++)
      choices += counts[at] = tallies[at];
    no_choice |= choices == 0;
    counter.spreads[variable] =
        (FarmSpread){counts + variable * modulus, 1, choices ? bits_length(choices - 1) : 0};
    all_bits += counter.spreads[variable].bits;
  }
  counter.buffer_limbs = modulus * (all_bits / 64 + 1);
  if (no_choice) return new_spread(&counter, 0, result);
  for (size_t i = 0; i < expression->fold_count; i++) {
    FarmFold fold = expression->folds[i];
    FarmTerm scaled = {.kind = TERM_VARIABLE, .scale = fold.scale};
    FarmSpread part, sum;
    if (!map_spread(&counter, &scaled, TERM_SUM, 0, &counter.spreads[fold.variable], &part))
      return false;
    scaled.scale = identity(&counter, TERM_PRODUCT);
    if (!map_spread(&counter, &scaled, TERM_SUM, 0, &counter.spreads[fold.into], &sum) ||
        !convolve(&counter, TERM_SUM, &sum, &part))
      return false;
    counter.spreads[fold.into] = sum;
  }
  return spread_term(&counter, expression->root, expression->root->variables, result);
}
