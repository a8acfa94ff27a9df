--- Draws the samples as SVG files, as `make pictures` does for the docs.
---
---   lua examples/pictures.lua FOLDER
local root = dofile((arg[0]:match "^(.*)/" or ".") .. "/../tools/checkout.lua")

local farm = require "farm"

local folder = assert(arg[1], "name a folder to write to")

---@param puzzle string
---@param case string
---@param name string
local function draw(puzzle, case, name)
  local file = assert(io.open(("%s/examples/data/%s/%s.in"):format(root, puzzle, case), "rb"))
  local input = assert(farm.parse(puzzle, file:read "*a"))
  file:close()
  file = assert(io.open(("%s/%s.svg"):format(folder, name), "wb"))
  assert(file:write(assert(farm.draw(puzzle, input, { format = "svg" }))))
  assert(file:close())
end

for _, puzzle in ipairs(farm.puzzles) do
  draw(puzzle, puzzle == "stranded_seals" and "sample-2" or "sample", puzzle)
end
draw("stranded_seals", "sample-3", "drowning")
