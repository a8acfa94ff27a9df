-- The released interface. A line here may be added, but never changed or removed.
local farm = require "farm"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local function words(text)
  return text:gmatch "%S+"
end

describe("the released", function()
  it("functions and names are there", function()
    for name in words "field parse format solve check generate draw tests haybales_silver iceberg" do
      assert.is_function(farm[name])
    end
    local six = "bucket_brigade stranded_seals moocryption gets_even haybales palindromic_paths"
    assert.equal(six, table.concat(farm.puzzles, " "))
    local four = " gets_even_silver haybales_silver haybales_gold palindromic_paths_gold"
    assert.equal(six .. four, table.concat(farm.problems, " "):sub(1, #(six .. four)))
    local next_file = words "buckets seals moocrypt geteven trapped palpath"
    for puzzle in words(six) do
      local file, text = next_file(), helpers.example(puzzle)
      local options = {
        explain = false,
        max_items = 1,
        as_string = false,
        time_limit = 9,
        memory_limit = 1e9,
        on_progress = print,
      }
      assert.equal(helpers.example(puzzle, "sample", "out"), farm.solve(file .. ".in", text, options))
      assert(farm[puzzle](farm.parse(file, text), options))
    end
  end)

  it("mistakes still raise, and bad text still does not", function()
    assert.same({ "D#a" }, farm.parse("seals", "D#a", { target = helpers.cell(9, 9) }))
    helpers.raises("target", farm.solve, "seals", "D#a", { target = helpers.cell(9, 9) })
    assert.equal("3,1\nD#a\n", farm.format("seals", "D#a"))
    helpers.fails("invalid", farm.solve("seals", "D#a"))
  end)

  it("generator lets on_progress yield", function()
    local search = coroutine.wrap(function()
      return farm.generate("seals", { size = 11, moves = 999, on_progress = coroutine.yield })
    end)
    assert.is_number(search().seconds)
    helpers.fails("cancelled", search(false))
  end)

  describe("commands #cli", function()
    shell.sandbox(before_each, after_each)
    local solver = " --strict --explain --max-items --as-string --time-limit --memory-limit --shortest --no-drowning"
      .. " --target --word --cipher --expression --modulus --remainder --count"
    for command, flags in pairs {
      solve = "--json" .. solver,
      test = "-c --command -t --timeout -j --jobs --json -s --source -m --memory --files" .. solver,
      stress = "-c --command -t --timeout --seed --runs -o --output -s --source -m --memory --files --size"
        .. solver,
      generate = "--seed --size --moves --cases -o --output --force --suite --layout" .. solver,
      check = "--protocol" .. solver,
      show = "--svg --no-solution" .. solver,
      grade = "-o --tests -t -m -j --json",
      validate = "--help",
    } do
      it(command .. " has its flags", function()
        local status, out, err = shell.run("farm " .. command .. " --help")
        assert.same({ 0, "" }, { status, err })
        for flag in words(flags) do
          assert.matches(" " .. flag:gsub("%-", "%%-") .. "[ ,\n]", out:match "\nArguments:.*")
        end
      end)
    end
  end)

  it("make targets are there", function()
    local makefile = helpers.read "Makefile"
    for target in
      words [[all run test specs bench bench-seals embed fuzz soak lint format pictures check-all install uninstall
        dist clean check-platforms love neovim]]
    do
      helpers.contains(makefile, "\n" .. target .. ":")
    end
  end)
end)
