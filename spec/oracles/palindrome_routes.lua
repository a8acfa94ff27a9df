-- The routes that spell a palindrome, by plain recursion on both ends, for grids too large to walk.
return function(rows, modulus)
  local known = {}
  local function between(r1, c1, r2, c2)
    if r1 > r2 or c1 > c2 or rows[r1]:byte(c1) ~= rows[r2]:byte(c2) then return 0 end
    if r2 - r1 + c2 - c1 <= 1 then return 1 end
    local key = (r1 * 2048 + c1) * 2048 + r2
    known[key] = known[key]
      or (
          between(r1 + 1, c1, r2 - 1, c2)
          + between(r1 + 1, c1, r2, c2 - 1)
          + between(r1, c1 + 1, r2 - 1, c2)
          + between(r1, c1 + 1, r2, c2 - 1)
        )
        % modulus
    return known[key]
  end
  return between(1, 1, #rows, #rows[1]) % modulus
end
