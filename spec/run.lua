-- Runs busted under this very interpreter, on this checkout. `make test` starts it.
dofile "tools/checkout.lua"
package.path = "./?.lua;" .. package.path
require "busted.runner" { standalone = false }
