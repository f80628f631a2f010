-- Bodies never pass through each other: they go round, wait or back out, and all arrive.
local course = require "spec.support.course"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"
local space = require "support.space"

local RADIUS = 0.4
local CRAWLER = { height = 0.8, crawl = true }

-- The least distance between the middles of any two, each as a ball.
local function least_distance(agents)
  local middles, least = {}, math.huge
  for i, agent in ipairs(agents) do
    middles[i] = agent:position() + agent:up() * RADIUS
  end
  table.sort(middles, function(a, b)
    return a.x < b.x
  end)
  for i, a in ipairs(middles) do
    for j = i + 1, #middles do
      local b = middles[j]
      local x, y, z = b.x - a.x, b.y - a.y, b.z - a.z
      if x > 2 * RADIUS then
        break
      end
      least = math.min(least, math.sqrt(x * x + y * y + z * z))
    end
  end
  return least
end

local function count(agents, status)
  local found = 0
  for _, agent in ipairs(agents) do
    found = found + (agent:move_status() == status and 1 or 0)
  end
  return found
end

-- Sends agents from either side of x = 0 to their mirror images. `place` gives the start of the
-- one at an index from 0 on the positive side.
local function swap_sides(level, total, body, place, seed)
  local world, random = skitter.world { level = level }, space.random(seed)
  -- The right of way changes with the time.
  world:step(math.floor(random(0, 4800)))
  for i = 0, total - 1 do
    local side, x, y, z = i % 2 * 2 - 1, place(math.floor(i / 2))
    x = x + random(0, 0.15)
    local agent = assert(world:spawn(nil, { position = { side * x, y, z }, body = body }))
    assert(agent:go_to { -side * x, y, z })
  end
  local agents = world:agents()
  while count(agents, "moving") > 0 do
    world:step(6)
    assert(least_distance(agents) > 1.75 * RADIUS, "two overlap, with the seed " .. seed)
    assert(world:time() < 240, "they are still at it, with the seed " .. seed)
  end
  assert.equal(total, count(agents, "arrived"), "with the seed " .. seed)
end

describe("40 walkers from both sides", function()
  for _, size in ipairs { { 1, 0.5 }, { 1.6, 0.5 }, { 1.2, 8 } } do
    local half, depth = size[1] / 2, size[2] / 2
    it(("all get through a gap %g m wide and %g m long"):format(size[1], size[2]), function()
      local level = course.world({
        { -16, -1, -8, 16, 0, 8 },
        { -depth, 0, -8, depth, 3, -half },
        { -depth, 0, half, depth, 3, 8 },
      }).level
      for seed = 1, seeds(2) do
        swap_sides(level, 40, nil, function(i)
          return depth + 3 + 1.5 * math.floor(i / 5), 0, 1.5 * (i % 5 - 2)
        end, seed)
      end
    end)
  end
end)

describe("crawlers that meet head on", function()
  -- A closed hall 3 high along x, with any further boxes.
  local function hall(half, ...)
    return course.world({
      { -11, -1, -half - 1, 11, 0, half + 1 },
      { -11, 3, -half - 1, 11, 4, half + 1 },
      { -11, 0, -half - 1, 11, 3, -half },
      { -11, 0, half, 11, 3, half + 1 },
      { -11, 0, -half, -10, 3, half },
      { 10, 0, -half, 11, 3, half },
      ...,
    }).level
  end

  local SCENES = {
    { "along a ceiling", 3, 3 },
    { "along a ceiling one body wide", 3, 0.5 },
    { "under a beam", 1.5, 3, { -10, 1.5, -0.1, 10, 1.7, 0.1 } },
    {
      "in a duct",
      3,
      3,
      { -2, 0, -3, 2, 3, -0.5 },
      { -2, 0, 0.5, 2, 3, 3 },
      { -2, 0, -1, 2, 2, 1 },
    },
  }
  for _, scene in ipairs(SCENES) do
    it(scene[1] .. " go round or wait", function()
      local level = hall(scene[3], scene[4], scene[5], scene[6])
      for seed = 1, seeds(2) do
        for _, total in ipairs { 2, 8 } do
          swap_sides(level, total, CRAWLER, function(i)
            return 4 + i, scene[2] - 0.001, 0
          end, seed)
        end
      end
    end)
  end
end)

describe("a row of agents at rest", function()
  for name, body in pairs { walkers = {}, crawlers = CRAWLER } do
    it("makes way for a crawler, if they are " .. name, function()
      local level = course.world({ { -6, -1, -6, 6, 0, 6 } }).level
      for _, spacing in ipairs { 0.82, 1, 1.3 } do
        local world, agents = skitter.world { level = level }, {}
        for i = -3, 3 do
          table.insert(agents, world:spawn(nil, { position = { 0, 0, i * spacing }, body = body }))
        end
        local crawler = world:spawn(nil, { position = { -4, 0, 0.3 }, body = CRAWLER })
        table.insert(agents, crawler)
        crawler:go_to { 4, 0, 0.4 }
        local status = course.travel(crawler, 10, function()
          assert(least_distance(agents) > 2 * RADIUS - 0.02)
        end)
        assert.equal("arrived", status)
      end
    end)
  end
end)

describe("agents that are spawned on one point", function()
  for total, seconds in pairs { [40] = 6, [3000] = 30 } do
    it(("spread out, all %d of them, and no farther than they need"):format(total), function()
      local world = course.world { { -50, -1, -50, 50, 0, 50 } }
      for _ = 1, total do
        world:spawn()
      end
      world:step(60 * seconds)
      assert.is_true(least_distance(world:agents()) > 2 * RADIUS - 0.03)
      for _, agent in ipairs(world:agents()) do
        assert.is_true(agent:position():length() < 2.2 * RADIUS * math.sqrt(total))
      end
    end)
  end
end)
