local skitter = require "skitter"
local space = require "support.space"
local testing = require "skitter.testing"

local function finish(arena, agent, within, each)
  arena:run_until(function()
    if each then
      each()
    end
    return agent:move_status() ~= "moving"
  end, within)
  return agent:move_status()
end

for _, S in ipairs(space.all) do
  local at, metre = S.at, S.metre

  describe("movement " .. S.name, function()
    it("keeps to the body's speed, acceleration and turn rate", function()
      local arena = S.arena { boxes = { { -1, -15, 1, 4 } } }
      local body = { speed = 4 * metre, acceleration = 6 * metre, turn_rate = 180 }
      local agent = arena:spawn(nil, { position = at(-8, 0), facing = at(-1, 0), body = body })
      agent:go_to(at(8, -4))
      local velocity, facing, fastest, progress = agent:velocity(), agent:facing(), 0, 0
      local status = finish(arena, agent, 9, function()
        assert.is_true(S.distance(agent:velocity(), velocity) * 60 <= 6.01)
        assert.is_true(space.degrees_between(agent:facing(), facing) * 60 <= 180)
        assert.is_true(agent:progress() >= progress)
        velocity, facing, progress = agent:velocity(), agent:facing(), agent:progress()
        fastest = math.max(fastest, S.speed(agent))
        if S.speed(agent) > 1 then
          assert.is_true(space.degrees_between(facing, velocity) < 60)
        end
      end)
      assert.equal("arrived", status)
      assert.equal(1, progress)
      assert.near(4, fastest, 0.001)
      arena:run(1)
      arena:expect_near(agent, at(8, -4))
    end)

    it("takes distance over speed, plus the time to start and stop", function()
      local arena = S.arena()
      local agent = arena:spawn(nil, { position = at(-10, 0) })
      agent:go_to(at(10, 0), { speed = 5 * metre })
      finish(arena, agent)
      assert.near(20 / 5 + 5 / 20, arena.world:time(), 0.1)
    end)

    it("stops short by stop_distance, but not across a wall", function()
      local arena = S.arena { boxes = { { 5, -15, 5.2, 3 } } }
      local agent = arena:spawn(nil, { position = at(-5, 0) })
      agent:go_to(at(3, 0), { stop_distance = 3 * metre })
      finish(arena, agent)
      arena:run(0.5)
      arena:expect_near(agent, at(0, 0), 0.15 * metre)
      agent:go_to(at(6, -5), { stop_distance = 3 * metre })
      assert.equal("arrived", finish(arena, agent))
      assert.is_true(S.plan(agent) > 5.2)
    end)

    it("says at once when there is no way", function()
      local arena = S.arena { boxes = { { 5, -15, 6, 15 } } }
      local agent = arena:spawn()
      assert.equal("unreachable", select(2, agent:go_to(at(10, 0))))
      assert.equal("unreachable", agent:move_status())
      assert.equal("off_mesh", select(2, agent:go_to(at(100, 0))))
    end)

    it("keeps its feet on real steps", function()
      local boxes = {}
      for i = 1, 8 do
        boxes[i] = { i * 0.6, -2, 9, 2, i * 0.25 }
      end
      local arena = S.arena { boxes = boxes }
      local agent = arena:spawn(nil, { position = at(-3, 0) })
      agent:go_to(at(7, 0, 2))
      local status = finish(arena, agent, 5, function()
        local x, _, height = S.plan(agent)
        if math.abs(x / 0.6 - math.floor(x / 0.6 + 0.5)) > 0.02 then
          assert.near(0.25 * math.max(0, math.min(8, math.floor(x / 0.6))), height, 0.001)
        end
        assert.equal("floor", agent:grounded())
      end)
      assert.equal("arrived", status)
      arena:expect_near(agent, at(7, 0, 2))
    end)

    it("takes the way round to a goal below a ledge that is new on every tick", function()
      local boxes = { { -10, -10, 0, 10, 2 } }
      for i = 1, 7 do
        boxes[i + 1] = { 0, 7, 0.6 * i, 10, 2 - 0.25 * i }
      end
      local arena = S.arena { boxes = boxes }
      local agent = arena:spawn(nil, { position = at(-1, -5, 2) })
      arena:run_until(function()
        local time = arena.world:time()
        local goal = at(1.2, -5 + math.sin(3 * time))
        assert(agent:go_to(goal))
        return S.distance(agent, goal) < 0.5
      end, 14)
      arena:expect_events("stuck", 0)
    end)

    it("tracks an entity round a wall, and stops at arm's length", function()
      local arena = S.arena { player = { 4, 0 }, boxes = { { 6, -6, 7, 6 } } }
      local agent = arena:spawn(nil, { position = at(-8, 0) })
      local run = skitter.spline { at(4, 0), at(4, 8), at(9, 8), at(9, -3) }
      agent:go_to(arena.player)
      local status = finish(arena, agent, 14, function()
        arena.player:set_position((run:at(arena.world:time() * 4 * metre)))
      end)
      assert.equal("arrived", status)
      assert.near(0.95, S.distance(agent, at(9, -3)), 0.1)
    end)

    it("gives up on an entity that is removed", function()
      local arena = S.arena { player = { 10, 0 } }
      local agent = arena:spawn()
      agent:go_to(arena.player)
      arena:run(0.5)
      arena.player:remove()
      assert.equal("unreachable", finish(arena, agent, 0.1))
    end)

    it("skips ahead when it is put nearer a later waypoint", function()
      local arena = S.arena { boxes = { { -5, -15, 5, 4 } } }
      local agent = arena:spawn(nil, { position = at(-8, -8) })
      agent:go_to(at(8, -8))
      arena:run(0.5)
      agent:set_position(at(3, 6))
      local status = finish(arena, agent, 7, function()
        assert.is_true(S.plan(agent) > 2.7)
      end)
      assert.equal("arrived", status)
    end)

    it("plans again when it is put behind a wall", function()
      local arena = S.arena { boxes = { { -15, 2, 5, 3 } } }
      local agent = arena:spawn(nil, { position = at(-8, 0) })
      agent:go_to(at(0, 0))
      arena:run(0.5)
      agent:set_position(at(-2, 5))
      assert.equal("arrived", finish(arena, agent, 8))
      arena:expect_near(agent, at(0, 0))
    end)

    it("is stuck in the end, with one event, when it is held", function()
      local arena = S.arena()
      local agent = arena:spawn(nil, { body = { driver = "game" } })
      agent:go_to(at(10, 0))
      assert.equal(agent, arena:run_until_event("stuck", 8).agent)
      assert.is_true(arena.world:time() > 2)
      arena:run(5)
      assert.equal("stuck", agent:move_status())
      assert.equal(0, agent:desired_velocity():length())
      arena:expect_events("stuck", 1)
    end)

    it("is stuck behind a fixed agent that fills the only door", function()
      local arena = S.arena { boxes = { { 3, -15, 4, -0.7 }, { 3, 0.7, 4, 15 } } }
      arena:spawn(nil, { position = at(3.5, 0), body = { driver = "fixed" } })
      local agent = arena:spawn()
      agent:go_to(at(8, 0))
      arena:run_until_event("stuck", 30)
      assert.is_true(S.plan(agent) < 3.5)
    end)

    it("lets the game drive", function()
      local arena = S.arena { boxes = { { -1, -15, 1, 4 } } }
      local agent = arena:spawn(nil, { position = at(-6, 0), body = { driver = "game" } })
      agent:go_to(at(6, 0))
      arena:run(0.5)
      arena:expect_near(agent, at(-6, 0), 0)
      local status = finish(arena, agent, 8, function()
        agent:set_position(agent:position() + agent:desired_velocity() * (0.85 / 60))
        local x, y = S.plan(agent)
        assert.is_true(math.abs(x) > 1 or y > 4.25)
      end)
      assert.equal("arrived", status)
      arena:expect_near(agent, at(6, 0), 0.2 * metre)
    end)

    it("keeps a fixed body anywhere, and only turns it", function()
      local arena = S.arena()
      local fixed = arena:spawn(nil, { position = at(0, 0, 9), body = { driver = "fixed" } })
      assert.equal("unreachable", select(2, fixed:go_to(at(3, 0))))
      fixed:push(at(5, 0))
      fixed:face(at(0, 5))
      arena:run(1)
      arena:expect_near(fixed, at(0, 0, 9), 1e-4)
      arena:expect_near(fixed:facing(), S.direction(0, 1), 1e-3)
    end)

    it("goes on after set_position, even from off the mesh, and not after teleport", function()
      local arena = S.arena()
      local agent = arena:spawn()
      agent:go_to(at(10, 0))
      arena:run(0.5)
      agent:set_position(at(2, 3, 1))
      arena:expect_near(agent, at(2, 3, 1), 1e-3)
      assert.equal("air", agent:grounded())
      assert.equal("arrived", finish(arena, agent, 5))
      agent:go_to(at(-10, 0))
      arena:run(1)
      agent:teleport(at(5, 5))
      arena:run(1)
      assert.equal("idle", agent:move_status())
      arena:expect_near(agent, at(5, 5), 1e-3)
    end)

    it("slides after a push, and not through a wall", function()
      local arena = S.arena { boxes = { { 5, -15, 5.05, 15 } } }
      local agent = arena:spawn()
      agent:push(at(0, 6))
      arena:run(2)
      arena:expect_near(agent, at(0, 6 * 6 / (2 * 10)))
      agent:push(at(500, 0))
      arena:run(2)
      assert.near(4.6, S.plan(agent), 0.15)
      assert.equal(0, S.speed(agent))
    end)

    it("moves straight for a distance, or until it bumps", function()
      local arena = S.arena { boxes = { { 8, -15, 9, 15 } } }
      local agent = arena:spawn()
      agent:move(at(1, 0), { distance = 3 * metre })
      assert.equal("arrived", finish(arena, agent))
      arena:expect_near(agent, at(3, 0))
      agent:move(at(1, 0))
      arena:expect_near(arena:run_until_event("bumped").data.normal, S.direction(-1, 0), 0.05)
      assert.equal("blocked", agent:move_status())
    end)

    it("follows a spline closely", function()
      local arena = S.arena()
      local spline = skitter.spline { at(0, 0), at(5, 0), at(8, 5), at(2, 9), at(-4, 4) }
      local agent = arena:spawn()
      agent:follow(spline)
      local status = finish(arena, agent, spline.length / metre / 3 + 0.5, function()
        arena:expect_near(agent, (spline:at(spline:closest(agent))), 0.2 * metre)
      end)
      assert.equal("arrived", status)
      arena:expect_near(agent, at(-4, 4))
    end)

    it("smooths xyz between steps, and not across a teleport", function()
      local arena = S.arena()
      local agent = arena:spawn()
      agent:go_to(at(12, 0))
      arena:run(1)
      arena.world:update(1 / 144)
      local before = agent:xyz()
      for _ = 1, 50 do
        arena.world:update(1 / 144)
        assert.near(3 / 144, (agent:xyz() - before) / metre, 1e-4)
        before = agent:xyz()
      end
      agent:teleport(at(-5, 2))
      arena:expect_near({ agent:xyz() }, at(-5, 2), 1e-3)
    end)

    it("gives a rotation that takes +x to the facing and leaves up alone", function()
      local arena = S.arena()
      for degrees = 0, 345, 15 do
        local facing = S.direction(math.cos(math.rad(degrees)), math.sin(math.rad(degrees)))
        local q = arena:spawn(nil, { facing = facing }):rotation()
        local axis = skitter.vec(q.x, q.y, q.z)
        local function rotate(v)
          return v + axis:cross(axis:cross(v) + v * q.w) * 2
        end
        arena:expect_near(rotate(skitter.vec(1, 0, 0)), facing, 1e-3)
        arena:expect_near(rotate(S.direction(0, 0, 1)), S.direction(0, 0, 1), 1e-3)
      end
    end)
  end)
