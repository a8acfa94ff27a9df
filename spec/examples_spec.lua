local farm = require "farm"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local function example(name)
  return shell.lua .. " " .. shell.word(shell.root .. "/examples/" .. name)
end

local function lua(code)
  shell.put("script.lua", ("dofile(%q)\n%s"):format(shell.root .. "/tools/checkout.lua", code))
  return shell.run(shell.lua .. " script.lua")
end

describe("in a process of its own #process", function()
  shell.sandbox(before_each, after_each)

  it("run_all.lua solves its own cases from any folder", function()
    local status, out, err = shell.run(example "run_all.lua")
    assert.same({ 0, "" }, { status, err })
    assert.matches("haybales +sample.in +14 +ok +[%d.]+ ms", out)
    local _, count = shell.run("ls " .. shell.word(shell.root) .. "/examples/data/*/*.in | wc -l")
    helpers.contains(out, ("total: %d of %d right"):format(tonumber(count), tonumber(count)))
  end)

  it("run_all.lua goes by names, checks .out files, and goes on past bad ones", function()
    shell.put("trapped.in", helpers.example "haybales")
    shell.put("trapped.out", "15")
    shell.put("seals/7.in", helpers.example("stranded_seals", "sample-3"))
    shell.put("seals/7.out", "v,D\nD,L\n")
    shell.put("buckets.in", "L?B")
    shell.put("palpath.in", helpers.example "palindromic_paths")
    shell.put("other.in", "")
    local status, out, err =
      shell.run(example "run_all.lua" .. " buckets.in other.in moocrypt.in trapped.in seals/7.in palpath.in")
    assert.equal(1, status)
    assert.matches("trapped.in +14 +WRONG.*7.in[^\n]* ok .*palpath.in +4 +solved.*2 of 6 right", out)
    helpers.contains(
      err,
      "line 1, column 2",
      "name the file or its folder",
      "moocrypt.in",
      "expected 14, found '15'"
    )
  end)

  it("the game's cows all reach the barn while the walls change", function()
    local status, out = shell.run(example "cows.lua" .. " --fast")
    assert.equal(0, status)
    helpers.contains(out, "All 4 cows are home")
  end)

  it("the seals game can be won by its hints, through every level", function()
    local words = { "undo", "nonsense", "z u" }
    for level = 1, 8 do
      local rules = { seed = 5, size = 7, moves = level + 1, helpers = 4, holes = false, unique = true }
      rules.drowning, rules.target = false, helpers.cell(4, 4)
      local route = farm.stranded_seals(farm.generate("seals", rules), { drowning = false, shortest = true })
      for _, move in ipairs(route) do
        local typed = move.seal .. " " .. move.direction:lower()
        words[#words + 1] = "hint\n" .. typed .. (move == route[1] and "\nundo\n" .. typed or "")
      end
    end
    shell.put("keys", table.concat(words, "\n") .. "\n")
    local status, out, err = shell.run(example "seals.lua" .. " 5 < keys")
    assert.same({ 0, "" }, { status, err })
    helpers.contains(
      out,
      "nothing to undo",
      "no such seal",
      "Try " .. words[4]:sub(6, 8),
      "All 8 levels are won."
    )
  end)

  it("requiring farm sets no global, prints nothing, and needs no io or os", function()
    assert.same({ 0, "", "" }, {
      lua [[
      io, os = nil, nil
      setmetatable(_G, { __newindex = function(_, name) error("set " .. name) end })
      local farm = require "farm"
      for _, puzzle in ipairs(farm.puzzles) do assert(farm.draw(puzzle, farm.generate(puzzle), { format = "svg" })) end
    ]],
    })
  end)

  local ENDLESS = [[
    local farm = require "farm"
    local lists = farm.generate("gets_even", { size = 2000 })
    local function work() farm.gets_even(lists, { modulus = 4096, time_limit = 20 }) print "not stopped" end
    local sender = io.popen "sleep 0.2; kill -INT $PPID"
  ]]

  it("Ctrl-C stops a long call", function()
    local status, out, err = lua(ENDLESS .. "work()")
    assert.same({ 1, "" }, { status, out })
    helpers.contains(err, "interrupted!")
  end)

  if _VERSION ~= "Lua 5.1" then
    it("Ctrl-C stops a long call in a coroutine", function()
      local _, out, err = lua(ENDLESS .. "coroutine.wrap(work)()")
      assert.equal("", out)
      helpers.contains(err, "interrupted!")
    end)
  end
end)
