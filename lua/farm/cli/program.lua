--- Runs someone's program on inputs, each in a scratch folder and a process group of its own.
local console = require "farm.cli.console"
local disk = require "farm.cli.disk"
local lfs = require "lfs"
local uv = require "luv"

local program = {}

program.MOST_OUTPUT = 16 * 1024 * 1024
local ERRORS_KEPT, WATCH_MS, DRAIN_MS = 1000, 10, 200
local SIGNALS = { sighup = 1, sigint = 2, sigquit = 3, sigpipe = 13, sigterm = 15 }

---@class farm.Program
---@field command string
---@field seconds number
---@field file string the contest's name for its files

---@class farm.Outcome
---@field output string
---@field errors string the end of its standard error
---@field seconds number
---@field status integer
---@field signal integer 0 if it exited by itself
---@field timed_out? boolean
---@field flooded? boolean too much output

--- Fills a scratch folder with the input, and links to all else in the current folder.
---@param folder string
---@param file string
---@param input string
local function furnish(folder, file, input)
  local here = lfs.currentdir()
  for _, name in ipairs(here and disk.list(here) or {}) do
    if name ~= file .. ".in" and name ~= file .. ".out" then
      uv.fs_symlink(here .. "/" .. name, folder .. "/" .. name)
    end
  end
  disk.write(folder .. "/" .. file .. ".in", input)
end

--- Starts one run, and returns a function that ends its whole process group.
--- `finish` is called once the process has gone and its output has been read.
---@param spec farm.Program
---@param folder string
---@param finish fun(outcome: farm.Outcome)
---@return fun()
local function start(spec, folder, finish)
  local answer_file = folder .. "/" .. spec.file .. ".out"
  -- Standard input is the file itself, so a program that never reads it blocks nobody.
  local stdin = assert(uv.fs_open(folder .. "/" .. spec.file .. ".in", "r", 0))
  local stdout, stderr, timer = uv.new_pipe(), uv.new_pipe(), uv.new_timer()
  local outcome, chunks, size, open_pipes = { errors = "" }, {}, 0, 2
  local began, process, pid, exited_at = uv.hrtime(), nil, nil, nil

  local function kill()
    if not exited_at then uv.kill(-pid, "sigkill") end
  end
  local function elapsed()
    return (uv.hrtime() - began) / 1e9
  end
  local function measure_output()
    local file = lfs.attributes(answer_file)
    outcome.flooded = outcome.flooded or math.max(size, file and file.size or 0) > program.MOST_OUTPUT
    if outcome.flooded then kill() end
    return file and file.mode == "file"
  end
  -- A process that left the group may hold the pipes open for ever, so they get only a moment more.
  local function settle()
    if
      not exited_at
      or timer:is_closing()
      or (open_pipes > 0 and elapsed() < exited_at + DRAIN_MS / 1000)
    then
      return
    end
    for _, handle in ipairs { stdout, stderr, timer, process } do
      handle:close()
    end
    local has_file = measure_output()
    outcome.output = outcome.flooded and ""
      or has_file and (disk.read(answer_file) or "")
      or table.concat(chunks)
    finish(outcome)
  end
  local function listen(pipe, take)
    pipe:read_start(function(_, chunk)
      if chunk then return take(chunk) end
      open_pipes = open_pipes - 1
      settle()
    end)
  end

  process, pid = uv.spawn(
    "/bin/sh",
    { args = { "-c", spec.command }, cwd = folder, detached = true, stdio = { stdin, stdout, stderr } },
    function(status, signal)
      kill() -- whatever it left running
      exited_at = elapsed()
      outcome.status, outcome.signal, outcome.seconds = status, signal, exited_at
      settle()
    end
  )
  uv.fs_close(stdin)
  if not process then
    for _, handle in ipairs { stdout, stderr, timer } do
      handle:close()
    end
    console.stop(console.BAD, "cannot start a process: " .. tostring(pid))
  end
  listen(stdout, function(chunk)
    size = size + #chunk
    if size <= program.MOST_OUTPUT then
      chunks[#chunks + 1] = chunk
    else
      measure_output()
    end
  end)
  listen(stderr, function(chunk)
    outcome.errors = (outcome.errors .. chunk):sub(-ERRORS_KEPT)
  end)
  uv.update_time()
  timer:start(WATCH_MS, WATCH_MS, function()
    if not exited_at and elapsed() > spec.seconds then outcome.timed_out = true end
    if outcome.timed_out then kill() end
    measure_output()
    settle()
  end)
  return kill
end

--- Runs the program on each input, `jobs` at a time, and calls `done` for each as it ends. However
--- this returns, by an error or a signal too, no process or scratch folder is left.
---@param spec farm.Program
---@param inputs string[]
---@param jobs integer
---@param done fun(index: integer, outcome: farm.Outcome)
---@param activity string for the progress line
function program.run(spec, inputs, jobs, done, activity)
  local running, ended, handles, caught = {}, {}, {}, nil
  for name, number in pairs(SIGNALS) do
    handles[#handles + 1] = uv.new_signal()
    handles[#handles]:start(name, function()
      caught = caught or number
    end)
  end
  local scratch, problem = uv.fs_mkdtemp(uv.os_tmpdir() .. "/farm-XXXXXX")

  local worked, failure = pcall(function()
    if not scratch then console.stop(console.BAD, "cannot make a scratch folder: " .. tostring(problem)) end
    scratch = uv.fs_realpath(scratch)
    local started, finished = 0, 0
    while finished < #inputs and not caught do
      while started < #inputs and started - finished < jobs do
        started = started + 1
        local index, folder = started, scratch .. "/" .. started
        disk.make_folder(folder)
        furnish(folder, spec.file, inputs[index])
        running[index] = start(spec, folder, function(outcome)
          running[index], ended[#ended + 1] = nil, { index, outcome, folder }
        end)
      end
      uv.run "once"
      console.progress(activity)
      while ended[1] and not caught do
        local run = table.remove(ended, 1)
        finished = finished + 1
        disk.remove(run[3])
        done(run[1], run[2])
      end
    end
  end)

  for _, kill in pairs(running) do
    kill()
  end
  while next(running) do
    uv.run "once"
  end
  if scratch then disk.remove(scratch) end
  uv.run "nowait"
  for _, handle in ipairs(handles) do
    handle:close()
  end
  uv.run "nowait"
  if caught then console.stop(128 + caught) end
  if not worked then error(failure, 0) end
end

return program
