--- Prints a C file that holds farm's Lua files and defines `farm_preload`.
---
---   lua bundle.lua lua/farm/init.lua lua/farm/files.lua ... > bundle.c
local loads = {}
print "#include <lauxlib.h>\n#include <lua.h>\n\nint luaopen_farm_core(lua_State *L);\n"
for i, path in ipairs(arg) do
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a"):gsub(".", function(byte)
    return byte:byte() .. (byte == "\n" and ",\n" or ",")
  end)
  file:close()
  local name = path:match("lua/(.*)%.lua$"):gsub("/init$", ""):gsub("/", ".")
  print(("static const unsigned char file%d[] = {%s};"):format(i, bytes))
  loads[i] = ('  add(L, "%s", file%d, sizeof file%d);\n'):format(name, i, i)
end
print(([[

static void add(lua_State *L, const char *name, const unsigned char *code, size_t size) {
  if (luaL_loadbuffer(L, (const char *)code, size, name)) lua_error(L);
  lua_setfield(L, -2, name);
}

int farm_preload(lua_State *L) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_farm_core);
  lua_setfield(L, -2, "farm.core");
%s  lua_pop(L, 2);
  return 0;
}]]):format(table.concat(loads)))
