local helpers = require "spec.support.helpers"
local json = require "dkjson"
local shell = require "spec.support.shell"

describe("farm grade #cli", function()
  shell.sandbox(before_each, after_each)
  local mine = helpers.read "examples/mine.lua"
  local right = mine:gsub("<= run", "< run")
  before_each(function()
    shell.put("t/1.in", "3\n50 10\n9 20\n40 60\n")
    shell.put("t/2.in", "4\n700 100\n5 200\n700 800\n1 5000\n")
    shell.put("class/Ann Lee.lua", right)
  end)

  it("judges each student alone, whatever the others do and are called", function()
    shell.put("class/o'neil.lua", mine)
    shell.put("class/=1+1.c", "no program")
    shell.put("class/Zo\195\171/main.lua", "while true do end")
    shell.put("class/flood.lua", "while true do print(('x'):rep(9999)) end")
    shell.put("class/index.lua", "print '<script>alert(1)</script>' io.stderr:write '<img src=x>'")
    shell.put("class/<b>.lua", right)
    shell.put("class/notes.txt", "")
    local status, out, err = shell.run "farm grade haybales class --tests t -o marks -j 2 -t 0.7 --json"
    assert.same({ 0, "farm: passed over class/notes.txt: it is no source file\n" }, { status, err })
    local marks = {}
    for line in out:gmatch "[^\n]+" do
      local student = json.decode(line)
      marks[student.student] = ("%d/%d %s"):format(
        student.passed,
        student.total,
        table.concat(student.verdicts, " ")
      )
    end
    assert.same({
      ["Ann Lee"] = "2/2 AC AC",
      ["<b>"] = "2/2 AC AC",
      ["o'neil"] = "1/2 AC WA",
      ["=1+1"] = "0/2 CE CE",
      ["Zo\195\171"] = "0/2 TLE TLE",
      flood = "0/2 OLE OLE",
      index = "0/2 WA WA",
    }, marks)

    local csv, index = shell.get "marks/grades.csv", shell.get "marks/index.html"
    assert.matches("^\239\187\191student,passed,total,1.in,2.in\r\n", csv)
    helpers.contains(csv, "\r\n'=1+1,0,2,CE,CE\r\n", "\r\nZo\195\171,0,2,TLE,TLE\r\n")
    helpers.contains(
      index,
      '<a href="Ann%20Lee.html">',
      "&lt;b&gt;",
      'href="index-2.html"',
      "<b>4 programs</b> failed test 2"
    )
    helpers.contains(shell.get "marks/index-2.html", "&lt;script&gt;", "&lt;img")
    local page = shell.get "marks/o'neil.html"
    helpers.contains(
      page,
      "The first failed test: 2.in",
      "<pre>2\n1 1\n1 2\n</pre>",
      "<svg",
      "A right answer"
    )
    for _, text in ipairs { index, page, shell.get "marks/index-2.html" } do
      assert.is_nil(text:find "<script" or text:find "<img" or text:find "http[s:]")
    end
    assert.is_nil(page:find "Ann" or page:find "flood" or page:find "href")
  end)

  it("prints a table for the suite, and gives the purpose of a failed test", function()
    shell.put("class/Ann Lee.lua", "print(7)")
    local status, out, err = shell.run "farm grade buckets class -o marks"
    assert.same({ 0, "" }, { status, err })
    assert.matches("\nAnn Lee +2/37  %.WWWW", out)
    helpers.contains(shell.get "marks/Ann Lee.html", require("farm").tests("buckets")[2].why)
  end)

  it("judges the others when one has two sources, or a compiler is missing", function()
    shell.put("class/bob.lua", right)
    shell.put("class/bob.py", "")
    shell.put("class/cy.c", "")
    local status, out, err = shell.run "export CC=no-such-cc; farm grade haybales class --tests t"
    assert.equal(2, status)
    assert.matches("Ann Lee +2/2  %.%.\nbob +0/2  not judged\ncy +0/2  not judged\n", out)
    helpers.contains(err, "class/bob.lua, class/bob.py", "cy was not judged: cannot start no-such-cc")
    status, out, err = shell.run "farm grade haybales t"
    assert.same({ 2, "", "farm: t holds no source files\n" }, { status, out, err })
  end)
end)
