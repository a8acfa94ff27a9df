local farm = require "farm"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

describe("farm stress #cli", function()
  shell.sandbox(before_each, after_each)

  for _, mistake in ipairs(require "spec.oracles.mistakes") do
    local puzzle, name, wrong_solver = mistake[1], mistake[2], mistake[3]
    it("catches " .. name .. ", and shrinks it to about the size of the trap", function()
      local program = ("%s %s %s"):format(
        shell.lua,
        shell.word(shell.root .. "/spec/support/wrong_program.lua"),
        name
      )
      local status, out = shell.run(("farm stress %s -c %s -o found.in"):format(puzzle, shell.word(program)))
      local found = assert(shell.get "found.in", out)
      local input = assert(farm.parse(puzzle, found, { strict = true }))
      assert.equal(1, status)
      helpers.contains(out, "WA ", "seed 1", found, farm.solve(puzzle, found), farm.draw(puzzle, input))
      assert.is_false((farm.check(puzzle, found, tostring(wrong_solver(input)))))
      assert(#found <= #helpers.example(puzzle, name) * 1.5, found)
    end)
  end

  it("passes a right program at every size", function()
    local command = shell.word(shell.farm .. " solve haybales")
    assert.same(
      { 0, "AC on all 8 inputs from seed 7\n", "" },
      { shell.run("farm stress haybales --runs 8 --seed 7 -c " .. command) }
    )
  end)

  it("keeps the verdict while it shrinks", function()
    local command =
      shell.word("read n; [ $n -ge 5 ] && exit 9; " .. shell.farm .. " solve haybales trapped.in")
    local _, out = shell.run("farm stress haybales --runs 8 -c " .. command)
    helpers.contains(out, "RE exit status 9", "Input:\n5\n")
  end)
end)
