local Iceberg = require "farm.puzzles.stranded_seals.iceberg"
local core = require "farm.core"
local grids = require "farm.grids"
local shrink = require "farm.shrink"

local HELPERS = "abcdefghijklmnopqrstuvwxyz"

-- The solver is quick on an iceberg of this side with this many helpers, whatever the layout.
local CORE_SIDE, CORE_HELPERS = 11, 6

-- Spread any wider, the seals would hardly ever meet.
local HERD_SIDE = 32

--- Puts a piece on a random cell of bare ice; there must be one.
---@param random farm.Random
---@param rows string[]
---@param piece string
local function drop(random, rows, piece)
  local row, col
  repeat
    row, col = random:int(2, #rows - 1), random:int(2, #rows[1] - 1)
  until grids.at(rows, row, col) == "#"
  grids.put(rows, row, col, piece)
end

--- An iceberg with the father, helpers and perhaps holes, and room left for a transmitter.
---@param random farm.Random
---@param height integer
---@param width integer
---@param helpers integer
---@return string[]
local function scatter(random, height, width, helpers)
  local rows = grids.build(height, width, function(row, col)
    return (row == 1 or col == 1 or row == height or col == width) and "." or "#"
  end)
  local ice = (height - 2) * (width - 2)
  for piece in ("D" .. HELPERS:sub(1, math.max(1, math.min(helpers, math.floor(ice / 2) - 1)))):gmatch "." do
    drop(random, rows, piece)
  end
  for _ = 1, math.floor(ice * random:pick { 0, 0, 2, 6 } / 100) do
    drop(random, rows, ".")
  end
  return rows
end

--- Plays at random, and returns the last bare cell on which the father rested.
---@param random farm.Random
---@param rows string[]
---@return farm.Cell?
local function wander(random, rows)
  local iceberg, rested = Iceberg.new(rows), nil
  for _ = 1, 40 * #iceberg.names do
    local name, direction = random:chance(30) and "D" or random:pick(iceberg.names), random:character "UDLR"
    if iceberg.seals[name] then
      local cell, drowns = iceberg:aim(name, direction)
      if not drowns or (name ~= "D" and random:chance(2)) then
        iceberg:place(name, not drowns and cell or nil)
      end
      if name == "D" and not drowns and grids.at(rows, cell.row, cell.col) == "#" then rested = cell end
    end
  end
  return rested
end

--- A board that is solvable because its target is where a random walk took the father.
---@param random farm.Random
---@param height integer
---@param width integer
---@param helpers integer
---@return string[]
local function planted(random, height, width, helpers)
  while true do
    local rows = scatter(random, height, width, helpers)
    local target = wander(random, rows)
    if target then return grids.put(rows, target.row, target.col, "*") end
  end
end

--- The board after the first moves of a route, unless a seal then hides the transmitter.
---@param rows string[]
---@param route farm.Move[]
---@param moves integer
---@return string[]?
local function advance(rows, route, moves)
  local iceberg = Iceberg.new(rows)
  for i = 1, moves do
    iceberg:place(route[i].seal, route[i].to)
  end
  rows = iceberg:snapshot()
  return grids.find(rows, "*") and rows
end

--- Moves one piece at a time, keeping changes that do not shorten the shortest route. From a board
--- that needs too many moves, the first of them are played.
---@param random farm.Random
---@param rows string[]
---@param moves integer
---@param going fun(): boolean
---@return string[]?
local function climb(random, rows, moves, going)
  local pieces, length, stale = table.concat(rows):gsub("[.#]", ""), 0, 0
  local trial = rows
  while stale < 50 * moves and going() do
    local route = core.stranded_seals.solve(trial, { shortest = true })
    if route and #route >= moves then return advance(trial, route, #route - moves) end
    stale = route and #route > length and 0 or stale + 1
    if route and #route >= length then
      rows, length = trial, #route
    end
    local piece = random:character(pieces)
    trial = grids.replace(rows, "[" .. piece .. "]", "#")
    drop(random, trial, piece)
  end
end

--- Widens an iceberg with bare ice. No route changes: a seal that passes all the others drowns anyway.
---@param random farm.Random
---@param rows string[]
---@param height integer
---@param width integer
---@return string[]
local function widen(random, rows, height, width)
  local down, across = random:int(0, height - #rows), random:int(0, width - #rows[1])
  return grids.build(height, width, function(row, col)
    if row == 1 or col == 1 or row == height or col == width then return "." end
    row, col = row - down, col - across
    return row > 1 and col > 1 and row < #rows and col < #rows[1] and grids.at(rows, row, col) or "#"
  end)
end

---@param order farm.Order
---@return string[]?, string?, farm.Code?
local function generate(order)
  local random, size, options = order.random, order.size, order.values
  local moves = options.moves
  if not moves then
    local height, width = size, random:int(math.ceil(size / 2), size)
    if random:chance(50) then
      height, width = width, height
    end
    local helpers = size > 16 and 26 or random:int(math.ceil(size / 3), size)
    return widen(
      random,
      planted(random, math.min(height, HERD_SIDE), math.min(width, HERD_SIDE), helpers),
      height,
      width
    )
  end
  size = options.size or math.max(size, moves > 12 and 10 or 7)
  local side = math.min(size, CORE_SIDE)
  local function going()
    return order.budget:next() ~= nil
  end
  repeat
    local rows =
      climb(random, planted(random, side, side, random:int(moves > 6 and 5 or 2, CORE_HELPERS)), moves, going)
    if rows then return widen(random, rows, size, size) end
  until order.budget.code
  local code = order.budget.code
  local ending = code == "cancelled" and "before on_progress cancelled" or "within the time limit"
  return nil,
    ("generate: found no board of size %d with a shortest route of %d moves %s"):format(size, moves, ending),
    code
end

---@param rows string[]
---@return string[][]
local function simpler(rows)
  local candidates, all = {}, table.concat(rows)
  for name in all:gmatch "[a-z]" do
    candidates[#candidates + 1] = grids.replace(rows, name, "#")
  end
  local iceberg = Iceberg.new(rows)
  for _, name in ipairs(iceberg.names) do
    -- Let a helper, or the father, make one of the moves beforehand.
    for direction in ("UDLR"):gmatch "." do
      local from = iceberg.seals[name]
      local to, drowns = iceberg:aim(name, direction)
      for _, other in ipairs(not drowns and grids.at(rows, to.row, to.col) == "#" and iceberg.names or {}) do
        local moved = grids.put(grids.put(grids.rows(rows), from.row, from.col, "#"), to.row, to.col, name)
        if other ~= "D" then candidates[#candidates + 1] = grids.replace(moved, other, "#") end
      end
    end
  end
  shrink.sides(rows, candidates)
  for row = 2, #rows - 1 do
    candidates[#candidates + 1] = grids.rows(rows)
    candidates[#candidates][row] = "." .. rows[row]:sub(2, -2):gsub("%.", "#") .. "."
  end
  return candidates
end

---@type farm.Cases
return {
  least_size = 5,
  options = {
    { name = "moves", type = "integer", least = 1, most = 1000, help = "the shortest route's length" },
  },
  generate = generate,
  ladder = function(height, options)
    return { moves = not options.size and not options.moves and math.floor(1.5 + 11 * height) or nil }
  end,
  shrink = simpler,
}
