local farm = require "farm"
local helpers = require "spec.support.helpers"
local oracle = require "spec.oracles.haybales"

local function compare(bales)
  local length, intervals = oracle(bales)
  assert.same(
    { length, { intervals = intervals } },
    { farm.haybales(bales, { explain = true, max_items = 1e6 }) }
  )
end

local function road(random, count, gap, scale)
  local bales, position = {}, -random:int(0, count * gap)
  for i = 1, count do
    position = position + random:int(1, gap)
    bales[i] = { random:int(0, random:pick { 1, 2, 8 } * gap) * scale, position * scale }
  end
  return random:chance(80) and random:shuffle(bales) or bales
end

describe("haybales", function()
  it("agrees with its twin on short roads with many ties", function()
    local random = helpers.random(10)
    for _ = 1, 3000 do
      compare(road(random, random:int(0, 9), random:int(1, 3), 1))
    end
  end)

  it("agrees with its twin on long roads, at every scale", function()
    local random = helpers.random(11)
    for count = 30, 130 do
      compare(road(random, count, 5, random:pick { 1, 1001, 1000000000007 }))
    end
    compare(road(random, 3000, 1000, 1000003))
    for seed = 1, 100 do
      compare(farm.generate("haybales", { seed = seed, size = 60 }))
    end
  end)

  it("takes nested bales, on which growing each gap is quadratic", function()
    local bales = { { 200000, -100000 }, { 200000, 100000 } }
    for i = 1, 99999 do
      bales[2 * i + 1], bales[2 * i + 2] = { 2 * i - 1, -i }, { 2 * i - 1, i }
    end
    assert.equal(200000, farm.haybales(bales))
  end)

  it("is exact at the largest magnitudes", function()
    local most = 2 ^ 52
    assert.equal(
      "9007199254740992",
      farm.haybales({ { most, -most }, { most, 0 }, { most, most } }, { as_string = true })
    )
  end)

  it("takes named fields, ignores other names, and cuts the intervals", function()
    local length, detail = farm.haybales(
      { { size = 1, position = 1, name = "x" }, { 1.0, 2 }, { 1, 8 }, { 1, 9 } },
      { explain = true, max_items = 1 }
    )
    assert.same({ 2, { intervals = { { from = 1, to = 2 } }, truncated = true } }, { length, detail })
  end)

  it("names the bale at fault", function()
    helpers.raises(
      "haybales: bale 3: size must be an integer, got 1.5",
      farm.haybales,
      { { 1, 1 }, { 1, 2 }, { 1.5, 3 } }
    )
    helpers.raises("bale 1: size must be from 0 to 2^52, got -1", farm.haybales, { { -1, 1 } })
    helpers.raises("bale 1: position must be an integer, got nil", farm.haybales, { { 1 } })
    helpers.raises("got nan", farm.haybales, { { 1, 0 / 0 } })
    helpers.raises("bale 1 must have a size and a position", farm.haybales, { { 1, 2, 3 } })
    helpers.raises("bale 1 must be a table", farm.haybales, { 8, 1 })
    helpers.raises(
      "bale 3: expected a position of its own, found 5 again, as on bale 1",
      farm.haybales,
      { { 1, 5 }, { 1, 6 }, { 2, 5 } }
    )
  end)
end)
