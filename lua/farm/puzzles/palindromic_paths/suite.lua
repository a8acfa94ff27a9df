local grids = require "farm.grids"
local letters = require "farm.puzzles.letters"
local shapes = require "farm.puzzles.palindromic_paths.shapes"

--- Small grids, with / between rows.
local BY_HAND = {
  { "two-alike", "Two routes spell one palindrome.", "AB/BA" },
  { "two-middles", "Two palindromes differ only in their middle letter.", "ZA/BZ" },
  { "corners-differ", "The first and the last letter differ, though all between them match.", "AAA/AAA/AAB" },
  { "one-letter", "Six routes spell the same string.", "ZZZ/ZZZ/ZZZ" },
  { "halves-must-meet", "Equal halves that end on different cells make no route.", "ABCD/EFGH/IJKL/DCBA" },
  {
    "inner-mismatch",
    "The corners match, but the letters next to the middle do not.",
    "ABCD/BCDE/CDEB/DEBA",
  },
  { "top-then-right", "The palindromes go along the top and down the right.", "ABCD/EFGC/HIJB/KLMA" },
  { "left-then-bottom", "The palindromes go down the left and along the bottom.", "AEHK/BFIL/CGJM/DCBA" },
  { "staircase", "The only palindrome goes through the centre.", "ABKLM/NCDOP/QRESD/TUDCV/WXYBA" },
  { "turned-half", "The second half is the first turned round, not mirrored.", "ABC/DEF/GBA" },
  { "anagrams", "Different palindromes have the same letters in another order.", "ABCX/CBXC/BXBB/XBCA" },
}

---@param suite farm.SuiteMaker
return function(suite)
  local random, least, most = suite.random, suite.limits.side[1], suite.limits.side[2]
  local counts_routes = suite.problem.options ~= nil
  local function add(name, why, side, alphabet, mirrored, forking)
    suite.add(name, why, shapes.square(random, side, alphabet, mirrored, forking))
  end
  suite.sample "4\nABCD\nBXZX\nCDXB\nWCBA\n"
  if least == 1 then suite.add("one-cell", "One letter is a palindrome.", { "Q" }) end
  for _, test in ipairs(BY_HAND) do
    suite.add(test[1], test[2], grids.rows((test[3]:gsub("/", "\n"))))
  end
  for _, side in ipairs { 4, 5, 6, 7, 10, 13 } do
    add(
      "two-letters-" .. side,
      "Two letters at random make routes part and meet again.",
      side,
      side % 2 == 0 and "AB" or "AZ",
      30
    )
  end
  local slow = " Walking every route is slow."
  if counts_routes then
    add("past-the-modulus", "The count has just passed the modulus.", 18, "A", 0)
    add("past-64-bits", "The count is past 64 bits before it is reduced.", 40, "AAAAB", 50)
    add("middling", "Sums of four remainders are past 32 bits.", 150, "AAAAAAAB", 0)
  else
    local distinct = " A weak hash of the strings collides."
    add(
      "most-strings",
      "Every half route spells a palindrome of its own, which is the greatest answer.",
      most,
      "AB",
      100,
      true
    )
    add(
      "most-strings-all-letters",
      "The greatest answer, with every letter in use." .. distinct,
      most,
      letters.ALPHABET,
      100,
      true
    )
    add(
      "most-strings-five-letters",
      "The greatest answer, with five letters." .. distinct,
      most,
      "AEMYZ",
      100,
      true
    )
    add("many-near-misses", "Very many halves have no partner." .. distinct, most, letters.ALPHABET, 90, true)
    add(
      "many-halves-few-partners",
      "Both corners have very many different halves, and few agree.",
      most,
      "ABC",
      20,
      true
    )
  end
  add("largest-one-letter", "Every route in the largest grid is a palindrome." .. slow, most, "A", 0)
  add("largest-two-letters", "The largest grid holds two letters at random." .. slow, most, "AB", 50)
  add("largest-mostly-one-letter", "Most routes share long stretches." .. slow, most, "ZZZZZZZY", 0)
  add("largest-odd-side", "The side is odd, and the grid is nearly a mirror image.", most - 1, "ABC", 90)
  add("largest-mirrored", "The largest grid mirrors itself in the middle diagonal.", most, "ABCD", 100)
  add(
    "largest-all-letters",
    "The largest grid holds every letter, and few palindromes.",
    most,
    letters.ALPHABET,
    0
  )
  local spoiled = grids.put(shapes.square(random, most, "A", 0), most, most, "B")
  suite.add("largest-last-letter", "Only the last letter spoils every route." .. slow, spoiled)
end
