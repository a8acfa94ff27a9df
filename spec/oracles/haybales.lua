-- Lets a cow loose in each gap. Returns the trapped length, and the merged intervals.
return function(bales)
  local road, length, intervals = {}, 0, {}
  for i, bale in ipairs(bales) do
    road[i] = { size = bale[1], position = bale[2] }
  end
  table.sort(road, function(a, b)
    return a.position < b.position
  end)
  for gap = 1, #road - 1 do
    local left, right = gap, gap + 1
    while road[left] and road[right] do
      local run = road[right].position - road[left].position
      if road[left].size < run then
        left = left - 1
      elseif road[right].size < run then
        right = right + 1
      else
        local from, to, last = road[gap].position, road[gap + 1].position, intervals[#intervals]
        if last and last.to == from then
          last.to = to
        else
          intervals[#intervals + 1] = { from = from, to = to }
        end
        length = length + to - from
        break
      end
    end
  end
  return length, intervals
end
