---@diagnostic disable: duplicate-set-field
local home = love.filesystem.getSource():gsub("[/\\]%.?[/\\]*$", ""):match "^.*[/\\]" or "./"

-- The playground's own modules; and in a checkout, the package and its build as a last resort.
package.path = ("%s;%s?.lua;%s?/init.lua"):format(package.path, home, home)
package.cpath = ("%s;%s../build/luajit/?.so"):format(package.cpath, home)

---@param game table
function love.conf(game)
  local words = { "play", unpack(love.arg.parseGameArguments(arg)) }
  require("skitter.cli.love_launcher").configure(game, words)
end
