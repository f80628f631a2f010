local ai = require "skitter.ai"
local skitter = require "skitter"

local function floor_world(options)
  options = options or {}
  options.level = skitter.level():add_box { min = { -50, -1, -50 }, max = { 50, 0, 50 } }
  return skitter.world(options)
end

local function spawn_crowd(world, behaviour, count)
  for i = 1, count do
    assert(world:spawn(behaviour, { position = { i % 30 * 2 - 30, 0, math.floor(i / 30) * 2 } }))
  end
end

local wanderer = ai.behaviour { name = "wanderer", tree = ai.wander { pause = 0 } }

describe("world:poses", function()
  it("gives what xyz and rotation give, for living agents alone", function()
    local world = floor_world()
    world:add_target { position = { 0, 0, -40 } }
    spawn_crowd(world, wanderer, 300)
    world:update(0.24)
    world:entity(7):remove()

    local numbers, agents = {}, world:agents()
    assert.equal(299, world:poses(numbers))
    for i, agent in ipairs(agents) do
      local x, y, z = agent:xyz()
      local given = {}
      for k = 1, 8 do
        given[k] = numbers[8 * (i - 1) + k]
      end
      assert.same({ agent.id, x, y, z, agent:rotation():unpack() }, given)
    end
  end)

  it("makes no garbage once the array has grown", function()
    local world, numbers = floor_world(), {}
    spawn_crowd(world, nil, 300)
    world:poses(numbers)
    collectgarbage "stop"
    local before = collectgarbage "count"
    world:poses(numbers)
    local after = collectgarbage "count"
    collectgarbage "restart"
    assert.equal(before, after)
  end)

  it("asks for an array", function()
    assert.error_matches(function()
      floor_world():poses()
    end, "a table to fill")
  end)
end)

describe("world:stats", function()
  it("counts steps and agents since the last call, and splits the time", function()
    local world = floor_world()
    world:add_target {}
    spawn_crowd(world, wanderer, 3)
    spawn_crowd(world, ai.behaviour { name = "idler", tree = ai.wait(1) }, 2)
    spawn_crowd(world, nil, 1)
    world:step(5)
    world:stats()
    world:step(100)

    local stats = world:stats()
    assert.same({ 100, 6 }, { stats.steps, stats.agents })
    local walkers, idlers = stats.behaviours.wanderer, stats.behaviours.idler
    assert.same({ 3, 2 }, { walkers.agents, idlers.agents })
    assert.is_true(idlers.seconds > 0 and walkers.seconds + idlers.seconds <= stats.phases.think)
    assert.is_true(stats.phases.think < stats.step and stats.step <= stats.longest_step)
    assert.same({ 0, 0 }, { world:stats().steps, world:stats().step })
  end)
end)
