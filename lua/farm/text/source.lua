--- An input file that is being read: its lines, its title, and the errors that name a place in it.
local strings = require "farm.strings"
local tidy = require "farm.text.tidy"

---@class farm.Source
---@field original string as it was given
---@field text string tidied
---@field body integer where the data starts, after any title and header
local Source = {}
Source.__index = Source

local Invalid = {}

--- Refuses the file. Does not return.
---@param message string
function Source.refuse(message)
  error(setmetatable({ message }, Invalid), 0)
end

--- Calls `reader` on the text, and returns its result, or nil and why it refused the file.
---@param text string
---@param reader fun(file: farm.Source): table
---@return table?, string?
function Source.read(text, reader)
  local read, result = pcall(reader, setmetatable({ original = text, text = tidy(text), body = 1 }, Source))
  if read then return result end
  if getmetatable(result) ~= Invalid then error(result, 0) end
  return nil, result[1]
end

--- The line and column of a position in a text.
---@param text string
---@param position integer
---@return integer, integer
function Source.locate(text, position)
  local before = text:sub(1, position - 1):gsub("\r\n", "\n")
  local _, line_ends = before:gsub("[\r\n]", "")
  return line_ends + 1, #before + 2 - (before:match "^.*[\r\n]()" or 1)
end

--- Refuses the file for something on the line that holds a position.
---@param position integer
---@param expected string
---@param found string
---@param with_column? boolean
function Source:expect(position, expected, found, with_column)
  local line, column = Source.locate(self.text, position)
  local place = with_column and ("line %d, column %d"):format(line, column) or "line " .. line
  Source.refuse(("%s: expected %s, found %s"):format(place, expected, found))
end

--- Refuses the file for something that is missing at its end.
---@param expected string
---@param found string
function Source:expect_at_end(expected, found)
  self:expect(self.text:match "^.*()[^ \t\r\n]" or 1, expected, found)
end

--- The next line that is not blank: its trimmed text, its position, and the position after it.
---@param position integer
---@return string?, integer, integer
function Source:line(position)
  local first = self.text:find("[^ \t\r\n]", position)
  if not first then return nil, #self.text + 1, #self.text + 1 end
  local line, after = self.text:match("^([^\r\n]*)()", first)
  return strings.trim(line), first, after
end

--- The position of a line of data, counted from 1.
---@param index integer
---@return integer
function Source:item(index)
  local first, after = self.body, self.body
  for _ = 1, index do
    local _, next_first, next_after = self:line(after)
    first, after = next_first, next_after
  end
  return first
end

--- The character at a position, for a message.
---@param position integer
---@return string
function Source:character(position)
  local character = self.text:match("^[\128-\255][\128-\191]*", position) or self.text:sub(position, position)
  if character == "" or character == "\r" or character == "\n" then return "the end of the line" end
  return strings.quote(character) .. (character == "\0" and " (is this UTF-16 without its mark?)" or "")
end

--- Passes any title, and then the header if there is one. Returns the header's numbers, or nil, and
--- the position of its line.
---@param read_header fun(line: string): number[]?
---@param is_data fun(line: string, header: number[]): boolean
---@return number[]?, integer
function Source:open(read_header, is_data)
  local line, first, after = self:line(1)
  if line then
    local next_line, next_first, next_after = self:line(after)
    local header_below = next_line and not read_header(line) and read_header(next_line)
    if
      line:sub(-1) == ":"
      or (header_below and line:find "[A-Za-z\195-\237]" and not is_data(line, header_below))
    then
      line, first, after = next_line, next_first, next_after
    end
  end
  if not line then
    self:expect_at_end("the puzzle's data", self:line(1) and "only a title" or "an empty file")
  end
  local header = read_header(line --[[@as string]])
  self.body = header and after or first
  return header, first
end

return Source
