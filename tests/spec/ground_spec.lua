-- Bodies against the level's real surfaces, checked on paper.
local seeds = require "spec.support.seeds"
local shapes = require "spec.support.shapes"
local skitter = require "skitter"

local SQUARE = shapes.frame(0, 0, 0)

local function generator(seed)
  local state = seed * 7919 + 1
  return function(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * (state * 16807 % 2147483647) / 2147483647
  end
end

local function random_frame(random)
  return shapes.frame(random(0, 360), random(-7, 7), random(-7, 7))
end

local function floor_level(half)
  local level = skitter.level()
  level:add_box { min = { -half, -1, -half }, max = { half, 0, half } }
  return level
end

-- Levels this wide are baked in coarser cells.
local function widen(level)
  level:add_box { min = { 40, -1, -80 }, max = { 170, 0, 80 } }
end

local function finish_order(world, agent, each_step)
  for _ = 1, 90 * world.rate do
    world:step()
    each_step(agent:position())
    if agent:move_status() ~= "moving" then
      break
    end
  end
  local status = agent:move_status()
  agent:remove()
  return status
end

local function walk(world, body, from, to, each_step)
  local agent = assert(world:spawn(nil, { position = from, body = body }))
  agent:go_to(to)
  return finish_order(world, agent, each_step or function() end)
end

describe("feet", function()
  local function check_hills(spacing, height, body, trips)
    local level = skitter.level()
    local ground_at = shapes.terrain(level, 20, spacing, height)
    local world = skitter.world { level = level, seed = 5 }
    local function check(position)
      local gap = position.y - ground_at(position)
      assert(math.abs(gap) < 0.02, ("%g off the ground at %s"):format(gap, tostring(position)))
    end
    for _ = 1, trips do
      local from = world:random_point { body = body }
      check(from)
      local to = world:random_point { near = from, body = body }
      assert.equal("arrived", walk(world, body, from, to, check))
    end
    return world, check
  end

  local function hills(x, z)
    return 5 * math.sin(x / 4) * math.cos(z / 4)
  end

  it("stay on hills", function()
    local world, check = check_hills(1, hills, {}, seeds(30))
    local from, to = { -4, hills(-4, 14), 14 }, { -4.98, hills(-4.98, 15.02), 15.02 }
    assert.equal("arrived", walk(world, {}, from, to, check))
  end)

  it("stay on steep, fine and jagged ground, whatever the body", function()
    local random = generator(1)
    check_hills(1, hills, { slope = 60, radius = 0.3, height = 0.5 }, seeds(6))
    check_hills(0.25, function(x, z)
      return 2 * math.sin(x / 2) + math.cos(z)
    end, { slope = 70 }, seeds(6))
    check_hills(2, function()
      return random(0, 2)
    end, { radius = 0.6, climb = 0.1 }, seeds(6))
  end)

  it("stay on a deck of planks", function()
    for seed = 1, seeds(8) do
      local random = generator(seed)
      local frame = seed == 1 and SQUARE or random_frame(random)
      local top = seed == 1 and 0.8 or random(0.1, 1.2)
      local width = seed == 1 and 0.15 or random(0.04, 0.3)
      local pitch = width + (seed == 1 and 0.01 or random(0.002, 0.06))
      local level = floor_level(12)
      for x = -3, 3, pitch do
        shapes.block(level, frame, { x, top - 0.05, -2 }, { x + width, top, 2 })
      end
      local from, to = frame.point(-2.2, top, -1), frame.point(2.2, top, 1)
      local status = walk(skitter.world { level = level }, { speed = 1 }, from, to, function(feet)
        assert(math.abs(feet.y - top) < 1e-3, ("seed %d: at %s"):format(seed, tostring(feet)))
      end)
      assert.equal("arrived", status)
    end
  end)
end)

describe("a body", function()
  it("overlaps no wall by a centimetre, as it slides or goes round", function()
    for seed = 1, seeds(8) do
      local random = generator(seed)
      local body = { radius = ({ 0.4, 0.25, 0.4, 0.9 })[seed % 4 + 1] }
      local level, blocks = floor_level(16), {}
      for i = 1, 10 do
        local frame = i == 1 and shapes.frame(30, 0, 0) or random_frame(random)
        local max = { random(0.02, 5), random(0.55, 3), random(0.02, 2) }
        blocks[i] = { frame = frame, max = max }
        shapes.block(level, frame, { 0, 0, 0 }, max)
      end
      if seed % 4 == 0 then
        widen(level)
      end

      local function check(position)
        for _, block in ipairs(blocks) do
          local gap = shapes.distance_to_block(block.frame, { 0, 0, 0 }, block.max, position)
          assert(gap > body.radius - 0.01, ("seed %d: at %s"):format(seed, tostring(position)))
        end
      end
      local world = skitter.world { level = level }
      local function somewhere()
        return world:random_point { near = { 14, 0, 14 }, body = body }
      end
      for _ = 1, 6 do
        assert.equal("arrived", walk(world, body, somewhere(), somewhere(), check))
        local agent = assert(world:spawn(nil, { position = somewhere(), body = body }))
        agent:move({ random(-1, 1), 0, random(-1, 1) }, { distance = 15 })
        finish_order(world, agent, check)
      end
    end
  end)

  it("comes right up to a wall at any angle", function()
    for degrees = 0, 90, 15 do
      local level, frame = floor_level(8), shapes.frame(degrees, 0.013, 0.027)
      shapes.block(level, frame, { 0, 0, -4 }, { 1, 3, 4 })
      local nearest = skitter.world({ level = level }):nearest(frame.point(-0.1, 0, 0))
      assert.near(-0.4, frame.within(nearest), 0.005)
    end
  end)

  local function climbs(frame, body, rise, depth, is_wide)
    local level = skitter.level()
    shapes.block(level, frame, { -4, -1, -2 }, { 4, 0, 2 })
    shapes.block(level, frame, { 0, 0, -2 }, { depth, rise, 2 })
    if is_wide then
      widen(level)
    end
    local world = skitter.world { level = level }
    local from, to = frame.point(-2, 0, 0), frame.point(2, depth > 2 and rise or 0, 0)
    local status = walk(world, body, from, to)

    local agent = assert(world:spawn(nil, { position = from, body = body }))
    agent:move(skitter.vec(to[1] - from[1], 0, to[3] - from[3]), { distance = 4 })
    local highest = 0
    local moved = finish_order(world, agent, function(position)
      highest = math.max(highest, position.y)
    end)
    assert.equal(status == "arrived" and "arrived" or "blocked", moved)
    assert(moved == "arrived" or highest == 0)
    return status
  end

  it("takes a step of its climb, and none higher", function()
    for seed = 1, seeds(16) do
      local random = generator(seed)
      local frame = seed == 1 and SQUARE or random_frame(random)
      local climb = seed <= 2 and 0.5 or math.floor(random(0, seed % 2 == 0 and 100 or 1200)) / 1000
      local body = { climb = climb, slope = seed % 3 == 0 and random(0, 85) or 45 }
      local depth, case = seed % 4 == 3 and 0.02 or 4, ("seed %d, climb %g"):format(seed, climb)
      assert.equal("arrived", climbs(frame, body, climb, depth, seed == 2), case)
      assert.equal("unreachable", climbs(frame, body, climb + 0.002, depth, seed == 2), case)
    end
    assert.equal("arrived", climbs(SQUARE, { climb = 0.5 }, 0.49, 4))
  end)

  it("takes stairs whose every step is its climb", function()
    for seed = 1, seeds(4) do
      local level, frame = floor_level(14), random_frame(generator(seed))
      for step = 1, 8 do
        shapes.block(level, frame, { step * 0.3, 0, -0.6 }, { 4, step * 0.25, 0.6 })
      end
      if seed % 4 == 0 then
        widen(level)
      end
      local from, to = frame.point(-1, 0, 0), frame.point(3.3, 2, 0)
      assert.equal("arrived", walk(skitter.world { level = level }, { climb = 0.25 }, from, to))
    end
  end)

  local function ascends(frame, body, degrees, is_wide)
    local level, run = floor_level(16), 4 / math.tan(math.rad(degrees))
    shapes.ramp(level, frame, { -run, 0, -1.5 }, { 0, 4, 1.5 })
    shapes.block(level, frame, { 0, 0, -1.5 }, { 3, 4, 1.5 })
    if is_wide then
      widen(level)
    end
    local from, to = frame.point(-run - 1, 0, 0), frame.point(1.5, 4, 0)
    return walk(skitter.world { level = level }, body, from, to, function(position)
      local height = math.max(0, math.min(4, 4 + 4 * frame.within(position) / run))
      assert(math.abs(position.y - height) < 0.02, degrees .. ": at " .. tostring(position))
    end)
  end

  it("walks up a ramp of its slope, and none steeper", function()
    assert.equal("arrived", ascends(SQUARE, { slope = 80 }, 70))
    assert.equal("arrived", ascends(SQUARE, { slope = 80 }, 70, true))
    for seed = 1, seeds(12) do
      local random = generator(seed)
      local frame, slope = random_frame(random), math.floor(random(300, 880)) / 10
      local body = { slope = slope, climb = seed % 3 == 0 and 0 or 0.5 }
      assert.equal("arrived", ascends(frame, body, slope), "seed " .. seed)
      assert.equal("unreachable", ascends(frame, body, slope + 0.3), "seed " .. seed)
    end
  end)
end)

describe("a doorway", function()
  -- Closed rooms, each with one doorway, all over a floor 200 across.
  local function check_rooms(seed, width, passes, lintel)
    local body = { crouch = lintel and lintel - 0.2 }
    local random, level, frames = generator(seed), floor_level(100), {}
    for x = -90, 90, 12 do
      for z = -90, 90, 12 do
        local degrees = #frames % 4 == 0 and 45 * math.floor(random(0, 8)) or random(0, 360)
        local frame = shapes.frame(degrees, x + math.floor(random(0, 20)) / 20, z + random(0, 1))
        local thickness = #frames % 3 == 0 and 0.02 or random(0.1, 1.5)
        shapes.block(level, frame, { -thickness, 0, width / 2 }, { 0, 3, 2 })
        shapes.block(level, frame, { -thickness, 0, -2 }, { 0, 3, -width / 2 })
        shapes.block(level, frame, { 0, 0, 1.8 }, { 3, 3, 2 })
        shapes.block(level, frame, { 0, 0, -2 }, { 3, 3, -1.8 })
        shapes.block(level, frame, { 2.8, 0, -2 }, { 3, 3, 2 })
        if lintel then
          shapes.block(level, frame, { -thickness, lintel, -2 }, { 0, 3, 2 })
        end
        frames[#frames + 1] = frame
      end
    end
    local world = skitter.world { level = level }
    for i, frame in ipairs(frames) do
      local from, to = frame.point(-2.5, 0, 0), frame.point(1.5, 0, 0)
      local path = world:find_path(from, to, { body = body })
      local case = ("seed %d, room %d"):format(seed, i)
      assert.equal(passes, path ~= nil, case)
      if passes then
        -- Low floor costs more, so a route under a lintel may bend.
        assert(lintel or math.abs(path.length - 4) < 0.01, case)
        assert.equal("arrived", walk(world, body, frame.point(-2.5, 0, 1), to), case)
      end
    end
  end

  it("1 wide is passed on a large level, at any angle", function()
    for seed = 1, seeds(1) do
      check_rooms(seed, 1, true)
    end
  end)

  it("is passed with 2 cm to spare, and by crouching under its lintel", function()
    for seed = 1, seeds(1) do
      check_rooms(seed, 0.82, true)
      check_rooms(seed, 1, true, 1.2)
    end
  end)

  it("narrower than the body is not", function()
    for seed = 1, seeds(1) do
      check_rooms(seed, 0.78, false)
    end
  end)
end)

describe("a closed block with doubled faces", function()
  local function assert_empty(world, frame, min, max)
    local function check(point)
      local is_inside = shapes.distance_to_block(frame, min, max, point) == 0
      assert(not is_inside or point.y < min[2] - 1.7 or point.y > max[2] - 1e-3, tostring(point))
    end
    check(world:nearest(frame.point(0, math.max(min[2], 0), 0)) or world:random_point())
    for _ = 1, 300 do
      check(world:random_point())
    end
  end

  it("has no floor inside, standing, sunk or in the air", function()
    for seed = 1, seeds(9) do
      local random = generator(seed)
      local level, frame = floor_level(14), seed == 1 and SQUARE or random_frame(random)
      local bottom = ({ 0, -0.5, 3 })[(seed - 1) % 3 + 1]
      local min, max = { -random(1, 4), bottom, -2 }, { 2, bottom + random(2.5, 6), random(1, 4) }
      shapes.block(level, frame, min, max, true)
      if seed % 2 == 0 then
        shapes.block(level, frame, { 0, max[2], 0 }, { 3, max[2] + 3, 3 }, true)
        shapes.block(level, frame, { 2, bottom, -1 }, { 5, max[2], 1 }, true)
      end
      assert_empty(skitter.world { level = level }, frame, min, max)
    end
  end)

  it("has none inside a room with doubled faces, which keeps its own", function()
    local level = skitter.level()
    shapes.block(level, SQUARE, { -9, 0, -9 }, { 9, 6, 9 }, true)
    shapes.block(level, SQUARE, { -2, 0, -2 }, { 2, 3, 2 }, true)
    local world = skitter.world { level = level }
    assert_empty(world, SQUARE, { -2, 0, -2 }, { 2, 3, 2 })
    assert.equal("arrived", walk(world, {}, { -6, 0, 0 }, { 6, 0, 0 }))
  end)

  it("leaves the floor of a shut room that is built of such blocks", function()
    local level = floor_level(14)
    shapes.block(level, SQUARE, { -4, 3, -4 }, { 4, 3.3, 4 }, true)
    for degrees = 0, 270, 90 do
      shapes.block(level, shapes.frame(degrees, 0, 0), { 3.7, 0, -4 }, { 4, 3, 3.7 }, true)
    end
    assert.equal("arrived", walk(skitter.world { level = level }, {}, { -2, 0, 0 }, { 2, 0, 0 }))
  end)
end)

describe("a sloping underside that comes down to the floor", function()
  it("has no floor under its low end", function()
    local level = floor_level(8)
    local vertices = { { 0, 0, -8 }, { 0, 0, 8 }, { 8, 2, 8 }, { 8, 2, -8 } }
    level:add_mesh { vertices = vertices, indices = { 1, 3, 2, 1, 4, 3 } }
    local world = skitter.world { level = level }
    for _ = 1, 300 do
      local place = world:random_point()
      assert.is_true(place.x < 0.5 or place.x > 7.2, tostring(place))
    end
  end)
end)
