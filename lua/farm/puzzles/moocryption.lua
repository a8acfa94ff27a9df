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
  header = "the rows and the columns",
}

---@param file farm.Source
---@return string[]
local function read(file)
  return grid_file(file, SHAPE)
end

---@param rows string[]
---@return string
local function format(rows)
  return grids.format(#rows .. " " .. #rows[1], rows)
end

---@param file farm.Source
---@param rows string[]
local function hold_to_contest(file, rows)
  strict.exactly(file, format(rows))
  strict.within(1, "a number of rows", #rows, 1, 50)
  strict.within(1, "a number of columns", #rows[1], 1, 50)
end

---@type farm.Puzzle
return {
  name = "moocryption",
  file = "moocrypt",
  solver = core.moocryption,
  options = {
    { name = "word", kind = "text", help = "the word to look for (MOO)" },
    { name = "cipher", kind = "text", help = "derangement, any or none" },
  },
  copy = letters.copy,
  read = read,
  hold_to_contest = hold_to_contest,
  format = format,
  answers = require "farm.text.counts",
  cases = require "farm.puzzles.moocryption.cases",
  draw = require "farm.puzzles.moocryption.picture",
  items_drawn = 20000,
}
