--- Draws a grid of cells in SVG, with its strokes and arrows.
local svg_grid = {}

local INK = {
  quiet = "faint",
  chosen = "bold",
  piece = "bold",
  lost = "bold",
  goal = "light bold",
  solid = "light bold",
  water = "light bold",
}

--- The side of a cell. Arrows need room for their numbers.
---@param panel farm.GridPanel
---@return integer
function svg_grid.side(panel)
  if panel.arrows then return 40 end
  return #panel.window.cols > 20 and 18 or 26
end

--- One row's backgrounds and waves.
---@param canvas farm.Canvas
---@param cells { [1]: string, [2]: farm.Style }[]
---@param x number
---@param y number
---@param side integer
function svg_grid.ground(canvas, cells, x, y, side)
  local first = 1
  for i, cell in ipairs(cells) do
    if not cells[i + 1] or cells[i + 1][2] ~= cell[2] then
      local left, count = x + (first - 1) * side, i - first + 1
      canvas:box(cell[2], left, y, count * side, side)
      if cell[2] == "sea" then
        canvas:path(
          "wave",
          { { left + side / 2 - 6, y + side / 2 } },
          ("q3-4 6 0t6 0m%d 0"):format(side - 12):rep(count)
        )
      end
      first = i + 1
    end
  end
end

--- One row's characters, grouped by their kind of ink.
---@param canvas farm.Canvas
---@param cells { [1]: string, [2]: farm.Style }[]
---@param x number
---@param y number
---@param side integer
function svg_grid.letters(canvas, cells, x, y, side)
  local groups, order = {}, {}
  for i, cell in ipairs(cells) do
    if cell[2] ~= "sea" and cell[2] ~= "ice" then
      local ink = "mid " .. (INK[cell[2]] or "")
      if not groups[ink] then
        groups[ink], order[#order + 1] = {}, ink
      end
      table.insert(groups[ink], { x + (i - 0.5) * side, cell[1] })
    end
  end
  for _, ink in ipairs(order) do
    canvas:characters(ink, y + side / 2, groups[ink])
  end
end

---@param number number
---@return integer
local function sign(number)
  return number > 0 and 1 or number < 0 and -1 or 0
end

--- An arrow from beside one cell's letter to beside another's.
---@param canvas farm.Canvas
---@param from number[]
---@param to number[]
---@param side integer
---@return number[] # a place for its number, by a border that no other arrow on this grid crosses
local function arrow(canvas, from, to, side)
  local dx, dy = sign(to[1] - from[1]), sign(to[2] - from[2])
  ---@param length number
  ---@param aside number
  ---@return number[]
  local function back(length, aside)
    return { to[1] - dx * length + dy * aside, to[2] - dy * length + dx * aside }
  end
  local start = { from[1] + dx * (side / 2 - 3), from[2] + dy * (side / 2 - 3) }
  canvas:path("line", { start, back(14, 0) })
  canvas:path("ink", { back(7, 0), back(17, 6), back(17, -6) }, "z")
  return start
end

---@param canvas farm.Canvas
---@param panel farm.GridPanel
---@param x number
---@param y number
function svg_grid.draw(canvas, panel, x, y)
  local side, xs, ys = svg_grid.side(panel), {}, {}
  local width, height = #panel.window.cols * side, #panel.window.rows * side
  for i, col in ipairs(panel.window.cols) do
    xs[col] = x + (i - 0.5) * side
  end
  for i, row in ipairs(panel.window.rows) do
    ys[row] = y + (i - 0.5) * side
  end
  ---@param cell farm.Cell
  ---@return number[] # with no items if the cell is not shown
  local function centre(cell)
    return xs[cell.col] and ys[cell.row] and { xs[cell.col], ys[cell.row] } or {}
  end

  for i, cells in ipairs(panel.cells) do
    svg_grid.ground(canvas, cells, x, y + (i - 1) * side, side)
  end
  canvas:path("rule", { { x, y } }, ("h%dm-%d %d"):format(width, width, side):rep(#panel.window.rows + 1))
  canvas:path("rule", { { x, y } }, ("v%dm%d-%d"):format(height, side, height):rep(#panel.window.cols + 1))
  for _, stroke in ipairs(panel.strokes or {}) do
    local points = {}
    for _, cell in ipairs(stroke.cells) do
      points[#points + 1] = centre(cell)[1] and centre(cell)
    end
    if points[2] then canvas:path("stroke", points) end
  end
  local starts = {}
  for i, move in ipairs(panel.arrows or {}) do
    starts[i] = arrow(canvas, centre(move.from), centre(move.to), side)
  end
  for i, cells in ipairs(panel.cells) do
    -- Arrows pass behind the pieces, not through their letters.
    for j, cell in ipairs(panel.arrows and cells or {}) do
      if INK[cell[2]] then canvas:disc(cell[2], x + (j - 0.5) * side, y + (i - 0.5) * side, 7) end
    end
    svg_grid.letters(canvas, cells, x, y + (i - 1) * side, side)
  end
  for i, move in ipairs(panel.arrows or {}) do
    local to = centre(move.to)
    if move.lost then canvas:text("mid bold", to[1], to[2], "X") end
    canvas:disc("ink", starts[i][1], starts[i][2], 8)
    canvas:text("mid light small", starts[i][1], starts[i][2], move.label)
  end
end

return svg_grid
