--- A private random generator, so that a seed means the same on every machine and every Lua.
--- It is L'Ecuyer's pair of congruential generators; all its products are exact as doubles.

---@class farm.Random
---@field private a integer
---@field private b integer
local Random = {}
Random.__index = Random

local A, B = 2147483563, 2147483399

---@param seed integer
---@return farm.Random
function Random.new(seed)
  local self =
    setmetatable({ a = math.floor(seed % (A - 1)) + 1, b = math.floor(seed / A) % (B - 1) + 1 }, Random)
  -- The generators are linear, so without this, neighbouring seeds would start alike.
  for _ = 1, 4 do
    local mixed = self:int(0, 67108863)
    self.b = (self.b + mixed * mixed) % (B - 1) + 1
  end
  return self
end

--- From `least` to `most`, which differ by less than 2^31.
---@param least integer
---@param most integer
---@return integer
function Random:int(least, most)
  self.a, self.b = self.a * 40014 % A, self.b * 40692 % B
  return least + (self.a - self.b) % (A - 1) % (most - least + 1)
end

---@param percent integer
---@return boolean
function Random:chance(percent)
  return self:int(1, 100) <= percent
end

---@generic T
---@param list T[]
---@return T
function Random:pick(list)
  return list[self:int(1, #list)]
end

--- One character of a string.
---@param characters string
---@return string
function Random:character(characters)
  local i = self:int(1, #characters)
  return characters:sub(i, i)
end

---@generic T
---@param list T[]
---@return T[] list
function Random:shuffle(list)
  for i = #list, 2, -1 do
    local j = self:int(1, i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

return Random
