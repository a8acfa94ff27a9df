local Case = require "farm.judge.case"
local console = require "farm.cli.console"
local disk = require "farm.judge.disk"
local protocols = require "farm.cli.protocols"

--- The files by their roles.
---@param protocol farm.Protocol
---@param given string[]
---@return table<string, string>
local function paths_of(protocol, given)
  local paths = { output = "-" }
  for i, role in ipairs(protocol.files) do
    if i <= protocol.required then console.need(given[i], ("missing argument '%s'"):format(role)) end
    paths[role] = given[i]
  end
  console.need(protocol.takes_more or #given <= #protocol.files, "too many arguments")
  console.need(paths.input ~= "-" or paths.output ~= "-", "only one file can be standard input")
  local is_folder = paths.answer and disk.kind(paths.answer) == "directory"
  console.need(
    not is_folder,
    ("%s is a folder, not an answer file; for Kattis, add --protocol kattis"):format(paths.answer or "")
  )
  return paths
end

---@param path string
---@return string
local function must_read(path)
  local text, message = disk.read(path)
  return console.need(text, text or path .. ": " .. message)
end

---@param args table
---@return integer status
local function run(args)
  local protocol = protocols[args.protocol or "plain"]
  local paths, answers = paths_of(protocol, args.file), args.problem.puzzle.answers
  -- Plain `check` judges a route by replay alone. A judge's system is told if its own answer is wrong.
  local key = paths.answer and (answers.read or args.protocol) and must_read(paths.answer) or nil
  local case, message, code = Case.open(args.problem, must_read(paths.input), args.options, { key = key })
  if not case then console.stop(console.status_of(code), paths.input .. ": " .. message) end
  ---@cast case -nil
  if protocol.missing_output and paths.output ~= "-" and not disk.exists(paths.output) then
    return protocol.missing_output(paths)
  end
  local output = must_read(paths.output)
  local right, reason = case:judge(output)
  if right == nil then console.stop(console.BAD_INPUT, reason) end
  if case.dispute then
    local dispute = ("farm disagrees with %s: %s"):format(paths.answer, case.dispute)
    -- No system may count it against a contestant that the answer file is wrong.
    if args.protocol and not right then console.stop(console.BAD_INPUT, dispute) end
    if not args.protocol then console.tell("warning: " .. dispute) end
  end
  return protocol.report(paths, right == true, reason or "the output is right")
end

--- Whatever goes wrong, even in the arguments, must look to a judge's system like the checker's failure.
---@param words string[]
---@return string[], fun(stop: farm.Stop)?
local function prepare(words)
  local kept, protocol = {}, nil
  for i, word in ipairs(words) do
    protocol = protocols[word:match "^%-%-protocol=(.*)" or words[i - 1] == "--protocol" and word] or protocol
    kept[i] = (word:lower() == "-appes" or word:lower() == "-xml") and "xml" or word -- testlib's, and no flag
  end
  return kept,
    protocol and function(stop)
      stop.status = stop.status < console.SIGNALLED and protocol.failure or stop.status
    end
end

---@type farm.Command
return {
  summary = "Judge one output, by hand or as a contest system's checker.",
  usage = "INPUT OUTPUT [ANSWER] [--protocol NAME] [options]",
  example = "./mine < seals.in | farm check stranded_seals seals.in -",
  arguments = {
    {
      name = "file",
      help = "the input, the output to judge (- is standard input), and the expected one, farm's own by default",
      count = "*",
    },
  },
  flags = {
    {
      name = "protocol",
      type = "choice",
      choices = { "testlib", "kattis", "cms" },
      help = "use that system's arguments, output and exit statuses",
    },
  },
  takes = "solver",
  prepare = prepare,
  run = run,
}
