--- Draws the samples, and a field, as SVG files, as `make pictures` does for the docs.
---
---   lua examples/pictures.lua FOLDER
local root = dofile((arg[0]:match "^(.*)/" or ".") .. "/../tools/checkout.lua")

local farm = require "farm"

local folder = assert(arg[1], "name a folder to write to")

---@param name string
---@param svg string
local function save(name, svg)
  local file = assert(io.open(("%s/%s.svg"):format(folder, name), "wb"))
  assert(file:write(svg))
  assert(file:close())
end

---@param puzzle string
---@param case string
---@param name string
local function draw(puzzle, case, name)
  local file = assert(io.open(("%s/examples/data/%s/%s.in"):format(root, puzzle, case), "rb"))
  local input = assert(farm.parse(puzzle, file:read "*a"))
  file:close()
  save(name, assert(farm.draw(puzzle, input, { format = "svg" })))
end

for _, puzzle in ipairs(farm.puzzles) do
  draw(puzzle, puzzle == "stranded_seals" and "sample-2" or "sample", puzzle)
end
draw("stranded_seals", "sample-3", "drowning")
draw("haybales_silver", "sample", "haybales_silver")

-- A field: the flow to a goal as an arrow in each cell, and one path as a line.
local MAP = { "....#.......", ".##.#.~~~#..", "..#...~~~#..", "..#.####.#..", "............" }
local SIDE, COLOURS = 40, { ["."] = "#f4f1e8", ["#"] = "#555", ["~"] = "#9cc9e8" }
local field = assert(farm.field(MAP, { blocked = "#", costs = { ["~"] = 3 }, diagonal = "no_corners" }))
local goal = { row = 2, col = 11 }
local flow, parts, points = assert(field:flow { goal }), {}, {}
local function add(format, ...)
  parts[#parts + 1] = format:format(...)
end
add('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">', SIDE * #MAP[1], SIDE * #MAP)
add '<marker id="tip" orient="auto" overflow="visible"><path d="M-2-3 3 0-2 3z" fill="#444"/></marker>'
for row, line in ipairs(MAP) do
  for col = 1, #line do
    local x, y, colour = SIDE * col - 20, SIDE * row - 20, COLOURS[line:sub(col, col)]
    add('<path d="M%d %dh39v39h-39z" fill="%s"/>', x - 20, y - 20, colour)
    local to_row, to_col = flow:next(row, col)
    if to_row then
      local dx, dy = 7 * (to_col - col), 7 * (to_row - row)
      add('<path d="M%d %dl%d %d" stroke="#444" marker-end="url(#tip)"/>', x - dx, y - dy, 2 * dx, 2 * dy)
    end
  end
end
for i, cell in
  ipairs(assert(field:path({ row = 3, col = 2 }, goal)) --[[@as table]])
do
  points[i] = ("%d,%d"):format(SIDE * cell.col - 20, SIDE * cell.row - 20)
end
add(
  '<polyline points="%s" fill="none" stroke="#d55e00" stroke-width="9" opacity=".5"/>',
  table.concat(points, " ")
)
add('<circle cx="%d" cy="%d" r="11" fill="#d55e00"/></svg>\n', SIDE * goal.col - 20, SIDE * goal.row - 20)
save("field", table.concat(parts, "\n"))
