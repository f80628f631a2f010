-- A body keeps within its speed and its turn rate, and brakes only where it has to.
local ai = require "skitter.ai"
local course = require "spec.support.course"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"
local space = require "support.space"

-- A closed room with a block on its floor and a beam under its ceiling.
local ROOM = course.world({
  { -1, -1, -1, 9, 0, 7 },
  { -1, 4, -1, 9, 5, 7 },
  { -1, 0, -1, 0, 4, 7 },
  { 8, 0, -1, 9, 4, 7 },
  { 0, 0, -1, 8, 4, 0 },
  { 0, 0, 6, 8, 4, 7 },
  { 3, 0, 2, 5, 1.5, 4 },
  { 6, 3.4, 0, 6.5, 4, 6 },
}).level

-- Gives a function for each step, which holds the agent to its limits.
local function hold_to_limits(agent, speed)
  local rate, turn_rate = agent.world.rate, agent:body().turn_rate
  local position, up, facing = agent:position(), agent:up(), agent:facing()
  local was_flying = false
  return function()
    local is_flying = agent:grounded() == "air"
    local moved = rate * agent:distance_to(position)
    assert(is_flying or was_flying or moved <= speed + 0.001, moved)
    assert(rate * space.degrees_between(up, agent:up()) <= turn_rate + 0.01)
    assert(rate * space.degrees_between(facing, agent:facing()) <= turn_rate + 0.01)
    position, up, facing, was_flying = agent:position(), agent:up(), agent:facing(), is_flying
  end
end

describe("a crawler", function()
  it("goes from floor to wall within a speed of 1 and a turn rate of 90", function()
    local body = { speed = 1, turn_rate = 90, crawl = true }
    local agent =
      skitter.world({ level = ROOM }):spawn(nil, { position = { 6, 0, 1 }, body = body })
    agent:go_to { 8, 2, 1 }
    assert.equal("arrived", (course.travel(agent, 6, hold_to_limits(agent, 1))))
    assert.equal("wall", agent:grounded())
  end)

  it("of any speed and turn rate keeps within both round inside and outside corners", function()
    for seed = 1, seeds(24) do
      local random = space.random(seed)
      local world = skitter.world { level = ROOM, seed = seed, rate = seed % 4 == 0 and 30 or 60 }
      local body = { radius = 0.3, height = 0.6, crawl = true }
      body.speed, body.turn_rate = random(0.5, 8), seed % 2 == 0 and random(30, 120) or 720
      local agent = world:spawn(nil, { position = { 1, 0, 1 }, body = body })
      local each_step = hold_to_limits(agent, body.speed)
      for trip = 1, 4 do
        local lifts = trip == 1
        local surface = not lifts and "any" or nil
        local goal = world:random_point { body = body, near = { 1, 0, 1 }, surface = surface }
        assert(agent:go_to(goal, { crawl = lifts and { mode = "lift", chance = 1 } or nil }))
        assert.equal("arrived", (course.travel(agent, 90, each_step)), seed)
      end
    end
  end)
end)

