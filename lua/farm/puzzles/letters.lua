--- What the two letter puzzles share.
local grids = require "farm.grids"
local strings = require "farm.strings"

local letters = {}

letters.ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

---@param grid farm.Grid
---@return string[]
function letters.copy(grid)
  return grids.replace(grids.rows(grid), ".+", strings.upper)
end

--- Some different letters, in a random order.
---@param random farm.Random
---@param count integer
---@return string
function letters.some(random, count)
  local all = {}
  for letter in letters.ALPHABET:gmatch "." do
    all[#all + 1] = letter
  end
  return table.concat(random:shuffle(all), "", 1, count)
end

return letters
