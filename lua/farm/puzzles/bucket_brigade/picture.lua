local grids = require "farm.grids"
local strings = require "farm.strings"

---@type table<string, farm.Style>
local STYLES = { ["."] = "quiet", R = "solid", L = "water", B = "goal", C = "chosen" }

---@param picture farm.Picture
---@param rows string[]
---@param cows farm.Count?
---@param detail farm.BrigadeDetail
return function(picture, rows, cows, detail)
  picture:caption("Bucket Brigade", cows and strings.counted(cows, "cow") .. " between the lake and the barn")
  local window = picture:window(rows, 60, detail.lake or grids.find(rows, "L"))
  local standing = {}
  for _, cow in ipairs(detail.path or {}) do
    standing[cow.row * #rows[1] + cow.col] = "C"
  end
  picture:grid(window, function(row, col)
    local piece = standing[row * #rows[1] + col] or grids.at(rows, row, col)
    return piece, STYLES[piece]
  end)
  picture:legend {
    { "L", "water", "lake" },
    { "B", "goal", "barn" },
    { "R", "solid", "rock" },
    { "C", "chosen", "cow" },
  }
end
