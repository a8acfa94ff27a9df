-- The benchmarks' inputs. The same seed always gives the same one.
local Random = require "farm.random"
local grids = require "farm.grids"

local inputs = {}

-- Draws from `characters`, 64 cells at a time, since a draw a cell would take most of the benchmark.
function inputs.noise(seed, height, width, characters)
  local random, rows = Random.new(seed), {}
  local pool = grids.build(1, math.min(2 ^ 20, 64 + 8 * height * width), function()
    return random:character(characters)
  end)[1]
  for row = 1, height do
    local parts = {}
    for i = 1, math.ceil(width / 64) do
      local at = random:int(1, #pool - 63)
      parts[i] = pool:sub(at, at + 63)
    end
    rows[row] = table.concat(parts):sub(1, width)
  end
  return rows
end

-- Every cell is drawn anew, since the repeats in `noise` would change the tally of a long word.
function inputs.letters(seed, height, width, characters)
  local rows, codes, first = {}, {}, characters:byte()
  math.randomseed(seed)
  for row = 1, height do
    for col = 1, width do
      codes[col] = first + math.random(#characters) - 1
    end
    rows[row] = string.char(table.unpack(codes))
  end
  return rows
end

function inputs.corners(rows, first, last)
  return grids.put(grids.put(rows, 1, 1, first), #rows, #rows[1], last)
end

-- A maze with one way between any two cells, dug depth first: its corridors are long. With `branching`,
-- digging often goes on from some earlier cell, which gives many short ones.
function inputs.maze(seed, side, branching)
  local random, open, stack = Random.new(seed), { [side + 1] = true }, { { 1, 1 } }
  while stack[1] do
    local chosen = branching and random:chance(25) and random:int(1, #stack) or #stack
    stack[chosen], stack[#stack] = stack[#stack], stack[chosen]
    local row, col, ways = stack[#stack][1], stack[#stack][2], {}
    for _, step in ipairs { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } } do
      local r, c = row + 2 * step[1], col + 2 * step[2]
      if r >= 1 and c >= 1 and r <= side and c <= side and not open[r * side + c] then
        ways[#ways + 1] = { r, c }
      end
    end
    local way = ways[1] and random:pick(ways)
    if way then
      open[way[1] * side + way[2]], open[math.floor(((row + way[1]) * side + col + way[2]) / 2)] = true, true
    end
    stack[#stack + (way and 1 or 0)] = way
  end
  local last = side - 1 + side % 2
  local rows = grids.build(side, side, function(row, col)
    return open[row * side + col] and "." or "R"
  end)
  return grids.put(grids.put(rows, 1, 1, "L"), last, last, "B")
end

-- Rooms of 7 x 7; four walls in five have a door.
function inputs.rooms(seed, side)
  local random = Random.new(seed)
  local rows = grids.build(side, side, function(row, col)
    return (row % 8 == 1 or col % 8 == 1) and "#" or "."
  end)
  for row = 1, side, 8 do
    for col = 1, side, 8 do
      if random:chance(80) then grids.put(rows, row, col + random:int(1, 7), ".") end
      if random:chance(80) then grids.put(rows, row + random:int(1, 7), col, ".") end
    end
  end
  return rows
end

-- One corridor that winds from the corner to the middle.
function inputs.spiral(side)
  local rows = grids.build(side, side, function(row, col)
    local ring = math.min(row, col, side + 1 - row, side + 1 - col)
    return (ring % 2 == 1) ~= (row == ring + 1 and col == ring) and "." or "R"
  end)
  local middle = math.floor(side / 4) * 2 - 1
  return grids.put(grids.put(rows, 1, 1, "L"), middle, middle, "B")
end

function inputs.bales(count, order)
  local random, bales, position = Random.new(count), {}, 0
  for i = 1, count do
    position = position + random:int(1, math.floor(2e9 / count))
    bales[order == "reversed" and count + 1 - i or i] = { random:int(1, math.floor(6e9 / count)), position }
  end
  for i = 1, order == "nested" and count or 0 do
    bales[i] = { math.abs(count + 1 - 2 * i) - 1 + count % 2, i }
  end
  if order == "random" or order == "nested" then random:shuffle(bales) end
  -- Made anew in their final order, as a reader of a file would make them.
  local fresh = {}
  for i = 1, count do
    fresh[i] = { bales[i][1], bales[i][2] }
  end
  return fresh
end

function inputs.values(count)
  local random, lists, in_order = Random.new(count), {}, {}
  for name in ("BESIGOM"):gmatch "." do
    lists[name] = {}
    for i = 1, count do
      lists[name][i] = random:int(-100000, 100000)
    end
    in_order[#in_order + 1] = lists[name]
  end
  return lists, in_order
end

function inputs.joined(lists)
  local all = {}
  for _, list in ipairs(lists) do
    for _, value in ipairs(list) do
      all[#all + 1] = value
    end
  end
  return all
end

return inputs
