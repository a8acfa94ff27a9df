// Idea: only remainders matter, so each term gets a spread: how many assignments of its variables
// give it each remainder. Operands that share no variable are independent, so the spread of their
// sum or product is a convolution.
//
// Operands that do share variables are made independent by fixing one of those to each remainder in
// turn. That is done as deep in the tree as possible, and separately for each linked group.
//
// Cost: modulus^2 a convolution, times modulus for each variable that is fixed around it.
#include "solvers/gets_even/gets_even.h"

#include <string.h>

#include "base/big.h"
#include "base/bits.h"

enum { SMALL_MODULUS = 16 };

typedef struct {
  FarmRun *run;
  const uint32_t *tallies;
  uint32_t modulus;
  uint64_t reciprocal;                 // 2^40 / modulus, rounded up
  uint32_t values[FARM_MAX_VARIABLES]; // of the fixed variables
  size_t bits[FARM_MAX_VARIABLES];     // each has at most 2^bits values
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

// A negation or a power, of an operand with this remainder.
static uint32_t apply(const Counter *counter, const FarmTerm *term, uint32_t operand) {
  if (term->kind == TERM_NEGATION) return reduce(counter, counter->modulus - operand);
  uint32_t power = reduce(counter, 1);
  for (uint64_t exponent = term->value; exponent; exponent /= 2) {
    if (exponent % 2) power = reduce(counter, power * operand);
    operand = reduce(counter, operand * operand);
    counter->run->ticks += 4;
  }
  return power;
}

// The remainder of a term whose variables are all fixed.
static uint32_t evaluate(const Counter *counter, const FarmTerm *term) {
  counter->run->ticks += 4;
  if (term->kind == TERM_NUMBER) return (uint32_t)term->value;
  if (term->kind == TERM_VARIABLE) return counter->values[term->value];
  uint32_t value = evaluate(counter, term->operands);
  if (term->kind == TERM_NEGATION || term->kind == TERM_POWER) return apply(counter, term, value);
  for (const FarmTerm *operand = term->operands->next; operand; operand = operand->next)
    value = combine(counter, term->kind, value, evaluate(counter, operand));
  return value;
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
  for (; variables; variables &= variables - 1) bits += counter->bits[bits_lowest(variables)];
  return bits;
}

FARM_INLINE void add_multiple(FarmSpread *sum, uint32_t to, const FarmSpread *part, uint32_t from,
                              uint64_t factor) {
  if (sum->width == 1)
    sum->counts[to] += part->counts[from] * factor;
  else
    farm_big_add_multiple(count_of(sum, to), sum->width, count_of(part, from), part->width, factor);
}

// The usual case, of one limb and few remainders. It needs no list of the occupied ones and no
// reduction, since r + s and r * s both advance by a fixed step as s counts up.
static void convolve_small(uint32_t modulus, FarmTermKind kind, const uint64_t *a,
                           const uint64_t *b, uint64_t *result) {
  for (uint32_t r = 0; r < modulus; r++) {
    uint64_t factor = a[r];
    uint32_t to = kind == TERM_SUM ? r : 0, step = kind == TERM_SUM ? 1 : r;
    for (uint32_t s = 0; s < modulus; s++) {
      result[to] += factor * b[s];
      to += to + step < modulus ? step : step - modulus;
    }
  }
}

static bool convolve_any(Counter *counter, FarmTermKind kind, FarmSpread wide, FarmSpread narrow,
                         FarmSpread result) {
  size_t occupied = 0;
  for (uint32_t r = 0; r < counter->modulus; r++) {
    counter->occupied[occupied] = r;
    occupied += count_of(&wide, r)[0] ||
                (wide.width > 1 && farm_big_width(count_of(&wide, r), wide.width) > 1);
  }
  for (uint32_t r = 0; r < counter->modulus; r++) {
    for (size_t limb = 0; limb < narrow.width; limb++) {
      uint64_t factor = count_of(&narrow, r)[limb];
      if (factor == 0) continue;
      for (size_t i = 0; i < occupied; i++) {
        uint32_t other = counter->occupied[i];
        uint64_t *sum = count_of(&result, combine(counter, kind, r, other));
        if (result.width == 1)
          *sum += wide.counts[other] * factor;
        else
          farm_big_add_multiple(sum + limb, result.width - limb, count_of(&wide, other), wide.width,
                                factor);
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
  if (result.width == 1 && counter->modulus <= SMALL_MODULUS)
    convolve_small(counter->modulus, kind, a->counts, b->counts, result.counts);
  else if (!convolve_any(counter, kind, a->width >= b->width ? *a : *b,
                         a->width >= b->width ? *b : *a, result))
    return false;
  release(counter, a);
  release(counter, b);
  *a = result;
  return true;
}

// Replaces a spread with that of a term made from it: its negation or power, or its sum or product
// with the remainder `fixed`.
static bool map_spread(Counter *counter, const FarmTerm *term, uint32_t fixed, FarmSpread *spread) {
  FarmSpread result;
  if (!new_spread(counter, spread->bits, &result)) return false;
  bool unary = term->kind == TERM_NEGATION || term->kind == TERM_POWER;
  for (uint32_t r = 0; r < counter->modulus; r++)
    add_multiple(&result, unary ? apply(counter, term, r) : combine(counter, term->kind, r, fixed),
                 spread, r, 1);
  release(counter, spread);
  *spread = result;
  return true;
}

// Operands of one sum or product that are linked by unfixed variables.
typedef struct {
  uint64_t variables;
  const FarmTerm *only; // the operand, if there is just one
} Group;

// The group that holds the lowest of the `unfixed` variables.
static Group find_group(Counter *counter, const FarmTerm *parent, uint64_t unfixed) {
  Group group = {bits_only(bits_lowest(unfixed)), NULL};
  for (uint64_t before = 0; before != group.variables;) {
    before = group.variables;
    size_t members = 0;
    for (const FarmTerm *operand = parent->operands; operand; operand = operand->next) {
      counter->run->ticks += 2;
      if ((operand->variables & group.variables) == 0) continue;
      group.variables |= operand->variables & unfixed;
      group.only = members++ ? NULL : operand;
    }
  }
  return group;
}

// The variable in the most operands. Of equals, the middle one, which cuts a chain in half.
static unsigned most_shared(const FarmTerm *parent, uint64_t variables) {
  unsigned ties[FARM_MAX_VARIABLES] = {0}, tie_count = 0, most = 0;
  for (; variables; variables &= variables - 1) {
    unsigned variable = bits_lowest(variables), uses = 0;
    for (const FarmTerm *operand = parent->operands; operand; operand = operand->next)
      uses += operand->variables >> variable & 1;
    if (uses > most) most = uses, tie_count = 0;
    if (uses == most) ties[tie_count++] = variable;
  }
  return ties[tie_count / 2];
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
static bool spread_operands(Counter *counter, const FarmTerm *parent, uint32_t fixed,
                            uint64_t unfixed, FarmSpread *spread);

static bool spread_group(Counter *counter, const FarmTerm *parent, Group group,
                         FarmSpread *spread) {
  if (group.only) return spread_term(counter, group.only, group.variables, spread);
  unsigned variable = most_shared(parent, group.variables);
  uint64_t rest = group.variables & ~bits_only(variable);
  if (!new_spread(counter, bits_of(counter, group.variables), spread)) return false;
  for (uint32_t value = 0; value < counter->modulus; value++) {
    uint64_t choices = counter->tallies[variable * counter->modulus + value];
    if (choices == 0) continue;
    counter->values[variable] = value;
    counter->run->states++;
    uint32_t fixed = fixed_part(counter, parent, group.variables, rest);
    if (!farm_tick(counter->run, 8)) return false;
    if (rest == 0) {
      spread->counts[fixed] += choices;
      continue;
    }
    FarmSpread part;
    if (!spread_operands(counter, parent, fixed, rest, &part)) return false;
    for (uint32_t r = 0; r < counter->modulus; r++) add_multiple(spread, r, &part, r, choices);
    release(counter, &part);
  }
  return true;
}

// The spread of the operands that hold unfixed variables, combined with the remainder `fixed`.
static bool spread_operands(Counter *counter, const FarmTerm *parent, uint32_t fixed,
                            uint64_t unfixed, FarmSpread *spread) {
  Group group = find_group(counter, parent, unfixed);
  if (!spread_group(counter, parent, group, spread)) return false;
  FarmSpread next;
  while (unfixed &= ~group.variables) {
    group = find_group(counter, parent, unfixed);
    if (!spread_group(counter, parent, group, &next) ||
        !convolve(counter, parent->kind, spread, &next))
      return false;
  }
  if (fixed == identity(counter, parent->kind)) return true;
  return map_spread(counter, parent, fixed, spread);
}

// `unfixed` is a subset of the term's variables.
static bool spread_term(Counter *counter, const FarmTerm *term, uint64_t unfixed,
                        FarmSpread *spread) {
  if (unfixed && (term->kind == TERM_SUM || term->kind == TERM_PRODUCT))
    return spread_operands(counter, term, fixed_part(counter, term, 0, unfixed), unfixed, spread);
  if (unfixed && term->kind != TERM_VARIABLE)
    return spread_term(counter, term->operands, unfixed, spread) &&
           map_spread(counter, term, 0, spread);
  if (!new_spread(counter, bits_of(counter, unfixed), spread)) return false;
  if (unfixed == 0) {
    spread->counts[evaluate(counter, term)] = 1;
  } else {
    const uint32_t *tally = counter->tallies + term->value * counter->modulus;
    for (uint32_t r = 0; r < counter->modulus; r++) spread->counts[r] = tally[r];
  }
  return true;
}

bool farm_gets_even(FarmRun *run, const FarmExpression *expression, const uint32_t *tallies,
                    FarmSpread *result) {
  uint32_t modulus = expression->modulus;
  Counter counter = {.run = run,
                     .tallies = tallies,
                     .modulus = modulus,
                     .reciprocal = ((uint64_t)1 << 40) / modulus + 1,
                     .occupied = farm_alloc(run, modulus, sizeof *counter.occupied)};
  if (!counter.occupied) return false;
  bool no_choice = false;
  for (size_t variable = 0; variable < expression->name_count; variable++) {
    uint64_t choices = 0;
    for (uint32_t r = 0; r < modulus; r++) choices += tallies[variable * modulus + r];
    no_choice |= choices == 0;
    counter.bits[variable] = choices ? bits_length(choices - 1) : 0;
  }
  uint64_t variables = expression->root->variables;
  counter.buffer_limbs = modulus * (bits_of(&counter, variables) / 64 + 1);
  return no_choice ? new_spread(&counter, 0, result)
                   : spread_term(&counter, expression->root, variables, result);
}
