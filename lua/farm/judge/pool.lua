--- Runs programs, several at a time, each under a monitor (csrc/judge/monitor.c) in a process of its own.
--- Work is written as plain sequential tasks; a task that runs a program waits while the others go on.
local disk = require "farm.judge.disk"
local monitor = require "farm.judge.monitor"
local uv = require "luv"

local SIGNALS = { sighup = 1, sigint = 2, sigquit = 3, sigpipe = 13, sigterm = 15 }

-- Each run holds two pipes here, and starting one takes more for a moment.
local FILES_A_JOB, FILES_SPARED = 3, 40
local MS_BETWEEN_TICKS = 100

--- A program's words as a list, then these. A limit that is left out is none.
---@class farm.Job
---@field folder string where it runs
---@field input string the file that is its standard input
---@field output string the file that gets its standard output
---@field output_bytes number the most that it may write there, or to `answer`
---@field answer? string
---@field temporary? string its TMPDIR
---@field seconds? number
---@field bytes? number
---@field stack? number
---@field file_bytes? number the most that it may write to any file

---@class farm.Outcome
---@field ending "exited"|"output"|"memory"|"time"|"unstarted"
---@field status integer
---@field signal integer 0 unless a signal ended it
---@field seconds number
---@field cpu_seconds number
---@field bytes integer
---@field errors string the start and the end of its standard error; or why it could not be started
---@field crowded boolean did anything else run beside it?

--- Why the judge could not go on: a signal, or a fault that is not the program's.
---@class farm.Trouble
---@field signal? integer
---@field message? string

---@class farm.Pool
---@field scratch string a folder that is removed at the end
---@field on_tick? fun() called about ten times a second while programs run
---@field package caught? integer
---@field private running table<{ close: function }, true> the monitors' standard inputs
---@field private working integer the tasks that have not ended
---@field private resting integer those that wait for another to run alone, or to do so themselves
---@field private wanting integer those that wait to run alone
---@field private holder? thread the one that is running alone
local Pool = {}
Pool.__index = Pool

local Trouble = {}

--- Ends the pool's work. Does not return.
---@param trouble farm.Trouble
---@return any
function Pool.fail(trouble)
  error(setmetatable(trouble, Trouble), 0)
end

--- Has a signal come? Long work between runs should ask.
---@return boolean
function Pool:is_interrupted()
  uv.run "nowait"
  return self.caught ~= nil
end

