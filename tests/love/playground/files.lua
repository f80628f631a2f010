-- Files from the command line, and dropped on the window.
local cli = require "skitter.cli"
local loading = require "playground.hud.loading"
local play_options = require "skitter.cli.play_options"

local FLOOR = "v -12 0 -9\nv -12 0 9\nv 12 0 9\nv 12 0 -9\nf 1 2 3 4\n"
local DRIFTER = [[
local ai = require "skitter.ai"
return ai.behaviour { name = "drifter", tree = ai.wander {} }
]]

local function tiled_map()
  local width, height, cells = 24, 16, {}
  for y = 1, height do
    for x = 1, width do
      local is_edge = x == 1 or y == 1 or x == width or y == height
      local is_screen = (x == 8 and y < 11) or (x == 16 and y > 5)
      cells[#cells + 1] = (is_edge or is_screen) and 1 or 0
    end
  end
  local map = [[return { orientation = "orthogonal", width = %d, height = %d,
    tilewidth = 32, tileheight = 32, tilesets = {}, layers = { { type = "tilelayer",
    name = "walls", width = %d, height = %d, encoding = "lua", data = { %s } } } }]]
  return map:format(width, height, width, height, table.concat(cells, ","))
end

local function last_notice(app)
  local list = app.session.debugger._notices.list
  return list[#list].text
end

return {
  {
    "the command line",
    function(_, user)
      local level, script = user.write("floor.obj", FLOOR), user.write("drifter.lua", DRIFTER)
      local parsed = cli.parse { "play", script, "--level", level, "--scale=2" }
      local app = user.start(play_options(parsed, ""))
      assert(select(2, app.session.world.level:bounds()).x == 24)
      assert(app.session.world:stats().behaviours.drifter.agents == 2)
    end,
  },
  {
    "a dropped script joins in, even if it must be mended first",
    function(app, user)
      user.drop(user.write("late.lua", "return ai.behaviour {"))
      assert(last_notice(app):find "late.lua:1:" and #app.session.world:agents() == 2)
      user.write("late.lua", DRIFTER)
      user.wait(0.5)
      assert(#app.session.world:agents() == 4)
    end,
  },
  {
    "a file that is no use leaves the scene playing",
    function(app, user)
      local session = app.session
      user.drop(user.write("notes.obj", "v 1 2 oops\n"))
      assert(app.session == session and last_notice(app):find "notes.obj")
      user.drop(user.write("speck.obj", "v 0 0 0\nv 0 0 0.1\nv 0.1 0 0\nf 1 2 3\n"))
      assert(app.session == session and last_notice(app):find "floor", last_notice(app))
    end,
  },
  {
    "a bake shows its progress, and Escape cancels it",
    function(app, user)
      local session, shown = app.session, {}
      local draw, clock, is_down = loading.draw, love.timer.getTime, love.keyboard.isDown
      -- Every report now seems to have been long in coming.
      local time = 0
      function love.timer.getTime()
        time = time + 1
        return time
      end
      function loading.draw(share, text)
        table.insert(shown, { share = share, text = text })
      end
      function love.keyboard.isDown(key)
        return key == "escape" and shown[#shown].share > 0
      end
      user.drop(user.write("floor.obj", FLOOR))
      loading.draw, love.timer.getTime, love.keyboard.isDown = draw, clock, is_down
      assert(shown[#shown].text:find "^Baking" and shown[#shown].share > 0)
      assert(app.session == session and last_notice(app) == loading.CANCELLED)
    end,
  },
  {
    "a dropped Tiled map gets the enemies on show, and is steered in pixels",
    function(app, user)
      user.press "1"
      user.drop(user.write("map.lua", tiled_map()))
      local session = app.session
      assert(session.world.units_per_metre == 32, "the map has not loaded")
      assert(session.world:stats().behaviours.ghoul.agents == 2)
      user.wait(3)
      user.look "tiled"
      user.press("s", 4)
      local y = session.player.entity:position().y
      assert(math.abs(y - (15 - 0.35) * 32) < 2, y)
    end,
  },
  {
    "a side view stands upright, and its player runs and jumps",
    function(_, user)
      local game = os.getenv "SKITTER_ROOT" .. "/examples/platformer/"
      local words = { "play", game .. "enemies/hopper.lua", game .. "enemies/crawler.lua" }
      local options = "--view side --walls Walls --one-way Planks --pits Spikes --level"
      for word in options:gmatch "%S+" do
        table.insert(words, word)
      end
      table.insert(words, game .. "map.tmx")
      local session = user.start(play_options(cli.parse(words), "")).session
      assert(session.world.view == "side" and #session.world:agents() == 4)
      user.wait(6)
      user.look "side"
      session.player.entity:teleport { 9.5 * 32, 12 * 32 }
      session.player:resume()
      user.press("a", 0.1)
      user.press("space", 0.2)
      user.wait(1.5)
      assert(math.abs(session.player.entity:position().y - 9 * 32) < 2)
    end,
  },
}
