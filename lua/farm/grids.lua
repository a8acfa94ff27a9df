--- Grids as lists of row strings: what the four grid puzzles share.
local grids = {}

--- A new list of the rows, from a list or from one string with line ends.
---@param grid string[]|string
---@return string[]
function grids.rows(grid)
  local rows = {}
  if type(grid) == "string" then
    for row in grid:gmatch "[^\r\n]+" do
      rows[#rows + 1] = row
    end
  else
    for i, row in ipairs(grid) do
      rows[i] = row
    end
  end
  return rows
end

---@param height integer
---@param width integer
---@param cell fun(row: integer, col: integer): string
---@return string[]
function grids.build(height, width, cell)
  local rows, cells = {}, {}
  for row = 1, height do
    for col = 1, width do
      cells[col] = cell(row, col)
    end
    rows[row] = table.concat(cells)
  end
  return rows
end

--- The empty string outside the grid.
---@param rows string[]
---@param row integer
---@param col integer
---@return string
function grids.at(rows, row, col)
  return rows[row] and col >= 1 and rows[row]:sub(col, col) or ""
end

--- Changes one cell in place.
---@param rows string[]
---@param row integer
---@param col integer
---@param character string
---@return string[] rows
function grids.put(rows, row, col, character)
  rows[row] = rows[row]:sub(1, col - 1) .. character .. rows[row]:sub(col + 1)
  return rows
end

--- The first cell with a character, in reading order.
---@param rows string[]
---@param character string
---@return farm.Cell?
function grids.find(rows, character)
  for row, text in ipairs(rows) do
    local col = text:find(character, 1, true)
    if col then return { row = row, col = col } end
  end
end

--- A copy without some rows and some columns, each given as { first, last }.
---@param rows string[]
---@param row_span? integer[]
---@param col_span? integer[]
---@return string[]
function grids.without(rows, row_span, col_span)
  local kept = {}
  for row, text in ipairs(rows) do
    if not row_span or row < row_span[1] or row > row_span[2] then
      kept[#kept + 1] = col_span and text:sub(1, col_span[1] - 1) .. text:sub(col_span[2] + 1) or text
    end
  end
  return kept
end

--- A copy with a pattern replaced in every row.
---@param rows string[]
---@param pattern string
---@param replacement string|table|function
---@return string[]
function grids.replace(rows, pattern, replacement)
  local copy = {}
  for row, text in ipairs(rows) do
    copy[row] = text:gsub(pattern, replacement)
  end
  return copy
end

--- The file: a header line, if there is one, then the rows.
---@param header string?
---@param rows string[]
---@return string
function grids.format(header, rows)
  return (header and header .. "\n" or "") .. table.concat(rows, "\n") .. "\n"
end

return grids
