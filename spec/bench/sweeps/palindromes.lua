local common = require "spec.bench.sweeps.common"
local grids = require "farm.grids"
local inputs = require "spec.bench.inputs"

local SIDES, PRIME = { 8, 16, 24, 32, 48, 64, 65, 96, 128, 256, 512, 1024 }, 1000000007

-- Each corner is one letter for three steps, so that routes do not die at once.
local function solve(height, width, characters, options)
  local rows = inputs.noise(1, height, width, characters)
  for row = 1, math.min(3, height) do
    for col = 1, math.min(3, width) do
      grids.put(grids.put(rows, row, col, "A"), height + 1 - row, width + 1 - col, "A")
    end
  end
  return common.on_grid("palindromic_paths", rows, options)
end

return function(sweep)
  sweep("sweep-paths-modulus", { 1, 2, 1000, PRIME, 2147483648, false }, function(modulus)
    return solve(256, 256, "AB", { count = "paths", modulus = modulus or nil })
  end)
  sweep("sweep-paths-width", { 1, 2, 8, 64, 256, 1024 }, function(width)
    return solve(1024, width, "A", { count = "paths", modulus = PRIME })
  end)
  sweep("sweep-paths-explain", { false, true }, function(explain)
    return solve(256, 256, "AB", { count = "paths", modulus = PRIME, explain = explain })
  end)
  sweep("sweep-strings-width", { 1, 2, 8, 16, 32, 64 }, function(width)
    return solve(1024, width, "A")
  end)
  sweep("sweep-strings-explain", { false, true }, function(explain)
    return solve(64, 64, "AB", { explain = explain })
  end)
  sweep("sweep-strings-mixture", { 0, 1, 2, 5, 10, 20, 35, 50 }, function(percent)
    return solve(48, 48, common.mixture("A", "B", percent))
  end)
  for _, characters in ipairs { "A", "AB", "ABC", common.ALPHABET } do
    for _, count in ipairs { "strings", "paths", "exact-paths" } do
      sweep(("growth-%s-%d"):format(count, #characters), SIDES, function(side)
        return solve(
          side,
          side,
          characters,
          { count = count:match "%a+$", modulus = count == "paths" and PRIME or nil }
        )
      end)
    end
  end
end
