--- Checks the arguments of the functions that are written in Lua. Mistakes raise, as they do in C.
local strings = require "farm.strings"

local arguments = {}

---@param caller string
---@param what string
---@param expectation string
---@param value any
function arguments.refuse(caller, what, expectation, value)
  error(("%s: %s must be %s, got %s"):format(caller, what, expectation, strings.describe(value)), 0)
end

---@param caller string
---@param what string
---@param value any
function arguments.string(caller, what, value)
  if type(value) ~= "string" then arguments.refuse(caller, what, "a string", value) end
end

---@param caller string
---@param what string
---@param value any
---@param least integer
---@param most integer
---@return integer
function arguments.integer(caller, what, value, least, most)
  if type(value) ~= "number" or value ~= math.floor(value) or value < least or value > most then
    local range = ("an integer from %s to %s"):format(strings.digits(least), strings.digits(most))
    arguments.refuse(caller, what, range, value)
  end
  return math.floor(value)
end

--- A raw copy of the options, which the caller may change.
---@param caller string
---@param options any
---@return table
function arguments.options(caller, options)
  if options ~= nil and type(options) ~= "table" then
    arguments.refuse(caller, "options", "a table", options)
  end
  local copy = {}
  for name, value in next, options or {} do
    copy[name] = value
  end
  return copy
end

--- Runs one of a solver's checks without its limits, and puts the caller's name on its error.
---@param caller string
---@param check function
---@param input any
---@param options table
---@return any result
function arguments.check(caller, check, input, options)
  local unlimited = arguments.options(caller, options)
  for _, limit in ipairs { "time_limit", "memory_limit" } do
    local value = unlimited[limit]
    if value == nil or (type(value) == "number" and value >= 0) then unlimited[limit] = math.huge end
  end
  if type(unlimited.on_progress) == "function" then unlimited.on_progress = nil end
  local ran, result, failure = pcall(check, input, unlimited)
  if ran and not failure then return result end
  local problem = failure or result
  error(type(problem) == "string" and caller .. ": " .. problem or problem, 0)
end

return arguments
