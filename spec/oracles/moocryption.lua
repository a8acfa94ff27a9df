local DIRECTIONS = {
  N = { -1, 0 },
  NE = { -1, 1 },
  E = { 0, 1 },
  SE = { 1, 1 },
  S = { 1, 0 },
  SW = { 1, -1 },
  W = { 0, -1 },
  NW = { -1, -1 },
}

local moocryption = {}

function moocryption.read(rows, row, col, direction, length)
  local text, step = "", DIRECTIONS[direction]
  for i = 0, length - 1 do
    local r, c = row + i * step[1], col + i * step[2]
    text = text .. (rows[r] and c >= 1 and rows[r]:sub(c, c) or "")
  end
  return text
end

-- How often each text of this length can be read.
function moocryption.texts(rows, length)
  local counts = {}
  for row = 1, #rows do
    for col = 1, #rows[1] do
      for direction in pairs(DIRECTIONS) do
        local text = moocryption.read(rows, row, col, direction, length)
        if #text == length then counts[text] = (counts[text] or 0) + 1 end
      end
    end
  end
  return counts
end

-- For words of fewer than 25 different letters, which leave room to derange the rest.
local function enciphers(word, text, cipher)
  if cipher == "none" then return text == word end
  for i = 1, #word do
    if cipher ~= "any" and word:byte(i) == text:byte(i) then return false end
    for j = 1, i do
      if (word:byte(i) == word:byte(j)) ~= (text:byte(i) == text:byte(j)) then return false end
    end
  end
  return true
end

-- The answer, and the enciphered word that gives it.
function moocryption.solve(rows, word, cipher)
  local most, best = 0, nil
  for text, count in pairs(moocryption.texts(rows, #word)) do
    if (count > most or (count == most and text < best)) and enciphers(word, text, cipher) then
      most, best = count, text
    end
  end
  return most, best
end

return moocryption
