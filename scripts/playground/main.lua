-- The playground: love scripts/playground [ENEMY.lua ...] [--level FILE]
---@diagnostic disable: duplicate-set-field
local home = love.filesystem.getSource():gsub("[/\\]%.?[/\\]*$", ""):match "^.*[/\\]" or "./"

-- The playground's own modules; and in a checkout, the package and its build as a last resort.
package.path = ("%s;%s?.lua;%s?/init.lua"):format(package.path, home, home)
package.cpath = ("%s;%s../build/luajit/?.so"):format(package.cpath, home)

---@param words string[]
function love.load(words)
  local options, mistake = require "playground.arguments"(words)
  if not options then
    io.stderr:write("playground: ", mistake, "\n")
    os.exit(2)
  end
  require("playground.app").new(home, options):take_callbacks()
end
