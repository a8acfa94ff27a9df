-- Farm against the C baselines. Each row's `make(seed)` returns one input's calls: `farm(solvers)`,
-- `baseline()`, and the lists whose reading is the floor. Times are summed over the row's seeds.
local baselines = require "baselines"
local farm = require "farm"
local grids = require "farm.grids"
local inputs = require "spec.bench.inputs"
local measure = require "spec.bench.measure"

local function brigade(rows)
  local cells = table.concat(rows)
  return function(core)
    return core.bucket_brigade.solve(rows) + 1
  end,
    function()
      return baselines.steps(cells, #rows[1], "R", { cells:find "L" - 1, cells:find "B" - 1 })
    end,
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
  end, function()
    return baselines.steps(table.concat(rows), #rows, "#", ends)
  end
end

local function letters(name, baseline, rows, options)
  local cells = table.concat(rows)
  return function(core)
    return core[name].solve(rows, options)
  end,
    function()
      return baselines[baseline](cells, #rows[1])
    end,
    rows
end

local ROWS = {
  {
    "brigade-rocks",
    80,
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
    4,
    seeds = 8,
    make = function(seed)
      return brigade(inputs.maze(seed, 512))
    end,
  },
  {
    "brigade-maze-branching",
    4,
    seeds = 8,
    make = function(seed)
      return brigade(inputs.maze(seed, 512, true))
    end,
  },
  {
    "field-scattered",
    300,
    seeds = 4,
    per = QUERIES,
    make = function(seed)
      return field(inputs.noise(seed, 512, 512, ".........#"), seed)
    end,
  },
  {
    "field-rooms",
    60,
    seeds = 4,
    per = QUERIES,
    make = function(seed)
      return field(inputs.rooms(seed, 512), seed)
    end,
  },
  {
    "moocryption-26",
    15,
    make = function(seed)
      return letters(
        "moocryption",
        "moocryption",
        inputs.noise(seed, 2048, 2048, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
      )
    end,
  },
  {
    "moocryption-3",
    15,
    make = function(seed)
      return letters("moocryption", "moocryption", inputs.noise(seed, 2048, 2048, "ABC"))
    end,
  },
  {
    "haybales",
    2,
    make = function()
      local bales = inputs.bales(1000000, "random")
      local numbers = inputs.joined(bales)
      return function(core)
        return core.haybales.solve(bales)
      end,
        function()
          return baselines.haybales(numbers)
        end,
        bales
    end,
  },
  {
    "gets-even",
    5,
    make = function()
      local lists, in_order = inputs.values(500)
      local numbers, options = inputs.joined(in_order), { modulus = 7 }
      return function(core)
        return core.gets_even.solve(lists, options)
      end,
        function()
          return baselines.multiples_of_7(numbers)
        end,
        in_order
    end,
  },
  {
    "palindrome-strings",
    100,
    seeds = 20,
    make = function(seed)
      return letters(
        "palindromic_paths",
        "palindrome_strings",
        inputs.corners(inputs.noise(seed, 18, 18, "AB"), "A", "A")
      )
    end,
  },
  {
    "palindrome-paths",
    5,
    make = function(seed)
      local rows = inputs.noise(seed, 500, 500, "AB")
      for i = 1, 3 do
        grids.put(grids.put(rows, i, 1, "A"), 501 - i, 500, "A")
      end -- so that routes do not die at once
      return letters("palindromic_paths", "palindrome_paths", rows, { count = "paths", modulus = 1000000007 })
    end,
  },
}

-- The build without vector code, as a second module. It gets its own metatable for fields.
local function load_portable()
  local registry = debug.getregistry()
  local usual = registry["farm.field"]
  registry["farm.field"] = nil
  local core =
    assert(package.loadlib(os.getenv "FARM_BUILD" .. "-portable/farm/core.so", "luaopen_farm_core"))()
  local its_own = registry["farm.field"]
  registry["farm.field"] = usual
  return core,
    function(f)
      registry["farm.field"] = its_own
      local seconds, answer = measure.best(f, 0.03)
      registry["farm.field"] = usual
      return seconds, answer
    end
end

return function(wanted)
  local print_row =
    measure.table("Against hand-written C", "row", "farm", "floor", "baseline", "ratio", "target", "portable")
  local core, portable, measure_portable = require "farm.core", load_portable()
  for _, row in ipairs(ROWS) do
    local seeds, sums = wanted(row[1]) and (row.seeds or 1) or 0, { 0, 0, 0, 0 }
    for seed = 1, seeds do
      local with_farm, baseline, lists = row.make(seed)
      collectgarbage()
      local slow, expected = measure.best(baseline, 0.03)
      local fast, answer = measure.best(function()
        return with_farm(core)
      end)
      local plain, plain_answer = measure_portable(function()
        return with_farm(portable)
      end)
      assert(answer == expected and plain_answer == expected, row[1] .. ": the answers differ")
      local floor = lists and measure.best(function()
        return baselines.floor(lists)
      end, 0.01) or 0
      for i, seconds in ipairs { fast, floor, slow, plain } do
        sums[i] = sums[i] + seconds / seeds / (row.per or 1)
      end
    end
    if seeds > 0 then
      local ratio = sums[3] / sums[1]
      print_row(
        row[1],
        measure.time(sums[1]),
        sums[2] > 0 and measure.time(sums[2]) or "-",
        measure.time(sums[3]),
        ("%.1fx"):format(ratio),
        (ratio < row[2] and "MISSED " or "") .. row[2] .. "x",
        ("%.1fx"):format(sums[3] / sums[4])
      )
    end
  end
end
