-- A restless game: it spawns, removes, pushes, shuts doors, moves links, edits scripts, saves and
-- restores. Its choices come from its own seeded stream, which no restore winds back.
local skitter = require "skitter"

local Game = {}
Game.__index = Game

local KINDS = { "ghoul", "guard", "leaper", "stalker", "swarm", "sentry", "bat", "centipede" }
local PLAYERS, DOORS = 4, 6
local FIRST_DOOR_SIZE = skitter.vec(1.2, 0, 0.15)
local SECOND_DOOR_SIZE = skitter.vec(0.15, 0, 1.2)

local LINKS = {
  { kind = "ladder", duration = 0.5, capacity = 1, both_ways = true },
  { kind = "gate", duration = 0.1, manual = true, both_ways = true },
  { kind = "teleporter", duration = 0 },
}

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read "*a"
  file:close()
  return text
end

-- From 0 up to 1, the same on both VMs.
function Game:random()
  self.state = self.state * 48271 % 2147483647
  return self.state / 2147483647
end

function Game:pick(list)
  return list[1 + math.floor(self:random() * #list)]
end

function Game:new_world()
  return skitter.world { level = self.level, seed = self.seed, print_errors = false }
end

-- The middle of the largest piece of floor, going by where random points fall.
local function find_hub(world)
  local points, best, most = {}, nil, -1
  for i = 1, 20 do
    points[i] = world:random_point()
  end
  for _, from in ipairs(points) do
    local reached = 0
    for _, to in ipairs(points) do
      reached = reached + (world:find_path(from, to) and 1 or 0)
    end
    if reached > most then
      best, most = from, reached
    end
  end
  return best
end

-- Options are `level`, `seed`, `enemies`, a `folder` for scripts, and `pace`, which makes
-- everything happen that many times as often.
function Game.new(options)
  local self = setmetatable(options, Game)
  self.state, self.steps, self.done, self.sources = self.seed + 12345, 0, {}, {}
  self.world = self:new_world()
  self.places, self.door_step = {}, 0
  local hub = find_hub(self.world)
  for i = 1, 2000 do
    self.places[i] = self.world:random_point { near = hub }
  end
  for _, kind in ipairs(KINDS) do
    self.sources[kind] = read("scripts/enemies/" .. kind .. ".lua")
    self.folder:write(kind .. ".lua", self.sources[kind])
  end
  local body = { speed = 4, links = { "ladder", "gate", "teleporter" } }
  for _ = 1, PLAYERS do
    local placing = { position = self:pick(self.places), team = "player", body = body }
    assert(self.world:spawn(nil, placing))
  end
  for i = 1, self.enemies do
    self:spawn(KINDS[i % #KINDS + 1])
  end
  return self
end

function Game:spawn(kind)
  local placing = { position = self:pick(self.places), memory = { kind = kind } }
  local agent, reason = self.world:spawn(self.folder:path(kind .. ".lua"), placing)
  if not agent then
    assert(reason == "off_mesh", reason)
    self:spawn(kind)
  end
end

function Game:any_enemy()
  local agents = self.world:agents()
  return agents[PLAYERS + 1 + math.floor(self:random() * (#agents - PLAYERS))]
end

function Game:steer_players()
  for id = 1, PLAYERS do
    local player = self.world:entity(id)
    if player:link() and player:link().link_kind == "gate" then
      player:finish_link(self:random() < 0.7)
    elseif player:move_status() ~= "moving" then
      player:go_to(self:pick(self.places))
    end
  end
end

function Game:replace()
  local enemy = self:any_enemy()
  local kind = enemy.memory.kind
  enemy:remove()
  self:spawn(kind)
end

function Game:push()
  local bearing, speed = 2 * math.pi * self:random(), 12 * self:random()
  local lift = self:random() < 0.3 and 6 * self:random() or 0
  self:any_enemy():push { speed * math.cos(bearing), lift, speed * math.sin(bearing) }
end

function Game:wound()
  self:any_enemy().memory.hp = 10
end

function Game:noise()
  local player = self.world:entity(1 + math.floor(self:random() * PLAYERS))
  self.world:noise { position = player, radius = 20, source = player }
end

function Game:fixtures(kind)
  local found = {}
  for _, fixture in ipairs(self.world:fixtures()) do
    found[#found + 1] = fixture.kind == kind and fixture or nil
  end
  return found
end

-- A link of each kind in turn, from near a player to where it is going. The oldest makes way.
function Game:link()
  local links = self:fixtures "link"
  if #links == #LINKS then
    links[1]:remove()
  end
  local player = self.world:entity(1 + math.floor(self:random() * PLAYERS))
  local path, link = player:path(), LINKS[(self.done.link or 0) % #LINKS + 1]
  link.from = self.world:random_point { near = player, radius = 3 } or self:pick(self.places)
  link.to = path and path[#path].position or self:pick(self.places)
  self.world:add_link(link)
end

-- Half of the doors come down on somebody.
function Game:door()
  local doors = self:fixtures "obstacle"
  if #doors == DOORS then
    self:pick(doors):remove()
  elseif doors[1] and self:random() < 0.25 then
    self:pick(doors):move { self:random() - 0.5, 0, self:random() - 0.5 }
  else
    local place = self:random() < 0.5 and self.world:nearest(self:any_enemy())
      or self:pick(self.places)
    local half = self:random() < 0.5 and FIRST_DOOR_SIZE or SECOND_DOOR_SIZE
    self.world:add_obstacle { min = place - half, max = place + half + skitter.vec(0, 2.5, 0) }
  end
  self.door_step = self.steps
end

function Game:reload()
  local kind = self:pick(KINDS)
  if self:random() < 0.2 then
    self.folder:write(kind .. ".lua", self.sources[kind] .. "\nend")
    assert(not self.world:reload(), "a broken script was taken")
  end
  local edited = self.sources[kind]:gsub("(range = m%()(%d+)", function(before, metres)
    return ("%s%.2f"):format(before, metres * (0.8 + 0.4 * self:random()))
  end, 1)
  if self:random() < 0.5 then
    edited = edited:gsub("ai.priority {", "%0 ai.cooldown(40, ai.wait(0.3)),", 1)
  end
  self.folder:write(kind .. ".lua", edited)
  assert(self.world:reload())
end

function Game:save()
  self.saved = self.world:save()
end

-- Goes back to the last save, or carries on from this moment in another world.
function Game:restore()
  local options = { scripts = { self.folder:path "" } }
  if self.saved and self:random() < 0.5 then
    assert(self.world:restore(self.saved, options))
  else
    local bytes, hash = self.world:save(), self.world:hash()
    self.world:close()
    self.world = self:new_world()
    assert(self.world:restore(bytes, options))
    assert(self.world:hash() == hash, "a restore changed the hash")
  end
  self.restore_step = self.steps
end

-- Each with the steps between turns, which share no factor so that they meet in every order.
local CHORES = {
  { "push", 23 },
  { "steer_players", 31 },
  { "replace", 127 },
  { "noise", 181 },
  { "door", 599 },
  { "wound", 1201 },
  { "link", 1301 },
  { "save", 1499 },
  { "reload", 1801 },
  { "restore", 5407 },
}

function Game:step()
  self.steps = self.steps + 1
  for _, chore in ipairs(CHORES) do
    local name, period = chore[1], chore[2]
    if self.steps * self.pace % period < self.pace then
      self[name](self)
      self.done[name] = (self.done[name] or 0) + 1
    end
  end
  self.world:step()
end

return Game
