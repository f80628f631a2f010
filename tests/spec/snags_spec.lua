-- Rare ways to get caught, each set up on purpose.
local ai = require "skitter.ai"
local skitter = require "skitter"

local CRAWLER = { radius = 0.25, height = 0.5, crawl = true }

-- The floor is a sheet, with more floor beneath it.
local function build_hall(width)
  local level = skitter.level()
  level:add_box { min = { -10, 0, 0 }, max = { 10, 0, width } }
  level:add_box { min = { -10, -4, 0 }, max = { 10, -3, width } }
  level:add_box { min = { -10, 0, -1 }, max = { 10, 6, 0 } }
  level:add_box { min = { -10, 0, width }, max = { 10, 6, width + 1 } }
  return level
end

-- A floor that runs along x, from the y and z of each crease.
local function build_groove(profile)
  local level = skitter.level()
  for i = 1, #profile - 1 do
    local y1, z1, y2, z2 = profile[i][1], profile[i][2], profile[i + 1][1], profile[i + 1][2]
    local vertices = { { -4, y1, z1 }, { 4, y1, z1 }, { 4, y2, z2 }, { -4, y2, z2 } }
    level:add_mesh { vertices = vertices, indices = { 1, 2, 3, 1, 3, 4 } }
  end
  return level
end

local halls = {}

local function hall(width)
  halls[width] = halls[width] or build_hall(width)
  return skitter.world { level = halls[width] }
end

local function add_fixed_agent(world, position)
  return assert(
    world:spawn(nil, { position = position, body = { driver = "fixed", radius = 0.3 } })
  )
end

