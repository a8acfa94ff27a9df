--- Grades a class: a folder with a source file, or a subfolder with one in it, for each student.
local Program = require "farm.judge.program"
local Search = require "farm.judge.search"
local disk = require "farm.judge.disk"
local tests = require "farm.judge.tests"

local class = {}

-- How long each student's first failed input may shrink.
local SHRINKING_SECONDS = 2

---@class farm.Student
---@field name string
---@field sources string[]
---@field trouble? string why farm could not judge this student
---@field program? farm.Program
---@field results farm.Result[] in the tests' order
---@field passed integer
---@field first_failed? integer
---@field trial? farm.Trial that test's input, shrunk

--- The students in natural order, and the files that belong to none.
---@param folder string
---@return farm.Student[]? students
---@return string[]|string passed_over # or why there are none
function class.find(folder)
  local paths, message = disk.files_under(folder)
  if not paths then return nil, tostring(message) end
  local by_name, names, passed_over = {}, {}, {}
  for _, path in ipairs(paths) do
    local name = Program.language_of(path) and (path:match "^([^/]*)/" or path:match "^(.*)%.")
    if name and not by_name[name] then
      by_name[name], names[#names + 1] = { name = name, sources = {}, results = {}, passed = 0 }, name
    end
    table.insert(name and by_name[name].sources or passed_over, folder:gsub("/+$", "") .. "/" .. path)
  end
  local students = {}
  for i, name in ipairs(disk.sort(names)) do
    students[i] = by_name[name]
    local sources = students[i].sources
    students[i].trouble = sources[2] and "more than one source file: " .. table.concat(sources, ", ")
  end
  if not students[1] then return nil, folder .. " holds no source files" end
  return students, passed_over
end

--- What `class.grade` needs, beside the round without its programs.
---@class farm.Grading
---@field students farm.Student[]
---@field terms_of fun(source: string): farm.Terms
---@field shrinks boolean give each student who fails a `trial`?
---@field doing fun(activity: string)

---@param pool farm.Pool
---@param round farm.Round
---@param student farm.Student
---@param slot integer
local function explain_failure(pool, round, student, slot)
  local case = tests.open(round.tests[student.first_failed], round.problem, round.options, true)
  if not case then return end
  local result = student.results[student.first_failed]
  -- A time-out is not worth another wait, but any other run is repeated, to see the program's output.
  local again = result.verdict ~= "TLE" and student.program:judge(pool, slot, case)
  student.trial = { case = case, result = again and again.verdict == result.verdict and again or result }
  local search = Search.new {
    pool = pool,
    slot = slot,
    problem = round.problem,
    options = round.options,
    program = student.program,
  }
  student.trial = search:shrink(student.trial, SHRINKING_SECONDS)
end

--- Builds every student's program, runs it on every test, and fills in the students.
---@param pool farm.Pool
---@param round farm.Round
---@param grading farm.Grading
function class.grade(pool, round, grading)
  local students, judged = grading.students, {}
  pool:each(#students, round.jobs, function(index)
    local student = students[index]
    grading.doing(("building program %d of %d"):format(index, #students))
    if not student.trouble then
      student.program, student.trouble = Program.build(pool, grading.terms_of(student.sources[1]))
    end
  end)
  for _, student in ipairs(students) do
    judged[#judged + 1], round.programs[#round.programs + 1] = student.program and student, student.program
  end
  tests.run(pool, round, function(test, index, result)
    grading.doing(("test %d of %d, program %d of %d"):format(test, #round.tests, index, #judged))
    local student = judged[index]
    student.results[test], student.passed = result, student.passed + (result.verdict == "AC" and 1 or 0)
    if result.verdict ~= "AC" and result.verdict ~= "BAD" then
      student.first_failed = math.min(student.first_failed or test, test)
    end
  end)
  pool:each(grading.shrinks and #judged or 0, round.jobs, function(index, slot)
    grading.doing(("shrinking failure %d of %d"):format(index, #judged))
    if judged[index].first_failed then explain_failure(pool, round, judged[index], slot) end
  end)
end

return class
