-- What is done to keep steps short must change no result.
local ai = require "skitter.ai"
local pieces = require "spec.support.pieces"
local skitter = require "skitter"

local LEAPER = { jump = { height = 1.2, distance = 3 }, drop = 3 }

-- Two rooms and a doorway between them, at the origin.
local function two_rooms()
  local level = pieces.slab(60, 40)
  level:add_box { min = { -0.2, 0, -20 }, max = { 0.2, 4, -1 } }
  return level:add_box { min = { -0.2, 0, 1 }, max = { 0.2, 4, 20 } }
end

local DOOR = { min = { -0.2, 0, -1 }, max = { 0.2, 4, 1 } }

local watcher = ai.behaviour {
  body = LEAPER,
  memory = { is_open = false },
  tree = ai.action(function(me)
    me.memory.is_open = me.world:find_path({ -5, 0, 0 }, { 5, 0, 0 }) ~= nil
  end),
}

describe("a door among leapers", function()
  local level = two_rooms()

  local function open_door_among(count)
    local world = skitter.world { level = level }
    local door = world:add_obstacle(DOOR)
    world:add_obstacle { min = { 20, 0, 10 }, max = { 21, 1, 11 } }
    for i = 1, count do
      world:spawn(nil, { position = { -2 - i % 25, 0, math.floor(i / 25) - 15 } })
    end
    local agent = world:spawn(watcher, { position = { 10, 0, 0 } })
    world:step(1)
    door:remove()
    return world, agent
  end

  local function steps_until_open(world, agent)
    for step = 1, 200 do
      world:step(1)
      if agent.memory.is_open then
        return step
      end
    end
  end

  it("opens for behaviours in a third of a second, or in a crowd in a second", function()
    assert.near(20, steps_until_open(open_door_among(10)), 6)
    assert.near(63, steps_until_open(open_door_among(500)), 6)
  end)

  it("opens at once for the game's own calls, even in a crowd", function()
    local world = open_door_among(500)
    world:step(4)
    assert.truthy(world:find_path({ -5, 0, 0 }, { 5, 0, 0 }))
  end)

  it("leaves a crowd as it does one that is restored, with another change waiting", function()
    local world, agent = open_door_among(500)
    agent:remove()
    world
      :spawn(nil, { position = { 10, 0, 0 }, body = LEAPER })
      :go_to({ -10, 0, 10 }, { closest = true })
    world:step(10)
    world:add_obstacle { min = { 5, 0, -1 }, max = { 6, 1, 1 } }
    world:step(10)
    local copy = skitter.world { level = level }
    assert(copy:restore(world:save()))
    for _ = 1, 15 do
      world:step(10)
      copy:step(10)
      assert.equal(world:hash(), copy:hash())
    end
  end)
end)

describe("preparing for a flier", function()
  it("changes none of its routes or random places", function()
    local level, body, results = two_rooms(), { fly = true, radius = 0.3 }, {}
    for i = 1, 2 do
      local world, found = skitter.world { level = level }, {}
      for round = 1, 40 do
        if i == 2 and round % 20 == 1 then
          world:prepare(body)
        end
        if round == 10 then
          world:add_obstacle(DOOR)
        end
        local to = world:random_point { body = body, near = { -3, 1, 8 }, radius = 12 }
        found[round] =
          { to.x, to.y, to.z, world:find_path({ 4, 1, -6 }, to, { body = body }).length }
      end
      results[i] = found
    end
    assert.same(results[1], results[2])
  end)
end)
