local farm = require "farm"
local helpers = require "spec.support.helpers"

local function bales(count, header)
  local lines = { header or count }
  for i = 1, count do
    lines[i + 1] = "1 " .. i
  end
  return table.concat(lines, "\n") .. "\n"
end

local function values(count, extreme)
  local lists = { B = {}, E = { extreme }, S = { -extreme }, I = { 1 }, G = { 1 }, O = { 1 }, M = { 1 } }
  for i = 1, count do
    lists.B[i] = i
  end
  return farm.format("gets_even", lists)
end

local function letters(problem, rows, cols)
  return farm.format(problem, helpers.filled(rows, cols or rows, "A"))
end

describe("a problem", function()
  it("accepts each end of the contest's range, and nothing past it", function()
    for size, valid in pairs { [0] = false, [1] = true, [1000000000] = true, [1000000001] = false } do
      assert.equal(valid, farm.parse("haybales", ("1\n%d 5\n"):format(size), { strict = true }) ~= nil)
    end
  end)

  it("fixes options, and refuses others that contradict it", function()
    assert.same({ "2\n", "2\n" }, {
      farm.solve("bgm", helpers.sample "gets_even"),
      farm.solve("bgm.in", helpers.sample "gets_even", { modulus = 7 }),
    })
    assert.equal("12\n", farm.solve("palindromic_paths_gold", helpers.sample "palindromic_paths"))
    assert.equal("333606206\n", farm.solve("palindromic_paths_gold", letters("palpath", 18)))
    helpers.raises("solve: gets_even_silver has modulus = 7, got 2", farm.solve, "bgm", "", { modulus = 2 })
    helpers.raises(
      "has count = paths, got string 'strings'",
      farm.generate,
      "palindromic_paths_gold",
      { count = "strings" }
    )
  end)

  it("has its contest's limits, exactly", function()
    local cases = {
      { "haybales", bales(4000), bales(4001), "1\n1000000001 1\n", "1\n0 1\n", "1\n1 0\n" },
      { "haybales_gold", bales(100000), bales(100001) },
      {
        "haybales_silver",
        bales(100000, "100000 1000000000"),
        bales(100001, "100001 200000"),
        "1 0\n1 1\n",
        "1 1000000001\n1 1\n",
      },
      { "gets_even", values(20, 300), values(21, 300), values(1, 301) },
      { "gets_even_silver", values(500, 100000), values(501, 1), values(1, 100001) },
      { "moocryption", letters("moocrypt", 50), letters("moocrypt", 51, 1), letters("moocrypt", 1, 51) },
      { "palindromic_paths", letters("palpath", 18), letters("palpath", 19), letters("palpath", 1) },
      { "palindromic_paths_gold", letters("palpath", 500), letters("palpath", 501) },
    }
    for _, case in ipairs(cases) do
      assert(farm.parse(case[1], case[2], { strict = true }))
      for i = 3, #case do
        assert(farm.parse(case[1], case[i]))
        helpers.fails("invalid", farm.parse(case[1], case[i], { strict = true }))
      end
    end
  end)

  for _, problem in ipairs(farm.problems) do
    it(problem .. " draws the question without solving it", function()
      local input = farm.parse(problem, helpers.sample(problem))
      local question, solved = farm.draw(problem, input, { solution = false }), farm.draw(problem, input)
      assert.equal(solved:match "^[^:]*", question:match "^[^\n]*")
      assert.is_true(#question < #solved)
      helpers.contains(farm.draw(problem, input, { solution = false, format = "svg" }), "</svg>")
    end)
  end
end)
