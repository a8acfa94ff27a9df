-- Runs busted under this very interpreter, on this checkout. `make test` starts it.
require "busted.runner" { standalone = false }
