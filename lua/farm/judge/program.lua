--- Someone's program: a shell command, or a source file that is built once.
local Pool = require "farm.judge.pool"
local Workspace = require "farm.judge.workspace"
local disk = require "farm.judge.disk"
local languages = require "farm.judge.languages"
local strings = require "farm.strings"
local uv = require "luv"
local verdict = require "farm.judge.verdict"

local MEGABYTE = 2 ^ 20

--- How the user wants it run.
---@class farm.Terms
---@field command? string
---@field source? string a path; one of the two is there
---@field files string[] the names of its input and output files
---@field seconds? number
---@field megabytes? number

---@class farm.Program: farm.Terms
---@field words string[]
---@field out_of_memory? string
---@field fault? string the compiler's errors, if it does not build
---@field started? boolean has a run shown that it can start?
local Program = {}
Program.__index = Program

Program.COMMAND_SECONDS, Program.SOURCE_MEGABYTES = 2, 256
Program.BUILD_SECONDS, Program.BUILD_MEGABYTES = 30, 2048
Program.OUTPUT_MEGABYTES = 16

---@param path string
---@return farm.Language?
function Program.language_of(path)
  return languages[strings.lower(path:match "%.([^./]*)$" or "")]
end

--- Messages name folders that mean nothing to the reader.
---@param text string
---@param folder string
---@param pattern string what follows it, up to a file's own name
---@return string
local function without_folder(text, folder, pattern)
  return (text:gsub(folder:gsub("%p", "%%%0") .. pattern, ""))
end

---@param pool farm.Pool
---@param plan farm.Plan
---@param folder string
---@return string? fault
---@return string? message
local function run_build(pool, plan, folder)
  local job = plan.build --[[@as farm.Job]]
  job.folder, job.temporary, job.input, job.output = folder, folder, "/dev/null", folder .. "/.output"
  job.seconds, job.bytes = Program.BUILD_SECONDS, Program.BUILD_MEGABYTES * MEGABYTE
  job.output_bytes = Program.OUTPUT_MEGABYTES * MEGABYTE
  local outcome = pool:run(job)
  if outcome.ending == "time" and outcome.crowded then outcome = pool:run(job, true) end
  if outcome.ending == "unstarted" then
    return nil, ("cannot start %s, which this source file needs: %s"):format(plan.build[1], outcome.errors)
  end
  if outcome.ending == "time" then return ("the build was still running after %g s"):format(job.seconds) end
  if outcome.ending ~= "exited" then return "the build took too much " .. outcome.ending end
  if outcome.status == 0 and outcome.signal == 0 then return plan.fault end
  return outcome.errors:find "%S" and outcome.errors or "the compiler failed, and did not say why"
end

--- Builds it, from inside a task. A source that does not compile is still a program, with a `fault`.
---@param pool farm.Pool
---@param terms farm.Terms
---@return farm.Program?, string?
function Program.build(pool, terms)
  local self = setmetatable({}, Program)
  self.command, self.source, self.files = terms.command, terms.source, terms.files
  if terms.command then
    self.words = { "/bin/sh", "-c", terms.command }
    self.seconds, self.megabytes = terms.seconds or Program.COMMAND_SECONDS, terms.megabytes
    return self
  end
  local language = Program.language_of(terms.source)
  if not language then return nil, terms.source .. ": expected a .c, .cpp, .cc, .java, .py or .lua file" end
  local text, message = disk.read(terms.source)
  if not text then return nil, terms.source .. ": " .. message end
  self.seconds, self.megabytes =
    terms.seconds or language.seconds, terms.megabytes or Program.SOURCE_MEGABYTES
  local folder = uv.fs_mkdtemp(pool.scratch .. "/build-XXXXXX")
    or Pool.fail { message = "cannot make a scratch folder" }
  local path = terms.source:find "^/" and terms.source or uv.cwd() .. "/" .. terms.source
  local plan = language.plan { path = path, text = text, folder = folder, megabytes = self.megabytes }
  if plan.copy then Workspace.put(folder .. "/" .. plan.copy, plan.text or text) end
  self.fault, message = run_build(pool, plan, folder)
  if message then return nil, message end
  self.fault = self.fault and without_folder(self.fault, path:match "^(.*)/", "/")
  self.words, self.out_of_memory, self.started = plan.run, plan.out_of_memory, true
  return self
end

--- What one run left behind.
---@class farm.Run: farm.Outcome
---@field printed string its standard output
---@field written? string its output file, if it made one
---@field workspace farm.Workspace as the run left it

---@param pool farm.Pool
---@param workspace farm.Workspace
---@param text string
---@param alone? boolean
---@return farm.Run
---@private
function Program:run(pool, workspace, text, alone)
  local folder, job = workspace.folder, {}
  for i, word in ipairs(self.words) do
    job[i] = word
  end
  job.folder, job.output = folder, folder .. ".output"
  job.input, job.answer = folder .. "/" .. self.files[1], folder .. "/" .. self.files[2]
  job.seconds, job.bytes = self.seconds, self.megabytes and self.megabytes * MEGABYTE
  job.output_bytes = Program.OUTPUT_MEGABYTES * MEGABYTE
  if self.source then
    job.stack, job.file_bytes, job.temporary = job.bytes, 4 * job.output_bytes, folder
  end
  workspace:reset()
  Workspace.put(job.input, text)
  local run = pool:run(job, alone) --[[@as farm.Run]]
  if run.ending == "unstarted" then
    Pool.fail { message = ("cannot start %s: %s"):format(job[1], run.errors) }
  end
  local flooded = run.ending == "output"
  run.workspace, run.errors = workspace, without_folder(run.errors, pool.scratch, "/[^/\n]*/")
  run.printed = not flooded and disk.read(job.output) or ""
  run.written = not flooded and disk.kind(job.answer) == "file" and (disk.read(job.answer) or "") or nil
  return run
end

--- The workspace of a task's slot. All programs in one pool are of one kind and use the same file names.
---@type table<farm.Pool, farm.Workspace[]>
local workspaces = setmetatable({}, { __mode = "k" })

--- Runs it on a case, from inside a task. Other work may have slowed it, so a time-out is tried again alone.
---@param pool farm.Pool
---@param slot integer
---@param case farm.Case
---@return farm.Result
function Program:judge(pool, slot, case)
  if self.fault then return verdict.of_build(self) end
  workspaces[pool] = workspaces[pool] or {}
  local workspace = workspaces[pool][slot]
    or Workspace.new(pool.scratch .. "/run-" .. slot, self.command ~= nil, self.files)
  workspaces[pool][slot] = workspace
  local run = self:run(pool, workspace, case.text)
  if run.ending == "time" and run.crowded then run = self:run(pool, workspace, case.text, true) end
  local result = verdict.of_run(self, case, run, Program.OUTPUT_MEGABYTES)
  self.started = self.started or not result.obstacle
  return result
end

return Program
