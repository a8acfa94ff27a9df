--- Input and output files, for any problem.
local lazy = require "farm.lazy"
local question = require "farm.question"

local files = {}

--- What reading a file takes beside the solver's options.
---@type farm.Option[]
files.OPTIONS = { { name = "strict", type = "flag", help = "demand the contest's exact format and limits" } }

--- Reads the text, and returns what `body` does with the question.
---@param caller string
---@param problem farm.Problem
---@param text string
---@param options any
---@param copy boolean should `body` get the input as a table?
---@param body fun(asked: farm.Question, values: table, input: table): any, any, any
---@return any, any, any
function files.open(caller, problem, text, options, copy, body)
  question.expect_string(caller, "the text", text)
  return question.ask(caller, problem, options, files.OPTIONS, function(asked, values)
    if values.strict then
      return body(asked, values, lazy "farm.text.strict"(asked, problem, text, values))
    end
    return body(asked, values, asked:scan(text, copy) --[[@as table]])
  end)
end

---@param problem farm.Problem
---@param text string
---@param options? table
---@return table?, string?, farm.Code?
function files.parse(problem, text, options)
  return files.open("parse", problem, text, options, true, function(_, _, input)
    return input
  end)
end

local UNLIMITED = { time_limit = math.huge, memory_limit = math.huge }

---@param problem farm.Problem
---@param input any
---@return string
function files.format(problem, input)
  local copy, message = question.ask("format", problem, UNLIMITED, {}, function(asked)
    return asked:read_any(input, true)
  end)
  return problem.puzzle.format(copy or error("format: " .. message, 0))
end

---@param problem farm.Problem
---@param text string
---@param options? table
---@return string?, any, farm.Code?
function files.solve(problem, text, options)
  return files.open("solve", problem, text, options, false, function(asked)
    local answer, detail, code = asked:solve()
    if not answer then return nil, detail, code end
    if detail then return problem.puzzle.answers.write(answer), detail end
    return problem.puzzle.answers.write(answer)
  end)
end

---@param problem farm.Problem
---@param text string
---@param output string
---@param options? table
---@return boolean?, string?, farm.Code?
function files.check(problem, text, output, options)
  question.expect_string("check", "the output", output)
  local answers = problem.puzzle.answers
  return files.open("check", problem, text, options, false, function(asked, values)
    local expected, message, code
    if answers.needs_answer(values) then
      expected, message, code = asked:solve()
      if not expected then return nil, message, code end
    end
    return answers.judge(asked, output, expected)
  end)
end

return files
