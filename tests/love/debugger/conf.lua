function love.conf(game)
  game.identity = "skitter-debugger-test"
  game.window.width, game.window.height, game.window.vsync = 1100, 700, 0
  game.window.depth = 24
  game.modules.audio, game.modules.sound = false, false
end
