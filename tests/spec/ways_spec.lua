-- Agents use the ways that exist: doors that open, bends, and links in a crowd.
local ai = require "skitter.ai"
local course = require "spec.support.course"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"
local testing = require "skitter.testing"

-- A wall along x = 0, with a doorway at z = 0 and, if asked, a way round its end at z = 17.
local function walled(has_way_round)
  return course.world {
    { -20, -1, -5, 20, 0, 20 },
    { -0.2, 0, -5, 0.2, 3, -1 },
    { -0.2, 0, 1, 0.2, 3, has_way_round and 17 or 20 },
  }
end

local DOOR = { min = { -0.2, 0, -1 }, max = { 0.2, 3, 1 } }

local DOORS = {
  ["is removed"] = function(world)
    local door = world:add_obstacle(DOOR)
    return function()
      door:remove()
    end
  end,
  ["is lifted"] = function(world)
    local door = world:add_obstacle(DOOR)
    return function()
      door:move { 0, 3, 0 }
    end
  end,
  ["was a blocked area"] = function(world)
    local door = world:add_area { min = DOOR.min, max = DOOR.max, blocked = true }
    return function()
      door:remove()
    end
  end,
}

for how, shut in pairs(DOORS) do
  describe("a door that " .. how, function()
    it("lets a failed branch of a priority take over within 0.25 s", function()
      local world = walled(false)
      local fetch = ai.state {
        name = "fetch",
        tick = function(me)
          return me:go_to { 15, 0, 0 } and "running" or "failure"
        end,
      }
      local tree = ai.priority { fetch, ai.patrol { route = { { -9, 0, 0 }, { -9, 0, 9 } } } }
      for _, seconds in ipairs { 0.6, 4.1, 9 } do
        local open = shut(world)
        world:step(10)
        local agent = assert(world:spawn(ai.behaviour { tree = tree }, { position = { -9, 0, 0 } }))
        world:step(math.floor(seconds * 60))
        assert.equal("patrol", agent:state())
        open()
        world:step(15)
        assert.equal("fetch", agent:state())
        agent:remove()
      end
    end)

    it("is taken by an agent on a detour, unless that is nearly done", function()
      for seconds, takes_door in pairs { [1] = true, [3] = true, [7] = false } do
        local world = walled(true)
        local open = shut(world)
        local agent = assert(world:spawn(nil, { position = { -15, 0, 0 } }))
        assert(agent:go_to { 15, 0, 0 })
        world:step(seconds * 60)
        open()
        local crossed_at
        local status = course.travel(agent, 20, function()
          crossed_at = crossed_at or (agent:position().x > 0 and agent:position().z)
        end)
        assert.equal("arrived", status)
        assert.equal(takes_door, crossed_at < 1)
      end
    end)
  end)
end

describe("ai.flee", function()
  -- Two arms along x, joined at x = 0. The first lies at z = 0 to `width`.
  local function u_bend(width, length, wall)
    local level = skitter.level()
    level:add_box { min = { 0, -1, 0 }, max = { length, 0, 2 * width + wall } }
    level:add_box { min = { width, 0, width }, max = { length, 3, width + wall } }
    return level
  end

  local function flee(level, seed, from, threat)
    local arena = testing.arena { level = level, seed = seed }
    local agent = arena:spawn(ai.flee { from = threat }, { position = from })
    return agent, arena:run_until_end(agent, "flee", 20)
  end

  it("runs round the bend of a U, and never past the threat", function()
    for _, shape in ipairs { { 3, 16, 1 }, { 3, 30, 0.2 }, { 1.5, 18, 0.5 }, { 4, 15, 2 } } do
      local width = shape[1]
      local level = u_bend(width, shape[2], shape[3])
      for seed = 1, seeds(10) do
        local threat = { 5 + seed % 3 / 2, 0, width / 2 }
        local from = { 1 + seed % 7 / 2, 0, width * (0.3 + seed % 5 / 10) }
        local agent, outcome = flee(level, seed, from, threat)
        assert.equal("success", outcome)
        assert.is_true(agent:position().z > width and agent:distance_to(threat) >= 10)
      end
    end
  end)

  it("ends when the room that it has is just the distance asked", function()
    local level = skitter.level():add_box { min = { 0, -1, 0 }, max = { 12, 0, 3 } }
    for _, rate in ipairs { 30, 60, 120 } do
      local arena = testing.arena { level = level, rate = rate }
      local tree = ai.flee { from = { 5, 0, 1.5 }, distance = 6 }
      local agent = arena:spawn(tree, { position = { 8, 0, 1.5 }, body = { radius = 1 } })
      arena:run_until_end(agent, "flee", 10)
      assert.near(11, agent:position().x, 0.05)
    end
  end)

  it("is cornered at the end of a dead end", function()
    local agent, _, reason = flee(u_bend(3, 30, 1), 1, { 26, 0, 1.5 }, { 23, 0, 1.5 })
    assert.equal("cornered", reason)
    assert.is_true(agent:position().x > 29)
  end)
end)

