local Case = require "farm.cli.case"
local console = require "farm.cli.console"
local disk = require "farm.cli.disk"
local farm = require "farm"
local flags = require "farm.cli.flags"

---@type farm.Command
return {
  summary = "Draw the solution.",
  usage = "[FILE] [--svg OUT] [solver options]",
  example = "farm show stranded_seals seals.in --shortest --svg route.svg",
  declare = function(command)
    command:argument("file", "the input file; - or none is standard input"):args "?"
    command:option("--svg", "write an SVG file; - is standard output"):argname "OUT"
    flags.add_solver_options(command)
  end,
  run = function(args)
    local path = args.file or "-"
    local case, message, code = Case.read(args.puzzle, disk.must_read(path), flags.options(args))
    local picture
    if case then
      case.options.format = args.svg and "svg" or console.coloured and "ansi" or "text"
      picture, message, code = farm.draw(args.puzzle.name, case.input, case.options)
    end
    if picture and (args.svg or "-") ~= "-" then
      disk.write(args.svg, picture)
    elseif picture then
      console.write(picture)
    end
    if code then console.stop(console.status_of(code), path .. ": " .. message) end
    return console.WELL
  end,
}
