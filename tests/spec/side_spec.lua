-- Side views, with answers worked out on paper.
local Platformer = require "spec.support.platformer"
local side = require "spec.support.side"
local skitter = require "skitter"

local stage, moves, travel = side.stage, side.moves, side.travel
local JUMPER = { jump = { height = 40, distance = 56 }, drop = 80 }

describe("a side view's jumps", function()
  local GAP = { "..........", "..........", "..........", ".a......b.", "###^^^^###" }
  local LEDGE = { "......", "......", "....b.", "...###", ".a.###", "######" }

  it("cross a gap as wide as jump.distance, and no wider", function()
    local arena, at = stage(GAP)
    assert.is_nil(moves(arena, at.a, at.b, { jump = { height = 24, distance = 63 } }))
    assert.equal("jump", moves(arena, at.a, at.b, { jump = { height = 24, distance = 64 } }))
    travel(arena, at.a, at.b, { jump = { height = 24, distance = 64 } }, function(agent)
      assert.is_true(agent:position().y <= 64 and agent:position().y > 64 - 24.4)
    end)
    arena:expect_events("jump", 1)
    arena:expect_events("landed", 1)
  end)

  it("reach a ledge as high as jump.height, and no higher", function()
    local arena, at = stage(LEDGE)
    assert.is_nil(moves(arena, at.a, at.b, { jump = { height = 31, distance = 48 } }))
    travel(arena, at.a, at.b, { jump = { height = 32, distance = 48 } })
    assert.is_nil(moves(arena, at.b, at.a, { drop = 31 }))
    assert.equal("drop", moves(arena, at.b, at.a, { drop = 32 }))
  end)

  it("go round an overhang only with air control", function()
    local arena, at = stage { "......", "....b.", "...###", "......", "....a.", "^^^###" }
    assert.is_nil(moves(arena, at.a, at.b, { jump = { height = 56, distance = 64 } }))
    travel(arena, at.a, at.b, { jump = { height = 56, distance = 64, air_control = true } })
  end)

  it("are short under a low ceiling", function()
    local arena, at = stage { "#######", ".......", ".a...b.", "###^###" }
    travel(arena, at.a, at.b, { jump = { height = 64, distance = 80 } }, function(agent)
      assert.is_true(agent:position().y - 14 > 16 - 0.01)
    end)
  end)

  it("pass up through a one-way platform, which is dropped through", function()
    local arena, at = stage { "#...#", "#.b.#", "#===#", "#.a.#", "#####" }
    travel(arena, at.a, at.b, JUMPER)
    arena:expect_events("drop_through", 0)
    travel(arena, at.b, at.a, JUMPER)
    assert.equal(32, arena:events("drop_through")[1].data.position.y)
  end)

  it("keep clear of a pit that hangs in the air", function()
    local rows = { "....^^....", "....^^....", "....^^....", ".a..^^..b.", "###....###" }
    local arena, at = stage(rows)
    assert.is_nil(moves(arena, at.a, at.b, { jump = { height = 48, distance = 200 } }))
  end)
end)

describe("a side view's floors", function()
  local HILL = { ".....b.....", "..../#\\....", ".a./###\\.c.", "###########" }

  it("include slopes up to the body's own", function()
    local arena, at = stage(HILL)
    assert.equal("", moves(arena, at.a, at.c, { slope = 46 }))
    assert.is_nil(moves(arena, at.a, at.c, { slope = 44 }))
    travel(arena, at.a, at.c, { slope = 46 }, function(agent)
      local x, y = agent:position():xy()
      local under_the_corner = math.max(0, math.min(32, 46 - math.abs(x - 88)))
      assert.near(48 - under_the_corner, y, 0.05)
    end)
  end)

  it("have steps, up to the body's climb", function()
    local arena, at = stage { ".....", "...b.", ".a.##", "#####" }
    assert.is_nil(moves(arena, at.a, at.b, { climb = 15, height = 30 }))
    travel(arena, at.a, at.b, { climb = 16, height = 30 })
  end)

  it("take a crouching body through a tunnel", function()
    local arena, at = stage { "...##...", ".a....b.", "########" }
    assert.is_nil(moves(arena, at.a, at.b, { height = 28 }))
    travel(arena, at.a, at.b, { height = 28, crouch = 15 }, function(agent)
      local x = agent:position().x
      assert.is_true(x <= 42.1 or x >= 85.9 or agent:crouching())
    end)
  end)

  it("are joined by ladders, for a body that takes them", function()
    local arena, at = stage { "....b.", "##H###", "..H...", "a.H...", "######" }
    local climber, steps_climbing = { links = { "ladder" } }, 0
    assert.is_nil(moves(arena, at.a, at.b))
    assert.equal("climb", moves(arena, at.a, at.b, climber))
    travel(arena, at.a, at.b, climber, function(agent)
      if agent:climbing() then
        steps_climbing = steps_climbing + 1
        assert.same({ 40, 0 }, { agent:position().x, agent:gravity_scale() })
      end
    end)
    assert.near(45, steps_climbing, 3)
    assert.equal("ladder", arena:events("link")[1].data.kind)
    travel(arena, at.b, at.a, climber)
    arena:expect_events("link_end", 2)
  end)

  it("are reached by a jump off a ladder", function()
    local arena, at =
      stage { "......", ".H....", ".H...b", ".H..##", ".H..##", ".H..##", "aH..##", "######" }
    local body = { jump = { height = 20, distance = 56 } }
    assert.is_nil(moves(arena, at.a, at.b, body))
    body.links = { "ladder" }
    travel(arena, at.a, at.b, body)
  end)

  it("are passed over by agents that meet, who spread out at one goal", function()
    local arena, at = stage { "a....c....b", "###########" }
    local agents = {}
    for i = 1, 4 do
      agents[i] = arena:spawn(nil, { position = i % 2 == 0 and at.a or at.b, body = side.body() })
      agents[i]:go_to(i % 2 == 0 and at.b or at.a)
    end
    arena:run(160 / 64 + 0.4)
    for _, agent in ipairs(agents) do
      assert.equal("arrived", agent:move_status())
      agent:go_to(at.c)
    end
    arena:run(5)
    for i, agent in ipairs(agents) do
      assert.is_true(agent:distance_to(at.c) < 30)
      for k = 1, i - 1 do
        assert.is_true(agent:distance_to(agents[k]) > 10)
      end
    end
  end)
end)

