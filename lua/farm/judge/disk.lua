--- Reading files and folders. A failure comes back as nil and a message.
local lazy = require "farm.lazy"

local disk = {}

disk.LARGEST_FILE = 2 ^ 30

local CHUNK = 65536

--- The system's own words, without the file's name that Lua and luv put beside them.
---@param problem any
---@return string
function disk.reason(problem)
  local text = tostring(problem)
  return text:match "^E[A-Z]+: ([^:]*)" or (text:gsub("^.*: ", ""))
end

--- Reads to the end, unless that is too far. It stops at a chunk of zero bytes, which no reader will
--- accept anyway.
---@param file file*
---@return string?, string?
local function read_all(file)
  local too_large = ("it is larger than the limit, %d MiB"):format(disk.LARGEST_FILE / 2 ^ 20)
  local here = file:seek()
  local left = here and (file:seek "end" or here) - here or 0
  if here then file:seek("set", here) end
  local chunks, size = {}, 0
  -- A folder has a size too, and says what it is only when read.
  if left > disk.LARGEST_FILE then return nil, select(2, file:read(0)) or too_large end
  repeat
    local chunk, problem = file:read(math.max(CHUNK, left - size))
    if problem then return nil, disk.reason(problem) end
    chunks[#chunks + 1], size = chunk, size + #(chunk or "")
    if size > disk.LARGEST_FILE then return nil, too_large end
  until not chunk or (chunk:byte() == 0 and chunk == ("\0"):rep(CHUNK))
  return chunks[2] and table.concat(chunks) or chunks[1] or ""
end

--- A file's text, or standard input's for "-".
---@param path string
---@return string? text
---@return string? message
function disk.read(path)
  local file, problem = io.stdin, nil ---@type file*?, string?
  if path ~= "-" then
    file, problem = io.open(path, "rb")
  end
  if not file then return nil, "cannot read it: " .. disk.reason(problem) end
  local text
  text, problem = read_all(file)
  if path ~= "-" then file:close() end
  return text, problem and "cannot read it: " .. problem
end

--- "file", "directory" and so on, or nil. It follows a link.
---@param path string
---@return string?
function disk.kind(path)
  return (lazy("lfs").attributes(path, "mode"))
end

--- Is there anything of that name, be it a broken link?
---@param path string
---@return boolean
function disk.exists(path)
  return lazy("lfs").symlinkattributes(path, "mode") ~= nil
end

--- A folder's entries, each with its kind: "link", "directory" or "other".
---@param folder string
---@return table<string, string>? kinds
---@return string? message
function disk.entries(folder)
  local uv, kinds = lazy "luv", {}
  local listing, problem = uv.fs_scandir(folder)
  if not listing then return nil, ("cannot open %s: %s"):format(folder, disk.reason(problem)) end
  for name, kind in uv.fs_scandir_next, listing do
    if not kind or kind == "unknown" then kind = (uv.fs_lstat(folder .. "/" .. name) or {}).type end
    kinds[name] = (kind == "link" or kind == "directory") and kind or "other"
  end
  return kinds
end

--- Sorts names in natural order: 2 before 10.
---@param names string[]
---@return string[] names
function disk.sort(names)
  local keys = {}
  for _, name in ipairs(names) do
    keys[name] = name:gsub("0*([0-9]+)", function(digits)
      return ("%03d"):format(#digits) .. digits
    end) .. "\1" .. name
  end
  table.sort(names, function(a, b)
    return keys[a] < keys[b]
  end)
  return names
end

--- The files under a folder, by their paths from it, in natural order. Hidden ones are left out, and a
--- link to a folder is not followed.
---@param folder string
---@return string[]? paths
---@return string? message
function disk.files_under(folder)
  local paths, prefixes = {}, { "" }
  for _, prefix in ipairs(prefixes) do
    local kinds, message = disk.entries(prefix == "" and folder or folder .. "/" .. prefix)
    if not kinds then return nil, message end
    for name, kind in pairs(kinds) do
      local hidden = name:sub(1, 1) == "." or name == "__MACOSX"
      if kind == "directory" and not hidden then
        prefixes[#prefixes + 1] = prefix .. name .. "/"
      elseif not hidden and (kind ~= "link" or disk.kind(folder .. "/" .. prefix .. name) ~= "directory") then
        paths[#paths + 1] = prefix .. name
      end
    end
  end
  return disk.sort(paths)
end

--- Removes a tree, and never follows a link. Each folder in it is first moved up to the top, since a
--- deep one's path can be too long to use.
---@param path string
function disk.remove(path)
  if os.remove(path) or lazy("lfs").symlinkattributes(path, "mode") ~= "directory" then return end
  local uv, folders, owner_only = lazy "luv", { path }, tonumber("700", 8)
  uv.fs_chmod(path, owner_only)
  for _, folder in ipairs(folders) do
    for name, kind in pairs(disk.entries(folder) or {}) do
      local entry = folder .. "/" .. name
      if not os.remove(entry) and kind == "directory" then
        uv.fs_chmod(entry, owner_only)
        local moved = uv.fs_mkdtemp(path .. "/XXXXXX")
        folders[#folders + 1] = moved and os.rename(entry, moved) and moved or nil
      end
    end
    os.remove(folder)
  end
  os.remove(path)
end

return disk
