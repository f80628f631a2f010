---@param game table
function love.conf(game)
  game.identity = "skitter-stealth"
  game.window.title = "Night watch"
  game.window.width, game.window.height, game.window.msaa = 960, 672, 4
  game.modules.audio, game.modules.sound = false, false
end
