--- A Neovim command that solves the puzzle in the current buffer, and shows why in a new window.
---
---   :luafile examples/neovim.lua
---   :Farm haybales        (in a buffer named trapped.in, just :Farm)
---
--- With farm installed for Lua 5.1, copy this into your configuration without the next line.
dofile(vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h") .. "/../tools/checkout.lua")

local farm = require "farm"

---@param puzzle string
---@return string
local function picture_of_buffer(puzzle)
  local text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
  -- The limit keeps the editor from freezing on a hard board.
  return assert(farm.draw(puzzle, assert(farm.parse(puzzle, text)), { time_limit = 2 }))
end

vim.api.nvim_create_user_command("Farm", function(command)
  local solved, result =
    pcall(picture_of_buffer, command.args ~= "" and command.args or vim.fn.expand "%:t:r")
  if not solved then return vim.notify(result, vim.log.levels.ERROR) end
  vim.cmd "new | setlocal buftype=nofile bufhidden=wipe noswapfile"
  vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.split(result, "\n"))
end, {
  nargs = "?",
  complete = function()
    return farm.puzzles
  end,
})
