local Search = require "farm.judge.search"
local console = require "farm.cli.console"
local draw = require "farm.draw"
local judging = require "farm.cli.judging"
local report = require "farm.cli.report"
local save = require "farm.cli.save"
local strings = require "farm.strings"
local tests = require "farm.judge.tests"
local verdict = require "farm.judge.verdict"

local SHRINKING_SECONDS = 20

-- The most lines of each part of a report.
local INPUT_LINES, ANSWER_LINES, PICTURE_LINES = 20, 8, 40

---@param result farm.Result
---@return string
local function verdict_line(result)
  return console.paint(result.verdict) .. " " .. result.reason .. "\n"
end

---@param args table
---@param trial farm.Trial
local function present(args, trial)
  local case, result = trial.case, trial.result
  local look = { format = console.is_coloured() and "ansi" or "text", solution = true }
  local picture = draw.file(args.problem, case.text, args.options, look) or ""
  local fits = picture ~= "" and select(2, picture:gsub("\n", "")) <= PICTURE_LINES
  local parts = { "", "Input:\n" .. report.excerpt(case.text, INPUT_LINES) }
  parts[#parts + 1] = fits and "Why:\n" .. picture or nil
  parts[#parts + 1] = case.detail and report.excerpt(report.detail(case.detail), ANSWER_LINES)
  parts[#parts + 1] = "Farm's answer:\n" .. report.excerpt(case:output(), ANSWER_LINES)
  parts[#parts + 1] = "The program's answer:\n" .. report.excerpt(result.output or "", ANSWER_LINES)
  local whole = select(2, case.text:gsub("\n", "")) <= INPUT_LINES
  local saved = args.output and ("The input is in %s.\n"):format(strings.printable(args.output))
  parts[#parts + 1] = (saved or whole and "" or "To keep the whole input, add -o FILE.\n")
    .. verdict_line(result)
  console.write(table.concat(parts, "\n"))
end

--- Tries the suite, unless a size is given, and then random inputs. It says where a failure came from, or
--- else how many passed.
---@param args table
---@param search farm.Search
---@param doing fun(activity: string)
---@return farm.Trial?
local function find_failure(args, search, doing)
  local suite = args.size and {} or tests.of_suite(args.problem, args.options)
  local function recipe(number)
    return search:recipe(number - #suite, args.runs, args.seed, args.size)
  end
  local failure, number, tried = search:find(#suite + args.runs, function(next_number)
    local test = suite[next_number]
    doing(test and "test " .. test.name or ("run %d of %d"):format(next_number - #suite, args.runs))
    return test and test.text or search:random_text(recipe(next_number))
  end)
  if failure then
    local origin = suite[number]
        and ("Found on test %s of the suite. %s"):format(suite[number].name, suite[number].why)
      or ("Found on run %d of seed %d (farm generate %s --seed %d --size %d)."):format(
        number - #suite,
        args.seed,
        args.problem.name,
        recipe(number).seed,
        recipe(number).size
      )
    console.write(verdict_line(failure.result) .. origin .. "\n")
    return failure
  end
  if search.pool:is_interrupted() then return nil end
  local of_suite, random = 0, 0
  for tried_number in pairs(tried) do
    of_suite, random = of_suite + (suite[tried_number] and 1 or 0), random + (suite[tried_number] and 0 or 1)
  end
  console.need(next(tried), "no generated input suits these options: " .. tostring(search.obstacle))
  local passed = console.paint "AC" .. " on all "
  if of_suite > 0 then console.write(passed .. strings.counted(of_suite, "test") .. " of the suite\n") end
  console.write(("%s%s from seed %d\n"):format(passed, strings.counted(random, "input"), args.seed))
  return nil
end

---@param args table
---@return integer status
local function run(args)
  local terms, best, program = judging.terms(args), nil, nil
  console.need(terms.command or terms.source, "name the program, with -s FILE or -c COMMAND")
  -- A file can be replaced by each smaller input; a stream gets only the last.
  local streamed, unsaved = args.output and save.is_stream(args.output), nil
  local function keep(trial)
    best = trial
    if not args.output or streamed or unsaved then return end
    unsaved = select(2, pcall(save.file, args.output, trial.case.text))
  end
  local stop = judging.with_pool(args, function(pool, doing)
    doing "building"
    program = judging.build(pool, terms)
    pool:each(program.fault and 0 or 1, 1, function(_, slot)
      local search = Search.new {
        pool = pool,
        slot = slot,
        problem = args.problem,
        options = args.options,
        program = program,
      }
      local failure = find_failure(args, search, doing)
      if not failure then return end
      keep(failure)
      doing "shrinking; Ctrl-C keeps the smallest input so far"
      search:shrink(failure, SHRINKING_SECONDS, keep)
    end)
  end)
  if best then
    if streamed then save.file(args.output, best.case.text) end
    args.output = not unsaved and args.output or nil
    present(args, best)
  elseif program and program.fault then
    console.write(judging.compiler_report(verdict.of_build(program)))
  end
  if unsaved then error(unsaved, 0) end
  if stop then console.stop(stop.status, stop.message) end
  return (best or program and program.fault) and console.WRONG_ANSWER or console.SUCCESS
end

local FLAGS = judging.FLAGS

---@type farm.Command
return {
  summary = "Find a small input on which a program is wrong.",
  usage = "(-s FILE | -c COMMAND) [-t SECONDS] [-m MB] [--seed N] [--runs N] [--size N] [-o FILE] [options]",
  example = "farm stress haybales -s mine.cpp -o failing.in",
  arguments = {},
  flags = {
    FLAGS.source,
    FLAGS.command,
    FLAGS.timeout,
    FLAGS.memory,
    FLAGS.files,
    { name = "seed", type = "integer", default = 1, help = "where the random inputs start" },
    {
      name = "runs",
      type = "integer",
      least = 1,
      default = 500,
      help = "how many of those to try, after the suite",
    },
    { name = "size", type = "integer", least = 1, help = "try only random inputs, of this size" },
    { name = "output", short = "-o", type = "text", value = "FILE", help = "save the input that it finds" },
  },
  takes = "solver",
  run = run,
}
