--- A picture as plain data: a caption, panels, notes and a legend. Puzzles build one, and text.lua and
--- svg.lua render it. Every style goes with a character or a shape, so nothing depends on colour.

---@alias farm.Style "plain"|"quiet"|"chosen"|"goal"|"piece"|"solid"|"water"|"sea"|"ice"|"lost"

--- The rows and the columns of a grid that are shown.
---@alias farm.Window { rows: integer[], cols: integer[] }

---@class farm.GridPanel
---@field kind? "grid"
---@field title? string
---@field window? farm.Window
---@field cells? { [1]: string, [2]: farm.Style }[][]
---@field strokes? { cells: farm.Cell[] }[] lines under the letters, in SVG
---@field arrows? { from: farm.Cell, to: farm.Cell, label: string, lost: boolean }[] in SVG

---@class farm.Picture
---@field has_arrows boolean can the renderer draw them?
---@field title string
---@field panels table[]
---@field notes string[]
---@field keys { [1]: string, [2]: farm.Style, [3]: string }[]
---@field private asked farm.Question
---@field private failure? string
local Picture = {}
Picture.__index = Picture

---@param asked farm.Question
---@param has_arrows boolean
---@param failure? string why there is no answer
---@return farm.Picture
function Picture.new(asked, has_arrows, failure)
  return setmetatable({
    asked = asked,
    has_arrows = has_arrows,
    failure = failure,
    title = "",
    panels = {},
    notes = {},
    keys = {},
  }, Picture)
end

--- Counts work, in about nanoseconds. Every loop whose length follows the input's must, to keep to the limits.
---@param ticks number
function Picture:spend(ticks)
  self.asked:spend(ticks)
end

--- The start and the end of a long text.
---@param text string
---@param width integer
---@return string
function Picture.abridge(text, width)
  local half = math.floor((width - 3) / 2)
  return #text <= width and text or text:sub(1, half) .. "..." .. text:sub(-half)
end

--- Splits a text into lines at spaces.
---@param text string
---@param width integer
---@return string[]
function Picture.wrap(text, width)
  local lines = {}
  for word in text:gmatch "[^ ]+" do
    if lines[1] and #lines[#lines] + 1 + #word <= width then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = word
    end
  end
  return lines
end

---@param puzzle string
---@param answer? string
function Picture:caption(puzzle, answer)
  answer = answer or self.failure and "unsolvable, as " .. self.failure
  self.title = puzzle
    .. (answer and ": " or "")
    .. (answer or ""):gsub("[0-9]+", function(digits)
      return #digits > 64 and ("%s (%d digits)"):format(Picture.abridge(digits, 23), #digits) or nil
    end)
end

---@param text string
function Picture:note(text)
  self.notes[#self.notes + 1] = text
end

--- Each key is a character, its style and its meaning.
---@param keys { [1]: string, [2]: farm.Style, [3]: string }[]
function Picture:legend(keys)
  self.keys = keys
end

--- At most `side` rows and columns of a grid, round a cell. A cropped window adds a note that says so.
---@param rows string[]
---@param side integer
---@param focus? farm.Cell
---@return farm.Window
function Picture:window(rows, side, focus)
  local function lines(size, middle)
    local first, list = math.max(1, math.min(middle - math.floor(side / 2), size - side + 1)), {}
    for i = 1, math.min(side, size) do
      list[i] = first + i - 1
    end
    return list
  end
  local down, across = lines(#rows, focus and focus.row or 1), lines(#rows[1], focus and focus.col or 1)
  if #down < #rows or #across < #rows[1] then
    self:note(
      ("Cropped to rows %d-%d and columns %d-%d of %d x %d."):format(
        down[1],
        down[#down],
        across[1],
        across[#across],
        #rows,
        #rows[1]
      )
    )
  end
  return { rows = down, cols = across }
end

--- Adds a grid. Grids that follow each other stand side by side while they fit.
---@param window farm.Window
---@param cell fun(row: integer, col: integer): string, farm.Style
---@param panel? farm.GridPanel
---@return farm.GridPanel
function Picture:grid(window, cell, panel)
  panel = panel or {}
  panel.kind, panel.window, panel.cells = "grid", window, {}
  for i, row in ipairs(window.rows) do
    panel.cells[i] = {}
    self:spend(1000 * #window.cols) -- for rendering too
    for j, col in ipairs(window.cols) do
      panel.cells[i][j] = { cell(row, col) }
    end
  end
  self.panels[#self.panels + 1] = panel
  return panel
end

--- Adds a table of texts. Its first row and first column are headings.
---@param title? string
---@param rows string[][]
function Picture:table(title, rows)
  local widths = {}
  for _, row in ipairs(rows) do
    for i, text in ipairs(row) do
      widths[i] = math.max(widths[i] or 0, #text)
    end
  end
  self.panels[#self.panels + 1] = { kind = "table", title = title, rows = rows, widths = widths }
end

--- Adds a bar chart. Counts are decimal strings, and may be too long for a float.
---@param title string
---@param bars { label: string, count: string, chosen: boolean, share?: number, text?: string }[]
function Picture:bars(title, bars)
  local digits, most = 0, 1
  for _, bar in ipairs(bars) do
    digits = math.max(digits, #bar.count)
  end
  for _, bar in ipairs(bars) do
    bar.share = tonumber("0" .. bar.count:sub(1, math.max(0, #bar.count - math.max(0, digits - 9))))
    most = math.max(most, bar.share)
  end
  for _, bar in ipairs(bars) do
    bar.share, bar.text =
      bar.share / most, Picture.abridge(bar.count, 27) .. (bar.chosen and " <- the answer" or "")
  end
  self.panels[#self.panels + 1] = { kind = "bars", title = title, bars = bars }
end

--- Adds a line to scale, with posts { height, position } on it, marked stretches, and perhaps a character
--- { position, character } that stands on it. Returns whether some posts hide others.
---@param posts integer[][]
---@param stretches { from: integer, to: integer }[]
---@param standing? { [1]: integer, [2]: string }
---@return boolean
function Picture:ruler(posts, stretches, standing)
  local ruler = { kind = "ruler", tallest = 1, slots = {}, marked = {} }
  ruler.left, ruler.right = standing and standing[1] or math.huge, standing and standing[1] or -math.huge
  for _, post in ipairs(posts) do
    ruler.left, ruler.right = math.min(ruler.left, post[2]), math.max(ruler.right, post[2])
    ruler.tallest = math.max(ruler.tallest, post[1])
    self:spend(200)
  end
  ruler.width = self.has_arrows and 720 or 72
  local function scaled(position)
    return (position - ruler.left) / math.max(1, ruler.right - ruler.left) * (ruler.width - 1)
  end
  local crowded = false
  for _, post in ipairs(posts) do
    local at = math.floor(scaled(post[2]) + 0.5)
    self:spend(300)
    crowded = crowded or ruler.slots[at] ~= nil
    if not ruler.slots[at] or post[1] > ruler.slots[at][1] then ruler.slots[at] = post end
  end
  -- Rounding out keeps a short stretch in sight, but on a crowded ruler it would mark everything.
  local margin = crowded and 0 or 0.5
  for _, stretch in ipairs(stretches) do
    for at = math.floor(scaled(stretch.from) + 1 - margin - 1e-9), math.floor(scaled(stretch.to) + margin) do
      ruler.marked[at] = true
    end
  end
  ruler.standing = standing and { math.floor(scaled(standing[1]) + 0.5), standing[2] }
  self.panels[#self.panels + 1] = ruler
  return crowded
end

return Picture
