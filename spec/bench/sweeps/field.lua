local Random = require "farm.random"
local common = require "spec.bench.sweeps.common"
local farm = require "farm"
local inputs = require "spec.bench.inputs"

local SIDE, QUERIES = 512, 20

local function noise(height, width, walls, water)
  return inputs.noise(
    1,
    height,
    width,
    ("."):rep(100 - walls - (water or 0)) .. ("#"):rep(walls) .. ("~"):rep(water or 0)
  )
end

-- The same question between random open cells. An item is a cell of the map, for one query.
local function ask(rows, making, method, options)
  making.blocked = "#"
  local field, random, cells = farm.field(rows, making), Random.new(1), {}
  while #cells < 2 * QUERIES do
    local cell = { row = random:int(1, #rows), col = random:int(1, #rows[1]) }
    if not field:get(cell) then cells[#cells + 1] = cell end
  end
  return common.call(function(all)
    for i = 1, #cells, 2 do
      if method == "flow" then
        field:flow({ cells[i] }, all)
      elseif method == "reachable" then
        field:reachable(cells[i], all)
      else
        field[method or "distance"](field, cells[i], cells[i + 1], all)
      end
    end
  end, options),
    QUERIES * #rows * #rows[1]
end

local PERCENTS = { 0, 1, 5, 10, 20, 30, 35, 40, 45, 50, 60 }
local DIAGONALS = { false, "no_corners", "one_corner", "always" }

return function(sweep)
  sweep("sweep-field-make", common.WIDTHS, function(width)
    return common.call(farm.field, { blocked = "#" }, noise(math.floor(2 ^ 20 / width), width, 10)), 2 ^ 20
  end)
  sweep("sweep-field-diagonal", DIAGONALS, function(diagonal)
    return ask(noise(SIDE, SIDE, 10), { diagonal = diagonal })
  end)
  sweep("sweep-field-diagonal-cost", { 1, 1.01, 1.2, 2 ^ 0.5, 1.5, 1.99, 2 }, function(cost)
    return ask(noise(SIDE, SIDE, 10), { diagonal = "no_corners", diagonal_cost = cost })
  end)
  sweep("sweep-field-method", { "connected", "distance", "path", "flow" }, function(method)
    return ask(inputs.rooms(1, SIDE), {}, method)
  end)
  sweep("sweep-field-ends", { false, true }, function(ignore)
    return ask(noise(SIDE, SIDE, 10), {}, "path", { ignore_ends = ignore })
  end)

  for ways = 4, 8, 4 do
    local function making(cost)
      return { diagonal = ways == 8 and "no_corners", costs = cost and { ["~"] = cost } }
    end
    sweep("growth-field-" .. ways, common.SIDES, function(side)
      return ask(noise(side, side, 10), making())
    end)
    sweep("sweep-field-width-" .. ways, { 1, 2, 8, 31, 32, 64, 512, 8192, 262144 }, function(width)
      return ask(noise(math.floor(SIDE * SIDE / width), width, 0), making())
    end)
    sweep("sweep-field-walls-" .. ways, PERCENTS, function(percent)
      return ask(noise(SIDE, SIDE, percent), making())
    end)
    sweep("sweep-field-nearest-" .. ways, PERCENTS, function(percent)
      return ask(noise(SIDE, SIDE, percent), making(), "path", { nearest = true, into = {} })
    end)
    sweep("sweep-field-nearest-steps-" .. ways, { 10, 100, 300, 1000, false }, function(most)
      return ask(
        noise(SIDE, SIDE, 30),
        making(),
        "path",
        { nearest = true, max_steps = most or nil, into = {} }
      )
    end)
    sweep("sweep-field-steps-" .. ways, { 10, 100, 300, 1000, false }, function(most)
      return ask(noise(SIDE, SIDE, 30), making(), "distance", { max_steps = most or nil })
    end)
    sweep("sweep-field-range-" .. ways, { 2, 4, 8, 16, 32, 64, 128 }, function(most)
      return ask(noise(SIDE, SIDE, 10), making(), "reachable", { max_steps = most, into = {} })
    end)
    sweep("sweep-field-water-" .. ways, { 0, 1, 5, 20, 50, 90 }, function(percent)
      return ask(noise(SIDE, SIDE, 10, percent), making(3))
    end)
    sweep("sweep-field-cost-" .. ways, { 1, 2, 10, 100, 255 }, function(cost)
      return ask(noise(SIDE, SIDE, 10, 45), making(cost))
    end)
    sweep("sweep-field-flow-cost-" .. ways, { 1, 2, 10, 100, 255 }, function(cost)
      return ask(noise(SIDE, SIDE, 10, 45), making(cost), "flow")
    end)
  end
end
