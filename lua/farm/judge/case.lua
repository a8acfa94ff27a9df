--- One input with farm's answer to it, and the judging of other answers against that.
local files = require "farm.files"
local question = require "farm.question"

---@class farm.Case
---@field problem farm.Problem
---@field text string
---@field options table
---@field answer? any farm's; nil if judging does not need it and it was not asked for
---@field detail? table
---@field expected? any what outputs are judged against: farm's answer, unless an answer file overrules it
---@field dispute? string why farm thinks that the answer file is wrong
local Case = {}
Case.__index = Case

--- What to do beside reading the input.
---@class farm.CaseOrder
---@field solve? boolean get farm's answer, even where judging does not need it
---@field key? string the text of an answer file; a right route in one shows that there is a route

---@param case farm.Case
---@param asked farm.Question
---@param needed boolean does judging need farm's answer?
---@param order farm.CaseOrder
---@return farm.Case?, string?, farm.Code?
local function settle(case, asked, needed, order)
  local answers, key = case.problem.puzzle.answers, order.key
  if key and not needed then case.dispute = select(2, answers.judge(asked, key)) end
  if needed or order.solve or case.dispute then
    local answer, detail, code = asked:solve()
    if not answer then return nil, detail, code end
    case.answer, case.detail, case.expected = answer, detail, needed and answer or nil
  end
  if key and needed then case.dispute = select(2, answers.judge(asked, key, case.answer)) end
  if key and answers.read then
    case.expected = answers.read(asked, key) or asked:refuse "expected one whole number in the answer file"
  end
  return case
end

--- Reads an input file's text, once. An option that does not suit this file makes it invalid.
---@param problem farm.Problem
---@param text string
---@param options table
---@param order farm.CaseOrder
---@return farm.Case?, string?, farm.Code?
function Case.open(problem, text, options, order)
  local case = setmetatable({ problem = problem, text = text, options = options }, Case)
  return files.open("solve", problem, text, options, false, function(asked, values)
    asked:forgive()
    asked:fit()
    return settle(case, asked, problem.puzzle.answers.needs_answer(values), order)
  end)
end

--- Farm's output file.
---@return string
function Case:output()
  return self.problem.puzzle.answers.write(self.answer)
end

--- Where only one answer is right, the input is not read again.
---@param output string
---@param expected? any in place of the case's own
---@return boolean? right # nil if farm met one of its own limits
---@return string? reason
---@return farm.Code? code
function Case:judge(output, expected)
  local answers = self.problem.puzzle.answers
  return question.ask("check", self.problem, self.options, files.OPTIONS, function(asked)
    if not answers.read then asked:scan(self.text) end
    return answers.judge(asked, output, expected or self.expected)
  end)
end

return Case
