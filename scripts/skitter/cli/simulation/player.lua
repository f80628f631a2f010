-- The stand-in player. It walks in a world of its own on the same level, where nothing senses it or
-- bumps into it, and a target in the enemies' world is told where it has got to.
local floors = require "skitter.cli.level.floor"
local skitter = require "skitter"

---@class skitter.cli.Player
---@field target skitter.Target
---@field walker skitter.Agent
---@field other_islands skitter.Vec[]
---@field rest_until? number
---@field flee_until number
---@field next_noise number
local Player = {}
Player.__index = Player

-- In metres and seconds.
local WALK, SPRINT, FLEE_SECONDS = 2.5, 7, 4
local ROAM, VISIT, NOISE = 40, 6, 12
local LONGEST_REST, NOISE_EVERY = 1.5, 17

-- The share of its walks that lead towards an enemy, so that they meet on a level of any size.
local ENEMY_SHARE = 0.7
local ESCAPES_TRIED = 6

-- The share of its walks and escapes that lead to another island, so that enemies have to leap.
local ISLAND_SHARE = 0.5

---@param world skitter.World the enemies'
---@param floor skitter.cli.Floor
---@param seed integer
---@param start? skitter.Point
---@return skitter.cli.Player
function Player.new(world, floor, seed, start)
  local own_world = skitter.world { level = world.level, seed = seed + 1, watch = false }
  local on_first_island = { near = floor.point, body = floors.on_foot(floor.body) }
  local position = start or assert(own_world:random_point(on_first_island))
  local walker = assert(own_world:spawn(nil, { position = position, body = floor.body }))
  local target = world:add_target { position = walker:position() }
  local player = {
    target = target,
    walker = walker,
    flee_until = 0,
    other_islands = floor.other_islands,
    next_noise = NOISE_EVERY,
  }
  return setmetatable(player, Player)
end

---@param near skitter.Point
---@param metres number
---@return skitter.Vec?
function Player:place_near(near, metres)
  local world = self.walker.world
  local radius = metres * world.units_per_metre
  return (world:random_point { near = near, radius = radius, body = self.walker })
end

---@param goal? skitter.Vec
---@param speed number in metres a second
function Player:go_to(goal, speed)
  self.rest_until = nil
  if goal then
    self.walker:go_to(goal, { speed = speed * self.walker.world.units_per_metre })
  end
end

---@return skitter.Vec?
function Player:nearby_island()
  local walker, near = self.walker, {}
  for _, place in ipairs(self.other_islands) do
    local metres = walker:distance_to(place) / walker.world.units_per_metre
    near[#near + 1] = metres > VISIT and metres < ROAM and place or nil
  end
  return near[1] and walker:random() < ISLAND_SHARE and near[walker:random(#near)] or nil
end

function Player:wander()
  local walker, enemies = self.walker, self.target.world:agents()
  local island = self:nearby_island()
  if island then
    self:go_to(island, WALK)
  elseif enemies[1] and walker:random() < ENEMY_SHARE then
    self:go_to(self:place_near(enemies[walker:random(#enemies)]:position(), VISIT), WALK)
  else
    self:go_to(self:place_near(walker, ROAM), WALK)
  end
end

---Sprints for a while to another island, or to the farthest of a few places.
---@param attacker skitter.Agent
function Player:flee(attacker)
  local now = self.walker.world:time()
  if now < self.flee_until or not attacker:alive() then
    return
  end
  local best
  for _ = 1, ESCAPES_TRIED do
    local place = self:place_near(self.walker, ROAM)
    if place and (not best or attacker:distance_to(place) > attacker:distance_to(best)) then
      best = place
    end
  end
  self.flee_until = now + FLEE_SECONDS
  self:go_to(self:nearby_island() or best, SPRINT)
end

function Player:decide()
  local walker, now = self.walker, self.walker.world:time()
  if walker:move_status() ~= "moving" then
    self.rest_until = self.rest_until or now + LONGEST_REST * walker:random()
    if now >= self.rest_until then
      self:wander()
    end
  elseif now >= self.flee_until then
    walker:set_speed(WALK * walker.world.units_per_metre)
  end
end

---@return boolean made_noise
function Player:step()
  local walker, target = self.walker, self.target
  if not target:alive() then
    return false
  end
  self:decide()
  walker.world:step()
  target:set_position(walker:position(), walker:velocity())

  if walker.world:time() < self.next_noise then
    return false
  end
  self.next_noise = self.next_noise + NOISE_EVERY
  local radius = NOISE * target.world.units_per_metre
  target.world:noise { position = target, radius = radius, source = target }
  return true
end

return Player
