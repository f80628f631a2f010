local Platformer = require "spec.support.platformer"
local course = require "spec.support.course"
local side = require "spec.support.side"
local trips = require "spec.support.side_trips"

local GOAL = { 6, 0, 0 }

local function athlete(windup)
  return { jump = { height = 1.2, distance = 3, sprint_distance = 6, windup = windup }, drop = 4 }
end

local SCENES = {}

function SCENES.jump(windup)
  local agent = course.gap(2.5):spawn(nil, { position = { -4, 0, 0 }, body = athlete(windup) })
  agent:go_to(GOAL)
  return agent
end

function SCENES.launch(windup)
  local body = { jump = { windup = windup } }
  local agent = course.gap(2.5):spawn(nil, { position = { -4, 0, 0 }, body = body })
  agent:move { 0, 0, 1 }
  agent.world:step(20)
  agent:launch(GOAL)
  return agent
end

SCENES["launch from a wall"] = function(windup)
  local world = course.gap(2.5, 0, 10, { -6, 0, -4, -5, 6, 4 })
  local body = { crawl = true, jump = { windup = windup } }
  local agent = world:spawn(nil, { position = { -5, 3, 0 }, body = body })
  assert.equal("wall", agent:grounded())
  assert(agent:launch(GOAL, { arc = 1 }))
  return agent
end

local function in_side_view(windup, order)
  local air = ".............."
  local arena, marks = side.stage { air, air, air, air, "..a.......b...", "#####...######" }
  local body = side.body { jump = { height = 32, distance = 80, windup = windup } }
  local agent = arena.world:spawn(nil, { position = marks.a, body = body })
  agent[order](agent, marks.b)
  return agent
end

SCENES["jump in a side view"] = function(windup)
  return in_side_view(windup, "go_to")
end

SCENES["launch in a side view"] = function(windup)
  return in_side_view(windup, "launch")
end

local function step_into_windup(agent)
  for _ = 1, 600 do
    agent.world:step(1)
    for event in agent.world:events() do
      if event.type == "jump_windup" then
        return agent.world:step(5)
      end
    end
  end
  error "it never wound up"
end

