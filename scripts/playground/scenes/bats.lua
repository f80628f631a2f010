-- Bats that roost under the keep's roof.
local Walker = require "playground.player.walker"
local levels = require "playground.levels"
local vec = require "skitter.vec"

local STOPS = { { -12, 0, -3.5 }, { -7, 0, -8 }, { -17, 0, -9 }, { -12, 0, -6 } }
local ROOSTS = { { -19, 4, -13 }, { -15, 4, -11 }, { -10, 4, -13 }, { -6, 4, -11 } }

---@param script string
---@return playground.Scene
return function(script)
  ---@param session playground.Session
  local function populate(session)
    local player = Walker.new(session, STOPS, 2)
    session.spawner:add(script, function()
      for _, position in ipairs(ROOSTS) do
        session.spawner:spawn(script, { position = position })
      end
    end)
    return player
  end

  return {
    title = "Bats",
    blurb = "They sleep on the ceiling. Press Q to make a noise, and they wake and swoop.",
    overlays = { "paths", "curves", "labels" },
    shot = { yaw = 8, pitch = 5, distance = 20, centre = vec(-13, 2.6, -9), follow = 0.15 },
    scripts = { script },
    is_portable = true,
    map = levels.keep,
    populate = populate,
  }
end
