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
    ["farm.cli.case"] = "lua/farm/cli/case.lua",
    ["farm.cli.check"] = "lua/farm/cli/check.lua",
    ["farm.cli.console"] = "lua/farm/cli/console.lua",
    ["farm.cli.disk"] = "lua/farm/cli/disk.lua",
    ["farm.cli.flags"] = "lua/farm/cli/flags.lua",
    ["farm.cli.generate"] = "lua/farm/cli/generate.lua",
    ["farm.cli.main"] = "lua/farm/cli/main.lua",
    ["farm.cli.program"] = "lua/farm/cli/program.lua",
    ["farm.cli.report"] = "lua/farm/cli/report.lua",
    ["farm.cli.show"] = "lua/farm/cli/show.lua",
    ["farm.cli.solve"] = "lua/farm/cli/solve.lua",
    ["farm.cli.stress"] = "lua/farm/cli/stress.lua",
    ["farm.cli.test"] = "lua/farm/cli/test.lua",
    ["farm.cli.validate"] = "lua/farm/cli/validate.lua",
    ["farm.cli.verdict"] = "lua/farm/cli/verdict.lua",
  },
  install = { bin = { farm = "lua/bin/farm" } },
}