describe("sight in a side view", function()
  it("follows the facing, through one-way platforms and ladders, and stops at walls", function()
    local arena, at = stage { ".......b..", "....======", ".a..H..c#d", "##########" }
    local senses = { sight = { range = 300, fov = 120 } }
    local agent = arena:spawn(nil, { position = at.a, body = side.body(), senses = senses })
    local function sees(point)
      return agent:can_see(arena.world:add_target { position = point, radius = 5, height = 14 })
    end
    agent:face(at.c)
    arena:run(0.1)
    assert.same({ true, true, false }, { sees(at.b), sees(at.c), sees(at.d) })
    agent:face { 0, at.a.y }
    arena:run(0.1)
    assert.same({ false, false }, { sees(at.b), sees(at.c) })
  end)
end)

describe("a crawler in a side view", function()
  local ROOM =
    { "########", "#......#", "#..##..#", "#......#", "#......#", "#a.....#", "########" }
  local SPIDER = { radius = 5, height = 8, crawl = true }

  it("goes up a wall to the ceiling, turning smoothly", function()
    local arena, at =
      stage { "########", "#......#", "#......#", "#......#", "#..a...#", "########" }
    local agent = arena:spawn(nil, { position = at.a, body = side.body(SPIDER) })
    assert(agent:go_to({ 16, 48 }))
    local up, surfaces = agent:up(), {}
    for _, goal in ipairs { { 16, 48 }, { 64, 16 } } do
      assert(agent:go_to(goal))
      arena:run_until(function()
        assert.is_true(agent:up():dot(up) > math.cos(math.rad(13)))
        assert.near(0, agent:up():dot(agent:facing()), 1e-3)
        up = agent:up()
        return agent:move_status() ~= "moving"
      end)
      arena:run(0.3)
      arena:expect_near(agent, goal)
      surfaces[#surfaces + 1] = agent:grounded()
    end
    assert.same({ "wall", "ceiling" }, surfaces)
    arena:expect_near(agent:up(), { 0, 1 }, 0.01)
    assert.near(0, agent:angle(), 0.01)
  end)

  it("launches to a floating block, and drops from it", function()
    local arena, at = stage(ROOM)
    local agent = travel(arena, at.a, skitter.vec(64, 32, 0), SPIDER)
    assert.equal("floor", agent:grounded())
    assert.is_true(agent:platform().closed)
    assert.equal("crawl drop", moves(arena, { 64, 48 }, { 64, 96 }, SPIDER))
    assert.equal("launch", moves(arena, { 64, 96 }, { 64, 48 }, SPIDER))
  end)
end)

describe("a side view that changes", function()
  it("takes each kind of tile", function()
    local arena, at = stage { ".....", "...b.", "...##", "...##", "a..##", "#####" }
    local world, body = arena.world, { jump = { height = 20, distance = 40 }, links = { "ladder" } }
    assert.is_nil(moves(arena, at.a, at.b, body))
    for _, kind in ipairs { "ladder", "one_way", "floor" } do
      for y = 40, 72, 16 do
        world:set_tile({ 40, y }, kind)
      end
      assert.equal(kind, world:tile { 40, 56 })
      assert.equal(kind ~= "floor", moves(arena, at.a, at.b, body) ~= nil)
    end
  end)

  it("drops an agent whose floor has gone", function()
    local arena, at = stage { ".a.", ".#.", "...", ".b.", "###" }
    local agent = arena:spawn(nil, { position = at.a, body = side.body() })
    arena.world:set_tile({ 24, 24 }, "floor")
    local began = arena.world:time()
    arena:run_until_event "landed"
    assert.near(math.sqrt(2 * 48 / arena.world.gravity:length()), arena.world:time() - began, 0.05)
    arena:expect_near(agent, at.b)
  end)

  it("has obstacles that bar the way and are stood on, and areas that are kept out of", function()
    local arena, at = stage { ".........", ".........", "a.......b", "#########" }
    local crate = arena.world:add_obstacle { min = { 64, 32 }, max = { 80, 48 } }
    assert.is_nil(moves(arena, at.a, at.b))
    travel(arena, at.a, skitter.vec(72, 32, 0), JUMPER)
    crate:remove()
    assert.equal("", moves(arena, at.a, at.b))
    arena.world:add_area { min = { 64, 40 }, max = { 80, 48 }, blocked = true }
    assert.is_nil(moves(arena, at.a, at.b))
    assert.equal("jump", moves(arena, at.a, at.b, JUMPER))
  end)

  it("gives the routes of a level that was drawn that way", function()
    local MARKS = { wall = "#", one_way = "=", ladder = "H", pit = "^", floor = "." }
    local KINDS = { "wall", "one_way", "ladder", "pit", "floor", "floor" }
    local routes = 0
    for seed = 1, 8 do
      local rows = Platformer.cave_rows(seed, 40, 24)
      local map = Platformer.of_rows(rows)
      local options = { body = map:scaled(Platformer.BODIES[seed % 4 + 1]) }
      options.body.crawl = seed > 6
      local changed = skitter.world { level = map.level }
      for i = 1, 40 do
        assert(changed:random_point(options))
        local x, y, kind = (i * 17 + seed) % 38 + 2, (i * 7 + seed * 3) % 22 + 2, KINDS[i % 6 + 1]
        changed:set_tile({ 16 * x - 8, 16 * y - 8 }, kind)
        rows[y] = rows[y]:sub(1, x - 1) .. MARKS[kind] .. rows[y]:sub(x + 1)
      end
      local fresh = skitter.world { level = Platformer.of_rows(rows).level }
      for _ = 1, 150 do
        local from, to = fresh:random_point(options), fresh:random_point(options)
        local wanted = fresh:find_path(from, to, options)
        assert.same(wanted, (changed:find_path(from, to, options)))
        routes = routes + (wanted and 1 or 0)
      end
    end
    assert.is_true(routes > 300)
  end)
end)

describe("a side view's state", function()
  local function crowded_cave()
    local map = Platformer.cave(3, 40, 24)
    local world = skitter.world { level = map.level, seed = 5, gravity = 480 }
    for i = 1, 15 do
      local body = map:scaled(Platformer.BODIES[i % 4 + 1])
      body.crawl = i % 5 == 0
      local position = world:random_point { body = body }
      assert(world:spawn("scripts/enemies/guard.lua", { position = position, body = body }))
    end
    return world, map
  end

  local function stir(world, step)
    local agent = world:agents()[step % 15 + 1]
    if step % 7 == 0 then
      agent:go_to(world:random_point { body = agent })
    elseif step % 31 == 0 then
      agent:push { 90, -150 }
    elseif step % 43 == 0 then
      world:set_tile({ 24 + step % 590, 24 + step % 330 }, step % 2 == 0 and "ladder" or "one_way")
    end
    world:step()
  end

  it("goes on alike from a save made at any moment", function()
    local world, map = crowded_cave()
    local copy, flights = nil, 0
    for step = 1, 900 do
      if step % 50 == 1 then
        copy = skitter.world { level = map.level, gravity = 480 }
        assert(copy:restore(world:save()))
      end
      stir(world, step)
      stir(copy, step)
      assert.equal(world:hash(), copy:hash())
      flights = flights + (world:agents()[1]:grounded() == "air" and 1 or 0)
    end
    assert.is_true(flights > 0)
  end)

  it("is rewound", function()
    local world, hashes = crowded_cave(), {}
    local rewind = require("skitter.rewind").new(world, { seconds = 20 })
    for step = 1, 400 do
      stir(world, step)
      hashes[step] = { world:time(), world:hash() }
    end
    for _, step in ipairs { 333, 47, 218 } do
      assert(rewind:seek(hashes[step][1]))
      assert.equal(hashes[step][2], world:hash())
    end
  end)
end)

describe("misuse of a side view", function()
  it("is refused by name", function()
    local arena, at = stage { "a..b", "####" }
    local top = skitter.world { level = skitter.grid_level { "....", "...." } }
    assert.error_matches(function()
      skitter.grid_level({ "." }, { view = "left" })
    end, "view")
    assert.error_matches(function()
      skitter.grid_level({ "=" }, { one_way = "=" })
    end, 'view = "side"', 1, true)
    assert.error_matches(function()
      top:set_tile({ 1, 1 }, "ladder")
    end, "side")
    assert.error_matches(function()
      arena.world:add_link { from = at.a, to = at.b }
    end, "side")
    assert.error_matches(function()
      top:spawn(nil, { position = { 1, 1 } }):platform()
    end, "side")
  end)
end)
