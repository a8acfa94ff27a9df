local Case = require "farm.cli.case"
local console = require "farm.cli.console"
local disk = require "farm.cli.disk"
local farm = require "farm"
local flags = require "farm.cli.flags"
local program = require "farm.cli.program"
local report = require "farm.cli.report"
local strings = require "farm.strings"
local verdict_of = require "farm.cli.verdict"

local MOST_SHRINKING_RUNS, LINES_SHOWN = 300, 20

-- The first runs climb through the sizes, this many at each; later ones go round them all.
local RUNS_A_SIZE = 40

---@class farm.Trial
---@field text string
---@field case farm.Case
---@field verdict string
---@field reason? string
---@field output string

--- Runs the program on an input, unless that breaks the contest's limits or farm has no answer.
---@param args table
---@param options farm.TextOptions
---@param text string
---@param activity string
---@return farm.Trial?, string?
local function try(args, options, text, activity)
  local case, message = Case.solved(args.puzzle, text, options)
  if not case then return nil, message end
  local spec, trial = { command = args.command, seconds = args.timeout or 2, file = args.puzzle.file }, nil
  program.run(spec, { text }, 1, function(_, outcome)
    local verdict, reason = verdict_of(case, spec, outcome)
    trial = { text = text, case = case, verdict = verdict, reason = reason, output = outcome.output }
  end, activity)
  return trial
end

--- Goes round the puzzle's candidates, taking each that keeps the verdict, until a whole round has
--- none. Carrying on from the same place spares the runs that starting again would repeat.
---@param args table
---@param options farm.TextOptions
---@param trial farm.Trial
---@return farm.Trial, integer runs
local function shrink(args, options, trial)
  local puzzle, seen, runs = args.puzzle, { [trial.text] = true }, 0
  local candidates, place, failures = puzzle.cases.shrink(trial.case.input), 0, 0
  while failures < #candidates and runs < MOST_SHRINKING_RUNS do
    place, failures = place % #candidates + 1, failures + 1
    -- A candidate may be no input at all, such as a grid with no rows.
    local formed, text = pcall(farm.format, puzzle.name, candidates[place])
    if not formed and text:find "interrupted!$" then error(text, 0) end
    if formed and not seen[text] then
      seen[text] = true
      local smaller = try(args, options, text, ("shrinking, run %d"):format(runs + 1))
      runs = runs + (smaller and 1 or 0)
      if smaller and smaller.verdict == trial.verdict then
        local fewer = puzzle.cases.shrink(smaller.case.input)
        -- A much smaller input has other candidates, and its boldest are worth trying first.
        place = #text < #trial.text * 0.8 and 0 or place - 1
        trial, candidates, failures = smaller, fewer, 0
      end
    end
  end
  return trial, runs
end

---@param output string
---@return string
local function excerpt(output)
  local lines = {}
  for line in output:gmatch "[^\r\n]+" do
    if #lines == LINES_SHOWN then return table.concat(lines) .. "...\n" end
    lines[#lines + 1] = strings.printable(line:sub(1, 200)) .. (#line > 200 and "...\n" or "\n")
  end
  return lines[1] and table.concat(lines) or "(nothing)\n"
end

---@param args table
---@param trial farm.Trial
---@param origin string
local function present(args, trial, origin)
  local case = trial.case
  case.options.format = console.coloured and "ansi" or "text"
  local picture = farm.draw(args.puzzle.name, case.input, case.options)
  console.write(table.concat({
    ("%s %s\n%s\n"):format(console.paint(trial.verdict, "bad"), trial.reason, origin),
    "Input:\n" .. trial.text,
    "Farm's answer:\n" .. case:output(),
    "The program's answer:\n" .. excerpt(trial.output),
    "Why:\n" .. (picture or "") .. (case.detail and "\n" .. report.detail(case.detail) or ""),
  }, "\n"))
end

---@param args table
---@return integer status
local function run(args)
  local options, puzzle, seed, runs = flags.options(args), args.puzzle, args.seed or 1, args.runs or 500
  options.strict = true
  local sizes, tried, obstacle = puzzle.cases.sizes, 0, nil
  local runs_a_size = math.max(1, math.min(RUNS_A_SIZE, math.floor(runs / #sizes)))
  for number = 1, runs do
    local step = math.floor((number - 1) / runs_a_size)
    local recipe = { seed = seed + number - 1, size = sizes[(step < #sizes and step or number % #sizes) + 1] }
    local text = farm.format(puzzle.name, assert(farm.generate(puzzle.name, recipe)))
    local trial, message = try(args, options, text, ("run %d of %d"):format(number, runs))
    tried, obstacle = tried + (trial and 1 or 0), message or obstacle
    if trial and trial.verdict ~= "AC" then
      local smallest, shrinking = shrink(args, options, trial)
      local origin = "Found on run %d of seed %d (farm generate %s --seed %d --size %d), and shrunk in %s."
      present(
        args,
        smallest,
        origin:format(number, seed, puzzle.name, recipe.seed, recipe.size, strings.counted(shrinking, "run"))
      )
      if args.output then disk.write(args.output, smallest.text) end
      return console.WRONG
    end
  end
  if tried == 0 then console.stop(console.BAD, "no generated input suits these options: " .. obstacle) end
  console.write(
    ("%s on all %s from seed %d\n"):format(console.paint("AC", "good"), strings.counted(tried, "input"), seed)
  )
  return console.WELL
end

---@type farm.Command
return {
  summary = "Find a small input on which a program is wrong.",
  usage = "-c COMMAND [-t SECONDS] [--seed N] [--runs N] [-o FILE] [solver options]",
  example = "farm stress haybales -c ./a.out -o failing.in",
  declare = function(command)
    flags.add_program(command):count(1)
    command:option("--seed", "where the inputs start (1)"):argname("N"):convert(flags.integer "--seed")
    command:option("--runs", "how many inputs to try (500)"):argname("N"):convert(flags.integer("--runs", 1))
    command:option("-o --output", "save the input that it finds"):argname "FILE"
    flags.add_solver_options(command)
  end,
  run = run,
}
