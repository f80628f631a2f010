function love.conf(game)
  game.identity = "skitter-misuse-test"
  game.window.width, game.window.height, game.window.vsync = 320, 240, 0
  game.window.depth = 24
  game.modules.audio, game.modules.sound = false, false
end
