local Folder = require "spec.support.folder"
local ai = require "skitter.ai"
local course = require "spec.support.course"
local native = require "skitter.loader.native"
local skitter = require "skitter"

local travel = course.travel

local function record(seconds, pose)
  local recorder = skitter.recorder { rate = 50 }
  for i = 0, seconds * 50 do
    recorder:add(i / 50, pose(i / 50))
  end
  return recorder:finish()
end

-- Along +x, so its right is +z.
local function straight(speed, seconds)
  return record(seconds or 10, function(time)
    return { speed * time, 0, 0 }, { 0, 0, 0, 1 }
  end)
end

local function rival(world, ghost, options)
  local agent =
    assert(world:spawn(nil, { position = ghost:sample(options and options.start or 0) }))
  agent:follow(ghost, options)
  return agent
end

local function nearest_approach(agent, other, seconds)
  local least = math.huge
  local status, types = travel(agent, seconds, function()
    least = math.min(least, agent:distance_to(other))
  end)
  return least, status, (types:gsub("seen ?", ""):gsub("lost ?", ""))
end

describe("a rival", function()
  it("plays by time through a loop, upside down at the top, and its state then succeeds", function()
    local ghost = record(4, function(time)
      local angle = time * math.pi / 2
      return { 10 * math.sin(angle), 10 - 10 * math.cos(angle), 0 }, {
        0,
        0,
        math.sin(angle / 2),
        math.cos(angle / 2),
      }
    end)
    local world = skitter.world()
    local agent = world:spawn(ai.behaviour {
      tree = ai.sequence { ai.follow_ghost { ghost = ghost }, ai.named("done", ai.wait(9)) },
    })
    world:step(120)
    assert.near(0, agent:distance_to { 0, 20, 0 }, 0.011)
    assert.near(-1, agent:up().y, 1e-3)
    assert.near(0.5, agent:progress(), 1e-3)
    world:step(120)
    assert.equal("follow_ghost", agent:state())
    world:step(1)
    assert.equal("done", agent:state())
  end)

  it("is drawn smoothly at 144 Hz, rotation too", function()
    local ghost = record(4, function(time)
      return { 20 * time, 0, 0 }, { math.sin(time), 0, 0, math.cos(time) }
    end)
    local agent = rival(skitter.world(), ghost)
    agent.world:update(0.1)
    local x, turn = agent:xyz(), agent:rotation()
    for _ = 1, 400 do
      agent.world:update(1 / 144)
      local now = agent:rotation()
      local sine = math.abs(now.x * turn.w - now.w * turn.x)
      assert.near(20, (agent:xyz() - x) * 144, 0.2)
      assert.near(2, 2 * math.asin(sine) * 144, 0.15)
      x, turn = agent:xyz(), now
    end
  end)

  for how, knock in pairs {
    ["put"] = function(agent)
      agent:set_position(agent:position() + { 0, 0, 2 })
    end,
    ["pushed"] = function(agent)
      agent:push { 0, 0, 19.1 }
    end,
  } do
    it(how .. " 2 m aside is back within 10 cm in 2 s, and finishes on time", function()
      local agent, farthest = rival(skitter.world(), straight(30)), 0
      agent.world:step(60)
      knock(agent)
      travel(agent, 2, function()
        farthest = math.max(farthest, agent:position().z)
      end)
      assert.near(2, farthest, 0.03)
      assert.near(0, agent:distance_to { 90, 0, 0 }, 0.1)
      assert.equal("arrived", (travel(agent)))
      assert.equal(10, (agent.world:time()))
    end)
  end

  it("that reacts passes a parked target without touching it or losing time", function()
    for _, speed in ipairs { 3, 20, 60 } do
      for _, aside in ipairs { 0, 0.3, -0.6 } do
        local world = skitter.world()
        local parked = world:add_target { position = { 5 * speed, 0, aside } }
        local agent = rival(world, straight(speed), { react = true })
        local least, status, types = nearest_approach(agent, parked, 11)
        assert.same({ true, "arrived", "", 10 }, { least > 0.8, status, types, (world:time()) })
        assert.near(0, agent:position().z, 0.01)
      end
    end
  end)

  it("that does not react bumps into it, once", function()
    local world = skitter.world()
    local parked = world:add_target { position = { 200, 0, 0.3 } }
    local _, _, events = travel(rival(world, straight(40)), 11)
    local bumps = {}
    for _, event in ipairs(events) do
      bumps[#bumps + 1] = event.type == "bumped" and event.data or nil
    end
    assert.equal(1, #bumps)
    assert.equal(parked, bumps[1].other)
    assert.is_true(bumps[1].normal.z < 0)
  end)

  it("in a pack that rubs along is not told of it again and again", function()
    local world, ghost, bumps = skitter.world(), straight(20), 0
    for _ = 1, 5 do
      rival(world, ghost)
    end
    world:step(180)
    for _ in world:events() do
      bumps = bumps + 1
    end
    assert.is_true(bumps >= 5 and bumps <= 5 * 4)
    world:step(300)
    for event in world:events() do
      assert.are_not.equal("bumped", event.type)
    end
  end)

  it("pushes a walker out of its way, and both are told", function()
    local world = course.world { { -9, -1, -20, 120, 0, 20 } }
    local walker = world:spawn(nil, { position = { 30, 0, 0.5 } })
    local agent, told = rival(world, straight(10)), {}
    world:step(240)
    for event in world:events() do
      told[event.agent] = event.type == "bumped" and event.data.other or told[event.agent]
    end
    assert.is_true(told[agent] == walker and told[walker] == agent and walker:position().z > 0.8)
  end)

  it(
    "passes on the side with no wall, and brakes where there is no room, until there is",
    function()
      local floor, right_wall = { -9, -1, -9, 220, 0, 9 }, { -9, 0, 0.9, 220, 3, 2 }
      local world = course.world { floor, right_wall }
      local agent = rival(world, straight(20), { react = true })
      local least, status =
        nearest_approach(agent, world:add_target { position = { 100, 0, -0.1 } }, 11)
      assert.same({ true, "arrived" }, { least > 0.8, status })

      world = course.world { floor, right_wall, { -9, 0, -2, 220, 3, -0.9 } }
      local parked = world:add_target { position = { 100, 0, 0 } }
      agent = rival(world, straight(20), { react = true })
      least, status = nearest_approach(agent, parked, 12)
      assert.same({ true, "moving" }, { least > 0.8 and least < 3, status })
      parked:remove()
      assert.equal("arrived", (travel(agent)))
    end
  )

  it("keeps an offset and a pace, and is not knocked through a wall", function()
    local world = course.world { { -9, -1, -9, 220, 0, 9 }, { -9, 0, 3, 220, 3, 3.2 } }
    local agent = rival(world, straight(20), { offset = 1.5, rate = 0.5, start = 2 })
    world:step(240)
    assert.near(0, agent:distance_to { 80, 0, 1.5 }, 0.02)
    agent:push { 0, 0, 99 }
    travel(agent, 2, function()
      assert.is_true(agent:position().z <= 2.61)
    end)
  end)

  it("moves in smoothly before the road narrows, and out again after", function()
    local world = course.world { { -9, -1, -9, 220, 0, 9 }, { 80, 0, 0.8, 100, 3, 9 } }
    local agent = rival(world, straight(20), { offset = 3 })
    world:step(120)
    travel(agent, 9, function()
      local position = agent:position()
      assert.is_true(math.abs(agent:velocity().z) < 7)
      assert.is_true(position.x < 80 or position.x > 100 or position.z < 0.41)
    end)
    assert.near(3, agent:position().z, 0.01)
  end)

  it("weaves through a slalom, and follows a slower rival where it cannot pass", function()
    local world = skitter.world()
    for i = 1, 6 do
      world:add_target { position = { 20 + 20 * i, 0, i % 2 - 0.5 } }
    end
    local status, types = travel(rival(world, straight(20), { react = { width = 1 } }), 15)
    assert.same({ "arrived", nil }, { status, (types:match "bumped") })

    world = skitter.world()
    local leader = rival(world, straight(20, 30), { start = 1, rate = 0.5 })
    local follower = rival(world, straight(20, 30), { react = { width = 0.2 } })
    assert.is_true(nearest_approach(follower, leader, 10) > 0.8)
    assert.near(10, follower:velocity().x, 0.1)
  end)

  it("with the game's physics asks for the velocity that keeps it on the line", function()
    local agent = skitter.world():spawn(nil, { body = { driver = "game" } })
    agent:follow(straight(20))
    travel(agent, 2, function()
      agent:set_position(agent:position() + agent:desired_velocity() / 60)
    end)
    assert.near(0, agent:distance_to { 40, 0, 0 }, 0.02)
  end)

  it("races in pixels on a 2D level, and walks on from where it ends", function()
    local row = ("."):rep(20)
    local world =
      skitter.world { level = skitter.grid_level({ row, row, row, row }, { cell = 32 }) }
    local ghost = record(5, function(time)
      return { 32 + 100 * time, 64 }
    end)
    local agent = rival(world, ghost, { react = true })
    local least, status = nearest_approach(agent, world:add_target { position = { 300, 64 } }, 6)
    assert.same({ true, "arrived" }, { least > 0.8 * 32, status })
    agent:go_to { 400, 100 }
    assert.equal("arrived", (travel(agent)))
  end)

  it("shows its line in the overlay of curves", function()
    local world = skitter.world()
    rival(world, straight(20))
    local function count_near(z)
      return native.draw(world, { curves = true, min = { 30, -1, z - 1 }, max = { 40, 1, z + 1 } })
    end
    assert.same({ true, 0 }, { count_near(0) > 0, count_near(5) })
  end)

  it("takes an edited pace from where it has got to", function()
    local SOURCE = [[
      local ai = require "skitter.ai"
      local function own_lap(me) return me.memory.lap end
      return ai.behaviour { tree = ai.follow_ghost { ghost = own_lap, rate = %d } }
    ]]
    local folder, world = Folder.new(), skitter.world()
    local path = folder:write("rival.lua", SOURCE:format(1))
    local agent = world:spawn(path, { memory = { lap = straight(10) } })
    world:step(120)
    folder:write("rival.lua", SOURCE:format(2))
    assert(world:reload())
    folder:remove()
    world:step(60)
    assert.near(40, agent:position().x, 0.2)
  end)

  it("names a wrong option, and goes on as it was", function()
    local ghost = straight(10)
    local agent = rival(skitter.world(), ghost)
    for cause, options in pairs {
      ["rate must"] = { rate = -1 },
      ["start must"] = { start = -1 },
      ["widht.*width"] = { react = { widht = 1 } },
      ["rubber_band.target is missing"] = { rubber_band = {} },
    } do
      assert.matches(cause, select(2, pcall(agent.follow, agent, ghost, options)))
    end
    assert.equal("arrived", (travel(agent)))
  end)

  it("on a rubber band waits for a slow target and hurries after a fast one", function()
    for pace, expected in pairs { [0.9] = 0.9, [1.1] = 1.1, [0.5] = 0.8 } do
      local world = skitter.world()
      local target = world:add_target { position = { 0, 0, 5 } }
      local agent = rival(world, straight(20, 90), { rubber_band = { target = target } })
      travel(agent, 60, function()
        target:set_position { 20 * pace * world:time(), 0, 5 }
      end)
      assert.near(20 * expected, agent:velocity().x, 0.2)
    end
  end)

  it("can patrol its lap as a spline", function()
    local world = course.world { { -9, -1, -9, 40, 0, 9 } }
    local agent = world:spawn(ai.behaviour { tree = ai.patrol { route = straight(3):spline() } })
    world:step(300)
    assert.near(0, agent:distance_to { 14.8, 0, 0 }, 0.3)
  end)
end)

describe("the example race", function()
  local track, new_field =
    dofile "examples/ghost_race/track.lua", dofile "examples/ghost_race/field.lua"
  local lap = track.record_lap()

  it("has five rivals go upside down twice a lap, overtake, and touch nothing", function()
    local world, flips = new_field(lap), {}
    local wreck, rivals = world:entity(1), world:agents()
    for _ = 1, math.floor(2 * lap.duration * 60) do
      world:step(1)
      for event in world:events() do
        assert.are_not.equal("bumped", event.type, event.time)
      end
      for i, each in ipairs(rivals) do
        local inverted = each:up().y < -0.9
        flips[i] = (flips[i] or 0) + (inverted and not each.user and 1 or 0)
        each.user = inverted
        assert.is_true(each:distance_to(wreck) > 1.5)
      end
    end
    assert.equal(5, #flips)
    assert.is_true(math.min((table.unpack or unpack)(flips)) >= 4)
    assert.is_true(rivals[5]:ghost_time() > rivals[1]:ghost_time())
  end)

  it("is saved and restored in mid-race", function()
    local world, fresh = new_field(lap), skitter.world()
    world:step(400)
    assert(fresh:restore(world:save()))
    world:step(600)
    fresh:step(600)
    assert.equal(world:hash(), fresh:hash())
  end)
end)

describe("a rival that is given an order", function()
  -- A loop of radius 9 in the plane z = 0, with its track as a band of two-sided quads.
  local function loop_at(angle)
    return 9 * math.sin(angle), 9 - 9 * math.cos(angle)
  end
  local lap = record(4, function(time)
    local angle = time * math.pi / 2
    local x, y = loop_at(angle)
    return { x, y, 0 }, { 0, 0, math.sin(angle / 2), math.cos(angle / 2) }
  end)
  local level = skitter.level()
  level:add_box { min = { -12, -1, -4 }, max = { 12, 0, 4 } }
  for i = 0, 63 do
    local x1, y1 = loop_at(i * math.pi / 32)
    local x2, y2 = loop_at((i + 1) * math.pi / 32)
    level:add_mesh {
      vertices = { { x1, y1, -2 }, { x1, y1, 2 }, { x2, y2, 2 }, { x2, y2, -2 } },
      indices = { 1, 2, 3, 1, 3, 4, 1, 3, 2, 1, 4, 3 },
    }
  end

  for _, driver in ipairs { "skitter", "fixed" } do
    it("to stop high in a loop falls and lands, with the driver " .. driver, function()
      for steps = 70, 170, 10 do
        local world = skitter.world { level = level }
        local agent = world:spawn(nil, { body = { driver = driver } })
        agent:follow(lap)
        world:step(steps)
        agent:stop()
        world:step(2)
        assert.equal("air", agent:grounded())
        world:step(300)
        local landings = 0
        for event in world:events() do
          landings = landings + (event.type == "landed" and 1 or 0)
        end
        assert.same({ "floor", 1, 1 }, { agent:grounded(), agent:up().y, landings })
        assert(agent:position().y < 4.5 and agent:velocity():length() == 0)
      end
    end)
  end

  it("for a speed keeps to that along its line, until it is given its own pace back", function()
    local world = skitter.world()
    local agent = rival(
      world,
      record(10, function(time)
        return { time * time, 0, 0 }
      end)
    )
    for _, speed in ipairs { 4, 0, 25 } do
      agent:set_speed(speed)
      local start = agent:position().x
      world:step(60)
      assert.near(speed, agent:position().x - start, 0.02)
    end
    agent:set_speed()
    local time = agent:ghost_time()
    world:step(60)
    assert.near(time + 1, agent:ghost_time(), 1e-6)
  end)
end)