describe("a walker", function()
  it("that is knocked into the air does not pass through a beam", function()
    local level = build_hall(8)
    level:add_box { min = { 0, 2.2, 0 }, max = { 0.6, 2.6, 8 } }
    local world = skitter.world { level = level }
    local went_over = false
    for speed = 3, 12 do
      for start = 1, 6 do
        local agent = assert(world:spawn(nil, { position = { -start, 0, 4 } }))
        agent:push { speed, 8, 0 }
        for _ = 1, 150 do
          world:step()
          local x, y = agent:xyz()
          local is_in_line = x > 0 and x < 0.6
          assert(not (is_in_line and y < 2.55 and y + 1.6 > 2.25), "it is in the beam")
          went_over = went_over or (is_in_line and y >= 2.55)
        end
        agent:remove()
      end
    end
    assert.is_true(went_over)
  end)

  it("returns to the floor on its own side of a thin wall", function()
    local level = skitter.level()
    level:add_box { min = { -10, -1, -5 }, max = { 10, 0, 5 } }
    level:add_box { min = { -10, 0, 0 }, max = { 10, 3, 0.02 } }
    level:add_box { min = { -1, 0, 0.4 }, max = { 1, 3, 5 } }
    local world = skitter.world { level = level }
    local agent = assert(world:spawn(nil, { position = { 5, 0, 3 } }))
    agent:set_position { 0.2, 0, 0.2 }
    agent:move { 1, 0, 0 }
    world:step(60)
    assert(agent:position().z > 0 and agent:position().x > 1.3, tostring(agent:position()))
  end)

  it("is not put out of a door through the wall behind it", function()
    local level = build_hall(8)
    level:add_box { min = { -10, 0, 3.95 }, max = { 10, 3, 4 } }
    -- Clear of the wall, flush with it, and sunk into it.
    for _, near_side in ipairs { 4.4, 4, 3.98 } do
      local world = skitter.world { level = level }
      local agent = assert(world:spawn(nil, { position = { 0, 0, 4.5 } }))
      world:add_obstacle { min = { -3, 0, near_side }, max = { 3, 3, 5.5 } }
      for _ = 1, 60 do
        world:step()
        assert(agent:position().z > 4, "it went through the wall from " .. near_side)
      end
      assert(agent:position().z > 5.5)
    end
  end)

  it("steps off a ledge that is too narrow for it, not through it", function()
    local level = skitter.level()
    level:add_box { min = { -10, -1, -5 }, max = { 10, 0, 5 } }
    level:add_box { min = { -10, 0, -5 }, max = { 10, 6, 0 } }
    level:add_box { min = { -10, 0, 0 }, max = { 10, 1, 0.6 } }
    local world = skitter.world { level = level }
    local agent = assert(world:spawn(nil, { position = { 0, 0, 3 } }))
    agent:set_position { 0, 1, 0.1 }
    assert(agent:go_to { 0, 0, 3 })
    for _ = 1, 180 do
      world:step()
      assert(agent:position().y > 0.99 or agent:position().z > 0.6, "it is inside the ledge")
    end
    assert.equal("arrived", agent:move_status())
  end)

  it("climbs back to the floor from a steep face below it", function()
    local level = build_groove { { 0, 3 }, { 0, 0.3 }, { -1, 0 }, { 0, -0.3 }, { 0, -3 } }
    local world = skitter.world { level = level }
    local agent = assert(world:spawn(nil, { position = { 0, 0, 2 } }))
    agent:set_position { 0, -0.8, 0.06 }
    assert(agent:go_to { 2, 0, 2 })
    world:step(3 * 60)
    assert.equal("arrived", agent:move_status())
  end)

  it("goes round a fixed agent by the open side, when a wall shuts the nearer one", function()
    for z = 0.5, 1.05, 0.1 do
      local world = hall(5)
      add_fixed_agent(world, { 0, 0, z })
      local agent = assert(world:spawn(nil, { position = { -4, 0, 0.45 } }))
      assert(agent:go_to { 4, 0, 0.45 })
      world:step(6 * 60)
      assert.equal("arrived", agent:move_status())
      assert(agent:position().x > 3.9)
    end
  end)

  it("goes round two fixed agents that it cannot pass between", function()
    for apart = 0.7, 1.3, 0.15 do
      local world = hall(8)
      add_fixed_agent(world, { 0, 0, 4 - apart / 2 })
      add_fixed_agent(world, { 0.1, 0, 4 + apart / 2 })
      local agent = assert(world:spawn(nil, { position = { -4, 0, 4 } }))
      assert(agent:go_to { 4, 0, 4 })
      world:step(6 * 60)
      assert(agent:position().x > 3.9, apart)
    end
  end)

  it("gets out of a door that comes down on it while it is tossed", function()
    local world = hall(8)
    local agent = assert(world:spawn(nil, { position = { 0.05, 0, 4 } }))
    agent:push { 0, 6, 0 }
    world:step(5)
    world:add_obstacle { min = { -0.15, 0, 2 }, max = { 0.15, 5, 6 } }
    world:step(30)
    assert.equal("air", agent:grounded())
    assert(math.abs(agent:position().x) > 0.5)
  end)

  it("does not leap through a door that shuts while it is in the air", function()
    local level = skitter.level()
    level:add_box { min = { -8, -1, -1 }, max = { 0, 0, 1 } }
    level:add_box { min = { 3, -1, -1 }, max = { 8, 0, 1 } }
    level:add_box { min = { -8, -3, -1 }, max = { 8, -2, 1 } }
    local world = skitter.world { level = level }
    local body = { jump = { height = 1, distance = 4 } }
    local agent = assert(world:spawn(nil, { position = { -3, 0, 0 }, body = body }))
    assert(agent:go_to { 6, 0, 0 })
    for _ = 1, 5 * 60 do
      if agent:position().x > 0.5 and #world:fixtures() == 0 then
        world:add_obstacle { min = { 2.5, -2, -1 }, max = { 2.7, 4, 1 } }
      end
      world:step()
      assert(agent:position().x < 2.5, "it went through the door")
    end
    assert.near(-2, agent:position().y, 0.1)
  end)

  it("is reported stuck behind a fixed agent, however often its order changes", function()
    local world = hall(1.2)
    add_fixed_agent(world, { 0, 0, 0.6 })
    local agent, reported = assert(world:spawn(nil, { position = { -2, 0, 0.6 } })), false
    for second = 1, 12 do
      agent:stop()
      agent:go_to({ 4, 0, 0.6 }, { speed = 3 + second % 2 })
      world:step(60)
      for event in world:events() do
        reported = reported or event.type == "stuck"
      end
    end
    assert.is_true(reported)
  end)

  it("is reported stuck when new orders send it to and fro in front of fixed agents", function()
    local world = hall(3)
    for z = 0.5, 2.5, 0.5 do
      add_fixed_agent(world, { 0, 0, z })
    end
    local agent, reported = assert(world:spawn(nil, { position = { -2, 0, 1.5 } })), false
    for turn = 1, 12 do
      agent:stop()
      agent:go_to { 0.8, 0, turn % 2 == 0 and 0.4 or 2.6 }
      world:step(100)
      for event in world:events() do
        reported = reported or event.type == "stuck"
      end
    end
    assert(agent:position().x < 0, "it got past")
    assert.is_true(reported)
  end)

  it("gives up a retreat when fixed agents pin it, however often its target moves", function()
    local world = skitter.world { level = build_hall(8) }
    for i = 1, 6 do
      local bearing = i * math.pi / 3
      add_fixed_agent(world, { 0.75 * math.cos(bearing), 0, 4 + 0.75 * math.sin(bearing) })
    end
    local target = assert(world:spawn(nil, { position = { -8, 0, 2 }, team = "player" }))
    local behaviour = ai.behaviour {
      name = "bull",
      senses = { sight = { range = 20, fov = 360 } },
      tree = ai.sequence { ai.retreat_on_spline { look_after = 1 }, ai.wait(1000) },
    }
    local agent = assert(world:spawn(behaviour, { position = { 0, 0, 4 }, facing = { 1, 0, 0 } }))
    agent:set_target(target)
    for second = 1, 25 do
      target:set_position { -8, 0, 2 + second % 2 * 4 }
      world:step(60)
      assert(second > 3 or agent:state() == "retreat_on_spline")
    end
    assert(agent:distance_to { 0, 0, 4 } < 0.5, "it was not pinned")
    assert.are_not.equal("retreat_on_spline", agent:state())
  end)

  it("is reported stuck in a mob, however busy the mob is", function()
    local world = hall(1.2)
    local agent = assert(world:spawn(nil, { position = { -2, 0, 0.6 } }))
    local small = { radius = 0.15, driver = "game" }
    local loiterer =
      assert(world:spawn(nil, { position = { 0, 0, 0.6 }, body = { driver = "game" } }))
    local busy = assert(world:spawn(nil, { position = { -2.5, 0, 0.6 }, body = small }))
    agent:go_to { 4, 0, 0.6 }
    for _ = 1, 20 * 60 do
      busy:set_position(agent:position() - skitter.vec(1, 0, 0), { 1, 0, 0 })
      busy:go_to { 4, 0, 0.6 }
      loiterer:set_position { 0, 0, 0.6 }
      world:step()
    end
    assert.equal("stuck", agent:move_status())
  end)
end)

