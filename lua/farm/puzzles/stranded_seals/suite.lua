local grids = require "farm.grids"

local SAMPLES = {
  "#######################/####D#############*k###/#######################",
  "a#####b/#####d#/##l*###/###m#p#/#D#.#c#",
  "###..................###/l*##########v#########D#/###..................###",
}

--- Icebergs without the sea round them, with / between rows. Each has so few positions that a plain
--- breadth-first search is quick.
local BOARDS = {
  { "right", "The smallest iceberg needs one slide, to the right.", "D*a" },
  { "left", "One slide to the left is enough, and the helper is called d.", "d*#D" },
  { "up", "One slide up is enough, and the helper is called z.", "z/*/#/D" },
  { "down", "One slide down is enough, and the helper is called u.", "#D/#*/#u" },
  { "two-slides", "The father slides twice.", "D##a/##*#/##b#" },
  { "helper-first", "A helper must slide into place before the father does.", "###a/D#*#/####/###b" },
  { "passing-over", "Sliding across the transmitter is no win.", "#b##d/a##*#/##c#D/#####" },
  {
    "helper-on-the-transmitter",
    "The transmitter is ordinary ice for a helper, who may rest on it.",
    "Dd##/#*#b/ca##",
  },
  {
    "helper-passes-over",
    "Helpers cross the transmitter, and one of them moves twice.",
    "#####/baD##/##*#c/#d###",
  },
  {
    "helper-stays-on-it",
    "A helper rests on the transmitter, and must leave it again.",
    "d####D/c###*b/#####a",
  },
  { "father-blocks", "A helper stops against the father.", "###./cD##/#d##/#*##/ba##" },
  { "drowning", "A helper must drown to clear the way.", "#####.#/##b####/.###a##/c*#d#D#" },
  { "two-drownings", "Two helpers must drown, one after the other.", "..#.#../a*b#c#D" },
  { "drowning-on-the-way", "A drowning is one step of a longer route.", "##.##/#####/###cd/###*#/ba##D" },
  { "hole", "A hole in the ice spoils the shorter route.", "c##b/.#*#/Da#d" },
  {
    "hole-beside-the-transmitter",
    "A seal that slides into a hole drowns there.",
    "######/c##b##/##*.##/D#d##a/######",
  },
  { "helper-twice", "The same helper must move twice.", "#b#D###/#.#####/###*###/####c##/##a.###" },
  { "taking-turns", "A helper must move after the father has.", "###a#/#####/d#*D#/##b#c" },
  { "eight-moves", "The shortest route has eight moves.", "#d#####/####a##/#D*####/#######/#b###c#" },
  { "nine-moves", "The shortest route has nine moves, on a tall iceberg.", "##bc/####/##*a/d###/###D" },
  {
    "eleven-moves",
    "The shortest route has eleven moves, among holes.",
    "###d##D/.a*####/#######/.c##b##/#######",
  },
  {
    "thirteen-moves",
    "The shortest route has thirteen moves.",
    "##d#a##/####.##/#######/##*b###/c######/###D.##",
  },
  {
    "fourteen-moves",
    "The shortest route has fourteen moves, on a small iceberg.",
    "a##b/####/##*#/####/###D/d#c#",
  },
  {
    "sixteen-moves",
    "The shortest route has sixteen moves, with six helpers.",
    "#####c#/ab#####/#######/e######/.######/#.#*fD#/###d###",
  },
  {
    "twenty-two-moves",
    "The shortest route has twenty-two moves.",
    "e####aD/#######/###*##./.####d#/#######/######c/#b#####",
  },
}

--- The file, with sea all round. `stretch` puts that much bare ice before the first row and column.
---@param iceberg string
---@param stretch? integer[] rows and columns
---@return string[]
local function afloat(iceberg, stretch)
  local rows, down, across =
    grids.rows((iceberg:gsub("/", "\n"))), stretch and stretch[1] or 0, stretch and stretch[2] or 0
  local height, width = #rows + down + 2, #rows[1] + across + 2
  return grids.build(height, width, function(row, col)
    if row == 1 or col == 1 or row == height or col == width then return "." end
    local cell = grids.at(rows, row - down - 1, col - across - 1)
    return cell == "" and "#" or cell
  end)
end

---@param suite farm.SuiteMaker
return function(suite)
  for _, iceberg in ipairs(SAMPLES) do
    suite.sample(suite.problem.puzzle.format(afloat(iceberg)))
  end
  for _, test in ipairs(BOARDS) do
    suite.add(test[1], test[2], afloat(test[3]))
  end
  local idle = "abcdefghijklmnopqrstuvw/......................./"
  suite.add(
    "every-helper",
    "All twenty-six helpers are there, and the last one matters.",
    afloat(idle .. "xy.D#################*z")
  )
  suite.add(
    "crowd",
    "Twenty-six helpers stand about, and one must slide into place.",
    afloat(
      idle
        .. "x##z###################/D#*####################/#######################/###y###################"
    )
  )
  local long = ("#"):rep(45)
  suite.add(
    "long-slides",
    "Slides are dozens of cells long.",
    afloat(("%s##a/D%s*#/%s###/%s##b"):format(long, long, long, long))
  )
  suite.add(
    "wide",
    "The seals stand far to the right, on a wide board.",
    afloat("#####/baD##/##*#c/#d###", { 0, 73 })
  )
  suite.add(
    "tall",
    "The seals stand far down, on a tall board.",
    afloat("###a#/#####/d#*D#/##b#c", { 74, 0 })
  )
  suite.add("large", "The board is large both ways.", afloat("c##b/.#*#/Da#d", { 35, 44 }))
end
