--- A board on which seals can be moved. It shares nothing with farm, so a replay is a second opinion.
local grids = require "farm.grids"

---@class Twin
---@field rows string[] the board at the start
---@field target? farm.Cell
---@field seals table<string, farm.Cell> those still on the ice
---@field names string[] all of them, in reading order
---@field private on table<integer, string>
local Iceberg = {}
Iceberg.__index = Iceberg

Iceberg.STEPS = { U = { -1, 0 }, D = { 1, 0 }, L = { 0, -1 }, R = { 0, 1 } }

---@param row integer
---@param col integer
---@return integer
local function spot(row, col)
  return row * 512 + col
end

---@param rows string[]
---@param target? farm.Cell
---@return farm.Iceberg
function Iceberg.new(rows, target)
  target = target and { row = math.floor(rawget(target, "row")), col = math.floor(rawget(target, "col")) }
  local self = setmetatable(
    { rows = rows, target = target or grids.find(rows, "*"), seals = {}, names = {}, on = {} },
    Iceberg
  )
  for row, text in ipairs(rows) do
    for col, name in text:gmatch "()([Da-z])" do
      self.names[#self.names + 1] = name
      self:place(name, {
        row = row,
        col = col --[[@as integer]],
      })
    end
  end
  return self
end

---@param row integer
---@param col integer
---@return boolean
function Iceberg:is_ice(row, col)
  local text = self.rows[row]
  return text ~= nil and col >= 1 and col <= #text and text:byte(col) ~= 46
end

--- Puts a seal on a cell, or with nil, in the sea.
---@param name string
---@param cell? farm.Cell
function Iceberg:place(name, cell)
  local old = self.seals[name]
  if old then self.on[spot(old.row, old.col)] = nil end
  if cell then self.on[spot(cell.row, cell.col)] = name end
  self.seals[name] = cell
end

--- Where a slide would end, and whether that is in the sea.
---@param name string
---@param direction string
---@return farm.Cell, boolean drowns
function Iceberg:aim(name, direction)
  local step, row, col = Iceberg.STEPS[direction], self.seals[name].row, self.seals[name].col
  while not self.on[spot(row + step[1], col + step[2])] do
    row, col = row + step[1], col + step[2]
    if not self:is_ice(row, col) then return { row = row, col = col }, true end
  end
  return { row = row, col = col }, false
end

--- What a file would show on a cell now.
---@param row integer
---@param col integer
---@return string
function Iceberg:shown(row, col)
  local is_target = self.target and self.target.row == row and self.target.col == col
  return self.on[spot(row, col)] or (is_target and "*") or (self:is_ice(row, col) and "#") or "."
end

---@return string[]
function Iceberg:snapshot()
  return grids.build(#self.rows, #self.rows[1], function(row, col)
    return self:shown(row, col)
  end)
end

return Iceberg
