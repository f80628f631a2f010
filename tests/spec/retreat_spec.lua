local ai = require "skitter.ai"
local space = require "support.space"
local testing = require "skitter.testing"

local STATE = "retreat_on_spline"

local function spawn(arena, params, options)
  local agent = arena:spawn(ai.sequence { ai.retreat_on_spline(params), ai.wait(1000) }, options)
  agent:set_target(arena.player)
  return agent
end

---Runs a retreat to its end, and measures it.
local function watch(S, arena, agent, each)
  local seen = { facing_rate = 0, course_rate = 0, length = 0, fastest = 0, low = 0, high = 0 }
  local facing, course, began = agent:facing(), nil, arena.world:time()
  local _, start = S.plan(agent)
  arena:run_until(function()
    local rate = space.degrees_between(facing, agent:facing()) * 60
    seen.facing_rate, facing = math.max(seen.facing_rate, rate), agent:facing()
    local velocity = S.speed(agent) > 0.05 and agent:velocity() or nil
    if velocity and course then
      seen.course_rate = math.max(seen.course_rate, space.degrees_between(course, velocity) * 60)
    end
    course = velocity
    local _, y = S.plan(agent)
    seen.low, seen.high = math.min(seen.low, y - start), math.max(seen.high, y - start)
    seen.length = seen.length + S.speed(agent) / 60
    seen.fastest = math.max(seen.fastest, S.speed(agent))
    if each then
      each()
    end
    return agent:state() ~= STATE
  end, 60)
  seen.seconds = arena.world:time() - began
  seen.off = space.degrees_between(facing, arena.player:position() - agent)
  return seen
end

