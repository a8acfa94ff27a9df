local common = require "spec.bench.sweeps.common"
local grids = require "farm.grids"
local inputs = require "spec.bench.inputs"

local ALPHABET, SIDE = common.ALPHABET, 1000

local function solve(rows, word, cipher, explain)
  return common.on_grid("moocryption", rows, { word = word, cipher = cipher, explain = explain })
end

local function noise(side, letters)
  return inputs.letters(1, side, side, ALPHABET:sub(1, letters or 26))
end

-- A random square of `period` cells a side, over and over.
local function tiled(period)
  local tile = noise(period)
  return grids.build(SIDE, SIDE, function(row, col)
    return grids.at(tile, row % period + 1, col % period + 1)
  end)
end

local WORDS = { ALPHABET, ("MOO"):rep(21) }
for word in
  ("OO MO MOO OOM MOM COW NOON MOON FARM BESSIE SHEEP FARMS FARMER PYTHON HAYBALES BLACKSMITH"):gmatch "%a+"
do
  table.insert(WORDS, #WORDS - 1, word)
end

return function(sweep)
  sweep("sweep-moo-width", common.WIDTHS, function(width)
    return solve(inputs.noise(1, math.floor(2 ^ 20 / width), width, ALPHABET))
  end)
  sweep("sweep-moo-cipher", { "derangement", "any", "none" }, function(cipher)
    return solve(noise(SIDE), "MOO", cipher)
  end)
  sweep("sweep-moo-explain", { false, true }, function(explain)
    return solve(noise(SIDE), "MOO", nil, explain)
  end)
  sweep("sweep-moo-form", common.FORMS, function(form)
    return common.in_form("moocryption", noise(SIDE), form)
  end)

  for _, letters in ipairs { 1, 2, 4, 8, 26 } do
    sweep("sweep-moo-words-" .. letters, WORDS, function(word)
      return solve(noise(SIDE, letters), word)
    end)
  end
  sweep("sweep-moo-words-plain", WORDS, function(word)
    return solve(
      noise(SIDE, 2),
      word:gsub(".", function(c)
        return c:byte() % 2 == 0 and "A" or "B"
      end),
      "none"
    )
  end)
  for _, word in ipairs { "MOO", "COW", "FARM", "FARMER", "FARMS", "PYTHON" } do
    sweep("growth-moo-" .. word:lower(), { 16, 32, 64, 96, 128, 192, 256, 512, 1024, 2048 }, function(side)
      return solve(noise(side), word)
    end)
    sweep("sweep-moo-letters-" .. word:lower(), { 1, 2, 3, 4, 5, 6, 8, 12, 18, 26 }, function(letters)
      return solve(noise(SIDE, letters), word)
    end)
  end
  for _, word in ipairs { "FARMS", "HAYBALES", "BLACKSMITH" } do
    sweep("sweep-moo-period-" .. word:lower(), { 5, 26, 100, 250, 500, 700, 1000 }, function(period)
      return solve(tiled(period), word)
    end)
  end
end
