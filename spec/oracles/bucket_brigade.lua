local steps_from = require "spec.oracles.steps"

local function all(rows, piece)
  local cells = {}
  for row, text in ipairs(rows) do
    for col in text:gmatch("()" .. piece) do
      cells[#cells + 1] = { row = row, col = col }
    end
  end
  return cells
end

return function(rows)
  local steps = steps_from(#rows, #rows[1], function(row, col)
    return rows[row]:sub(col, col) ~= "R"
  end, all(rows, "L"))
  local least = math.huge
  for _, barn in ipairs(all(rows, "B")) do
    least = math.min(least, steps[barn.row][barn.col] or math.huge)
  end
  return least < math.huge and least - 1 or nil
end
