local strings = require "farm.strings"

local digits = strings.digits
local STRETCHES_LISTED = 6

---@param picture farm.Picture
---@param bales integer[][]
---@param length farm.Count
---@param detail farm.HaybalesDetail
return function(picture, bales, length, detail)
  picture:caption("Trapped in the Haybales", ("trapped on a length of %s"):format(digits(length)))
  if #bales == 0 then
    picture:note "There are no bales."
    return
  end
  picture:road(bales, detail.intervals)
  local listed = {}
  for i = 1, math.min(#detail.intervals, STRETCHES_LISTED) do
    listed[i] = digits(detail.intervals[i].from) .. " to " .. digits(detail.intervals[i].to)
  end
  if #detail.intervals > #listed then listed[#listed + 1] = "and more" end
  if #listed > 0 then picture:note("Trapped: " .. table.concat(listed, ", ") .. ".") end
  if detail.truncated then
    picture:note(
      ("Only the first %s are drawn."):format(strings.counted(#detail.intervals, "stretch", "stretches"))
    )
  end
  picture:legend {
    { "#", "solid", "a bale, as tall as its size" },
    { "=", "chosen", "trapped" },
    { "-", "quiet", "free" },
  }
end
