function love.conf(game)
  game.identity = "skitter-version12-test"
  game.window.width, game.window.height, game.window.vsync, game.window.depth = 1000, 640, 0, 24
  game.modules.audio, game.modules.sound = false, false
end
