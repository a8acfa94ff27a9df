---@param settings table
function love.conf(settings)
  settings.window.title, settings.window.width, settings.window.height = "Cows", 720, 432
  settings.modules.audio = false
end
