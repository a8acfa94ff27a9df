--- Renders a picture as plain text, or with a terminal's colours.
local Picture = require "farm.draw.picture"
local strings = require "farm.strings"

local PAGE, GAP, BAR, POST = 80, 3, 30, 8

local COLOURS = {
  quiet = "2",
  chosen = "1;33",
  goal = "1;31",
  piece = "1;32",
  solid = "1",
  water = "1;34",
  sea = "34",
  ice = "2",
}

---@alias farm.Paint fun(text: string, style: farm.Style): string

---@param text string
---@param width integer
---@return string
local function padded(text, width)
  return text .. (" "):rep(width - #text)
end

---@param panel farm.GridPanel
---@return integer
local function grid_width(panel)
  return math.max(#panel.window.cols, #(panel.title or ""))
end

--- A row of cells, with one colour code for each run of a style.
---@param cells { [1]: string, [2]: farm.Style }[]
---@param paint farm.Paint
---@return string
local function painted(cells, paint)
  local parts, run = {}, ""
  for i, cell in ipairs(cells) do
    run = run .. cell[1]
    if not cells[i + 1] or cells[i + 1][2] ~= cell[2] then
      parts[#parts + 1], run = paint(run, cell[2]), ""
    end
  end
  return table.concat(parts)
end

---@type table<string, fun(panel: table, paint: farm.Paint): string[]>
local PANELS = {}

function PANELS.grid(panel, paint)
  local width = grid_width(panel)
  local lines = { panel.title and padded(panel.title, width) }
  for _, cells in ipairs(panel.cells) do
    lines[#lines + 1] = painted(cells, paint) .. (" "):rep(width - #cells)
  end
  return lines
end

function PANELS.table(panel, paint)
  local lines = { panel.title }
  for i, row in ipairs(panel.rows) do
    local cells = {}
    for j, text in ipairs(row) do
      cells[j] = paint(padded(text, panel.widths[j]), (i == 1 or j == 1) and "solid" or "plain")
    end
    lines[#lines + 1] = table.concat(cells, " | ")
  end
  return lines
end

function PANELS.bars(panel, paint)
  local lines = { panel.title }
  for i, bar in ipairs(panel.bars) do
    local filled = padded((bar.chosen and "#" or "="):rep(math.ceil(bar.share * BAR)), BAR)
    lines[i + 1] = ("%4s %s %s"):format(
      bar.label,
      paint(filled, bar.chosen and "chosen" or "quiet"),
      bar.text
    )
  end
  return lines
end

function PANELS.ruler(ruler, paint)
  local lines, ground = { "biggest: " .. strings.digits(ruler.tallest) }, {}
  for level = POST, 1, -1 do
    local cells = {}
    for at = 0, ruler.width - 1 do
      local post = ruler.slots[at]
      cells[at + 1] = post and math.max(1, math.ceil(post[1] / ruler.tallest * POST)) >= level and "#" or " "
    end
    lines[#lines + 1] = table.concat(cells)
  end
  for at = 0, ruler.width - 1 do
    ground[at + 1] = ruler.marked[at] and { "=", "chosen" } or { "-", "quiet" }
  end
  if ruler.standing then ground[ruler.standing[1] + 1] = { ruler.standing[2], "goal" } end
  local right = ruler.right > ruler.left and strings.digits(ruler.right) or ""
  lines[#lines + 1] = painted(ground, paint)
  lines[#lines + 1] = padded(strings.digits(ruler.left), ruler.width - #right) .. right
  return lines
end

---@param picture farm.Picture
---@param coloured boolean
---@return string
return function(picture, coloured)
  ---@type farm.Paint
  local function paint(text, style)
    return coloured and COLOURS[style] and ("\27[%sm%s\27[0m"):format(COLOURS[style], text) or text
  end
  local blocks, used = { { paint(picture.title, "solid") } }, PAGE
  for _, panel in ipairs(picture.panels) do
    local lines, width = PANELS[panel.kind](panel, paint), panel.kind == "grid" and grid_width(panel) or PAGE
    if used + GAP + width <= PAGE then
      for i, line in ipairs(lines) do
        blocks[#blocks][i] = blocks[#blocks][i] .. (" "):rep(GAP) .. line
      end
      used = used + GAP + width
    else
      blocks[#blocks + 1], used = lines, width
    end
  end

  local footer, keys = {}, {}
  for _, note in ipairs(picture.notes) do
    footer[#footer + 1] = table.concat(Picture.wrap(note, PAGE), "\n")
  end
  for i, key in ipairs(picture.keys) do
    keys[i] = paint(key[1], key[2]) .. " " .. key[3]
  end
  footer[#footer + 1] = keys[1] and table.concat(keys, "   ")
  blocks[#blocks + 1] = footer[1] and footer
  local paragraphs = {}
  for i, lines in ipairs(blocks) do
    paragraphs[i] = (table.concat(lines, "\n") .. "\n"):gsub(" +\n", "\n")
  end
  return table.concat(paragraphs, "\n")
end
