-- Sends agents through side views on bodies of love.physics.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

package.path = "tests/?.lua;" .. package.path
local Platformer = require "spec.support.platformer"
local real_levels = require "spec.support.real_levels"
local trips = require "spec.support.side_trips"

local GRAVITY, TRIPS = 30, require "spec.support.seeds"(100)

-- A platform holds a body that comes from above, unless that is dropping through or climbing down.
local function pass_one_way(a, b, contact)
  local platform = a:getUserData().kind and a:getUserData() or b:getUserData()
  local runner = a:getUserData().agent and a:getUserData() or b:getUserData()
  if platform.kind == "one_way" then
    local top, agent = platform.top * runner.tile, runner.agent
    local feet = runner.body:getY() + agent:height() / 2
    local climbs = agent:climbing() and agent:desired_velocity().y ~= 0
    local is_above = runner.last_feet <= top + 1 and feet <= top + runner.tile
    contact:setEnabled(is_above and not climbs and math.abs(top - (runner.passed or -1e9)) > 2)
  end
end

local function box2d(map, rate)
  local tile = map.tile or Platformer.TILE
  love.physics.setMeter(tile)
  local physics = love.physics.newWorld(0, GRAVITY * tile)
  physics:setCallbacks(nil, nil, pass_one_way)
  local ground = love.physics.newBody(physics)
  local function add_solid(rect)
    local width, height =
      rect.right - rect.left, rect.kind == "wall" and rect.bottom - rect.top or 0.25
    local x, y = rect.left + width / 2, rect.top + height / 2
    local shape = love.physics.newRectangleShape(x * tile, y * tile, width * tile, height * tile)
    love.physics.newFixture(ground, shape):setUserData(rect)
  end
  for _, rect in ipairs(map.rects) do
    if rect.kind == "wall" or rect.kind == "one_way" then
      add_solid(rect)
    end
  end
  for _, x in ipairs { map.left - 1, map.right } do
    add_solid { kind = "wall", left = x, right = x + 1, top = map.top - 10, bottom = map.bottom }
  end

  local hooks = { rate = rate }
  function hooks.add(runner)
    local agent = runner.agent
    local x, y = agent:position():xy()
    runner.body = love.physics.newBody(physics, x, y - agent:height() / 2, "dynamic")
    runner.body:setFixedRotation(true)
    runner.tile, runner.last_feet = tile, y
    local shape = love.physics.newRectangleShape(2 * agent:radius(), agent:height())
    local fixture = love.physics.newFixture(runner.body, shape)
    fixture:setGroupIndex(-1)
    fixture:setUserData(runner)
    agent:attach(runner.body)
  end
  function hooks.hear(runner, event)
    if event.type == "drop_through" then
      runner.passed = event.data.position.y
    end
  end
  function hooks.move(runners, dt)
    for _, runner in ipairs(runners) do
      local feet = runner.body:getY() + runner.agent:height() / 2
      runner.last_feet = math.min(feet, feet - select(2, runner.body:getLinearVelocity()) * dt)
      runner.passed = runner.passed and feet < runner.passed + tile / 4 and runner.passed or nil
    end
    physics:update(dt)
  end
  function hooks.remove(runner)
    runner.body:destroy()
  end
  return hooks
end

function love.load()
  local maps = { Platformer.cave(11, 48, 28), Platformer.cave(12, 48, 28) }
  for _, name in ipairs(Platformer.REAL) do
    local path = real_levels.find(name, print)
    maps[#maps + 1] = path and Platformer.real(path)
  end
  for _, rate in ipairs { 30, 45, 60, 144 } do
    local sent, completed = 0, 0
    for m, map in ipairs(maps) do
      for b, body in ipairs(Platformer.BODIES) do
        local count, faults = trips(map, body, TRIPS, box2d(map, rate))
        sent, completed = sent + TRIPS, completed + count
        if faults[1] then
          print(("  map %d, body %d, %d missed: %s"):format(m, b, #faults, faults[1]))
        end
      end
    end
    print(("love.physics at %d frames a second: %d of %d routes"):format(rate, completed, sent))
    assert(completed >= 0.99 * sent)
  end
  love.event.quit(0)
end
