#include "solvers/moocryption/moocryption.h"

#include "binding/core.h"
#include "binding/read.h"
#include "binding/write.h"

static FarmWord read_word(FarmCall *call) {
  static const char *const ciphers[] = {[FARM_DERANGEMENT] = "derangement",
                                        [FARM_ANY_CIPHER] = "any",
                                        [FARM_NO_CIPHER] = "none",
                                        NULL};
  FarmWord word = {.length = 3, .cipher = (FarmCipher)farm_choice_option(call, "cipher", ciphers)};
  int type = farm_option(call, "word");
  const char *text = type == LUA_TSTRING ? lua_tolstring(call->L, -1, &word.length) : "MOO";
  bool valid =
      (type == LUA_TNIL || type == LUA_TSTRING) && word.length >= 2 && word.length <= FARM_MAX_WORD;
  for (size_t i = 0; i < word.length && valid; i++) {
    word.letters[i] = farm_letter_code((uint8_t)text[i]);
    valid = word.letters[i] != 0;
  }
  if (!valid) farm_expect(call, -1, "word", "a string of 2 to 64 letters from A to Z");
  return word;
}

static void set_key(lua_State *L, const FarmWord *word, const FarmDecryption *best) {
  lua_newtable(L);
  for (size_t i = 0; i < word->length; i++) {
    const char plain[] = {farm_letter_name(word->letters[i]), '\0'};
    farm_set_character(L, plain, farm_letter_name(best->key[word->letters[i]]));
  }
  lua_setfield(L, -2, "key");
}

static int body(FarmCall *call) {
  lua_State *L = call->L;
  FarmWord word = read_word(call);
  FarmLetters grid;
  if (call->stage == FARM_CHECK_OPTIONS || !farm_read_letters(call, &grid, FARM_MAX_CELLS))
    return 0;
  FarmDecryption best;
  if (call->stage == FARM_CHECK_INPUT || !farm_moocryption(&call->run, &grid, &word, &best))
    return 0;
  farm_push_count(call, &best.count, 1);
  if (!call->explain) return 1;

  size_t count = farm_push_detail(call, best.count);
  if (best.count > 0) set_key(L, &word, &best);
  const FarmMatch *matches = farm_moocryption_matches(&call->run, &grid, &word, &best, count);
  if (!matches || !farm_push_list(call, count, FARM_TABLE_BYTES)) return 0;
  for (size_t i = 0; i < count; i++) {
    farm_push_cell(L, matches[i].start, 1);
    lua_pushstring(L, matches[i].direction->name);
    lua_setfield(L, -2, "direction");
    if (!farm_append(call, i)) return 0;
  }
  lua_setfield(L, -2, "matches");
  return 2;
}

const FarmFunction farm_moocryption_function = {
    .name = "moocryption",
    .body = body,
    .options_at = 2,
    .solver = true,
    .own_options = "word cipher ",
};
