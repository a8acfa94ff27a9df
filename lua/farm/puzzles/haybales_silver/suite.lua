local shapes = require "farm.puzzles.haybales.shapes"

--- Adds a test and its mirror image, since the two sides are separate code in most programs.
---@param suite farm.SuiteMaker
---@param name string
---@param why string with LEFT for the side that it is about
---@param start integer
---@param bales integer[][] from left to right
local function both_ways(suite, name, why, start, bales)
  local last = math.max(start, bales[#bales][2]) + bales[1][2] - math.min(start, bales[1][2])
  local mirrored = { start = last + bales[1][2] - start, bales = shapes.mirrored(bales, last) }
  suite.add(name .. "-left", (why:gsub("LEFT", "left")), { start = start, bales = bales })
  suite.random:shuffle(mirrored.bales)
  suite.add(name .. "-right", (why:gsub("LEFT", "right")), mirrored)
end

---@param suite farm.SuiteMaker
local function by_hand(suite)
  local most = suite.limits.numbers[2]
  local function add(name, why, start, bales)
    suite.add(name, why, { start = start, bales = bales })
  end
  add("one-bale", "A lone bale cannot hold her.", 5, { { 9, 3 } })
  add("before-all", "She starts at the least position, with no bale on her left.", 1, { { 9, 3 }, { 9, 5 } })
  add(
    "after-all",
    "She starts at the greatest position, with no bale on her right.",
    most,
    { { most, 3 }, { most, 5 } }
  )
  add(
    "just-trapped",
    "Both bales are exactly as big as the run, so no hay is needed.",
    2,
    { { 2, 1 }, { 2, 3 } }
  )
  add(
    "well-trapped",
    "Both bales are bigger than need be, and the answer is not negative.",
    4,
    { { 20, 2 }, { 30, 7 } }
  )
  add(
    "trapped-further-out",
    "She breaks her neighbours, but outer bales hold as they are.",
    6,
    { { 12, 1 }, { 1, 4 }, { 5, 8 }, { 12, 12 } }
  )
  add("both-too-small", "Both bales are too small by 1, and only one may grow.", 3, { { 3, 1 }, { 3, 5 } })
  both_ways(
    suite,
    "one-more",
    "The LEFT bale is too small by 1, and the other just holds.",
    3,
    { { 3, 1 }, { 4, 5 } }
  )
  both_ways(
    suite,
    "further-is-cheaper",
    "A bale further LEFT needs less hay than her neighbour.",
    9,
    { { 9, 1 }, { 8, 4 }, { 1, 7 }, { 20, 13 } }
  )
  both_ways(
    suite,
    "nearer-is-cheaper",
    "Her LEFT neighbour needs less hay than the outermost bale.",
    12,
    { { 3, 1 }, { 1, 10 }, { 30, 13 } }
  )
  both_ways(
    suite,
    "partner-gives-way",
    "With the big LEFT bale, the run breaks the bale that held before.",
    11,
    { { 9, 1 }, { 1, 10 }, { 5, 14 }, { 16, 17 } }
  )
  both_ways(
    suite,
    "far-partner",
    "The LEFT bale's partner lies beyond two that break.",
    3,
    { { 2, 1 }, { 1, 5 }, { 3, 7 }, { 9, 10 }, { 1, 30 } }
  )
  both_ways(
    suite,
    "most-hay",
    "The LEFT bale needs the most hay that any can.",
    2,
    { { 1, 1 }, { most, most } }
  )
  add(
    "huge-near-miss",
    "Among huge numbers, both bales are too small by 1.",
    500,
    { { most - 2, 1 }, { most - 2, most } }
  )
  for round = 1, 4 do
    local bales = shapes[round % 2 == 0 and "rare_walls" or "mixed"](suite.random, 40, 9, most)
    shapes.wall(bales, 400, round <= 2 and "left" or "right")
    add(
      "forty-" .. round,
      "Forty bales give many ways to hold her, at different prices.",
      bales[20][2] + 1,
      suite.random:shuffle(bales)
    )
  end
end

---@param suite farm.SuiteMaker
local function largest(suite)
  local random, most, count = suite.random, suite.limits.numbers[2], suite.limits.bales[2]
  local function road(name, gap)
    return shapes[name](random, count, gap or math.floor(most / count), most)
  end
  local function middle(bales)
    return bales[math.floor(count / 2)][2] + 1
  end
  local slow = " Trying every pair is slow."
  local flimsy = road "flimsy"
  suite.add(
    "most-hopeless",
    "She breaks all of the most bales, whichever grows." .. slow,
    { start = middle(flimsy), bales = flimsy }
  )
  shapes.wall(flimsy, most, "right")
  both_ways(
    suite,
    "most-one-wall",
    "Only the furthest bale can be a partner to one on the LEFT." .. slow,
    middle(flimsy),
    flimsy
  )
  local nested = shapes.wall(road "nested", most, "left")
  both_ways(
    suite,
    "most-nested",
    "She breaks bales in turn, and the LEFT end is a wall." .. slow,
    middle(nested),
    nested
  )
  local half = road "flimsy"
  for i = math.floor(count / 2) + 1, count do
    half[i][1] = most - i
  end
  suite.add(
    "most-half-walls",
    "Every bale on her right is huge, and every one on her left tiny." .. slow,
    { start = middle(half), bales = half }
  )
  local walls = shapes.wall(road "rare_walls", most, "right")
  local start = middle(walls)
  suite.add(
    "most-random",
    "The most bales, in no order, with large numbers.",
    { start = start, bales = random:shuffle(walls) }
  )
end

---@param suite farm.SuiteMaker
return function(suite)
  suite.sample "5 7\n8 1\n1 4\n3 8\n12 15\n20 20\n"
  by_hand(suite)
  largest(suite)
end
