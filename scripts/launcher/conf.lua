---@diagnostic disable: duplicate-set-field
love.filesystem.setRequirePath "?.lua;?/init.lua;skitter/data/?.lua;skitter/data/?/init.lua"

---@param game table
function love.conf(game)
  local words = love.arg.parseGameArguments(arg)
  require("skitter.cli.love_launcher").configure(game, words[1] and words or { "play" })
end
