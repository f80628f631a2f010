-- The neck's limit, and what a body sees below its eye.
local testing = require "skitter.testing"

local function degrees_between(a, b)
  local up = { 0, 1, 0 }
  return math.deg(math.acos(math.min(a:flat(up):normalized():dot(b:flat(up):normalized()), 1)))
end

-- Checks the limits on every step, and gives the most that the neck was turned.
local function run(arena, agent, seconds, each)
  local neck, widest, facing = agent:senses().sight.neck or 90, 0, agent:facing()
  arena:run(seconds, function()
    widest = math.max(widest, degrees_between(agent:gaze(), agent:facing()))
    assert(widest <= neck + 0.1, widest)
    assert(degrees_between(facing, agent:facing()) <= agent:body().turn_rate / 60 + 0.1)
    facing = agent:facing()
    if each then
      each()
    end
  end)
  return widest
end

describe("a gaze", function()
  for _, neck in ipairs { false, 0, 45, 120 } do
    local senses = { sight = { neck = neck or nil, range = 40 } }

    it(("at something behind turns a moving body, with a neck of %s"):format(neck or 90), function()
      for _, z in ipairs { 0, 3, -3 } do
        local arena = testing.arena { player = { -12, 0, z } }
        local agent = arena:spawn(nil, { position = { -6, 0, 0 }, senses = senses })
        agent:go_to { 15, 0, 0 }
        arena:run(0.5)
        agent:watch(arena.player)
        run(arena, agent, 1)
        local widest = run(arena, agent, 2, function()
          assert(degrees_between(agent:gaze(), arena.player - agent:position()) < 2)
          assert.near(3, agent:velocity().x, 0.05)
        end)
        assert.near(neck or 90, widest, 2)
        assert.is_true(agent:sees_target())

        agent:look_ahead()
        run(arena, agent, 1)
        assert.near(1, agent:gaze().x, 0.01)
      end
    end)

    it(("that sweeps all round turns the body, with a neck of %s"):format(neck or 90), function()
      for _, speed in ipairs { 0, 2 } do
        local arena = testing.arena {}
        local agent = arena:spawn(nil, { senses = senses })
        if speed > 0 then
          agent:go_to({ 18, 0, 0 }, { speed = speed })
        end
        agent:sweep_gaze(340, 4)
        local farthest = 0
        run(arena, agent, 4, function()
          farthest = math.max(farthest, degrees_between(agent:gaze(), agent:up():cross { 0, 0, 1 }))
        end)
        assert.near(170, farthest, 2)
        assert.near(1, agent:facing().x, 0.01)
      end
    end)
  end

  it("at something below turns a body that crawls up a wall", function()
    local wall = { min = { 2, 0, -9 }, max = { 4, 14, 9 } }
    local arena = testing.arena { size = 20, boxes = { wall }, player = { 1, 0, 1 } }
    local agent = arena:spawn(nil, { body = { height = 0.6, speed = 2, crawl = true } })
    agent:go_to({ 2, 13, 0 }, { crawl = { mode = "surface" } })
    arena:run_until(function()
      return agent:position().y > 4
    end)
    agent:watch(arena.player)
    arena:run(2)
    assert.is_true(agent:position().y > 7)
    assert.is_true(agent:gaze():dot((arena.player - agent:eye()):normalized()) > 0.97)
  end)

  it("within the neck's reach leaves the body on its way", function()
    local arena = testing.arena { player = { 15, 0, 15 } }
    local agent = arena:spawn()
    agent:go_to { 10, 0, 0 }
    agent:watch(arena.player)
    run(arena, agent, 2)
    assert.near(1, agent:facing().x, 1e-3)
  end)

  it("goes from one shoulder to the other by the front", function()
    local arena = testing.arena {}
    local agent = arena:spawn(nil, { senses = { sight = { neck = 130 } } })
    agent:go_to { 18, 0, 0 }
    for _, z in ipairs { 900, -900 } do
      agent:watch { -500, 0, z }
      run(arena, agent, 1)
      assert.is_true(degrees_between(agent:gaze(), -(agent:position() - { -500, 0, z })) < 1)
    end
  end)

  it("refuses a neck that turns more than half way round", function()
    assert.error_matches(function()
      testing.arena({}):spawn(nil, { senses = { sight = { neck = 181 } } })
    end, "senses.sight.neck")
  end)
end)

describe("a big body", function()
  it("sees what stands before its feet, and not what stands behind or far below", function()
    local arena = testing.arena { player = { 0, 0, 9 } }
    local giant = arena:spawn(nil, { body = { radius = 1.5, height = 10, driver = "fixed" } })
    for _, case in ipairs {
      { { 2, 0, 0 }, true },
      { { 2, 0, 1.8 }, true },
      { { 6, 0, 0 }, true },
      { { 0.2, 0, 0.5 }, true },
      { { 2, 0, 2.2 }, false },
      { { -2, 0, 0 }, false },
    } do
      arena.player:teleport(case[1])
      arena:run(1 / 60)
      assert.equal(case[2], giant:sees_target())
    end
    giant:teleport { 0, 5, 0 }
    arena.player:teleport { 3, 0, 0 }
    assert.is_false(giant:can_see(arena.player))
  end)
end)
