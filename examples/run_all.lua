--- Solves contest files with farm, and prints a table of the results.
---
---   lua examples/run_all.lua            the cases under examples/data
---   lua examples/run_all.lua FILE...    your own; a FILE.out beside a FILE.in is checked
local here = arg[0]:match "^(.*)/" or "."
dofile(here .. "/../tools/checkout.lua")

local farm = require "farm"

local PUZZLES = {
  buckets = "bucket_brigade",
  seals = "stranded_seals",
  moocrypt = "moocryption",
  geteven = "gets_even",
  trapped = "haybales",
  palpath = "palindromic_paths",
  bgm = "gets_even_silver",
}
for _, name in ipairs(farm.problems) do
  PUZZLES[name] = name
end

---@param path string
---@return string? text
---@return string? message
local function read_file(path)
  local file, message = io.open(path, "rb")
  if not file then return nil, message end
  local text, problem = file:read "*a"
  file:close()
  return text, problem
end

--- The puzzle that the file's name gives, or else its folder's.
---@param path string
---@return string?
local function puzzle_of(path)
  local whole = "/" .. (path:sub(1, 1) == "/" and "" or (os.getenv "PWD" or "") .. "/") .. path
  local folder, file = whole:gsub("/%./", "/"):gsub("/+", "/"):lower():match "([^/]*)/([^/]*)$"
  for _, name in ipairs { file, folder } do
    local puzzle = PUZZLES[name:match "^[a-z_]*[a-z]"] or PUZZLES[name:match "^[a-z]*"]
    if puzzle then return puzzle end
  end
end

---@param path string
---@param puzzle? string
---@return string verdict
---@return string? answer
---@return number? seconds
---@return string? why
local function run_case(path, puzzle)
  local text, problem = read_file(path)
  if not text then return "ERROR", nil, nil, problem end
  if not puzzle then
    return "ERROR",
      nil,
      nil,
      "name the file or its folder after a puzzle: " .. table.concat(farm.puzzles, ", ")
  end

  local started = os.clock()
  local output, message, code = farm.solve(puzzle, text)
  local seconds = os.clock() - started
  if not output then
    return "ERROR", code, seconds, message --[[@as string]]
  end

  local answer = output:gsub("\n$", ""):gsub("\n", " ")
  local expected = read_file(path:gsub("%.[^./]*$", "") .. ".out")
  if not expected then return "solved", answer, seconds end
  -- A count has one right value, but any route that works is right, so both go through farm.check.
  local right, reason = farm.check(puzzle, text, expected)
  if not right then return "WRONG", answer, seconds, "its .out file disagrees: " .. reason end
  right, reason = farm.check(puzzle, text, output)
  return right and "ok" or "WRONG", answer, seconds, reason
end

--- A file's name may hold anything, so control codes are replaced.
---@param text string
---@return string
local function printable(text)
  return (text:gsub("%c", "?"):gsub("\194[\128-\159]", "?"))
end

--- The files under examples/data. Plain Lua cannot list a folder, so the shell does.
---@return string[]
local function own_cases()
  local paths = {}
  local listing = assert(io.popen(("printf '%%s\\n' '%s'/data/*/*.in"):format((here:gsub("'", "'\\''")))))
  for path in listing:lines() do
    paths[#paths + 1] = path
  end
  listing:close()
  return paths
end

local paths = #arg > 0 and arg or own_cases()
local rows, widths = { { "puzzle", "case", "answer", "verdict", "time" } }, {}
local failures, total = 0, 0
for _, path in ipairs(paths) do
  local puzzle = puzzle_of(path)
  local verdict, answer, seconds, why = run_case(path, puzzle)
  rows[#rows + 1] = {
    puzzle or "?",
    printable(path:match "[^/]*$"),
    answer or "-",
    verdict,
    seconds and ("%.2f ms"):format(seconds * 1000) or "-",
  }
  if why then io.stderr:write(printable(path .. ": " .. why), "\n") end
  failures, total = failures + (why and 1 or 0), total + (seconds or 0)
end

for _, row in ipairs(rows) do
  for i, text in ipairs(row) do
    widths[i] = math.min(40, math.max(widths[i] or 0, #text))
  end
end
for _, row in ipairs(rows) do
  for i = 1, 4 do
    io.write(row[i], (" "):rep(widths[i] - #row[i]), "  ")
  end
  io.write((" "):rep(widths[5] - #row[5]), row[5], "\n")
end
print(("\ntotal: %d of %d right, in %.2f ms"):format(#paths - failures, #paths, total * 1000))
os.exit(failures == 0 and 0 or 1)
