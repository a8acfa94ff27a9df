local Case = require "farm.cli.case"
local console = require "farm.cli.console"
local core = require "farm.core"
local disk = require "farm.cli.disk"
local flags = require "farm.cli.flags"
local lfs = require "lfs"
local program = require "farm.cli.program"
local report = require "farm.cli.report"
local strings = require "farm.strings"
local verdict_of = require "farm.cli.verdict"

---@class farm.Test
---@field name string
---@field path string
---@field text? string
---@field case? farm.Case
---@field verdict? string set once it has been judged
---@field reason? string
---@field code? string why it is a bad test
---@field seconds? number

local VERDICTS = { "AC", "WA", "RE", "TLE", "OLE", "BAD" }

---@param folder string
---@return farm.Test[]
local function find_tests(folder)
  local names, message = disk.list(folder)
  local tests = {}
  for _, name in ipairs(names or console.stop(console.BAD, message)) do
    local path = folder:gsub("/+$", "") .. "/" .. name
    if name:find "^[^.].*%.in$" and lfs.attributes(path, "mode") ~= "directory" then
      tests[#tests + 1] = { name = name, path = path }
    end
  end
  if #tests == 0 then console.stop(console.BAD, folder .. " holds no tests: expected files named *.in") end
  return tests
end

--- Reads a test and finds its expected answer, or marks it as bad. With no program, judges farm.
---@param test farm.Test
---@param args table
---@param options farm.TextOptions
local function prepare(test, args, options)
  local answer_path, started = test.path:sub(1, -3) .. "out", core.clock()
  local text, message = disk.read(test.path)
  local case, code = nil, "invalid" ---@type farm.Case?, string?
  if text then
    case, message, code = Case.read(args.puzzle, text, options)
  end
  if case and disk.exists(answer_path) then
    local answer, problem = disk.read(answer_path)
    if answer then
      case, message, code = case:expect(answer_path, answer)
    else
      case, message, code = nil, answer_path .. ": " .. problem, "invalid"
    end
  end
  if case and not case.answer and not (args.command and disk.exists(answer_path)) then
    case, message, code = case:solve()
  end
  if not case then
    test.verdict, test.reason, test.code = "BAD", message, code
  elseif args.command then
    test.text, test.case = text, case
  else
    local right, reason = case:judge(case:output())
    test.verdict, test.reason, test.seconds = right and "AC" or "WA", reason, core.clock() - started
  end
end

---@param test farm.Test
---@param width integer
---@return string
local function line_of(test, width)
  local colour = test.verdict == "AC" and "good" or test.code and "odd" or "bad"
  local name = strings.printable(test.name)
  return ("%s%s  %s %9s%s\n"):format(
    name,
    (" "):rep(width - #name),
    console.paint(("%-3s"):format(test.verdict), colour),
    test.seconds and ("%.3f s"):format(test.seconds) or "-",
    test.reason and "  " .. strings.printable(test.reason) or ""
  )
end

---@param test farm.Test
---@return string
local function json_of(test)
  if test.code then return report.json { file = test.path, error = test.reason, code = test.code } end
  return report.json {
    file = test.path,
    verdict = test.verdict,
    seconds = math.floor(test.seconds * 1e6) / 1e6,
    reason = test.reason,
  }
end

---@param tests farm.Test[]
---@param as_json boolean
---@return integer status
local function summarise(tests, as_json)
  local tally, parts = {}, {}
  for _, test in ipairs(tests) do
    tally[test.verdict] = (tally[test.verdict] or 0) + 1
  end
  for _, verdict in ipairs(VERDICTS) do
    parts[#parts + 1] = tally[verdict] and tally[verdict] .. " " .. verdict
  end
  local summary = ("%d of %d passed (%s)"):format(tally.AC or 0, #tests, table.concat(parts, ", "))
  if as_json then
    console.tell(summary)
  else
    console.write(summary .. "\n")
  end
  return tally.BAD and console.BAD or tally.AC == #tests and console.WELL or console.WRONG
end

---@param args table
---@return integer status
local function run(args)
  local options, tests, width, printed = flags.options(args), find_tests(args.dir), 0, 0
  for _, test in ipairs(tests) do
    width = math.max(width, #test.name)
  end
  -- Runs end in any order, but are printed in the files'.
  local function print_ready()
    while tests[printed + 1] and tests[printed + 1].verdict do
      printed = printed + 1
      console.write(args.json and json_of(tests[printed]) or line_of(tests[printed], width))
    end
  end

  local waiting, inputs = {}, {}
  for i, test in ipairs(tests) do
    console.progress(("solving test %d of %d"):format(i, #tests))
    prepare(test, args, options)
    if not test.verdict then
      waiting[#waiting + 1], inputs[#inputs + 1] = test, test.text
    end
    print_ready()
  end
  if waiting[1] then
    local spec = { command = args.command, seconds = args.timeout or 2, file = args.puzzle.file }
    program.run(spec, inputs, args.jobs or 1, function(index, outcome)
      local test = waiting[index]
      test.seconds, test.verdict, test.reason = outcome.seconds, verdict_of(test.case, spec, outcome)
      print_ready()
    end, "running the program")
  end
  return summarise(tests, args.json)
end

---@type farm.Command
return {
  summary = "Judge a program, or farm, on every *.in file in a folder.",
  usage = "DIR [-c COMMAND] [-t SECONDS] [-j JOBS] [--json] [solver options]",
  example = "farm test bucket_brigade tests -c 'python3 mine.py' -j 2",
  declare = function(command)
    command:argument(
      "dir",
      "holds N.in files; with no N.out beside one,\nfarm's own answer is the expected one"
    )
    flags.add_program(command)
    command:option("-j --jobs", "how many runs at once (1)"):argname("JOBS"):convert(flags.integer("-j", 1))
    command:flag("--json", "one object a line: file, then verdict, seconds\nand reason, or error and code")
    flags.add_solver_options(command)
  end,
  run = run,
}
