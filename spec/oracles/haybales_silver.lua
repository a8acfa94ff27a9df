-- Tries each amount of hay on each bale, and lets the cow loose. Returns the least that holds her, or -1,
-- and the set of the bales on which it does.
local function is_trapped(bales, start)
  local standing = {}
  for i, bale in ipairs(bales) do
    standing[i] = bale
  end
  while true do
    local left, right
    for i, bale in pairs(standing) do
      if bale[2] < start and (not left or bale[2] > bales[left][2]) then left = i end
      if bale[2] > start and (not right or bale[2] < bales[right][2]) then right = i end
    end
    if not (left and right) then return false end
    local run = bales[right][2] - bales[left][2]
    if bales[left][1] >= run and bales[right][1] >= run then return true end
    standing[bales[left][1] < run and left or right] = nil
  end
end

return function(road, most)
  for hay = 0, most do
    local chosen = {}
    for i, bale in ipairs(road.bales) do
      bale[1] = bale[1] + hay
      chosen[i] = is_trapped(road.bales, road.start) or nil
      bale[1] = bale[1] - hay
    end
    if next(chosen) then return hay, chosen end
  end
  return -1, {}
end
