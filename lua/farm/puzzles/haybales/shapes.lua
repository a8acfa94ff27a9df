--- Roads of the shapes that trouble programs. The suites and the random inputs both draw on them.
--- Each gives `count` bales from left to right, with numbers up to `most`, and about `gap` apart.
local shapes = {}

---@alias farm.RoadShape fun(random: farm.Random, count: integer, gap: integer, most: integer): integer[][]

---@param size_of fun(random: farm.Random, positions: integer[], i: integer, gap: integer, most: integer): integer
---@return farm.RoadShape
local function scattered(size_of)
  return function(random, count, gap, most)
    local positions, position, bales = {}, 0, {}
    for i = 1, count do
      position = position + random:int(math.min(2, gap), gap)
      positions[i] = position
    end
    for i = 1, count do
      bales[i] = { math.max(1, math.min(most, size_of(random, positions, i, gap, most))), positions[i] }
    end
    return bales
  end
end

--- Sizes of about a gap, so that some stretches trap and some do not.
shapes.mixed = scattered(function(random, _, _, gap, most)
  return random:int(1, math.min(most, 2 * gap))
end)

--- Each size ties with the distance to a neighbour, or nearly.
shapes.ties = scattered(function(random, positions, i)
  local other = positions[i + random:pick { -3, -2, -1, -1, 1, 1, 2, 3 }] or positions[i]
  return math.abs(other - positions[i]) + random:pick { -1, -1, 0, 0, 1 }
end)

--- Each is just too small to hold against its mirror image, so she breaks them in turn, left and right.
shapes.nested = scattered(function(_, positions, i)
  local inner = 2 * i <= #positions and #positions - i or #positions + 1 - i
  return math.abs(positions[inner] - positions[i]) - 1
end)

--- Mostly tiny, with a rare large one, so that runs are long.
shapes.rare_walls = scattered(function(random, positions, _, gap, most)
  local reach = math.min(most, gap * math.ceil(#positions / 4))
  return random:int(1, #positions) <= math.min(12, #positions / 2) and random:int(1, reach) or 1
end)

--- Size 1 at 1, 3, 5 and so on: every gap's cow runs the whole road.
---@type farm.RoadShape
function shapes.flimsy(_, count)
  local bales = {}
  for i = 1, count do
    bales[i] = { 1, 2 * i - 1 }
  end
  return bales
end

--- Sizes that rise to the right, each just too small for a run from the left end.
shapes.rising = scattered(function(_, positions, i)
  return positions[i] - positions[1] - 1
end)

shapes.NAMES = { "mixed", "mixed", "ties", "ties", "nested", "rare_walls", "flimsy", "rising" }

--- Makes the first bale, the last, or both, as large as can be.
---@param bales integer[][]
---@param size integer
---@param ends "left"|"right"|"both"
---@return integer[][] bales
function shapes.wall(bales, size, ends)
  bales[1][1] = ends == "right" and bales[1][1] or size
  bales[#bales][1] = ends == "left" and bales[#bales][1] or size
  return bales
end

--- The road from right to left, ending at position `last`.
---@param bales integer[][]
---@param last integer
---@return integer[][]
function shapes.mirrored(bales, last)
  local mirrored = {}
  for i, bale in ipairs(bales) do
    mirrored[#bales + 1 - i] = { bale[1], last + bales[1][2] - bale[2] }
  end
  return mirrored
end

--- A road of any shape, from left to right. Few bales get small numbers, to be worked by hand.
---@param random farm.Random
---@param count integer
---@param most integer
---@return integer[][]
function shapes.any(random, count, most)
  local small = count <= 20
  local gap =
    math.min(random:pick(small and { 2, 3, 4, 8 } or { 2, 4, 10, 1000, most }), math.floor(most / count))
  local bales = shapes[random:pick(shapes.NAMES)](random, count, gap, most)
  if random:chance(40) then
    shapes.wall(bales, small and bales[count][2] or most, random:pick { "left", "right", "both" })
  end
  return random:chance(50) and shapes.mirrored(bales, small and bales[count][2] or most) or bales
end

return shapes
