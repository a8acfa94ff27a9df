local shrink = require "farm.shrink"
local variables = require "farm.puzzles.gets_even.variables"

---@param random farm.Random
---@param count integer
---@return farm.Values
local function generate(random, count)
  local lists, usual_bound = {}, random:pick { 4, 20, 300 }
  local bound, signs = math.max(usual_bound, 3 * count), random:pick { { 1, -1 }, { 1, -1 }, { -1 }, { 1 } }
  for _, name in ipairs(variables.CONTEST) do
    -- A list of one parity is what makes a factor always odd.
    local list, seen, parity = {}, {}, random:chance(40) and random:pick { 0, 1, 1 }
    while #list < count do
      local magnitude = random:chance(10) and bound or random:int(0, bound)
      local value = magnitude * random:pick(signs) + 0
      if not seen[value] and (not parity or magnitude % 2 == parity) then
        list[#list + 1], seen[value] = value, true
      end
    end
    lists[name] = list
  end
  return lists
end

---@param lists farm.Values
---@return farm.Values[]
local function simpler(lists)
  local candidates = {}
  ---@param name string
  ---@param list integer[]
  local function add(name, list)
    local changed = {}
    for other, its_list in pairs(lists) do
      changed[other] = other == name and list or its_list
    end
    candidates[#candidates + 1] = changed
  end
  for _, name in ipairs(variables.CONTEST) do
    for _, span in ipairs(shrink.spans(#lists[name])) do
      add(name, shrink.without(lists[name], span))
    end
  end
  for _, name in ipairs(variables.CONTEST) do
    for i, value in ipairs(lists[name]) do
      local size, sign = math.abs(value), value < 0 and -1 or 1
      for _, smaller in ipairs { 0, 1, -1, 2 * sign, size, sign * (2 * math.floor(size / 4) + size % 2) } do
        if math.abs(smaller) < size or smaller > value and smaller == size then
          local list = shrink.without(lists[name], { i, i })
          table.insert(list, i, smaller + 0)
          add(name, list)
        end
      end
    end
  end
  return candidates
end

---@type farm.Cases
return {
  size_range = { 1, 1428571 },
  sizes = { 1, 1, 2, 3, 5, 10, 20 },
  generate = generate,
  shrink = simpler,
}
