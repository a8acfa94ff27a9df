-- Walks every route. Returns the palindromes in order, and how many routes spell one.
return function(rows)
  local seen, palindromes, routes = {}, {}, 0
  local function walk(row, col, text)
    if row > #rows or col > #rows[1] then return end
    text = text .. rows[row]:sub(col, col)
    if row == #rows and col == #rows[1] and text == text:reverse() then
      routes = routes + 1
      if not seen[text] then
        seen[text], palindromes[#palindromes + 1] = true, text
      end
    end
    walk(row + 1, col, text)
    walk(row, col + 1, text)
  end
  walk(1, 1, "")
  table.sort(palindromes)
  return palindromes, routes
end
