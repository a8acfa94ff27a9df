std = "min"
max_line_length = 120
read_globals = { "unpack", "loadstring", table = { fields = { "unpack", "move" } } }
files["spec"] = { std = "+busted" }
files["examples/neovim.lua"] = { read_globals = { "vim" } }
files["examples/love"] = { globals = { "love" } }
files["spec/support/love.lua"] = { globals = { "love" } }
files["lua/farm/types.lua"] = { ignore = { "212", "241" } } -- declarations have no bodies
