--- The list of puzzles, and the shape of their descriptors. Shared code asks a descriptor; it never
--- looks at a puzzle's name.
local arguments = require "farm.arguments"
local strings = require "farm.strings"

---@class farm.Puzzle
---@field name string
---@field file string the contest's name for its files, without `.in`
---@field solver { solve: function, check_input: function, check_options: function }
---@field options farm.OwnOption[]
---@field copy fun(input: any): table a valid input in the form that `read` gives
---@field options_for? fun(input: any): table options under which `format` should check an input
---@field read fun(file: farm.Source, options: table, names: any): table `names` is from `check_options`
---@field hold_to_contest fun(file: farm.Source, input: table)
---@field format fun(input: table): string
---@field answers farm.Answers
---@field cases farm.Cases
---@field draw fun(picture: farm.Picture, input: table, answer: any, detail: table, options: table)
---@field items_drawn? integer `max_items` for a picture

---@class farm.OwnOption
---@field name string
---@field kind "on"|"off"|"integer"|"text"|"cell"
---@field help string

---@class farm.Answers
---@field unique boolean is there one right output? If not, `judge` needs no expected answer
---@field write fun(answer: any): string
---@field read? fun(output: string): string? the answer in an output file, where it is unique
---@field judge fun(output: string, expected: any, input: table, options: table): boolean, string?

---@class farm.Cases
---@field size_range integer[]
---@field moves_range? integer[]
---@field sizes integer[] typical sizes within the contest's limits, smallest first
---@field generate fun(random: farm.Random, size: integer, options: table): table?, string?, farm.Code?
---@field shrink fun(input: table): table[] simpler inputs, boldest first; they need not be valid

local puzzles = {}

---@type farm.Puzzle[]
puzzles.all = {
  (require "farm.puzzles.bucket_brigade"),
  (require "farm.puzzles.stranded_seals"),
  (require "farm.puzzles.moocryption"),
  (require "farm.puzzles.gets_even"),
  (require "farm.puzzles.haybales"),
  (require "farm.puzzles.palindromic_paths"),
}

local by_name, names, all_names = {}, {}, {}
for i, puzzle in ipairs(puzzles.all) do
  by_name[puzzle.name], by_name[puzzle.file], by_name[puzzle.file .. ".in"] = puzzle, puzzle, puzzle
  names[i], all_names[2 * i - 1], all_names[2 * i] = puzzle.name, puzzle.name, puzzle.file
end

--- The puzzle with a name or a contest file name, or nil and a message.
---@param name string
---@return farm.Puzzle?, string?
function puzzles.find(name)
  if by_name[name] then return by_name[name] end
  local nearest = strings.nearest(name, all_names)
  local hint = nearest and ("did you mean '%s'?"):format(nearest)
    or "expected one of: " .. table.concat(names, " ")
  return nil, ("unknown puzzle %s; %s"):format(strings.quote(name), hint)
end

--- The same, but a mistake raises.
---@param caller string
---@param name any
---@return farm.Puzzle
function puzzles.get(caller, name)
  arguments.string(caller, "the puzzle", name)
  local puzzle, message = puzzles.find(name)
  return puzzle or error(caller .. ": " .. message, 0)
end

return puzzles
