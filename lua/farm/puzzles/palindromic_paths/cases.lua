local grids = require "farm.grids"
local letters = require "farm.puzzles.letters"
local shrink = require "farm.shrink"

---@param random farm.Random
---@param size integer
---@return string[]
local function generate(random, size)
  -- On a large grid, few letters or a mirror would give more palindromes than can be counted.
  local large = size > 100
  local alphabet = letters.some(random, random:pick(large and { 1, 4, 8, 26 } or { 1, 2, 2, 2, 3, 4, 26 }))
  local mirrored, cells = size <= 18 and random:chance(25), {}
  for i = 1, size * size do
    cells[i] = random:character(alphabet)
  end
  for row = 1, mirrored and size or 0 do
    for col = 1, size - row do
      cells[(size - col) * size + size - row + 1] = cells[(row - 1) * size + col]
    end
  end
  if random:chance(90) then
    -- Plant one palindrome: a half route, and its mirror image in the middle diagonal.
    local row, col = 1, 1
    while row + col <= size do
      cells[(size - col) * size + size - row + 1] = cells[(row - 1) * size + col]
      if random:chance(50) then
        row = row + 1
      else
        col = col + 1
      end
    end
  end
  return grids.build(size, size, function(row, col)
    return cells[(row - 1) * size + col]
  end)
end

--- The grid stays square, so rows and columns go together.
---@param rows string[]
---@return string[][]
local function simpler(rows)
  local candidates, size = {}, #rows
  for _, span in ipairs(shrink.spans(size)) do
    candidates[#candidates + 1] = grids.without(rows, span, span)
    candidates[#candidates + 1] = grids.without(rows, span, { size + 1 - span[2], size + 1 - span[1] })
  end
  candidates[#candidates + 1] = grids.without(
    grids.without(rows, { size, size }, { size, size }),
    { 1, 1 },
    { 1, 1 }
  )
  for row = 1, size <= 6 and size or 0 do
    for col = 1, size do
      candidates[#candidates + 1] = grids.without(rows, { row, row }, { col, col })
    end
  end
  shrink.letters(rows, candidates)
  return candidates
end

---@type farm.Cases
return {
  size_range = { 1, 1024 },
  sizes = { 2, 3, 4, 4, 5, 7, 11, 18 },
  generate = generate,
  shrink = simpler,
}
