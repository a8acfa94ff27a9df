local shapes = require "farm.puzzles.haybales.shapes"

---@param suite farm.SuiteMaker
local function by_hand(suite)
  local add, most = suite.add, suite.limits.numbers[2]
  add("one-bale", "A lone bale has no gap beside it.", { { 5, 3 } })
  add("two-bales", "Two bales have one gap, which is both the first and the last.", { { 9, 2 }, { 9, 6 } })
  add("size-equals-run", "A bale as big as the run does not break.", { { 1, 1 }, { 1, 2 } })
  add("left-breaks", "The left bale is one less than the run, and lets her out.", { { 3, 1 }, { 4, 5 } })
  add("right-breaks", "The right bale is one less than the run, and lets her out.", { { 4, 1 }, { 3, 5 } })
  add(
    "any-order",
    "The bales are given neither by position nor by size.",
    { { 2, 9 }, { 1, 14 }, { 6, 3 }, { 7, 7 }, { 1, 1 } }
  )
  add(
    "tie-after-breaking",
    "After a bale breaks, the longer run just equals both walls.",
    { { 6, 1 }, { 1, 4 }, { 6, 7 } }
  )
  add(
    "gone-for-good",
    "Breaking one bale lengthens the run enough to break a wall.",
    { { 5, 1 }, { 1, 4 }, { 9, 7 } }
  )
  local zigzag = { { 10, 1 }, { 6, 3 }, { 2, 5 }, { 1, 7 }, { 4, 9 }, { 8, 11 }, { 20, 13 } }
  add("left-right-left", "She must turn back several times before she is out.", zigzag)
  add(
    "right-left-right",
    "She must turn back several times, and leaves on the right.",
    shapes.mirrored(zigzag, 13)
  )
  local pocket = { { 1, 1 }, { 2, 6 }, { 2, 8 }, { 1, 13 }, { 3, 17 }, { 3, 20 }, { 1, 26 } }
  add("pockets", "A cow from outside breaks through gaps that trap a cow who starts in them.", pocket)
  local nest = { { 30, 1 }, { 2, 5 }, { 2, 7 }, { 1, 12 }, { 3, 15 }, { 3, 18 }, { 30, 25 } }
  add("trap-in-a-trap", "Small traps lie inside a large one, and no gap counts twice.", nest)
  add(
    "equal-sizes",
    "All the bales have one size.",
    { { 3, 12 }, { 3, 1 }, { 3, 4 }, { 3, 8 }, { 3, 10 }, { 3, 20 } }
  )
  add(
    "end-gaps",
    "Only the first and the last gap trap her.",
    { { 2, 1 }, { 2, 3 }, { 1, 20 }, { 3, 40 }, { 3, 43 } }
  )
  add("widest", "The gap runs from the least position to the greatest.", { { most, 1 }, { most, most } })
  add("one-short", "Among huge numbers, a bale is too small by just 1.", { { most - 2, 1 }, { most, most } })
  add("huge-tie", "Among huge numbers, both bales just hold.", { { most - 3, 2 }, { most - 3, most - 1 } })
  add(
    "far-end",
    "Small gaps lie at the greatest positions.",
    { { 1, most }, { 2, most - 1 }, { 2, most - 3 }, { 1, most - 6 } }
  )
  for _, name in ipairs { "mixed", "ties" } do
    local bales = suite.random:shuffle(shapes[name](suite.random, 60, 5, most))
    add("sixty-" .. name, "Sixty bales stand close together, so many sizes tie with a run.", bales)
  end
end

---@param suite farm.SuiteMaker
local function largest(suite)
  local add, random, most, count = suite.add, suite.random, suite.limits.numbers[2], suite.limits.bales[2]
  local function road(name, gap)
    return shapes[name](random, count, gap or math.floor(most / count), most)
  end
  local function walled(name, ends, gap)
    return shapes.wall(road(name, gap), most, ends)
  end
  local slow = " Following each cow by herself is slow."
  add("most-random", "The most bales, at random, with large numbers.", random:shuffle(road "mixed"))
  add("most-ties", "The most bales, close together, with many ties.", random:shuffle(road("ties", 4)))
  add(
    "most-rare-walls",
    "A few large bales stand among very many tiny ones.",
    random:shuffle(road "rare_walls")
  )
  add(
    "most-walled-in",
    "Every cow breaks every bale but the two at the ends." .. slow,
    walled("flimsy", "both")
  )
  add(
    "most-exit-right",
    "Every cow leaves at the right end." .. slow,
    random:shuffle(walled("flimsy", "left"))
  )
  add(
    "most-exit-left",
    "Every cow leaves at the left end." .. slow,
    shapes.mirrored(walled("flimsy", "left"), most)
  )
  add(
    "most-nested",
    "She breaks bales left and right in turn, and stays trapped." .. slow,
    random:shuffle(walled("nested", "both"))
  )
  add(
    "most-rising",
    "Sizes rise with position, so she goes left first and then right." .. slow,
    walled("rising", "left", 2)
  )
  local falling = shapes.mirrored(walled("rising", "both"), most)
  table.sort(falling, function(a, b)
    return a[2] > b[2]
  end)
  add("most-falling", "Sizes fall with position, and the bales are given from right to left.", falling)
  local walls = road "flimsy"
  for i, bale in ipairs(walls) do
    bale[1], bale[2] =
      most, i == count and most or 1 + (i - 1) * 2 ^ math.floor(math.log(most / count) / math.log(2))
  end
  add("most-walls", "Every bale has the greatest size, and the whole road traps her.", random:shuffle(walls))
end

---@param suite farm.SuiteMaker
return function(suite)
  suite.sample "5\n8 1\n1 4\n8 8\n7 15\n4 20\n"
  by_hand(suite)
  largest(suite)
end
