--- Solves an input, lets its puzzle describe a picture, and renders that.
local Picture = require "farm.draw.picture"
local files = require "farm.files"
local lazy = require "farm.lazy"
local question = require "farm.question"

local draw = {}

---@type farm.Option[]
local OPTIONS = {
  { name = "format", type = "choice", choices = { "text", "ansi", "svg" } },
  { name = "solution", type = "flag", default = true },
}

--- What a puzzle's picture is drawn from. With no solution, `answer` is nil and `detail` is empty.
---@class farm.Scene
---@field input table
---@field answer any
---@field detail table
---@field values table every option's

---@param problem farm.Problem
---@param options any
---@return any
local function with_detail(problem, options)
  options = question.over(options, { max_items = problem.puzzle.items_drawn })
  if type(options) == "table" then options.explain = options.explain or true end
  return options
end

---@param problem farm.Problem
---@param asked farm.Question
---@param input table
---@param values table
---@param look { format: string, solution: boolean }
---@return string, string?, farm.Code?
local function picture_of(problem, asked, input, values, look)
  local answer, detail, code
  asked:fit()
  if look.solution then
    answer, detail, code = asked:solve()
  end
  local picture = Picture.new(asked, look.format == "svg", code and problem.solver.unsolvable)
  problem:part "picture"(
    picture,
    { input = input, answer = answer, detail = answer and detail or {}, values = values }
  )
  local drawing =
    lazy(look.format == "svg" and "farm.draw.svg" or "farm.draw.text")(picture, look.format == "ansi")
  if code then return drawing, detail, code end
  return drawing
end

---@param problem farm.Problem
---@param input any
---@param options? table
---@return string?, string?, farm.Code?
function draw.input(problem, input, options)
  return question.ask("draw", problem, with_detail(problem, options), OPTIONS, function(asked, values)
    return picture_of(problem, asked, asked:read(input, true) --[[@as table]], values, values)
  end)
end

--- The same from the text of a file. An option that does not suit the file makes that invalid.
---@param problem farm.Problem
---@param text string
---@param options table
---@param look { format: string, solution: boolean }
---@return string?, string?, farm.Code?
function draw.file(problem, text, options, look)
  return files.open("draw", problem, text, with_detail(problem, options), true, function(asked, values, input)
    asked:forgive()
    return picture_of(problem, asked, input, values, look)
  end)
end

return draw
