local Source = require "farm.text.source"
local core = require "farm.core"
local grid_file = require "farm.text.grid_file"
local grids = require "farm.grids"
local strict = require "farm.text.strict"

---@type farm.GridShape
local SHAPE = {
  cells = ".#*Dabcdefghijklmnopqrstuvwxyz",
  expected = "'.', '#', '*', 'D' or a seal from 'a' to 'z'",
  header = "the width and the height",
  width_first = true,
  most_side = 256,
}

---@param file farm.Source
---@param options farm.SealsOptions
---@return string[]
local function read(file, options)
  local rows, seen = grid_file(file, SHAPE), {}
  for row, text in ipairs(rows) do
    for piece in text:gmatch "[^.#]" do
      if seen[piece] then
        local line = Source.locate(file.text, file:item(seen[piece]))
        file:expect(
          file:item(row),
          ("only one '%s'"):format(piece),
          ("a second; the first is on line %d"):format(line)
        )
      end
      seen[piece] = row
    end
  end
  if not seen.D then file:expect_at_end("the father 'D' somewhere in the grid", "none") end
  if not seen["*"] and not options.target then
    file:expect_at_end("the transmitter '*' somewhere in the grid", "none")
  end
  return rows
end

---@param rows string[]
---@return string
local function format(rows)
  return grids.format(#rows[1] .. "," .. #rows, rows)
end

---@param file farm.Source
---@param rows string[]
local function hold_to_contest(file, rows)
  strict.exactly(file, format(rows))
  for row, text in ipairs(rows) do
    local edge = (row == 1 or row == #rows) and text or text:sub(1, 1) .. text:sub(-1)
    if edge:find "[^.]" then
      strict.expect(row + 1, "sea all round the edge", "'" .. edge:match "[^.]" .. "'")
    end
  end
end

---@type farm.Puzzle
return {
  name = "stranded_seals",
  file = "seals",
  solver = core.stranded_seals,
  options = {
    { name = "shortest", kind = "on", help = "find a route with the fewest slides" },
    { name = "drowning", kind = "off", help = "forbid moves into the sea" },
    { name = "target", kind = "cell", help = "where D must rest, if the grid has no *" },
  },
  copy = grids.rows,
  read = read,
  hold_to_contest = hold_to_contest,
  format = format,
  answers = require "farm.puzzles.stranded_seals.routes",
  cases = require "farm.puzzles.stranded_seals.cases",
  draw = require "farm.puzzles.stranded_seals.picture",
}
