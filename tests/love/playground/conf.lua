dofile(os.getenv "SKITTER_ROOT" .. "/scripts/playground/conf.lua")
local usual = love.conf

function love.conf(game)
  usual(game)
  game.identity, game.window.vsync = "skitter-playground-test", 0
end