describe("a walker", function()
  it("keeps within its speed, measured along the ground, over a hill", function()
    local level, vertices = skitter.level(), {}
    for _, crease in ipairs { { -6, 0 }, { -3, 0 }, { 0, 2.5 }, { 3, 0 }, { 6, 0 } } do
      table.insert(vertices, { crease[1], crease[2], -3 })
      table.insert(vertices, { crease[1], crease[2], 3 })
    end
    for i = 1, 7, 2 do
      level:add_mesh { vertices = vertices, indices = { i, i + 1, i + 3, i, i + 3, i + 2 } }
    end
    local world = skitter.world { level = level }
    local agent = world:spawn(nil, { position = { -5, 0, 0 } })
    agent:go_to { 5, 0, 0 }
    assert.equal("arrived", (course.travel(agent, 10, hold_to_limits(agent, 3.01))))
    assert.near((4 + 2 * math.sqrt(9 + 6.25)) / 3, world:time(), 0.25)
  end)

  it("keeps within its speed over the foot and the brow of a steep ramp", function()
    for _, run in ipairs { 1.5, 0.8, 0.35 } do
      local corners = { { 0, 0, -2 }, { 0, 0, 2 }, { run, 4, 2 }, { run, 4, -2 } }
      local ramp = skitter.level():add_mesh { vertices = corners, indices = { 1, 2, 3, 1, 3, 4 } }
      ramp:add_box { min = { -4, -1, -2 }, max = { 0, 0, 2 } }
      ramp:add_box { min = { run, 3, -2 }, max = { 5, 4, 2 } }
      for _, rate in ipairs { 30, 60 } do
        local world = skitter.world { level = ramp, rate = rate }
        local agent = world:spawn(nil, { position = { -3, 0, 0 }, body = { slope = 89 } })
        for _, goal in ipairs { { 4, 4, 0 }, { -3, 0, 0 } } do
          assert(agent:go_to(goal))
          assert.equal("arrived", (course.travel(agent, 10, hold_to_limits(agent, 3.01))))
        end
      end
    end
  end)

  it("keeps within its speed while it is jostled", function()
    local world, checks = course.world { { -9, -1, -9, 9, 0, 9 } }, {}
    for i = 1, 12 do
      local speed = 0.4 * i
      local agent = world:spawn(nil, { position = { i / 20, 0, 0 }, body = { speed = speed } })
      agent:go_to { i % 2 * 12 - 6, 0, i - 6 }
      checks[i] = hold_to_limits(agent, speed)
    end
    for _ = 1, 240 do
      world:step()
      for _, check in ipairs(checks) do
        check()
      end
    end
  end)
end)

describe("a patrol with no pause", function()
  local PLAIN = course.world({ { -5, -1, -15, 45, 0, 15 } }).level

  -- Gives the least speed between two values of x on the way out, and the greatest x.
  local function patrol(spacing, speed, behaviour)
    local route = {}
    for x = 0, 30, spacing do
      route[#route + 1] = { x, 0, 0 }
    end
    behaviour.tree = ai.patrol { route = route, speed = speed, order = "back_and_forth" }
    local world = skitter.world { level = PLAIN }
    local agent, least, farthest = world:spawn(ai.behaviour(behaviour)), math.huge, 0
    for _ = 1, 60 * 45 / speed do
      world:step()
      local x = agent:position().x
      if x > 5 and x < 24 and farthest < 24 then
        least = math.min(least, 60 * (x - farthest))
      end
      farthest = math.max(farthest, x)
    end
    return least, farthest
  end

  it("keeps its speed over waypoints in a line, and stops at the last", function()
    for _, spacing in ipairs { 0.5, 3, 10 } do
      for _, speed in ipairs { 1, 3, 10 } do
        for _, behaviour in ipairs { {}, { think_rate = 5 }, { body = { crawl = true } } } do
          local least, farthest = patrol(spacing, speed, behaviour)
          assert.near(speed, least, 0.01 * speed)
          assert.near(30, farthest, 0.1)
        end
      end
    end
  end)

  it("keeps its speed over the seam of a closed spline", function()
    local loop =
      skitter.spline { { 0, 0, 0 }, { 6, 0, 6 }, { 12, 0, 0 }, { 6, 0, -6 }, closed = true }
    local world = skitter.world { level = PLAIN }
    local agent = world:spawn(ai.behaviour { tree = ai.patrol { route = loop } })
    world:step(120)
    for _ = 1, 60 * 30 do
      world:step()
      assert.near(3, agent:velocity():length(), 0.05)
    end
  end)

  it("is what onward does for any move, which refuses a bare point", function()
    local agent = skitter.world({ level = PLAIN }):spawn()
    agent:go_to({ 5, 0, 0 }, { onward = { { 10, 0, 0 } } })
    assert.equal("arrived", (course.travel(agent)))
    assert.near(3, agent:velocity().x, 0.01)
    agent.world:step(60)
    assert.near(5.2, agent:position().x, 0.1)
    for _, mistake in ipairs { skitter.vec(1, 0, 0), { 1, 0, 0 }, 3 } do
      assert.matches("onward", select(2, pcall(agent.go_to, agent, agent, { onward = mistake })))
    end
  end)
end)
