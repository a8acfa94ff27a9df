local Random = require "farm.random"
local common = require "spec.bench.sweeps.common"
local grids = require "farm.grids"
local inputs = require "spec.bench.inputs"

local SIDE = 1024

local function solve(rows, options)
  return common.on_grid("bucket_brigade", rows, options)
end

-- Rocks, with room round the lake and the barn.
local function rocks(height, width, percent)
  local rows = inputs.noise(1, height, width, common.mixture(".", "R", percent))
  for row = 1, math.min(height, 8) do
    for col = 1, math.min(width, 8) do
      grids.put(grids.put(rows, row, col, "."), height + 1 - row, width + 1 - col, ".")
    end
  end
  return inputs.corners(rows, "L", "B")
end

-- Sites in the top left eighth, and the bottom right.
local function sites(lakes, barns)
  local rows, random, corner = rocks(SIDE, SIDE, 20), Random.new(1), SIDE / 8
  for _ = 2, lakes do
    grids.put(rows, random:int(1, corner), random:int(1, corner), "L")
  end
  for _ = 2, barns do
    grids.put(rows, SIDE + 1 - random:int(1, corner), SIDE + 1 - random:int(1, corner), "B")
  end
  return rows
end

return function(sweep)
  sweep("growth-brigade-rocks", common.SIDES, function(side)
    return solve(rocks(side, side, 20))
  end)
  sweep("growth-brigade-spiral", common.SIDES, function(side)
    return solve(inputs.spiral(side))
  end)
  sweep("growth-brigade-maze", { 16, 64, 256, 512, 1024, 2048 }, function(side)
    return solve(inputs.maze(1, side))
  end)
  sweep("sweep-brigade-width", common.WIDTHS, function(width)
    return solve(rocks(math.floor(SIDE * SIDE / width), width, 0))
  end)
  sweep("sweep-brigade-rocks", { 0, 1, 5, 10, 20, 25, 30, 33, 36, 38, 40, 42, 45, 60 }, function(percent)
    return solve(rocks(SIDE, SIDE, percent))
  end)
  sweep("sweep-brigade-lakes", { 1, 2, 4, 64, 4096 }, function(count)
    return solve(sites(count, 1))
  end)
  sweep("sweep-brigade-barns", { 1, 2, 4, 64, 4096 }, function(count)
    return solve(sites(1, count))
  end)
  sweep("sweep-brigade-both", { 1, 2, 4, 64, 4096 }, function(count)
    return solve(sites(count, count), { explain = true })
  end)
  sweep("sweep-brigade-sites", { 0, 1, 5, 25, 50 }, function(percent)
    return solve(inputs.corners(inputs.noise(1, SIDE, SIDE, common.mixture("..", "LB", percent)), "L", "B"))
  end)
  sweep("sweep-brigade-explain", { false, true }, function(explain)
    return solve(rocks(SIDE, SIDE, 20), { explain = explain })
  end)
  sweep("sweep-brigade-form", common.FORMS, function(form)
    return common.in_form("bucket_brigade", rocks(SIDE, SIDE, 20), form)
  end)
end
