-- Random levels, bodies, obstacles and orders, held to the rules of motion on every step.
local Level = require "spec.support.random_level"
local random_tree = require "spec.support.random_tree"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"

local AGENTS, RATE = 4, 60
local SECONDS_OF_ORDERS = 5
local WALL_TOLERANCE, SURFACE_TOLERANCE = 0.01, 0.02

-- A way counts if it has this much to spare on each side: a doorway of 1 m, for the default body.
local SPARE_ROOM = 0.1

local Game = {}
Game.__index = Game

function Game.new(seed)
  local pick = random_tree.generator(seed)
  local function between(low, high)
    return low + (high - low) * pick(10000) / 10000
  end
  local body = {
    radius = 0.2 + 0.05 * pick(8),
    climb = 0.1 + 0.05 * pick(10),
    speed = between(1.5, 9),
    acceleration = between(8, 40),
    turn_rate = between(120, 720),
  }
  local level = Level.new(between, body.climb)
  local self = setmetatable({
    seed = seed,
    pick = pick,
    between = between,
    body = body,
    level = level,
    world = skitter.world { level = level.level, seed = seed, rate = RATE },
    obstacles = {},
    before = {},
  }, Game)
  for _ = 1, AGENTS do
    assert(self.world:spawn(nil, { position = self:free_point(), body = body }))
  end
  return self
end

function Game:distance_to_agents(x, z)
  local least = math.huge
  for _, agent in ipairs(self.world:agents()) do
    local at = agent:position()
    least = math.min(least, skitter.vec(x, at.y, z):distance(at))
  end
  return least
end

function Game:free_point()
  local room = self.body.radius + 2 * SPARE_ROOM
  while true do
    local x, z = self.between(0, Level.SIDE), self.between(0, Level.SIDE)
    local low, high = self.level:heights(x, z, self.body.radius)
    local is_clear = self.level:clearance(x, z) > room and self:distance_to_agents(x, z) > 2 * room
    if is_clear and low == high then
      return skitter.vec(x, low, z)
    end
  end
end

function Game:expect(holds, agent, rule, amount)
  if not holds then
    local text = "seed %d, agent %d at %s after %.2f s: %s (%.3f)"
    local seconds = self.world:time()
    error(text:format(self.seed, agent.id, tostring(agent:position()), seconds, rule, amount), 0)
  end
end

function Game:check_place(agent)
  local at, radius = agent:position(), self.body.radius
  local overlap = radius - self.level:distance_to_solids(at.x, at.z)
  self:expect(overlap < WALL_TOLERANCE, agent, "in a solid", overlap)
  local inside = self.level:distance_to_edges(at.x, at.z)
  self:expect(inside >= 0, agent, "past the ground's edge", inside)
  local low, high = self.level:heights(at.x, at.z, radius)
  local is_tossed = self.is_rough and agent:grounded() == "air"
  local off = math.max(low - at.y, is_tossed and 0 or at.y - high)
  self:expect(off < SURFACE_TOLERANCE, agent, "off the surface", off)
end

-- A step up or down is taken at once, so on a level that has one, height does not count.
function Game:check_limits(agent)
  local at, facing, before = agent:position(), agent:facing(), self.before[agent]
  self.before[agent] = { at = at, facing = facing }
  if before then
    local reached = self.level.step and skitter.vec(at.x, before.at.y, at.z) or at
    local speed = RATE * reached:distance(before.at)
    self:expect(speed < 1.01 * self.body.speed, agent, "too fast", speed / self.body.speed)
    local chord = facing:normalized():distance(before.facing:normalized())
    local rate = RATE * math.deg(2 * math.asin(chord / 2))
    self:expect(rate < 1.01 * self.body.turn_rate, agent, "turned too fast", rate)
  end
end

function Game:step()
  self.world:step()
  for _, agent in ipairs(self.world:agents()) do
    self:check_place(agent)
    if not self.is_rough then
      self:check_limits(agent)
    end
  end
end

