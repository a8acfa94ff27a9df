rockspec_format = "3.0"
package = "farm-cli"
version = "dev-1"
source = { url = "git+file://." }
description = {
  summary = "The farm command: solve, judge, stress-test, generate and draw",
  license = "MIT",
}
dependencies = { "lua >= 5.1, < 5.6", "farm", "argparse >= 0.7", "luafilesystem", "dkjson", "luv" }
build = {
  type = "builtin",
  copy_directories = {},
  modules = {
    ["farm.cli.check"] = "lua/farm/cli/check.lua",
    ["farm.cli.console"] = "lua/farm/cli/console.lua",
    ["farm.cli.flags"] = "lua/farm/cli/flags.lua",
    ["farm.cli.generate"] = "lua/farm/cli/generate.lua",
    ["farm.cli.grade"] = "lua/farm/cli/grade.lua",
    ["farm.cli.judging"] = "lua/farm/cli/judging.lua",
    ["farm.cli.main"] = "lua/farm/cli/main.lua",
    ["farm.cli.pages"] = "lua/farm/cli/pages.lua",
    ["farm.cli.protocols"] = "lua/farm/cli/protocols.lua",
    ["farm.cli.report"] = "lua/farm/cli/report.lua",
    ["farm.cli.save"] = "lua/farm/cli/save.lua",
    ["farm.cli.show"] = "lua/farm/cli/show.lua",
    ["farm.cli.solve"] = "lua/farm/cli/solve.lua",
    ["farm.cli.stress"] = "lua/farm/cli/stress.lua",
    ["farm.cli.test"] = "lua/farm/cli/test.lua",
    ["farm.cli.validate"] = "lua/farm/cli/validate.lua",
    ["farm.judge.case"] = "lua/farm/judge/case.lua",
    ["farm.judge.class"] = "lua/farm/judge/class.lua",
    ["farm.judge.disk"] = "lua/farm/judge/disk.lua",
    ["farm.judge.java"] = "lua/farm/judge/java.lua",
    ["farm.judge.languages"] = "lua/farm/judge/languages.lua",
    ["farm.judge.pool"] = "lua/farm/judge/pool.lua",
    ["farm.judge.program"] = "lua/farm/judge/program.lua",
    ["farm.judge.search"] = "lua/farm/judge/search.lua",
    ["farm.judge.tests"] = "lua/farm/judge/tests.lua",
    ["farm.judge.verdict"] = "lua/farm/judge/verdict.lua",
    ["farm.judge.workspace"] = "lua/farm/judge/workspace.lua",
    ["farm.judge.monitor"] = {
      incdirs = { "csrc" },
      sources = {
        "csrc/judge/monitor.c",
      },
    },
  },
  install = { bin = { farm = "lua/bin/farm" } },
}
