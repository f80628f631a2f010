local ai = require "skitter.ai"
local skitter = require "skitter"
local space = require "support.space"

local function once(node)
  return ai.sequence { ai.optional(node), ai.wait(1000) }
end

for _, S in ipairs(space.all) do
  local at, metre = S.at, S.metre
  local SQUARE = { at(0, 0), at(6, 0), at(6, 6), at(0, 6) }

  ---The order in which the agent comes to the points, and when.
  local function visits(arena, agent, points, count, near)
    local order, times = {}, {}
    arena:run_until(function()
      for i, point in ipairs(points) do
        if S.distance(agent, point) < (near or 0.1) and order[#order] ~= i then
          order[#order + 1], times[#times + 1] = i, arena.world:time()
        end
      end
      return #order >= count
    end, 60)
    return order, times
  end

  local function ending(arena, agent, state, within)
    return { arena:run_until_end(agent, state, within) }
  end

  describe("patrol " .. S.name, function()
    it("loops through points at its speed, and pauses at each", function()
      local arena = S.arena()
      local agent = arena:spawn(ai.patrol { route = SQUARE, pause = 2, speed = 2 * metre })
      local order, times = visits(arena, agent, SQUARE, 6)
      assert.same({ 1, 2, 3, 4, 1, 2 }, order)
      assert.near(2 + 6 / 2, times[4] - times[3], 0.4)
    end)

    it("goes back and forth", function()
      local arena = S.arena()
      local agent = arena:spawn(ai.patrol { route = SQUARE, order = "back_and_forth" })
      assert.same({ 1, 2, 3, 4, 3, 2, 1, 2 }, (visits(arena, agent, SQUARE, 8)))
    end)

    it("follows a closed spline round and an open one back and forth", function()
      for order, wanted in pairs {
        loop = { 1, 2, 3, 4, 1, 2 },
        back_and_forth = { 1, 2, 3, 4, 3, 2, 1, 2 },
      } do
        local arena = S.arena()
        local a, b, c, d = SQUARE[1], SQUARE[2], SQUARE[3], SQUARE[4]
        local route = skitter.spline { a, b, c, d, closed = order == "loop" }
        local agent =
          arena:spawn(ai.patrol { route = route, order = order }, { position = at(-5, -5) })
        assert.same(wanted, (visits(arena, agent, SQUARE, #wanted, 0.25)))
      end
    end)

    it("gets round a box that stands on its spline", function()
      local arena = S.arena { boxes = { { -1, -1, 1, 1 } } }
      local ends = { at(-8, 0), at(8, 0) }
      local patrol = ai.patrol { route = skitter.spline(ends), order = "back_and_forth" }
      local agent = arena:spawn(patrol, { position = ends[1] })
      assert.same({ 1, 2, 1, 2 }, (visits(arena, agent, ends, 4, 0.25)))
    end)

    it("makes up a round nearby, and repeats it", function()
      local arena, stops = S.arena { size = 60 }, {}
      local agent = arena:spawn(ai.patrol { pause = 0.5 })
      local was_moving = false
      arena:run_until(function()
        local is_moving = agent:move_status() == "moving"
        stops[#stops + 1] = was_moving and not is_moving and agent:position() or nil
        was_moving = is_moving
        assert.is_true(S.distance(agent, at(0, 0)) < 10.2)
        return #stops == 8
      end, 90)
      for i = 1, 4 do
        arena:expect_near(stops[i], stops[i + 4])
        assert.is_true(S.distance(stops[i], stops[i + 1]) > 0.2)
      end
    end)

    it("resumes where it was", function()
      local arena = S.arena()
      local agent =
        arena:spawn(ai.priority { ai.on("rest", ai.wait(2)), ai.patrol { route = SQUARE } })
      visits(arena, agent, SQUARE, 2)
      arena:run(1)
      agent:send "rest"
      assert.same({ 3, 4 }, (visits(arena, agent, SQUARE, 2)))
    end)

    it("skips points that it cannot reach, and fails if that is all of them", function()
      local arena = S.arena { boxes = { { -15, 3, 15, 4 } } }
      local agent = arena:spawn(ai.patrol { route = SQUARE })
      assert.same({ 1, 2, 1, 2 }, (visits(arena, agent, SQUARE, 4)))
      local lost = arena:spawn(once(ai.patrol { route = { SQUARE[3], SQUARE[4] } }))
      assert.same({ "failure", "unreachable" }, ending(arena, lost, "patrol", 0.1))
    end)
  end)

  describe("looking " .. S.name, function()
    it("sweeps the gaze through `sweep` in `period`, and not the body", function()
      local arena = S.arena()
      local agent = arena:spawn(ai.look_around { sweep = 100, period = 2 })
      arena:run(1 / 60)
      local sides = {}
      for i, degrees in ipairs { 50, 0, 50, 0, 50 } do
        arena:run(0.5)
        assert.near(degrees, space.degrees_between(agent:gaze(), S.direction(1, 0)), 0.5)
        sides[i] = select(2, S.plan(agent:gaze()))
      end
      assert.is_true(sides[1] * sides[3] < 0 and sides[1] * sides[5] > 0)
      arena:expect_near(agent:facing(), S.direction(1, 0), 1e-4)
    end)

    it("sees with the gaze, which comes back afterwards", function()
      local arena = S.arena { player = { 0, 8 } }
      local agent = arena:spawn(once(ai.timeout(3, ai.look_around())))
      arena:run_until_event("seen", 3)
      arena:run(4)
      arena:expect_near(agent:gaze(), S.direction(1, 0), 1e-4)
    end)

    it("tracks the target right round, and fails once it is forgotten", function()
      local arena = S.arena { player = { 6, 0 } }
      local agent = arena:spawn(once(ai.look_at()))
      arena:run(6, function()
        assert.is_true(space.degrees_between(agent:gaze(), arena.player:position()) < 2)
        arena.player:set_position(
          at(math.cos(arena.world:time()), math.sin(arena.world:time())) * 6
        )
      end)
      arena.player:teleport(at(500, 0))
      assert.same({ "failure", "no_target" }, ending(arena, agent, "look_at", 5.1))
    end)

    it("looks at a given point or entity, until that is removed", function()
      local arena = S.arena { player = { -6, 0 } }
      local first = arena:spawn(ai.look_at { at = at(0, 5) })
      local second = arena:spawn(once(ai.look_at { at = arena.player }), { position = at(3, 0) })
      arena:run(1)
      arena:expect_near(first:gaze(), S.direction(0, 1), 0.01)
      arena:expect_near(second:gaze(), S.direction(-1, 0), 0.01)
      arena.player:remove()
      assert.same({ "failure", "no_target" }, ending(arena, second, "look_at", 0.2))
    end)
  end)

  describe("chase " .. S.name, function()
    it("runs down a moving target, and succeeds within range", function()
      local arena = S.arena { player = { 5, 0 } }
      local agent = arena:spawn(once(ai.chase { speed = 5 * metre, within = 2 * metre }))
      arena:run_until(function()
        arena.player:set_position(at(5, 3 * arena.world:time()))
        return agent:state() ~= "chase"
      end, 3)
      assert.near(1.9, S.distance(agent, arena.player), 0.15)
      assert.is_nil(agent:failure())
    end)

    it("goes to where it last saw the target, and fails when that is forgotten", function()
      local arena = S.arena { player = { 8, 0 }, boxes = { { -15, 5, 15, 6 } } }
      local agent = arena:spawn(once(ai.chase()))
      arena:run(0.5)
      arena.player:teleport(at(8, 10))
      assert.same({ "failure", "no_target" }, ending(arena, agent, "chase"))
      assert.near(5.5, arena.world:time(), 0.05)
      arena:expect_near(agent, at(8, 0))
    end)

    it("waits as near as it can get when the target goes out of reach", function()
      local arena = S.arena { player = { 6, 0 }, boxes = { { 8, -15, 9, 15, 0.8 } } }
      local agent = arena:spawn(ai.chase { speed = metre })
      arena:run(0.5)
      arena.player:teleport(at(12, 0))
      arena:run(10)
      assert.same({ "chase" }, arena:states(agent))
      arena:expect_near(agent, at(7.6, 0), 0.2 * metre)
    end)
  end)

  describe("charge " .. S.name, function()
    local function charger(arena, speed, think_rate)
      local charge = ai.charge { speed = speed * metre, windup = 0.5, overshoot = 3 * metre }
      local body = { acceleration = 10 * speed * metre }
      return arena:spawn(ai.behaviour { tree = once(charge), think_rate = think_rate, body = body })
    end

    it("winds up, hits once and overshoots, however fast or slow-thinking", function()
      for _, case in ipairs { { 9 }, { 200 }, { 12, 4 } } do
        local arena = S.arena { player = { 8, 2 } }
        local agent = charger(arena, case[1], case[2])
        arena:run(0.45)
        arena:expect_near(agent, at(0, 0), 0)
        assert.same({ "success" }, ending(arena, agent, "charge", 2))
        arena:expect_near(agent, at(8, 2) + at(8, 2):normalized() * 3 * metre, 0.3 * metre)
        arena:expect_events("hit", 1)
        assert.equal(arena.player, arena:events("hit")[1].data.target)
      end
    end)

    it("misses a target that dodges, however fast or slow-thinking", function()
      for _, case in ipairs { { 9 }, { 12, 2 } } do
        local arena = S.arena { player = { 8, 0 } }
        local agent = charger(arena, case[1], case[2])
        arena:run_until(function()
          return S.speed(agent) > 0
        end)
        arena.player:teleport(at(8, 1.2))
        assert.same({ "success" }, ending(arena, agent, "charge"))
        arena:expect_near(agent, at(11, 0), 0.3 * metre)
        arena:expect_events("hit", 0)
      end
    end)

    it("fails at a wall, and with no target", function()
      local arena = S.arena { player = { 13, 0 } }
      assert.same({ "failure", "blocked" }, ending(arena, charger(arena, 9), "charge"))
      arena.player:remove()
      assert.same({ "failure", "no_target" }, ending(arena, charger(arena, 9), "charge"))
    end)
  end)

  describe("flee " .. S.name, function()
    it("runs from the target, a point, or where it stands", function()
      for _, case in ipairs { { player = { 3, 0 } }, { from = at(0, 2) }, {} } do
        local arena = S.arena { player = case.player }
        local agent = arena:spawn(once(ai.flee { from = case.from, distance = 8 * metre }))
        assert.same({ "success" }, ending(arena, agent, "flee", 3.3))
        assert.near(8.2, S.distance(agent, arena.player or case.from or at(0, 0)), 0.2)
      end
    end)

    it("gets out of a corner, from an entity that follows", function()
      local arena = S.arena { player = { 9, 9 } }
      local flee = ai.flee { from = arena.player, speed = 5 * metre }
      local agent = arena:spawn(once(flee), { position = at(13, 13) })
      arena:run_until(function()
        arena.player:set_position(
          arena.player:position() + (agent:position() - arena.player):normalized() * metre / 60
        )
        return agent:state() ~= "flee"
      end, 8)
      assert.is_true(S.distance(agent, arena.player) > 9.9)
    end)

    it("fails when there is no room", function()
      local arena = S.arena { size = 6 }
      local agent = arena:spawn(once(ai.flee()))
      assert.same({ "failure", "cornered" }, ending(arena, agent, "flee", 10))
    end)
  end)

  describe("search " .. S.name, function()
    local function searcher(arena)
      local agent = arena:spawn(once(ai.search { radius = 3 * metre, duration = 12 }))
      arena.world:noise { position = at(8, 0), radius = 20 * metre }
      return agent
    end

    it("looks about near the clue, and fails when the time is up", function()
      local arena, walked = S.arena(), 0
      local agent = searcher(arena)
      arena:run(3)
      arena:run(8.9, function()
        assert.is_true(S.distance(agent, at(8, 0)) < 3.2)
        walked = walked + S.speed(agent) / 60
      end)
      assert.is_true(walked > 5)
      assert.same({ "failure", "timeout" }, ending(arena, agent, "search", 0.15))
    end)

    it("succeeds on sight", function()
      local arena = S.arena { player = { 10, 6 }, boxes = { { -3, 2, 5, 3 } } }
      local agent = searcher(arena)
      assert.same({ "success" }, ending(arena, agent, "search", 12))
      assert.equal(arena:events("seen")[1].time, (arena.world:time()))
    end)
  end)

  describe("wander " .. S.name, function()
    it("wanders within its radius for ever, and pauses", function()
      local arena, still, pauses = S.arena(), 0, 0
      local agent = arena:spawn(ai.wander { radius = 4 * metre, pause = 0.5 })
      arena:run(40, function()
        assert.is_true(S.distance(agent, at(0, 0)) < 4.2)
        if agent:move_status() ~= "moving" then
          still = still + 1 / 60
        elseif still > 0 then
          assert.near(0.5, still, 0.04)
          still, pauses = 0, pauses + 1
        end
      end)
      assert.is_true(pauses > 10)
      assert.same({ "wander" }, arena:states(agent))
    end)
  end)
end

describe("an infinite parameter", function()
  it("is refused as the tree is built, where it could not be played", function()
    for state, name in pairs {
      chase = "speed",
      flee = "distance",
      look_around = "period",
      retreat_on_spline = "turn_radius",
      follow_ghost = "offset",
    } do
      local _, message = pcall(ai[state], { [name] = math.huge })
      assert.matches(("%s: %s must be finite"):format(state, name), message)
    end
  end)

  it("lifts the limit on a pause, a search, a radius or an overshoot", function()
    local S = space.all[1]
    local arena = S.arena { size = 40, player = { 5, 0 } }
    local blind = { sight = { range = 0 } }
    local function spawn(tree, place, senses)
      return arena:spawn(once(tree), { position = place, senses = senses or blind })
    end
    local route = { S.at(-10, 10), S.at(0, 10) }
    local waiter = spawn(ai.patrol { route = route, pause = math.huge }, S.at(-12, 10))
    local seeker = spawn(ai.search { radius = math.huge, duration = math.huge }, S.at(-10, -10))
    local bull = spawn(ai.charge { overshoot = math.huge }, S.at(0, 0), { sight = { fov = 360 } })
    arena:run(30)
    assert.near(0, S.distance(waiter, route[1]), 0.5)
    assert.equal("search", seeker:state())
    assert.equal("blocked", bull:failure())
    assert(S.distance(bull, S.at(0, 0)) > 18, "it stopped short of the wall")
  end)
end)

describe("steady steps", function()
  local S = space.metres
  local at = S.at

  it("make no garbage while agents patrol, chase and look", function()
    local arena = S.arena { size = 60, player = { 0, 0 } }
    local world, player = arena.world, arena.player
    local all_round = { sight = { fov = 360, range = 100 } }
    local loop = skitter.spline { at(-25, 25), at(-20, 20), at(-25, 15), closed = true }
    for i = 1, 5 do
      local route = { at(20, 2 * i), at(26, 2 * i) }
      arena:spawn(ai.patrol { route = route, pause = 0.2 }, { position = route[1] })
      arena:spawn(ai.patrol(), { position = at(-20, -4 * i) })
      arena:spawn(ai.chase { speed = 1 }, { position = at(i, 3), senses = all_round })
      arena:spawn(ai.look_at(), { position = at(25, -3 * i), senses = all_round })
      arena:spawn(ai.look_around(), { position = at(20, -3 * i) })
    end
    arena:spawn(ai.patrol { route = loop }, { position = at(-25, 25) })
    local blind = { sight = { range = 0 }, forget = 1000 }
    arena:spawn(ai.chase(), { position = at(-5, 25), senses = blind }):set_target(player)

    local place = { 0, 0, 0 }
    local function play(steps)
      for _ = 1, steps do
        place[1], place[3] = 8 * math.cos(world:time() / 2), 8 * math.sin(world:time() / 2)
        player:set_position(place)
        world:update(1 / 60)
      end
    end
    -- Compiled traces would count as memory.
    if jit then
      jit.off()
      finally(jit.on)
    end
    collectgarbage()
    collectgarbage "stop"
    play(1200)
    local before = collectgarbage "count"
    play(1200)
    local grown = collectgarbage "count" - before
    collectgarbage "restart"
    assert.equal(0, grown * 1024)
    arena:expect_events("error", 0)
  end)
end)
