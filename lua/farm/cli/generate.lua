local Case = require "farm.cli.case"
local console = require "farm.cli.console"
local disk = require "farm.cli.disk"
local farm = require "farm"
local flags = require "farm.cli.flags"
local strings = require "farm.strings"

---@param args table
---@param seed integer
---@return string
local function make_input(args, seed)
  local input, message = farm.generate(args.puzzle.name, {
    seed = seed,
    size = args.size,
    moves = args.moves,
    time_limit = args.time_limit,
    on_progress = function(progress)
      console.progress(progress.states .. " boards tried")
    end,
  })
  return farm.format(args.puzzle.name, input or console.stop(console.WRONG, message))
end

---@param args table
---@param options farm.TextOptions
local function write_cases(args, options)
  local count = args.cases or 1
  local function path(number, ending)
    return ("%s/%d.%s"):format(args.output, number, ending)
  end
  for number = 1, args.force and 0 or count do
    for _, ending in ipairs { "in", "out" } do
      if disk.exists(path(number, ending)) then
        console.stop(console.BAD, path(number, ending) .. " exists; --force replaces it")
      end
    end
  end
  for number = 1, count do
    console.progress(("case %d of %d"):format(number, count))
    local text = make_input(args, (args.seed or 1) + number - 1)
    local case, message, code = Case.solved(args.puzzle, text, options)
    if not case then console.stop(console.status_of(code), ("case %d: %s"):format(number, message)) end
    ---@cast case -nil
    disk.make_folder(args.output)
    -- The answer goes first, so that an input never stands without its own.
    disk.write(path(number, "out"), case:output())
    disk.write(path(number, "in"), text)
  end
  console.tell(("wrote %s to %s"):format(strings.counted(count, "case"), args.output))
end

---@type farm.Command
return {
  summary = "Print an input, or write a folder of tests with their answers.",
  usage = "[--seed N] [--size N] [--moves N] [--cases N] [-o DIR] [--force]",
  example = "farm generate haybales --cases 10 -o tests",
  declare = function(command)
    command
      :option("--seed", "the first case's seed (1); each next adds 1")
      :argname("N")
      :convert(flags.integer "--seed")
    command
      :option("--size", "the longer side of a grid, the number of\nbales, or the values a variable")
      :argname("N")
      :convert(flags.integer("--size", 1))
    command
      :option("--moves", "for the seals, the shortest route's length")
      :argname("N")
      :convert(flags.integer("--moves", 1))
    command:option("--cases", "how many to write (1)"):argname("N"):convert(flags.integer("--cases", 1))
    command:option("-o --output", "write 1.in, 1.out, 2.in ... into this folder"):argname "DIR"
    command:flag("--force", "replace files that exist")
    flags.add_solver_options(command)
  end,
  run = function(args)
    local options = flags.options(args)
    if args.output then
      write_cases(args, options)
    elseif (args.cases or 1) > 1 then
      console.stop(console.BAD, "--cases needs a folder to write to: add -o DIR")
    else
      console.write(make_input(args, args.seed or 1))
    end
    return console.WELL
  end,
}
