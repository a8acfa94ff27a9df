-- `make bench` runs every row; `make bench ROW=name` those whose name starts so.
dofile "tools/checkout.lua"
package.path = "./?.lua;" .. package.path

local matched = false
local function wanted(name)
  local yes = name:sub(1, #(arg[1] or "")) == (arg[1] or "")
  matched = matched or yes
  return yes
end

for _, part in ipairs { "targets", "field", "plain_lua", "calls", "text", "plot" } do
  require("spec.bench." .. part)(wanted)
end
if not matched then
  io.stderr:write(("No row's name starts with '%s'; docs/performance.md lists them.\n"):format(arg[1]))
  os.exit(2)
end
