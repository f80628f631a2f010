function love.conf(game)
  game.identity = "skitter-reload-test"
  game.window.width, game.window.height, game.window.vsync = 320, 240, 0
  game.modules.audio, game.modules.sound = false, false
end
