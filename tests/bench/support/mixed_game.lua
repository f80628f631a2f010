-- A game with some of everything: 1,000 enemies of eight kinds, four players who run about and
-- shoot, doors that open and shut, and a designer who keeps saving a behaviour.
local ai = require "skitter.ai"
local skitter = require "skitter"

local Game = {}
Game.__index = Game

local PLAYERS, DOORS = 4, 24
local WIDEST_DOOR, TALLEST_DOOR = 3.2, 4

-- In steps. Doors swing at random, so theirs is a mean.
local FOOTSTEP, SHOT, DOOR_SWING, EDIT = 24, 150, 60, 300

local function roam(me)
  return me.world:random_point { near = me, radius = 20 } or me:position()
end

local function roam_anywhere(me)
  return me.world:random_point { near = me, radius = 20, surface = "any" } or me:position()
end

local go_roaming = ai.state {
  name = "roam",
  enter = function(me)
    me:go_to(roam(me))
    me:sleep "move"
  end,
  tick = function(me)
    return me:move_status() == "moving" and me:sleep "move" or "success"
  end,
}

local archer = ai.behaviour {
  name = "archer",
  senses = { sight = { range = 20, fov = 160 }, forget = 6 },
  tree = ai.priority {
    ai.when(function(me)
      return me:target() ~= nil
    end, ai.sequence { ai.optional(ai.timeout(3, ai.take_cover { peek = true })), ai.flank {} }),
    ai.wander { radius = 12 },
  },
}

local spider = ai.behaviour {
  name = "spider",
  body = { radius = 0.35, height = 0.7, crawl = true },
  tree = ai.priority {
    ai.sequence { ai.sees_target, ai.chase { crawl = true }, ai.wait(1) },
    ai.sequence { ai.optional(ai.crawl { to = roam_anywhere }), ai.wait(1) },
  },
}

local drone = ai.behaviour {
  name = "drone",
  body = { radius = 0.4, speed = 4, fly = true },
  tree = ai.priority {
    ai.when(ai.sees_target, ai.orbit { radius = 2.5, height = 1.5 }),
    ai.sequence { go_roaming, ai.wait(1) },
  },
}

local runner = ai.behaviour { name = "player", body = { speed = 5 }, tree = go_roaming }

local function enemies(edited_file)
  return {
    { "scripts/enemies/guard.lua", 250 },
    { edited_file, 200 },
    { archer, 100 },
    { "scripts/enemies/leaper.lua", 150 },
    { spider, 100 },
    { "scripts/enemies/stalker.lua", 50 },
    { "scripts/enemies/swarm.lua", 50 },
    { drone, 100 },
  }
end

-- The box that shuts the passage at a point, if that is narrow along x or z.
local function door_at(world, point)
  local waist = point + skitter.vec(0, 1, 0)
  local function room(direction, most)
    local hit = world:raycast(waist, waist + direction * most)
    return hit and hit.distance or most
  end
  for _, across in ipairs { skitter.vec(1, 0, 0), skitter.vec(0, 0, 1) } do
    local along = skitter.vec(across.z, 0, across.x)
    local left, right = room(-across, WIDEST_DOOR), room(across, WIDEST_DOOR)
    if left + right < WIDEST_DOOR and room(along, 2) + room(-along, 2) == 4 then
      local top = skitter.vec(0, 1 + room(skitter.vec(0, 1, 0), TALLEST_DOOR - 1), 0)
      return {
        min = point - across * left - along * 0.15,
        max = point + across * right + along * 0.15 + top,
      }
    end
  end
end

local function find_doors(world)
  local doors = {}
  for _ = 1, 20000 do
    local box = #doors < DOORS and door_at(world, world:random_point())
    for _, door in ipairs(doors) do
      box = box and box.min:distance(door.box.min) > 5 and box
    end
    doors[#doors + 1] = box and { box = box } or nil
  end
  return doors
end

function Game:save_edit(number)
  local file = assert(io.open(self.edited_file, "w"))
  file:write((self.source:gsub("pause = 1", "pause = 1." .. number, 1)))
  file:close()
end

-- The same on every Lua, and apart from the world's own.
function Game:random(count)
  self.state = self.state * 16807 % 2147483647
  return self.state % count + 1
end

function Game.new(level, seed, edited_file)
  local world = skitter.world { level = level, seed = seed }
  local self = setmetatable({ world = world, state = seed, players = {}, steps = 0 }, Game)
  self.source = assert(io.open "scripts/enemies/ghoul.lua"):read "*a"
  self.edited_file = edited_file
  self:save_edit(0)
  self.doors = find_doors(world)
  for i, door in ipairs(self.doors) do
    door.obstacle = i % 2 == 0 and world:add_obstacle(door.box) or nil
  end
  for _, kind in ipairs(enemies(edited_file)) do
    local agent
    for _ = 1, kind[2] do
      repeat
        agent = world:spawn(kind[1], { position = world:random_point() })
      until agent
    end
    world:prepare(agent)
  end
  for i = 1, PLAYERS do
    self.players[i] = world:spawn(runner, { position = world:random_point(), team = "player" })
  end
  return self
end

function Game:swing_door()
  local door = self.doors[self:random(#self.doors)]
  if door.obstacle then
    door.obstacle:remove()
    door.obstacle = nil
  else
    door.obstacle = self.world:add_obstacle(door.box)
  end
  self.world:noise { position = (door.box.min + door.box.max) / 2, radius = 10 }
end

-- What the designer does, which takes none of the game's time.
function Game:edit()
  if self.steps % EDIT == EDIT - 1 then
    self:save_edit(self.steps)
  end
end

-- The first part of a frame: the noises and the doors.
function Game:act()
  local world = self.world
  self.steps = self.steps + 1
  for i, player in ipairs(self.players) do
    local beat = self.steps + 37 * i
    if beat % SHOT == 0 or beat % FOOTSTEP == 0 then
      local radius = beat % SHOT == 0 and 25 or 6
      world:noise { position = player:position(), radius = radius, source = player }
    end
  end
  if self:random(DOOR_SWING) == 1 and self.doors[1] then
    self:swing_door()
  end
end

-- The rest of it. Gives how many reloads it saw.
function Game:update()
  local world, reloads = self.world, 0
  world:update(1 / 60)
  for event in world:events() do
    assert(event.type ~= "error", event.type == "error" and event.data.message)
    reloads = reloads + (event.type == "reloaded" and 1 or 0)
  end
  return reloads
end

return Game
