local strings = require "farm.strings"
local variables_of = require "farm.puzzles.gets_even.variables"

local digits = strings.digits
local MOST_COLUMNS, MOST_BARS, TABLE_WIDTH = 8, 24, 84

--- As many of the values as fit, and how many more there are.
---@param values integer[]
---@param width number
---@return string
local function summary(values, width)
  local text = ""
  for i, value in ipairs(values) do
    local longer = text .. (i > 1 and " " or "") .. digits(value)
    if #longer + (i < #values and 3 + #tostring(#values) or 0) > width then
      return i == 1 and "(" .. #values .. ")" or text .. " (" .. #values .. ")"
    end
    text = longer
  end
  return text == "" and "." or text
end

--- The first remainders, with the chosen one always among them.
---@param modulus integer
---@param chosen integer
---@param most integer
---@return integer[]
local function some_remainders(modulus, chosen, most)
  local shown = {}
  for i = 1, math.min(modulus, most) do
    shown[i] = i - 1
  end
  shown[#shown] = math.max(shown[#shown], chosen)
  return shown
end

---@param picture farm.Picture
---@param lists farm.Values
---@param modulus integer
---@param columns integer[]
local function draw_values(picture, lists, modulus, columns)
  local rows, abridged = { { "remainder" } }, false
  for i, remainder in ipairs(columns) do
    rows[1][i + 1] = digits(remainder)
  end
  for _, name in ipairs(variables_of(lists)) do
    local classes, row = {}, { picture.abridge(name, 12) }
    for _, value in ipairs(lists[name]) do
      local remainder = math.fmod(math.fmod(value, modulus) + modulus, modulus)
      classes[remainder] = classes[remainder] or {}
      table.insert(classes[remainder], value)
      picture:spend(200)
    end
    for i, remainder in ipairs(columns) do
      row[i + 1] = summary(classes[remainder] or {}, TABLE_WIDTH / #columns)
      abridged = abridged or row[i + 1]:sub(-1) == ")"
    end
    rows[#rows + 1] = row
  end
  picture:table("Each variable's values", rows)
  if abridged then picture:note "Long lists are summarised; (n) is how many values they have." end
end

---@param picture farm.Picture
---@param scene farm.Scene
return function(picture, scene)
  local lists, count, detail, options = scene.input, scene.answer, scene.detail, scene.values
  local modulus, chosen = options.modulus, options.remainder
  picture:caption(
    "Bessie Gets Even",
    count and ("%s with remainder %d modulo %d"):format(strings.counted(count, "assignment"), chosen, modulus)
  )
  draw_values(picture, lists, modulus, some_remainders(modulus, chosen, MOST_COLUMNS))
  local expression = picture.abridge((options.expression:gsub("[ \t\r\n]+", " ")), 50)
  if modulus > MOST_COLUMNS then
    picture:note(("Cropped: not all %d remainders are shown."):format(modulus))
  end
  if not count then
    picture:note(
      ("How many assignments give %s the remainder %d modulo %d?"):format(expression, chosen, modulus)
    )
    return
  end
  local bars = {}
  for i, remainder in ipairs(some_remainders(modulus, chosen, MOST_BARS)) do
    bars[i] =
      { label = digits(remainder), count = digits(detail.counts[remainder]), chosen = remainder == chosen }
  end
  picture:bars("Assignments by remainder of " .. expression, bars)
end
