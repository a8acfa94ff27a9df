--- Solves an input, lets its puzzle describe a picture, and renders that.
local Picture = require "farm.draw.picture"
local arguments = require "farm.arguments"
local render_svg = require "farm.draw.svg"
local render_text = require "farm.draw.text"

local FORMATS = { text = true, ansi = true, svg = true }

---@param puzzle farm.Puzzle
---@param input any
---@param options? table
---@return string?, string?, farm.Code?
return function(puzzle, input, options)
  options = arguments.options("draw", options)
  local format = options.format == nil and "text" or options.format
  if not FORMATS[format] then arguments.refuse("draw", "format", '"text", "ansi" or "svg"', format) end
  options.format = nil
  arguments.check("draw", puzzle.solver.check_input, input, options)
  options.explain, options.max_items = true, options.max_items or puzzle.items_drawn
  input = puzzle.copy(input)
  local answer, detail, code = puzzle.solver.solve(input, options)
  if not answer and code ~= "unsolvable" then return nil, detail, code end
  local picture = Picture.new(format == "svg", not answer and detail:match ": (.*)" or nil)
  puzzle.draw(picture, input, answer, answer and detail or {}, options)
  local drawing = format == "svg" and render_svg(picture) or render_text(picture, format == "ansi")
  if answer then return drawing end
  return drawing, detail, code
end
