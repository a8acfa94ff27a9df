#include "binding/core.h"
#include "binding/read.h"
#include "binding/write.h"
#include "solvers/palindromic_paths/palindromes.h"

enum { STRINGS, PATHS };

static bool push_detail(FarmCall *call, const FarmPartners *partners) {
  lua_State *L = call->L;
  size_t length = partners->grid.last + 1, count = 0;
  FarmPalindromeList list;
  if (!farm_palindrome_list_init(&call->run, &list, partners)) return false;
  lua_newtable(L);
  lua_newtable(L);
  for (; farm_palindrome_list_next(&call->run, &list) && count++ < call->max_items;) {
    if (!farm_reserve(&call->run, 2, FARM_STRING_BYTES + length)) return false;
    lua_pushlstring(L, list.text, length);
    lua_rawseti(L, -3, (int)count);
    lua_pushlstring(L, list.route, length - 1);
    if (!farm_append(call, count - 1)) return false;
  }
  farm_push_detail(call, count);
  lua_insert(L, -3);
  lua_setfield(L, -3, "routes");
  lua_setfield(L, -2, "palindromes");
  return true;
}

static int body(FarmCall *call) {
  static const char *const counts[] = {[STRINGS] = "strings", [PATHS] = "paths", NULL};
  FarmRun *run = &call->run;
  bool paths = farm_choice_option(call, "count", counts) == PATHS;
  uint32_t modulus = (uint32_t)farm_integer_option(call, "modulus", 1, (int64_t)1 << 31, 0);
  FarmLetters letters;
  if (call->stage == FARM_CHECK_OPTIONS ||
      !farm_read_letters(call, &letters, FARM_MAX_PALINDROME_SIDE))
    return 0;
  if (call->stage == FARM_CHECK_INPUT) return 0;

  FarmDiagonals grid = farm_diagonals(&letters);
  FarmPartners partners = {0};
  FarmBig count;
  if ((!paths || call->explain) && !farm_partners_init(run, &partners, &grid)) return 0;
  if (!(paths ? farm_palindrome_paths(run, &grid, modulus, &count)
              : farm_palindrome_strings(run, &partners, &count)))
    return 0;
  if (modulus) count = (FarmBig){{farm_big_remainder(&count, modulus)}};
  farm_push_count(call, count.limbs, FARM_BIG_LIMBS);
  return call->explain && push_detail(call, &partners) ? 2 : 1;
}

const FarmFunction farm_palindromic_paths_function = {
    .name = "palindromic_paths",
    .body = body,
    .options_at = 2,
    .solver = true,
    .own_options = "count modulus ",
};
