local Case = require "farm.cli.case"
local console = require "farm.cli.console"
local disk = require "farm.cli.disk"
local flags = require "farm.cli.flags"

---@type farm.Command
return {
  summary = "Judge one output. The arguments are in a testlib checker's order.",
  usage = "INPUT OUTPUT [ANSWER] [solver options]",
  example = "./mine < seals.in | farm check stranded_seals seals.in -",
  declare = function(command)
    command:argument("input", "the input file")
    command:argument("output", "the output to judge; - is standard input")
    command:argument("answer", "the expected output; farm's own by default"):args "?"
    flags.add_solver_options(command)
  end,
  run = function(args)
    if args.input == "-" and args.output == "-" then
      console.stop(console.BAD, "only one file can be standard input")
    end
    local case, message, code = Case.read(args.puzzle, disk.must_read(args.input), flags.options(args))
    local output = disk.must_read(args.output)
    if case and args.puzzle.answers.unique then
      if args.answer then
        case, message, code = case:expect(args.answer, disk.must_read(args.answer))
      else
        case, message, code = case:solve()
      end
    end
    if not case then console.stop(console.status_of(code), args.input .. ": " .. message) end
    ---@cast case -nil
    local right, reason = case:judge(output)
    console.write(
      right and console.paint("AC", "good") .. "\n" or console.paint("WA", "bad") .. " " .. reason .. "\n"
    )
    return right and console.WELL or console.WRONG
  end,
}
