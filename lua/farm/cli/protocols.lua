--- How contest systems call a checker, and how they expect to hear from it.
local console = require "farm.cli.console"
local save = require "farm.cli.save"
local strings = require "farm.strings"

---@class farm.Protocol
---@field files string[] the roles of its arguments, in order
---@field required integer how many of those must be there
---@field takes_more? boolean may further arguments follow? They are ignored
---@field failure integer the exit status when the checker itself could not judge
---@field report fun(paths: table<string, string>, right: boolean, reason: string): integer the exit status
---@field missing_output? fun(paths: table<string, string>): integer the same, if that is the contestant's fault

--- testlib's outcomes: the exit status, what standard error starts with, and the name in an XML report.
local TESTLIB = {
  ok = { 0, "ok", "accepted" },
  wrong = { 1, "wrong answer", "wrong-answer" },
  malformed = { 2, "wrong output format", "presentation-error" },
}

---@param paths table<string, string>
---@param outcome table
---@param reason string
---@return integer
local function testlib_report(paths, outcome, reason)
  if paths.report then
    local xml = '<?xml version="1.0" encoding="utf-8"?><result outcome = "%s">%s</result>\n'
    save.file(paths.report, paths.xml and xml:format(outcome[3], strings.markup(reason)) or reason)
  end
  io.stderr:write(outcome[2], " ", reason, "\n")
  return outcome[1]
end

local KATTIS_ACCEPTED, KATTIS_WRONG = 42, 43

---@type table<string, farm.Protocol>
return {
  plain = {
    files = { "input", "output", "answer" },
    required = 2,
    failure = console.BAD_INPUT,
    report = function(_, right, reason)
      console.write(right and console.paint "AC" .. "\n" or console.paint "WA" .. " " .. reason .. "\n")
      return right and console.SUCCESS or console.WRONG_ANSWER
    end,
  },
  testlib = {
    files = { "input", "output", "answer", "report", "xml" },
    required = 2,
    failure = 3,
    report = function(paths, right, reason)
      return testlib_report(paths, right and TESTLIB.ok or TESTLIB.wrong, reason)
    end,
    missing_output = function(paths)
      return testlib_report(paths, TESTLIB.malformed, "the output file is missing")
    end,
  },
  kattis = {
    files = { "input", "answer", "feedback" },
    required = 3,
    takes_more = true,
    failure = console.BAD_INPUT,
    report = function(paths, right, reason)
      save.file(paths.feedback .. "/judgemessage.txt", reason .. "\n")
      return right and KATTIS_ACCEPTED or KATTIS_WRONG
    end,
  },
  cms = {
    files = { "input", "answer", "output" },
    required = 3,
    failure = console.BAD_INPUT,
    -- The contestant sees this message, so it must not hold the expected answer.
    report = function(_, right)
      console.write(right and "1.0\n" or "0.0\n")
      io.stderr:write(right and "translate:success\n" or "translate:wrong\n")
      return console.SUCCESS
    end,
  },
}
