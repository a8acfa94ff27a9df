--- The terminal: results, messages, colour, progress and exit statuses.
local core = require "farm.core"
local strings = require "farm.strings"
local uv = require "luv"

local console = {}

console.WELL, console.WRONG, console.BAD = 0, 1, 2

local EPIPE = 32
local COLOURS = { good = "32", bad = "31", odd = "33" }

--- What `console.stop` raises.
---@class farm.Stop
---@field status integer
---@field message? string

--- Ends the command, with a message or quietly. Does not return.
---@param status integer
---@param message? string
---@return any # so that `value or console.stop(...)` has the value's type
function console.stop(status, message)
  error({ status = status, message = message }, 0)
end

--- The exit status for one of farm's failure codes.
---@param code string?
---@return integer
function console.status_of(code)
  return code == "invalid" and console.BAD or console.WRONG
end

---@param descriptor integer
---@return boolean
local function is_terminal(descriptor)
  return uv.guess_handle(descriptor) == "tty"
end

console.coloured = is_terminal(1) and (os.getenv "NO_COLOR" or "") == "" and os.getenv "TERM" ~= "dumb"

---@param text string
---@param colour "good"|"bad"|"odd"
---@return string
function console.paint(text, colour)
  return console.coloured and ("\27[%sm%s\27[0m"):format(COLOURS[colour], text) or text
end

local started, shown_at, shown_width = core.clock(), 0, 0
local shows_progress = is_terminal(2)

function console.clear_progress()
  if shown_width > 0 then io.stderr:write("\r", (" "):rep(shown_width), "\r") end
  shown_width = 0
end

--- Shows a passing line, on a terminal only, once the command has run for a second.
---@param text string
function console.progress(text)
  local now = core.clock()
  if not shows_progress or now < started + 1 or now < shown_at + 0.1 then return end
  text = strings.printable(("%.0f s: %s"):format(now - started, text):sub(1, 78))
  console.clear_progress()
  io.stderr:write(text)
  shown_at, shown_width = now, #text
end

--- Writes results. Text from users must have been made printable.
---@param text string
function console.write(text)
  console.clear_progress()
  local written, message, number = io.stdout:write(text)
  if written then
    written, message, number = io.stdout:flush()
  end
  if written then return end
  if number == EPIPE then console.stop(128 + 13) end
  console.stop(console.BAD, "cannot write the output: " .. tostring(message))
end

--- Writes a message, as one printable line.
---@param message string
function console.tell(message)
  console.clear_progress()
  io.stderr:write("farm: ", strings.printable(message), "\n")
end

return console
