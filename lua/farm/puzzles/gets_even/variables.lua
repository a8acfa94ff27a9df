local strings = require "farm.strings"

local variables = {}

variables.CONTEST = { "B", "E", "S", "I", "G", "O", "M" }

local RANKS = {}
for rank, name in ipairs(variables.CONTEST) do
  RANKS[name] = rank
end

--- An input's names in a fixed order: the contest's if those are all there is, otherwise by bytes.
---@param lists farm.Values
---@return string[]
function variables.sorted(lists)
  local names, contest = {}, true
  for name in pairs(lists) do
    names[#names + 1], contest = name, contest and RANKS[name] ~= nil
  end
  table.sort(names, function(a, b)
    if contest then return RANKS[a] < RANKS[b] end
    return strings.before(a, b)
  end)
  return names
end

return variables
