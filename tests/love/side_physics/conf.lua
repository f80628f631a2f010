function love.conf(game)
  game.modules.window, game.modules.graphics, game.modules.audio = false, false, false
end
