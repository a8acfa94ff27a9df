local farm = require "farm"
local helpers = require "spec.support.helpers"
local oracle = require "spec.oracles.haybales_silver"

describe("haybales_silver", function()
  it("agrees with its twin, and names a bale that takes the hay", function()
    local random, kinds = helpers.random(20), { 0, 0, 0 }
    for _ = 1, 1500 do
      local positions, road = {}, { bales = {} }
      for i = 1, 20 do
        positions[i] = i - 5
      end
      road.start = table.remove(random:shuffle(positions))
      for i = 1, random:int(0, 8) do
        road.bales[i] = { random:int(0, random:pick { 4, 9, 20 }), positions[i] }
      end
      local expected, chosen = oracle(road, 20)
      local hay, detail = farm.haybales_silver(road, { explain = true })
      assert.equal(expected, hay)
      assert.is_true(hay > 0 and chosen[detail.bale] or hay <= 0 and detail.bale == nil)
      kinds[math.min(hay, 1) + 2] = kinds[math.min(hay, 1) + 2] + 1
    end
    assert.is_true(math.min(kinds[1], kinds[2], kinds[3]) > 150)
  end)

  it("gives -1 in every form", function()
    assert.equal("-1", farm.haybales_silver({ start = 1, bales = {} }, { as_string = true }))
    assert.same(
      { "-1\n", true },
      { farm.solve("haybales_silver", "1 5\n1 1"), farm.check("haybales_silver", "1 5\n1 1", "-1") }
    )
  end)

  it("refuses a bale where the cow starts, and the other problem's file", function()
    helpers.raises(
      "bale 2: expected a free position",
      farm.haybales_silver,
      { start = 3, bales = { { 1, 1 }, { 1, 3 } } }
    )
    helpers.raises("start must be an integer, got nil", farm.haybales_silver, { { 1, 1 } })
    helpers.contains(
      select(2, farm.parse("haybales_silver", "2 3\n1 1\n\n1 3")),
      "line 4: expected a free position"
    )
    helpers.contains(
      select(2, farm.parse("haybales_silver", helpers.example "haybales")),
      "line 1",
      "the cow's position"
    )
    helpers.contains(
      select(2, farm.parse("haybales", helpers.example "haybales_silver")),
      "line 1",
      "haybales_silver"
    )
  end)
end)
