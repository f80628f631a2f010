local Rewind = require "skitter.rewind"
local course = require "spec.support.course"
local side = require "spec.support.side"

local FLOOR = { -30, -1, -30, 30, 0, 30 }
local GRAVITY = 9.81

-- Gives the take-off's data, the seconds until it landed, and how far its feet rose.
local function fly(agent)
  local up, start, rise = -agent.world.gravity:normalized(), agent:position(), 0
  local _, types, events = course.travel(agent, 20, function()
    rise = math.max(rise, (agent:position() - start):dot(up))
  end)
  assert.truthy(types == "launch landed" or types == "jump landed", types)
  return events[1].data, events[2].time - events[1].time, rise
end

local function expect_duration(agent)
  local take_off, seconds = fly(agent)
  assert.near(seconds, take_off.duration, 1.001 / agent.world.rate)
  return take_off.duration
end

local function expect_refusal(pattern, ok, reason, message)
  assert.same({ nil, "unreachable" }, { ok, reason })
  assert.matches(pattern, message)
end

local GAP = {
  "..............",
  "..............",
  "..............",
  "..............",
  ".a..........b.",
  "#####...######",
}
local JUMPER = { jump = { height = 32, distance = 64 } }

describe("a flight's duration", function()
  for _, scale in ipairs { 1, 0.25, 2 } do
    it("is the time until it lands, at a time scale of " .. scale, function()
      for _, gap in ipairs { { 2.5, 0 }, { 5, 0 }, { 0, -3 } } do
        local world = course.gap(gap[1], gap[2])
        local agent = world:spawn(nil, { position = { -8, 0, 0 }, body = course.ATHLETE })
        agent:set_time_scale(scale)
        agent:go_to({ gap[1] + 2, gap[2], 0 }, { speed = 6 })
        expect_duration(agent)
        agent:launch { gap[1] + 8, gap[2], 0 }
        expect_duration(agent)
      end
      local arena, marks = side.stage(GAP)
      local agent = arena.world:spawn(nil, { position = marks.a, body = side.body(JUMPER) })
      agent:set_time_scale(scale)
      agent:go_to(marks.b)
      expect_duration(agent)
      agent:launch(marks.a)
      expect_duration(agent)
    end)
  end

  it("allows for a wall in the way, and for a point in mid-air", function()
    local world = course.world { FLOOR, { 2, 0, -5, 3, 9, 5 } }
    local agent = world:spawn()
    agent:launch { 9, 4, 0 }
    expect_duration(agent)
    agent:launch { -4, 3, 0 }
    expect_duration(agent)

    local arena, marks = side.stage(GAP)
    agent = arena.world:spawn(nil, { position = marks.b, body = side.body() })
    agent:launch(marks.b + { -16, -48, 0 })
    expect_duration(agent)
  end)

  it("is kept by a save while the event is unread", function()
    local world = course.world { FLOOR }
    world:spawn():launch({ 5, 0, 0 }, { arc = 2 })
    world:step(1)
    assert(world:restore(world:save()))
    assert.near(2 * math.sqrt(2 * 2 / GRAVITY), world:events()().data.duration, 0.02)
  end)
end)

