local Stage = require "spec.support.stage"
local ai = require "skitter.ai"
local course = require "spec.support.course"
local skitter = require "skitter"

local FLOOR = { -15, -1, -15, 15, 0, 15 }

local function spawn(world, position, body, tree)
  local behaviour = tree and ai.behaviour { name = "subject", tree = tree }
  return assert(world:spawn(behaviour, { position = position, body = body }))
end

local function ghost()
  local recorder = skitter.recorder { rate = 50 }
  for i = 0, 250 do
    recorder:add(i / 50, { i / 10, 0, i * i / 5000 }, { 0, 0, 0, 1 })
  end
  return recorder:finish()
end

-- Each gives an agent that is busy for three seconds or so.
local SCENES = {
  walk = function()
    local me = spawn(course.world { FLOOR, { -1, 0, -3, 1, 2, 3 } }, { -4, 0, 1 })
    me:go_to { 4, 0, 0 }
    return me
  end,
  leap = function()
    local me = spawn(course.gap(2), { -3, 0, 0 }, course.ATHLETE)
    me:go_to { 7, 0, 0 }
    return me
  end,
  launch = function()
    local me = spawn(course.world { FLOOR }, { -9, 0, 0 })
    me:launch { 9, 0, 0 }
    return me
  end,
  toss = function()
    local me = spawn(course.world { FLOOR }, { 0, 0, 0 })
    me:push { 5, 7, 0 }
    return me
  end,
  crawl = function()
    local world = course.world { { -4, -1, -2, 2, 0, 2 }, { 1, 0, -2, 2, 6, 2 } }
    local me = spawn(world, { -2, 0, 0 }, { crawl = true })
    me:go_to { 1, 5, 0 }
    return me
  end,
  race = function()
    local me = spawn(skitter.world(), { 0, 0, 0 })
    me:follow(ghost(), { offset = 1 })
    return me
  end,
}

-- Gives the world steps until the agent's state is `name`.
local function steps_until(me, name, each_step)
  for step = 1, 2000 do
    me.world:step()
    if me:state() == name then
      return step
    elseif each_step then
      each_step(step)
    end
  end
end

