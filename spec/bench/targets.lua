-- Farm against the C baselines. Each row's `make(seed)` returns one input's `farm(core)`, a list of
-- baselines, of which the fastest counts, and the lists whose reading is the floor. The baselines start from
-- ready arrays, so the floor is added to their time. Times are geometric means over the row's seeds.
local baselines = require "baselines"
local farm = require "farm"
local grids = require "farm.grids"
local inputs = require "spec.bench.inputs"
local measure = require "spec.bench.measure"

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

-- A baseline with its arguments.
local function rival(name, ...)
  local arguments = { ... }
  return function()
    return baselines[name](table.unpack(arguments))
  end
end

local function searches(cells, width, wall, ends)
  return {
    rival("steps", cells, width, wall, ends),
    rival("search", cells:gsub("[LB]", "."), width, false, ends, true),
    rival("search", cells:gsub("[LB]", "."), width, false, ends, true, true),
  }
end

local function brigade(rows)
  local cells = table.concat(rows)
  return function(core)
    return core.bucket_brigade.solve(rows) + 1
  end,
    searches(cells, #rows[1], "R", { cells:find "L" - 1, cells:find "B" - 1 }),
    rows
end

local QUERIES = 200

local function field(rows, seed)
  local random, cells, ends, fields = require("farm.random").new(seed), {}, {}, {}
  local whole = farm.field(rows, { blocked = "#" })
  while #cells < 2 * QUERIES do
    local cell = { row = random:int(1, #rows), col = random:int(1, #rows) }
    if not whole:get(cell) then
      cells[#cells + 1], ends[#ends + 1] = cell, (cell.row - 1) * #rows + cell.col - 1
    end
  end
  return function(core)
    fields[core] = fields[core] or core.field(rows, { blocked = "#" })
    local total, prepared = 0, fields[core]
    for i = 1, #cells, 2 do
      total = total + (prepared:distance(cells[i], cells[i + 1]) or -1)
    end
    return total
  end,
    searches(table.concat(rows), #rows, "#", ends)
end

local function palindromes(rows, options, ...)
  local rivals = {}
  for i, name in ipairs { ... } do
    rivals[i] = rival(name, table.concat(rows), #rows[1])
  end
  return function(core)
    return core.palindromic_paths.solve(rows, options)
  end, rivals, rows
end

-- The flat tally stops at five letters, so for a longer word it answers another question.
local function word_search(name, side, alphabet, word)
  local function make(seed)
    local rows = inputs.letters(seed, side, side, alphabet)
    local cells, options = table.concat(rows, "@") .. "@", word and { word = word, cipher = "any" }
    local rivals = word and { rival("flat_tally", cells, side + 1, math.min(#word, 5)) }
      or { rival("moocryption", cells, side + 1), rival("moocryption_branchless", cells, side + 1) }
    return function(core)
      return core.moocryption.solve(rows, options)
    end, rivals, rows
  end
  return { name, make = make, unchecked = word and #word > 5 }
end

local ROWS = {
  {
    "brigade-rocks",
    seeds = 8,
    make = function(seed)
      local rows
      repeat
        rows, seed = inputs.corners(inputs.noise(seed, 2048, 2048, "....R"), "L", "B"), seed + 100
      until farm.bucket_brigade(rows)
      return brigade(rows)
    end,
  },
  {
    "brigade-maze",
    seeds = 8,
    make = function(seed)
      return brigade(inputs.maze(seed, 512))
    end,
  },
  {
    "brigade-maze-branching",
    seeds = 8,
    make = function(seed)
      return brigade(inputs.maze(seed, 512, true))
    end,
  },
  {
    "field-scattered",
    seeds = 4,
    per = QUERIES,
    make = function(seed)
      return field(inputs.noise(seed, 512, 512, ".........#"), seed)
    end,
  },
  {
    "field-rooms",
    seeds = 4,
    per = QUERIES,
    make = function(seed)
      return field(inputs.rooms(seed, 512), seed)
    end,
  },
  word_search("moocryption-26", 2048, ALPHABET),
  word_search("moocryption-3", 2048, "ABC"),
  word_search("word-cow", 1000, ALPHABET, "COW"),
  word_search("word-cow-small", 50, ALPHABET, "COW"),
  word_search("word-cow-large", 2048, ALPHABET, "COW"),
  word_search("word-farm", 1000, ALPHABET, "FARM"),
  word_search("word-farm-small", 200, ALPHABET, "FARM"),
  word_search("word-farm-large", 2048, ALPHABET, "FARM"),
  word_search("word-farms", 1000, ALPHABET, "FARMS"),
  word_search("word-farms-small", 200, ALPHABET, "FARMS"),
  word_search("word-farms-large", 2048, ALPHABET, "FARMS"),
  word_search("word-python", 1000, ALPHABET, "PYTHON"),
  word_search("word-blacksmith", 1000, ALPHABET, "BLACKSMITH"),
  {
    "haybales",
    make = function()
      local bales = inputs.bales(1000000, "random")
      local numbers = inputs.joined(bales)
      return function(core)
        return core.haybales.solve(bales)
      end,
        { rival("haybales", numbers) },
        bales
    end,
  },
  {
    "gets-even",
    make = function()
      local lists, in_order = inputs.values(500)
      local numbers, options = inputs.joined(in_order), { modulus = 7 }
      return function(core)
        return core.gets_even.solve(lists, options)
      end,
        { rival("multiples_of_7", numbers) },
        in_order
    end,
  },
  {
    "palindrome-strings",
    seeds = 20,
    make = function(seed)
      local rows = inputs.corners(inputs.noise(seed, 18, 18, "AB"), "A", "A")
      return palindromes(rows, nil, "palindrome_strings", "palindrome_sets")
    end,
  },
  {
    "palindrome-strings-most",
    make = function()
      local rows = grids.build(18, 18, function(row, col)
        return (row + col <= 19 and row or 19 - col) % 2 == 0 and "A" or "B"
      end) -- every half is different
      return palindromes(rows, nil, "palindrome_strings", "palindrome_sets")
    end,
  },
  {
    "palindrome-paths",
    make = function(seed)
      local rows = inputs.noise(seed, 500, 500, "AB")
      for i = 1, 3 do
        grids.put(grids.put(rows, i, 1, "A"), 501 - i, 500, "A")
      end -- so that routes do not die at once
      return palindromes(rows, { count = "paths", modulus = 1000000007 }, "palindrome_paths")
    end,
  },
}

-- The build without AVX2, as a second module. Its types have the same names, so the registry is put back.
local function load_narrow()
  local registry, saved = debug.getregistry(), {}
  for name, value in pairs(registry) do
    if type(name) == "string" and name:find "^farm%." then
      saved[name], registry[name] = value, nil
    end
  end
  local core =
    assert(package.loadlib(os.getenv "FARM_BUILD" .. "-narrow/farm/core.so", "luaopen_farm_core"))()
  for name, value in pairs(saved) do
    registry[name] = value
  end
  return core
end

return function(wanted)
  local print_row =
    measure.table("Against hand-written C", "row", "farm", "floor", "baseline", "ratio", "128-bit")
  local cores = { require "farm.core", load_narrow() }
  for _, row in ipairs(ROWS) do
    local seeds, means = wanted(row[1]) and (row.seeds or 1) or 0, { 1, 1, 1, 1 }
    for seed = 1, seeds do
      local with_farm, rivals, lists = row.make(seed)
      collectgarbage()
      local times, expected =
        { 0, 0, lists and measure.best(rival("floor", lists), 0.01) or 0, math.huge }, nil
      for _, baseline in ipairs(rivals) do
        local seconds, answer = measure.best(baseline, 0.03)
        assert(answer == (expected or answer), row[1] .. ": the baselines differ")
        times[4], expected = math.min(times[4], seconds + times[3]), answer
      end
      for i = 1, lists and 2 or 1 do
        local seconds, answer = measure.best(function()
          return with_farm(cores[i])
        end)
        assert(answer == expected or row.unchecked, row[1] .. ": the answers differ")
        times[i] = seconds
      end
      for i, seconds in ipairs(times) do
        means[i] = means[i] * (seconds / (row.per or 1)) ^ (1 / seeds)
      end
    end
    if seeds > 0 then
      local function ratio(seconds)
        return seconds > 0 and ("%.1fx"):format(means[4] / seconds) or "-"
      end
      local floor = means[3] > 0 and measure.time(means[3]) or "-"
      print_row(
        row[1],
        measure.time(means[1]),
        floor,
        measure.time(means[4]),
        ratio(means[1]),
        ratio(means[2])
      )
    end
  end
end
