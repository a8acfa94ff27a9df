--- Reads a file with a count, then that many lines of two fields.
local core = require "farm.core"
local strings = require "farm.strings"

local counted, quote = strings.counted, strings.quote

---@class farm.PairShape
---@field item string what a line is, for a message
---@field fields string[] the names of its two fields
---@field is_name? fun(word: string): boolean if the first field is a name, not a number

local MOST_ITEMS = 10000000

---@param word string
---@return string? # what the word should have been, if it is no number that farm takes
local function number_fault(word)
  if not word:find "^%-?[0-9]+$" then return "a whole number" end
  if math.abs(tonumber(word) + 0.0) > 2 ^ 52 then return "a number from -2^52 to 2^52" end
end

--- Words the error for the line on which the scanner stopped.
---@param file farm.Source
---@param shape farm.PairShape
---@param index integer
---@param fault integer
local function explain(file, shape, index, fault)
  local line, first = file:line(file:item(index))
  local count = 0
  for column, word in (line or ""):gmatch "()([^ \t,]+)" do
    count = count + 1
    local expected
    if count > 2 then
      expected = "the end of the line"
    elseif count == 1 and shape.is_name then
      expected = not word:find "^[A-Za-z][A-Za-z0-9]*$" and "a name"
    else
      expected = number_fault(word)
    end
    if expected then
      file:expect(
        first + column - 1,
        expected .. (count <= 2 and " for the " .. shape.fields[count] or ""),
        quote(word),
        true
      )
    end
  end
  if count < 2 then
    file:expect(first, ("a %s and a %s"):format(shape.fields[1], shape.fields[2]), quote(line or ""))
  end
  file:expect(fault, "one comma at most, between the two fields", file:character(fault), true)
end

---@param file farm.Source
---@param shape farm.PairShape
---@return any[] firsts
---@return integer[] seconds
return function(file, shape)
  local header, top = file:open(function(line)
    return line:find "^[0-9]+$" and { tonumber(line) } or nil
  end, function(line)
    local firsts, _, fault = core.scan_pairs(line, 1, shape.is_name ~= nil)
    return not fault and (not shape.is_name or shape.is_name(firsts[1]))
  end)
  local count = header and header[1] or math.huge
  if count > MOST_ITEMS then
    file:expect(
      top,
      ("the number of %ss, from 0 to %d"):format(shape.item, MOST_ITEMS),
      quote(file:line(top) --[[@as string]])
    )
  end

  local firsts, seconds, fault = core.scan_pairs(file.text, file.body, shape.is_name ~= nil)
  local promised = counted(count, shape.item) .. ", as the header says"
  if #seconds + (fault and 1 or 0) > count then
    local extra = file:item(count + 1)
    file:expect(extra, "the end of the file after " .. promised, quote(file:line(extra) --[[@as string]]))
  end
  if fault then explain(file, shape, #seconds + 1, fault) end
  if #seconds < count then file:expect_at_end(promised, "the end of the file after " .. #seconds) end
  return firsts, seconds
end