describe("an agent that the game moves, and clamps with nearest", function()
  local function is_carried_to(world, from, to, speed)
    local body = { driver = "game", speed = speed }
    local agent = assert(world:spawn(nil, { position = from, body = body }))
    assert(agent:go_to(to))
    local status = course.travel(agent, 60, function()
      agent:set_position(world:nearest(agent:position() + agent:desired_velocity() / 60))
    end)
    local has_arrived = status == "arrived"
      and (agent:position() - to):flat(agent:up()):length() < 0.15
    agent:remove()
    return has_arrived
  end

  it("always arrives, over steps and round walls", function()
    local boxes = { { -10, -1, -10, 10, 0, 10 } }
    for i = 1, 18 do
      local x, z = i * 7 % 17 - 9, i * i % 19 - 10
      boxes[i + 1] = { x, 0, z, x + 1 + i % 4, ({ 3, 0.15, 0.3 })[i % 3 + 1], z + 1 + i % 3 }
    end
    local world = course.world(boxes)
    for trip = 1, seeds(40) do
      local from = world:random_point()
      local to = world:random_point { near = from }
      assert(is_carried_to(world, from, to, 1 + trip % 4 * 2), "trip " .. trip)
    end
  end)
end)

describe("a crowd of leapers", function()
  -- What lies between a bank that ends at x = -2 and one that starts at x = 7.
  local CROSSINGS = {
    ["a sprint-jump between piers"] = {
      { -2, -5, -0.7, 1, 0, 0.7 },
      { 5.5, -5, -0.7, 7, 0, 0.7 },
    },
    ["stepping stones"] = { { 0, -5, -0.7, 1.4, 0, 0.7 }, { 3.8, -5, -0.6, 5, 0.8, 0.6 } },
    ["a beam"] = { { 0, -5, -0.6, 5, 0, 0.6 } },
    ["an islet"] = { { 1, -5, -1.2, 4, 0, 1.2 } },
  }

  local function set_out(world, count, both_ways)
    local goals = {}
    for i = 0, count - 1 do
      local row, column = math.floor(i / 5), i % 5
      local jitter = world:random_point().z / 20
      local from, to =
        { -9 + row, 0, column * 1.4 - 2.8 + jitter }, { 11 + row * 1.3, 0, column - 2 }
      if both_ways and i % 2 == 0 then
        from, to = to, from
      end
      local agent = assert(world:spawn(nil, { position = from, body = course.ATHLETE }))
      assert(agent:go_to(to))
      goals[i + 1] = to
    end
    return goals
  end

  for name, between in pairs(CROSSINGS) do
    it("all get over " .. name .. ", one way and both", function()
      local boxes = { { -12, -5, -4, -2, 0, 4 }, { 7, -5, -4, 18, 0, 4 }, between[1], between[2] }
      for seed = 1, seeds(4) do
        local world = course.world(boxes, { seed = seed })
        local goals = set_out(world, 24, seed % 2 == 0)
        while next(goals) and world:time() < 90 do
          world:step(10)
          for i, agent in ipairs(world:agents()) do
            if goals[i] and agent:move_status() ~= "moving" then
              assert.equal("arrived", agent:move_status(), "seed " .. seed)
              assert.is_true(agent:distance_to(goals[i]) < 1.2)
              goals[i] = nil
            end
          end
        end
        assert.is_nil(next(goals), "seed " .. seed)
      end
    end)
  end
end)
