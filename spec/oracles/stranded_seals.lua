-- Breadth-first search over whole boards, as strings. Returns a shortest route's length, or nil.
return function(rows, options)
  local width = #rows[1] + 1
  local start = ("."):rep(width) .. table.concat(rows, ".") .. ("."):rep(width + 1)
  local target = options.target and options.target.row * width + options.target.col or start:find "%*"
  start = start:gsub("%*", "#"):gsub("[a-z]", "s")
  if start:sub(target, target) == "D" then return 0 end
  local function put(board, at, piece)
    return board:sub(1, at - 1) .. piece .. board:sub(at + 1)
  end
  local queue, moves = { start }, { [start] = 0 }
  for _, board in ipairs(queue) do
    for from, seal in board:gmatch "()([Ds])" do
      for _, step in ipairs { -width, width, -1, 1 } do
        local to = from
        while board:sub(to + step, to + step) == "#" do
          to = to + step
        end
        local after = put(board, from, "#")
        if board:sub(to + step, to + step):find "[Ds]" then
          after = put(after, to, seal)
        elseif seal == "D" or options.drowning == false then
          after = board
        end
        if seal == "D" and after ~= board and to == target then return moves[board] + 1 end
        if not moves[after] then
          moves[after], queue[#queue + 1] = moves[board] + 1, after
        end
      end
    end
  end
end
