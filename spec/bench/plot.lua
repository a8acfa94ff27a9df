-- Time and peak memory at the usual size and at ten times as many cells, bales or values.
local baselines = require "baselines"
local farm = require "farm"
local inputs = require "spec.bench.inputs"
local measure = require "spec.bench.measure"
local probe = require "probe"

-- The work of count = "paths" grows as the side cubed, so its ten times is ten times that.
local function side_of(items, power)
  return math.floor(items ^ (1 / (power or 2)) + 0.5)
end

local function square(characters, first, last)
  return function(items)
    return inputs.corners(inputs.noise(1, side_of(items), side_of(items), characters), first, last)
  end
end

local function line(across, characters, first, last)
  return function(items)
    local text = inputs.corners(inputs.noise(1, 1, items, characters), first, last)[1]
    return across and { text } or (text:gsub(".", "%0\n"))
  end
end

local function bales(order)
  return function(items)
    return inputs.bales(items, order)
  end
end

local CELLS, ALPHABET = 2048 * 2048, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

local ROWS = {
  { "brigade-rocks", "bucket_brigade", CELLS, square("....R", "L", "B") },
  {
    "brigade-spiral",
    "bucket_brigade",
    512 * 512,
    function(items)
      return inputs.spiral(side_of(items))
    end,
  },
  { "brigade-many", "bucket_brigade", CELLS, square("LB.R", "L", "B") },
  { "brigade-row", "bucket_brigade", CELLS, line(true, ".", "L", "B") },
  { "brigade-column", "bucket_brigade", 512 * 512, line(false, ".", "L", "B") },
  { "moo-26", "moocryption", CELLS, square(ALPHABET, "A", "A") },
  { "moo-one-letter", "moocryption", CELLS, square("A", "A", "A") },
  { "moo-row", "moocryption", CELLS, line(true, ALPHABET, "A", "A") },
  { "moo-column", "moocryption", 512 * 512, line(false, ALPHABET, "A", "A") },
  { "bales-random", "haybales", 400000, bales "random" },
  { "bales-nested", "haybales", 400000, bales "nested" },
  { "bales-sorted", "haybales", 400000, bales "sorted" },
  { "bales-reversed", "haybales", 400000, bales "reversed" },
  {
    "even-values",
    "gets_even",
    70000,
    function(items)
      return (inputs.values(math.floor(items / 7)))
    end,
  },
  {
    "paths-one-letter",
    "palindromic_paths",
    460 ^ 3,
    function(items)
      return inputs.noise(1, side_of(items, 3), side_of(items, 3), "A")
    end,
    { count = "paths", modulus = 1000000007 },
  },
}

return function(wanted)
  local print_row = measure.table(
    "Growth (memory is the peak beyond the input)",
    "row",
    "items",
    "time",
    "at 10x",
    "factor",
    "floor factor",
    "bytes/item",
    "at 10x"
  )
  for _, row in ipairs(ROWS) do
    if wanted("growth-" .. row[1]) then
      local times, floors, bytes = {}, {}, {}
      for i, items in ipairs { row[3], 10 * row[3] } do
        local input = row[4](items)
        local function solve()
          return assert(farm[row[2]](input, row[5]))
        end
        collectgarbage()
        floors[i] = measure.best(function()
          return baselines.floor { input, input.B }
        end, 0.02)
        times[i], bytes[i] = measure.best(solve), ("%.2f"):format(probe(solve).peak / items)
      end
      print_row(
        row[1],
        ("%.0f"):format(row[3]),
        measure.time(times[1]),
        measure.time(times[2]),
        ("%.1f"):format(times[2] / times[1]),
        ("%.1f"):format(floors[2] / floors[1]),
        bytes[1],
        bytes[2]
      )
    end
  end
end
