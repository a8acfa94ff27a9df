-- farm.solve on a clean file, against a C program that reads it with scanf and runs the baseline.
local baselines = require "baselines"
local farm = require "farm"
local inputs = require "spec.bench.inputs"
local measure = require "spec.bench.measure"

local ROWS = {
  {
    "text-haybales",
    "haybales",
    function()
      return inputs.bales(1000000, "random")
    end,
    function(text)
      return baselines.scan_haybales(text, 1000000)
    end,
  },
  {
    "text-brigade",
    "bucket_brigade",
    function()
      return inputs.corners(inputs.noise(1, 2048, 2048, "....R"), "L", "B")
    end,
    function(text)
      return baselines.scan_farm(text, 2048)
    end,
  },
  {
    "text-moocryption",
    "moocryption",
    function()
      return inputs.noise(1, 2048, 2048, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    end,
    function(text)
      return baselines.scan_letters(text, 2048)
    end,
  },
}

return function(wanted)
  local print_row = measure.table("From text", "row", "farm.solve", "scanf + C", "ratio")
  for _, row in ipairs(ROWS) do
    if wanted(row[1]) then
      local text = farm.format(row[2], row[3]())
      collectgarbage()
      local ours, output = measure.best(function()
        return farm.solve(row[2], text)
      end)
      local theirs, expected = measure.best(function()
        return row[4](text)
      end)
      assert(tonumber(output) == expected, row[1] .. ": the answers differ")
      print_row(row[1], measure.time(ours), measure.time(theirs), ("%.1fx"):format(theirs / ours))
    end
  end
end
