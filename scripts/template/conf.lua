---@diagnostic disable: duplicate-set-field
---@param game table
function love.conf(game)
  game.identity = "my-game"
  game.window.title = "My game"
  game.window.width, game.window.height = 960, 640
  game.window.msaa = 4
end
