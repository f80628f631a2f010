local Rewind = require "skitter.rewind"
local course = require "spec.support.course"
local side = require "spec.support.side"
local skitter = require "skitter"

local vec = skitter.vec

local FLOOR = { -20, -1, -20, 20, 0, 20 }

local function expect_gait(agent, forward, sideways, turn, slack)
  local found = { agent:gait() }
  assert.equal(3, #found)
  assert.near(forward, found[1], slack or 0.02)
  assert.near(sideways, found[2], slack or 0.02)
  assert.near(turn, found[3], 0.5)
end

-- With y up, a growing angle turns to the right.
local function heading(degrees)
  return vec(math.cos(math.rad(degrees)), 0, math.sin(math.rad(degrees)))
end

describe("me:gait", function()
  it("has speeds ahead and to the right, in the world's time", function()
    local world = course.world { FLOOR }
    local agent = world:spawn()
    expect_gait(agent, 0, 0, 0)
    agent:move({ -3, 0, 4 }, { speed = 2.5 })
    agent:face { 1e5, 0, 0 }
    world:step(60)
    expect_gait(agent, -1.5, 2, 0)
    agent:set_time_scale(0.5)
    world:step(1)
    expect_gait(agent, -0.75, 1, 0)
  end)

  it("is in the game's units and axes", function()
    local level = skitter.level { up = "z", units_per_metre = 32 }
    level:add_box { min = { -640, -640, -32 }, max = { 640, 640, 0 } }
    local world = skitter.world { level = level }
    local agent = world:spawn(nil, { body = { turn_rate = 90 } })
    agent:move({ 0, -1, 0 }, { speed = 64 })
    agent:face { 1e6, 0, 0 }
    world:step(60)
    expect_gait(agent, 0, 64, 0, 0.1)
    agent:stop()
    world:step(60)
    agent:face(agent:position() + { 0, 100, 0 })
    world:step(5)
    expect_gait(agent, 0, 0, -90)
  end)

  it("is the same straight after a restore", function()
    local world = course.world { FLOOR }
    local agent = world:spawn(nil, { body = { turn_rate = 120 } })
    agent:go_to { 5, 0, 10 }
    world:step(10)
    local before, save = { agent:gait() }, world:save()
    assert.near(120, before[3], 0.5)
    world:step(100)
    assert(world:restore(save))
    assert.same(before, { agent:gait() })
  end)

  it("goes forward, and does not turn, from a floor up a wall and along a ceiling", function()
    local world = course.world { FLOOR, { 3, 0, -20, 4, 4, 20 }, { -20, 4, -20, 20, 5, 20 } }
    local agent = world:spawn(nil, { body = { crawl = true, radius = 0.3, height = 0.5 } })
    local speeds, turned = {}, 0
    for _, goal in ipairs { { 3, 3, 0 }, { -1, 4, 0 } } do
      assert(agent:go_to(goal))
      course.travel(agent, 10, function()
        local forward, _, turn = agent:gait()
        speeds[agent:grounded()] = math.max(speeds[agent:grounded()] or 0, forward)
        turned = turned + turn / 60
      end)
    end
    assert.near(3, speeds.wall, 0.1)
    assert.near(3, speeds.ceiling, 0.1)
    assert.near(0, turned, 20)

    agent:face(agent:position() + agent:facing():cross(agent:up()))
    world:step(30)
    agent:face(agent:position() + agent:facing():cross(agent:up()))
    world:step(2)
    expect_gait(agent, 0, 0, 359.3)
  end)

  it("is level for a flier", function()
    local world = course.world { FLOOR }
    local agent = world:spawn(nil, { position = { 0, 2, 0 }, body = { fly = true } })
    agent:move({ 4, 3, 0 }, { speed = 5 })
    world:step(60)
    expect_gait(agent, 4, 0, 0)
  end)

  it("leaves out the motion of a piece that it rides", function()
    local world = course.world { { -20, -9, -20, 20, -8, 20 } }
    local raft = skitter.level():add_box { min = { -8, -1, -8 }, max = { 8, 0, 8 } }
    local piece = world:add_piece(raft)
    local walker = world:spawn(nil, { position = { -3, 0, 2 } })
    local driven = world:spawn(nil, { position = { 0, 0, 0 }, body = { driver = "game" } })
    walker:move({ 1, 0, 0 }, { speed = 2 })
    for step = 1, 60 do
      piece:set_pose({ 0, 0, step / 20 }, step / 2)
      driven:set_position({ 0, 0, step / 20 }, { 0, 0, 3 }, driven:facing())
      world:step(1)
    end
    expect_gait(walker, 2, 0, 0)
    expect_gait(driven, 0, 0, 0)
    assert.near(3, driven:velocity().z, 0.02)
  end)

  it("has only a forward speed in a side view", function()
    local arena, marks = side.stage { "a.......b.", "##########" }
    local agent = arena:spawn(nil, { position = marks.b, body = side.body() })
    agent:go_to(marks.a)
    arena:run(0.5, function()
      assert.same({ 0, 0 }, { select(2, agent:gait()) })
    end)
    expect_gait(agent, 64, 0, 0, 0.1)
    agent:face { 1000, 0 }
    arena:run(0.1)
    expect_gait(agent, -64, 0, 0, 0.1)
  end)

  it("makes no garbage", function()
    local agent = course.world({ FLOOR }):spawn()
    local gait = agent.gait
    local function garbage()
      local before = collectgarbage "count"
      for _ = 1, 5000 do
        gait(agent)
      end
      return collectgarbage "count" - before
    end
    collectgarbage "stop"
    garbage()
    local kilobytes = garbage()
    collectgarbage "restart"
    assert.is_true(kilobytes < 4)
  end)
end)

describe("a facing that the game reports", function()
  local world, agent

  before_each(function()
    world = course.world { FLOOR }
    agent = world:spawn(nil, { body = { driver = "game" } })
  end)

  for _, frame_rate in ipairs { 30, 60, 120 } do
    it(
      ("gives the turn rate at %d frames a second, and through a save"):format(frame_rate),
      function()
        for frame = 1, frame_rate do
          local facing = heading(-50 * frame / frame_rate)
          agent:set_position({ 0, 0, 0 }, facing * 2, facing)
          world:update(1 / frame_rate + 1e-9)
        end
        expect_gait(agent, 2, 0, -50)
        local save = world:save()
        world:step(30)
        expect_gait(agent, 2, 0, 0)
        assert(world:restore(save))
        expect_gait(agent, 2, 0, -50)
      end
    )
  end

  it("holds against a route and a gaze, while the body backs to its goal", function()
    agent:go_to { 6, 0, 0 }
    agent:watch { 6, 1, 3 }
    local status = course.travel(agent, 4, function()
      assert.is_true(world:time() < 0.02 or agent:facing() == vec(-1, 0, 0))
      agent:set_position(agent:position() + agent:desired_velocity() / 60, nil, { -1, 0, 0 })
    end)
    assert.equal("arrived", status)
    world:step(60)
    assert.equal(vec(-1, 0, 0), agent:facing())

    agent:set_position(agent:position())
    world:step(60)
    assert.near(1, agent:facing().z, 0.01)
  end)

  it("takes sight with it", function()
    local player = world:add_target { position = { 0, 0, -6 } }
    agent:move { 1, 0, 0 }
    world:step(30)
    assert.is_false(agent:sees_target())
    agent:set_position({ 0, 0, 0 }, nil, { 0, 0, -1 })
    assert.is_true(agent:can_see(player))
    world:step(30)
    assert.is_true(agent:sees_target())
  end)

  it("holds in a side view", function()
    local arena, marks = side.stage { "a.......b.", "##########" }
    local runner = arena:spawn(nil, { position = marks.a, body = side.body { driver = "game" } })
    runner:go_to(marks.b)
    runner:set_position(marks.a, nil, { -1, 0 })
    arena:run(0.2)
    assert.equal(-1, runner:facing().x)
    assert.is_true(runner:desired_velocity().x > 0)
  end)

  it("is only a start for a body that skitter drives", function()
    local walker = world:spawn(nil, { position = { 5, 0, 5 } })
    walker:move { 1, 0, 0 }
    walker:set_position({ 5, 0, 5 }, nil, { 0, 0, 1 })
    assert.equal(vec(0, 0, 1), walker:facing())
    world:step(60)
    assert.near(1, walker:facing().x, 1e-3)
  end)

  it("is recorded by a rewind", function()
    local rewind = Rewind.new(world)
    agent:go_to { 6, 0, 0 }
    local facing, hash = vec(), nil
    for step = 1, 100 do
      facing.x, facing.z = heading(step).x, heading(step).z
      agent:set_position({ 0, 0, 0 }, nil, facing)
      world:step(1)
      hash = step == 45 and world:hash() or hash
    end
    assert(rewind:seek(45 / 60))
    assert.near(0, agent:facing():distance(heading(45)), 1e-5)
    expect_gait(agent, 0, 0, 60)
    assert.equal(hash, world:hash())
  end)
end)
