--- The contests' exact format and limits.
local Source = require "farm.text.source"
local strings = require "farm.strings"

local strict = {}

--- Refuses the file for a fault on a line.
---@param line integer
---@param expected string
---@param found string
function strict.expect(line, expected, found)
  Source.refuse(("line %d: the contest expects %s, found %s"):format(line, expected, found))
end

---@param line integer
---@param what string
---@param value integer
---@param least integer
---@param most integer
function strict.within(line, what, value, least, most)
  if value < least or value > most then
    strict.expect(line, ("%s from %d to %d"):format(what, least, most), strings.digits(value))
  end
end

local NAMES = {
  [""] = "the end of the file",
  ["\n"] = "a line feed",
  ["\r"] = "a carriage return",
  [" "] = "a space",
  ["\t"] = "a tab",
}

--- Demands the clean file, byte for byte. After this, line numbers follow from the data.
---@param file farm.Source
---@param clean string
function strict.exactly(file, clean)
  local text, at = file.original, 1
  if text == clean then return end
  while text:byte(at) == clean:byte(at) do
    at = at + 1
  end
  local expected, found = clean:sub(at, at), text:match("^[\128-\255][\128-\191]*", at) or text:sub(at, at)
  local line, column = Source.locate(text, at)
  Source.refuse(
    ("line %d, column %d: the contest's format expects %s, found %s"):format(
      line,
      column,
      NAMES[expected] or strings.quote(expected),
      NAMES[found] or strings.quote(found)
    )
  )
end

return strict
