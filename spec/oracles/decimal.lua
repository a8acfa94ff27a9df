-- Schoolbook arithmetic on decimal strings, to check counts past 64 bits.
local decimal = {}

-- text * factor / divisor, which must be whole.
function decimal.scale(text, factor, divisor)
  local digits, carry, rest = {}, 0, 0
  text = ("0"):rep(12) .. text
  for i = #text, 1, -1 do
    carry = carry + (text:byte(i) - 48) * factor
    digits[i], carry = carry % 10, math.floor(carry / 10)
  end
  for i = 1, #text do
    rest = rest * 10 + digits[i]
    digits[i], rest = math.floor(rest / (divisor or 1)), rest % (divisor or 1)
  end
  assert(rest == 0)
  return (table.concat(digits):match "^0*(%d.*)")
end

function decimal.power(base, exponent)
  local text = "1"
  for _ = 1, exponent do
    text = decimal.scale(text, base)
  end
  return text
end

function decimal.binomial(n, k)
  local text = "1"
  for i = 1, k do
    text = decimal.scale(text, n - k + i, i)
  end
  return text
end

return decimal
