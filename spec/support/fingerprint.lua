-- Prints generated inputs, answers, pictures and messages. `make check-all` compares the output
-- between Luas, builds and locales. It needs nothing but farm.
dofile "tools/checkout.lua"
assert(os.setlocale(arg[1] or "C"))
local farm = require "farm"

for _, puzzle in ipairs(farm.puzzles) do
  for seed = 1, 30 do
    local input = farm.generate(puzzle, { seed = seed ^ 9, size = seed % 10 == 0 and 40 or nil })
    local text = farm.format(puzzle, input)
    print(text, farm.solve(puzzle, puzzle == "stranded_seals" and text or text:gsub("I", "i"), nil))
    print(farm.draw(puzzle, input), (farm.draw(puzzle, input, { format = "svg" })))
    print(farm.parse(puzzle, text .. "?"))
  end
end
print(farm.format("seals", farm.generate("seals", { moves = 15 })))
print(farm.solve("palpath", (("i"):rep(60) .. "\n"):rep(60), { count = "paths" }))
print(farm.solve("trapped", "2\n4503599627370496 0\n4503599627370496 -4503599627370496"))
-- Inputs that are large enough for each kernel and search.
local letters, rocks = farm.generate("moocryption", { size = 150 }), farm.generate("buckets", { size = 150 })
for _, word in ipairs { "MOO", "COW", "PYTHON", "BESSIE", "UNCOPYRIGHTABLE" } do
  print(farm.moocryption(letters, { word = word }))
  print(farm.moocryption(table.concat(letters, "\n"):gsub("[D-Z]", "A"), { word = word }))
end
print(farm.bucket_brigade(rocks))
local winding = { "L" .. ("R..."):rep(25), ("...R"):rep(25) .. "B" }
for _ = 1, 99 do
  table.insert(winding, 2, (".R"):rep(50) .. ".")
end
print(farm.bucket_brigade(winding))
local lists = farm.generate("gets_even", { size = 500 })
for _, modulus in ipairs { 7, 31 } do
  print(farm.gets_even(lists, { expression = "(B+E)(S+E)^3 - 2(I+E)(G+E)*O + O*M^5", modulus = modulus }))
end
for _, costs in ipairs { {}, { ["."] = 2 } } do
  local field =
    farm.field(rocks, { blocked = "R", costs = costs, diagonal = "one_corner", diagonal_cost = 2 })
  local options = { ignore_ends = true }
  print(field:distance(1, 1, 100, 100, options), field:flow({ { row = 9, col = 9 } }, options):next(50, 50))
end
print(pcall(farm.haybales, { { 1.5, 1 } }))
