--- Lays a picture out as a standalone SVG.
local Canvas = require "farm.draw.canvas"
local Picture = require "farm.draw.picture"
local strings = require "farm.strings"
local svg_grid = require "farm.draw.svg_grid"

local CHARACTER = Canvas.CHARACTER
local MARGIN, GAP, LINE, PAGE, BAR, POST = 20, 20, 22, 980, 260, 130

--- Each draws a panel with its top left at x, y, and returns its width and height.
---@type table<string, fun(canvas: farm.Canvas, panel: table, x: number, y: number): number, number>
local PANELS = {}

function PANELS.grid(canvas, panel, x, y)
  svg_grid.draw(canvas, panel, x, y)
  return #panel.window.cols * svg_grid.side(panel), #panel.window.rows * svg_grid.side(panel)
end

function PANELS.table(canvas, panel, x, y)
  local left, height = x, #panel.rows * LINE
  for j, characters in ipairs(panel.widths) do
    local width = (characters + 2) * CHARACTER
    for i, row in ipairs(panel.rows) do
      local heading, top = i == 1 or j == 1, y + (i - 1) * LINE
      if heading then canvas:box("quiet", left, top, width, LINE) end
      canvas:box("rule", left, top, width, LINE)
      canvas:text(heading and "bold" or "", left + CHARACTER, top + LINE / 2, row[j])
    end
    left = left + width
  end
  return left - x, height
end

function PANELS.bars(canvas, panel, x, y)
  local left, right = x + 5 * CHARACTER, x
  for i, bar in ipairs(panel.bars) do
    local middle, length = y + (i - 0.5) * LINE, math.ceil(bar.share * BAR)
    canvas:text("end", left - CHARACTER, middle, bar.label)
    canvas:box(bar.chosen and "chosen" or "bar", left, middle - 8, length, 16)
    canvas:text(bar.chosen and "bold" or "", left + length + CHARACTER, middle, bar.text)
    right = math.max(right, left + length + (#bar.text + 1) * CHARACTER)
  end
  return right - x, #panel.bars * LINE
end

--- Returns a function that writes a centred label, unless it would touch the one before.
---@param canvas farm.Canvas
---@return fun(x: number, y: number, text: string, limit?: number)
local function labeller(canvas)
  local used = -math.huge
  return function(x, y, text, limit)
    local half = #text * 3.5 + 3
    if x - half < used or x + half > (limit or math.huge) then return end
    canvas:text("mid small", x, y, text)
    used = x + half
  end
end

function PANELS.ruler(canvas, ruler, x, y)
  local longest =
    math.max(#strings.digits(ruler.left), #strings.digits(ruler.right), #strings.digits(ruler.tallest))
  local inset, ground, places = longest * 3.5 + 4, y + 2 * LINE + POST, {}
  local left, closest = x + inset, math.huge
  for at = 0, ruler.width - 1 do
    if ruler.slots[at] then
      closest = math.min(closest, at - (places[#places] or -math.huge))
      places[#places + 1] = at
    end
  end
  canvas:text("faint", x, y + LINE / 2, "biggest: " .. strings.digits(ruler.tallest))
  canvas:box("quiet", left, ground, ruler.width, 14)
  canvas:path("rule", { { left, ground + 7 }, { left + ruler.width, ground + 7 } })
  local first
  for at = 0, ruler.width do
    if first and not ruler.marked[at] then
      canvas:box("chosen", left + first, ground, at - first, 14)
      canvas:path("line", { { left + first, ground + 4 } }, ("h%dm0 6h-%d"):format(at - first, at - first))
    end
    first = ruler.marked[at] and (first or at)
  end
  if ruler.standing then
    canvas:disc("goal", left + ruler.standing[1], ground + 7, 9)
    canvas:text("mid light bold", left + ruler.standing[1], ground + 7, ruler.standing[2])
  end
  local thickness, size_label, position_label =
    math.max(1, math.min(8, closest - 1)), labeller(canvas), labeller(canvas)
  for i, at in ipairs(places) do
    local size, position = ruler.slots[at][1], ruler.slots[at][2]
    local height, text = math.max(2, size / ruler.tallest * POST), strings.digits(size)
    canvas:box("solid", left + at - thickness / 2, ground - height, thickness, height)
    local room = math.min(at - (places[i - 1] or -math.huge), (places[i + 1] or math.huge) - at)
    if room > #text * 3.5 + thickness then size_label(left + at, ground - height - 9, text) end
    position_label(
      left + at,
      ground + 26,
      strings.digits(position),
      i < #places and left + places[#places] - inset or nil
    )
  end
  return ruler.width + 2 * inset, ground + 34 - y
end

--- Draws the panels from `top` down, and returns the right and the bottom edge.
---@param canvas farm.Canvas
---@param panels table[]
---@param top number
---@return number, number
local function draw_panels(canvas, panels, top)
  local x, right, bottom = math.huge, 0, top - GAP
  for _, panel in ipairs(panels) do
    local room = panel.kind == "grid" and #panel.window.cols * svg_grid.side(panel) or PAGE
    if x + room > PAGE then
      x, top = MARGIN, bottom + GAP
    end
    local heading = panel.title and LINE or 0
    if panel.title then canvas:text("faint", x, top + LINE / 2 - 2, panel.title) end
    local width, height = PANELS[panel.kind](canvas, panel, x, top + heading)
    x = x + math.max(width, #(panel.title or "") * CHARACTER) + GAP
    right, bottom = math.max(right, x - GAP), math.max(bottom, top + heading + height)
  end
  return right, bottom
end

---@param picture farm.Picture
---@return string
return function(picture)
  local canvas = Canvas.new()
  canvas:text("bold", MARGIN, MARGIN + 6, picture.title)
  local right, y = draw_panels(canvas, picture.panels, MARGIN + LINE + 8)
  right, y = math.max(right, MARGIN + #picture.title * CHARACTER), y + GAP / 2
  local characters = math.max(76, math.floor((right - MARGIN) / CHARACTER))
  for _, note in ipairs(picture.notes) do
    for _, line in ipairs(Picture.wrap(note, characters)) do
      canvas:text("", MARGIN, y + LINE / 2, line)
      right, y = math.max(right, MARGIN + #line * CHARACTER), y + LINE
    end
  end
  local x = MARGIN
  for _, key in ipairs(picture.keys) do
    svg_grid.ground(canvas, { key }, x, y + 6, 20)
    canvas:box("rule", x, y + 6, 20, 20)
    svg_grid.letters(canvas, { key }, x, y + 6, 20)
    canvas:text("", x + 26, y + 16, key[3])
    x = x + 26 + #key[3] * CHARACTER + GAP
  end
  return canvas:finish(
    picture.title,
    math.max(right, x - GAP) + MARGIN,
    y + (picture.keys[1] and 26 or 0) + MARGIN
  )
end
