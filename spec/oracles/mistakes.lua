-- Known-wrong solvers, one for each mistake that published solutions make. Each is named after the
-- case under examples/data that shows it, and returns its output file.
local Iceberg = require "farm.puzzles.stranded_seals.iceberg"
local grids = require "farm.grids"
local moocryption = require "spec.oracles.moocryption"
local palindromes = require "spec.oracles.palindromic_paths"

local function brigade(detour)
  return function(rows)
    local l, b, r = grids.find(rows, "L"), grids.find(rows, "B"), grids.find(rows, "R")
    local in_line = (l.row == b.row and b.row == r.row) or (l.col == b.col and b.col == r.col)
    return math.abs(l.row - b.row) + math.abs(l.col - b.col) - 1 + (in_line and detour or 0)
  end
end

local function moo(allows, crop)
  return function(rows)
    local most = 0
    for text, count in pairs(moocryption.texts(crop and crop(rows) or rows, 3)) do
      local m, o = text:sub(1, 1), text:sub(2, 2)
      if o == text:sub(3) and allows(m, o) then most = math.max(most, count) end
    end
    return most
  end
end

local function hay(breaks, gaps)
  return function(bales)
    local road, length = {}, 0
    for i, bale in ipairs(bales) do
      road[i] = bale
    end
    table.sort(road, function(a, b)
      return a[2] < b[2]
    end)
    for gap = 1, gaps(#road) do
      local left, right, width = gap, gap + 1, (road[gap + 1] or { 0, 0 })[2] - road[gap][2]
      road[right] = road[right] or { math.huge, 0 } -- what lies past the array
      while road[left] and road[right] do
        local run = road[right][2] - road[left][2]
        if breaks(road[left][1], run) then
          left = left - 1
        elseif breaks(road[right][1], run) then
          right = right + 1
        else
          length = length + width
          break
        end
      end
    end
    return length
  end
end

local function smaller(size, run)
  return size < run
end

local function passing_over(rows)
  local queue, seen = { { rows, "" } }, {}
  local target = grids.find(rows, "*")
  for _, state in ipairs(queue) do
    for _, name in ipairs(Iceberg.new(state[1]).names) do
      for direction in ("UDLR"):gmatch "." do
        local iceberg, route = Iceberg.new(state[1]), state[2] .. name .. "," .. direction .. "\n"
        local from, to, drowns = iceberg.seals[name], iceberg:aim(name, direction)
        if
          name == "D"
          and (from.row - target.row) * (to.row - target.row) <= 0
          and (from.col - target.col) * (to.col - target.col) <= 0
        then
          return route
        end
        iceberg:place(name, not drowns and to or nil)
        local after = iceberg:snapshot()
        if iceberg.seals.D and not seen[table.concat(after)] then
          seen[table.concat(after)], queue[#queue + 1] = true, { after, route }
        end
      end
    end
  end
end

local function halves(rows)
  local size, fronts, both, count = #rows, {}, {}, 0
  local function walk(row, col, step, text, found)
    text = text .. grids.at(rows, row, col)
    if #text == size then return found(text) end
    walk(row + step, col, step, text, found)
    walk(row, col + step, step, text, found)
  end
  walk(1, 1, 1, "", function(text)
    fronts[text] = true
  end)
  walk(size, size, -1, "", function(text)
    if fronts[text] and not both[text] then
      both[text], count = true, count + 1
    end
  end)
  return count
end

local function remainder_one(lists)
  local odd = require "spec.oracles.gets_even"(lists, function(v)
    local function is_odd(x)
      return math.fmod(x, 2) == 1 and 1 or 0
    end
    return (is_odd(v.B) + is_odd(v.I)) * (is_odd(v.G) + is_odd(v.O) + is_odd(v.E) + is_odd(v.S)) * is_odd(v.M)
  end, 2)
  return odd[0]
end

return {
  { "bucket_brigade", "rock-between", brigade(0) },
  { "bucket_brigade", "rock-beyond-the-lake", brigade(2) },
  { "stranded_seals", "passing-over-is-no-win", passing_over },
  { "moocryption", "m-may-not-stay-m", moo(function(m, o)
    return m ~= o and o ~= "O"
  end) },
  { "moocryption", "o-may-not-stay-o", moo(function(m, o)
    return m ~= o and m ~= "M"
  end) },
  {
    "moocryption",
    "m-may-stand-for-o",
    moo(function(m, o)
      return m ~= o and not (m .. o):find "[MO]"
    end),
  },
  { "moocryption", "one-letter-is-not-two", moo(function(m, o)
    return m ~= "M" and o ~= "O"
  end) },
  {
    "moocryption",
    "more-rows-than-columns",
    moo(function(m, o)
      return m ~= o and m ~= "M" and o ~= "O"
    end, function(rows)
      return grids.without(rows, { #rows[1] + 1, math.huge })
    end),
  },
  { "gets_even", "negative-odd-values", remainder_one },
  {
    "haybales",
    "size-equal-to-run",
    hay(function(size, run)
      return size <= run
    end, function(count)
      return count - 1
    end),
  },
  { "haybales", "one-bale", hay(smaller, function(count)
    return math.max(1, count - 1)
  end) },
  { "haybales", "two-bales", hay(smaller, function(count)
    return count - 2
  end) },
  {
    "palindromic_paths",
    "one-string-many-routes",
    function(rows)
      return (select(2, palindromes(rows)))
    end,
  },
  { "palindromic_paths", "halves-must-meet", halves },
}
