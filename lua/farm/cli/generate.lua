local Case = require "farm.judge.case"
local console = require "farm.cli.console"
local disk = require "farm.judge.disk"
local generate = require "farm.generate"
local question = require "farm.question"
local save = require "farm.cli.save"
local strings = require "farm.strings"
local tests = require "farm.judge.tests"

--- Parts the options into those for generating and those for solving.
---@param args table
---@return table, table
local function parted_options(args)
  local making, solving = question.over(args.options), question.over(args.options)
  for _, option in ipairs(generate.options(args.problem)) do
    solving[option.name] = nil
  end
  making.strict = nil
  return making, solving
end

--- Input `number` of `count`. Unless a size is given, several climb through the problem's sizes.
---@param problem farm.Problem
---@param options table
---@param number integer
---@param count integer
---@return string
local function make_text(problem, options, number, count)
  local recipe = {}
  if count > 1 then
    local height, ladder = (number - 1) / (count - 1), problem:part("cases").ladder
    local size = problem.sizes[math.floor(height * (#problem.sizes - 1) + 1.5)]
    recipe = ladder and ladder(height, options) or { size = options.size or size }
  end
  recipe.seed = (options.seed or 1) + number - 1
  local input, message = generate.input(problem, question.over(recipe, options))
  return problem.puzzle.format(input or console.stop(console.WRONG_ANSWER, message))
end

--- Where a test's files go, without their endings; then the answer's ending.
---@param args table
---@param test farm.Test|farm.SuiteTest
---@return string, string
local function place_of(args, test)
  if args.layout ~= "kattis" then return args.output .. "/" .. test.name, ".out" end
  return ("%s/data/%s/%s"):format(args.output, test.sample and "sample" or "secret", test.name), ".ans"
end

---@param args table
---@param list farm.Test[]
---@param text_of fun(number: integer): string
---@param options table
local function write_tests(args, list, text_of, options)
  for _, test in ipairs(args.force and {} or list) do
    for _, ending in ipairs { ".in", ".out", ".ans" } do
      local path = place_of(args, test) .. ending
      console.need(not disk.exists(path), path .. " exists; --force replaces it")
    end
  end
  save.together(function(put)
    for number, test in ipairs(list) do
      console.progress(("test %d of %d"):format(number, #list))
      local text, stem, own_ending = test.text or text_of(number), place_of(args, test)
      local case, message, code = Case.open(args.problem, text, options, { solve = true })
      if not case then console.stop(console.status_of(code), ("test %s: %s"):format(test.name, message)) end
      ---@cast case -nil
      save.folder(stem:match "^(.*)/")
      put(stem .. ".in", text)
      -- An answer file of the other kind would no longer match its input.
      for _, ending in ipairs { ".out", ".ans" } do
        if ending == own_ending or disk.exists(stem .. ending) then put(stem .. ending, case:output()) end
      end
    end
  end)
  console.tell(("wrote %s to %s"):format(strings.counted(#list, "case"), args.output))
end

---@param args table
---@return integer status
local function run(args)
  local making, solving = parted_options(args)
  local count = args.cases or 1
  local function text_of(number)
    return make_text(args.problem, making, number, count)
  end
  if not args.output then
    local flag = count > 1 and "--cases" or args.suite and "--suite" or args.layout and "--layout"
    console.need(not flag, ("%s needs a folder to write to: add -o DIR"):format(flag or ""))
    console.write(text_of(1))
    return console.SUCCESS
  end

  local list = {}
  if args.suite then
    for name in pairs(making) do
      console.need(solving[name] ~= nil, ("--suite is the same every time, and takes no --%s"):format(name))
    end
    console.need(not args.cases, "--suite is the same every time, and takes no --cases")
    list = tests.of_suite(args.problem, solving)
    console.need(list[1], "no test of the suite suits these options")
  else
    -- Kattis runs tests in the order of their names as text.
    local name = args.layout == "kattis" and "%0" .. #tostring(count) .. "d" or "%d"
    for number = 1, count do
      list[number] = { name = name:format(number) }
    end
    for _, test in ipairs(args.layout == "kattis" and tests.of_suite(args.problem, solving) or {}) do
      list[#list + 1] = test.sample and test or nil
    end
  end
  write_tests(args, list, text_of, solving)
  return console.SUCCESS
end

---@type farm.Command
return {
  summary = "Print an input, or write a folder of tests with their answers.",
  usage = "[--seed N] [--size N] [--cases N | --suite] [-o DIR] [--layout NAME] [--force] [options]",
  example = "farm generate haybales --suite -o tests",
  arguments = {},
  flags = {
    { name = "cases", type = "integer", least = 1, help = "how many to write, from easy to hard (1)" },
    { name = "suite", type = "flag", help = "write the problem's own suite of tests" },
    {
      name = "output",
      short = "-o",
      type = "text",
      value = "DIR",
      help = "write 1.in, 1.out, 2.in ... into this folder",
    },
    {
      name = "layout",
      type = "choice",
      choices = { "flat", "kattis" },
      help = "kattis writes .in and .ans under data/sample and data/secret",
    },
    { name = "force", type = "flag", help = "replace files that exist" },
  },
  takes = "generator",
  run = run,
}
