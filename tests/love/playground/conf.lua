function love.conf(game)
  require "playground.window"(game)
  game.identity, game.window.vsync = "skitter-playground-test", 0
end
