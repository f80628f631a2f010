-- A squad in the keep's court, and an ambush in its hall.
local Arrows = require "playground.arrows"
local Walker = require "playground.player.walker"
local levels = require "playground.levels"
local vec = require "skitter.vec"

local tactics = {}

---@param folder string of the behaviours
---@return playground.Scene
function tactics.squad(folder)
  local soldier, archer = folder .. "soldier.lua", folder .. "archer.lua"

  ---@param session playground.Session
  local function populate(session)
    local spawner = session.spawner
    table.insert(session.props, Arrows.new(session.world))
    local player = Walker.new(session, { { -10, 0, 7 }, { -16, 0, 11 }, { -4, 0, 6 } }, 9)
    spawner:add(soldier, function()
      for i = 1, 6 do
        spawner:spawn(soldier, { position = { 2, 0, 3 + 1.4 * i }, facing = { -1, 0, 0 } }, "guard")
      end
    end)
    spawner:add(archer, function()
      for _, z in ipairs { 5.5, 10.5 } do
        spawner:spawn(archer, { position = { -20, 0, z } }, "ghoul")
      end
    end)
    return player
  end

  return {
    title = "Squad",
    blurb = "Soldiers ring you and strike two at a time. Archers shoot, or take cover.",
    overlays = { "paths", "labels", "queries" },
    shot = { yaw = 14, pitch = 42, distance = 32, centre = vec(-10, 0.5, 7) },
    scripts = { soldier, archer },
    map = levels.keep,
    populate = populate,
  }
end

---@param folder string
---@return playground.Scene
function tactics.ambush(folder)
  local lurker = folder .. "lurker.lua"

  ---@param session playground.Session
  local function populate(session)
    local stops = { { -12, 0, 6 }, { -12, 0, -9 }, { -18, 0, -9 }, { -6, 0, -9 } }
    local player = Walker.new(session, stops, 5)
    session.spawner:add(lurker, function()
      for _, x in ipairs { -17, -12, -7 } do
        local options = { position = { x, 6, -14.5 }, memory = { post = { x, 0, -8.5 } } }
        session.spawner:spawn(lurker, options, "stalker")
      end
    end)
    return player
  end

  return {
    title = "Ambush",
    blurb = "Lurkers wait overhead until you pass. Click one to see how it chose its place.",
    overlays = { "paths", "labels", "queries" },
    shot = { yaw = 8, pitch = 5, distance = 20, centre = vec(-13, 2.6, -9), follow = 0.15 },
    scripts = { lurker },
    map = levels.keep,
    populate = populate,
  }
end

return tactics
