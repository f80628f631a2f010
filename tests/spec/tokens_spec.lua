-- Agents that take turns.
local Folder = require "spec.support.folder"
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local skitter = require "skitter"

local SENSES = { sight = { range = 50, fov = 360 } }

local function squad(behaviour, count)
  local world = skitter.world { print_errors = false, watch = false }
  local player = world:add_target()
  for i = 1, count do
    assert(world:spawn(behaviour, { position = { i, 0, 3 }, senses = SENSES }))
  end
  return world, player
end

local function strikers(world, target)
  local list = {}
  for _, agent in ipairs(world:agents()) do
    list[#list + 1] = agent:in_state "strike" and (not target or agent:target() == target) and agent
      or nil
  end
  return list
end

local function taking_turns(count, child, think_rate)
  return ai.behaviour {
    think_rate = think_rate,
    tree = ai.priority {
      ai.token("melee", count, ai.named("strike", child)),
      ai.named("wait", ai.wait(100)),
    },
  }
end

describe("a token", function()
  for _, think_rate in ipairs { 60, 7 } do
    it(
      ("is had by two at once, and by all in turn, at %d ticks a second"):format(think_rate),
      function()
        local world, turns, busy = squad(taking_turns(2, ai.wait(0.5), think_rate), 6), {}, 0
        for _ = 1, 1800 do
          world:step()
          local list = strikers(world)
          assert.is_true(#list <= 2)
          busy = busy + #list
          for _, agent in ipairs(list) do
            turns[agent] = (turns[agent] or 0) + 1
          end
        end
        assert.is_true(busy > 0.7 * 2 * 1800)
        for _, agent in ipairs(world:agents()) do
          assert.near(busy / 6, turns[agent], 45)
        end
      end
    )
  end

  it("is counted for each target", function()
    local world, player = squad(taking_turns(1, ai.wait(100)), 6)
    local other = world:add_target { position = { 7, 0, 0 } }
    world:step(10)
    assert.same({ 1, 1 }, { #strikers(world, player), #strikers(world, other) })
  end)

  it("is not held up by one whose own tests fail", function()
    local function is_last(me)
      return me.id == 5
    end
    local world = squad(taking_turns(1, ai.sequence { is_last, ai.wait(100) }), 4)
    world:step(10)
    assert.same({ world:entity(5) }, strikers(world))
    assert.equal(1, #world:entity(2):history())
  end)

  it("comes back after an error or a removal, and stays with one who is frozen", function()
    local faulty = ai.state {
      name = "faulty",
      tick = function(me)
        assert(not me.memory.fails)
      end,
    }
    local world = squad(taking_turns(1, faulty {}), 3)
    world:step(2)
    strikers(world)[1].memory.fails = true
    world:step(2)
    assert.same({ world:entity(3) }, strikers(world))
    world:entity(3):set_time_scale(0)
    world:step(600)
    assert.same({ world:entity(3) }, strikers(world))
    world:entity(3):remove()
    world:step(2)
    assert.same({ world:entity(4) }, strikers(world))
  end)

  it("outlasts a reload that moves it, and comes back from one that renames it", function()
    local folder = Folder.new()
    finally(function()
      folder:remove()
    end)
    local function write(first, name)
      local text = [[local ai = require "skitter.ai"
        local strike = ai.token(%q, 1, ai.named("strike", ai.wait(100)))
        return ai.behaviour { tree = ai.priority { %s strike, ai.wait(9) } }]]
      folder:write("brute.lua", text:format(name, first))
    end
    write("", "melee")
    local world = squad(folder:path "brute.lua", 3)
    world:step(2)
    world:entity(2):remove()
    world:step(2)
    for _, name in ipairs { "melee", "blade" } do
      write('ai.on("ouch", ai.wait(1)),', name)
      assert(world:reload())
      for _ = 1, 5 do
        world:step()
        assert.same({ world:entity(3) }, strikers(world))
      end
    end
  end)

  it("is saved and rewound", function()
    local behaviour = taking_turns(2, ai.wait(0.3))
    local world, hashes = squad(behaviour, 5), {}
    local rewind = Rewind.new(world)
    for step = 1, 200 do
      world:step()
      hashes[step] = world:hash()
    end
    assert(rewind:seek(77 / 60))
    local copy = squad(behaviour, 1)
    assert(copy:restore(world:save()))
    for step = 78, 200 do
      copy:step()
      assert.equal(hashes[step], copy:hash())
    end
  end)

  it("refuses a count that is none", function()
    for _, count in ipairs { 0, 1.5, "two" } do
      assert.error_matches(function()
        ai.token("melee", count, ai.wait(1))
      end, "ai.token: the count must be")
    end
  end)
end)
