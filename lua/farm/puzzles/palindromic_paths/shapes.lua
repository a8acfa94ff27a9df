--- Squares of the shapes that trouble programs. The suites and the random inputs both draw on them.
local grids = require "farm.grids"

local shapes = {}

--- Random letters. A cell beyond the middle diagonal copies its mirror image in that diagonal with a chance
--- of `mirrored` percent, and always along one route, so that there is a palindrome.
---@param random farm.Random
---@param side integer
---@param alphabet string
---@param mirrored integer
---@param forking? boolean no cell's two ways on have the same letter, so every half route is its own string
---@return string[]
function shapes.square(random, side, alphabet, mirrored, forking)
  local cells, planted, row, col = {}, {}, 1, 1
  while row + col <= side do
    planted[row * side + col] = true
    local down = random:int(0, 1)
    row, col = row + down, col + 1 - down
  end
  return grids.build(side, side, function(r, c)
    local image = (side + 1 - c) * side + side + 1 - r
    local letter = r + c > side + 1 and (planted[image] or random:chance(mirrored)) and cells[image] or nil
    while
      not letter or (forking and r + c <= side + 1 and c < side and letter == cells[(r - 1) * side + c + 1])
    do
      letter = random:character(alphabet)
    end
    cells[r * side + c] = letter
    return letter
  end)
end

return shapes
