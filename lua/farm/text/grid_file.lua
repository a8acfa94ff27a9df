--- Reads a file of rows, with or without a header.
local core = require "farm.core"
local strings = require "farm.strings"

local counted = strings.counted

---@class farm.GridShape
---@field cells string every character that a cell may be
---@field expected string those, for a message
---@field any_case? boolean
---@field header? string what the header holds, for a message; nil if the file has none
---@field square? boolean may the header be one number?
---@field width_first? boolean
---@field most_side? integer

local MOST_CELLS = 268435456

---@param line string
---@param shape farm.GridShape
---@return number[]? # rows, then columns
local function read_header(line, shape)
  if not shape.header then return nil end
  if shape.square and line:find "^[0-9]+$" then return { tonumber(line), tonumber(line) } end
  local first, second = line:match "^([0-9]+)[ \t]*[,xX][ \t]*([0-9]+)$"
  if not first then
    first, second = line:match "^([0-9]+)[ \t]+([0-9]+)$"
  end
  if shape.width_first then
    first, second = second, first
  end
  return first and { tonumber(first), tonumber(second) }
end

--- A title such as "Sample input" is all letters too. It is a row if it is as wide as the header
--- says, or is written as rows are: in one case, and all together or a cell at a time.
---@param line string
---@param header number[]
---@param shape farm.GridShape
---@return boolean
local function is_row(line, header, shape)
  local upper = strings.upper(line)
  local rows, fault = core.scan_rows(shape.any_case and upper or line, 1, shape.cells)
  if fault then return false end
  if #rows[1] == header[1] or #rows[1] == header[2] or line:find "[^A-Za-z \t]" then return true end
  local one_case = not shape.any_case or line == upper or line == strings.lower(line)
  return one_case and (#rows[1] == #line or not line:find "[^ \t][^ \t]")
end

--- The width that the rows should have: the header's if any row has it, otherwise the commonest.
---@param rows string[]
---@param header? number[]
---@return number
local function usual_width(rows, header)
  local tally, usual = {}, #rows[1]
  for i = 1, #rows do
    local width = #rows[i]
    tally[width] = (tally[width] or 0) + 1
    if tally[width] > tally[usual] then usual = width end
  end
  if header and not (usual == header[1] and tally[usual] > (tally[header[2]] or 0)) then return header[2] end
  return usual
end

---@param file farm.Source
---@param shape farm.GridShape
---@param position integer
---@param height number
---@param width number
local function check_size(file, shape, position, height, width)
  local side = shape.most_side or MOST_CELLS
  if height >= 1 and width >= 1 and height <= side and width <= side and height * width <= MOST_CELLS then
    return
  end
  local limit = shape.most_side and ("1 x 1 to %d x %d"):format(side, side) or "1 to 2^28 cells"
  file:expect(
    position,
    "a grid of " .. limit,
    ("%.0f x %.0f"):format(math.min(height, 1e18), math.min(width, 1e18))
  )
end

---@param file farm.Source
---@param shape farm.GridShape
---@return string[] rows
return function(file, shape)
  local header, top = file:open(function(line)
    return read_header(line, shape)
  end, function(line, below)
    return is_row(line, below, shape)
  end)
  if header then
    check_size(file, shape, top, header[1], header[2])
  elseif shape.header and file.text:find("^%-?[0-9]", top) then
    file:expect(top, "a header with " .. shape.header, strings.quote(file:line(top) --[[@as string]]))
  end

  local rows, fault = core.scan_rows(file.text, file.body, shape.cells)
  if fault and shape.any_case then
    rows, fault = core.scan_rows(strings.upper(file.text), file.body, shape.cells)
  end
  local width = rows[1] and usual_width(rows, header)
  for i = 1, #rows do
    if #rows[i] ~= width then
      file:expect(file:item(i), "a row of " .. counted(width, "cell"), tostring(#rows[i]))
    end
  end
  if fault then file:expect(fault, shape.expected, file:character(fault), true) end

  if header then
    local height = width == header[1] and header[2] or header[1]
    local promised = counted(height, "row") .. ", as the header says"
    if #rows < height then file:expect_at_end(promised, "the end of the file after " .. #rows) end
    if #rows > height then
      file:expect(file:item(height + 1), "the end of the file after " .. promised, "another row")
    end
  end
  check_size(file, shape, top, #rows, width)
  return rows
end
