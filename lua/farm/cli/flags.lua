--- Arguments that several commands share, and the solver's options as flags.
local arguments = require "farm.arguments"
local console = require "farm.cli.console"
local farm = require "farm"
local puzzles = require "farm.puzzles"
local strings = require "farm.strings"

local flags = {}

--- A converter for argparse.
---@param flag string
---@param expectation string
---@param accepts fun(number: number): boolean
---@return fun(text: string): number?, string?
local function converter(flag, expectation, accepts)
  return function(text)
    local number = text == "inf" and math.huge or tonumber(text)
    if number and accepts(number) then
      return number == math.floor(number) and math.floor(number) or number
    end
    return nil, ("%s must be %s, got %s"):format(flag, expectation, strings.quote(text))
  end
end

---@param flag string
---@param least? integer
---@return fun(text: string): number?, string?
function flags.integer(flag, least)
  return converter(
    flag,
    least and ("a whole number from %d up"):format(least) or "a whole number",
    function(number)
      return number == math.floor(number) and number >= (least or -2 ^ 52) and number <= 2 ^ 52
    end
  )
end

---@param flag string
---@return fun(text: string): number?, string?
function flags.amount(flag)
  return converter(flag, "a number above 0, or inf", function(number)
    return number > 0
  end)
end

---@param text string
---@return farm.Cell?, string?
local function to_cell(text)
  local row, col = text:match "^ *([0-9]+) *, *([0-9]+) *$"
  if row then return { row = tonumber(row), col = tonumber(col) } end
  return nil, "a cell must be ROW,COL, such as 3,4, got " .. strings.quote(text)
end

---@param option farm.OwnOption
---@return string
local function flag_of(option)
  return (option.kind == "off" and "--no-" or "--") .. option.name
end

--- Every puzzle's own options, once each, with a help line that names the puzzles.
---@type farm.OwnOption[]
local own_options = {}
do
  local by_name = {}
  for _, puzzle in ipairs(puzzles.all) do
    for _, option in ipairs(puzzle.options) do
      local help, known = puzzle.name .. ": " .. option.help, by_name[option.name]
      by_name[option.name] = known or { name = option.name, kind = option.kind, help = help }
      if known then
        known.help = known.help .. "\n" .. help
      else
        own_options[#own_options + 1] = by_name[option.name]
      end
    end
  end
end

local COMMON = { "explain", "max_items", "as_string", "time_limit", "memory_limit", "strict" }

---@param command any an argparse command
function flags.add_puzzle(command)
  command
    :argument(
      "puzzle",
      "one of:\n" .. table.concat(farm.puzzles, "\n") .. "\nor its contest file name, such as buckets"
    )
    :convert(puzzles.find)
end

---@param command any
function flags.add_solver_options(command)
  local added = {
    command:flag("--strict", "demand the contest's exact format and limits"),
    command:flag("--explain", "give the reason for the answer too"),
    command
      :option("--max-items", "the longest list in a reason (1000)")
      :argname("N")
      :convert(flags.integer("--max-items", 0)),
    command:flag("--as-string", "give every count in JSON as a string"),
    command
      :option("--time-limit", "farm's own time for one input (30)")
      :argname("SECONDS")
      :convert(flags.amount "--time-limit"),
    command
      :option("--memory-limit", "farm's own memory (1073741824)")
      :argname("BYTES")
      :convert(flags.amount "--memory-limit"),
  }
  for _, option in ipairs(own_options) do
    local flag = flag_of(option)
    local element
    if option.kind == "on" or option.kind == "off" then
      element = command:flag(flag, option.help):action(option.kind == "on" and "store_true" or "store_false")
    else
      element = command
        :option(flag, option.help)
        :argname(({ integer = "N", text = "TEXT", cell = "ROW,COL" })[option.kind])
      if option.kind ~= "text" then
        element:convert(option.kind == "cell" and to_cell or flags.integer(flag))
      end
    end
    added[#added + 1] = element:target(option.name)
  end
  command:group("Solver options", (table.unpack or unpack)(added))
end

--- The flags for running someone's program.
---@param command any
---@return any # the -c option
function flags.add_program(command)
  local option = command
    :option(
      "-c --command",
      [[
the program, run through sh -c in a scratch folder
that links to the entries of this one; give paths
outside this folder in full. It gets the input on
standard input and as the contest's file (such as
buckets.in), and answers in the contest's file
(buckets.out) or on standard output]]
    )
    :argname "COMMAND"
  command
    :option("-t --timeout", "the program's time for one input (2)")
    :argname("SECONDS")
    :convert(flags.amount "-t")
  return option
end

--- The options for `farm.parse` and its kin. A mistake in them ends the command.
---@param args table
---@return farm.TextOptions
function flags.options(args)
  local options, puzzle = {}, args.puzzle
  for _, option in ipairs(puzzle.options) do
    options[option.name] = args[option.name]
  end
  for _, option in ipairs(own_options) do
    if args[option.name] ~= options[option.name] then
      console.stop(console.BAD, ("%s is not an option of %s"):format(flag_of(option), puzzle.name))
    end
  end
  arguments.check(args.name, puzzle.solver.check_options, nil, options)
  for _, name in ipairs(COMMON) do
    options[name] = args[name]
  end
  options.on_progress = function(progress)
    console.progress(
      ("solving, %s states, %.0f MiB"):format(strings.digits(progress.states), progress.bytes / 2 ^ 20)
    )
  end
  return options
end

return flags
