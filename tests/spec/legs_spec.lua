-- Legs, on levels of boxes whose surfaces are known on paper.
local Rewind = require "skitter.rewind"
local feet = require "spec.support.feet"
local side = require "spec.support.side"
local skitter = require "skitter"

local vec = skitter.vec
local REACH, FLOOR = 1.2, { -20, -1, -20, 20, 0, 20 }
local ROOM = { FLOOR, { 5, 0, -20, 6, 4, 20 }, { -20, 4, -20, 6, 5, 20 } }

local function spider(legs)
  legs = legs or { count = 8, reach = REACH }
  return { radius = 0.35, height = 0.7, crawl = true, legs = legs }
end

-- An agent on some boxes, and the watch on its feet.
local function stage(boxes, body, position)
  local world = skitter.world { level = feet.level(boxes) }
  local agent = assert(world:spawn(nil, { position = position or { 0, 0, 0 }, body = body }))
  local check, record = feet.watch(agent, body.legs.reach or REACH, function(point)
    return feet.gap(point, boxes)
  end)
  check()
  return agent, check, record
end

local function run(agent, steps, each)
  for _ = 1, steps do
    agent.world:step()
    each()
  end
end

local function count(legs, test)
  local total = 0
  for _, leg in ipairs(legs) do
    total = total + (test(leg) and 1 or 0)
  end
  return total
end

describe("a crawler's feet", function()
  it("are on both faces of each corner, from floor to ceiling", function()
    local agent, check = stage(ROOM, spider())
    local corners = {}
    feet.travel(agent, { 1, 4, 0 }, function()
      local on = {}
      for _, leg in ipairs(check()) do
        local foot = leg.foot
        local face = foot.y < 0.001 and "floor" or foot.y > 3.999 and "ceiling" or "wall"
        on[face] = on[face] or leg.planted
      end
      corners.low = corners.low or (on.floor and on.wall)
      corners.high = corners.high or (on.ceiling and on.wall)
    end)
    assert.same({ low = true, high = true }, corners)
  end)

  it("wrap round a beam", function()
    local boxes = { FLOOR, { -6, 0, -1, -5, 3, 1 }, { -5, 2.6, -0.15, 5, 3, 0.15 } }
    local agent, check = stage(boxes, spider(), { -5.5, 3, 0 })
    feet.travel(agent, { 2, 3, 0 }, check)
    run(agent, 60, check)
    for _, sign in ipairs { -1, 1 } do
      local gripping = count(check(), function(leg)
        return leg.planted and sign * leg.foot.z > 0.149 and leg.foot.y < 2.95
      end)
      assert.is_true(gripping >= 2)
    end
  end)

  it("keep their knees out of a low duct", function()
    local boxes = { FLOOR, { 2, 0.8, -20, 6, 2, 20 } }
    local agent, check = stage(boxes, spider { count = 8, reach = 1.6 })
    feet.travel(agent, { 8, 0, 0 }, check)
  end)

  it("keep off a layer that it avoids", function()
    local level = feet.level { FLOOR }
    level:add_box { min = { 0.5, 0, -9 }, max = { 1, 3, 9 }, layer = "glass" }
    local body = spider()
    body.crawl = { avoid = "glass" }
    local agent = skitter.world { level = level }:spawn(nil, { body = body })
    for _, leg in ipairs(feet.of(agent)) do
      assert.is_true(leg.planted and leg.foot.y < 0.001 and leg.foot.x < 0.5)
    end
  end)

  it("tuck in a leap, and reach for the landing", function()
    local agent, check = stage({ FLOOR }, spider())
    local function spread(legs)
      return legs[1].hip:distance(legs[1].foot)
    end
    local standing, least, last = spread(check()), math.huge, nil
    agent:launch { 7, 0, 0 }
    run(agent, 120, function()
      local legs = check()
      if agent:grounded() == "air" then
        assert.is_false(legs[1].planted)
        least, last = math.min(least, spread(legs)), spread(legs)
      end
    end)
    assert.is_true(least < 0.6 * standing and last > 0.85 * standing)
  end)
end)

