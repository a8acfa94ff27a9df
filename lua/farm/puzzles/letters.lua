--- What the two letter puzzles share.
local letters = {}

letters.ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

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