end

describe("movement", function()
  it("walks a route of over 256 polygons whole", function()
    local level, bends = skitter.level(), 150
    level:add_box { min = { -3, -1, 0 }, max = { 2.5 * bends + 5, 0, 6 } }
    for i = 1, bends do
      level:add_box { min = { 2.5 * i, 0, i % 2 * 2 }, max = { 2.5 * i + 0.2, 3, 4 + i % 2 * 2 } }
    end
    local arena, goal = testing.arena { level = level }, { 2.5 * bends + 3, 0, 3 }
    local agent = arena:spawn(nil, { position = { 0, 0, 3 } })
    local path = arena.world:find_path(agent, goal)
    assert.is_true(#path > 256)
    agent:go_to(goal)
    assert.equal("arrived", finish(arena, agent, 1.3 * path.length / 3))
    arena:expect_near(agent, goal)
  end)

  it("never circles its goal, however slowly it turns", function()
    local level, random = testing.arena().world.level, space.random(2)
    for _ = 1, 200 do
      local arena = testing.arena { level = level }
      local agent = arena:spawn(nil, { body = { speed = 5, turn_rate = random(45, 150) } })
      agent:go_to { random(-1, 1), 0, random(-1, 1) }
      assert.equal("arrived", finish(arena, agent, 6))
    end
  end)

  it("arrives on a level 10 km from the origin, even at a creep", function()
    local level, far = skitter.level(), skitter.vec(10000, 300, -10000)
    level:add_box { min = far + { -10, -1, -10 }, max = far + { 10, 0, 10 } }
    level:add_box { min = far + { -1, 0, -10 }, max = far + { 1, 3, 4 } }
    for _, speed in ipairs { 3, 0.2 } do
      local arena = testing.arena { level = level }
      local agent = arena:spawn(nil, { position = far + { -5, 0, 0 } })
      agent:go_to(far + { 5, 0, 0 }, { speed = speed })
      assert.equal("arrived", finish(arena, agent, 17 / speed))
      arena:expect_near(agent, far + { 5, 0, 0 })
    end
  end)
end)
