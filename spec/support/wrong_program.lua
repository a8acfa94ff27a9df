-- A contestant's program with the named mistake: wrong_program.lua NAME < input
local root = dofile(arg[0]:match "^(.*)/" .. "/../../tools/checkout.lua")
package.path = root .. "/?.lua;" .. package.path
for _, mistake in ipairs(require "spec.oracles.mistakes") do
  if mistake[2] == arg[1] then print(mistake[3](require("farm").parse(mistake[1], io.read "*a"))) end
end
