local farm = require "farm"
local grids = require "farm.grids"
local helpers = require "spec.support.helpers"
local steps_from = require "spec.oracles.steps"

local cell = helpers.cell

local function apart(a, b)
  return math.abs(a.row - b.row) + math.abs(a.col - b.col)
end

local function compare(field, rows, from, to, max_steps)
  local function is_open(row, col)
    return grids.at(rows, row, col) == "."
  end
  if not is_open(from.row, from.col) then
    helpers.fails("unsolvable", field:distance(from, to))
    helpers.fails("unsolvable", field:reachable(from))
    return helpers.fails("unsolvable", field:path(from, to, { nearest = true }))
  end
  local steps = steps_from(#rows, #rows[1], is_open, { from })
  local expected = steps[to.row][to.col]
  assert.equal(expected, (field:distance(from, to)))
  if not expected then helpers.fails("unsolvable", field:path(from, to)) end

  local best, within = math.huge, 0
  for row, its_steps in ipairs(steps) do
    for col, count in pairs(its_steps) do
      best, within =
        math.min(best, apart(cell(row, col), to) * 1e6 + count), within + (count <= max_steps and 1 or 0)
    end
  end
  local path, reached = field:path(from, to, { nearest = true })
  helpers.walks(path, is_open)
  assert.same({ from, expected ~= nil, best }, { path[1], reached, apart(path[#path], to) * 1e6 + #path - 1 })

  local range = field:reachable(from, { max_steps = max_steps })
  assert.equal(within, #range)
  for i, found in ipairs(range) do
    assert(found.steps == steps[found.row][found.col] and found.steps >= (i > 1 and range[i - 1].steps or 0))
    steps[found.row][found.col] = nil
  end
end

describe("farm.field", function()
  it("agrees with its twin while cells change between queries", function()
    local random = helpers.random(3)
    for round = 1, 200 do
      local height, width = random:int(1, 9), round <= 130 and round or random:int(1, 9)
      local rows = helpers.grid(random, height, width, random:pick { "......#", "...#", "..#@" })
      local field = farm.field(rows, { blocked = "#@" })
      local function somewhere()
        return cell(random:int(1, height), random:int(1, width))
      end
      assert.same({ height, width }, { field:size() })
      for _ = 1, 6 do
        compare(field, rows, somewhere(), somewhere(), random:pick { 0, 1, 4, math.huge })
        local changed, blocked = somewhere(), random:chance(40)
        assert.equal(grids.at(rows, changed.row, changed.col) ~= ".", field:get(changed))
        field:set(changed, blocked)
        grids.put(rows, changed.row, changed.col, blocked and "#" or ".")
      end
    end
  end)

  it("agrees with its twin in mazes, also where they have loops or open out", function()
    local random = helpers.random(18)
    for seed = 1, 6 do
      local rows = grids.replace(require("spec.bench.inputs").maze(seed, 81), "[LB]", ".")
      for _ = 1, seed % 3 * 10 do
        grids.put(rows, random:int(1, 81), random:int(1, 81), random:character ".R")
      end
      if seed == 6 then
        rows = grids.replace(rows, ".+", "%0" .. ("R"):rep(619))
        for row = 82, 400 do
          rows[row] = ("."):rep(700)
        end
      end
      local field = farm.field(rows, { blocked = "R" })
      compare(field, rows, cell(1, 1), cell(#rows, #rows[1]), 9)
      for _ = 1, seed < 6 and 6 or 0 do
        compare(field, rows, cell(2 * random:int(0, 40) + 1, 1), cell(2 * random:int(0, 40) + 1, 81), 9)
      end
    end
  end)

  it("agrees with its twin on wide maps that need many detours", function()
    local random = helpers.random(19)
    for _, ground in ipairs { "....#", "..#", ".....###" } do
      local rows = helpers.grid(random, 40, 300, ground)
      local field = farm.field(rows, { blocked = "#" })
      local function is_open(row, col)
        return grids.at(rows, row, col) == "."
      end
      for _ = 1, 5 do
        local from = cell(random:int(1, 40), random:int(1, 300))
        local steps = steps_from(40, 300, is_open, { is_open(from.row, from.col) and from or nil })
        for _ = 1, 200 do
          local to = cell(random:int(1, 40), random:int(1, 300))
          assert.equal(steps[to.row][to.col], (field:distance(from, to)))
        end
      end
    end
  end)

  it("takes integer cells", function()
    local field = farm.field({ { 0, 7, -1 }, { 5, 0.0, 3 } }, { blocked = { 7, -1, 100, 2 } })
    assert.same(
      { 3, true, false },
      { field:distance(cell(1, 1), cell(2, 3)), field:get(cell(1, 3)), field:get(cell(2, 1)) }
    )
    helpers.raises(
      "row 1, column 2: a cell must be an integer",
      farm.field,
      { { 0, "1" } },
      { blocked = { 1 } }
    )
    helpers.raises("row 1 must be a list of integers", farm.field, { "01" }, { blocked = { 1 } })
    helpers.raises("row 1, column 1: a cell must be a string", farm.field, { { 0, 1 } }, { blocked = "1" })
  end)

  it("goes from a cell to itself in no steps", function()
    local field = farm.field({ ".#" }, { blocked = "#" })
    assert.same({ { cell(1, 1) }, true }, { field:path(cell(1, 1), cell(1, 1)) })
    assert.equal(0, field:distance(cell(1, 1), cell(1, 1)))
    helpers.fails("unsolvable", field:distance(cell(1, 2), cell(1, 2)))
  end)

  it("does work that follows the area searched, not the map", function()
    local field = farm.field(helpers.filled(2000, 2000, "."), { blocked = "#" })
    for _, wall in ipairs { cell(1, 3), cell(2, 1), cell(2, 2) } do
      field:set(wall, true)
    end
    -- A time limit of 0 ends a call at its first look at the clock, which small work never reaches.
    local tight = { time_limit = 0, memory_limit = 50000 }
    helpers.fails("unsolvable", field:distance(cell(1, 1), cell(2000, 2000), tight))
    assert.equal(20, field:distance(cell(900, 900), cell(910, 910), tight))
    helpers.fails("time_limit", field:distance(cell(2000, 2000), cell(1, 1), { time_limit = 0 }))
    assert.equal(3995, field:distance(cell(2000, 2000), cell(1, 4)))
  end)

  it("refuses mistakes", function()
    local field = farm.field({ "...", "..." }, { blocked = "#" })
    helpers.raises("field: blocked must be a string of characters or a list", farm.field, { "." })
    helpers.raises("one-byte characters", farm.field, { "." }, { blocked = "\226\150\136" })
    helpers.raises(
      "field:distance: to: row must be from 1 to 2, got 3",
      field.distance,
      field,
      cell(1, 3),
      cell(3, 1)
    )
    helpers.raises("from must be a cell such as", field.path, field, { x = 1, y = 1 }, cell(1, 1))
    helpers.raises("from must be a cell such as", field.reachable, field, { 1, 1 })
    helpers.raises("blocked must be true or false, got nil", field.set, field, cell(1, 1))
    helpers.raises(
      "unknown option 'nearest'",
      field.distance,
      field,
      cell(1, 1),
      cell(1, 1),
      { nearest = true }
    )
    for _, method in ipairs { "distance", "path", "reachable", "set", "get", "size" } do
      for _, impostor in ipairs { io.stdout, {}, "field" } do
        helpers.raises("self must be a field", field[method], impostor)
      end
    end
  end)

  it("shows its memory to the collector", function()
    local rows = helpers.filled(2000, 2000, ".")
    collectgarbage()
    local before = collectgarbage "count"
    local field = farm.field(rows, { blocked = "#" })
    assert.is_true(collectgarbage "count" - before > 2000 * 2000 / 4 / 1024 and field:size() == 2000)
  end)
end)