describe("a time scale", function()
  for name, scene in pairs(SCENES) do
    it("keeps the curve of a " .. name, function()
      for _, scale in ipairs { 0.05, 0.25, 2 } do
        local plain, scaled = scene(), scene()
        scaled:set_time_scale(scale)
        for _ = 1, 30 do
          plain.world:step(8)
          scaled.world:step(math.floor(8 / scale + 0.5))
          assert.near(0, scaled:distance_to(plain), 0.25, "at " .. scale)
        end
        assert.equal(plain:move_status(), scaled:move_status())
      end
    end)

    it("can change on every step of a " .. name, function()
      local me, scales = scene(), { 0.3, 0, 2, 0.05, 1 }
      for step = 1, 300 do
        local before, scale = me:position(), scales[step % #scales + 1]
        me:set_time_scale(scale)
        me.world:step()
        assert.is_true(me:distance_to(before) <= 20 * scale / 60)
        assert.near(me:distance_to(before) * 60, me:velocity():length(), 0.01)
      end
      local plain = scene()
      plain.world:step(201)
      assert.near(plain:time(), me:time(), 1e-9)
      assert.near(0, me:distance_to(plain), 0.25)
    end)

    it("of 0 only pauses a " .. name .. ", through a save too", function()
      local plain, me = scene(), scene()
      for _ = 1, 8 do
        plain.world:step(30)
        me.world:step(30)
        me:set_time_scale(0)
        me.world:step(400)
        assert(me.world:restore(me.world:save()))
        assert.same(plain:position(), me:position())
        assert.equal(plain:move_status(), me:move_status())
        assert.equal(0, me:desired_velocity():length())
        me:set_time_scale(1)
      end
    end)
  end

  it("moves a slowed agent and its gaze on every step", function()
    local me = SCENES.leap()
    me:set_time_scale(0.1)
    me:sweep_gaze(60, 40)
    me.world:step(10)
    local position, gaze = me:position(), me:gaze()
    local status, events = course.travel(me, 60, function()
      assert.is_true(me:move_status() ~= "moving" or me:distance_to(position) > 0)
      assert.is_true(me:gaze():distance(gaze) > 0)
      position, gaze = me:position(), me:gaze()
    end)
    assert.same({ "arrived", "jump landed" }, { status, events })
  end)

  it("runs a tree's timers, and scales what is left of them", function()
    local function pause(me)
      me:wait(1)
    end
    local timers = {
      ai.wait(1),
      ai.task(pause),
      ai.selector { ai.timeout(1, ai.wait(100)), ai.action(function() end) },
    }
    for _, timer in ipairs(timers) do
      local function steps_at(first, second)
        local me =
          spawn(skitter.world(), nil, nil, ai.sequence { timer, ai.named("done", ai.wait(100)) })
        me:set_time_scale(first)
        return steps_until(me, "done", function(step)
          me:set_time_scale(step < 20 and first or second)
        end)
      end
      assert.equal(61, steps_at(1, 1))
      assert.near(31, steps_at(2, 2), 1)
      assert.near(200, steps_at(0.3, 0.3), 2)
      assert.near(20 + 20 * 4, steps_at(2, 0.25), 8)
    end
  end)

  it("runs the pauses of stock states", function()
    local function steps_to_charge(scale)
      local world = course.world { FLOOR }
      world:add_target { position = { 8, 0, 0 } }
      local charge = require "skitter.states.charge" { windup = 1 }
      local me = spawn(world, { 0, 0, 0 }, nil, ai.when(ai.sees_target, charge))
      me:set_time_scale(scale)
      repeat
        world:step()
      until me:move_status() == "moving" or world:time() > 9
      return select(2, world:time())
    end
    assert.near(4 * steps_to_charge(1), steps_to_charge(0.25), 8)
  end)

  it("runs noticing and forgetting", function()
    local world = skitter.world()
    local player = world:add_target { position = { 5, 0, 0 } }
    local me = world:spawn(nil, { senses = { sight = { awareness = 1 }, forget = 1 } })
    me:set_time_scale(0.5)
    world:step(60)
    me:set_time_scale(0)
    world:step(100)
    me:set_time_scale(2)
    world:step(6)
    assert.near(0.7, me:awareness(), 0.001)
    world:step(10)
    player:teleport { 500, 0, 0 }
    world:step(29)
    assert.equal(player, me:target())
    world:step(3)
    assert.is_nil(me:target())
  end)

  it("gives a game's physics its velocities and gravity in the world's time", function()
    local function take_off(scale)
      local me = spawn(course.world { FLOOR }, { 0, 0, 0 }, { driver = "game" })
      me:set_time_scale(scale)
      me:launch { 6, 0, 0 }
      me.world:step()
      return me.world:events()().data.velocity, me:desired_velocity(), me:gravity_scale()
    end
    local plain = take_off(1)
    local velocity, desired, gravity = take_off(0.5)
    assert.near(0, velocity:distance(plain * 0.5), 1e-5)
    assert.near(0, desired:distance(velocity), 0.05)
    assert.equal(0.25, gravity)
  end)

  it("of 0 makes others go round, by another door if need be", function()
    local world = course.world {
      FLOOR,
      { 0, 0, -15, 1, 2, -0.6 },
      { 0, 0, 0.6, 1, 2, 5 },
      { 0, 0, 7, 1, 2, 15 },
    }
    local frozen, other = spawn(world, { 0.5, 0, 0 }), spawn(world, { -5, 0, 0 })
    local place = frozen:position()
    frozen:go_to { -9, 0, 0 }
    other:go_to { 5, 0, 0 }
    world:step(0)
    frozen:set_time_scale(0)
    assert.equal("arrived", (course.travel(other, 9)))
    assert.same(place, frozen:position())
    frozen:set_time_scale(1)
    assert.equal("arrived", (course.travel(frozen)))
  end)

  it("of 0 lets a tree tick only for messages, and no change loses one", function()
    for _, think_rate in ipairs { 60, 4 } do
      local stage = Stage.new()
      local tree = ai.selector { ai.on("hit", stage:action "hit"), stage:action "idle" }
      local me = stage.world:spawn(ai.behaviour { tree = tree, think_rate = think_rate })
      me:set_time_scale(0)
      assert.equal("", stage:run(40))
      me:send "hit"
      assert.equal("hit", stage:run(40))
      for _, scale in ipairs { 3, 0.1, 0, 7 } do
        me:send "hit"
        me:set_time_scale(scale)
        me:send "hit"
        assert.equal(2, select(2, stage:run(23):gsub("hit", "")))
      end
    end
  end)

  it("is hashed and rewound", function()
    local me = SCENES.leap()
    local world, before = me.world, me.world:hash()
    local rewind = require("skitter.rewind").new(world)
    me:set_time_scale(0.3)
    assert.are_not.equal(before, world:hash())
    world:step(200)
    me:set_time_scale(1.7)
    world:step(50)
    local after = world:hash()
    assert(rewind:seek(2.5))
    assert.equal(0.3, me:time_scale())
    world:step(100)
    assert.equal(after, world:hash())
  end)

  it("is refused past its limits, and counts as 0 when tiny", function()
    local me = spawn(skitter.world())
    for _, scale in ipairs { -1, 10.5, 0 / 0, math.huge, "fast" } do
      assert.error_matches(function()
        me:set_time_scale(scale)
      end, "set_time_scale: the time scale ")
    end
    assert.equal(1, me:time_scale())
    me:set_time_scale(0.001)
    assert.equal(0, me:time_scale())
  end)
end)