describe("me:launch", function()
  it("pounces at a speed, on the flatter arc", function()
    local agent = course.world({ FLOOR }):spawn()
    assert.is_true(agent:launch({ 8, 0, 0 }, { speed = 14 }))
    local velocity = fly(agent).velocity
    assert.near(14, velocity:length(), 1e-3)
    assert.near(math.asin(8 * GRAVITY / 14 ^ 2) / 2, math.asin(velocity.y / 14), 0.005)
    assert.equal("arrived", agent:move_status())
    assert.near(8, agent:position().x, 0.05)
  end)

  it("lobs to a height above the higher end", function()
    local world = course.world { FLOOR, { 4, 0, -5, 9, 2, 5 } }
    local agent = world:spawn()
    assert.is_true(agent:launch({ 6, 2, 0 }, { arc = 1.5 }))
    assert.near(3.5, select(3, fly(agent)), 0.005)
    assert.near(0, agent:distance_to { 6, 2, 0 }, 0.05)
    assert.is_true(agent:launch({ 0, 0, 0 }, { arc = 1 }))
    assert.near(1, select(3, fly(agent)), 0.005)
  end)

  it("refuses a speed that is too low, and leaves the move alone", function()
    local agent = course.world({ FLOOR }):spawn()
    local least = math.sqrt(8 * GRAVITY)
    agent:go_to { -5, 0, 0 }
    expect_refusal("speed", agent:launch({ 8, 0, 0 }, { speed = 0.99 * least }))
    expect_refusal("height", agent:launch({ 8, 0, 0 }, { arc = 1e6 }))
    assert.equal("moving", agent:move_status())
    assert.is_true(agent:launch({ 8, 0, 0 }, { speed = 1.01 * least }))
  end)

  it("refuses an arc into a fence, a ceiling or an obstacle", function()
    local world = course.world { FLOOR, { 3.9, 0, -5, 4.1, 1, 5 }, { -30, 4, -30, 30, 5, 30 } }
    local agent = world:spawn()
    expect_refusal("not clear", agent:launch({ 8, 0, 0 }, { arc = 0.9 }))
    expect_refusal("not clear", agent:launch({ 8, 0, 0 }, { arc = 2.3 }))
    assert.is_true(agent:launch({ 8, 0, 0 }, { arc = 1.1 }))
    assert.is_true(agent:launch({ 8, 0, 0 }, { arc = 2.1 }))
    world:add_obstacle { min = { 6, 0, -1 }, max = { 6.5, 4, 1 } }
    expect_refusal("not clear", agent:launch({ 8, 0, 0 }, { arc = 2.1 }))
  end)

  it("lands on its point whenever it has said that it can", function()
    local boxes =
      { FLOOR, { 2, 0, -3, 4, 1.5, 3 }, { -5, 0, -6, -4.8, 2, 2 }, { -3, 3, 1, 3, 3.3, 7 } }
    local world, accepted = course.world(boxes), 0
    for i = 1, 200 do
      local agent = world:spawn(nil, { body = { crawl = i % 3 == 0 } })
      local point = world:random_point { near = agent, radius = 9 }
      local options = i % 2 == 0 and { speed = 6 + i % 13 } or { arc = 0.2 + i % 11 / 3 }
      if agent:launch(point, options) then
        accepted = accepted + 1
        expect_duration(agent)
        assert.near(0, agent:distance_to(point), 0.1)
      end
      agent:remove()
    end
    assert.is_true(accepted > 40 and accepted < 160)
  end)

  it("takes a crawler on to a wall", function()
    local world = course.world { FLOOR, { 4, 0, -5, 5, 6, 5 } }
    local agent = world:spawn(nil, { body = { crawl = true } })
    assert.is_true(agent:launch({ 4, 3, 0 }, { speed = 12 }))
    expect_duration(agent)
    assert.same({ "arrived", "wall" }, { agent:move_status(), agent:grounded() })
  end)

  it("works in a side view, in its units", function()
    local rows = { "........", "........", "........", "........", ".a..#.b.", "########" }
    local arena, marks = side.stage(rows)
    local agent = arena.world:spawn(nil, { position = marks.a, body = side.body() })
    expect_refusal("not clear", agent:launch(marks.b, { speed = 300 }))
    expect_refusal("not clear", agent:launch(marks.b, { arc = 15 }))
    assert.is_true(agent:launch(marks.b, { arc = 40 }))
    assert.near(40, select(3, fly(agent)), 0.1)
    assert.near(0, agent:distance_to(marks.b), 0.5)
    assert.is_true(agent:launch(marks.b + { 12, 0, 0 }, { speed = 60 }))
    assert.near(60, fly(agent).velocity:length(), 0.01)
  end)

  it("refuses to pass a platform on the way up, but may pass a point in mid-air", function()
    local arena, marks = side.stage { "........", "...b....", "..===...", ".a......", "########" }
    local agent = arena.world:spawn(nil, { position = marks.a, body = side.body() })
    expect_refusal("come down", agent:launch(marks.b, { speed = 250 }))
    assert.is_true(agent:launch(marks.b - { 0, 16, 0 }, { speed = 250 }))
    assert.is_true(agent:launch(marks.b, { arc = 8 }))
    fly(agent)
    assert.near(0, agent:distance_to(marks.b), 0.5)
  end)

  it("sends a flier straight, at that speed", function()
    local world = course.world { FLOOR, { -5, 0, -5, -4, 9, 5 } }
    local agent = world:spawn(nil, { position = { 0, 3, 0 }, body = { fly = true } })
    expect_refusal("no arc", agent:launch({ 9, 3, 0 }, { arc = 1 }))
    expect_refusal("not clear", agent:launch({ -9, 3, 0 }, { speed = 9 }))
    assert.is_true(agent:launch({ 20, 0, 0 }, { speed = 9 }))
    world:step(60)
    assert.near(9, agent:velocity():length(), 0.01)
  end)

  it("refuses a body in the air or a fixed one, and raises for mistakes", function()
    local world = course.world { FLOOR }
    local agent = world:spawn()
    assert.equal(0, select("#", agent:launch { 5, 0, 0 }))
    world:step(5)
    expect_refusal("no surface", agent:launch({ 0, 0, 0 }, { arc = 1 }))
    expect_refusal("fixed", world:spawn(nil, { body = { driver = "fixed" } }):launch(agent, {}))
    local mistakes =
      { ["not both"] = { speed = 9, arc = 1 }, arc = { arc = 0 }, speed = { speed = -1 } }
    for pattern, options in pairs(mistakes) do
      assert.error_matches(function()
        agent:launch({ 0, 0, 0 }, options)
      end, pattern)
    end
  end)

  it("keeps its arc through a save and a rewind", function()
    local world = course.world { FLOOR }
    local agent = world:spawn()
    local rewind = Rewind.new(world)
    world:step(5)
    assert.is_true(agent:launch({ 6, 0, 0 }, { arc = 3 }))
    local save = world:save()
    world:step(60)
    assert(rewind:seek(52 / 60))
    assert.near(3, agent:position().y, 0.01)
    rewind:close()
    assert(world:restore(save))
    assert.near(3, select(3, fly(agent)), 0.005)
  end)
end)
