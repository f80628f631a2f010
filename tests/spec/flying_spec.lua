-- Fliers, with answers worked out on paper.
local Rewind = require "skitter.rewind"
local side = require "spec.support.side"
local skitter = require "skitter"
local testing = require "skitter.testing"

local ai, vec = require "skitter.ai", skitter.vec
local BAT, RADIUS = "scripts/enemies/bat.lua", 0.4

---@param changes? table
local function flier(changes)
  local body = { fly = true, speed = 5 }
  for key, value in pairs(changes or {}) do
    body[key] = value
  end
  return body
end

---A closed hall, 30 m square and 8 m high, with some more boxes as { x, y, z, x, y, z }.
local function hall(boxes, options)
  local level = skitter.level()
  local all = {
    { -16, -1, -16, 16, 0, 16 },
    { -16, 8, -16, 16, 9, 16 },
    { -16, 0, -16, -15, 8, 16 },
    { 15, 0, -16, 16, 8, 16 },
    { -16, 0, -16, 16, 8, -15 },
    { -16, 0, 15, 16, 8, 16 },
  }
  for _, box in ipairs(boxes or {}) do
    all[#all + 1] = box
  end
  for _, box in ipairs(all) do
    level:add_box { min = { box[1], box[2], box[3] }, max = { box[4], box[5], box[6] } }
  end
  options = options or {}
  options.level = level
  return testing.arena(options), all
end

---From a flier's centre to the nearest of some boxes, in radii.
local function room(agent, boxes)
  local centre, least = { (agent:position() + vec(0, RADIUS, 0)):unpack() }, math.huge
  for _, box in ipairs(boxes) do
    local squared = 0
    for axis = 1, 3 do
      squared = squared + math.max(box[axis] - centre[axis], centre[axis] - box[axis + 3], 0) ^ 2
    end
    least = math.min(least, math.sqrt(squared))
  end
  return least / RADIUS
end

local function finish(arena, agent, each)
  arena:run_until(function()
    if each then
      each()
    end
    return agent:move_status() ~= "moving"
  end)
  return agent:move_status()
end

---The y of where an agent's rotation takes +x and +z.
local function nose_and_right_wing(agent)
  local q = agent:rotation()
  return 2 * (q.x * q.y + q.w * q.z), 2 * (q.y * q.z - q.w * q.x)
end

local WALL = { -0.5, 0, -15, 0.5, 5, 15 }

describe("a flier's route", function()
  it("is straight through open air", function()
    local path = hall().world:find_path({ -5, 1, 0 }, { 7, 6, 0 }, { body = flier() })
    assert.equal(2, #path)
    assert.near(13, path.length, 1e-3)
    assert.same({ "fly", "air" }, { path[2].move, path[2].surface })
  end)

  it("goes over a wall within 3% of the shortest way", function()
    local path = hall({ WALL }).world:find_path({ -6, 1, 0 }, { 6, 1, 0 }, { body = flier() })
    -- A tangent to each top edge, an arc round it, and the wall's thickness.
    local to_edge = math.sqrt(5.5 ^ 2 + 3.6 ^ 2)
    local arc = RADIUS * (math.atan(3.6 / 5.5) + math.asin(RADIUS / to_edge))
    local shortest = 2 * (math.sqrt(to_edge ^ 2 - RADIUS ^ 2) + arc) + 1
    assert.near(1.014, path.length / shortest, 0.016)
  end)

  it("passes a hole that is wider than the body, and none that is narrower", function()
    for width, passes in pairs { [1] = true, [0.7] = false } do
      local arena, boxes = hall {
        { 0, 0, -15, 0.5, 8, 3 },
        { 0, 0, 3 + width, 0.5, 8, 15 },
        { 0, 0, 3, 0.5, 4, 5 },
        { 0, 4 + width, 3, 0.5, 8, 5 },
      }
      local agent = arena:spawn(nil, { position = { -6, 1, -4 }, body = flier() })
      agent:go_to { 6, 1, -4 }
      local status = finish(arena, agent, function()
        assert.is_true(room(agent, boxes) >= 0.95)
      end)
      assert.equal(passes and "arrived" or "unreachable", status)
    end
  end)

  it("refuses a sealed goal as the order is given", function()
    local arena = hall { { 0, 0, -15, 0.5, 8, 15 } }
    local agent = arena:spawn(nil, { position = { -6, 1, -4 }, body = flier() })
    assert.equal("unreachable", (select(2, agent:go_to { 6, 1, -4 })))
    assert.equal("unreachable", agent:move_status())
    assert.is_true(agent:go_to { -10, 4, 10 })
    arena:run(0.2)
    assert.equal("unreachable", (select(2, agent:go_to { 6, 1, -4 })))
    assert.is_true(agent:go_to({ 6, 1, -4 }, { closest = true }))
  end)

  it("ends beside a pillar that its goal is inside", function()
    local world = hall({ { 2, 0, -1, 4, 8, 1 } }).world
    local path = assert(world:find_path({ -6, 1, 0 }, { 3.3, 4, 0 }, { body = flier() }))
    assert.near(0, (path[#path].position - vec(4 + RADIUS, 4, 0)):length(), 0.02)
  end)

  it("finds the one far hole in a large sheet", function()
    local level = skitter.level()
    for _, box in ipairs {
      { -150, -150, 60, 150 },
      { 63, -150, 150, 150 },
      { 60, -150, 63, -1.5 },
      { 60, 1.5, 63, 150 },
    } do
      level:add_box { min = { box[1], 0, box[2] }, max = { box[3], 0.2, box[4] } }
    end
    local world = skitter.world { level = level }
    local path = assert(world:find_path({ 0, 2.8, 0 }, { 0, -3.4, 0 }, { body = flier() }))
    local to_edge = math.sqrt(60 ^ 2 + 3 ^ 2)
    assert.near(1.015, path.length / (2 * to_edge + math.pi * RADIUS), 0.016)
  end)

  it("gives the routes of a new world, whatever has changed since it last searched", function()
    local level, slab = skitter.level(), skitter.level()
    level:add_box { min = { -40, -1, -40 }, max = { 40, 0, 40 } }
    level:add_box { min = { -40, 24, -40 }, max = { 40, 25, 40 } }
    level:add_box { min = { 0, 0, -30 }, max = { 1, 24, 30 } }
    slab:add_box { min = { -6, 0, -1 }, max = { 6, 12, 1 } }
    local world = skitter.world { level = level, seed = 5 }
    local dice = world:spawn(nil, { position = { 0, 30, 0 }, body = flier() })
    local function place()
      return vec(dice:random(-30, 30), dice:random(1, 11), dice:random(-30, 30))
    end
    local piece = world:add_piece(slab, { position = place() })
    local fixtures, bent = {}, 0
    for round = 1, 40 do
      local corner, slot = place(), dice:random(1, 4)
      local box = { min = corner, max = corner + vec(dice:random(1, 9), 12, dice:random(1, 9)) }
      if round % 4 == 0 then
        piece:set_pose(place(), 0)
      elseif not fixtures[slot] then
        box.blocked = slot == 1 or nil
        fixtures[slot] = slot == 1 and world:add_area(box) or world:add_obstacle(box)
      elseif slot == 1 or round % 3 == 0 then
        fixtures[slot]:remove()
        fixtures[slot] = nil
      else
        fixtures[slot]:move(place() * 0.3)
      end
      world:step()
      local fresh = skitter.world { level = level }
      assert(fresh:restore(world:save(), { levels = { slab } }))
      for _ = 1, 6 do
        local from, to = place(), place()
        local path = world:find_path(from, to, { body = flier() }) or {}
        local expected = fresh:find_path(from, to, { body = flier() }) or {}
        assert.equal(expected.length, path.length)
        bent = bent + (#path > 2 and 1 or 0)
      end
      fresh:close()
    end
    assert.is_true(bent > 80)
  end)

  it("minds obstacles and areas as they come and go", function()
    local world = hall({ WALL }).world
    local function find(options)
      return world:find_path({ -6, 1, 0 }, { 6, 1, 0 }, options or { body = flier() })
    end
    local gap = { min = { -0.5, 5, -15 }, max = { 0.5, 8, 15 } }
    local shutter = world:add_obstacle(gap)
    assert.equal("unreachable", select(2, find()))
    local partial = find { body = flier(), closest = true }
    assert.is_true(partial.partial and partial[#partial].position.x > -2.5)
    shutter:move { 0, 60, 0 }
    assert.truthy(find())
    shutter:move { 0, -60, 0 }
    assert.is_nil((find()))
    shutter:remove()
    assert.truthy(find())
    gap.moves = { "walk" }
    local area = world:add_area(gap)
    assert.is_nil((find()))
    area:remove()
    gap.moves = { "fly" }
    world:add_area(gap)
    assert.truthy(find())
  end)

  it("keeps within its heights", function()
    local arena = hall { { -6, 0, -15, 6, 2, 15 } }
    local body = flier { fly = { min_height = 2, max_height = 3 } }
    local agent = arena:spawn(nil, { position = { -12, 2, 0 }, body = body })
    agent:go_to { 12, 0, 0 }
    finish(arena, agent, function()
      local at = agent:position()
      assert.is_true(math.abs(at.x) > 2 or at.y > 3.8)
    end)
    arena:expect_near(agent, { 12, 2, 0 }, 0.2)
    assert.near(3, arena.world:nearest({ 10, 7, 0 }, { body = body }).y, 1e-3)
  end)

  it("has places only where it can get to", function()
    local arena, boxes = hall { { -0.5, 0, -15, 0.5, 8, 15 } }
    local agent = arena:spawn(nil, { position = { -3, 3, 0 }, body = flier() })
    local spots = arena.world:query { around = agent, reachable_from = agent, count = 40 }
    assert.equal(40, #spots)
    local highest = 0
    for _, spot in ipairs(spots) do
      local point = arena.world:random_point { near = agent, radius = 8 }
      assert.is_true(spot.position.x < 0 and point.x < 0 and agent:distance_to(point) <= 8)
      local probe = arena:spawn(nil, { position = point, body = flier() })
      assert.is_true(probe:distance_to(point) < 0.02 and room(probe, boxes) >= 0.99)
      highest = math.max(highest, point.y)
    end
    assert.is_true(highest > 5)
  end)
end)

describe("flight", function()
  it("keeps within the body's acceleration and turn rate, and leans", function()
    local arena = hall()
    local body = flier { acceleration = 8, turn_rate = 120 }
    local agent = arena:spawn(nil, { position = { -12, 1, 0 }, body = body })
    agent:go_to { 12, 7, 0 }
    arena:run(2)
    assert.near(6 / math.sqrt(24 ^ 2 + 6 ^ 2), nose_and_right_wing(agent), 0.02)

    agent:go_to { 0, 3, 12 } -- to its right
    local before, lowest = agent:velocity(), 0
    local status = finish(arena, agent, function()
      local now = agent:velocity()
      assert.is_true(now:distance(before) * 60 <= 8.1)
      local turn = now:normalized():distance(before:normalized())
      assert.is_true(before:length() < 0.2 or now:length() < 0.2 or turn * 60 <= math.rad(121))
      before, lowest = now, math.min(lowest, (select(2, nose_and_right_wing(agent))))
    end)
    assert.equal("arrived", status)
    assert.is_true(lowest < -0.3)
  end)

  it("circles if it cannot hover", function()
    local arena = hall()
    local body = flier { fly = { min_speed = 3 }, acceleration = 8 }
    local agent = arena:spawn(nil, { position = { -8, 3, 0 }, body = body })
    agent:go_to { 4, 4, 0 }
    assert.equal("arrived", finish(arena, agent))
    arena:run(10, function()
      assert.is_true(agent:velocity():length() > 2.99 and agent:distance_to { 4, 4, 0 } < 4)
    end)
  end)

  it("takes fliers past each other", function()
    local arena, agents = hall(), {}
    local ways = { vec(6, 0, 0), vec(0, 0, 6), vec(0, 3, 0), vec(4, 2, 4) }
    for i = 1, 8 do
      local way = ways[math.ceil(i / 2)] * (-1) ^ i
      agents[i] = arena:spawn(nil, { position = vec(0, 3.5, 0) + way, body = flier() })
      agents[i]:go_to(vec(0, 3.5, 0) - way)
    end
    arena:run(8, function()
      for i = 1, 8 do
        for k = 1, i - 1 do
          assert.is_true(agents[i]:distance_to(agents[k]) > 0.9 * 2 * RADIUS)
        end
      end
    end)
    for i, agent in ipairs(agents) do
      arena:expect_near(agent, vec(0, 3.5, 0) - ways[math.ceil(i / 2)] * (-1) ^ i, 0.5)
    end
  end)

  it("goes round an obstacle that comes into its way, and no push drives it into one", function()
    local arena = hall()
    local agent = arena:spawn(nil, { position = { -12, 2, 0 }, body = flier() })
    agent:go_to { 12, 2, 0 }
    arena:run(1)
    arena.world:add_obstacle { min = { 0, 0, -4 }, max = { 0.1, 6, 4 } }
    local function check()
      assert.is_true(room(agent, { { 0, 0, -4, 0.1, 6, 4 } }) >= 0.95)
    end
    assert.equal("arrived", finish(arena, agent, check))
    agent:push { -90, 0, 0 }
    arena:run(1, check)
    assert.near(0.5, agent:position().x, 0.05)
  end)

  it("gives way to a piece that moves", function()
    local arena, block = hall(), skitter.level()
    block:add_box { min = { -1, 0, -3 }, max = { 1, 5, 3 } }
    local piece = assert(arena.world:add_piece(block, { position = { -6, 0, 0 } }))
    local agent = arena:spawn(nil, { position = { 0, 2, 0 }, body = flier() })
    for step = 1, 200 do
      piece:move { 0.05, 0, 0 }
      arena.world:step(1)
      assert.is_true(agent:position().x - (step * 0.05 - 5) >= 0.95 * RADIUS)
    end
    agent:go_to { -8, 2, 0 }
    assert.equal("arrived", finish(arena, agent))
  end)

  it("is rewound through a landing and a take-off", function()
    local arena = hall { WALL }
    local agent = arena:spawn(nil, { position = { -6, 2, 0 }, body = flier { crawl = true } })
    local world, hashes = arena.world, {}
    local rewind = Rewind.new(world)
    for second = 1, 9 do
      if second == 1 then
        agent:land { 6, 8, 0 }
      elseif second == 7 then
        agent:take_off()
        agent:go_to { -6, 2, 0 }
      end
      rewind:step(30)
      hashes[second] = world:hash()
      rewind:step(30)
    end
    for second = 9, 1, -1 do
      assert(rewind:seek(second - 0.5))
      assert.equal(hashes[second], world:hash())
    end
  end)

  it("is the same after a restore, and on more threads", function()
    local function start(threads)
      local arena = hall({ WALL }, { threads = threads })
      for i = 1, 150 do
        local position = { i % 10 - 12, 1 + i % 3, math.floor(i / 10) - 7 }
        local agent = arena:spawn(nil, { position = position, body = flier { crawl = true } })
        assert(i % 5 == 0 and agent:land { 6, 8, i / 10 - 7 } or agent:go_to { 9, 2, i / 10 - 7 })
      end
      arena.world:step(60)
      return arena.world
    end
    local world, threaded, restored = start(1), start(3), hall({ WALL }).world
    assert(restored:restore(world:save()))
    threaded:find_path({ 9, 1, 9 }, { 0, 20, 0 }, { body = flier() })
    for _, each in ipairs { world, threaded, restored } do
      each:step(400)
    end
    assert.equal(world:hash(), threaded:hash())
    assert.equal(world:hash(), restored:hash())
  end)
end)

describe("landing", function()
  it("is on a floor, where it walks until it takes off", function()
    local arena = hall { WALL }
    local agent = arena:spawn(nil, { position = { -6, 4, 0 }, body = flier() })
    assert.equal("off_mesh", (select(2, agent:land { -6, 5, 0 })))
    assert(agent:land { 6, 0, 0 })
    assert.equal("arrived", finish(arena, agent))
    assert.same({ "floor", false }, { agent:grounded(), agent:flying() })
    arena:expect_near(agent, { 6, 0, 0 }, 0.15)
    arena:expect_events("landed", 1)
    assert.is_nil((agent:go_to { -6, 0, 0 }))
    assert.near(0, arena.world:random_point({ near = agent, radius = 5 }).y, 1e-3)
    agent:take_off()
    agent:go_to { -6, 0, 0 }
    assert.equal("arrived", finish(arena, agent))
  end)

  it("is on a wall or a ceiling for a body that crawls", function()
    local arena = hall()
    local agent = arena:spawn(nil, { position = { 0, 4, 0 }, body = flier { crawl = true } })
    for _, perch in ipairs { { "ceiling", vec(3, 8, 0) }, { "wall", vec(15, 4, 0) } } do
      assert(agent:land(perch[2]))
      assert.equal("arrived", finish(arena, agent))
      arena:run(1)
      assert.equal(perch[1], agent:grounded())
      arena:expect_near(agent, perch[2], 0.15)
      agent:go_to(perch[2] + vec(0, 0, 3))
      assert.equal("arrived", finish(arena, agent))
    end
  end)

  it("is a fall for one that loses its wings", function()
    local arena = hall()
    local agent = arena:spawn(nil, { position = { 0, 4.9, 0 }, body = flier() })
    agent:set_body { fly = false }
    assert.near(1, arena:run_until_event("landed").time, 0.06)
    assert.equal("floor", agent:grounded())
    assert.error_matches(function()
      agent:take_off()
    end, "cannot fly")
    agent:set_body { fly = true }
    assert.is_true(agent:flying())
  end)
end)

describe("a flier in 2D", function()
  it("crosses pits from above, but not walls", function()
    local rows = { ".........", "..^^#....", "..^^#....", "^^^^#....", "....#...." }
    local level =
      skitter.grid_level(rows, { cell = 32, units_per_metre = 32, solid = "#", pits = "^" })
    local arena = testing.arena { level = level }
    local agent = arena:spawn(nil, { position = { 16, 144 }, body = { fly = true } })
    agent:go_to { 272, 144 }
    local status = finish(arena, agent, function()
      local at = agent:position()
      assert.is_true(at.z == 0 and at.y >= 0 and (math.abs(at.x - 144) > 16 or at.y < 20))
    end)
    assert.equal("arrived", status)
    arena:expect_near(agent, { 272, 144 }, 4)
  end)

  it("flies in the plane from the side, lands, and falls", function()
    local arena, at = side.stage { "#######", ".......", "...#...", ".a.#.b.", "###^###" }
    local agent = side.travel(arena, at.a, at.b, { fly = true })
    assert(agent:land(at.a))
    assert.equal("arrived", finish(arena, agent))
    arena:run(0.5)
    assert.equal("floor", agent:grounded())
    agent:take_off()
    agent:go_to(at.a - vec(0, 30, 0))
    finish(arena, agent)
    agent:set_body { fly = false }
    arena:run(2)
    arena:expect_near(agent, at.a, 2)
  end)
end)

describe("states for fliers", function()
  it("orbit at a radius and a height", function()
    local arena = hall()
    local tree = ai.orbit { around = { 1, 0, 1 }, radius = 6, height = 3 }
    local agent = arena:spawn(tree, { position = { -9, 1, 0 }, body = flier() })
    arena:run(4)
    arena:run(10, function()
      assert.near(6, agent:distance_to { 1, 3, 1 }, 0.6)
      assert.near(3, agent:position().y, 0.1)
      assert.is_true(agent:velocity():length() > 4)
    end)
  end)

  it("flock after a leader, and apart", function()
    local arena, flock = hall(), {}
    local leader = arena:spawn(nil, { position = { -9, 4, -9 }, body = flier { speed = 3 } })
    for i = 1, 20 do
      local options = { position = { -12 + i / 4, 3, -12 }, body = flier() }
      flock[i] = arena:spawn(ai.flock { with = leader, spacing = 1.5 }, options)
    end
    leader:go_to { 10, 4, 10 }
    arena:run(7)
    for i, agent in ipairs(flock) do
      assert.near(0, agent:distance_to(leader), 6)
      for k = 1, i - 1 do
        assert.is_true(agent:distance_to(flock[k]) > 2 * RADIUS)
      end
    end
  end)

  it("include those that were written for walkers", function()
    local trees = {
      ai.wander,
      ai.patrol { route = { { -9, 2, 9 }, { 9, 5, 9 } } },
      ai.chase,
      ai.attack,
      ai.flee,
      ai.flank,
      ai.surround,
      ai.keep_distance,
      ai.take_cover,
      ai.search,
      ai.investigate,
    }
    for i, tree in ipairs(trees) do
      local arena = hall({ { -9, 0, 2, -7, 8, 5 } }, { player = { 0, 0, 0 } })
      local senses = { sight = { fov = 360 } }
      local agent = arena:spawn(
        ai.sequence { ai.wait(0.3), tree, ai.wait(9) },
        { position = { -3, 2, 2 }, body = flier(), senses = senses }
      )
      arena:run(0.2)
      if tree == ai.search or tree == ai.investigate then
        arena.player:teleport { 14, 0, -14 }
      end
      local farthest = 0
      arena:run(5, function()
        farthest = math.max(farthest, agent:distance_to { -3, 2, 2 })
      end)
      arena:expect(farthest > 1 and agent:flying(), ("tree %d has not moved it"):format(i))
    end
  end)

  it("dive at the target, and climb away", function()
    local arena = hall(nil, { player = { 0, 0, 0 } })
    local tree = ai.sequence { ai.charge, ai.retreat_on_spline { look_after = 1 }, ai.wait(9) }
    local options = { position = { -6, 5, 0 }, body = flier(), senses = { sight = { fov = 360 } } }
    local agent = arena:spawn(ai.when(ai.sees_target, tree), options)
    arena:run_until_event("hit", 3)
    assert.is_true(agent:position().y < 1.8)
    assert.equal("success", arena:run_until_end(agent, "retreat_on_spline", 10))
    assert.is_true(agent:position().y > 1.5)
  end)
end)

describe("the bat", function()
  local function wakes_swoops_and_goes_back(arena, position, prey, surface)
    local bat = arena:spawn(BAT, { position = position })
    arena:run_until_state(bat, "sleep")
    local player = arena.world:add_target { position = prey }
    arena:run(2)
    assert.equal(surface, bat:grounded())
    local roost = bat:position()
    arena.world:noise { position = prey, radius = 20 * arena.world.units_per_metre }
    arena:run(0.25)
    assert.near(1, bat:facing():length(), 1e-4)
    arena:run_until_event("hit", 10)
    player:remove()
    arena:run_until_state(bat, "sleep")
    arena:run(1)
    arena:expect_near(bat, roost, 0.3 * arena.world.units_per_metre)
  end

  it("runs in 3D", function()
    wakes_swoops_and_goes_back(hall(), { -4, 3, 0 }, { 3, 0, 2 }, "ceiling")
  end)

  it("runs from above", function()
    local rows = { "..........", "..........", "..........", "..........", ".........." }
    local level = skitter.grid_level(rows, { cell = 32, units_per_metre = 32 })
    wakes_swoops_and_goes_back(testing.arena { level = level }, { 48, 48 }, { 200, 90 }, "floor")
  end)

  it("runs from the side", function()
    local air, rock = "#..........#", "############"
    local arena, at = side.stage { rock, air, "#.a........#", air, air, "#......b...#", rock }
    wakes_swoops_and_goes_back(arena, at.a, at.b, "ceiling")
  end)
end)
