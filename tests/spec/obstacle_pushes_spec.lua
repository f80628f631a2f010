-- What obstacles do to agents that are in their way.
local course = require "spec.support.course"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"
local space = require "support.space"

local FLOOR = { -15, -1, -15, 15, 0, 15 }
local CRAWLER = { radius = 0.3, height = 0.6, crawl = true }

local levels = {}

-- With a thickness, a wall runs across the floor from x = 0.
local function yard(thickness)
  local wall = thickness and { 0, 0, -15, thickness, 3, 15 }
  levels[thickness or 0] = levels[thickness or 0] or course.world({ FLOOR, wall }).level
  return skitter.world { level = levels[thickness or 0] }
end

local function count_crushes(world)
  local count = 0
  for event in world:events() do
    count = count + (event.type == "crushed" and 1 or 0)
  end
  return count
end

-- Slides a box 10 wide along x until its face is `gap` short of x = 0, and leaves it there.
local function press(world, gap, stride, each_step)
  local box = world:add_obstacle { min = { -4, 0, -5 }, max = { -3, 2.5, 5 } }
  local left = 3 - gap
  for _ = 1, math.ceil(left / stride) + 120 do
    box:move { math.min(stride, left), 0, 0 }
    left = math.max(left - stride, 0)
    world:step()
    each_step()
  end
  return box
end

local function distance_from(box, agent)
  local min, max = box:points()
  local at = agent:position()
  local x, z = math.max(min.x - at.x, at.x - max.x, 0), math.max(min.z - at.z, at.z - max.z, 0)
  return math.sqrt(x * x + z * z)
end

describe("a sliding obstacle", function()
  it("crushes an agent once against a wall, and never pushes it through", function()
    for _, thickness in ipairs { 1, 0.05 } do
      for _, gap in ipairs { 0.6, 0.3, 0 } do
        for _, stride in ipairs { 0.02, 0.25, 3 } do
          local world = yard(thickness)
          local agent = world:spawn(nil, { position = { -0.5, 0, 0 } })
          world:step()
          local box = press(world, gap, stride, function()
            assert(agent:position().x < -0.3 and agent:position().y == 0)
          end)
          -- One that a box has jumped on to is put out behind it instead.
          local is_put_out = stride == 3 and gap < 0.5
          assert.equal(is_put_out and 0 or 1, count_crushes(world))

          box:remove()
          world:step(30)
          assert(agent:go_to { -8, 0, 8 })
          assert.equal("arrived", (course.travel(agent)))
        end
      end
    end
  end)

  it("does not crush one that has room, however little", function()
    for _, gap in ipairs { 0.85, 1, 1.5 } do
      local world = yard(1)
      local agent = world:spawn(nil, { position = { -2, 0, 0 } })
      world:step()
      press(world, gap, 0.05, function()
        assert(agent:position().x < -0.3)
      end)
      assert.equal(0, count_crushes(world))
      assert(agent:go_to { -8, 0, 8 })
      assert.equal("arrived", (course.travel(agent)))
    end
  end)

  it("crushes one against another obstacle, and a crawler against its wall", function()
    local world = yard()
    world:add_obstacle { min = { 0, 0, -15 }, max = { 0.05, 3, 15 } }
    local agent = world:spawn(nil, { position = { -1, 0, 0 } })
    world:step()
    press(world, 0.5, 0.2, function()
      assert(agent:position().x < -0.3)
    end)
    assert.equal(1, count_crushes(world))

    world = yard(0.05)
    agent = world:spawn(nil, { position = { -0.01, 1.5, 0 }, body = CRAWLER })
    world:step()
    press(world, 0.35, 0.05, function()
      assert(agent:position().x < 0.001)
    end)
    assert.equal(1, count_crushes(world))
  end)

  it("does not crush one again after a restore", function()
    local world = yard(1)
    world:spawn(nil, { position = { -0.5, 0, 0 } })
    world:step()
    press(world, 0.6, 0.1, function() end)
    assert.equal(1, count_crushes(world))
    assert(world:restore(world:save()))
    world:step(30)
    assert.equal(0, count_crushes(world))
  end)
end)

describe("an obstacle that is added", function()
  it("where an agent stands leaves it on the floor beside it, on its side of a wall", function()
    for seed = 1, seeds(40) do
      local random, world = space.random(seed), yard(0.05)
      local x, z = random(-3, -0.5), random(-3, 3)
      local agent = world:spawn(nil, { position = { x, 0, z } })
      world:step(seed % 2)
      local size = seed % 3 == 0 and 6 or 1.5
      local box = world:add_obstacle {
        min = { x - random(0, size), 0, z - random(0, size) },
        max = { x + random(0, size), random(0.6, 2.5), z + random(0, size) },
      }
      for _ = 1, 240 do
        world:step()
        assert(agent:position().x < 0 and agent:position().y == 0, seed)
      end
      assert.near(0.6, distance_from(box, agent), 0.25, seed)
      assert.equal(0, count_crushes(world))
      assert(agent:go_to { -12, 0, 12 })
    end
  end)

  it("under an agent in the air is got down from", function()
    for delay = 0, 60, 6 do
      for _, half in ipairs { 0.5, 3 } do
        local world = yard()
        local agent = world:spawn()
        agent:push { 0, 6, 0 }
        world:step(1 + delay)
        local box = world:add_obstacle { min = { -half, 0, -half }, max = { half, 1, half } }
        world:step(240)
        assert.same({ 0, "floor" }, { agent:position().y, agent:grounded() })
        assert.near(0.6, distance_from(box, agent), 0.25)
      end
    end
  end)

  it("among others is left over the top, or crushes if that is out of reach", function()
    for height, crushes in pairs { [1] = 0, [6] = 1 } do
      local world = yard()
      local agent = world:spawn()
      world:step()
      for x = -3, 1, 2 do
        for z = -3, 1, 2 do
          world:add_obstacle { min = { x, 0, z }, max = { x + 2, height, z + 2 } }
        end
      end
      world:step(300)
      local at = agent:position()
      assert.same({ crushes, 0 }, { count_crushes(world), at.y })
      assert.equal(crushes == 0, math.max(math.abs(at.x), math.abs(at.z)) > 3.3)
    end
  end)

  it("keeps an agent that is put on top of it", function()
    local world = yard()
    world:add_obstacle { min = { -2, 0, -2 }, max = { 2, 1, 2 } }
    local agent = world:spawn(nil, { position = { 0, 1, 0 } })
    agent:push { 0, 4, 0 }
    world:add_obstacle { min = { 4, 0, 4 }, max = { 5, 1, 5 } }
    world:step(120)
    assert.near(0, agent:distance_to { 0, 1, 0 }, 0.01)
  end)
end)
