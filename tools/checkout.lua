--- Start-up code for scripts in a checkout: makes `require "farm"` find this checkout's module, and
--- builds it first if it is not up to date for the running Lua. An installed farm needs none of this.
--- It takes another make target than `all`, and returns the checkout's folder.
local target = ... or "all"
local root = (debug.getinfo(1, "S").source:match "^@(.*)/" or ".") .. "/.."
local version = rawget(_G, "jit") and "jit" or _VERSION:match "[0-9.]+"
local build = os.getenv "FARM_BUILD"

---@param command string
---@return boolean
local function succeeds(command)
  local status = os.execute(command)
  return status == true or status == 0
end

---@param text string
---@return string
local function shell_word(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

---@return boolean # is there a module to load?
local function make()
  local command = ("MAKEFLAGS= make -s -C %s LUA_VERSION=%s BUILD=%s %s"):format(
    shell_word(root),
    version,
    build,
    target
  )
  local fresh = 'cd %s && [ -f %s/built ] && [ -z "$(find csrc Makefile -type f -newer %s/built)" ]'
  if target == "all" and succeeds(fresh:format(shell_word(root), build, build)) then return true end
  if succeeds(command .. " -q 2>/dev/null") then return true end
  if not succeeds "command -v make >/dev/null" then
    return succeeds("test -f " .. shell_word(root .. "/" .. build .. "/farm/core.so"))
  end
  io.stderr:write(("Building farm for %s...\n"):format(version == "jit" and "LuaJIT" or _VERSION))
  return succeeds(command .. " -j4 >&2")
end

-- The Makefile names the build that it has just made; otherwise it is up to this script.
if not build then
  build = "build/" .. version
  if not make() then
    if pcall(require, "farm") then return root end
    local headers = io.popen(("sh %s package %s"):format(shell_word(root .. "/tools/find-lua"), version))
    io.stderr:write(
      ("Could not build farm for this Lua. On Debian, run:\n  apt-get install make gcc %s"):format(
        headers and headers:read "*a" or "\n"
      )
    )
    os.exit(2)
  end
end

package.path = ("%s/lua/?.lua;%s/lua/?/init.lua;%s"):format(root, root, package.path)
local folder = build:sub(1, 1) == "/" and build or root .. "/" .. build
package.cpath = ("%s/?.%s;%s"):format(
  folder,
  package.config:sub(1, 1) == "/" and "so" or "dll",
  package.cpath
)
return root
