--- Turns a run of a program into a verdict.
local console = require "farm.cli.console"
local strings = require "farm.strings"

local SIGNAL_NAMES = {
  [4] = "SIGILL",
  [6] = "SIGABRT",
  [8] = "SIGFPE",
  [9] = "SIGKILL",
  [11] = "SIGSEGV",
  [13] = "SIGPIPE",
  [15] = "SIGTERM",
}

---@param number integer
---@return string
local function signal_text(number)
  return ("signal %d%s"):format(number, SIGNAL_NAMES[number] and " (" .. SIGNAL_NAMES[number] .. ")" or "")
end

--- The last lines of standard error, as one.
---@param errors string
---@return string
local function last_words(errors)
  local words = strings.trim(errors:sub(-300)):gsub("[ \t]*[\r\n][ \t\r\n]*", " | ")
  return words == "" and "" or ": " .. (#errors > 300 and "..." or "") .. strings.printable(words)
end

--- The first verdict that applies, and a printable reason. A command that cannot start ends farm.
---@param case farm.Case
---@param spec farm.Program
---@param outcome farm.Outcome
---@return "OLE"|"TLE"|"RE"|"WA"|"AC" verdict
---@return string? reason
return function(case, spec, outcome)
  if outcome.flooded then return "OLE", "more than 16 MiB of output" end
  if outcome.timed_out then return "TLE", ("still running after %g s"):format(spec.seconds) end
  local status, words = outcome.status, last_words(outcome.errors)
  if status == 126 or status == 127 then
    console.stop(console.BAD, ("the command cannot start (status %d)%s"):format(status, words))
  end
  if outcome.signal ~= 0 then return "RE", signal_text(outcome.signal) .. words end
  if status ~= 0 then
    -- This is how a shell reports that a signal ended its child.
    local signal = SIGNAL_NAMES[status - 128] and ", " .. signal_text(status - 128) or ""
    return "RE", ("exit status %d%s%s"):format(status, signal, words)
  end
  local right, reason = case:judge(outcome.output)
  return right and "AC" or "WA", reason
end
