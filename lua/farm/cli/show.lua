local console = require "farm.cli.console"
local disk = require "farm.judge.disk"
local draw = require "farm.draw"
local save = require "farm.cli.save"

---@type farm.Command
return {
  summary = "Draw the solution, or the question alone.",
  usage = "[FILE] [--svg OUT] [--no-solution] [options]",
  example = "farm show stranded_seals seals.in --shortest --svg route.svg",
  arguments = { { name = "file", help = "the input file; - or none is standard input", count = "?" } },
  flags = {
    { name = "svg", type = "text", value = "OUT", help = "write an SVG file; - is standard output" },
    { name = "solution", type = "flag", default = true, help = "the solution, for a handout" },
  },
  takes = "solver",
  run = function(args)
    local path = args.file or "-"
    local text, message = disk.read(path)
    local picture, code = nil, "invalid" ---@type string?, string?
    if text then
      local format = args.svg and "svg" or console.is_coloured() and "ansi" or "text"
      picture, message, code =
        draw.file(args.problem, text, args.options, { format = format, solution = args.solution })
    end
    if picture and (args.svg or "-") ~= "-" then
      save.file(args.svg, picture)
    elseif picture then
      console.write(picture)
    end
    if code then console.stop(console.status_of(code), path .. ": " .. message) end
    return console.SUCCESS
  end,
}
