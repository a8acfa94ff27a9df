--- Stranded Seals as a game for the terminal, on `farm.generate` and `farm.iceberg`.
---
---   lua examples/seals.lua [SEED]
dofile((arg[0]:match "^(.*)/" or ".") .. "/../tools/checkout.lua")

local farm = require "farm"

local LEVELS, CENTRE = 8, { row = 4, col = 4 }
local HELP = "Bring D to rest on *. A seal slides until it meets another. Type a seal and u, d, l or r,\n"
  .. "such as 'D r' or 'a u'; or undo, hint or quit."

---@param board farm.Iceberg
---@return string
local function hint(board)
  local route = board:solve { shortest = true }
  return route and ("Try %s %s."):format(route[1].seal, route[1].direction:lower())
    or "There is no way from here; undo."
end

--- Plays one level, and returns whether the player goes on.
---@param board farm.Iceberg
---@return boolean
local function play(board)
  while not board:won() do
    io.write("\n", (table.concat((board:grid()), "\n"):gsub("[^\n]", "%0 ")), "\n> ")
    io.flush()
    local line = (io.read() or "quit"):match "^%s*(.-)%s*$"
    local seal, direction = line:match "^(%a)[ ,]*(%a)$"
    if line == "quit" then
      return false
    elseif line == "undo" then
      if not board:undo() then print "There is nothing to undo." end
    elseif line == "hint" then
      print(hint(board))
    elseif seal then
      local move, message = board:play(seal, direction:upper())
      if not move then print(message) end
    else
      print(HELP)
    end
  end
  return true
end

print(HELP)
for level = 1, LEVELS do
  local rules = { seed = math.floor(tonumber(arg[1]) or os.time()), size = 7, moves = level + 1, helpers = 4 }
  rules.holes, rules.unique, rules.drowning, rules.target = false, true, false, CENTRE
  print(("\nLevel %d can be won in %d moves."):format(level, rules.moves))
  if not play(assert(farm.iceberg(assert(farm.generate("seals", rules)), { drowning = false }))) then
    return
  end
  print "Home!"
end
print(("All %d levels are won."):format(LEVELS))
