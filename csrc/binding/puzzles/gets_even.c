#include "solvers/gets_even/gets_even.h"

#include <stdio.h>

#include "base/bits.h"
#include "base/scan.h"
#include "binding/core.h"
#include "binding/read.h"
#include "binding/write.h"

enum { LISTS = 1 };

// The text stays on the stack, since the names point into it. Returns whether it is the default.
static bool read_expression(FarmCall *call, FarmExpression *expression, uint32_t modulus) {
  static const char contest[] = "(B+E+S+S+I+E)(G+O+E+S)(M+O+O)";
  int type = farm_option(call, "expression");
  if (type != LUA_TNIL && type != LUA_TSTRING) farm_expect(call, -1, "expression", "a string");
  size_t length = sizeof contest - 1;
  const char *text = type == LUA_TNIL ? contest : lua_tolstring(call->L, -1, &length);
  if (length > FARM_MAX_EXPRESSION)
    farm_raise(call, "expression is too long: the limit is %d characters", FARM_MAX_EXPRESSION);
  if (!farm_expression_parse(&call->run, expression, text, length, modulus) &&
      expression->expected) {
    size_t at = expression->error_at;
    FarmQuote found = farm_quote(text + at, farm_min(length - at, 1));
    farm_raise(call, "expression: column %zu: expected %s, got %s", at + 1, expression->expected,
               at < length ? found.text : "the end");
  }
  return type == LUA_TNIL;
}

// The variable that the key below the top of the stack names.
static size_t read_name(FarmCall *call, const FarmExpression *expression, bool ignore_case) {
  if (lua_type(call->L, -2) != LUA_TSTRING) farm_expect(call, -2, "a variable's name", "a string");
  FarmName name;
  name.text = lua_tolstring(call->L, -2, &name.length);
  char upper = farm_letter_name(farm_letter_code((uint8_t)name.text[0]));
  size_t variable = farm_expression_find(
      expression, ignore_case && name.length == 1 ? (FarmName){&upper, 1} : name);
  if (variable < expression->name_count) return variable;
  FarmQuote quote = farm_quote(name.text, name.length);
  farm_raise(call, "variable %s has a list, but does not appear in the expression", quote.text);
}

static FarmQuote variable_text(const FarmExpression *expression, size_t variable) {
  FarmQuote quote = {"variable "};
  FarmName name = expression->names[variable];
  for (size_t i = 0; i < farm_min(name.length, 40); i++) quote.text[9 + i] = name.text[i];
  return quote;
}

// Tallies the list on top of the stack by remainder, and returns its length.
static size_t tally_list(FarmCall *call, const char *place, size_t limit, uint32_t modulus,
                         uint32_t *tally) {
  lua_State *L = call->L;
  int list = lua_gettop(L);
  size_t length = farm_read_length(call, list, (FarmPlace){place, 0}, limit);
  if (length > limit) farm_raise(call, "too many values: the limit is %d in all", FARM_MAX_VALUES);
  for (size_t i = 1; i <= length && farm_tick(&call->run, 16); i++) {
    int64_t value;
    if (!farm_to_integer(L, compat_item(L, list, i), -FARM_MAX_NUMBER, FARM_MAX_NUMBER, &value)) {
      char what[96];
      snprintf(what, sizeof what, "%.60s: value %zu", place, i);
      farm_expect_integer(call, what, -FARM_MAX_NUMBER, FARM_MAX_NUMBER);
    }
    lua_pop(L, 1);
    int64_t remainder = value % modulus;
    tally[remainder + (remainder < 0 ? modulus : 0)]++;
  }
  return length;
}

static uint32_t *read_lists(FarmCall *call, const FarmExpression *expression, bool ignore_case) {
  lua_State *L = call->L;
  if (!lua_istable(L, LISTS))
    farm_expect(call, LISTS, "the input", "a table of lists, such as { B = { 2, 3 }, ... }");
  uint32_t modulus = expression->modulus;
  uint32_t *tallies =
      farm_alloc_zeroed(&call->run, expression->name_count * modulus, sizeof *tallies);
  if (!tallies) return NULL;
  uint64_t missing = expression->root->variables;
  size_t values = 0;
  for (lua_pushnil(L); lua_next(L, LISTS); lua_pop(L, 1)) {
    size_t variable = read_name(call, expression, ignore_case);
    FarmQuote place = variable_text(expression, variable);
    if (!(missing & bits_only(variable)))
      farm_raise(call, "%s must have one list, got two", place.text);
    missing ^= bits_only(variable);
    values += tally_list(call, place.text, FARM_MAX_VALUES - values, modulus,
                         tallies + variable * modulus);
    if (call->run.status != FARM_OK) return NULL;
  }
  if (missing == 0) return tallies;
  FarmQuote place = variable_text(expression, bits_lowest(missing));
  farm_raise(call, "%s must have a list of values, got none", place.text);
}

// Checking the options also tells the file reader which names to expect.
static int push_names(FarmCall *call, const FarmExpression *expression) {
  lua_createtable(call->L, (int)expression->name_count, 0);
  for (size_t i = 0; i < expression->name_count; i++) {
    lua_pushlstring(call->L, expression->names[i].text, expression->names[i].length);
    lua_rawseti(call->L, -2, (int)i + 1);
  }
  return 1;
}

static int body(FarmCall *call) {
  uint32_t modulus = (uint32_t)farm_integer_option(call, "modulus", 1, FARM_MAX_MODULUS, 2);
  size_t remainder = (size_t)farm_integer_option(call, "remainder", 0, modulus - 1, 0);
  FarmExpression expression;
  bool ignore_case = read_expression(call, &expression, modulus);
  if (call->run.status != FARM_OK) return 0;
  if (call->stage == FARM_CHECK_OPTIONS) return push_names(call, &expression);
  const uint32_t *tallies = read_lists(call, &expression, ignore_case);
  FarmSpread spread;
  if (!tallies || call->stage == FARM_CHECK_INPUT ||
      !farm_gets_even(&call->run, &expression, tallies, &spread))
    return 0;
  farm_push_count(call, spread.counts + remainder * spread.width, spread.width);
  if (!call->explain) return 1;

  farm_push_detail(call, 0);
  if (!farm_reserve(&call->run, modulus, FARM_STRING_BYTES + 20 * spread.width)) return 0;
  lua_createtable(call->L, (int)modulus - 1, 1);
  for (size_t r = 0; r < modulus && farm_tick(&call->run, 32); r++) {
    farm_push_count(call, spread.counts + r * spread.width, spread.width);
    lua_rawseti(call->L, -2, (int)r);
  }
  lua_setfield(call->L, -2, "counts");
  return 2;
}

const FarmFunction farm_gets_even_function = {
    .name = "gets_even",
    .body = body,
    .options_at = 2,
    .solver = true,
    .own_options = "expression modulus remainder ",
};
