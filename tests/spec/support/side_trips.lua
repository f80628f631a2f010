-- Sends agents on routes through a Platformer, and watches that their boxes keep out of its walls.
local Platformer = require "spec.support.platformer"
local skitter = require "skitter"

local GRAVITY, AT_ONCE = 30, 50

-- What a game with its own collision does with an agent on each frame.
local function move_by_hand(map, body, runner, dt)
  local agent, tile = runner.agent, map.tile or Platformer.TILE
  local wanted = agent:desired_velocity() / tile
  if runner.is_grounded or not runner.is_ballistic or agent:climbing() then
    runner.vx = wanted.x
  end
  runner.vy = agent:gravity_scale() == 0 and wanted.y or runner.vy + GRAVITY * dt
  runner.x = map:move_across(body, runner.x, runner.y, runner.vx * dt)
  local passed, is_stopped = agent:climbing() and wanted.y > 0 and runner.y + 1 or runner.passed
  runner.y, is_stopped = map:move_down(body, runner.x, runner.y, runner.vy * dt, passed)
  runner.is_grounded = is_stopped and runner.vy > 0
  runner.vy = is_stopped and 0 or runner.vy
  runner.passed = runner.passed and runner.y < runner.passed + 0.05 and runner.passed or nil
  agent:set_position { runner.x * tile, runner.y * tile }
end

local function hear(runner, event, tile)
  if event.type == "jump" and runner.is_by_hand then
    runner.vx, runner.vy = (event.data.velocity / tile):xy()
    runner.is_grounded = false
  elseif event.type == "drop_through" then
    runner.passed = event.data.position.y / tile + 0.05
  end
end

local function watch(map, body, runner, dt)
  local at = runner.agent:position() / (map.tile or Platformer.TILE)
  if map:overlap(body, at.x, at.y, "wall") or map:overlap(body, at.x, at.y, "pit") then
    runner.fault = runner.fault or ("in a wall or a pit at %g, %g"):format(at.x, at.y)
  end
  local flight = runner.flight
  if flight and not runner.is_by_hand then
    local is_too_fast = math.abs(at.x - flight.x)
      > 1.02 * Platformer.air_speed(body, GRAVITY) * dt + 1e-3
    if flight.y - at.y > body.jump + 0.021 or is_too_fast then
      runner.fault = runner.fault or ("beyond its limits at %g, %g"):format(at.x, at.y)
    end
  end
  flight = runner.agent:grounded() == "air" and (flight or { y = at.y }) or nil
  if flight then
    flight.x = at.x
  end
  runner.flight = flight
end

-- `physics` is nil for skitter's own driving, or has the game's `rate`. It may have `add(runner)`,
-- `hear(runner, event)`, `move(runners, dt)` and `remove(runner)` in place of the collision here.
-- Gives how many of the routes were completed, and what went wrong with the others.
return function(map, body, count, physics)
  local tile, dt = map.tile or Platformer.TILE, 1 / (physics and physics.rate or 60)
  local world = skitter.world { level = map.level, gravity = GRAVITY * tile, seed = count }
  local options = { body = map:scaled(body, physics and "game") }
  local runners, begun, completed, faults = {}, 0, 0, {}

  local function begin()
    local from, to = world:random_point(options), world:random_point(options)
    local path = world:find_path(from, to, options)
    if path then
      local agent = assert(world:spawn(nil, { position = from, body = options.body }))
      local seconds = 0
      for _, waypoint in ipairs(path) do
        seconds = seconds + waypoint.duration
      end
      local runner = { agent = agent, from = from, to = to, due = world:time() + 3 * seconds + 15 }
      runner.x, runner.y = agent:position().x / tile, agent:position().y / tile - 1e-4
      runner.vx, runner.vy, runner.is_by_hand = 0, 0, physics ~= nil
      runner.is_ballistic = physics and physics.is_ballistic and not body.air_control
      agent.user, runners[#runners + 1], begun = runner, runner, begun + 1
      assert(agent:go_to(to))
      return physics and physics.add and physics.add(runner)
    end
  end

  local function finish(runner)
    local status, at = runner.agent:move_status(), runner.agent:position()
    local fault = runner.fault
      or (status ~= "arrived" or at:distance(runner.to) > 0.5 * tile)
        and ("%s at %s"):format(status, at / tile)
    completed = completed + (fault and 0 or 1)
    faults[#faults + 1] = fault
        and ("%s to %s: %s"):format(runner.from / tile, runner.to / tile, fault)
      or nil
    if physics and physics.remove then
      physics.remove(runner)
    end
    runner.agent:remove()
  end

  while begun < count or runners[1] do
    while begun < count and #runners < AT_ONCE do
      begin()
    end
    if physics and physics.move then
      physics.move(runners, dt)
    end
    for _, runner in ipairs(physics and not physics.move and runners or {}) do
      move_by_hand(map, body, runner, dt)
    end
    world:update(dt)
    for event in world:events() do
      (physics and physics.hear or hear)(event.agent.user, event, tile)
    end
    for i = #runners, 1, -1 do
      local runner = runners[i]
      if not (physics and physics.move) then
        watch(map, body, runner, dt)
      end
      if runner.agent:move_status() ~= "moving" or world:time() > runner.due then
        finish(table.remove(runners, i))
      end
    end
  end
  return completed, faults
end
