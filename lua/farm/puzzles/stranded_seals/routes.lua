--- Output files that hold a route. Any right one is accepted, so they are judged by replay.
local Iceberg = require "farm.puzzles.stranded_seals.iceberg"
local strings = require "farm.strings"
local tidy = require "farm.text.tidy"

---@param route farm.Move[]
---@return string
local function write(route)
  local lines = {}
  for i, move in ipairs(route) do
    lines[i] = move.seal .. "," .. move.direction .. "\n"
  end
  return table.concat(lines)
end

--- Makes the move on a line, or says why it cannot be made.
---@param iceberg farm.Iceberg
---@param line string
---@param drowning boolean
---@return string? fault
local function play(iceberg, line, drowning)
  local name, direction = line:match "^[ \t]*([A-Za-z])[ \t]*,[ \t]*([UDLR])[ \t]*$"
  if not name then return "expected a move such as 'D,R', found " .. strings.quote(line) end
  if not iceberg.seals[name] then
    local known = table.concat(iceberg.names):find(name, 1, true)
    return ("expected a seal on the ice, found '%s', which %s"):format(
      name,
      known and "has drowned" or "is unknown"
    )
  end
  local cell, drowns = iceberg:aim(name, direction)
  if drowns and name == "D" then return "expected D to stay on the ice, but he drowns" end
  if drowns and not drowning then
    return ("expected no drowning, but '%s' slides into the sea"):format(name)
  end
  iceberg:place(name, not drowns and cell or nil)
end

---@param output string
---@param rows string[]
---@param options farm.SealsOptions
---@return boolean, string?
local function judge(output, _, rows, options)
  local iceberg, number = Iceberg.new(rows, options.target), 0
  for line in (tidy(output):gsub("\r\n?", "\n") .. "\n"):gmatch "([^\n]*)\n" do
    number = number + 1
    local fault = line:find "[^ \t]" and play(iceberg, line, options.drowning ~= false)
    if fault then return false, ("line %d: %s"):format(number, fault) end
  end
  local father, target = iceberg.seals.D, iceberg.target --[[@as farm.Cell]]
  if father.row == target.row and father.col == target.col then return true end
  return false,
    ("expected D to end on the transmitter at row %d, column %d, found him at row %d, column %d"):format(
      target.row,
      target.col,
      father.row,
      father.col
    )
end

---@type farm.Answers
return { unique = false, write = write, judge = judge }
