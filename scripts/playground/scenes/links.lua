-- Wardens go round the terrace both ways, by a ladder, a teleporter and a door.
local SwingDoor = require "playground.swing_door"
local Walker = require "playground.player.walker"
local levels = require "playground.levels"
local vec = require "skitter.vec"

local WEST_YARD, EAST_YARD = { -8, 0, 2.5 }, { 7.5, 0, 1 }
local WEST_TERRACE, EAST_TERRACE = { -8, 3, -6.5 }, { 5, 3, -6.5 }
local ROUNDS = {
  { WEST_TERRACE, EAST_TERRACE, EAST_YARD, WEST_YARD },
  { WEST_YARD, EAST_YARD, EAST_TERRACE, WEST_TERRACE },
}
local STOPS = { { -2, 0, 6.5 }, { -9, 0, 6 } }

-- The door is locked for the last 7 s of every 20.
local LOCK = { period = 20, after = 13 }

---@param world skitter.World
---@return skitter.Fixture door
local function add_links(world)
  world:add_link {
    kind = "ladder",
    from = { -4, 0, -2.5 },
    to = { -4, 3, -3.6 },
    both_ways = true,
    duration = 2,
    capacity = 1,
  }
  world:add_link {
    kind = "teleporter",
    from = { 9, 3, -6 },
    to = { 9, 0, 4.5 },
    both_ways = true,
    duration = 0,
  }
  -- The obstacle shuts the doorway to all but those who take the link through it.
  world:add_obstacle { min = { 1.9, 0, 0.2 }, max = { 2.1, 2.3, 1.8 } }
  return assert(world:add_link {
    kind = "door",
    from = { 0.8, 0, 1 },
    to = { 3.2, 0, 1 },
    both_ways = true,
    capacity = 1,
    manual = true,
  })
end

---@param script string
---@return playground.Scene
return function(script)
  ---@param session playground.Session
  local function populate(session)
    local door = add_links(session.world)
    table.insert(session.props, SwingDoor.new(door, vec(2, 0, 0.2), LOCK))
    local player = Walker.new(session, STOPS, 4)
    session.spawner:add(script, function()
      for i = 1, 4 do
        for side, position in ipairs { { -12 + 1.5 * i, 0, i }, { -3 + 2 * i, 3, -7 } } do
          local memory = { route = ROUNDS[side], lock = LOCK }
          session.spawner:spawn(script, { position = position, memory = memory }, "guard")
        end
      end
    end)
    return player
  end

  return {
    title = "Links",
    blurb = "A ladder for one at a time, a teleporter, and a door that is locked while red.",
    overlays = { "paths" },
    shot = { yaw = 40, pitch = 33, distance = 37, centre = vec(2.5, 0, 0.5), follow = 0.1 },
    scripts = { script },
    map = levels.terrace,
    populate = populate,
  }
end
