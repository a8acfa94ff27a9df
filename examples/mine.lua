--- A student's program for Trapped in the Haybales, with one bug. docs/find-the-bug.md finds it.
local bales = {}
for i = 1, io.read "*n" do
  bales[i] = { size = io.read "*n", position = io.read "*n" }
end
table.sort(bales, function(a, b)
  return a.position < b.position
end)

local trapped = 0
for gap = 1, #bales - 1 do
  local left, right = gap, gap + 1
  while bales[left] and bales[right] do
    local run = bales[right].position - bales[left].position
    if bales[left].size <= run then
      left = left - 1
    elseif bales[right].size <= run then
      right = right + 1
    else
      trapped = trapped + bales[gap + 1].position - bales[gap].position
      break
    end
  end
end
print(trapped)