describe("a crawler", function()
  it("stays on a ledge that it lands on, though the mesh is elsewhere", function()
    local level = skitter.level()
    level:add_box { min = { -5, -1, -5 }, max = { 5, 0, 5 } }
    level:add_box { min = { -5, 0, -5 }, max = { 5, 3, 0 } }
    level:add_box { min = { -5, 0, 0 }, max = { 5, 2, 0.4 } }
    local world = skitter.world { level = level }
    local agent = assert(world:spawn(nil, { position = { 0, 0, 3 }, body = CRAWLER }))
    agent:launch { 0, 2, 0.3 }
    world:step(3 * 60)
    assert.near(2, agent:position().y, 0.1)
  end)

  it("is put back and reported when it falls off the level", function()
    local world = hall(8)
    local agent = assert(world:spawn(nil, { position = { 8, 0, 4 }, body = CRAWLER }))
    agent:launch { 16, 0, 4 }
    for _ = 1, 4 * 60 do
      world:step()
      assert(agent:position().x < 10 + CRAWLER.height + 0.01, "it has left the level")
    end
    local told = {}
    for event in world:events() do
      told[#told + 1] = event.type
    end
    assert.same({ "launch", "landed", "stuck" }, told)
    assert(agent:distance_to { 8, 0, 4 } < 0.1 and agent:move_status() == "stuck")
  end)

  it("is put back and reported when it lands on the back of a ceiling", function()
    local level = build_hall(8)
    level:add_mesh {
      vertices = { { 2, 2, 0 }, { 8, 2, 0 }, { 8, 2, 8 }, { 2, 2, 8 } },
      indices = { 1, 2, 3, 1, 3, 4 },
    }
    local world = skitter.world { level = level }
    local agent = assert(world:spawn(nil, { position = { -2, 0, 4 }, body = CRAWLER }))
    agent:launch { 3, 4, 4 }
    world:step(4 * 60)
    assert(agent:distance_to { -2, 0, 4 } < 0.1 and agent:move_status() == "stuck")
  end)

  it("takes a goal on a two-sided sheet to be on the face towards it", function()
    local level = skitter.level()
    level:add_box { min = { -4, 0, -4 }, max = { 4, 0, 4 } }
    level:add_box { min = { -4, 3, -4 }, max = { 4, 3, 4 } }
    level:add_box { min = { 3, 0, -4 }, max = { 4, 3, 4 } }
    local world = skitter.world { level = level }
    local options = { body = CRAWLER, crawl = { mode = "surface" } }
    for surface, y in pairs { floor = 0, ceiling = 3 } do
      local path = assert(world:find_path({ 0, 0, 0 }, { 1, y, 1 }, options))
      assert.equal(surface, path[#path].surface)
    end
  end)

  it("starts on top of a two-sided floor, not under it", function()
    local world = hall(8)
    for x = -5, 5 do
      local agent = assert(world:spawn(nil, { position = { x, 0, 2 + x / 4 }, body = CRAWLER }))
      assert.equal("floor", agent:grounded())
    end
  end)

  it("that is spawned in a groove is not put inside the floor", function()
    local level = build_groove { { 0, 3 }, { 0, 0.0625 }, { -0.25, 0 }, { 0, -0.0625 }, { 0, -3 } }
    local world = skitter.world { level = level }
    for depth = 0, 0.25, 0.025 do
      for z = -0.01, 0.01, 0.01 do
        local agent = assert(world:spawn(nil, { position = { 0, -depth, z }, body = CRAWLER }))
        local centre = agent:position() + agent:up() * CRAWLER.radius
        assert(
          centre.y > -0.01,
          ("spawned at depth %g, it is at %s"):format(depth, tostring(centre))
        )
        agent:remove()
      end
    end
  end)

  it("crawls out of a groove, not through its side", function()
    local level = build_groove {
      { 0, 3 },
      { 0, 0 },
      { -0.5, 0 },
      { -0.25, -0.0625 },
      { -0.0625, -0.25 },
      { 0, -0.5 },
      { 0, -3 },
    }
    level:add_box { min = { -4, 0, 3 }, max = { 4, 3, 4 } }
    local world = skitter.world { level = level }
    for z = -0.005, -0.03, -0.005 do
      local body = { radius = 0.35, height = 0.7, climb = 0.5, crawl = true }
      local agent = assert(world:spawn(nil, { position = { 0, -0.5 - 4 * z, z }, body = body }))
      assert(agent:go_to({ 0, 2, 3 }, { crawl = { mode = "surface" } }))
      for _ = 1, 4 * 60 do
        world:step()
        local middle = agent:position() + agent:up() * 0.245
        local is_in_groove = middle.z < 0
          and not world:raycast(middle, middle + skitter.vec(0, 1, 0))
        assert(middle.y > 0 or is_in_groove, "it is in the floor")
      end
      assert.equal("arrived", agent:move_status())
      agent:remove()
    end
  end)

  it("leaps out of a groove, not through its side", function()
    local level = build_groove { { 0, 3 }, { 0, 0.04 }, { -0.4, 0 }, { 0, 0 }, { 0, -3 } }
    local world = skitter.world { level = level }
    for z = 0.005, 0.04, 0.01 do
      local agent = assert(world:spawn(nil, { position = { 0, 10 * z - 0.4, z }, body = CRAWLER }))
      agent:launch { 2, 0, 0 }
      for _ = 1, 90 do
        world:step()
        local middle = agent:position() + agent:up() * 0.175
        local is_in_groove = middle.z > 0 and middle.y > 10 * middle.z - 0.4
        assert(middle.y > 0 or is_in_groove, "it is in the floor")
      end
      agent:remove()
    end
  end)

  it("is not shoved through the side of a wedge", function()
    local level = build_hall(8)
    level:add_mesh {
      vertices = { { 0, 0, 0 }, { 4, 0, 1.5 }, { 4, 6, 1.5 }, { 0, 6, 0 } },
      indices = { 1, 3, 2, 1, 4, 3 },
    }
    local world = skitter.world { level = level }
    local agent = assert(world:spawn(nil, { position = { 3, 3, 0 }, body = CRAWLER }))
    for _ = 1, 5 * 60 do
      agent:push(skitter.vec(-0.5, 0, 0))
      world:step()
      local middle = agent:position() + agent:up() * 0.175
      assert(middle.z > 0 and middle.z < middle.x * 1.5 / 4, "it is out of the wedge")
    end
    assert(agent:position().x < 1.5)
  end)

  it("keeps its feet out of the wall and the floor when it is driven into their crease", function()
    for speed = 1, 8 do
      local world = hall(8)
      local agent = assert(world:spawn(nil, { position = { 0, 1, 0 }, body = CRAWLER }))
      for step = 1, 120 do
        local is_down = step % 20 < 10
        agent:push(skitter.vec(0, is_down and -speed or 0, is_down and 0 or -speed) / 4)
        world:step()
        local feet = agent:position()
        assert(feet.y > -0.001 and feet.z > -0.001, tostring(feet))
      end
      assert(agent:position().y < 0.3)
    end
  end)

  it("comes to rest in a V of any steepness", function()
    local deepest = 0
    for width = 0.6, 2.4, 0.1 do
      local level = build_groove { { 0, 4 }, { 0, width }, { -4, 0 }, { 0, 0 }, { 0, -3 } }
      local world = skitter.world { level = level }
      for x = -0.3, 0.3, 0.1 do
        local agent = assert(world:spawn(nil, { position = { 0, 0, -0.5 }, body = CRAWLER }))
        agent:launch { x, 2, 0.1 }
        world:step(4 * 60)
        assert(agent:move_status() ~= "moving", ("it hovers in a V of %g m"):format(width))
        deepest = math.min(deepest, agent:position().y)
        agent:remove()
      end
    end
    assert(deepest < -2)
  end)

  it("comes to rest in a slit that closes on it in the air", function()
    local world = hall(8)
    local agent = assert(world:spawn(nil, { position = { 0, 0.01, 2 }, body = CRAWLER }))
    agent:launch { 0, 0, 7 }
    world:step(20)
    world:add_obstacle { min = { -1, 0, 0 }, max = { -0.12, 4, 8 } }
    world:add_obstacle { min = { 0.12, 0, 0 }, max = { 1, 4, 8 } }
    world:step(2 * 60)
    assert.are_not.equal("moving", agent:move_status())
  end)

  it("gets out of a thin door that comes down on it in the air", function()
    local world = hall(8)
    local agent = assert(world:spawn(nil, { position = { 0, 0.01, 2 }, body = CRAWLER }))
    agent:launch { 0, 0, 7 }
    world:step(20)
    world:add_obstacle { min = { -0.15, 0, 0 }, max = { 0.15, 4, 8 } }
    world:step(90)
    assert.equal("floor", agent:grounded())
    assert(math.abs(agent:position().x) > 0.15)
  end)

  it("stays above the floor when it sets off after landing on its side", function()
    for i = 1, 30 do
      local world = hall(8)
      local agent = assert(world:spawn(nil, { position = { 0, 0.01, 4 }, body = CRAWLER }))
      agent:launch { 0, 3, 0 }
      world:step(25 + i % 10)
      agent:push(skitter.vec(0, -6 - i / 3, 0) - agent:velocity())
      agent:go_to({ 3, 2, 0 }, { crawl = { mode = "surface" } })
      for _ = 1, 90 do
        world:step()
        local middle = agent:position() + agent:up() * 0.2
        assert(middle.y > -0.05, "it went through the floor")
      end
    end
  end)
end)

describe("agents that are left on a post, with no floor in reach", function()
  it("are both reported as stuck, though each is in the other's way", function()
    local level = skitter.level()
    level:add_box { min = { -10, -1, -10 }, max = { 10, 0, 10 } }
    level:add_box { min = { -0.15, 0, -0.15 }, max = { 0.15, 4, 0.15 } }
    local world = skitter.world { level = level }
    local crate = world:add_obstacle { min = { -2, 0, -2 }, max = { 2, 4, 2 } }
    local first = assert(world:spawn(nil, { position = { 0.05, 4, 0 } }))
    local second = assert(world:spawn(nil, { position = { -0.05, 4, 0 } }))
    crate:remove()
    world:step(2)
    first:go_to { -8, 0, 0 }
    second:go_to { 8, 0, 0 }
    world:step(600)
    assert.equal("stuck", first:move_status())
    assert.equal("stuck", second:move_status())
  end)
end)
