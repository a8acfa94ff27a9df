// The wording of a caller's mistakes.
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "binding/call.h"

void farm_raise(FarmCall *call, const char *format, ...) {
  char message[400];
  va_list arguments;
  va_start(arguments, format);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  lua_pushfstring(call->L, "%s: %s", call->function->name, message);
  for (;;) lua_error(call->L); // it never returns, but Lua's header does not say so
}

void farm_expect(FarmCall *call, int index, const char *what, const char *expectation) {
  FarmQuote found = farm_describe(call->L, index);
  farm_raise(call, "%s must be %s, got %s", what, expectation, found.text);
}

FarmQuote farm_quote(const void *text, size_t length) {
  FarmQuote quote = {"'"};
  size_t at = 1, i = 0;
  for (; i < length && at < sizeof quote.text - 16; i++) {
    uint8_t byte = ((const uint8_t *)text)[i];
    at += (size_t)snprintf(quote.text + at, 5, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
  }
  snprintf(quote.text + at, 5, "%s", i < length ? "...'" : "'");
  return quote;
}

static FarmQuote describe_number(lua_State *L, int index) {
  FarmQuote quote;
  int64_t integer;
  double number = (double)lua_tonumber(L, index);
  if (compat_to_integer(L, index, &integer)) {
    snprintf(quote.text, sizeof quote.text, "%" PRId64, integer);
  } else if (isnan(number)) {
    snprintf(quote.text, sizeof quote.text, "nan");
  } else {
    snprintf(quote.text, sizeof quote.text, "%.14g", number);
    if (strtod(quote.text, NULL) != number)
      snprintf(quote.text, sizeof quote.text, "%.17g", number);
    char *comma = strchr(quote.text, ','); // the host's locale may write one
    if (comma) *comma = '.';
  }
  return quote;
}

FarmQuote farm_describe(lua_State *L, int index) {
  FarmQuote quote;
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER) return describe_number(L, index);
  if (type == LUA_TSTRING) {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    FarmQuote quoted = farm_quote(text, farm_min(length, 99));
    snprintf(quote.text, sizeof quote.text, "string %.88s", quoted.text);
  } else if (type == LUA_TBOOLEAN) {
    snprintf(quote.text, sizeof quote.text, "%s", lua_toboolean(L, index) ? "true" : "false");
  } else {
    snprintf(quote.text, sizeof quote.text, "%s%s", type > LUA_TNIL ? "a " : "",
             type > LUA_TNIL ? lua_typename(L, type) : "nil");
  }
  return quote;
}
