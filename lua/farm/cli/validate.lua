local console = require "farm.cli.console"
local disk = require "farm.cli.disk"
local farm = require "farm"
local strings = require "farm.strings"

---@type farm.Command
return {
  summary = "Hold input files to the contest's exact format and limits.",
  usage = "[FILE...]",
  example = "farm validate haybales tests/*.in",
  declare = function(command)
    command:argument("file", "input files; - or none is standard input"):args "*"
  end,
  run = function(args)
    local status = console.WELL
    for _, path in ipairs(args.file[1] and args.file or { "-" }) do
      local text, message = disk.read(path)
      if text then message = select(2, farm.parse(args.puzzle.name, text, { strict = true })) end
      if message then
        console.tell(path .. ": " .. message)
        status = console.BAD
      else
        console.write(strings.printable(path) .. ": " .. console.paint("valid", "good") .. "\n")
      end
    end
    return status
  end,
}
