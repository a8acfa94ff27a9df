local core = require "farm.core"
local grid_file = require "farm.text.grid_file"
local grids = require "farm.grids"
local strict = require "farm.text.strict"

---@type farm.GridShape
local SHAPE = { cells = ".RLB", expected = "'.', 'R', 'L' or 'B'", any_case = true }

---@param file farm.Source
---@return string[]
local function read(file)
  local rows = grid_file(file, SHAPE)
  if not grids.find(rows, "L") then file:expect_at_end("a lake 'L' somewhere in the grid", "none") end
  if not grids.find(rows, "B") then file:expect_at_end("a barn 'B' somewhere in the grid", "none") end
  return rows
end

---@param rows string[]
---@return string
local function format(rows)
  return grids.format(nil, rows)
end

---@param rows string[]
---@param piece string
---@return farm.Cell
local function only(rows, piece)
  local cell, expected = grids.find(rows, piece), ("exactly one '%s'"):format(piece)
  if not cell then strict.expect(#rows, expected, "none") end
  ---@cast cell -nil
  local second = grids.find(grids.put(grids.rows(rows), cell.row, cell.col, "."), piece)
  if second then strict.expect(second.row, expected, "a second") end
  return cell
end

---@param file farm.Source
---@param rows string[]
local function hold_to_contest(file, rows)
  strict.exactly(file, format(rows))
  if #rows[1] ~= 10 then strict.expect(1, "10 cells a row", tostring(#rows[1])) end
  if #rows ~= 10 then strict.expect(math.min(#rows, 11), "10 rows", tostring(#rows)) end
  local lake, barn = only(rows, "L"), only(rows, "B")
  only(rows, "R")
  if math.abs(lake.row - barn.row) + math.abs(lake.col - barn.col) == 1 then
    strict.expect(barn.row, "the barn and the lake apart", "them adjacent")
  end
end

---@type farm.Puzzle
return {
  name = "bucket_brigade",
  file = "buckets",
  solver = core.bucket_brigade,
  options = {},
  copy = grids.rows,
  read = read,
  hold_to_contest = hold_to_contest,
  format = format,
  answers = require "farm.text.counts",
  cases = require "farm.puzzles.bucket_brigade.cases",
  draw = require "farm.puzzles.bucket_brigade.picture",
}
