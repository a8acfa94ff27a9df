local strings = require "farm.strings"

local CONTEST_ORDER = "BESIGOM"

--- An input's names in a fixed order: the contest's if those are all there is, otherwise by bytes.
---@param lists farm.Values
---@return string[]
return function(lists)
  local names, ranks, contest = {}, {}, true
  for name in pairs(lists) do
    names[#names + 1], ranks[name] = name, #name == 1 and CONTEST_ORDER:find(name, 1, true)
    contest = contest and ranks[name] and true or false
  end
  table.sort(names, function(a, b)
    if contest then return ranks[a] < ranks[b] end
    return strings.before(a, b)
  end)
  return names
end
