--- Turns text as people save it into plain ASCII, where it can. Each character becomes one character,
--- so lines and columns stay where they were.
local core = require "farm.core"

local REPLACEMENT = "\239\191\189"

---@param code integer below 65536
---@return string
local function utf8_of(code)
  local low, middle = 128 + code % 64, math.floor(code / 64)
  if code < 128 then return string.char(code) end
  if code < 2048 then return string.char(192 + middle, low) end
  return string.char(224 + math.floor(middle / 64), 128 + middle % 64, low)
end

local PLAIN = { [utf8_of(0x2212)] = "-", [utf8_of(0xD7)] = "x" }
for _, space in ipairs { 0xA0, 0x2007, 0x202F, 0x3000 } do
  PLAIN[utf8_of(space)] = " "
end
for full_width = 0xFF01, 0xFF5E do
  PLAIN[utf8_of(full_width)] = string.char(full_width - 0xFEE0)
end

---@param text string without its mark
---@param big_endian boolean
---@return string
local function from_utf16(text, big_endian)
  local characters = setmetatable({}, {
    __index = function(known, unit)
      local first, second = unit:byte(1, 2)
      local code = second and (big_endian and first * 256 + second or second * 256 + first)
      -- No puzzle has a use for a surrogate pair.
      if not code or (code >= 0xD800 and code < 0xE000) then return REPLACEMENT end
      known[unit] = utf8_of(code)
      return known[unit]
    end,
  })
  return (text:gsub("..?", characters))
end

---@param bytes string one character, or stray bytes
---@return string?
local function plain(bytes)
  -- Windows-1252 writes a no-break space as this byte alone.
  return PLAIN[bytes] or (not bytes:find "[^\160]" and (" "):rep(#bytes)) or nil
end

---@param text string
---@return string
local function without_ctrl_z(text)
  local last = #text
  while last > 0 and text:find("^[ \t\r\n]", last) do
    last = last - 1
  end
  return text:byte(last) == 26 and text:sub(1, last - 1) or text
end

---@param text string
---@return string
return function(text)
  if not core.is_ascii(text) then
    local mark = text:sub(1, 2)
    if mark == "\255\254" or mark == "\254\255" then text = from_utf16(text:sub(3), mark == "\254\255") end
    text = text:gsub("^\239\187\191", ""):gsub("[\128-\255][\128-\191]*", plain)
  end
  return without_ctrl_z(text)
end
