-- Appended to a game's main.lua: plays it for a while, and says what happened and what was loaded.
-- luacheck: globals game
local play = love.update

function love.errorhandler(message)
  print(message)
  os.exit(1)
end

function love.update()
  local watchman = game.world:agents()[1]
  game.player:teleport(watchman:position() + watchman:facing() * 60)
  for _ = 1, 600 do
    play(1 / 60)
  end
  love.draw()
  print(("caught %d, notice %s"):format(game.caught, game.notice and game.notice.text or "none"))
  for line in io.lines "/proc/self/maps" do
    local path = line:match "r%-xp.- (/.*)$" or ""
    if path:find "libRecast" or path:find "libDetour" or path:find "skitter.*%.so$" then
      print("loaded " .. path)
    end
  end
  os.exit(0)
end
