local farm = require "farm"
local helpers = require "spec.support.helpers"

describe("farm.generate", function()
  for _, puzzle in ipairs(farm.puzzles) do
    it(puzzle .. " makes varied, solvable inputs within the contest's limits", function()
      local seen, different, not_zero = {}, 0, 0
      for seed = 1, 100 do
        local input = farm.generate(puzzle, { seed = seed })
        local text = farm.format(puzzle, input)
        assert.same({ input }, { farm.parse(puzzle, text, { strict = true }) })
        assert.same(input, farm.generate(puzzle, { seed = seed + 0.0 }))
        not_zero = not_zero + (assert(farm.solve(puzzle, text)) ~= "0\n" and 1 or 0)
        different, seen[text] = different + (seen[text] and 0 or 1), true
      end
      assert.is_true(different > 90 and not_zero > 50, different .. " " .. not_zero)
    end)

    it(puzzle .. " keeps to a size", function()
      for seed, size in ipairs { 5, 6, 11, 33, 101 } do
        local input = farm.generate(puzzle, { seed = -seed, size = size })
        assert.equal(
          size,
          input.B and #input.B or type(input[1]) == "table" and #input or math.max(#input, #input[1])
        )
        assert(farm[puzzle](input))
      end
    end)
  end

  it("makes seals boards whose shortest route has exactly the moves asked for", function()
    for moves = 1, 16 do
      local rows =
        farm.generate("seals", { seed = moves, moves = moves, size = moves % 4 == 0 and 30 or nil })
      assert.equal(moves, #farm.stranded_seals(rows, { shortest = true }))
      assert.is_table(farm.parse("seals", farm.format("seals", rows), { strict = true }))
    end
    helpers.fails("time_limit", farm.generate("seals", { size = 5, moves = 99, time_limit = 0.05 }))
    helpers.fails(
      "cancelled",
      farm.generate("seals", {
        size = 5,
        moves = 99,
        on_progress = function()
          return false
        end,
      })
    )
  end)

  it("refuses bad options", function()
    helpers.raises("unknown option 'moves' for haybales", farm.generate, "haybales", { moves = 3 })
    helpers.raises("size must be an integer from 5 to 256, got 4", farm.generate, "seals", { size = 4 })
    helpers.raises("seed must be an integer", farm.generate, "seals", { seed = 0.5 })
  end)
end)
