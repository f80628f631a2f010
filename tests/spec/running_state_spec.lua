-- What a game can learn of the states that an agent is in.
local Stage = require "spec.support.stage"
local ai = require "skitter.ai"
local skirmish = require "spec.support.skirmish"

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