describe("a gait", function()
  -- Legs are numbered round the body, so these are a walk, a trot, tripods and tetrapods.
  for _, legs in ipairs { 2, 4, 6, 8 } do
    it(("has %d legs take turns, on stairs too"):format(legs), function()
      local boxes = { FLOOR, { 9, 0, -3, 14, 1.4, 3 } }
      for stair = 1, 6 do
        boxes[#boxes + 1] = { 6.2 + 0.4 * stair, 0, -3, 9, 0.2 * stair, 3 }
      end
      local agent, check, record = stage(boxes, { legs = { count = legs, reach = 1 } })
      local most = 0
      local function each()
        local all, lifted = check(), 0
        for i, leg in ipairs(all) do
          assert.is_true(leg.planted or all[i % legs + 1].planted)
          lifted = lifted + (leg.planted and 0 or 1)
        end
        most = math.max(most, lifted)
      end
      feet.travel(agent, { 12, 1.4, 0 }, each)
      feet.travel(agent, { 0, 0, 0 }, each)
      assert.equal(legs / 2, most)
      assert.is_true(record.footfalls > 10 * legs)
    end)
  end

  it("quickens with speed, and steps ahead of the body", function()
    local last = 0
    for _, speed in ipairs { 0.5, 1.5, 3, 6 } do
      local agent, check, record = stage({ FLOOR }, spider(), { -18, 0, 0 })
      local rest, ahead = check()[2].foot.x - agent:position().x, -math.huge
      agent:move({ 1, 0, 0 }, { speed = speed })
      run(agent, 240, function()
        ahead = math.max(ahead, check()[2].foot.x - agent:position().x - rest)
      end)
      assert.is_true(record.footfalls > 1.15 * last and ahead > 0.08)
      last = record.footfalls
    end
  end)

  it("steps as the body turns on the spot, and then is still", function()
    local agent, check, record = stage({ FLOOR }, spider())
    local before = check()
    agent:face { -5, 0, 0 }
    run(agent, 120, check)
    assert.is_true(record.footfalls >= 16)
    local settled = check()
    for i, leg in ipairs(settled) do
      assert.is_true(leg.planted and leg.foot:distance(-before[i].foot) < 0.1)
    end
    run(agent, 60, function()
      assert.same(settled, check())
    end)
  end)

  it("goes by step_height and step_time", function()
    local legs = { count = 4, reach = REACH, step_height = 0.4, step_time = 0.5 }
    local agent, check = stage({ FLOOR }, spider(legs))
    local highest, longest, steps = 0, 0, 0
    agent:move({ 1, 0, 0 }, { speed = 0.5 })
    run(agent, 400, function()
      local leg = check()[1]
      steps = leg.planted and 0 or steps + 1
      highest, longest = math.max(highest, leg.foot.y), math.max(longest, steps)
    end)
    assert.near(0.4, highest, 0.02)
    assert.near(30, longest, 1)
  end)

  it("leans the body to a slope, and bobs it", function()
    local level = skitter.level()
    local vertices = { { -9, -4.5, -9 }, { -9, -4.5, 9 }, { 9, 4.5, 9 }, { 9, 4.5, -9 } }
    level:add_mesh { vertices = vertices, indices = { 1, 2, 3, 1, 3, 4 } }
    local world = skitter.world { level = level }
    local agent = world:spawn(nil, { body = { height = 0.8, legs = { count = 6, reach = 1.2 } } })
    local check = feet.watch(agent, 1.2, function(point)
      return (point.y - point.x / 2) * 2 / math.sqrt(5)
    end)
    local low, high = math.huge, -math.huge
    feet.travel(agent, { 7, 3.5, 0 }, function()
      check()
      local position, turn = agent:body_pose()
      if math.abs(position.x - 4) < 2 then
        assert.near(math.atan(0.5), 2 * math.asin(turn.z), 0.1)
        local height = position.y - position.x / 2
        low, high = math.min(low, height), math.max(high, height)
      end
    end)
    assert.is_true(high - low > 0.003 and high < 0.1 and low > -0.1)
  end)
end)

describe("a designer's own legs", function()
  it("hang from the body's pose, in the level's axes and units", function()
    local level = skitter.level { up = "z", units_per_metre = 100 }
    level:add_box { min = { -900, -900, -100 }, max = { 900, 900, 0 } }
    local layout = { step_height = 10 }
    for i, corner in ipairs { { 30, 15 }, { 30, -15 }, { -30, 15 }, { -30, -15 } } do
      local x, y = corner[1], corner[2]
      layout[i] = { hip = { x, y, 60 }, rest = { x, y, 0 }, lengths = { 35, 25 } }
    end
    local world = skitter.world { level = level }
    local agent = world:spawn(nil, { body = { speed = 150, legs = layout } })
    local check = feet.watch(agent, 60, function(point)
      return point.z
    end)
    feet.travel(agent, { 300, 500, 0 }, function()
      local legs, position, turn = check(), agent:body_pose()
      local axis = vec(turn.x, turn.y, turn.z)
      for i, leg in ipairs(legs) do
        local hip = vec(layout[i].hip)
        local turned = hip + axis:cross(axis:cross(hip) + hip * turn.w) * 2
        assert.near(0, leg.hip:distance(position + turned), 0.01)
        assert.near(35, leg.hip:distance(leg.knee), 0.01)
        assert.near(25, leg.knee:distance(leg.foot), 0.01)
      end
      for _, pair in ipairs { { 1, 2 }, { 1, 3 }, { 4, 2 }, { 4, 3 } } do
        assert.is_true(legs[pair[1]].planted or legs[pair[2]].planted)
      end
    end)
    assert.same({ 35, 25 }, agent:body().legs[4].lengths)
  end)

  it("are laid over, kept and taken away by set_body", function()
    local agent, check = stage({ FLOOR }, spider())
    agent:move { 1, 0, 0 }
    run(agent, 20, check)
    local before = check()
    agent:set_body { speed = 5 }
    agent:set_body(agent:body())
    assert.same(before, check())
    agent:set_body { legs = { count = 6 } }
    assert.equal(6, agent:feet {})
    assert.near(REACH, agent:body().legs.reach, 1e-6)
    agent:set_body { legs = false }
    assert.equal(0, agent:feet {})
    assert.same({ agent:position(), agent:rotation() }, { agent:body_pose() })
  end)

  it("are refused when they make no sense", function()
    local agent = stage({ FLOOR }, spider())
    local leg = { hip = { 0, 1, 0 }, rest = { 0, 0, 0 }, lengths = { 0.6, 0.6 } }
    local short = { hip = leg.hip, rest = leg.rest, lengths = { 0.3, 0.3 } }
    for message, body in pairs {
      ["body.legs.count must be a whole number from 2 to 16"] = { legs = { count = 40 } },
      ["body.legs.reach must be above 0"] = { legs = { reach = 0 } },
      ["reach in metres"] = { legs = { reach = 1e9 } },
      ["unknown legs option 'raech'"] = { legs = { raech = 1 } },
      ["leg 2 of body.legs cannot reach its rest"] = { legs = { leg, short } },
      ["takes no count and no reach"] = { legs = { leg, leg, count = 2 } },
      ["body.legs[2].lengths must be two"] = { legs = { leg, { hip = leg.hip, rest = leg.rest } } },
      ["body.segments.count"] = { segments = { spacing = 1 } },
      ["at most 240 legs"] = { segments = { count = 64, legs = { count = 8 } } },
    } do
      local _, raised = pcall(agent.set_body, agent, body)
      assert.truthy(tostring(raised):find(message, 1, true), tostring(raised))
    end
    assert.equal(8, agent:feet {})
    assert.error_matches(function()
      agent:feet()
    end, "a table to fill")
  end)
end)

describe("feet in a world that changes", function()
  it("stay where they are on a piece that moves and turns", function()
    local world = skitter.world { level = feet.level { { 50, -1, 0, 60, 0, 10 } } }
    local piece = world:add_piece(feet.level { { -5, -1, -5, 5, 0, 5 } })
    local agent = world:spawn(nil, { position = { -3, 0, 0 }, body = spider() })
    local last, stays = {}, 0
    agent:go_to({ 3, 0, 1 }, { speed = 1.5 })
    for step = 1, 400 do
      local origin, angle = vec(0.03, 0.02, 0) * step, 0.5 * step
      piece:set_pose(origin, angle)
      world:step()
      local sine, cosine = math.sin(math.rad(angle)), math.cos(math.rad(angle))
      for i, leg in ipairs(feet.of(agent)) do
        local off = leg.foot - origin
        local on = vec(cosine * off.x - sine * off.z, off.y, sine * off.x + cosine * off.z)
        if leg.planted and last[i] then
          assert.near(0, on:distance(last[i]) + math.abs(on.y), 1e-4)
          stays = stays + 1
        end
        assert.is_true(leg.planted or step < 350)
        last[i] = leg.planted and on
      end
    end
    assert.is_true(stays > 1600)
  end)

  it("leave an obstacle that goes, and come out from under one that comes", function()
    local boxes = { FLOOR }
    local agent, check = stage(boxes, spider())
    local function count_on_crate()
      return count(feet.of(agent), function(leg)
        return leg.planted and leg.foot.y > 0.01
      end)
    end
    boxes[2] = { 0.5, 0, -3, 3, 2, 3 }
    local crate = agent.world:add_obstacle { min = { 0.5, 0, -3 }, max = { 3, 2, 3 } }
    run(agent, 60, check)
    assert.is_true(count_on_crate() >= 2)
    boxes[2] = nil
    crate:remove()
    run(agent, 60, check)
    assert.equal(0, count_on_crate())
  end)

  it("follow a teleport at once, and hold still when frozen", function()
    local agent = stage({ FLOOR }, spider())
    agent:teleport { 0.5, 0, 0 }
    local legs = feet.of(agent)
    assert.near(1, legs[1].foot.x + legs[5].foot.x, 1e-4)
    agent:move { 1, 0, 0 }
    agent.world:step(13)
    agent:set_time_scale(0)
    legs = feet.of(agent)
    agent.world:step(5)
    assert.same(legs, feet.of(agent))
  end)
end)

describe("legs in 2D", function()
  it("keep to the floor from above, out of walls and pits", function()
    local rows = { "########", "#......#", "#..##..#", "#..oo..#", "#......#", "########" }
    local level = skitter.grid_level(rows, { cell = 32, pits = "o" })
    local world = skitter.world { level = level }
    local body = { radius = 10, crawl = true, legs = { count = 8, reach = 36 } }
    local agent = world:spawn(nil, { position = { 48, 48 }, body = body })
    local check, record = feet.watch(agent, 36, function(point)
      return world:tile(point) == "wall" and -1 or point.z
    end)
    for _, goal in ipairs { { 200, 110 }, { 48, 110 } } do
      feet.travel(agent, goal, function()
        for _, leg in ipairs(check()) do
          assert.is_true(not leg.planted or world:tile(leg.foot) == "floor")
        end
      end)
    end
    assert.is_true(record.footfalls > 80)
  end)

  it("go round an outline from the side", function()
    local arena, at = side.stage {
      "##########",
      "#....b...#",
      "#........#",
      "#.a..##..#",
      "##########",
    }
    local boxes = {
      { 0, 64, -9, 160, 80, 9 },
      { 0, 0, -9, 160, 16, 9 },
      { 0, 0, -9, 16, 80, 9 },
      { 144, 0, -9, 160, 80, 9 },
      { 80, 48, -9, 112, 64, 9 },
    }
    local body = side.body { radius = 5, crawl = true, legs = { count = 6, reach = 16 } }
    local agent = arena:spawn(nil, { position = at.a, body = body })
    local check = feet.watch(agent, 16, function(point)
      assert.equal(0, point.z)
      return feet.gap(point, boxes)
    end)
    for _, goal in ipairs { { 130, 64 }, { at.b.x, 16 }, at.a } do
      feet.travel(agent, goal, check)
    end
  end)

  it("walk to and fro on a one-way platform, with their knees ahead", function()
    local arena, at =
      side.stage { "..........", "..a....b..", ".========.", "..........", "##########" }
    local agent = arena:spawn(nil, { position = at.a, body = side.body { legs = { reach = 10 } } })
    local check, record = feet.watch(agent, 10, function(point)
      return at.a.y - point.y
    end)
    for _, goal in ipairs { at.b, at.a } do
      feet.travel(agent, goal, check)
      run(agent, 60, check)
      local leg = check()[1]
      assert.is_true((leg.knee - leg.hip):dot(agent:facing()) > 1)
    end
    assert.is_true(record.footfalls > 12)
  end)
end)

describe("segments", function()
  local function centipede(legs)
    local segments = { count = 8, spacing = 0.4, legs = legs }
    return { radius = 0.2, height = 0.4, crawl = true, segments = segments }
  end

  local function positions_of(agent)
    local numbers, positions = {}, {}
    for i = 1, agent:segments(numbers) do
      positions[i] = vec(numbers[7 * i - 6], numbers[7 * i - 5], numbers[7 * i - 4])
    end
    return positions
  end

  it("lie behind a new body, and then on the way that it came, though nobody has looked", function()
    local world = skitter.world { level = feet.level(ROOM) }
    local agent = world:spawn(nil, { body = centipede() })
    local twin = world:spawn(nil, { position = { 0, 0, 5 }, body = centipede() })
    for i, position in ipairs(positions_of(twin)) do
      assert.near(0, position:distance { -0.4 * i, 0, 5 }, 1e-3)
    end
    feet.travel(agent, { 5, 1.5, 0 }, function() end)
    local positions = positions_of(agent)
    assert.near(0, positions[2]:distance { 5, 0.7, 0 }, 0.03)
    assert.near(0, positions[7]:distance(positions[8]) - 0.4, 0.01)
    assert.near(0, positions[8].y, 1e-3)
  end)

  it("each walk on legs of their own, after the body's", function()
    local body = centipede { reach = 0.6 }
    body.legs = { count = 4, reach = 0.6 }
    local agent, check = stage(ROOM, body)
    feet.travel(agent, { 0, 4, 2 }, check)
    local legs = check()
    assert.equal(4 + 2 * 8, #legs)
    assert.near(0.2, positions_of(agent)[8]:distance((legs[19].hip + legs[20].hip) / 2), 0.02)
  end)
end)

describe("legs are for show", function()
  local function new_world(body, options)
    options = options or {}
    options.level = feet.level(ROOM)
    local world = skitter.world(options)
    for i = 1, options.threads and 300 or 2 do
      local agent = world:spawn(nil, { position = { 3 - i % 20, 0, i / 20 }, body = body })
      agent:go_to { 0, 4, i / 20 }
    end
    return world, world:agents()[1]
  end

  local function noisy()
    local body = spider { count = 8, reach = REACH, events = true }
    body.segments = { count = 2, legs = true }
    return body
  end

  local function take_footsteps(world)
    local footsteps = {}
    for event in world:events() do
      footsteps[#footsteps + 1] = event.type == "footstep" and event.data or nil
    end
    return footsteps
  end

  it("and change no hash, on any number of threads", function()
    local body = spider()
    body.legs = nil
    local plain = new_world(body, { threads = 1 })
    local one, first = new_world(noisy(), { threads = 1 })
    local three, second = new_world(noisy(), { threads = 3 })
    for _, world in ipairs { plain, one, three } do
      world:step(60)
      assert.equal(plain:hash(), world:hash())
    end
    assert.same(feet.of(first), feet.of(second))
  end)

  it("and post a footstep where each foot lands", function()
    local level = feet.level { FLOOR }
    level:add_box { min = { 3, 0, -20 }, max = { 4, 9, 20 }, layer = "ivy" }
    local world = skitter.world { level = level }
    local agent = world:spawn(nil, { body = spider { count = 8, reach = REACH, events = true } })
    local heard = {}
    feet.travel(agent, { 3, 4, 0 }, function()
      for _, step in ipairs(take_footsteps(world)) do
        assert.equal(step.position, feet.of(agent)[step.leg].foot)
        assert.equal(step.layer == "ivy" and vec(-1, 0, 0) or vec(0, 1, 0), step.normal)
        heard[step.layer] = true
      end
    end)
    assert.same({ default = true, ivy = true }, heard)
  end)

  it("and go on alike after a restore and a rewind", function()
    local world, agent = new_world(noisy())
    local rewind = Rewind.new(world)
    rewind:step(50)
    local saved = world:save()
    rewind:step(70)
    local legs, footsteps = feet.of(agent), take_footsteps(world)
    assert(rewind:seek(0.5) and rewind:seek(2))
    assert.same(legs[1], feet.of(agent)[1])
    local other = skitter.world { level = world.level }
    assert(other:restore(saved))
    other:step(70)
    assert.same(footsteps, take_footsteps(other))
    assert.same(legs, feet.of(other:agents()[1]))
  end)

  it("and are smoothed between steps, with no garbage", function()
    local world, agent = new_world(spider())
    local last, numbers = feet.of(agent), {}
    for _ = 1, 600 do
      world:update(1 / 200)
      local legs = feet.of(agent)
      for i, leg in ipairs(legs) do
        assert.is_true(leg.hip:distance(last[i].hip) < 0.04)
        assert.is_true(not (leg.planted and last[i].planted) or leg.foot == last[i].foot)
      end
      last = legs
    end
    agent:feet(numbers)
    collectgarbage "stop"
    local before = collectgarbage "count"
    for _ = 1, 50 do
      agent:feet(numbers)
    end
    local made = collectgarbage "count" - before
    collectgarbage "restart"
    assert.is_true(made < 1)
  end)
end)
