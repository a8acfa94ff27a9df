--- Writing the user's files: all of them whole, or none. A failure ends the command.
local console = require "farm.cli.console"
local disk = require "farm.judge.disk"
local uv = require "luv"

local save = {}

local PERMISSIONS, USUAL_MODE = tonumber("10000", 8), tonumber("666", 8)

---@param path string
---@param done any
---@param problem? string
---@return any done
local function must(path, done, problem)
  return done or console.stop(console.BAD_INPUT, ("cannot write %s: %s"):format(path, disk.reason(problem)))
end

--- Standard output's or error's descriptor, if that is the file.
---@param file table
---@return integer?
local function own_descriptor(file)
  for descriptor = 1, 2 do
    local own = uv.fs_fstat(descriptor)
    if own and own.dev == file.dev and own.ino == file.ino then return descriptor end
  end
  return nil
end

--- Must the path be written to, not replaced? So it is with a device, a pipe, or a file that is open
--- already under a name such as /dev/stdout.
---@param path string
---@return boolean
function save.is_stream(path)
  local file = uv.fs_stat(path)
  local by_descriptor = path:find "^/dev/fd/" or path:find "^/proc/.*/fd/"
  return file ~= nil and (file.type ~= "file" or own_descriptor(file) ~= nil or by_descriptor ~= nil)
end

---@param path string for a message
---@param file file*
---@param text string
local function write_and_close(path, file, text)
  local written, problem = file:write(text)
  local closed, unclosed = file:close()
  must(path, written and closed, problem or unclosed)
end

---@param path string
---@param text string
local function append(path, text)
  local descriptor = own_descriptor(uv.fs_stat(path))
  if descriptor == 1 then
    console.write(text)
  elseif descriptor == 2 then
    must(path, io.stderr:write(text))
  else
    write_and_close(path, must(path, io.open(path, "ab")), text)
  end
end

--- Where a path leads, even through a link to a file that is not there yet.
---@param path string
---@return string
local function target_of(path)
  local link = not uv.fs_realpath(path) and uv.fs_readlink(path)
  return uv.fs_realpath(path)
    or link and (link:find "^/" and link or path:match "^(.-)[^/]*$" .. link)
    or path
end

--- Writes a new file beside the old, with its owner and its permissions from the start.
---@param path string
---@param draft string
---@param text string
local function write_draft(path, draft, text)
  local old = uv.fs_stat(path)
  local descriptor = must(path, uv.fs_open(draft, "wx", old and tonumber("600", 8) or USUAL_MODE))
  local file, problem = io.open(draft, "wb")
  if old then
    uv.fs_fchown(descriptor, old.uid, old.gid)
    uv.fs_fchmod(descriptor, old.mode % PERMISSIONS)
  end
  uv.fs_close(descriptor)
  write_and_close(path, must(path, file, problem), text)
end

--- Calls `work`, which hands each file to `put`. Nothing is replaced until all of them have been written.
---@param work fun(put: fun(path: string, text: string))
function save.together(work)
  local drafts = {}
  local worked, failure = pcall(work, function(path, text)
    if save.is_stream(path) then return append(path, text) end
    local target = target_of(path)
    local draft = ("%s.farm-%d-%d"):format(target:match "^(.-)[^/]*$", uv.os_getpid(), #drafts)
    drafts[#drafts + 1] = { path = path, target = target, draft = draft }
    write_draft(path, draft, text)
  end)
  -- Each old file steps aside first, so that all can go back if one cannot be replaced.
  worked, failure = pcall(function()
    for _, file in ipairs(worked and drafts or error(failure, 0)) do
      file.old = #drafts > 1 and disk.exists(file.target) and file.draft .. ".old"
      if file.old then must(file.path, os.rename(file.target, file.old)) end
      file.placed = must(file.path, os.rename(file.draft, file.target))
    end
  end)
  for _, file in ipairs(drafts) do
    if not worked and file.placed then os.remove(file.target) end
    if not worked and file.old then os.rename(file.old, file.target) end
    if worked and file.old then os.remove(file.old) end
    os.remove(file.draft)
  end
  if not worked then error(failure, 0) end
end

---@param path string
---@param text string
function save.file(path, text)
  save.together(function(put)
    put(path, text)
  end)
end

--- Makes a folder and its parents.
---@param path string
function save.folder(path)
  for ending in (path .. "/"):gmatch "[^/]()/" do
    uv.fs_mkdir(path:sub(1, ending - 1), tonumber("777", 8))
  end
  if disk.kind(path) ~= "directory" then
    console.stop(console.BAD_INPUT, "cannot make the folder " .. path)
  end
end

return save
