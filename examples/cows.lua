--- A small simulation on `farm.field`: cows walk to the barn while gates open and close.
---
---   lua examples/cows.lua [--fast]
dofile((arg[0]:match "^(.*)/" or ".") .. "/../tools/checkout.lua")

local farm = require "farm"

local MAP = {
  "........#..........#..........",
  "...................#..........",
  "........#..........#....###...",
  "........#####.######....#.....",
  "........#...............###...",
  "........#..........#..........",
  "...................#..........",
}
local barn = { row = 4, col = 26 }
local gates = { { row = 2, col = 9 }, { row = 7, col = 9 }, { row = 4, col = 14 }, { row = 5, col = 20 } }
local cows = { { row = 1, col = 1 }, { row = 3, col = 4 }, { row = 7, col = 2 }, { row = 1, col = 17 } }

local field = assert(farm.field(MAP, { blocked = "#" }))
local herd_size, animated = #cows, arg[1] ~= "--fast"

---@param cell farm.Cell
---@return boolean
local function has_cow(cell)
  for _, cow in ipairs(cows) do
    if cow.row == cell.row and cow.col == cell.col then return true end
  end
  return false
end

local function show()
  local rows, cols = field:size()
  io.write(animated and "\27[H\27[2J" or "")
  for row = 1, rows do
    for col = 1, cols do
      local cell = { row = row, col = col }
      io.write(
        row == barn.row and col == barn.col and "B" or has_cow(cell) and "C" or field:get(cell) and "#" or "."
      )
    end
    io.write "\n"
  end
  io.flush()
end

for turn = 1, 500 do
  for i, gate in ipairs(gates) do
    field:set(gate, turn % (11 + 6 * i) < 5 + 2 * i and not has_cow(gate))
  end
  for i = #cows, 1, -1 do
    -- When the gates cut a cow off, `nearest` takes her as close to the barn as she can get.
    local path, reached = assert(field:path(cows[i], barn, { nearest = true }))
    if reached and #path == 2 then
      table.remove(cows, i)
    else
      cows[i] = path[2] or cows[i]
    end
  end
  if animated or #cows == 0 then show() end
  if #cows == 0 then return print(("All %d cows are home after %d turns."):format(herd_size, turn)) end
  local paused = not animated or os.execute "sleep 0.1"
  if paused ~= true and paused ~= 0 then break end -- Ctrl-C goes to `sleep`
end
os.exit(1)
