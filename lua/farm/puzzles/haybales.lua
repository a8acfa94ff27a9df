local Source = require "farm.text.source"
local core = require "farm.core"
local pair_file = require "farm.text.pair_file"
local strict = require "farm.text.strict"
local strings = require "farm.strings"

local digits = strings.digits

---@type farm.PairShape
local SHAPE = { item = "bale", fields = { "size", "position" } }

---@param bales farm.Bale[]
---@return integer[][]
local function copy(bales)
  local pairs_of = {}
  while rawget(bales, #pairs_of + 1) do
    local bale = rawget(bales, #pairs_of + 1)
    local size, position = rawget(bale, 1), rawget(bale, 2)
    if not size then
      size, position = rawget(bale, "size"), rawget(bale, "position")
    end
    pairs_of[#pairs_of + 1] = { math.floor(size), math.floor(position) }
  end
  return pairs_of
end

---@param file farm.Source
---@param positions integer[]
local function refuse_twins(file, positions)
  local seen = {}
  for i, position in ipairs(positions) do
    if seen[position] then
      local line = Source.locate(file.text, file:item(seen[position]))
      file:expect(
        file:item(i),
        "a position of its own",
        ("%s again, as on line %d"):format(digits(position), line)
      )
    end
    seen[position] = i
  end
end

---@param file farm.Source
---@return integer[][]
local function read(file)
  local sizes, positions = pair_file(file, SHAPE)
  local bales = {}
  for i = 1, #sizes do
    if sizes[i] < 0 then file:expect(file:item(i), "a size from 0 up", digits(sizes[i])) end
    bales[i] = { sizes[i], positions[i] }
  end
  -- The solver's sort finds a shared position several times as fast as a Lua table would.
  local valid, problem = pcall(core.haybales.check_input, bales)
  if not valid then
    if not tostring(problem):find "positions must differ" then error(problem, 0) end
    refuse_twins(file, positions)
  end
  return bales
end

---@param bales integer[][]
---@return string
local function format(bales)
  local lines = { tostring(#bales) }
  for i, bale in ipairs(bales) do
    lines[i + 1] = digits(bale[1]) .. " " .. digits(bale[2])
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param file farm.Source
---@param bales integer[][]
local function hold_to_contest(file, bales)
  strict.exactly(file, format(bales))
  strict.within(1, "a number of bales", #bales, 1, 4000)
  for i, bale in ipairs(bales) do
    strict.within(i + 1, "a size", bale[1], 1, 1000000000)
    strict.within(i + 1, "a position", bale[2], 1, 1000000000)
  end
end

---@type farm.Puzzle
return {
  name = "haybales",
  file = "trapped",
  solver = core.haybales,
  options = {},
  copy = copy,
  read = read,
  hold_to_contest = hold_to_contest,
  format = format,
  answers = require "farm.text.counts",
  cases = require "farm.puzzles.haybales.cases",
  draw = require "farm.puzzles.haybales.picture",
  items_drawn = 20000,
}
