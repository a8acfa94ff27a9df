local arguments = require "farm.arguments"
local core = require "farm.core"
local pair_file = require "farm.text.pair_file"
local strict = require "farm.text.strict"
local strings = require "farm.strings"
local variables = require "farm.puzzles.gets_even.variables"

local digits = strings.digits

---@param values farm.Values
---@return farm.Values
local function copy(values)
  local lists = {}
  for name, list in next, values do
    local items = {}
    while rawget(list, #items + 1) do
      items[#items + 1] = math.floor(rawget(list, #items + 1))
    end
    lists[name] = items
  end
  return lists
end

--- A file may name any variables, so an input is checked against their sum.
---@param values any
---@return farm.GetsEvenOptions
local function options_for(values)
  local names = { "0" }
  for name in next, type(values) == "table" and values or {} do
    if type(name) ~= "string" or not name:find "^[A-Za-z][A-Za-z0-9]*$" then
      arguments.refuse("format: gets_even", "a variable's name", "a letter, then letters or digits", name)
    end
    names[#names + 1] = name
  end
  return { expression = table.concat(names, "+") }
end

--- The file's variables, as the expression spells them, and its values, line by line.
---@param file farm.Source
---@param names string[]
---@param any_case boolean
---@return string[], integer[]
local function read_lines(file, names, any_case)
  local known = {}
  for _, name in ipairs(names) do
    known[name], known[any_case and strings.lower(name) or name] = name, name
  end
  local words, values = pair_file(file, {
    item = "line",
    fields = { "variable", "value" },
    is_name = function(word)
      return known[word] ~= nil
    end,
  })
  for i, word in ipairs(words) do
    words[i] = known[word]
      or file:expect(
        file:item(i),
        "one of the expression's variables (" .. table.concat(names, " ") .. ")",
        strings.quote(word)
      )
  end
  return words, values
end

---@param file farm.Source
---@param options farm.GetsEvenOptions
---@param names string[]
---@return farm.Values
local function read(file, options, names)
  local words, values = read_lines(file, names, options.expression == nil)
  local lists = {}
  for _, name in ipairs(names) do
    lists[name] = {}
  end
  for i, word in ipairs(words) do
    local list = lists[word]
    list[#list + 1] = values[i]
  end
  for _, name in ipairs(names) do
    if #lists[name] == 0 then file:expect_at_end("a value for " .. name, "none") end
  end
  return lists
end

---@param lines string[]
---@return string
local function with_count(lines)
  return #lines .. "\n" .. table.concat(lines)
end

---@param lists farm.Values
---@return string
local function format(lists)
  local lines = {}
  for _, name in ipairs(variables.sorted(lists)) do
    if #lists[name] == 0 then
      error(
        ("format: gets_even: variable %s must have a value, since a file cannot hold an empty list"):format(
          name
        ),
        0
      )
    end
    for _, value in ipairs(lists[name]) do
      lines[#lines + 1] = name .. " " .. digits(value) .. "\n"
    end
  end
  return with_count(lines)
end

--- The lines may come in any order, so this goes by the file, not by the lists.
---@param file farm.Source
---@param lists farm.Values
local function hold_to_contest(file, lists)
  local words, values = read_lines(file, variables.CONTEST, true)
  local lines, seen, counts = {}, {}, {}
  for i, word in ipairs(words) do
    lines[i] = word .. " " .. digits(values[i]) .. "\n"
  end
  strict.exactly(file, with_count(lines))
  for i, word in ipairs(words) do
    strict.within(i + 1, "a value", values[i], -300, 300)
    if seen[lines[i]] then
      strict.expect(i + 1, "different values for " .. word, digits(values[i]) .. " again")
    end
    seen[lines[i]], counts[word] = true, (counts[word] or 0) + 1
    strict.within(i + 1, "a number of values for " .. word, counts[word], 1, 20)
  end
  for _, name in ipairs(variables.CONTEST) do
    if not lists[name] then strict.expect(#lines + 1, "a value for " .. name, "none") end
  end
end

---@type farm.Puzzle
return {
  name = "gets_even",
  file = "geteven",
  solver = core.gets_even,
  options = {
    { name = "expression", kind = "text", help = "such as '(a+b)^2 - c'" },
    { name = "modulus", kind = "integer", help = "divide by this (2)" },
    { name = "remainder", kind = "integer", help = "count the assignments that leave this (0)" },
  },
  copy = copy,
  options_for = options_for,
  read = read,
  hold_to_contest = hold_to_contest,
  format = format,
  answers = require "farm.text.counts",
  cases = require "farm.puzzles.gets_even.cases",
  draw = require "farm.puzzles.gets_even.picture",
}
