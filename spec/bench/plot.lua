-- Sweeps each size, shape of input and option over its range, and plots the time.
--
-- A sweep is a name, its steps, and `make`. `make(step)` returns the call to time, which takes a table of options to
-- add to, and the number of cells, bales or values in its input. Sweeps of size are named `growth-`.
local measure = require "spec.bench.measure"
local probe = require "probe"

local SECONDS, CLIFF, MARKS_A_DECADE = 2, 10, 6

local function time_call(call)
  local function limited()
    return (select(3, call { time_limit = SECONDS }))
  end
  collectgarbage()
  local first, watch, code = measure.once(function()
    local watch, code = probe(limited)
    assert(not watch.raised, code)
    return watch, code
  end)
  return first > SECONDS / 10 and first or measure.best(limited, 0.02), watch.peak, code
end

local function plot(name, steps, make)
  local print_row = measure.table(name, "step", "time", "ns/item", "bytes/item", "")
  local before, items_before
  for _, step in ipairs(steps) do
    local call, items = make(step)
    local seconds, bytes, code = time_call(call)
    -- A larger input may cost as much more as it is larger.
    local rise = before and seconds / before / math.max(1, items / items_before) or 1
    local fall = before and before / seconds / math.max(1, items_before / items) or 1
    local bar = ("#"):rep(math.floor(math.log(seconds * 1e6 + 1, 10) * MARKS_A_DECADE))
    print_row(
      tostring(step):sub(1, 22),
      measure.time(seconds),
      ("%.2f"):format(seconds * 1e9 / items),
      ("%.2f"):format(bytes / items),
      ("  %-40s%s %s"):format(bar, math.max(rise, fall) >= CLIFF and "CLIFF" or "", code or "")
    )
    before, items_before = seconds, items
  end
end

return function(wanted)
  for _, part in ipairs { "brigade", "moocryption", "gets_even", "haybales", "palindromes", "seals", "field" } do
    require("spec.bench.sweeps." .. part)(function(name, steps, make)
      if wanted(name) then plot(name, steps, make) end
    end)
  end
end
