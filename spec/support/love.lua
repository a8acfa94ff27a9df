-- Added to the end of the LÖVE example by tools/check-hosts: clicks, plays, and saves a screenshot.
local play = love.update
function love.load()
  for row = 1, 12 do
    love.event.push("mousepressed", 6.5 * 36, (row - 0.5) * 36, 1)
    love.event.push("mousepressed", 13.5 * 36, (12.5 - row) * 36, 1)
  end
end

local frames = 0
function love.update()
  play(1)
  frames = frames + 1
  if frames ~= 40 then return end
  love.graphics.captureScreenshot(function(image)
    local function is_wall(row, col)
      return select(2, image:getPixel((col - 1) * 36 + 3, (row - 1) * 36 + 9)) < 0.3
    end
    -- The click that would have sealed the barn off must have been refused.
    local right = is_wall(11, 7) and not is_wall(12, 7) and is_wall(2, 14) and not is_wall(1, 14)
    local file = assert(io.open("screenshot.png", "wb"))
    file:write(image:encode("png"):getString())
    file:close()
    love.event.quit(right and 0 or 1)
  end)
end

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end
