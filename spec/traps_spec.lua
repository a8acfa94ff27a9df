local farm = require "farm"
local helpers = require "spec.support.helpers"

describe("the mistakes of published solutions:", function()
  for _, mistake in ipairs(require "spec.oracles.mistakes") do
    local puzzle, name, wrong_solver = mistake[1], mistake[2], mistake[3]
    it(name .. " catches a solver that makes it, and not farm", function()
      local text, expected = helpers.example(puzzle, name), helpers.example(puzzle, name, "out")
      assert.equal(expected, farm.solve(puzzle, text))
      assert.is_true(farm.check(puzzle, text, expected))
      assert.is_false((farm.check(puzzle, text, tostring(wrong_solver(farm.parse(puzzle, text))))))
    end)
  end
end)
