--- Input and output files, for any puzzle.
local arguments = require "farm.arguments"
local source = require "farm.text.source"

local files = {}

--- Returns the input and the solver's options, or nil and what is wrong with the text.
---@param caller string
---@param puzzle farm.Puzzle
---@param text string
---@param options? table
---@return table? input
---@return any options_or_message
local function read(caller, puzzle, text, options)
  arguments.string(caller, "the text", text)
  options = arguments.options(caller, options)
  local strict = options.strict
  if strict ~= nil and type(strict) ~= "boolean" then
    arguments.refuse(caller, "strict", "true or false", strict)
  end
  options.strict = nil
  local names = arguments.check(caller, puzzle.solver.check_options, nil, options)
  local input, message = source.read(text, function(file)
    local input = puzzle.read(file, options, names)
    if strict then puzzle.hold_to_contest(file, input) end
    return input
  end)
  if not input then return nil, puzzle.name .. ": " .. message end
  return input, options
end

---@param puzzle farm.Puzzle
---@param text string
---@param options? table
---@return table?, string?, farm.Code?
function files.parse(puzzle, text, options)
  local input, message = read("parse", puzzle, text, options)
  if not input then return nil, message, "invalid" end
  return input
end

---@param puzzle farm.Puzzle
---@param input any
---@return string
function files.format(puzzle, input)
  arguments.check(
    "format",
    puzzle.solver.check_input,
    input,
    puzzle.options_for and puzzle.options_for(input) or {}
  )
  return puzzle.format(puzzle.copy(input))
end

---@param puzzle farm.Puzzle
---@param text string
---@param options? table
---@return string?, any, farm.Code?
function files.solve(puzzle, text, options)
  local input, own = read("solve", puzzle, text, options)
  if not input then return nil, own, "invalid" end
  local answer, detail, code = puzzle.solver.solve(input, own)
  if not answer then return nil, detail, code end
  if detail then return puzzle.answers.write(answer), detail end
  return puzzle.answers.write(answer)
end

---@param puzzle farm.Puzzle
---@param text string
---@param output string
---@param options? table
---@return boolean?, string?, farm.Code?
function files.check(puzzle, text, output, options)
  arguments.string("check", "the output", output)
  local input, own = read("check", puzzle, text, options)
  if not input then return nil, own, "invalid" end
  local expected, message, code
  if puzzle.answers.unique then
    own.explain = nil
    expected, message, code = puzzle.solver.solve(input, own)
    if not expected then return nil, message, code end
  else
    arguments.check("check", puzzle.solver.check_input, input, own)
  end
  return puzzle.answers.judge(output, expected, input, own)
end

return files
