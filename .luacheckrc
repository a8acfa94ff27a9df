std = "min"
max_line_length = 120
read_globals = { "unpack", "loadstring", "setfenv", table = { fields = { "unpack" } } }
include_files = { "lua/**/*.lua", "lua/bin/farm", "examples/**/*.lua", "spec/**/*.lua", "rockspec/**/*.rockspec" }
files["spec"] = { std = "+busted" }
files["examples/neovim.lua"] = { read_globals = { "vim" } }
files["lua/farm/types.lua"] = { ignore = { "212", "241" } } -- declarations have no bodies
