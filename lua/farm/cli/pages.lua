--- A graded class as files: a spreadsheet, an index, and a page for each student. The pages have no script,
--- fetch nothing, and keep everyone's text as text.
local draw = require "farm.draw"
local report = require "farm.cli.report"
local strings = require "farm.strings"

local pages = {}

local TEXT_LINES, MOST_FAILED_SHOWN, LONGEST_FILE_NAME = 40, 10, 120

local PAGE = [[
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%s</title>
<style>
body{font:16px/1.45 system-ui,sans-serif;color:#1f2933;background:#fff;
margin:1.5rem auto;padding:0 1rem;max-width:84rem}
h1{font-size:1.5rem}h2{font-size:1.15rem;margin:1.6rem 0 .5rem}h1,p,li,.words{overflow-wrap:anywhere}
.scroll{overflow-x:auto}table{border-collapse:collapse}
th,td{border:1px solid #cfd4da;padding:.15rem .4rem;text-align:left;vertical-align:top}
.marks td,.marks thead th{font-size:.72rem;padding:.2rem .12rem;text-align:center;vertical-align:middle}
.marks tbody th{position:sticky;left:0;background:#fff;min-width:6rem;max-width:14rem;
overflow-wrap:anywhere;font-weight:500}
.marks .score{font-size:1rem;padding:0 .4rem;white-space:nowrap}
.AC{background:#e3f4e4}.failed{background:#fbd9d5;font-weight:700}.BAD{background:#fff1c2}
pre{background:#f4f3ee;padding:.6rem;margin:0;white-space:pre-wrap;overflow-wrap:anywhere}
.pair{display:flex;flex-wrap:wrap;gap:0 1rem}.pair>div{flex:1 1 14rem;min-width:0}svg{max-width:100%%;height:auto}
@media print{body{margin:0;font-size:10pt}.scroll{overflow:visible}tr,pre,svg{break-inside:avoid}h2{break-after:avoid}
*{print-color-adjust:exact;-webkit-print-color-adjust:exact}.marks td,.marks thead th{font-size:5.5pt;padding:1pt .5pt}
.marks .score,.marks tbody th{font-size:8pt;position:static}}
%s
</style>
</head>
<body>
<h1>%s</h1>
%s
</body>
</html>
]]

--- A graded class.
---@class farm.Marks
---@field round farm.Round
---@field students farm.Student[]

---@param text string
---@return string
local function text_of(text)
  return strings.markup(strings.printable(text))
end

---@param title string
---@param parts string[]
---@param style? string
---@return string
local function page(title, parts, style)
  return PAGE:format(text_of(title), style or "", text_of(title), table.concat(parts, "\n"))
end

---@param result farm.Result
---@return string
local function verdict_cell(result)
  local class = (result.verdict == "AC" or result.verdict == "BAD") and result.verdict or "failed"
  return ('<td class="%s">%s</td>'):format(class, result.verdict)
end

---@param heading string
---@param text string
---@return string
local function listing(heading, text)
  return ("<div><h2>%s</h2><pre>%s</pre></div>"):format(
    heading,
    strings.markup(report.excerpt(text, TEXT_LINES))
  )
end

--- A spreadsheet would run a cell that starts like a formula, so that gets the apostrophe that marks text.
---@param text string
---@return string
local function csv_cell(text)
  text = strings.printable(text):gsub("^ *[=+@-]", "'%0")
  return text:find '[",;]' and '"' .. text:gsub('"', '""') .. '"' or text
end

--- The byte-order mark tells Excel that the file is UTF-8.
---@param marks farm.Marks
---@return string
function pages.csv(marks)
  local lines, heading = {}, { "student", "passed", "total" }
  for i, test in ipairs(marks.round.tests) do
    heading[i + 3] = csv_cell(test.name)
  end
  for row, student in ipairs(marks.students) do
    local cells = { csv_cell(student.name), student.trouble and "" or student.passed, #marks.round.tests }
    for i = 1, #marks.round.tests do
      cells[i + 3] = student.trouble and "" or student.results[i].verdict
    end
    lines[row] = table.concat(cells, ",") .. "\r\n"
  end
  return "\239\187\191" .. table.concat(heading, ",") .. "\r\n" .. table.concat(lines)
end

--- Each student's file name. They differ even where case does not count, and none is the index's.
---@param students farm.Student[]
---@return string[]
function pages.file_names(students)
  local names, taken = {}, { index = true }
  for i, student in ipairs(students) do
    local plain = strings.valid(student.name:sub(1, LONGEST_FILE_NAME)):gsub('[%c<>:"/\\|?*]', "_")
    local name, number = plain, 1
    while taken[strings.lower(name)] do
      number = number + 1
      name = plain .. "-" .. number
    end
    names[i], taken[strings.lower(name)] = name .. ".html", true
  end
  return names
end

--- The tests that anyone failed, with how many did, the most failed first.
---@param marks farm.Marks
---@return { index: integer, count: integer }[]
function pages.most_failed(marks)
  local failed = {}
  for index in ipairs(marks.round.tests) do
    local count = 0
    for _, student in ipairs(marks.students) do
      local verdict = student.results[index] and student.results[index].verdict or "AC"
      count = count + ((verdict == "AC" or verdict == "BAD" or verdict == "CE") and 0 or 1)
    end
    failed[#failed + 1] = count > 0 and { index = index, count = count } or nil
  end
  table.sort(failed, function(a, b)
    return a.count > b.count or a.count == b.count and a.index < b.index
  end)
  return failed
end

---@param marks farm.Marks
---@return string
function pages.index(marks)
  local tests, names = marks.round.tests, pages.file_names(marks.students)
  local parts = { '<div class="scroll"><table class="marks"><thead><tr><th>Student</th><th>Passed</th>' }
  for i, test in ipairs(tests) do
    parts[#parts + 1] = ('<th title="%s">%d</th>'):format(text_of(test.name), i)
  end
  parts[#parts + 1] = "</tr></thead><tbody>"
  for i, student in ipairs(marks.students) do
    local link = names[i]:gsub("[^A-Za-z0-9._-]", function(byte)
      return ("%%%02X"):format(byte:byte())
    end)
    local cells = {
      student.trouble and ('<td colspan="%d">not judged: %s</td>'):format(#tests, text_of(student.trouble)),
    }
    for j, result in ipairs(student.results) do
      cells[j] = verdict_cell(result)
    end
    local row = '<tr><th><a href="%s">%s</a></th><td class="score">%d / %d</td>%s</tr>'
    parts[#parts + 1] = row:format(link, text_of(student.name), student.passed, #tests, table.concat(cells))
  end
  parts[#parts + 1] = "</tbody></table></div>\n<h2>Tests that the class failed most</h2>"
  local failed, items = pages.most_failed(marks), {}
  for i = 1, math.min(#failed, MOST_FAILED_SHOWN) do
    local test = tests[failed[i].index]
    local item = "<li><b>%s</b> failed test %d, %s. %s</li>"
    items[i] = item:format(
      strings.counted(failed[i].count, "program"),
      failed[i].index,
      text_of(test.name),
      text_of(test.why or "")
    )
  end
  parts[#parts + 1] = items[1] and "<ul>\n" .. table.concat(items, "\n") .. "\n</ul>"
    or "<p>No program that compiled failed a test.</p>"
  return page("Grades for " .. marks.round.problem.name, parts, "@page{size:landscape;margin:10mm}")
end

---@param round farm.Round
---@param student farm.Student
---@return string
local function first_failure(round, student)
  local test, trial = round.tests[student.first_failed], student.trial --[[@as farm.Trial]]
  local case, result = trial.case, trial.result
  if result.verdict == "CE" then return listing("The program does not compile", result.errors or "") end
  local errors = result.errors
    and result.errors:find "%S"
    and listing("Your program's standard error", result.errors)
  local picture = draw.file(round.problem, case.text, round.options, { format = "svg", solution = true })
  return table.concat({
    ("<h2>The first failed test: %s</h2>"):format(text_of(test.name)),
    test.why and "<p>" .. text_of(test.why) .. "</p>" or "",
    ("<p>On the input below, which is that test made as small as farm could: <b>%s</b>, %s</p>"):format(
      result.verdict,
      text_of(result.reason or "")
    ),
    '<div class="pair">',
    listing("Input", case.text),
    listing("A right answer", case:output()),
    listing("Your program's answer", result.output or ""),
    "</div>",
    errors or "",
    picture and "<h2>Why</h2>\n" .. picture:gsub(' xmlns="[^"]*"', "", 1) or "",
  }, "\n")
end

---@param round farm.Round
---@param student farm.Student
---@return string
function pages.student(round, student)
  local title = student.name .. ": " .. round.problem.name
  if student.trouble then return page(title, { "<p>Not judged: " .. text_of(student.trouble) .. "</p>" }) end
  local parts = { ("<p>%d of %d tests passed.</p>"):format(student.passed, #round.tests) }
  parts[#parts + 1] = student.trial and first_failure(round, student)
  parts[#parts + 1] =
    "<h2>All tests</h2>\n<table><thead><tr><th>Test</th><th>Verdict</th><th>Seconds</th></tr></thead><tbody>"
  for i, result in ipairs(student.results) do
    local seconds = result.seconds and ("%.2f"):format(result.seconds) or ""
    parts[#parts + 1] = ('<tr><td class="words">%s</td>%s<td>%s</td></tr>'):format(
      text_of(round.tests[i].name),
      verdict_cell(result),
      seconds
    )
  end
  parts[#parts + 1] = "</tbody></table>"
  parts[#parts + 1] = "<p>AC: right. WA: wrong answer. RE: crashed. TLE: too slow. MLE: too much memory. "
    .. "OLE: too much output. CE: does not compile. BAD: the test is at fault.</p>"
  return page(title, parts)
end

return pages
