--- Checks the options of `farm.generate`, and hands the work to the puzzle.
local Random = require "farm.random"
local arguments = require "farm.arguments"
local strings = require "farm.strings"

local MOST_SEED = 4503599627370496

---@param puzzle farm.Puzzle
---@param options? table
---@return table?, string?, farm.Code?
return function(puzzle, options)
  options = arguments.options("generate", options)
  local cases = puzzle.cases
  local ranges = { seed = { -MOST_SEED, MOST_SEED }, size = cases.size_range, moves = cases.moves_range }
  for name, value in pairs(options) do
    if ranges[name] then
      options[name] = arguments.integer("generate", name, value, ranges[name][1], ranges[name][2])
    elseif name == "on_progress" then
      if type(value) ~= "function" then arguments.refuse("generate", name, "a function", value) end
    elseif name ~= "time_limit" then
      local known = (ranges.moves and "seed size moves" or "seed size") .. " time_limit on_progress"
      local shown = type(name) == "string" and strings.quote(name) or strings.describe(name)
      error(("generate: unknown option %s for %s; expected one of: %s"):format(shown, puzzle.name, known), 0)
    elseif type(value) ~= "number" or value ~= value or value < 0 then
      arguments.refuse("generate", name, "a number of seconds from 0 up", value)
    end
  end
  local random = Random.new(options.seed or 1)
  return cases.generate(random, options.size or random:pick(cases.sizes), options)
end
