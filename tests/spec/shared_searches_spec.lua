-- Planning for a crowd: searches that a goal group shares, and partial paths for those who wait.
local skitter = require "skitter"

local ROOMS, ROOM = 12, 6
local SIDE = ROOMS * ROOM

-- A grid of rooms, each with a pillar, and a doorway in each wall at a place that varies.
local level = skitter.level()
level:add_box { min = { 0, -1, 0 }, max = { SIDE, 0, SIDE } }
for across = 1, ROOMS - 1 do
  for along = 0, ROOMS - 1 do
    local at, from = across * ROOM, along * ROOM
    local door = from + 0.5 + (across * 7 + along * 3) % 4
    for _, span in ipairs { { from, door }, { door + 2, from + ROOM } } do
      if span[2] > span[1] then
        level:add_box { min = { at - 0.1, 0, span[1] }, max = { at + 0.1, 3, span[2] } }
        level:add_box { min = { span[1], 0, at - 0.1 }, max = { span[2], 3, at + 0.1 } }
      end
    end
    level:add_box { min = { at + 2.8, 0, from + 2.8 }, max = { at + 3.2, 3, from + 3.2 } }
  end
end

local HOME = skitter.vec(1.5, 0, 1.5)

local function crowd(count, options)
  local world = skitter.world { level = level, seed = 5, threads = options and options.threads }
  local agents = {}
  for i = 1, count do
    local body = { speed = 6, radius = options and i % 2 == 0 and options.other_radius or nil }
    local position = world:random_point { near = HOME, body = body }
    agents[i] = assert(world:spawn(nil, { position = position, body = body }))
  end
  return world, agents
end

local function order_all(agents, goal)
  for _, agent in ipairs(agents) do
    assert(agent:go_to(goal))
  end
end

-- Those that have gained no ground; being jostled does not count.
local function count_standing(agents)
  local count = 0
  for _, agent in ipairs(agents) do
    count = count + (agent:progress() == 0 and 1 or 0)
  end
  return count
end

local function run_away(world, target, steps)
  local path = assert(world:find_path(HOME, { SIDE - 1.5, 0, SIDE - 1.5 }))
  for _ = 1, steps do
    local left, position = 5 * world:time(), path[#path].position
    for i = 2, #path do
      local leg = path[i].position - path[i - 1].position
      if left < leg:length() then
        position = path[i - 1].position + leg * (left / leg:length())
        break
      end
      left = left - leg:length()
    end
    target:set_position(position)
    world:step()
  end
end

describe("a goal group", function()
  -- The highest rate gives each step the smallest budget, so steps are a fine measure of work.
  local function steps_to_route(goal_for)
    local world = skitter.world { level = level, seed = 5, rate = 1000 }
    local agents = {}
    for i = 1, 300 do
      agents[i] = assert(world:spawn(nil, { position = world:random_point { near = HOME } }))
    end
    local target = world:add_target { position = HOME }
    for i, agent in ipairs(agents) do
      assert(agent:go_to(goal_for(target, i)))
    end
    for step = 1, 1000 do
      world:step()
      local routed = 0
      for _, agent in ipairs(agents) do
        local route = agent:path()
        local is_routed = route and (route[#route].position - HOME):length() < 0.5
        routed = routed + ((is_routed or agent:move_status() == "arrived") and 1 or 0)
      end
      if routed == #agents then
        return step
      end
    end
  end

  it("gets its routes for far less work than agents with goals of their own", function()
    local apart = steps_to_route(function(_, i)
      return HOME + skitter.vec(i / 1000, 0, 0)
    end)
    local chasing = steps_to_route(function(target)
      return target
    end)
    local rallying = steps_to_route(function()
      return HOME
    end)
    assert.is_true(chasing * 4 < apart, chasing .. " steps against " .. apart)
    assert.is_true(rallying * 4 < apart, rallying .. " steps against " .. apart)
  end)

  it("catches a target that runs and then stops, with bodies of two sizes", function()
    local world, agents = crowd(80, { other_radius = 0.25 })
    local target = world:add_target { position = HOME }
    order_all(agents, target)
    local caught = 0
    for step = 1, 2400 do
      run_away(world, target, step < 600 and 1 or 0)
      world:step(step < 600 and 0 or 1)
      for index, agent in pairs(agents) do
        if agent:move_status() ~= "moving" then
          assert.equal("arrived", agent:move_status())
          assert.is_true(agent:distance_to(target) < 3)
          agent:remove()
          agents[index], caught = nil, caught + 1
        end
      end
    end
    assert.equal(80, caught)
  end)

  it("goes on from a save at any step as if it had never stopped, and on two threads", function()
    local function start(threads)
      local world, agents = crowd(200, { threads = threads, other_radius = 0.25 })
      local target = world:add_target { position = HOME }
      order_all(agents, target)
      return world, target
    end
    local world, target = start(1)
    local restored, its_target = start(1)
    local threaded, third_target = start(2)
    local door = { min = { 20, 0, 20 }, max = { 22, 2, 22 } }
    local early
    for step = 1, 150 do
      assert(restored:restore(world:save()))
      early = step == 100 and world:save() or early
      for _, each in ipairs(step == 60 and { world, restored, threaded } or {}) do
        each:add_obstacle(door)
      end
      run_away(world, target, 1)
      run_away(restored, its_target, 1)
      run_away(threaded, third_target, 1)
      assert.equal(world:hash(), restored:hash(), "at step " .. step)
      assert.equal(world:hash(), threaded:hash(), "at step " .. step)
    end

    assert(world:restore(early))
    run_away(world, target, 51)
    assert.equal(threaded:hash(), world:hash())
  end)

  it("holds nobody up when its target jumps about faster than a search spreads", function()
    local world = skitter.world { level = level, seed = 5, rate = 1000 }
    local target = world:add_target { position = HOME }
    for _ = 1, 100 do
      local chaser = world:spawn(nil, { position = world:random_point { near = HOME } })
      assert(chaser:go_to(target))
    end
    local loner = world:spawn(nil, { position = HOME })
    assert(loner:go_to { SIDE - 1.5, 0, 1.5 })
    for _ = 1, 100 do
      target:set_position(world:random_point { near = HOME })
      world:step()
    end
    local route = assert(loner:path())
    assert.near(SIDE - 1.5, route[#route].position.x, 0.01)
  end)
end)

describe("a crowd that is ordered all at once", function()
  it("sets off before all routes are planned, and each gets to its own goal", function()
    local world, agents = crowd(400)
    local goals = {}
    for i, agent in ipairs(agents) do
      goals[i] = world:random_point { near = HOME }
      assert(agent:go_to(goals[i]))
    end
    world:step(5)
    local on_partial_path = 0
    for i, agent in ipairs(agents) do
      local route = assert(agent:path(), "an agent has nothing to walk")
      local is_whole = (route[#route].position - goals[i]):length() < 0.01
      on_partial_path = on_partial_path + (is_whole and 0 or 1)
    end
    assert.is_true(on_partial_path > 20)
    world:step(56)
    assert.equal(0, count_standing(agents))

    for _ = 1, 120 do
      world:step(30)
      for i, agent in pairs(agents) do
        if agent:move_status() ~= "moving" then
          assert.equal("arrived", agent:move_status())
          assert.is_true(agent:distance_to(goals[i]) < 1)
          agent:remove()
          agents[i] = nil
        end
      end
    end
    assert.is_nil(next(agents))
  end)
end)
