--- The folder in which a program runs. It serves one run after another, and each finds it as new.
local Pool = require "farm.judge.pool"
local disk = require "farm.judge.disk"
local uv = require "luv"

---@class farm.Workspace
---@field folder string
---@field private links table<string, string> what each of its links leads to
local Workspace = {}
Workspace.__index = Workspace

--- Writes a scratch file. A failure ends the pool's work.
---@param path string
---@param text string
function Workspace.put(path, text)
  local file, problem = io.open(path, "wb")
  if file then
    local _, unwritten = file:write(text)
    problem = select(2, file:close()) or unwritten
  end
  if problem then Pool.fail { message = "cannot write a scratch file: " .. disk.reason(problem) } end
end

--- With `linked`, it links to the entries of the current folder, but for some names.
---@param folder string
---@param linked boolean
---@param except string[]
---@return farm.Workspace
function Workspace.new(folder, linked, except)
  local links, here = {}, linked and uv.cwd()
  for name in pairs(here and disk.entries(here) or {}) do
    links[name] = here .. "/" .. name
  end
  for _, name in ipairs(except) do
    links[name] = nil
  end
  return setmetatable({ folder = folder, links = links }, Workspace)
end

--- Removes what the last run made, and mends what it broke.
function Workspace:reset()
  local owner_only = tonumber("700", 8)
  if (uv.fs_lstat(self.folder) or {}).type ~= "directory" then
    os.remove(self.folder)
    uv.fs_mkdir(self.folder, owner_only)
  end
  uv.fs_chmod(self.folder, owner_only)
  local kinds = disk.entries(self.folder) or {}
  for name, kind in pairs(kinds) do
    if not (kind == "link" and self.links[name]) then disk.remove(self.folder .. "/" .. name) end
  end
  for name, target in pairs(self.links) do
    if kinds[name] ~= "link" then uv.fs_symlink(target, self.folder .. "/" .. name) end
  end
end

--- The names of the files that are there now and are no links, in order.
---@return string[]
function Workspace:files()
  local names = {}
  for name, kind in pairs(disk.entries(self.folder) or {}) do
    names[#names + 1] = kind == "other" and name or nil
  end
  return disk.sort(names)
end

return Workspace
