--- Output files that hold one number.
local strings = require "farm.strings"
local tidy = require "farm.text.tidy"

---@type farm.Answers
local counts = {
  unique = true,
  write = function(count)
    return strings.digits(count) .. "\n"
  end,
  read = function(output)
    return strings.trim(tidy(output)):match "^[0-9]+$"
  end,
  judge = function(output, expected)
    local digits, found = strings.digits(expected), strings.trim(tidy(output))
    if found == digits then return true end
    return false,
      ("expected %s, found %s"):format(
        digits,
        found == "" and "no output" or strings.quote((found:sub(1, 200):gsub("[ \t\r\n]+", " ")))
      )
  end,
}

return counts
