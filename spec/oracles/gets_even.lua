-- Tries every assignment. `evaluate` takes a table of values. Returns the count for each remainder.
return function(lists, evaluate, modulus)
  local counts, values = {}, {}
  for remainder = 0, modulus - 1 do
    counts[remainder] = 0
  end
  local function assign(name)
    if not name then
      local remainder = evaluate(values) % modulus
      counts[remainder] = counts[remainder] + 1
      return
    end
    for _, value in ipairs(lists[name]) do
      values[name] = value
      assign((next(lists, name)))
    end
  end
  assign((next(lists)))
  return counts
end
