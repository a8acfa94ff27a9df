--- The `farm` command: parses the arguments and runs one of the commands.
local argparse = require "argparse"
local console = require "farm.cli.console"
local farm = require "farm"
local flags = require "farm.cli.flags"
local strings = require "farm.strings"

---@class farm.Command
---@field summary string
---@field usage string
---@field example string
---@field declare fun(command: any) adds what follows the puzzle
---@field run fun(args: table): integer returns the exit status

local NAMES = { "solve", "test", "stress", "generate", "check", "validate", "show" }

---@return any parser
---@return table<string, any> commands
local function build_parser()
  local parser = argparse("farm", "Solves, judges, generates and draws six puzzles.")
    :command_target("name")
    :help_description_margin(29)
  parser:epilog [[
Exit status: 0 all is well, 1 a wrong answer or no answer, 2 bad usage or bad input.

Example:
   farm solve haybales trapped.in
   farm solve --help]]
  parser:flag("--version", "Show the version and exit."):action(function()
    console.write("farm " .. farm._VERSION .. "\n")
    console.stop(console.WELL)
  end)
  local commands = {}
  for _, name in ipairs(NAMES) do
    ---@type farm.Command
    local module = require("farm.cli." .. name)
    commands[name] =
      parser:command(name, module.summary):usage(("Usage: farm %s PUZZLE %s"):format(name, module.usage))
    commands[name]:epilog("Example:\n   " .. module.example)
    flags.add_puzzle(commands[name])
    module.declare(commands[name])
  end
  return parser, commands
end

--- argparse suggests only what is one edit away; this looks further.
---@param message string
---@param command any
---@return string
local function with_suggestion(message, command)
  local kind, word = message:match "^unknown ([a-z]+) '([^\n]*)'"
  if kind ~= "command" and kind ~= "option" then return message end
  local known = kind == "command" and NAMES or {}
  for flag in (kind == "option" and command:get_help() or ""):gmatch " (%-%-[a-z-]+)" do
    known[#known + 1] = flag
  end
  local nearest = strings.nearest(word, known)
  return ("unknown %s '%s'%s"):format(kind, word, nearest and ("; did you mean '%s'?"):format(nearest) or "")
end

--- argparse would take the value in `--seed -5` or `--expression -a` for a flag.
---@param words string[]
---@param command any
---@return string[]
local function with_values_joined(words, command)
  local joined = {}
  for _, word in ipairs(words) do
    local flag = word:find "^%-[^-]" and (joined[#joined] or ""):match "^%-%-[a-z-]+$"
    if flag and command:get_help():find(flag:gsub("%-", "%%-") .. " [A-Z]") then
      joined[#joined] = flag .. "=" .. word
    else
      joined[#joined + 1] = word
    end
  end
  return joined
end

---@param words string[]
---@return integer
local function run(words)
  local parser, commands = build_parser()
  local command = commands[words[1]] or parser
  local parsed, args = parser:pparse(with_values_joined(words, command))
  if parsed then return require("farm.cli." .. args.name).run(args) end
  console.tell(with_suggestion(args, command))
  io.stderr:write(command:get_usage(), "\nMore with --help.\n")
  return console.BAD
end

---@param words string[]
---@return integer status
return function(words)
  local finished, result = pcall(run, words)
  console.clear_progress()
  if finished then return result end
  local stop = result --[[@as farm.Stop]]
  if type(result) ~= "table" then
    -- The interpreter turns Ctrl-C into this error. Any other is the library refusing its input.
    local interrupted = tostring(result):find "interrupted!$"
    stop = interrupted and { status = 128 + 2 } or { status = console.BAD, message = tostring(result) }
  end
  if stop.message then console.tell(stop.message) end
  return stop.status
end
