function love.conf(game)
  require "playground.window"(game)
  game.identity, game.window.vsync = "skitter-film", 0
  game.window.width, game.window.height = 1600, 840
end
