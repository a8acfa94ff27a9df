--- Finds a board with a given shortest route: by climbing from random boards, and if that fails and the boards
--- are few enough, by trying them all.
local core = require "farm.core"

local HELPERS = "abcdefghijklmnopqrstuvwxyz"

-- Every board is tried only if there are at most so many, and after so many tries at climbing.
local MOST_BOARDS, TRIES_BEFORE_ALL = 1000000, 20000

--- The level that is wanted, on ice with no sea round it. A board is a list of its cells, row after row.
---@class farm.Level
---@field height integer
---@field width integer
---@field moves integer
---@field helpers? integer
---@field target? integer the index of its cell
---@field holes boolean
---@field drowning boolean
---@field unique boolean
---@field enough? integer after so many tries, the longest route so far will do
---@field whole boolean is it all the ice that the board will have?
---@field random farm.Random
---@field budget farm.Budget

local levels = {}

---@param level farm.Level
---@param cells string[]
---@return string[]
local function rows_of(level, cells)
  local rows = {}
  for row = 1, level.height do
    rows[row] = table.concat(cells, "", (row - 1) * level.width + 1, row * level.width)
  end
  return rows
end

--- A shortest route, or nil. A limit ends the whole search, so no board is passed over on some machines only.
---@param level farm.Level
---@param rows string[]
---@param method "solve"|"count"
---@return any
local function ask(level, rows, method)
  local options = level.budget:next() --[[@as table?]]
  if not options then return nil end
  options.shortest, options.drowning = true, level.drowning
  local answer, _, code
  if method == "solve" then
    answer, _, code = core.stranded_seals.solve(rows, options)
  else
    answer, _, code = core.iceberg(rows):count(options)
  end
  if code ~= "unsolvable" then level.budget.code = code end
  return answer
end

--- The level, if the board is one, or becomes one once the first moves of its route have been played.
---@param level farm.Level
---@param rows string[]
---@param route farm.Move[]?
---@return string[]?
local function level_from(level, rows, route)
  if not route or #route < level.moves then return nil end
  local board = core.iceberg(rows)
  for i = 1, #route - level.moves do
    if not board:play(route[i]).to and level.helpers then return nil end
  end
  rows = board:grid()
  return table.concat(rows):find "%*" and (not level.unique or ask(level, rows, "count") == 1) and rows or nil
end

---@param level farm.Level
---@return string[] cells
local function scatter(level)
  local random, count = level.random, level.height * level.width
  local helpers = level.helpers or math.min(random:int(level.moves > 6 and 5 or 2, 6), count - 2)
  local holes = level.holes and math.floor(count * random:pick { 0, 0, 3, 8 } / 100) or 0
  local pieces, cells = "*D" .. HELPERS:sub(1, helpers) .. ("."):rep(holes) .. ("#"):rep(count), {}
  for i = 1, count do
    cells[i] = pieces:sub(i, i)
  end
  random:shuffle(cells)
  for i, piece in ipairs(level.target and cells or {}) do
    if piece == "*" then
      cells[i], cells[level.target] = cells[level.target], "*"
    end
  end
  return cells
end

--- Exchanges a piece with another cell, and keeps the change unless the shortest route gets shorter. It
--- starts again when that has long brought no gain.
---@param level farm.Level
---@param tries number
---@return string[]?
local function climb(level, tries)
  local random, longest, best = level.random, 0, nil
  local cells, length, stale = scatter(level), 0, 0
  while not level.budget.code and (tries > 0 or level.enough and not best) do
    local from, to = random:int(1, #cells), random:int(1, #cells)
    if cells[from] ~= "#" and from ~= level.target and to ~= level.target then
      cells[from], cells[to] = cells[to], cells[from]
      local rows = rows_of(level, cells)
      local route = ask(level, rows, "solve")
      local found, moves = level_from(level, rows, route), route and #route or 0
      if found then return found end
      if level.enough and moves > longest and (not level.unique or ask(level, rows, "count") == 1) then
        longest, best = moves, rows
      end
      tries, stale = tries - 1, moves > length and 0 or stale + 1
      if moves < length then
        cells[from], cells[to] = cells[to], cells[from]
      end
      length = math.min(math.max(length, moves), level.moves)
      if stale > 50 * level.moves then
        cells, length, stale = scatter(level), 0, 0
      end
    end
  end
  return best
end

--- How many boards there are, with the helpers' names left out.
---@param level farm.Level
---@return number
local function count_boards(level)
  local count, total, choices = level.height * level.width, 0, 1.0
  for helpers = 1, math.min(count - 2, #HELPERS) do
    choices = choices * (count - 1 - helpers) / helpers
    local ways = choices * (level.holes and 2 ^ (count - 2 - helpers) or 1)
    total = total + ((level.helpers or helpers) == helpers and ways or 0)
  end
  return total * (count - 1) * (level.target and 1 or count)
end

--- Tries every board, in an order that the seed chooses.
---@param level farm.Level
---@return string[]?
local function try_all(level)
  local cells, order = {}, {}
  for i = 1, level.height * level.width do
    cells[i], order[#order + 1] = "*", i ~= level.target and i or nil
  end
  level.random:shuffle(order)
  --- Fills the cells from order[at] on. `pieces` are those of the transmitter and the father that are left.
  local function fill(at, pieces, helpers)
    local owed = #pieces + (level.helpers or math.max(helpers, 1)) - helpers
    if owed > #order - at + 1 or level.budget.code then return nil end
    if at > #order then
      local rows = rows_of(level, cells)
      local route = ask(level, rows, "solve")
      return route and #route == level.moves and level_from(level, rows, route) or nil
    end
    local helper = helpers < (level.helpers or #HELPERS) and HELPERS:sub(helpers + 1, helpers + 1) or ""
    for piece in ("#" .. helper .. pieces .. (level.holes and "." or "")):gmatch "." do
      cells[order[at]] = piece
      local left = piece:find "[*D]" and pieces:gsub("[" .. piece .. "]", "") or pieces
      local found = fill(at + 1, left, helpers + (piece == helper and 1 or 0))
      if found then return found end
    end
  end
  return fill(1, level.target and "D" or "*D", 0)
end

--- The level's rows; or nil, if the budget has ended or no board fits.
---@param level farm.Level
---@return string[]?
function levels.find(level)
  local boards = count_boards(level)
  if boards == 0 then return nil end
  if level.enough then return climb(level, level.enough) end
  local few = level.whole and boards <= MOST_BOARDS
  return climb(level, few and math.min(boards, TRIES_BEFORE_ALL) or math.huge)
    or few and try_all(level)
    or nil
end

return levels
