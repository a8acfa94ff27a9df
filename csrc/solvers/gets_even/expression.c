// A recursive-descent parser for
//
//   sum     = product { ("+" | "-") product }
//   product = signed { "*" signed | power }     the bare power must start with a bracket, or with a
//   signed  = { "-" } power                     name that follows no other name
//   power   = atom [ "^" digits ]
//   atom    = digits | name | "(" sum ")"
#include "solvers/gets_even/expression.h"

#include <string.h>

#include "base/bits.h"
#include "base/scan.h"

typedef struct {
  FarmRun *run;
  FarmExpression *expression;
  const char *text, *at;
  FarmTerm *spare;
  unsigned depth;
  bool after_name;
} Parser;

static char peek(Parser *parser) {
  parser->at += strspn(parser->at, " \t\r\n");
  return *parser->at;
}

static bool accept(Parser *parser, char symbol) {
  if (peek(parser) != symbol) return false;
  parser->at++;
  parser->after_name = false;
  return true;
}

static FarmTerm *expect(Parser *parser, const char *what) {
  parser->expression->expected = what;
  parser->expression->error_at = (size_t)(parser->at - parser->text);
  return NULL;
}

// `operands` may be a chain.
static FarmTerm *make(Parser *parser, FarmTermKind kind, uint64_t value, FarmTerm *operands) {
  FarmTerm *term = parser->spare++;
  *term = (FarmTerm){.kind = kind, .value = value, .operands = operands};
  if (kind == TERM_VARIABLE) term->variables = bits_only((size_t)value);
  for (; operands; operands = operands->next) term->variables |= operands->variables;
  return term;
}

size_t farm_expression_find(const FarmExpression *expression, FarmName name) {
  size_t index = 0;
  for (; index < expression->name_count; index++) {
    FarmName known = expression->names[index];
    if (known.length == name.length && memcmp(known.text, name.text, name.length) == 0) break;
  }
  return index;
}

static FarmTerm *parse_name(Parser *parser) {
  FarmExpression *expression = parser->expression;
  FarmName name = {parser->at, 0};
  while (farm_is_letter(name.text[name.length]) || farm_is_digit(name.text[name.length]))
    name.length++;
  size_t index = farm_expression_find(expression, name);
  if (index == FARM_MAX_VARIABLES)
    return expect(parser, "at most " FARM_DIGITS(FARM_MAX_VARIABLES) " different names");
  if (index == expression->name_count) expression->names[expression->name_count++] = name;
  parser->at += name.length;
  parser->after_name = true;
  return make(parser, TERM_VARIABLE, index, NULL);
}

static FarmTerm *parse_sum(Parser *parser);

static FarmTerm *parse_atom(Parser *parser) {
  if (farm_is_letter(peek(parser))) return parse_name(parser);
  if (farm_is_digit(*parser->at)) {
    uint64_t remainder = 0;
    for (; farm_is_digit(*parser->at); parser->at++)
      remainder = (remainder * 10 + (uint64_t)(*parser->at - '0')) % parser->expression->modulus;
    return make(parser, TERM_NUMBER, remainder, NULL);
  }
  if (*parser->at == '(' && parser->depth == FARM_MAX_NESTING)
    return expect(parser, "brackets at most " FARM_DIGITS(FARM_MAX_NESTING) " deep");
  if (!accept(parser, '(')) return expect(parser, "a number, a name or '('");
  parser->depth++;
  FarmTerm *inner = parse_sum(parser);
  parser->depth--;
  return !inner || accept(parser, ')') ? inner : expect(parser, "an operator or ')'");
}

static FarmTerm *parse_power(Parser *parser) {
  FarmTerm *base = parse_atom(parser);
  if (!base || !accept(parser, '^')) return base;
  bool unsigned_number = farm_is_digit(peek(parser));
  FarmScanner scanner = {(const uint8_t *)parser->at, (const uint8_t *)parser->at, parser->run};
  int64_t exponent;
  if (!unsigned_number || !farm_scan_number(&scanner, &exponent) || exponent > FARM_MAX_NUMBER)
    return expect(parser, "an exponent from 0 to 2^52");
  parser->at = (const char *)scanner.at;
  if (peek(parser) == '^') return expect(parser, "only one exponent, or brackets as in (a^2)^3");
  return make(parser, TERM_POWER, (uint64_t)exponent, base);
}

static FarmTerm *parse_signed(Parser *parser) {
  bool negative = false;
  while (accept(parser, '-')) negative = !negative;
  FarmTerm *term = parse_power(parser);
  return term && negative ? make(parser, TERM_NEGATION, 0, term) : term;
}

static FarmTerm *parse_product(Parser *parser) {
  FarmTerm *first = parse_signed(parser), *last = first;
  while (last && (accept(parser, '*') || *parser->at == '(' ||
                  (farm_is_letter(*parser->at) && !parser->after_name)))
    last = last->next = parse_signed(parser);
  if (!last) return NULL;
  return first->next ? make(parser, TERM_PRODUCT, 0, first) : first;
}

// A minus sign is left for the next product, whose first factor it negates.
static FarmTerm *parse_sum(Parser *parser) {
  FarmTerm *first = parse_product(parser), *last = first;
  while (last && (accept(parser, '+') || *parser->at == '-'))
    last = last->next = parse_product(parser);
  if (!last) return NULL;
  return first->next ? make(parser, TERM_SUM, 0, first) : first;
}

bool farm_expression_parse(FarmRun *run, FarmExpression *expression, const char *text,
                           size_t length, uint32_t modulus) {
  expression->modulus = modulus;
  expression->name_count = 0;
  expression->expected = NULL;
  // Leaves, powers and negations each take a character, and chains are fewer than leaves.
  Parser parser = {run, expression, text, text, farm_alloc(run, 2 * length, sizeof(FarmTerm)),
                   0,   false};
  if (!parser.spare) return false;
  expression->root = parse_sum(&parser);
  if (expression->root && parser.at != text + length)
    expression->root = expect(&parser, "an operator or the end");
  return expression->root != NULL;
}
