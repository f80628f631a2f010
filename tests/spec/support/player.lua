-- Finds where a player could get to in a Platformer, by trying every input frame by frame.
local Platformer = require "spec.support.platformer"

local GRAVITY, FRAME = 30, 1 / 90
local STRIDE = 1 / 8

local Player = {}
Player.__index = Player

local function stands(map, body, x, y)
  local inside = x >= map.left + body.radius and x <= map.right - body.radius
  return inside
    and y > map.top
    and not (map:overlap(body, x, y, "wall", 1e-9) or map:overlap(body, x, y, "pit", 1e-9))
    and map:move_down(body, x, y, 0.01) == y
end

-- Halves the way from a place to stand to one that is none.
local function last_footing(map, body, x, beyond, y)
  for _ = 1, 12 do
    local middle = (x + beyond) / 2
    if stands(map, body, middle, y) then
      x = middle
    else
      beyond = middle
    end
  end
  return x
end

function Player:find_platforms()
  local map, body, heights = self.map, self.body, {}
  for _, rect in ipairs(map.rects) do
    if not self.levels[rect.top] then
      self.levels[rect.top], heights[#heights + 1] = {}, rect.top
    end
  end
  for _, y in ipairs(heights) do
    local run
    for x = map.left + STRIDE / 3, map.right + STRIDE, STRIDE do
      if stands(map, body, x, y) and not run then
        run = { y = y, left = last_footing(map, body, x, x - STRIDE, y), leads = {} }
      elseif run and not stands(map, body, x, y) then
        run.right = last_footing(map, body, x - STRIDE, x, y)
        table.insert(self.levels[y], run)
        table.insert(self.platforms, run)
        run = nil
      end
    end
  end
end

function Player:platform_at(x, y)
  for _, platform in ipairs(self.levels[y] or {}) do
    if x >= platform.left - 0.01 and x <= platform.right + 0.01 then
      return platform
    end
  end
end

-- A body can hold a ladder that its middle is on, and then climbs up its middle line.
function Player:find_ladders()
  local map, body, columns = self.map, self.body, {}
  for _, rect in ipairs(body.climbs and map.rects or {}) do
    local x = (rect.left + rect.right) / 2
    local lowest = rect.kind == "ladder" and rect.bottom + body.height / 2 or -1e9
    for i = math.ceil(rect.top / STRIDE), lowest / STRIDE do
      local y = i * STRIDE
      columns[rect.left] = columns[rect.left] or {}
      local rungs = columns[rect.left]
      if
        not (
          rungs[i]
          or map:overlap(body, x, y, "wall", 1e-9)
          or map:overlap(body, x, y, "pit", 1e-9)
        )
      then
        rungs[i] = rungs[i - 1] or { x = x, top = y, leads = {} }
        self.ladders[#self.ladders + 1] = not rungs[i - 1] and rungs[i] or nil
        rungs[i].bottom = y
      end
    end
  end
  self.rungs = columns
end

-- Moves a flight on by a frame, and notes where it has got to. Gives nothing once it has ended.
function Player:fly(from, x, y, vx, vy, start)
  local map, body = self.map, self.body
  local is_walled, is_stopped
  x, is_walled = map:move_across(body, x, y, vx * FRAME)
  y, is_stopped = map:move_down(body, x, y, (vy + GRAVITY * FRAME / 2) * FRAME, start.passed)
  if
    y > start.y + math.max(body.drop, body.jump) + 0.01
    or y > map.bottom
    or map:overlap(body, x, y, "pit", 1e-9)
  then
    return
  end
  local rungs = self.rungs[math.floor(x)]
  local ladder = rungs and rungs[math.floor(y / STRIDE)]
  if ladder and rungs[math.ceil(y / STRIDE)] then
    from.leads[ladder] = true
  end
  if is_stopped and vy + GRAVITY * FRAME / 2 > 0 then
    from.leads[self:platform_at(x, y) or from] = true
    return
  end
  return x, y, is_walled and 0 or vx, is_stopped and 0 or vy + GRAVITY * FRAME
end

function Player:leap_straight(from, xs, vy, start)
  for _, first in ipairs(xs) do
    for i = -self.speeds, self.speeds do
      local x, y, across, down = first, start.y, self.speed * i / self.speeds, vy
      while x do
        x, y, across, down = self:fly(from, x, y, across, down, start)
      end
    end
  end
end

-- Of the flights that share a height and lie close together, the two outermost are kept.
function Player:leap_steering(from, xs, vy, start)
  local flights = {}
  for i, x in ipairs(xs) do
    flights[i] = { x, start.y, vy }
  end
  while flights[1] do
    local kept, slots = {}, {}
    for _, flight in ipairs(flights) do
      for way = -1, 1 do
        local x, y, _, down =
          self:fly(from, flight[1], flight[2], way * self.speed, flight[3], start)
        local key = x and (math.floor(y * 8) * 256 + math.floor(down)) * 16384 + math.floor(x * 2)
        local slot = slots[key]
        if x and not slot then
          slots[key] = #kept + 1
          kept[#kept + 1], kept[#kept + 2] = { x, y, down }, { x, y, down }
        elseif x then
          local end_ = x < kept[slot][1] and kept[slot]
            or x > kept[slot + 1][1] and kept[slot + 1]
            or {}
          end_[1], end_[2], end_[3] = x, y, down
        end
      end
    end
    flights = kept
  end
end

function Player:leap(from, xs, y)
  local leap = self.body.air_control and self.leap_steering or self.leap_straight
  leap(self, from, xs, 0, { y = y, passed = y })
  for i = 1, self.strengths do
    leap(self, from, xs, -math.sqrt(2 * GRAVITY * self.body.jump * i / self.strengths), { y = y })
  end
end

function Player:leave_platform(platform)
  local xs = { platform.right }
  for x = platform.left, platform.right, self.body.air_control and 0.5 or 2 * STRIDE do
    xs[#xs + 1] = x
  end
  self:leap(platform, xs, platform.y)
  local leap = self.body.air_control and self.leap_steering or self.leap_straight
  for x, way in pairs { [platform.left] = -1, [platform.right] = 1 } do
    leap(
      self,
      platform,
      { (self.map:move_across(self.body, x, platform.y, way * 0.001)) },
      0,
      { y = platform.y }
    )
  end
end

function Player:leave_ladder(ladder)
  for y = ladder.top, ladder.bottom, STRIDE do
    local platform = self:platform_at(ladder.x, y)
    if platform then
      ladder.leads[platform], platform.leads[ladder] = true, true
    end
    if y == ladder.top or y == ladder.bottom or y % 0.5 == 0 then
      self:leap(ladder, { ladder.x }, y)
    end
  end
end

function Player:holds(x, y)
  local thinner = { radius = self.body.radius - 0.0008, height = self.body.height }
  local rungs = self.rungs[math.floor(x)]
  return self.map:move_down(thinner, x, y - 0.001, 0.01) < y + 0.001
    or rungs and (rungs[math.floor(y / STRIDE)] or rungs[math.ceil(y / STRIDE)]) ~= nil
end

-- Some flights need a finer touch than the inputs tried here. This flies one as it is given.
function Player:can_fly(from, to, velocity, seconds)
  local map, body = self.map, self.body
  local is_able = math.abs(velocity.x) <= 1.02 * self.speed
    and velocity.y ^ 2 <= 2 * GRAVITY * (body.jump + 0.021)
    and to.y - from.y <= math.max(body.drop, body.jump) + 0.021
    and (self:holds(from.x, from.y) or velocity.y == 0)
  local x, y = from.x, from.y
  for i = 1, 1000 do
    local time, above = seconds * i / 1000, y
    x, y = from.x + velocity.x * time, from.y + (velocity.y + GRAVITY * time / 2) * time
    local thinner = { radius = body.radius - 0.0007, height = body.height - 0.0007 }
    local stop =
      map:move_down(thinner, x, above, y - above, velocity.y == 0 and from.y + 0.01 or nil)
    if
      map:overlap(body, x, y, "wall", 0.0007)
      or map:overlap(body, x, y, "pit", 0.0007)
      or stop < y - 0.001
    then
      return false
    end
  end
  return is_able and math.abs(x - to.x) + math.abs(y - to.y) < 0.001 and self:holds(x, y)
end

function Player:can_follow(path, tile)
  for i = 2, #path do
    local from, to, velocity =
      path[i - 1].position / tile, path[i].position / tile, path[i].velocity
    if velocity and not self:can_fly(from, to, velocity / tile, path[i].duration) then
      return false
    end
    for share = 1 / 32, velocity and 0 or 31 / 32, 1 / 32 do
      if
        not self:holds(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
        and from:distance(to) > 0.1
      then
        return false
      end
    end
  end
  return true
end

local function reach(from, reached)
  reached[from] = true
  for other in pairs(from.leads) do
    if not reached[other] then
      reach(other, reached)
    end
  end
  return reached
end

-- Gives the platforms, each with the set of all that it `reaches`.
local function explore(map, body, strengths, speeds)
  local self = { map = map, body = body, levels = {}, platforms = {}, ladders = {} }
  self.strengths, self.speeds = strengths, speeds
  self.speed = Platformer.air_speed(body, GRAVITY)
  setmetatable(self, Player)
  self:find_platforms()
  self:find_ladders()
  for _, platform in ipairs(self.platforms) do
    self:leave_platform(platform)
  end
  for _, ladder in ipairs(self.ladders) do
    self:leave_ladder(ladder)
  end
  for _, platform in ipairs(self.platforms) do
    platform.reaches = reach(platform, {})
  end
  return self.platforms, self
end

-- Holds skitter's routes between every two platforms against the player's. Gives how many pairs the
-- player can join, how many of those skitter can, and how many skitter joins that not even a player
-- with a little more of everything can.
return function(map, body, report)
  local tile = map.tile or Platformer.TILE
  local world = require("skitter").world { level = map.level, gravity = GRAVITY * tile }
  local options, abler = { body = map:scaled(body) }, setmetatable({}, { __index = body })
  abler.jump, abler.gap, abler.drop = body.jump + 0.06, body.gap + 0.2, body.drop + 0.02
  local platforms, player = explore(map, body, 10, 6)
  local generous
  local possible, found, impossible = 0, 0, 0
  for i, from in ipairs(platforms) do
    for k, to in ipairs(platforms) do
      local start, goal =
        { (from.left + from.right) / 2 * tile, from.y * tile },
        { (to.left + to.right) / 2 * tile, to.y * tile }
      local path = i ~= k and world:find_path(start, goal, options)
      if i ~= k and from.reaches[to] then
        possible, found = possible + 1, found + (path and 1 or 0)
        if report and not path and from.leads[to] then
          report("missed", from, to)
        end
      elseif path and not player:can_follow(path, tile) then
        generous = generous or explore(map, abler, 36, 10)
        if not generous[i].reaches[generous[k]] then
          impossible = impossible + 1
          if report then
            report("impossible", from, to, path)
          end
        end
      end
    end
  end
  return possible, found, impossible
end
