-- Breadth-first search with a queue: the steps from any of `starts` to each cell, as steps[row][col].
return function(height, width, is_open, starts)
  local steps, queue = {}, {}
  for row = 1, height do
    steps[row] = {}
  end
  for i, cell in ipairs(starts) do
    queue[i], steps[cell.row][cell.col] = { cell.row, cell.col }, 0
  end
  local moves = { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } }
  for _, cell in ipairs(queue) do
    for _, move in ipairs(moves) do
      local row, col = cell[1] + move[1], cell[2] + move[2]
      if
        row >= 1
        and row <= height
        and col >= 1
        and col <= width
        and not steps[row][col]
        and is_open(row, col)
      then
        steps[row][col], queue[#queue + 1] = steps[cell[1]][cell[2]] + 1, { row, col }
      end
    end
  end
  return steps
end
