-- The playground's part of love.conf.

---@param game table
return function(game)
  local window = game.window
  window.title = "skitter playground"
  window.width, window.height, window.minwidth, window.minheight = 1280, 720, 1000, 640
  window.resizable, window.msaa = true, 4
  window.depth = love.getVersion() >= 12 or 24 -- true in LÖVE 12, and bits in 11
  for _, unused in ipairs { "audio", "sound", "joystick", "physics", "video" } do
    game.modules[unused] = false
  end
end
