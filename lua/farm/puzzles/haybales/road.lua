--- Files of bales, for the two questions about them.
local strings = require "farm.strings"

local digits = strings.digits

local road = {}

---@param header string
---@param bales integer[][]
---@return string
function road.format(header, bales)
  local lines = { header }
  for i, bale in ipairs(bales) do
    lines[i + 1] = digits(bale[1]) .. " " .. digits(bale[2])
  end
  return table.concat(lines, "\n") .. "\n"
end

--- The count comes first, so that a road far past the limit is not written out to compare.
---@param contest farm.Contest
---@param header string
---@param bales integer[][]
function road.hold_to_contest(contest, header, bales)
  contest:within(1, "a number of bales", #bales, contest.limits.bales)
  contest:exactly(road.format(header, bales))
  for i, bale in ipairs(bales) do
    contest:within(i + 1, "a size", bale[1], contest.limits.numbers)
    contest:within(i + 1, "a position", bale[2], contest.limits.numbers)
  end
end

return road
