--- Ways to make an input smaller that several puzzles share. Each adds to a list of candidates.
local grids = require "farm.grids"
local letters = require "farm.puzzles.letters"

local shrink = {}

--- Stretches of a list to try leaving out, as { first, last }: halves, then ever smaller parts.
---@param length integer
---@return integer[][]
function shrink.spans(length)
  local spans, width = {}, length
  while width > 1 and #spans < 32 do
    width = math.ceil(width / 2)
    for first = 1, length, width do
      spans[#spans + 1] = { first, math.min(first + width - 1, length) }
    end
  end
  return spans
end

---@generic T
---@param list T[]
---@param span integer[]
---@return T[]
function shrink.without(list, span)
  local kept = {}
  for i, item in ipairs(list) do
    if i < span[1] or i > span[2] then kept[#kept + 1] = item end
  end
  return kept
end

--- Fewer rows, or fewer columns.
---@param rows string[]
---@param candidates table[]
function shrink.sides(rows, candidates)
  for _, span in ipairs(shrink.spans(#rows)) do
    candidates[#candidates + 1] = grids.without(rows, span)
  end
  for _, span in ipairs(shrink.spans(#rows[1])) do
    candidates[#candidates + 1] = grids.without(rows, nil, span)
  end
end

--- Earlier letters: everywhere at once, then, in a small grid, a cell at a time.
---@param rows string[]
---@param candidates table[]
function shrink.letters(rows, candidates)
  local all = table.concat(rows)
  -- Each letter in use, from Z down, tries to become one of the first three.
  for letter in letters.ALPHABET:reverse():gmatch "." do
    for earlier in (all:find(letter, 1, true) and "ABC" or ""):gmatch "." do
      if earlier:byte() < letter:byte() then
        candidates[#candidates + 1] = grids.replace(rows, letter, earlier)
      end
    end
  end
  for row = 1, #all <= 64 and #rows or 0 do
    for col in rows[row]:gmatch "()[^A]" do
      candidates[#candidates + 1] = grids.put(grids.rows(rows), row, col --[[@as integer]], "A")
    end
  end
end

return shrink
