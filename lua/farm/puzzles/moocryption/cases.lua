local grids = require "farm.grids"
local letters = require "farm.puzzles.letters"
local shrink = require "farm.shrink"

---@param random farm.Random
---@param size integer
---@return string[]
local function generate(random, size)
  local height, width = size, random:chance(30) and size or random:int(1, size)
  if random:chance(50) then
    height, width = width, height
  end
  -- Few letters give many matches, and M and O are where programs go wrong.
  local alphabet = random:pick { "", "M", "O", "MO", "MO" }
  alphabet = alphabet .. letters.some(random, random:pick { 2 - #alphabet, 1, 2, 3, 6, 26 })
  local repeats, last = random:pick { 0, 20, 40 }, nil
  return grids.build(height, width, function()
    last = random:chance(repeats) and last or random:character(alphabet)
    return last
  end)
end

---@param rows string[]
---@return string[][]
local function simpler(rows)
  local candidates = {}
  shrink.sides(rows, candidates)
  -- A fault that one line of three shows, in whichever direction, can lie in a single row.
  for row = 1, #rows * #rows[1] <= 36 and #rows > 1 and #rows or 0 do
    for col = 1, #rows[1] do
      for across = -1, 1 do
        local line = grids.at(rows, row, col)
          .. grids.at(rows, row + 1, col + across)
          .. grids.at(rows, row + 2, col + 2 * across)
        if #line == 3 and #rows[1] > 1 then candidates[#candidates + 1] = { line } end
      end
    end
  end
  shrink.letters(rows, candidates)
  return candidates
end

---@type farm.Cases
return {
  size_range = { 1, 16384 },
  sizes = { 3, 3, 4, 5, 7, 10, 20, 50 },
  generate = generate,
  shrink = simpler,
}
