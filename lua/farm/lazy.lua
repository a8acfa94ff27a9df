--- Loads one of farm's modules when it is first needed. A host may have taken `require` away since it
--- loaded farm, or changed the search path, so both are put back for the moment.
local require, package, globals, path = require, package, _G, package and package.path
local modules = {}

---@param name string
---@return any
return function(name)
  if modules[name] then return modules[name] end
  local host_require, host_path = rawget(globals, "require"), package and package.path
  rawset(globals, "require", require)
  if package then package.path = path .. (host_path and host_path ~= path and ";" .. host_path or "") end
  local loaded, module = pcall(require, name)
  rawset(globals, "require", host_require)
  if package then package.path = host_path end
  modules[name] = loaded and module or error(module, 0)
  return module
end
