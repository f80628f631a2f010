local ai = require "skitter.ai"
local course = require "spec.support.course"
local skitter = require "skitter"

local travel = course.travel
local SPIDER = { radius = 0.3, height = 0.6, crawl = true }
local LIFTED = { mode = "lift", chance = 1 }

-- A closed room from the origin, with any further boxes.
local function room(x, y, z, ...)
  return course.world {
    { -1, -1, -1, x + 1, 0, z + 1 },
    { -1, y, -1, x + 1, y + 1, z + 1 },
    { -1, 0, -1, 0, y, z + 1 },
    { x, 0, -1, x + 1, y, z + 1 },
    { 0, 0, -1, x, y, 0 },
    { 0, 0, z, x, y, z + 1 },
    ...,
  }
end

local function spider(world, position, body)
  return assert(world:spawn(nil, { position = position, body = body or SPIDER }))
end

local function degrees_between(a, b)
  return math.deg(math.acos(math.max(-1, math.min(1, a:dot(b)))))
end

-- Gives a function for each step of a trip, and the list of surfaces that it goes over.
local function watch(agent)
  local up, surfaces = agent:up(), { agent:grounded() }
  return function()
    assert.is_true(degrees_between(up, agent:up()) <= 20)
    assert.near(0, agent:facing():dot(agent:up()), 1e-3)
    up = agent:up()
    surfaces[#surfaces + 1] = surfaces[#surfaces] ~= agent:grounded() and agent:grounded() or nil
  end,
    surfaces
end

describe("surface mode", function()
  it("takes an agent to the middle of the ceiling of a room 20 m tall", function()
    local agent = spider(room(10, 20, 10), { 5, 0, 5 })
    local each_step, surfaces = watch(agent)
    agent:go_to { 5, 20, 5 }
    assert.equal("arrived", (travel(agent, 30, each_step)))
    assert.same({ "floor", "wall", "ceiling" }, surfaces)
    agent.world:step(120)
    assert.near(0, agent:distance_to { 5, 20, 5 }, 0.05)
    assert.near(-1, agent:up().y, 1e-4)
    assert.equal(0, agent:gravity_scale())
  end)

  it("finds the spider's short way across its room", function()
    local body = { radius = 0.15, height = 0.3, crawl = true }
    local path = room(30, 12, 12):find_path({ 0, 11, 6 }, { 30, 1, 6 }, { body = body })
    assert.is_true(path.length > 38.5 and path.length <= 42.5)
  end)

  it("keeps to the ceiling when that is cheap, and to the floor when told not to crawl", function()
    local world, from, to = room(30, 3, 4), { 2, 0, 2 }, { 28, 0, 2 }
    local on_ceiling, path =
      0, world:find_path(from, to, { body = SPIDER, crawl = { floor = 9, wall = 3 } })
    for i = 2, #path do
      if path[i - 1].surface == "ceiling" and path[i].surface == "ceiling" then
        on_ceiling = on_ceiling + path[i].position:distance(path[i - 1].position)
        assert.equal("crawl", path[i].move)
      end
    end
    assert.is_true(on_ceiling > 22)
    assert.near(26, world:find_path(from, to, { body = SPIDER, crawl = false }).length, 1e-3)
  end)

  it("takes a goal one radius up a block to be outside it, from the far side too", function()
    local agent = spider(room(8, 4, 6, { 3, 0, 2, 5, 1.5, 4 }), { 7, 0, 3 })
    agent:go_to { 3, SPIDER.radius, 3 }
    assert.equal("arrived", (travel(agent)))
    agent.world:step(60)
    assert.near(0, agent:distance_to { 3, SPIDER.radius, 3 }, 0.05)
  end)

  it("passes a slit of 2.2 radii and not one of 1.5", function()
    for radii, expected in pairs { [1.5] = "unreachable", [2.2] = "arrived" } do
      local half = radii * SPIDER.radius / 2
      local world = room(12, 3, 6, { 6, 0, 0, 6.4, 3, 3 - half }, { 6, 0, 3 + half, 6.4, 3, 6 })
      local agent = spider(world, { 2, 0, 1 })
      agent:go_to { 10, 0, 5 }
      assert.equal(expected, (travel(agent)))
    end
  end)

  it("keeps off avoided layers, and is stopped by a door or a blocked area", function()
    local level = skitter.level()
    level:add_box { min = { -9, -1, -9 }, max = { 9, 0, 9 } }
    level:add_box { min = { -1, 0, -1 }, max = { 1, 3, 1 }, layer = "glass" }
    level:add_box { min = { -1, 3, -1 }, max = { 1, 5, 1 } }
    local world, from, top = skitter.world { level = level }, { 5, 0, 5 }, { 0, 5, 0 }
    assert.is_table(world:find_path(from, top, { body = SPIDER }))
    assert.is_nil(
      (world:find_path(from, top, { body = { radius = 0.3, crawl = { avoid = "glass" } } }))
    )

    world = room(20, 3, 4)
    local across = { min = { 9, 0, 0 }, max = { 10, 3, 4 } }
    local door = world:add_obstacle(across)
    assert.equal(
      "unreachable",
      select(2, world:find_path({ 2, 0, 2 }, { 18, 3, 2 }, { body = SPIDER }))
    )
    door:remove()
    assert.is_table(world:find_path({ 2, 0, 2 }, { 18, 3, 2 }, { body = SPIDER }))
    across.blocked = true
    world:add_area(across)
    assert.equal(
      "unreachable",
      select(2, world:find_path({ 2, 0, 2 }, { 18, 3, 2 }, { body = SPIDER }))
    )
  end)

  it("finds nearest and random places on a kind of surface", function()
    local world = room(10, 4, 10)
    assert.near(
      0,
      world:nearest({ 5, 1, 5 }, { body = SPIDER, surface = "ceiling" }):distance { 5, 4, 5 },
      0.05
    )
    assert.near(
      0,
      world:nearest({ 2, 2, 5 }, { body = SPIDER, surface = "wall" }):distance { 0, 2, 5 },
      0.05
    )
    for _ = 1, 50 do
      local place =
        world:random_point { body = SPIDER, near = { 5, 0, 5 }, radius = 6, surface = "ceiling" }
      assert.is_true(math.abs(place.y - 4) < 0.35 and place:distance { 5, 0, 5 } <= 6.01)
    end
  end)

  it("takes neither a floor's underside for a ceiling, nor a room's outside for a wall", function()
    local world = room(10, 4, 10)
    for _ = 1, 100 do
      assert.near(4, world:random_point({ body = SPIDER, surface = "ceiling" }).y, 0.35)
      local wall = world:random_point { body = SPIDER, surface = "wall" }
      assert.near(5, math.max(math.abs(wall.x - 5), math.abs(wall.z - 5)), 0.35)
    end

    local slab = course.world { { -5, -2, -5, 5, 0, 5 } }
    local ceiling = { body = SPIDER, surface = "ceiling" }
    assert.equal("off_mesh", (select(2, slab:random_point(ceiling))))
    assert.equal("off_mesh", (select(2, slab:nearest({ 0, 0, 0 }, ceiling))))
    assert.near(0, slab:nearest({ 0, -3, 0 }, ceiling):distance { 0, -2, 0 }, 0.05)
    assert.is_true(slab:random_point({ body = SPIDER, surface = "wall" }).y <= 0)
  end)

  it("takes a jump or a link by hand to a floor that no surface leads to", function()
    local leaper = { radius = 0.3, height = 0.6, crawl = true, jump = { height = 1, distance = 3 } }
    local world, start, goal = course.gap(2), { -5, 0, 0 }, { 8, 0, 0 }
    assert.equal("unreachable", course.moves(world, start, goal, SPIDER))
    assert.equal("jump", course.moves(world, start, goal, leaper))
    local agent = spider(world, start, leaper)
    agent:go_to(goal)
    local status, events = travel(agent)
    assert.same({ "arrived", "jump landed" }, { status, events })
    assert.near(0, agent:distance_to(goal), 0.1)

    world:add_link { from = { -1, 0, 2 }, to = { 3, 0, 2 } }
    agent = spider(world, start)
    agent:go_to { 8, 0, 3 }
    assert.equal("arrived", (travel(agent)))
    assert.near(0, agent:distance_to { 8, 0, 3 }, 0.1)
  end)

  it("is refused for a body that does not crawl, as is an option of the other mode", function()
    local world = room(5, 3, 5)
    local function complaint(options)
      return select(2, pcall(world.find_path, world, { 1, 0, 1 }, { 4, 0, 4 }, options))
    end
    assert.matches("give it crawl = true", complaint { crawl = { mode = "surface" } })
    assert.matches(
      "unknown surface%-mode crawl option 'chance'",
      complaint { body = SPIDER, crawl = { chance = 1 } }
    )
  end)
end)

describe("lift mode", function()
  it("lifts the share of paths that chance asks for", function()
    local world = room(30, 3, 3)
    for chance, range in pairs { [0] = { 0, 0 }, [0.1] = { 140, 260 }, [1] = { 1900, 2000 } } do
      local lifted = 0
      for _ = 1, 2000 do
        local options = { body = SPIDER, crawl = { mode = "lift", chance = chance } }
        local has_launch = false
        for _, waypoint in ipairs(world:find_path({ 1, 0, 1.5 }, { 29, 0, 1.5 }, options)) do
          has_launch = has_launch or waypoint.move == "launch"
        end
        lifted = lifted + (has_launch and 1 or 0)
      end
      assert(lifted >= range[1] and lifted <= range[2], lifted .. " lifted at " .. chance)
    end
  end)

  it("has an agent leap on, run along, come down and arrive", function()
    local agent = spider(room(30, 3, 3), { 1, 0, 1.5 })
    for trip = 1, 20 do
      local each_step, surfaces = watch(agent)
      agent:go_to({ trip % 2 == 1 and 29 or 1, 0, 1.5 }, { crawl = LIFTED })
      local status, types = travel(agent, 40, each_step)
      assert.equal("arrived", status)
      assert.matches("^launch landed jump landed", types)
      assert.matches("^floor air %a+ .*air floor$", table.concat(surfaces, " "))
    end
  end)

  it("keeps an agent off the floor when it plans again there", function()
    local agent = spider(room(30, 3, 3), { 2, 3, 1.5 })
    agent:go_to({ 28, 0, 1.5 }, { crawl = { mode = "lift", chance = 0 } })
    agent.world:step(120)
    assert.same({ "ceiling", true }, { agent:grounded(), agent:position().x > 5 })
    assert.equal("arrived", (travel(agent)))
  end)

  it("does not have a group leap as one", function()
    local world, times = room(12, 3, 40), {}
    for i = 1, 12 do
      local agent = spider(
        world,
        { 1, 0, 3 * i },
        { radius = 0.3, height = 0.6, crawl = { launch_delay = 6 } }
      )
      agent:go_to({ 7, 0, 3 * i }, { crawl = LIFTED })
    end
    world:step(600)
    for event in world:events() do
      times[#times + 1] = event.type == "launch" and event.time or nil
    end
    assert.is_true(#times >= 10 and times[#times] - times[1] > 3)
  end)
end)

describe("grounding", function()
  it("lets a launch stick to a wall or a ceiling, and drop again", function()
    local agent = spider(room(10, 4, 10), { 5, 0, 5 })
    for _, leap in ipairs {
      { { 10, 2, 5 }, "wall" },
      { { 6, 4, 6 }, "ceiling" },
      { { 4, 0, 5 }, "floor" },
    } do
      agent:launch(leap[1])
      local status, types = travel(agent, 5, (watch(agent)))
      agent.world:step(30)
      assert.same({ "arrived", "launch landed", leap[2] }, { status, types, agent:grounded() })
      assert.near(0, agent:distance_to(leap[1]), 0.25)
    end
  end)

  it("has a body that does not crawl fall off the wall that it meets", function()
    local agent = spider(room(10, 6, 10), { 5, 0, 5 }, {})
    agent:launch { 10, 2.5, 5 }
    assert.equal("blocked", (travel(agent)))
    agent.world:step(30)
    assert.same({ "floor", 0 }, { agent:grounded(), agent:position().y })
    assert.is_true(agent:position().x < 10)
  end)

  it(
    "holds against a light push; a hard one knocks it off, and it lands and plans again",
    function()
      local agent = spider(room(20, 4, 10), { 2, 4, 5 })
      agent:push { 0, -3, 1 }
      agent.world:step(60)
      assert.equal("ceiling", agent:grounded())

      local each_step, surfaces = watch(agent)
      agent:go_to { 18, 4, 5 }
      agent.world:step(30)
      agent:push { 0, -5, 0 }
      local status, types = travel(agent, 30, each_step)
      assert.same({ "arrived", "landed" }, { status, types })
      assert.same({ "ceiling", "air", "floor", "wall", "ceiling" }, surfaces)
    end
  )

  it("turns sight and rotation with the body", function()
    local world = room(10, 4, 10)
    local agent = world:spawn(nil, { position = { 0, 1, 5 }, facing = { 0, 1, 0 }, body = SPIDER })
    local above, below =
      world:add_target { position = { 0.5, 3, 5 }, height = 0.5 },
      world:add_target { position = { 3, 0, 5 } }
    assert.same({ true, false }, { agent:can_see(above), agent:can_see(below) })

    -- The rotation takes +y to the wall's normal, which is +x.
    local x, y, z, w = agent:rotation():unpack()
    assert.near(1, 2 * (x * y - z * w), 1e-4)
  end)

  it("has crawlers pass each other on a ceiling", function()
    local world, least = room(20, 4, 10), math.huge
    local a, b = spider(world, { 4, 4, 5 }), spider(world, { 16, 4, 5 })
    a:go_to { 17, 4, 5 }
    b:go_to { 3, 4, 5 }
    assert.equal("arrived", (travel(a, 10, function()
      least = math.min(least, a:distance_to(b))
    end)))
    assert.is_true(least > 0.55 and least < 1.5)
  end)

  describe("with the game's own physics", function()
    local GAME = { radius = 0.3, height = 0.6, crawl = { launch_delay = 1 }, driver = "game" }

    it("gives the velocity, gravity scale and normals that carry a body to the ceiling", function()
      local agent = spider(room(8, 4, 8), { 4, 0, 4 }, GAME)
      agent:go_to { 4, 4, 4 }
      assert.equal("arrived", (travel(agent, 20, function()
        assert.equal(agent:grounded() == "floor" and 1 or 0, agent:gravity_scale())
        agent:set_position(agent:position() + agent:desired_velocity() / 60)
      end)))
      assert.same({ skitter.vec(0, -1, 0), skitter.vec(0, -1, 0) }, { agent:normals() })
      assert.near(0, agent:distance_to { 4, 4, 4 }, 0.15)
    end)

    it("tries a failed launch again after the delay", function()
      local agent, launches = spider(room(30, 3, 3), { 1, 0, 1.5 }, GAME), {}
      agent:go_to({ 29, 0, 1.5 }, { crawl = LIFTED })
      local status = travel(agent, 60, function(events)
        local latest = events[#events]
        if latest and latest.type == "launch" and launches[#launches] ~= latest then
          launches[#launches + 1] = latest
        end
        local refuses = #launches == 1 and agent:grounded() == "air"
        agent:set_position(
          agent:position() + agent:desired_velocity() / (refuses and math.huge or 60)
        )
      end)
      assert.equal("arrived", status)
      assert.is_true(launches[2].time - launches[1].time >= 1)
    end)
  end)
end)

describe("crawling states and enemies", function()
  local function play(world, seconds, each_step)
    local types = {}
    for _ = 1, seconds * 60 do
      world:step(1)
      each_step()
      for event in world:events() do
        assert(event.type ~= "error", event.data.message)
        types[event.type] = (types[event.type] or 0) + 1
      end
    end
    return types
  end

  it("crawl goes to its point, and flee ends on the surface that it is given", function()
    local tree = ai.sequence {
      ai.crawl { to = { 5, 4, 5 } },
      ai.flee { from = { 5, 4, 5 }, distance = 6, surface = "wall" },
      ai.named("safe", ai.wait(99)),
    }
    local world = room(16, 4, 10)
    local agent =
      world:spawn(ai.behaviour { body = SPIDER, tree = tree }, { position = { 2, 0, 2 } })
    world:step(1200)
    assert.same({ "safe", "wall" }, { agent:state(), agent:grounded() })
    assert.is_true(agent:distance_to { 5, 4, 5 } > 5.8)
  end)

  it("the stalker comes along the ceiling, drops on the player and flees up a wall", function()
    local world, story = room(24, 5, 10), {}
    world:add_target { position = { 18, 0, 5 } }
    local agent = world:spawn("scripts/enemies/stalker.lua", { position = { 6, 5, 5 } })
    local types = play(world, 12, function()
      local line = ("%s/%s"):format(agent:state(), agent:grounded())
      story[#story + 1] = story[#story] ~= line and line or nil
    end)
    assert.matches("^crawl/ceiling.*pounce/air.*flee/floor.*flee/wall", table.concat(story, " "))
    assert.is_true(types.hit >= 1)
  end)

  it("the stalker lands on a player who keeps walking", function()
    local world = room(40, 5, 6)
    local player = world:add_target { position = { 2, 0, 3 } }
    world:spawn("scripts/enemies/stalker.lua", { position = { 16, 5, 3 } })
    local types = play(world, 6, function()
      player:set_position { 2 + 4 * world:time(), 0, 3 }
    end)
    assert.are.equal(1, types.hit)
  end)

  it("the stalker hides behind a beam after its pounce", function()
    local world, lair = room(16, 5, 10, { 9, 3, 0, 10, 5, 10 }), nil
    world:add_target { position = { 7, 0, 5 } }
    local agent = world:spawn("scripts/enemies/stalker.lua", { position = { 4, 5, 5 } })
    play(world, 12, function()
      lair = lair or agent:state() == "lurk" and agent:position()
    end)
    -- The beam's shadow, from eyes 1.62 high at x = 7.
    assert.is_true(lair.x > 9.9 and lair.y > 1.62 + (lair.x - 7) * (3 - 1.62) / 3, tostring(lair))
  end)

  it("the stalker does not hide under the floor", function()
    local world = course.world { { -6, -1, -6, 6, 0, 6 }, { 0, 0, 0, 1, 4, 1 } }
    local agent, lowest = world:spawn("scripts/enemies/stalker.lua", { position = { 3, 0, 3 } }), 0
    play(world, 20, function()
      lowest = math.min(lowest, agent:position().y)
    end)
    assert.is_true(lowest > -0.1, lowest)
  end)

  it("the swarm leaps on and off, and reaches the player", function()
    local world = room(24, 3, 6)
    world:add_target { position = { 20, 0, 3 } }
    for i = 1, 10 do
      world:spawn("scripts/enemies/swarm.lua", { position = { 1 + i, 0, 1 + i % 4 } })
    end
    local types = play(world, 20, function() end)
    assert.is_true(types.launch > 5 and types.hit > 5 and not types.stuck)
  end)
end)
