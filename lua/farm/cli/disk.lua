--- Files and folders.
local console = require "farm.cli.console"
local lfs = require "lfs"
local strings = require "farm.strings"
local uv = require "luv"

local disk = {}

--- A file's text, or standard input's for "-".
---@param path string
---@return string? text
---@return string? message
function disk.read(path)
  local file, problem = io.stdin, nil ---@type file*?, string?
  if path ~= "-" then
    file, problem = io.open(path, "rb")
  end
  local text
  if file then
    text, problem = file:read "*a"
    if path ~= "-" then file:close() end
  end
  return text, not text and "cannot read it: " .. tostring(problem):gsub("^.*: ", "") or nil
end

--- The same, but a failure ends the command.
---@param path string
---@return string
function disk.must_read(path)
  local text, message = disk.read(path)
  return text or console.stop(console.BAD, path .. ": " .. message)
end

---@param path string
---@return boolean
function disk.exists(path)
  return lfs.symlinkattributes(path, "mode") ~= nil
end

--- Writes a file whole or not at all. A failure ends the command.
---@param path string
---@param text string
function disk.write(path, text)
  -- A device or a pipe, such as /dev/stdout, must be written to, not replaced.
  local mode = lfs.attributes(path, "mode")
  local target = mode == "file" and uv.fs_realpath(path) or path
  local draft = (mode and mode ~= "file") and path or ("%s.%d.part"):format(target, uv.os_getpid())
  local file, problem = io.open(draft, "wb")
  local function attempt(done, message)
    problem = problem or (not done and message) or nil
  end
  if file then
    attempt(file:write(text))
    attempt(file:close())
    if not problem and draft ~= path then attempt(os.rename(draft, target)) end
    if problem and draft ~= path then os.remove(draft) end
  end
  if problem then
    console.stop(console.BAD, ("cannot write %s: %s"):format(path, (problem:gsub("^.*: ", ""))))
  end
end

--- Makes a folder and its parents. A failure ends the command.
---@param path string
function disk.make_folder(path)
  for ending in (path .. "/"):gmatch "[^/]()/" do
    lfs.mkdir(path:sub(1, ending - 1))
  end
  if lfs.attributes(path, "mode") ~= "directory" then
    console.stop(console.BAD, "cannot make the folder " .. path)
  end
end

--- A folder's entries in natural order: 2 before 10.
---@param folder string
---@return string[]? names
---@return string? message
function disk.list(folder)
  local opened, iterator, state = pcall(lfs.dir, folder)
  if not opened then return nil, tostring(iterator):match "cannot open.*" end
  local names, keys = {}, {}
  for name in iterator, state do
    if name ~= "." and name ~= ".." then
      names[#names + 1] = name
      keys[name] = name:gsub("0*([0-9]+)", function(digits)
        return ("%03d"):format(#digits) .. digits
      end) .. "\0" .. name
    end
  end
  table.sort(names, function(a, b)
    return strings.before(keys[a], keys[b])
  end)
  return names
end

--- Removes a tree. It never follows a link.
---@param path string
function disk.remove(path)
  if lfs.symlinkattributes(path, "mode") == "directory" then
    uv.fs_chmod(path, tonumber("700", 8))
    for _, name in ipairs(disk.list(path) or {}) do
      disk.remove(path .. "/" .. name)
    end
  end
  os.remove(path)
end

return disk
