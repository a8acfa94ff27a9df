local core = require "farm.core"
local grid_file = require "farm.text.grid_file"
local grids = require "farm.grids"
local letters = require "farm.puzzles.letters"
local strict = require "farm.text.strict"

---@type farm.GridShape
local SHAPE = {
  cells = letters.ALPHABET,
  expected = "a letter from A to Z",
  any_case = true,
  header = "the side, or the rows and the columns",
  square = true,
  most_side = 1024,
}

---@param file farm.Source
---@return string[]
local function read(file)
  return grid_file(file, SHAPE)
end

---@param rows string[]
---@return string
local function format(rows)
  return grids.format(#rows == #rows[1] and tostring(#rows) or #rows .. " " .. #rows[1], rows)
end

---@param file farm.Source
---@param rows string[]
local function hold_to_contest(file, rows)
  strict.exactly(file, format(rows))
  if #rows ~= #rows[1] then strict.expect(1, "a square", #rows .. " x " .. #rows[1]) end
  strict.within(1, "a side", #rows, 2, 18)
end

---@type farm.Puzzle
return {
  name = "palindromic_paths",
  file = "palpath",
  solver = core.palindromic_paths,
  options = {
    { name = "count", kind = "text", help = "strings or paths" },
    { name = "modulus", kind = "integer", help = "give the count modulo this" },
  },
  copy = letters.copy,
  read = read,
  hold_to_contest = hold_to_contest,
  format = format,
  answers = require "farm.text.counts",
  cases = require "farm.puzzles.palindromic_paths.cases",
  draw = require "farm.puzzles.palindromic_paths.picture",
  items_drawn = 8,
}
