local helpers = require "spec.support.helpers"
local json = require "dkjson"
local shell = require "spec.support.shell"

describe("the farm command #cli", function()
  shell.sandbox(before_each, after_each)
  before_each(function()
    shell.put("good.in", helpers.example "haybales")
  end)

  it("has help with an example for each command", function()
    for command in ("solve test stress generate check validate show"):gmatch "%a+" do
      local status, out = shell.run("farm " .. command .. " --help")
      assert.equal(0, status)
      helpers.contains(out:match "Example:.*", "farm " .. command)
    end
    helpers.contains(select(2, shell.run "farm --version"), require("farm")._VERSION)
  end)

  it("answers bad usage with a hint and status 2", function()
    local cases = {
      [""] = "a command is required",
      ["slove"] = "did you mean 'solve'",
      ["solve haybails"] = "did you mean 'haybales'",
      ["solve seals --shrtst"] = "did you mean '--shortest'",
      ["solve haybales --word COW"] = "--word is not an option of haybales",
      ["solve geteven --modulus 5000"] = "modulus must be from 1 to 4096",
      ["solve seals --target 3"] = "ROW,COL",
      ["generate seals --size 2"] = "size must be",
      ["generate seals --cases 2"] = "-o DIR",
      ["stress seals"] = "-c",
    }
    for words, hint in pairs(cases) do
      local status, out, err = shell.run("farm " .. words)
      assert.same({ 2, "" }, { status, out })
      helpers.contains(err, hint)
      assert.is_nil(err:find "traceback")
    end
  end)

  it("names a missing library in one line", function()
    local status, _, err = shell.run("LUA_PATH= LUA_PATH_5_4= " .. shell.farm .. " solve")
    assert.same({ 2, 1 }, { status, select(2, err:gsub("\n", "")) })
    helpers.contains(err, "lua-argparse")
  end)

  it("solves standard input and takes the solver's options", function()
    assert.same({ 0, "14\n", "" }, { shell.run "farm solve trapped < good.in" })
    assert.same(
      { 0, "14\nintervals:\n  1: from 1, to 15\n", "" },
      { shell.run "farm solve trapped - --explain < good.in" }
    )
    assert.same(
      { 0, "D,R\n", "" },
      { shell.run "echo 'D#a' | farm solve seals --target 1,2 --no-drowning --shortest" }
    )
    local negated = "printf '1\\na 2' | farm solve geteven --expression -a --modulus 3 --remainder 1"
    assert.same({ 0, "1\n", "" }, { shell.run(negated) })
    assert.equal(1, (shell.run "echo LRB | farm solve buckets"))
  end)

  it("goes on past a bad file, in text and in JSON", function()
    shell.put("b\27\255d.in", "1\nx")
    local status, out, err = shell.run "farm solve haybales b*.in missing.in good.in"
    assert.same({ 2, "==> good.in <==\n14\n" }, { status, out })
    helpers.contains(err, "b\\x1B\\xFFd.in: haybales: line 2", "missing.in: cannot read it")
    status, out = shell.run "farm solve haybales b*.in good.in --json --explain"
    assert.same({ 2, "invalid" }, { status, json.decode(out).code })
    assert.same(
      { file = "good.in", answer = 14, detail = { intervals = { { from = 1, to = 15 } } } },
      (json.decode(out:match "\n(.*)"))
    )
  end)

  it("writes counts past 2^53 as JSON strings", function()
    for side, answer in pairs { [29] = "7648690600760440", [30] = '"30067266499541040"' } do
      shell.put("a.in", (("A"):rep(side) .. "\n"):rep(side))
      helpers.contains(
        select(2, shell.run "farm solve palpath a.in --count paths --json"),
        '"answer":' .. answer .. "}"
      )
    end
  end)

  it("ends quietly on a closed pipe, even if SIGPIPE is ignored", function()
    assert.same(
      { 0, "50000\n", "" },
      { shell.run "trap '' PIPE; farm generate haybales --size 50000 | head -n 1" }
    )
  end)

  it("checks and validates", function()
    shell.put("right", "14\r\n")
    shell.put("wrong", "15\n")
    assert.same({ 0, "AC\n", "" }, { shell.run "farm check haybales good.in right right" })
    assert.same(
      { 1, "WA expected 14, found '15'\n", "" },
      { shell.run "farm check haybales good.in - < wrong" }
    )
    helpers.contains(
      select(3, shell.run "farm check haybales good.in right wrong"),
      "farm disagrees with wrong"
    )
    assert.equal(2, (shell.run "farm check haybales right right"))
    local status, out, err = shell.run "farm validate haybales right good.in"
    assert.same({ 2, "good.in: valid\n" }, { status, out })
    helpers.contains(err, "right: haybales: line 1")
  end)

  it("generates tests, and replaces nothing without --force", function()
    assert.equal(
      0,
      (shell.run "farm generate seals --cases 3 --moves 4 -o a/b && farm validate seals a/b/*.in")
    )
    assert.equal(0, (shell.run "farm test seals a/b"))
    assert.equal(shell.get "a/b/2.in", (select(2, shell.run "farm generate seals --seed 2 --moves 4")))
    shell.put("mine/2.out", "mine")
    assert.equal(2, (shell.run "farm generate haybales --cases 2 -o mine"))
    assert.same({ 0, "2.out\nmine", "" }, { shell.run "ls mine; cat mine/2.out" })
    assert.equal(
      "1.in\n1.out\n2.in\n2.out\n",
      (select(2, shell.run "farm generate haybales --cases 2 -o mine --force; ls mine"))
    )
  end)

  it("shows a picture, with no colour in a pipe", function()
    local status, out = shell.run "farm show haybales good.in"
    assert.same({ 0 }, { status, out:find "\27" })
    assert.same({ 0, "", "" }, { shell.run "farm show haybales good.in --svg out.svg" })
    helpers.contains(shell.get "out.svg", "<svg")
    status, out = shell.run "echo LRB | farm show buckets"
    assert.same({ 1, "LRB" }, { status, out:match "LRB" })
  end)
end)
