--- Output files that hold one number.
local strings = require "farm.strings"

---@type farm.Answers
local counts = {
  needs_answer = function()
    return true
  end,
  write = function(count)
    return strings.digits(count) .. "\n"
  end,
  read = function(asked, output)
    return asked:words(output):match "^%-?[0-9]+$"
  end,
  judge = function(asked, output, expected)
    local digits, found = strings.digits(expected), asked:words(output)
    if found == digits then return true end
    return false,
      ("expected %s, found %s"):format(digits, found == "" and "no output" or strings.quote(found))
  end,
}

return counts
