local common = require "spec.bench.sweeps.common"
local farm = require "farm"
local inputs = require "spec.bench.inputs"

local COUNT = 100000

local function solve(bales, options)
  return common.call(farm.haybales, options, bales), #bales
end

local function changed(change)
  local bales = inputs.bales(COUNT, "random")
  for i, bale in ipairs(bales) do
    bales[i] = change(bale[1], bale[2], i)
  end
  return bales
end

return function(sweep)
  sweep("growth-bales", { 10, 48, 49, 100, 1000, 10000, 100000, 1000000, 4000000 }, function(count)
    return solve(inputs.bales(count, "random"))
  end)
  sweep("growth-bales-silver", { 10, 100, 1000, 10000, 100000, 1000000 }, function(count)
    return common.call(
      farm.haybales_silver,
      nil,
      { start = 500000000, bales = inputs.bales(count, "random") }
    ),
      count
  end)
  sweep("sweep-bales-order", { "sorted", "reversed", "random", "nested" }, function(order)
    return solve(inputs.bales(COUNT, order))
  end)
  sweep("sweep-bales-spread", { 0, 10, 20 }, function(bits)
    return solve(changed(function(size, position)
      return { math.floor(size * 2 ^ bits), math.floor(position * 2 ^ bits) }
    end))
  end)
  sweep("sweep-bales-explain", { 0, 1000, COUNT }, function(most)
    return solve(inputs.bales(COUNT, "random"), { explain = true, max_items = most })
  end)
  sweep("sweep-bales-form", { "pairs", "named", "floats", "file", "file-commas" }, function(form)
    local bales = changed(function(size, position)
      return form == "named" and { size = size, position = position }
        or form == "floats" and { size + 0.0, position + 0.0 }
        or { size, position }
    end)
    if not form:find "^file" then return solve(bales) end
    local text = farm.format("haybales", bales)
    return common.call(
      farm.solve,
      nil,
      "haybales",
      form == "file" and text or (text:gsub(" ", ", "):gsub("\n", "\r\n"))
    ),
      COUNT
  end)
end
