// One call from Lua: its options, its run, and its errors.
//
// The body of a call runs protected, and the run is closed after it, however it ends. So the body
// may raise at any point, and all C memory is freed at once.
#ifndef FARM_CALL_H
#define FARM_CALL_H

#include "base/run.h"
#include "binding/compat.h"

typedef enum { FARM_SOLVE, FARM_CHECK_INPUT, FARM_CHECK_OPTIONS } FarmStage;

typedef struct FarmCall FarmCall;

// The arguments are on the Lua stack. A body returns the number of its results. If the run has
// ended it may return anything: the call then gives nil, a message and a code.
typedef int FarmBody(FarmCall *call);

typedef struct {
  const char *name; // in messages
  FarmBody *body;
  int options_at;          // the options are the last argument
  bool solver;             // takes explain, max_items and as_string beside the limits
  const char *own_options; // names, each followed by a space
  const char *unsolvable;  // the message
} FarmFunction;

struct FarmCall {
  FarmRun run; // first, so that the run leads back to the call
  lua_State *L;
  const FarmFunction *function;
  FarmStage stage; // how far a solver goes
  bool explain, as_string;
  size_t max_items;
  int on_progress; // its place on the stack, or 0
  double reported; // when it was last called
  void (*clean_up)(void *subject);
  void *subject;
};

// Pushes a Lua function that makes such a call.
FARM_API void farm_push_function(lua_State *L, const FarmFunction *function, FarmStage stage);

// Pushes one of the function's own options and returns its type, which is nil if it was not given.
FARM_API int farm_option(FarmCall *call, const char *name);

FARM_API bool farm_flag_option(FarmCall *call, const char *name, bool otherwise);
FARM_API int64_t farm_integer_option(FarmCall *call, const char *name, int64_t least, int64_t most,
                                     int64_t otherwise);

// The index of the option's value in `choices`, which ends with NULL. The default is the first.
FARM_API size_t farm_choice_option(FarmCall *call, const char *name, const char *const *choices);

// errors.c: raises "function: message". The format is printf's.
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
FARM_API _Noreturn void
farm_raise(FarmCall *call, const char *format, ...);

// Raises "function: what must be expectation, got value".
FARM_API _Noreturn void farm_expect(FarmCall *call, int index, const char *what,
                                    const char *expectation);

// Text for a message. It is short, and has no control characters, whatever the value.
typedef struct {
  char text[96];
} FarmQuote;

FARM_API FarmQuote farm_quote(const void *text, size_t length);
FARM_API FarmQuote farm_describe(lua_State *L, int index);

#endif
