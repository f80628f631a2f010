-- What a game can learn of the states that an agent is in.
local Folder = require "spec.support.folder"
local Rewind = require "skitter.rewind"
local Stage = require "spec.support.stage"
local ai = require "skitter.ai"
local skirmish = require "spec.support.skirmish"
local skitter = require "skitter"

describe("in_state", function()
  it("knows the innermost name, those round it, and those in a parallel branch", function()
    local stage = Stage.new()
    local fight = ai.parallel { stage:state "aim", ai.named("legs", stage:state "strafe") }
    local me = stage:spawn(ai.sequence { stage:state("idle", 2), ai.named("combat", fight) })
    local function running()
      local names = {}
      for name in ("idle combat aim legs strafe comb actor"):gmatch "%a+" do
        names[#names + 1] = me:in_state(name) and name or nil
      end
      return table.concat(names, " ")
    end
    assert.equal("", running())
    stage:run(1)
    assert.equal("idle", running())
    stage:run(1)
    assert.equal("combat aim legs strafe", running())
    me.memory.strafe = "success"
    stage:run(1)
    assert.equal("combat aim", running())
  end)

  it("answers inside a hook, and for an agent with no behaviour", function()
    local stage = Stage.new()
    local me = stage:spawn(ai.named(
      "outer",
      ai.action(function(agent)
        agent.memory.found = agent:in_state "outer"
      end)
    ))
    stage:run(1)
    assert.same({ true, false }, { me.memory.found, me:in_state "outer" })
    assert.is_false(stage.world:spawn():in_state "outer")
    assert.error_matches(function()
      me:in_state()
    end, "in_state: the name is missing")
  end)

  it("agrees with inspect throughout a skirmish", function()
    local function note_names(node, is_running)
      if node.name then
        is_running[node.name] = is_running[node.name] or node.status == "running"
      end
      for _, child in ipairs(node.children) do
        note_names(child, is_running)
      end
      return is_running
    end
    local world, outer = skirmish.new(), 0
    for _ = 1, 10 do
      skirmish.play(world, 20)
      for _, agent in ipairs(world:agents()) do
        for name, is_running in pairs(note_names(agent:inspect(), {})) do
          assert(agent:in_state(name) == is_running, name)
          outer = outer + (is_running and name ~= agent:state() and 1 or 0)
        end
      end
    end
    assert.is_true(outer > 0)
  end)
end)

describe("state events", function()
  local function line(time, agent, previous, state)
    return ("%.3f %d %s>%s"):format(time, agent.id, tostring(previous), tostring(state))
  end

  local function take_changes(world)
    local lines = {}
    for event in world:events() do
      if event.type == "state" then
        lines[#lines + 1] = line(event.time, event.agent, event.data.previous, event.data.state)
      end
    end
    return lines
  end

  it("are the changes that asking after every step would find, and alter nothing", function()
    local world, quiet = skirmish.new { state_events = true }, skirmish.new()
    local states, polled = {}, {}
    for _ = 1, 150 do
      skirmish.play(world, 1)
      for _, agent in ipairs(world:agents()) do
        if agent:state() ~= states[agent] then
          polled[#polled + 1] = line(world:time(), agent, states[agent], agent:state())
          states[agent] = agent:state()
        end
      end
    end
    assert.is_true(#polled > #world:agents())
    assert.same(polled, take_changes(world))
    assert.equal(world:hash(), skirmish.play(quiet, 150))
    assert.same({}, take_changes(quiet))
  end)

  it("wait in a save, and come again after a restore and in a replay", function()
    local world = skirmish.new { state_events = true }
    local rewind = Rewind.new(world)
    skirmish.play(world, 40)
    local bytes, early = world:save(), take_changes(world)
    skirmish.play(world, 80)
    local late = take_changes(world)
    assert(early[1] and late[1])

    assert(rewind:seek(40 / 60))
    assert.same({}, take_changes(world))
    world:step(80)
    assert.same(late, take_changes(world))

    local other = skitter.world { level = world.level, state_events = true }
    assert(other:restore(bytes))
    assert.same(early, take_changes(other))
    skirmish.play(other, 80)
    assert.same(late, take_changes(other))
  end)

  it("tell of a tree's end, but not of a removal or of a state that starts again", function()
    local stage = Stage.new { state_events = true, rate = 1 }
    local again = ai.sequence { stage:state("a", 2), stage:state("b", 1), stage:state("a", 2) }
    local me = stage:spawn(again)
    local leaver = ai.action(function(agent)
      agent:remove()
    end)
    stage:spawn(ai.named("leave", ai.sequence { ai.wait(1), leaver }))
    stage:run(4)
    me:remove()
    local expected = { "1.000 1 nil>a", "1.000 2 nil>leave", "3.000 1 a>nil", "4.000 1 nil>a" }
    assert.same(expected, take_changes(stage.world))
  end)

  it("tell of a state that a reload takes away, after its tree is gone", function()
    local folder, world = Folder.new(), skitter.world { state_events = true, rate = 1 }
    finally(function()
      folder:remove()
    end)
    local function write(name)
      local text = [[local ai = require "skitter.ai"
        return ai.behaviour { tree = ai.state { name = %q, tick = function() end }() }]]
      return folder:write("enemy.lua", text:format(name))
    end
    world:spawn(write "old")
    world:step()
    write "new"
    assert(world:reload())
    collectgarbage()
    world:step()
    assert.same({ "1.000 1 nil>old", "1.000 1 old>nil", "2.000 1 nil>new" }, take_changes(world))
  end)

  it("are asked for with a boolean", function()
    assert.error_matches(function()
      skitter.world { state_events = "yes" }
    end, "state_events must be true or false")
  end)
end)