---@param job farm.Job
---@return string # Lua code, in which the job's texts are string literals
local function monitor_script(job)
  local fields = {}
  for key, value in pairs(job) do
    local literal = type(value) == "string" and ("%q"):format(value) or value == math.huge and "0" or value
    fields[#fields + 1] = ("[%s]=%s"):format(type(key) == "string" and ("%q"):format(key) or key, literal)
  end
  local script = 'package.cpath=%q io.write("=", require("farm.judge.monitor").run{%s})'
  return script:format(package.cpath, table.concat(fields, ","))
end

--- Waits, inside a task, until `ready` says so.
---@param ready fun(): any
local function wait_until(ready)
  while not ready() do
    coroutine.yield()
  end
end

---@param job farm.Job
---@return string report
---@private
function Pool:spawn(job)
  local lifeline, report, chunks, open = uv.new_pipe(), uv.new_pipe(), {}, 2
  local process, problem
  local function closed()
    open = open - 1
    if open > 0 then return end
    self.running[lifeline] = nil
    for _, handle in ipairs { lifeline, report, process } do
      if not handle:is_closing() then handle:close() end
    end
  end
  process, problem = uv.spawn(
    uv.exepath(),
    { args = { "-e", monitor_script(job) }, detached = true, stdio = { lifeline, report, 2 } },
    closed
  )
  if not process then
    open = 0
    closed()
    Pool.fail { message = "cannot start a process: " .. disk.reason(problem) }
  end
  self.running[lifeline] = true
  report:read_start(function(_, chunk)
    chunks[#chunks + 1] = chunk
    if not chunk then closed() end
  end)
  wait_until(function()
    return open == 0
  end)
  return table.concat(chunks)
end

--- Runs a job, from inside a task. With `alone`, every other task first comes to rest.
---@param job farm.Job
---@param alone? boolean
---@return farm.Outcome
function Pool:run(job, alone)
  self.resting, self.wanting = self.resting + 1, self.wanting + (alone and 1 or 0)
  wait_until(function()
    return not self.holder and (alone and self.resting == self.working or not alone and self.wanting == 0)
  end)
  self.resting, self.wanting = self.resting - 1, self.wanting - (alone and 1 or 0)
  self.holder = alone and coroutine.running() or nil
  local crowded = not alone and self.working > 1
  local report = self:spawn(job)
  self.holder = nil

  local ending, status, signal, seconds, cpu_seconds, bytes, errors =
    report:match "=(%l+) (%d+) (%d+) (%S+) (%S+) (%d+)\n(.*)"
  if ending == "interrupted" then Pool.fail { signal = tonumber(signal) } end
  -- A program that kills its monitor has killed itself, as far as anyone can tell.
  return {
    ending = ending or "exited",
    status = tonumber(status) or 0,
    signal = tonumber(signal) or 9,
    seconds = tonumber(seconds) or 0,
    cpu_seconds = tonumber(cpu_seconds) or 0,
    bytes = tonumber(bytes) or 0,
    errors = errors or "",
    crowded = crowded,
  }
end

--- Calls task(1) to task(count) in order, up to `jobs` at a time. Tasks that overlap get different slots.
---@param count integer
---@param jobs integer
---@param task fun(index: integer, slot: integer)
function Pool:each(count, jobs, task)
  local workers, taken = {}, 0
  self.working =
    math.min(count, jobs, math.max(1, math.floor((monitor.most_files() - FILES_SPARED) / FILES_A_JOB)))
  for slot = 1, self.working do
    workers[slot] = coroutine.create(function()
      while taken < count do
        taken = taken + 1
        task(taken, slot)
      end
      self.working = self.working - 1
    end)
  end
  while self.working > 0 do
    for _, worker in ipairs(workers) do
      if self.caught then Pool.fail { signal = self.caught } end
      if coroutine.status(worker) == "suspended" then
        local resumed, problem = coroutine.resume(worker)
        if not resumed then error(problem, 0) end
      end
    end
    uv.run(next(self.running) and "once" or "nowait")
  end
  if self.caught then Pool.fail { signal = self.caught } end
end

--- Calls `work` with a new pool. However that ends, no process or scratch folder is left.
---@param work fun(pool: farm.Pool)
---@return farm.Trouble?
function Pool.open(work)
  local pool = setmetatable({ running = {}, working = 0, resting = 0, wanting = 0 }, Pool)
  local handles = { uv.new_timer() }
  handles[1]:start(MS_BETWEEN_TICKS, MS_BETWEEN_TICKS, function()
    if pool.on_tick then pool.on_tick() end
  end)
  for name, number in pairs(SIGNALS) do
    handles[#handles + 1] = uv.new_signal()
    handles[#handles]:start(name, function()
      pool.caught = pool.caught or number
    end)
  end
  local scratch, problem = uv.fs_mkdtemp(uv.os_tmpdir() .. "/farm-XXXXXX")
  local worked, failure = pcall(function()
    if not scratch then Pool.fail { message = "cannot make a scratch folder: " .. disk.reason(problem) } end
    pool.scratch = uv.fs_realpath(scratch)
    work(pool)
  end)

  for lifeline in pairs(pool.running) do
    lifeline:close()
  end
  while next(pool.running) do
    uv.run "once"
  end
  if scratch then disk.remove(scratch) end
  uv.run "nowait"
  for _, handle in ipairs(handles) do
    handle:close()
  end
  uv.run "nowait"
  if pool.caught then return { signal = pool.caught } end
  if not worked and getmetatable(failure) ~= Trouble then error(failure, 0) end
  return failure
end

return Pool