for _, S in ipairs(space.all) do
  local at, metre = S.at, S.metre

  local function retreat(plan, params, options)
    local arena = S.arena(plan)
    params.look_after = params.look_after or 1
    local agent = spawn(arena, params, options)
    return watch(S, arena, agent), arena, agent
  end

  describe("a retreat " .. S.name, function()
    it("turns at its radius, at its own speed, so time grows with length", function()
      local small = retreat({ player = { -8, 0 } }, { turn_radius = 2 * metre, speed = 5 * metre })
      local large = retreat({ player = { -8, 0 } }, { turn_radius = 5 * metre, speed = 5 * metre })
      assert.near(4, small.high - small.low, 0.4)
      assert.near(10, large.high - large.low, 0.4)
      for _, seen in ipairs { small, large } do
        assert.near(5, seen.fastest, 0.01)
        assert.near(seen.length / 5 + 0.25, seen.seconds, 0.2)
      end
    end)

    it("walks waypoints every `spacing` by steering, with a true velocity", function()
      local arena = S.arena { player = { -8, 0 } }
      local agent = spawn(arena, { spacing = 1.5 * metre, turn_radius = 4 * metre, look_after = 1 })
      arena:run(0.1)
      local path, was = agent:path(), agent:position()
      assert.near(1.45, S.distance(path[3].position, path[4].position), 0.1)
      watch(S, arena, agent, function()
        arena:expect_near(was + agent:velocity() / 60, agent, 1e-3 * metre)
        was = agent:position()
      end)
    end)

    it("turns wider by default when the target is farther", function()
      local near, far = retreat({ player = { -3, 0 } }, {}), retreat({ player = { -13, 0 } }, {})
      assert.is_true(far.high - far.low > 1.5 * (near.high - near.low))
    end)

    it("ends early on sight with its own cone, but not before look_after", function()
      local function length(params)
        params.turn_radius = 3 * metre
        return retreat({ player = { -8, 0 } }, params).length
      end
      local whole = length {}
      assert.near(0.25 * whole, length { look_after = 0.25, fov = 360 }, 0.4)
      assert.near(0.6 * whole, length { look_after = 0.6, fov = 360 }, 0.4)
      local seen = retreat({ player = { -8, 0 } }, { look_after = 0.25, fov = 60 })
      -- At the edge of the cone, less the 6 degrees that it then turns in one step.
      assert.near(30 - 6, seen.off, 1.5)
    end)

    it("aims again when the target moves, with no kink", function()
      local arena = S.arena { player = { -8, 0 } }
      local params = { turn_radius = 3 * metre, look_after = 1 }
      local agent = spawn(arena, params, { senses = { sight = { fov = 360, range = 99 * metre } } })
      local seen = watch(S, arena, agent, function()
        arena.player:set_position(at(-8, -3 * math.min(arena.world:time(), 2.5)))
      end)
      -- 3 m/s on a radius of 3 m is 57 degrees a second.
      assert(seen.course_rate < 3 * 57, seen.course_rate)
      assert.is_true(seen.off < 5)
    end)

    it("tries the other side, then tighter, then a plain path", function()
      local above, below = { -15, 3, 15, 4 }, { -15, -4, 15, -3 }
      local function between(boxes)
        local seen = retreat({ player = { -8, 0 }, boxes = boxes }, { turn_radius = 3 * metre })
        assert.is_true(seen.off < 5)
        return seen
      end
      assert.near(-6, between({ above }).low, 0.4)
      assert.near(6, between({ below }).high, 0.4)
      local tight = between { above, below }
      assert.is_true(tight.high - tight.low > 1.5)
      local plain = between { { -15, 0.8, 15, 2 }, { -15, -2, 15, -0.8 } }
      assert.is_true(plain.high - plain.low < 0.3 and plain.length > 3)
    end)

    it("follows a plain path round corners", function()
      local boxes = { { -15, 0.8, 0.8, 15 }, { -15, -15, -0.8, -0.8 }, { 0.8, -15, 15, 15 } }
      local _, arena, agent = retreat(
        { player = { -8, 0 }, boxes = boxes },
        {},
        { position = at(0, -8) }
      )
      arena:expect_near(agent, at(-8 + 2.8, 0), 0.4 * metre)
    end)

    it("keeps off a drop", function()
      local plan = { player = { -8, 12 }, walls = false }
      local seen = retreat(plan, { turn_radius = 3 * metre }, { position = at(0, 11.5) })
      assert.near(-6, seen.low, 0.4)
    end)

    it("gives the speed back when it ends or is interrupted", function()
      for _, seconds in ipairs { 1, 20 } do
        local arena = S.arena { player = { -8, 0 } }
        local agent = arena:spawn(ai.sequence {
          ai.optional(ai.timeout(seconds, ai.retreat_on_spline { speed = 7 * metre })),
          ai.patrol { route = { at(-13, -13), at(13, 13) } },
        })
        agent:set_target(arena.player)
        assert.equal(seconds == 1 and "halted" or "success", (arena:run_until_end(agent, STATE)))
        arena:run(2)
        assert.near(3, S.speed(agent), 0.01)
      end
    end)

    it("fails with no target", function()
      local arena = S.arena()
      local agent = arena:spawn(ai.retreat_on_spline())
      assert.same({ "failure", "no_target" }, { arena:run_until_end(agent, STATE) })
    end)

    local PILLARS = { { -4, -4, -2, -2 }, { 2, 1, 3, 7 }, { -6, 3, -1, 3.5 }, { 3, -6, 5, -4 } }
    for _, plan in ipairs {
      { "in the open", size = 60 },
      { "near walls", size = 18, boxes = PILLARS },
    } do
      it("keeps to the turn rate and ends facing the target " .. plan[1], function()
        local level, random = S.arena(plan).world.level, space.random(5)
        local faults = {}
        for seed = 1, 150 do
          local arena = testing.arena { level = level, seed = seed, player = at(0, 0) }
          local function place()
            return arena.world:random_point { near = at(0, 0), radius = 12 * metre }
          end
          arena.player:teleport(place())
          local angle, turn_rate = random(0, 2 * math.pi), random(90, 540)
          local params = { speed = random(2, 10) * metre, look_after = 1 }
          params.turn_radius = seed % 3 > 0 and random(1, 6) * metre or nil

          -- Half begin at a run, as after a charge that was cut short.
          local agent =
            arena:spawn(ai.sequence { ai.on("go", ai.retreat_on_spline(params)), ai.wait(1000) }, {
              position = place(),
              facing = at(math.cos(angle), math.sin(angle)),
              body = { turn_rate = turn_rate },
            })
          if seed % 2 == 0 then
            agent:move(agent:facing())
            arena:run(0.3)
          end
          agent:set_target(arena.player)
          agent:send "go"
          local seen = watch(S, arena, agent)
          local rate = math.max(seen.facing_rate, seen.course_rate)
          if rate > turn_rate * 1.001 or seen.off > 5 then
            local text = "seed %d: %.0f of %.0f degrees a second, %.1f off"
            faults[#faults + 1] = text:format(seed, rate, turn_rate, seen.off)
          end
        end
        assert(
          #faults == 0,
          #faults .. "\n" .. table.concat(faults, "\n", 1, math.min(#faults, 15))
        )
      end)
    end
  end)
end
