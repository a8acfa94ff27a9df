-- Ends busted's report with a plain line of totals.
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
