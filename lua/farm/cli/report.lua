--- Answers and their reasons, as JSON and as lines of text.
local json = require "dkjson"
local strings = require "farm.strings"

local report = {}

local KEY_ORDER = {
  "file",
  "answer",
  "detail",
  "error",
  "code",
  "verdict",
  "seconds",
  "reason",
  "seal",
  "row",
  "col",
  "direction",
  "from",
  "to",
}

-- Not every Lua's `tostring` keeps all of an integer's digits.
local Digits = {
  __tojson = function(self)
    return self.digits
  end,
}

--- A table that is numbered from 0 or 1 as a list, or nil if it has names.
---@param value table
---@return any[]?
local function as_list(value)
  if value[0] ~= nil then
    local list = {}
    while value[#list] ~= nil do
      list[#list + 1] = value[#list]
    end
    return list
  end
  return (value[1] ~= nil or next(value) == nil) and value or nil
end

--- The known names in their order, then the rest by bytes.
---@param value table
---@return string[]
local function names_of(value)
  local names, ranks = {}, {}
  for rank, name in ipairs(KEY_ORDER) do
    ranks[name] = string.char(rank)
  end
  for name in pairs(value) do
    names[#names + 1] = name
  end
  table.sort(names, function(a, b)
    return strings.before(ranks[a] or a, ranks[b] or b)
  end)
  return names
end

---@param value any
---@return any
local function for_json(value)
  if type(value) == "string" then return strings.valid(value) end
  if type(value) == "number" and value == math.floor(value) then
    local digits = strings.digits(value)
    return math.abs(value) > 2 ^ 53 and digits or setmetatable({ digits = digits }, Digits)
  end
  if type(value) ~= "table" then return value end
  local list, copy = as_list(value), {}
  for key, item in pairs(list or value) do
    copy[key] = for_json(item)
  end
  return setmetatable(copy, list and { __jsontype = "array" } or { __jsonorder = names_of(value) })
end

--- One line. Counts past 2^53 become strings, since many readers would round them.
---@param object table
---@return string
function report.json(object)
  return json.encode(for_json(object)) .. "\n"
end

---@param value any
---@return string
local function phrase(value)
  if type(value) ~= "table" then
    return type(value) == "number" and strings.digits(value) or tostring(value)
  end
  local parts = {}
  for i, name in ipairs(names_of(value)) do
    parts[i] = name .. " " .. phrase(value[name])
  end
  return table.concat(parts, ", ")
end

--- A solver's `detail`, a field or an item a line.
---@param detail table
---@return string
function report.detail(detail)
  local lines = {}
  for _, name in ipairs(names_of(detail)) do
    local value = detail[name]
    local list = type(value) == "table" and as_list(value)
    local summary = list and (next(list) and "" or " none") or " " .. phrase(value)
    lines[#lines + 1] = name .. ":" .. summary .. "\n"
    for i, item in ipairs(list or {}) do
      lines[#lines + 1] = ("  %d: %s\n"):format(list ~= value and i - 1 or i, phrase(item))
    end
  end
  return table.concat(lines)
end

return report
