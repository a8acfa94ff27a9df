--- One input with farm's answer to it, and the judging of other answers against that.
local arguments = require "farm.arguments"
local console = require "farm.cli.console"
local farm = require "farm"

---@class farm.Case
---@field puzzle farm.Puzzle
---@field options table the solver's
---@field input table
---@field answer any
---@field detail? table
---@field expected any farm's answer, unless an answer file overrules it
local Case = {}
Case.__index = Case

--- Reads an input file's text.
---@param puzzle farm.Puzzle
---@param text string
---@param options farm.TextOptions
---@return farm.Case?, string?, farm.Code?
function Case.read(puzzle, text, options)
  local input, message, code = farm.parse(puzzle.name, text, options)
  if not input then return nil, message, code end
  local own = arguments.options(puzzle.name, options)
  own.strict = nil
  -- An option such as --target can be wrong for one file and right for the next.
  local valid, problem = pcall(puzzle.solver.check_input, input, own)
  if not valid and not tostring(problem):find(puzzle.name, 1, true) then error(problem, 0) end
  if not valid then return nil, tostring(problem), "invalid" end
  local case = setmetatable({ puzzle = puzzle, options = own, input = input }, Case)
  return case
end

--- Reads and solves it.
---@param puzzle farm.Puzzle
---@param text string
---@param options farm.TextOptions
---@return farm.Case?, string?, farm.Code?
function Case.solved(puzzle, text, options)
  local case, message, code = Case.read(puzzle, text, options)
  if not case then return nil, message, code end
  return case:solve()
end

---@return farm.Case?, string?, farm.Code?
function Case:solve()
  local answer, detail, code = self.puzzle.solver.solve(self.input, self.options)
  if not answer then return nil, detail, code end
  self.answer, self.expected, self.detail = answer, answer, detail
  return self
end

--- Farm's output file.
---@return string
function Case:output()
  return self.puzzle.answers.write(self.answer)
end

---@param output string
---@return boolean right
---@return string? reason
function Case:judge(output)
  return self.puzzle.answers.judge(output, self.expected, self.input, self.options)
end

--- Takes an answer file as the expected answer, and warns if farm disagrees with it. A route in one
--- only shows that there is a route. Fails if the input has no answer.
---@param path string
---@param text string
---@return farm.Case?, string?, farm.Code?
function Case:expect(path, text)
  local answers = self.puzzle.answers
  if not answers.unique and self:judge(text) then return self end
  local solved, message, code = self:solve()
  if not solved then return nil, message, code end
  if answers.unique then
    self.expected = answers.read(text)
    if not self.expected then return nil, path .. ": expected one whole number as the answer", "invalid" end
  end
  local agrees, reason = answers.judge(text, self.answer, self.input, self.options)
  if not agrees then console.tell(("warning: farm disagrees with %s: %s"):format(path, reason)) end
  return self
end

return Case
