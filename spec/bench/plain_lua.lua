-- What a Lua user would write instead: the baselines' methods in plain Lua, at sizes it can finish.
local farm = require "farm"
local inputs = require "spec.bench.inputs"
local measure = require "spec.bench.measure"

local function steps(rows, wall, from, to)
  local width = #rows[1] + 1
  local cells, distances, queue, tail =
    wall:rep(width) .. table.concat(rows, wall) .. wall:rep(width + 1), {}, {}, 1
  local goal, blocked, offsets = to.row * width + to.col, wall:byte(), { -width, width, -1, 1 }
  queue[1], distances[from.row * width + from.col] = from.row * width + from.col, 0
  for _, cell in ipairs(queue) do
    if cell == goal then return distances[cell] end
    for i = 1, 4 do
      local near = cell + offsets[i]
      if not distances[near] and cells:byte(near) ~= blocked then
        tail = tail + 1
        queue[tail], distances[near] = near, distances[cell] + 1
      end
    end
  end
end

local function moocryption(rows)
  local width, tally, most = #rows[1] + 1, {}, 0
  local text, cells = table.concat(rows, "."), {}
  for i = 1, #text do
    cells[i] = text:byte(i) ~= 46 and text:byte(i)
  end
  for _, step in ipairs { 1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width } do
    for i = 1, #text do
      local m, o = cells[i], cells[i + step]
      if m and o and o == cells[i + 2 * step] and m ~= o and m ~= 77 and o ~= 79 then
        tally[m * 128 + o] = (tally[m * 128 + o] or 0) + 1
      end
    end
  end
  for _, count in pairs(tally) do
    most = math.max(most, count)
  end
  return most
end

local function haybales(bales)
  local road, is_free, trapped = table.move(bales, 1, #bales, 1, {}), { [0] = true }, 0
  table.sort(road, function(a, b)
    return a[2] < b[2]
  end)
  for gap = 1, #road - 1 do
    local left, right = gap, gap + 1
    while not is_free[gap] do
      local run = road[right][2] - road[left][2]
      if road[left][1] < run then
        left, is_free[gap] = left - 1, is_free[left - 1]
      elseif road[right][1] < run then
        right, is_free[gap] = right + 1, right == #road
      else
        trapped = trapped + road[gap + 1][2] - road[gap][2]
        break
      end
    end
  end
  return trapped
end

local function multiples_of_7(lists)
  local counts, total = {}, 0
  for name, list in pairs(lists) do
    counts[name] = { [0] = 0, 0, 0, 0, 0, 0, 0 }
    for _, value in ipairs(list) do
      counts[name][value % 7] = counts[name][value % 7] + 1
    end
  end
  for b, bs in pairs(counts.B) do
    for e, es in pairs(counts.E) do
      for s, ss in pairs(counts.S) do
        for i, is in pairs(counts.I) do
          for g, gs in pairs(counts.G) do
            for o, os in pairs(counts.O) do
              for m, ms in pairs(counts.M) do
                if (b + e + s + s + i + e) * (g + o + e + s) * (m + o + o) % 7 == 0 then
                  total = total + bs * es * ss * is * gs * os * ms
                end
              end
            end
          end
        end
      end
    end
  end
  return total
end

local function palindromes(rows)
  local side, fronts, found, count = #rows, {}, {}, 0
  local function walk(row, col, step, half)
    half = half .. rows[row]:sub(col, col)
    if #half < side then
      walk(row + step, col, step, half)
      walk(row, col + step, step, half)
    elseif step > 0 then
      fronts[half .. row] = true
    elseif fronts[half .. row] and not found[half] then
      found[half], count = true, count + 1
    end
  end
  walk(1, 1, 1, "")
  walk(side, side, -1, "")
  return count
end

local FIRST, LAST = { row = 1, col = 1 }, { row = 512, col = 512 }

-- Each gives a size, farm's call and the plain one.
local ROWS = {
  {
    "lua-brigade",
    function()
      local rows = inputs.corners(inputs.noise(1, 512, 512, "....R"), "L", "B")
      return "512 x 512",
        function()
          return farm.bucket_brigade(rows)
        end,
        function()
          return steps(rows, "R", FIRST, LAST) - 1
        end
    end,
  },
  {
    "lua-field",
    function()
      local rows = inputs.corners(inputs.noise(1, 512, 512, ".........#"), ".", ".")
      local field = farm.field(rows, { blocked = "#" })
      return "512 x 512",
        function()
          return field:distance(FIRST, LAST)
        end,
        function()
          return steps(rows, "#", FIRST, LAST)
        end
    end,
  },
  {
    "lua-moocryption",
    function()
      local rows = inputs.noise(1, 512, 512, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
      return "512 x 512",
        function()
          return farm.moocryption(rows)
        end,
        function()
          return moocryption(rows)
        end
    end,
  },
  {
    "lua-haybales",
    function()
      local bales = inputs.bales(100000, "random")
      return "10^5",
        function()
          return farm.haybales(bales)
        end,
        function()
          return haybales(bales)
        end
    end,
  },
  {
    "lua-gets-even",
    function()
      local lists = inputs.values(500)
      return "500",
        function()
          return farm.gets_even(lists, { modulus = 7 })
        end,
        function()
          return multiples_of_7(lists)
        end
    end,
  },
  {
    "lua-strings",
    function()
      local rows = inputs.corners(inputs.noise(2, 18, 18, "AB"), "A", "A")
      return "18 x 18",
        function()
          return farm.palindromic_paths(rows)
        end,
        function()
          return palindromes(rows)
        end
    end,
  },
  {
    "lua-paths",
    function()
      local rows, options =
        inputs.corners(inputs.noise(2, 100, 100, "AAAB"), "A", "A"), { count = "paths", modulus = 1000000007 }
      return "100 x 100",
        function()
          return farm.palindromic_paths(rows, options)
        end,
        function()
          return require "spec.oracles.palindrome_routes"(rows, options.modulus)
        end
    end,
  },
}

return function(wanted)
  local print_row = measure.table("Against plain Lua", "row", "size", "farm", "Lua", "ratio")
  for _, row in ipairs(ROWS) do
    if wanted(row[1]) then
      local size, with_farm, plain = row[2]()
      local ours, answer = measure.best(with_farm)
      local theirs, expected = measure.best(plain)
      assert(answer == expected, row[1] .. ": the answers differ")
      print_row(row[1], size, measure.time(ours), measure.time(theirs), ("%.0fx"):format(theirs / ours))
    end
  end
end
