-- A thousand agents in the plaza.
local Walker = require "playground.player.walker"
local levels = require "playground.levels"
local maths = require "skitter.math"
local vec = require "skitter.vec"

local COUNT, GOLDEN_ANGLE = 1000, math.pi * (3 - math.sqrt(5))
local STOPS = { { 0, 0, 12 }, { 12, 0, 0 }, { 0, 0, -12 }, { -12, 0, 0 } }

---@param script string
---@return playground.Scene
return function(script)
  ---@param session playground.Session
  local function populate(session)
    local player = Walker.new(session, STOPS, 0.2)
    session.spawner:add(script, function(body)
      for i = 1, COUNT do
        local angle, radius = i * GOLDEN_ANGLE, math.sqrt(36 + 800 * i / COUNT)
        local place = vec(maths.cos(angle), 0, maths.sin(angle)) * radius
        session.spawner:spawn(script, { position = session.world:nearest(place, { body = body }) })
      end
    end)
    return player
  end

  return {
    title = "Crowd",
    blurb = "A thousand agents, each with its own tree, sight and route. They give you room.",
    overlays = {},
    shot = { yaw = 24, pitch = 36, distance = 58, centre = vec(-1, 0, 3) },
    scripts = { script },
    map = levels.plaza,
    populate = populate,
  }
end
