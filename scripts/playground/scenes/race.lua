-- Rivals that all race one recorded lap, and a ghost of the player's own.
local Driver = require "playground.player.driver"
local Track = require "playground.levels.track"
local circuit = require "playground.levels.circuit"
local levels = require "playground.levels"
local skitter = require "skitter"

local RIVALS, SPEED, SAMPLES = 6, 19, 900

---A lap that weaves a little and slows as it climbs.
---@param track playground.Track
---@return skitter.Ghost
local function record_lap(track)
  local recorder, time = skitter.recorder(), 0
  for i = 0, SAMPLES do
    local distance = track.length * i / SAMPLES
    local position = track:at(distance, 0.4 * skitter.math.sin(8 * math.pi * i / SAMPLES))
    recorder:add(time, position, track:rotation(distance))
    time = time + track.length / SAMPLES / (SPEED - 0.4 * position.y)
  end
  return recorder:finish()
end

---@param script string
---@return playground.Scene
return function(script)
  local track = Track.new()

  ---@param session playground.Session
  local function populate(session)
    local spawner, own_ghost = session.spawner, nil
    local player = Driver.new(session, track, function(lap)
      if own_ghost and own_ghost:alive() then
        own_ghost:remove()
      end
      local memory = { lap = lap, react = false }
      own_ghost = spawner:spawn(script, { position = lap:sample(0), memory = memory }, "ghost")
    end)
    spawner:add(script, function()
      local lap = record_lap(track)
      for i = 1, RIVALS do
        local memory = { lap = lap, start = 0.7 * i, rate = 1.2 - 0.07 * i, offset = i % 2 * 2 - 1 }
        spawner:spawn(script, { position = lap:sample(memory.start), memory = memory }, "car")
      end
    end)
    return player
  end

  return {
    title = "Race",
    blurb = "Six rivals share one recorded lap and overtake each other. Record yours and race it.",
    overlays = {},
    shot = { yaw = 16, pitch = 40, distance = 107, centre = skitter.vec(-8.5, 0, 4), follow = 0 },
    keys = { { "W S", "throttle, brake" }, { "A D", "steer" }, { "G", "record a lap" } },
    scripts = { script },
    map = levels.once(function()
      return circuit(track)
    end),
    populate = populate,
  }
end
