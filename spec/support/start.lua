-- Points busted at this checkout, and ends its report with a plain line of totals. Under plain `busted`,
-- it first builds what the specs need.
package.path = "./?.lua;" .. package.path
assert(loadfile "tools/checkout.lua") "spec-tools"
local busted = require "busted"

local passed, failed = 0, 0
busted.subscribe({ "test", "end" }, function(_, _, status)
  passed = passed + (status == "success" and 1 or 0)
  return nil, true
end)
for _, event in ipairs { "failure", "error" } do
  busted.subscribe({ event }, function()
    failed = failed + 1
    return nil, true
  end)
end
busted.subscribe({ "exit" }, function()
  print(("%d passed, %d failed"):format(passed, failed))
  return nil, true
end)
