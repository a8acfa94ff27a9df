-- farm.field against textbook A* and Dijkstra's search in C, on maps that this makes, or on the Moving AI
-- files in the folder that MAPS names.
local baselines = require "baselines"
local farm = require "farm"
local maps = require "spec.bench.maps"
local measure = require "spec.bench.measure"

local FLOWS = 4

local function distances(field, trips)
  local total = 0
  for _, trip in ipairs(trips) do
    total = total + field:distance(trip[1], trip[2], trip[3], trip[4])
  end
  return total
end

local into = { into = {} }
local function paths(field, trips)
  for _, trip in ipairs(trips) do
    assert(field:path(trip[1], trip[2], trip[3], trip[4], into))
  end
end

local function flows(field, trips)
  local options = {}
  return function()
    for i = 1, FLOWS do
      options.into = field:flow({ { row = trips[i][1], col = trips[i][2] } }, options)
    end
  end
end

local ROWS = {
  { "field-4-distance", 35, distances },
  { "field-4-path", 20, paths },
  { "field-8-distance", 50, distances, diagonal = true },
  { "field-8-path", 35, paths, diagonal = true },
  { "field-4-costs", 3, distances, costs = true },
  { "field-8-costs", 2, distances, diagonal = true, costs = true },
  { "field-4-flow", 6, flow = true },
  { "field-8-flow", 3, diagonal = true, flow = true },
}

-- The baseline's total and time, which two rows may share.
local function baseline_of(map, row, rows)
  local key, width, ends = ("%s %s %s"):format(row.diagonal, row.costs, row.flow), #rows[1], {}
  for i, trip in ipairs(map.trips) do
    if not row.flow or i <= FLOWS then
      ends[2 * i - 1] = math.floor((trip[1] - 1) * width + trip[2] - 1)
      ends[2 * i] = row.flow and -1 or math.floor((trip[3] - 1) * width + trip[4] - 1)
    end
  end
  map[key] = map[key]
    or {
      measure.best(function()
        return baselines.search(table.concat(rows), width, row.diagonal, ends)
      end, 0),
    }
  return map[key][1], map[key][2]
end

local function ratio_on(map, row)
  local rows = row.costs and maps.with_patches(map.rows) or map.rows
  local field = farm.field(
    rows,
    { open = ".~", costs = row.costs and { ["~"] = 3 }, diagonal = row.diagonal and "no_corners" }
  )
  local slow, expected = baseline_of(map, row, rows)
  assert(
    row.flow or math.abs(distances(field, map.trips) - expected) < 1e-5 * expected,
    row[1] .. ": the answers differ"
  )
  return slow
    / measure.best(row.flow and flows(field, map.trips) or function()
      return row[3](field, map.trips)
    end)
end

return function(wanted)
  local all, print_row
  for _, row in ipairs(ROWS) do
    if wanted(row[1]) then
      all = all or (os.getenv "MAPS" or "") ~= "" and maps.in_folder(os.getenv "MAPS") or maps.made()
      local names, cells, logs = { "row", "mean", "target" }, {}, 0
      for i, map in ipairs(all) do
        local ratio = ratio_on(map, row)
        names[i + 3], cells[i], logs = map.name, ("%.1fx"):format(ratio), logs + math.log(ratio)
      end
      local mean = math.exp(logs / #all)
      print_row = print_row
        or measure.table("farm.field against A* and Dijkstra's search", table.unpack(names))
      print_row(
        row[1],
        ("%.1fx"):format(mean),
        (mean < row[2] and "MISSED " or "") .. row[2] .. "x",
        table.unpack(cells)
      )
    end
  end
end
