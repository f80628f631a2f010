function love.conf(game)
  game.identity = "skitter-docs-test"
  game.window.vsync, game.window.depth = 0, 24
  game.modules.audio, game.modules.sound = false, false
end
