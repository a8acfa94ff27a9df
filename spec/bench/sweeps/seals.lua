-- One board says little about a search, so each step solves several.
local common = require "spec.bench.sweeps.common"
local farm = require "farm"

local BOARDS = 10

local function solve(making, options, sea)
  local calls = {}
  for seed = 1, BOARDS do
    making.seed = seed
    local rows = farm.generate("stranded_seals", making)
    for i, row in ipairs(rows) do
      rows[i] = row .. ("."):rep(sea or 0)
    end
    calls[seed] = common.call(farm.stranded_seals, options, rows)
  end
  return function(limits)
    for _, call in ipairs(calls) do
      local _, message, code = call(limits)
      if code then return nil, message, code end
    end
  end,
    BOARDS
end

return function(sweep)
  local sizes = { 5, 8, 12, 16, 24, 32, 64, 128, 256 }
  sweep("growth-seals", sizes, function(size)
    return solve { size = size }
  end)
  sweep("growth-seals-shortest", sizes, function(size)
    return solve({ size = size }, { shortest = true })
  end)
  sweep("sweep-seals-helpers", { 2, 4, 8, 16, 26 }, function(helpers)
    return solve { size = 16, helpers = helpers }
  end)
  sweep("sweep-seals-moves", { 2, 4, 6, 8, 10, 12 }, function(moves)
    return solve({ size = 8, moves = moves }, { shortest = true })
  end)
  sweep("sweep-seals-sea", { 0, 8, 64, 240 }, function(sea)
    return solve({ size = 16 }, nil, sea)
  end)
  sweep("sweep-seals-drowning", { true, false }, function(drowning)
    return solve({ size = 16, drowning = drowning }, { drowning = drowning })
  end)
end