describe("jump.windup", function()
  for name, scene in pairs(SCENES) do
    local move = name:match "%a+"

    it("has the body stand first, for a " .. name, function()
      -- The longer is well past the patience of the stuck timer.
      for _, case in ipairs { { windup = 0.3, scale = 1 }, { windup = 6, scale = 2 } } do
        local agent, stood_at = scene(case.windup), nil
        agent:set_time_scale(case.scale)
        local status, types, events = course.travel(agent, 20, function(so_far)
          if #so_far == 1 then
            stood_at = stood_at or agent:position()
            assert.equal(stood_at, agent:position())
            assert.not_equal("air", agent:grounded())
          end
        end)
        assert.same({ "arrived", "jump_windup " .. move .. " landed" }, { status, types })
        assert.equal(move, events[1].data.move)
        assert.near(case.windup / case.scale, events[1].data.duration, 1e-6)
        assert.near(case.windup / case.scale, events[2].time - events[1].time, 1e-6)
      end
      assert.equal(move .. " landed", (select(2, course.travel(scene(0)))))
    end)

    it("is cancelled by a stop, for a " .. name, function()
      local agent = scene(0.5)
      step_into_windup(agent)
      agent:stop()
      assert.equal("jump_cancelled", (select(2, course.travel(agent))))
      agent.world:step(60)
      assert.is_nil(agent.world:events()())
    end)

    it("starts afresh after a push, but not a nudge, for a " .. name, function()
      local agent = scene(0.5)
      local metre = agent.world.units_per_metre
      local way = agent:grounded() == "wall" and { 0, 0, 1 } or { -metre, 0, 0 }
      step_into_windup(agent)
      agent:push { 2 * way[1], 0, 2 * way[3] }
      local status, types = course.travel(agent)
      assert.same(
        { "arrived", "jump_cancelled jump_windup " .. move .. " landed" },
        { status, types }
      )

      agent = scene(0.5)
      step_into_windup(agent)
      agent:push { 0.2 * way[1], 0, 0.2 * way[3] }
      assert.equal(move .. " landed", (select(2, course.travel(agent))))
    end)

    it("goes on from a save, for a " .. name, function()
      local agent = scene(0.5)
      local world = agent.world
      step_into_windup(agent)
      local save = world:save()
      local _, _, events = course.travel(agent)
      local hash = world:hash()
      assert(world:restore(save))
      assert.equal(events[1].time, select(3, course.travel(agent))[1].time)
      assert.equal(hash, world:hash())
    end)
  end

  it("brakes for the take-off", function()
    local agent, speed = SCENES.jump(0.3), 0
    course.travel(agent, 10, function(events)
      speed = #events == 0 and agent:velocity():length() or speed
    end)
    assert.is_true(speed < 1.6)
  end)

  it("leaves sprint-jumps and drops alone", function()
    for _, gap in ipairs { { 5, 0 }, { 0, -3 } } do
      local options = { position = { -8, 0, 0 }, body = athlete(0.5) }
      local agent = course.gap(gap[1], gap[2]):spawn(nil, options)
      agent:go_to { 9, gap[2], 0 }
      local status, types = course.travel(agent)
      assert.same({ "arrived", "jump landed" }, { status, types })
    end
  end)

  it("is cancelled by a goal elsewhere", function()
    local agent = SCENES.jump(0.5)
    step_into_windup(agent)
    agent:go_to { -6, 0, 0 }
    local status, types = course.travel(agent)
    assert.same({ "arrived", "jump_cancelled" }, { status, types })
  end)

  it("is not put off by a quarry that runs about, or a launch that is given again", function()
    local agent = SCENES.jump(1)
    local quarry = agent.world:add_target { position = GOAL }
    local _, types = course.travel(agent, 4, function()
      quarry:set_position { 9, 0, 3 * math.sin(2 * agent.world:time()) }
      agent:go_to(quarry)
    end)
    assert.matches("^jump_windup jump landed", (types:gsub("seen ", ""):gsub("lost ", "")))

    agent = SCENES.launch(0.5)
    _, types = course.travel(agent, 4, function(events)
      if #events == 1 then
        agent:launch { 8, 0, 2 }
      end
    end)
    assert.equal("jump_windup launch landed", types)
    assert.near(0, agent:distance_to { 8, 0, 2 }, 0.05)
  end)

  it("waits to land when it is tossed in a side view", function()
    local agent = SCENES["launch in a side view"](0.5)
    step_into_windup(agent)
    agent:push { 0, -60 }
    local _, types = course.travel(agent)
    assert.equal("jump_cancelled landed jump_windup launch landed", types)
  end)

  it("ends a pounce that a push has put out of range", function()
    local agent = SCENES.launch(0.5)
    assert(agent:launch(GOAL, { speed = 10.1 }))
    step_into_windup(agent)
    agent:push { -6, 0, 0 }
    local status, types = course.travel(agent)
    assert.same({ "unreachable", "jump_cancelled" }, { status, types })
  end)

  it("asks a body that the game drives to stand", function()
    local agent = SCENES.jump(0.5)
    agent:set_body { driver = "game" }
    local _, types = course.travel(agent, 2.2, function(events)
      local velocity = agent:desired_velocity()
      assert.is_true(#events ~= 1 or velocity:length() == 0)
      agent:set_position(agent:position() + velocity / 60, velocity)
    end)
    assert.equal("jump_windup jump", types)
  end)

  for _, capacity in ipairs { false, 1 } do
    it("gets a crowd across from both sides, with a capacity of " .. tostring(capacity), function()
      local world = course.gap(capacity and 3.5 or 2.5)
      local body = { jump = { height = 1, distance = 3, windup = capacity and 2.5 or 0.5 } }
      if capacity then
        local link = { from = { -0.6, 0, 0 }, to = { 4.1, 0, 0 }, move = "jump" }
        link.capacity, link.both_ways = capacity, true
        assert(world:add_link(link))
      end
      for i = 1, 8 do
        local near, far = { -5, 0, i * 0.8 - 3.6 }, { 9, 0, i * 0.8 - 3.6 }
        world
          :spawn(nil, { position = i % 2 == 0 and near or far, body = body })
          :go_to(i % 2 == 0 and far or near)
      end
      world:step(60 * 60)
      local counts = {}
      for event in world:events() do
        counts[event.type] = (counts[event.type] or 0) + 1
      end
      assert.same({ 8, 8 }, { counts.jump_windup, counts.jump })
      for _, agent in ipairs(world:agents()) do
        assert.equal("arrived", agent:move_status())
      end
    end)
  end

  it("completes trips through a cave, under skitter's driving and a game's physics", function()
    local cave = Platformer.cave(1, 48, 28)
    for _, plain in ipairs(Platformer.BODIES) do
      local body = setmetatable({ windup = 0.2 }, { __index = plain })
      assert.same({ 20, {} }, { trips(cave, body, 20) })
      assert.same({ 20, {} }, { trips(cave, body, 20, { rate = 45, is_ballistic = true }) })
    end
  end)

  it("is part of the body", function()
    local agent = SCENES.launch(0.25)
    assert.equal(0.25, agent:body().jump.windup)
    assert.error_matches(function()
      agent:set_body { jump = { windup = -1 } }
    end, "body.jump.windup")
    agent:set_body { jump = false }
    assert.is_false(agent:body().jump)
  end)
end)
