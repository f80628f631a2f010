---@diagnostic disable: duplicate-set-field
---@param game table
function love.conf(game)
  game.identity = "skitter-platformer"
  game.window.title = "skitter: platformer"
  game.window.width, game.window.height = 1280, 704
  game.window.msaa = 4
end