-- Goals may be anywhere, in walls and beyond the ground too.
function Game:give_an_order(agent)
  local between, side = self.between, Level.SIDE
  local point = skitter.vec(between(-1, side + 1), agent:position().y, between(-1, side + 1))
  local orders = {
    function()
      agent:go_to(point, { closest = self.pick(2) == 1 })
    end,
    function()
      agent:go_to(self.world:agents()[(agent.id + self.pick(AGENTS - 1) - 1) % AGENTS + 1])
    end,
    function()
      agent:move(point - agent:position())
    end,
    function()
      agent:follow(skitter.spline { agent:position(), self:free_point(), point })
    end,
    function()
      agent:face(point)
    end,
    function()
      agent:stop()
    end,
  }
  orders[self.pick(#orders)]()
end

local function box_around(at, half_x, half_z)
  return { min = { at.x - half_x, -2, at.z - half_z }, max = { at.x + half_x, 4, at.z + half_z } }
end

-- These land clear of the agents.
function Game:change_obstacles()
  if #self.obstacles > 0 and self.pick(3) == 1 then
    local removed = table.remove(self.obstacles, self.pick(#self.obstacles))
    removed.fixture:remove()
    self.level:remove(removed.box)
    return
  end
  local at, half_x, half_z = self:free_point(), self.between(0.05, 1.5), self.between(0.05, 1.5)
  local reach = math.sqrt(half_x * half_x + half_z * half_z) + self.body.radius
  if self:distance_to_agents(at.x, at.z) > reach then
    local fixture = self.world:add_obstacle(box_around(at, half_x, half_z))
    table.insert(self.obstacles, { fixture = fixture, box = self.level:add_obstacle(fixture) })
  end
end

function Game:play_orders()
  for _ = 1, SECONDS_OF_ORDERS * RATE do
    if self.pick(RATE / 4) == 1 then
      self:give_an_order(self.world:agents()[self.pick(AGENTS)])
    end
    if self.pick(RATE) == 1 then
      self:change_obstacles()
    end
    self:step()
  end
end

-- Knocks, and an obstacle that lands on an agent and then slides about. These may take a body past
-- its limits, or crush it, but never into the level's own solids.
function Game:play_rough()
  local between, agents = self.between, self.world:agents()
  local box = box_around(agents[1]:position(), between(0.1, 1.5), between(0.1, 1.5))
  local obstacle, velocity = self.world:add_obstacle(box), skitter.vec(0, 0, 0)
  self.is_rough = true
  for _ = 1, SECONDS_OF_ORDERS * RATE do
    local agent = agents[self.pick(AGENTS)]
    if self.pick(RATE / 4) == 1 then
      self:give_an_order(agent)
    elseif self.pick(RATE / 2) == 1 then
      agent:push { between(-15, 15), math.max(between(-3, 3), 0), between(-15, 15) }
    elseif self.pick(RATE) == 1 then
      local min, max = obstacle:points()
      local towards = agent:position() - (min + max) / 2
      velocity = skitter.vec(towards.x, 0, towards.z) * between(0, 1.5)
    end
    obstacle:move(velocity / RATE)
    self:step()
  end
  obstacle:remove()
  for _ = 1, 2 * RATE do
    self:step()
  end
  self.is_rough = false
end

-- Those with no way, and those who have arrived, leave, so that they bar nobody's. Gives the trips.
function Game:send_everyone_home()
  local goals, trips = {}, 0
  for _, agent in ipairs(self.world:agents()) do
    local goal = self:free_point()
    if self.level:has_way(agent:position(), goal, self.body.radius + SPARE_ROOM) then
      local ordered, reason = agent:go_to(goal)
      self:expect(ordered, agent, ("%s for %s"):format(reason, tostring(goal)), 0)
      goals[agent], trips = goal, trips + 1
    else
      agent:remove()
    end
  end

  local deadline = self.world:time() + 10 + 6 * Level.SIDE / self.body.speed
  while self.world:agents()[1] do
    self:step()
    for _, agent in ipairs(self.world:agents()) do
      local status, left = agent:move_status(), agent:distance_to(goals[agent])
      if status == "arrived" then
        self:expect(left < 0.15, agent, "arrived short", left)
        agent:remove()
      else
        self:expect(status == "moving" and self.world:time() < deadline, agent, status, left)
      end
    end
  end
  return trips
end

describe("on random levels, with random bodies, obstacles and orders", function()
  it("agents keep out of solids, on the surface and in their limits, and arrive", function()
    local games, trips, breaches = seeds(25), 0, {}
    for seed = 1, games do
      local game = Game.new(seed)
      local held, breach = pcall(function()
        if seed % 2 == 0 then
          game:play_rough()
        end
        game:play_orders()
        trips = trips + game:send_everyone_home()
      end)
      if not held then
        table.insert(breaches, breach)
      end
      game.world:close()
    end
    assert(#breaches == 0, table.concat(breaches, "\n"))
    assert.is_true(trips > games, "too few trips to prove anything")
  end)
end)
