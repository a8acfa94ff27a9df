-- The palindromes in order, by trying each next letter from both corners, for large grids with few.
return function(rows)
  local last, palindromes = #rows + #rows[1] - 2, {}
  -- A set of cells on a diagonal is a set of their rows.
  local function onward(set, step, diagonal, letter)
    local found = {}
    for old in pairs(set) do
      for _, row in ipairs { old, old + step } do
        local col = diagonal + 2 - row
        found[row] = rows[row] and col >= 1 and rows[row]:sub(col, col) == letter or nil
      end
    end
    return next(found) and found
  end
  local function walk(half, front, back)
    if #half > last / 2 then
      for row in pairs(front) do
        if back[row] or (last % 2 == 1 and back[row + 1]) then
          palindromes[#palindromes + 1] = half .. half:reverse():sub(2 - last % 2)
          return
        end
      end
      return
    end
    for letter in ("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):gmatch "." do
      local next_front = onward(front, 1, #half, letter)
      local next_back = next_front and onward(back, -1, last - #half, letter)
      if next_back then walk(half .. letter, next_front, next_back) end
    end
  end
  walk("", { true }, { [#rows] = true })
  return palindromes
end
