local shrink = require "farm.shrink"

local MOST = 1000000000

--- Ways to choose the size of bale i.
---@type (fun(random: farm.Random, positions: integer[], i: integer, gap: integer): integer)[]
local SIZES = {
  function(random, _, _, gap) -- about a gap
    return random:int(1, math.min(MOST, 3 * gap))
  end,
  function(random, positions, i) -- a tie with the distance to a neighbour, or nearly
    local other = positions[i + random:pick { -3, -2, -1, -1, 1, 1, 2, 3 }] or random:pick(positions)
    return math.abs(other - positions[i]) + random:pick { -1, 0, 0, 0, 1 }
  end,
  function(random, positions, i) -- nested: each just too small, so that escapes are long
    return math.abs(positions[#positions + 1 - i] - positions[i]) - (random:chance(90) and 1 or 0)
  end,
  function(random, _, _, gap) -- extremes
    return random:pick { 1, 1, gap, MOST }
  end,
}

---@param random farm.Random
---@param count integer
---@return integer[][]
local function generate(random, count)
  local gap = math.min(random:pick { 2, 4, 10, 1000, MOST }, math.floor(MOST / count))
  local positions, position = {}, random:chance(20) and MOST - gap * count or 0
  for i = 1, count do
    position = position + random:int(1, gap)
    positions[i] = position
  end
  local size_of, bales = random:pick(SIZES), {}
  for i = 1, count do
    bales[i] = { math.max(1, size_of(random, positions, i, gap)), positions[i] }
  end
  return random:chance(80) and random:shuffle(bales) or bales
end

---@param bales integer[][]
---@return integer[][][]
local function simpler(bales)
  local candidates, leftmost = {}, MOST
  for _, span in ipairs(shrink.spans(#bales)) do
    candidates[#candidates + 1] = shrink.without(bales, span)
  end
  ---@param change fun(size: integer, position: integer, i: integer): integer, integer
  local function add(change)
    local changed = {}
    for i, bale in ipairs(bales) do
      changed[i] = { change(bale[1], bale[2], i) }
    end
    candidates[#candidates + 1] = changed
  end
  for _, bale in ipairs(bales) do
    leftmost = math.min(leftmost, bale[2])
  end
  for _, divisor in ipairs { 1, 1000000, 1000, 10, 2 } do
    add(function(size, position)
      return math.ceil(size / divisor), math.ceil((position - leftmost) / divisor) + 1
    end)
  end
  for chosen = 1, #bales <= 12 and #bales or 0 do
    for _, divisor in ipairs { MOST, 1000, 2 } do
      add(function(size, position, i)
        return i == chosen and math.ceil(size / divisor) or size, position
      end)
    end
    -- Close the gap before this bale by one, with and without the sizes.
    for less = 1, 0, -1 do
      add(function(size, position)
        return math.max(1, size - less), position - (position >= bales[chosen][2] and 1 or 0)
      end)
    end
    add(function(size, position, i)
      return i == chosen and size - 1 or size, position
    end)
  end
  return candidates
end

---@type farm.Cases
return {
  size_range = { 1, 10000000 },
  sizes = { 1, 2, 3, 5, 8, 20, 200, 4000 },
  generate = generate,
  shrink = simpler,
}
