local Case = require "farm.cli.case"
local console = require "farm.cli.console"
local disk = require "farm.cli.disk"
local flags = require "farm.cli.flags"
local report = require "farm.cli.report"
local strings = require "farm.strings"

---@param args table
---@param path string
---@param options farm.TextOptions
---@return integer status
local function solve_file(args, path, options)
  local text, message = disk.read(path)
  local case, code = nil, "invalid" ---@type farm.Case?, string?
  if text then
    case, message, code = Case.solved(args.puzzle, text, options)
  end
  if args.json then
    console.write(report.json {
      file = path,
      answer = case and case.answer,
      detail = case and case.detail,
      error = message,
      code = code,
    })
  elseif case then
    local heading = #args.file > 1 and ("==> %s <==\n"):format(strings.printable(path)) or ""
    console.write(heading .. case:output() .. (case.detail and report.detail(case.detail) or ""))
  else
    console.tell(path .. ": " .. message)
  end
  return case and console.WELL or console.status_of(code)
end

---@type farm.Command
return {
  summary = "Print the answer to each input file.",
  usage = "[FILE...] [--json] [solver options]",
  example = "farm solve moocryption --word COW --explain moocrypt.in",
  declare = function(command)
    command:argument("file", "input files; - or none is standard input"):args "*"
    command:flag("--json", "one object a line: file, then answer and\ndetail, or error and code")
    flags.add_solver_options(command)
  end,
  run = function(args)
    local options, status = flags.options(args), console.WELL
    for i, path in ipairs(args.file[1] and args.file or { "-" }) do
      console.progress(("file %d of %d"):format(i, #args.file))
      status = math.max(status, solve_file(args, path, options))
    end
    return status
  end,
}
