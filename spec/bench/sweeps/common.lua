-- What the sweeps share.
local farm = require "farm"

local common = {}

common.ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
common.SIDES = { 16, 32, 64, 128, 256, 512, 1024, 2048, 4096 }
common.WIDTHS = { 1, 2, 4, 8, 16, 31, 32, 63, 64, 65, 256, 1024, 16384, 262144, 1048576 }
common.FORMS = { "rows", "string", "lists", "file", "file-crlf", "file-lower", "file-spaced" }

-- A call of `f` with its arguments, then the options together with the runner's.
function common.call(f, options, ...)
  local arguments = { n = select("#", ...), ... }
  return function(all)
    for name, value in pairs(options or {}) do
      all[name] = value
    end
    arguments[arguments.n + 1] = all
    return f(table.unpack(arguments, 1, arguments.n + 1))
  end
end

-- A sweep's two results for a puzzle on a grid.
function common.on_grid(puzzle, rows, options)
  return common.call(farm[puzzle], options, rows), #rows * #rows[1]
end

-- The same, for the grid in one of the FORMS.
function common.in_form(puzzle, rows, form)
  local input, cells = rows, #rows * #rows[1]
  if form:find "^file" then
    local text = farm.format(puzzle, rows)
    text = form == "file-crlf" and text:gsub("\n", "\r\n")
      or form == "file-lower" and text:lower()
      or form == "file-spaced" and text:gsub("[%a.]", "%0 ")
      or text
    return common.call(farm.solve, nil, puzzle, text), cells
  end
  if form == "string" then input = table.concat(rows, "\n") end
  if form == "lists" then
    input = {}
    for i, row in ipairs(rows) do
      input[i] = {}
      for cell in row:gmatch "." do
        table.insert(input[i], cell)
      end
    end
  end
  return common.call(farm[puzzle], nil, input), cells
end

-- Characters for inputs.noise, of which `percent` in a hundred are the second.
function common.mixture(usual, other, percent)
  return usual:rep(100 - percent) .. other:rep(percent)
end

return common
