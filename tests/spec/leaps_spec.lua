local course = require "spec.support.course"
local skitter = require "skitter"

local ATHLETE, moves, travel = course.ATHLETE, course.moves, course.travel

describe("links", function()
  it("make 2 m a jump, 5 m a sprint-jump and 7 m unreachable", function()
    for width, expected in pairs {
      [2] = "jump",
      [3] = "jump",
      [5] = "sprint_jump",
      [6] = "sprint_jump",
      [7] = "unreachable",
    } do
      assert.equal(
        expected,
        moves(course.gap(width), { -5, 0, 0 }, { width + 5, 0, 0 }, ATHLETE),
        width .. " m"
      )
    end
  end)

  it("climb a 1 m ledge, and only drop from a 2 m one", function()
    assert.equal("jump", moves(course.gap(0, 1), { -5, 0, 0 }, { 5, 1, 0 }, ATHLETE))
    assert.equal("unreachable", moves(course.gap(0, 2), { -5, 0, 0 }, { 5, 2, 0 }, ATHLETE))
    assert.equal("drop", moves(course.gap(0, 2), { 5, 2, 0 }, { -5, 0, 0 }, ATHLETE))
    assert.equal("unreachable", moves(course.gap(0, 4.5), { 5, 4.5, 0 }, { -5, 0, 0 }, ATHLETE))
  end)

  it("are forbidden by a wall across the gap, or a 1 m run-up", function()
    local walled = course.gap(2, 0, 10, { 0.9, -5, -9, 1.1, 6, 9 })
    assert.equal("unreachable", moves(walled, { -5, 0, 0 }, { 7, 0, 0 }, ATHLETE))
    assert.equal("unreachable", moves(course.gap(5, 0, 1), { -0.5, 0, 0 }, { 9, 0, 0 }, ATHLETE))
  end)

  it("are never given to a body without the ability", function()
    local from = { -5, 0, 0 }
    assert.equal("unreachable", moves(course.gap(2), from, { 7, 0, 0 }, { drop = 4 }))
    assert.equal(
      "unreachable",
      moves(course.gap(5), from, { 9, 0, 0 }, { jump = { height = 1, distance = 3 } })
    )
    assert.equal(
      "unreachable",
      moves(course.gap(0, -2), from, { 5, -2, 0 }, { jump = { height = 1, distance = 3 } })
    )
    assert.equal("unreachable", moves(course.gap(0, -1), from, { 5, -1, 0 }, {}))
  end)

  it("are taken where the route meets the edge, and only when that beats walking round", function()
    local world =
      course.world { { -10, -5, -30, 0, 0, 4 }, { 2, -5, -30, 12, 0, 4 }, { 0, -5, 2, 2, 0, 4 } }
    assert.equal("", moves(world, { -5, 0, 2 }, { 7, 0, 2 }, ATHLETE))
    for _, z in ipairs { -10, -17.3, -25 } do
      local path = world:find_path({ -5, 0, z }, { 7, 0, z }, { body = ATHLETE })
      assert.near(12, path.length, 0.1)
    end
  end)

  it("carry the velocity and duration of a true arc", function()
    local world = course.gap(2, 1)
    local path = world:find_path({ -5, 0, 0 }, { 7, 1, 0 }, { body = ATHLETE })
    local leap, seconds = path[3], path[3].duration
    assert.equal("jump", leap.move)
    local landing = path[2].position
      + leap.velocity * seconds
      + world.gravity * (seconds * seconds / 2)
    assert.near(0, landing:distance(leap.position), 1e-3)
  end)

  it("can be counted and listed, with the clusters that they join", function()
    local world = course.gap(2)
    local counts, links, clusters =
      world:prepare(ATHLETE), world:links(ATHLETE), world:clusters(ATHLETE)
    assert.same({ 2, 2, 2, #links }, { counts.islands, counts.clusters, #clusters, counts.links })
    assert.near(9.2 * 7.2, clusters[1].area, 4)
    assert.is_true(#links >= 2)
    for _, link in ipairs(links) do
      assert.is_true((link.from[1].x < 1) ~= (link.to[1].x < 1) and link.rise > 0)
    end
    assert.same({}, world:links())
  end)
end)

describe("an agent that leaps", function()
  it("flies the arc that its event announces, lands, and arrives", function()
    local world = course.gap(2.5, 0.8)
    local agent = world:spawn(nil, { position = { -5, 0, 2 }, body = ATHLETE })
    local take_off, last, steps_in_air = nil, agent:position(), 0
    agent:go_to { 8, 0.8, -2 }
    local status, types = travel(agent, 30, function(events)
      take_off = take_off or (events[1] and last)
      if agent:grounded() == "air" then
        steps_in_air = steps_in_air + 1
        local t = steps_in_air / 60
        local expected = take_off + events[1].data.velocity * t + world.gravity * (t * t / 2)
        assert.near(0, agent:distance_to(expected), 1e-3)
      end
      last = agent:position()
    end)
    assert.same({ "arrived", "jump landed" }, { status, types })
    assert.is_true(steps_in_air > 20)
  end)

  it("runs up to the speed of a sprint-jump, even from a standstill at the edge", function()
    local agent = course.gap(5.5):spawn(nil, { position = { -0.5, 0, 0 }, body = ATHLETE })
    local before, at_take_off
    agent:go_to { 10, 0, 0 }
    local status, _, events = travel(agent, 30, function(events)
      at_take_off = at_take_off or (events[1] and before)
      before = agent:velocity()
    end)
    assert.same({ "arrived", "sprint_jump" }, { status, events[1].data.move })
    assert.near(events[1].data.velocity.x, at_take_off.x, 0.5)
  end)

  it("finishes its leap when it is stopped or sent elsewhere in mid-air", function()
    for _, order in ipairs { "stop", "go_to" } do
      local agent = course.gap(2):spawn(nil, { position = { -2, 0, 0 }, body = ATHLETE })
      agent:go_to { 8, 0, 0 }
      repeat
        agent.world:step(1)
      until agent:position().x > 0.5
      agent[order](agent, { -4, 0, 0 })
      agent.world:step(400)
      assert.equal("floor", agent:grounded())
      assert.near(order == "stop" and 2.6 or -4, agent:position().x, 0.5)
    end
  end)

  it("catches a target that keeps moving on the far side of a sprint-jump", function()
    local world = course.gap(5)
    local target = world:add_target { position = { 9, 0, 0 } }
    local agent = world:spawn(nil, { position = { -8, 0, 0 }, body = ATHLETE })
    agent:go_to(target)
    assert.equal("arrived", (travel(agent, 20, function()
      target:set_position { 9, 0, 3 * math.sin(world:time() / 1.5) }
    end)))
  end)

  it("gets over in a crowd", function()
    local world = course.gap(2)
    for i = 0, 19 do
      local agent =
        world:spawn(nil, { position = { -8 + i % 5, 0, math.floor(i / 5) - 2 }, body = ATHLETE })
      agent:go_to { 5 + i % 5 * 1.5, 0, math.floor(i / 5) * 1.5 - 2 }
    end
    world:step(1200)
    for _, agent in ipairs(world:agents()) do
      assert.equal("arrived", agent:move_status())
    end
  end)

  it("works in pixels with z up", function()
    local level = skitter.level { up = "z", units_per_metre = 32 }
    level:add_box { min = { 0, 0, -99 }, max = { 320, 320, 0 } }
    level:add_box { min = { 384, 0, -99 }, max = { 640, 320, 0 } }
    local world = skitter.world { level = level }
    local agent = assert(
      world:spawn(nil, { position = { 99, 99 }, body = { jump = { height = 32, distance = 96 } } })
    )
    agent:go_to { 500, 200 }
    local status, _, events = travel(agent)
    assert.equal("arrived", status)
    assert.is_true(events[1].data.velocity.z > 32)
  end)

  it("is the example leaper, which reaches a player across a gap", function()
    local world = course.gap(2, 1)
    world:add_target { position = { 8, 1, 0 } }
    world:spawn("scripts/enemies/leaper.lua", { position = { -6, 0, 0 } })
    world:step(300)
    local types = {}
    for event in world:events() do
      types[#types + 1] = event.type
    end
    assert.matches("seen jump landed hit", table.concat(types, " "))
  end)
end)

describe("a body that the game flies", function()
  -- The game's own physics. `strength` scales each jump in turn.
  local function fly(world, strengths)
    local body = { driver = "game", jump = { height = 1.2, distance = 3 } }
    local agent = world:spawn(nil, { position = { -5, 0, 0 }, body = body })
    local position, flying, jumps = agent:position(), nil, 0
    agent:go_to { 8, 0, 0 }
    return travel(agent, 60, function(events)
      local latest = events[#events]
      if latest and latest.type == "jump" and not latest.done then
        latest.done, jumps = true, jumps + 1
        flying = latest.data.velocity * (strengths[jumps] or strengths[#strengths])
      end
      local velocity = flying and flying + world.gravity / 120
        or agent:desired_velocity():flat { 0, 1, 0 }
      local below = world:raycast(position + { 0, 0.3, 0 }, position - { 0, 9, 0 })
      flying = flying and flying + world.gravity / 60
      position = position + velocity / 60
      if below and position.y <= below.position.y then
        position.y, flying = below.position.y, nil
      end
      agent:set_position(position, velocity)
    end)
  end

  it("gets the same events, and arrives", function()
    local status, types = fly(course.gap(2), { 1 })
    assert.same({ "arrived", "jump landed" }, { status, types })
  end)

  it("plans again after a missed jump", function()
    local world = course.gap(2.8, 0, 10, { 0, -5, -4, 2.8, -1, 4 })
    world:add_area { min = { 0.1, -2, -4 }, max = { 2.7, -0.9, 4 }, cost = 9 }
    local status, types = fly(world, { 0.55, 1 })
    assert.same({ "arrived", "jump landed jump landed" }, { status, types })
  end)

  it("is stuck in the end if the game never jumps", function()
    local body = { driver = "game", jump = { height = 1.2, distance = 3 } }
    local agent = course.gap(2):spawn(nil, { position = { -5, 0, 0 }, body = body })
    agent:go_to { 8, 0, 0 }
    local status, types = travel(agent, 60, function()
      local to = agent:position() + agent:desired_velocity() / 60
      agent:set_position { math.min(to.x, -0.3), 0, to.z }
    end)
    assert.equal("stuck", status)
    assert.matches("^jump jump.* stuck$", types)
  end)
end)

describe("falling", function()
  it("follows a toss, which cannot throw an agent off its floor", function()
    local agent = course.gap(9):spawn(nil, { position = { -2, 0, 0 } })
    local highest = 0
    agent:push { 9, 4, 0 }
    for _ = 1, 120 do
      agent.world:step(1)
      highest = math.max(highest, agent:position().y)
    end
    assert.near(4 * 4 / (2 * 9.81), highest, 0.01)
    assert.same({ "floor", 0 }, { agent:grounded(), agent:position().y })
    assert.is_true(agent:position().x < 0)
  end)

  it("brings down an agent whose platform is taken away", function()
    local world = course.gap(9)
    local platform = world:add_obstacle { min = { -7, 2, -2 }, max = { -3, 3, 2 } }
    local agent = world:spawn(nil, { position = { -5, 3, 0 } })
    world:step(5)
    assert.equal(3, agent:position().y)
    platform:remove()
    world:step(90)
    assert.equal(skitter.vec(-5, 0, 0), agent:position())
    assert.equal("landed", world:events()(world).type)
  end)
end)

describe("crouching", function()
  local function tunnel()
    return course.world { { -10, -1, -2, 10, 0, 2 }, { -2, 1.2, -3, 2, 6, 3 } }
  end

  it("opens low floor to a body that can, and marks it", function()
    local from, to = { -8, 0, 0 }, { 8, 0, 0 }
    assert.equal("unreachable", moves(tunnel(), from, to, {}))
    assert.equal("unreachable", moves(tunnel(), from, to, { crouch = 1.4 }))
    assert.equal("crouch", moves(tunnel(), from, to, { crouch = 1 }))
    local low = {}
    for _, cluster in ipairs(tunnel():clusters { crouch = 1 }) do
      low[#low + 1] = cluster.crouch and cluster or nil
    end
    assert.equal(1, #low)
  end)

  it("is slower and lower, with events, and is done before the beam is reached", function()
    local agent = tunnel():spawn(nil, { position = { -8, 0, 0 }, body = { crouch = 1 } })
    agent:go_to { 8, 0, 0 }
    local status, types = travel(agent, 30, function()
      local x = math.abs(agent:position().x)
      if x < 2.3 then
        assert.is_true(agent:crouching() and agent:height() == 1 and agent:eye().y < 1)
      end
      if x < 1 then
        assert.near(1.5, agent:velocity().x, 0.01)
      end
    end)
    assert.same({ "arrived", "crouch stand" }, { status, types })
    assert.near(1.8, agent:height(), 1e-6)
  end)

  it("hides a body behind a low wall", function()
    local world = course.world {
      { -10, -1, -9, 10, 0, 9 },
      { -1, 1.2, -2, 1, 1.4, 2 },
      { 3, 0, -9, 3.2, 1.1, 9 },
    }
    local watcher = world:spawn(
      nil,
      { position = { 9, 0, 0 }, facing = { -1, 0, 0 }, senses = { sight = { eye_height = 1 } } }
    )
    local agent = world:spawn(nil, { position = { 0, 0, 4 }, body = { crouch = 1 } })
    assert.is_true(watcher:can_see(agent))
    agent:go_to { 0, 0, 0 }
    travel(agent)
    assert.is_false(watcher:can_see(agent))
  end)
end)
