-- `make bench-seals BOARDS='a.tsv b.tsv'` prints a row of results for each way to solve each table.
--
-- A table has tab-separated columns, named in its first line: `name`, `board` (rows joined by /),
-- `shortest` (a number, <=N, none or ?), and perhaps `shortest_without_drowning` and `target`.
dofile "tools/checkout.lua"
package.path = "./?.lua;" .. package.path
local baselines = require "baselines"
local farm = require "farm"
local grids = require "farm.grids"
local measure = require "spec.bench.measure"

local function read_boards(path)
  local boards, columns = {}, nil
  for line in io.lines(path) do
    local fields, board = {}, {}
    for field in line:gmatch "[^\t\r]+" do
      fields[#fields + 1] = field
    end
    for i, name in ipairs(columns or {}) do
      board[name] = fields[i]
    end
    local row, col = (board.target or ""):match "(%d+),(%d+)"
    board.target = row and { row = tonumber(row), col = tonumber(col) }
    board.rows = board.board and grids.rows((board.board:gsub("/", "\n")))
    boards[#boards + 1], columns = board.rows and board, columns or fields
  end
  return boards
end

local function is_wrong(board, known, route, code, options)
  if not route then return code == "unsolvable" and known:find "%d" ~= nil end
  local lines = {}
  for i, move in ipairs(route) do
    lines[i] = move.seal .. "," .. move.direction
  end
  if
    known == "none"
    or not farm.check("seals", farm.format("seals", board.rows), table.concat(lines, "\n"), options)
  then
    return true
  end
  return #route < (tonumber(known) or 0)
    or (options.shortest and #route > (tonumber(known:match "%d+") or math.huge))
end

local print_row = measure.table(
  "Stranded Seals",
  "boards",
  "mode",
  "limit",
  "decided",
  "unsolvable",
  "wrong",
  "length",
  "total",
  "slowest",
  "plain BFS",
  "ratio"
)
local all_right = true

local function run(title, boards, column, shortest, limit, with_baseline)
  local decided, dead, wrong, total, slowest, plain = 0, 0, 0, 0, 0, 0
  local moves, fewest = 0, 0 -- over the boards whose shortest route is known
  for _, board in ipairs(boards) do
    local options =
      { shortest = shortest, time_limit = limit, target = board.target, drowning = column == "shortest" }
    local seconds, route, _, code = measure.once(function()
      return farm.stranded_seals(board.rows, options)
    end)
    if route or code == "unsolvable" then
      decided, slowest = decided + 1, math.max(slowest, seconds)
    end
    if route and tonumber(board[column]) then
      moves, fewest = moves + #route, fewest + tonumber(board[column])
    end
    total, dead = total + seconds, dead + (code == "unsolvable" and 1 or 0)
    local length, its_seconds = nil, 0
    if with_baseline then
      length, its_seconds = baselines.seals(table.concat(board.rows), #board.rows[1])
    end
    plain = plain + its_seconds
    wrong = wrong
      + (
        (is_wrong(board, board[column], route, code, options) or (length and route and length ~= #route))
          and 1
        or 0
      )
  end
  all_right = all_right and wrong == 0
  local mode = column ~= "shortest" and "no drowning" or shortest and "shortest" or "any route"
  print_row(
    title,
    mode,
    limit .. " s",
    decided .. "/" .. #boards,
    dead,
    wrong,
    fewest > 0 and ("%.3fx"):format(moves / fewest) or "-",
    measure.time(total),
    measure.time(slowest),
    with_baseline and measure.time(plain) or "-",
    with_baseline and ("%.0fx"):format(plain / total) or "-"
  )
end

-- What a table knows of its boards decides how they are solved.
for _, path in ipairs(arg) do
  local boards, title, known, small = read_boards(path), path:match "([^/]-)%.?%a?%a?%a?$", "", true
  for _, board in ipairs(boards) do
    known = known .. board.shortest
    small = small
      and #board.rows * #board.rows[1] <= 256
      and select(2, board.board:gsub("%l", "")) < 16
      and not board.target
  end
  if not known:find "%d" then
    run(title, boards, "shortest", false, known:find "?" and 5 or 1)
    if title == "wild32" then run(title, boards, "shortest", true, 5) end
  elseif known:find "%D" and not boards[1].shortest_without_drowning then
    run(title, boards, "shortest", false, 1)
    run(title, boards, "shortest", true, 2)
  else
    run(title, boards, "shortest", false, 5)
    run(title, boards, "shortest", true, 5, small)
    if boards[1].shortest_without_drowning then run(title, boards, "shortest_without_drowning", true, 5) end
  end
end
os.exit(arg[1] and all_right and 0 or 1)
