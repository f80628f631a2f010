local ai = require "skitter.ai"
local testing = require "skitter.testing"

local function failure(call, ...)
  local passed, message = pcall(call, ...)
  assert.is_false(passed)
  return message
end

local function napper(arena)
  return arena:spawn(ai.sequence {
    ai.named("nap", ai.wait(1)),
    ai.named(
      "yawn",
      ai.action(function(me)
        me:emit("yawned", { loud = true })
      end)
    ),
    ai.look_around(),
  })
end

describe("skitter.testing", function()
  it("builds a floor of the given size, with walls or without", function()
    local walled = testing.arena { size = 10, boxes = { { min = { 2, 0, 2 }, max = { 3, 1, 3 } } } }
    assert.near(5, walled.world:raycast({ 0, 1, 0 }, { 50, 1, 0 }).distance, 1e-4)
    assert.near(4, walled.world:raycast({ 2.5, 5, 2.5 }, { 2.5, -5, 2.5 }).distance, 1e-4)
    assert.is_nil(testing.arena({ walls = false }).world:raycast({ 0, 1, 0 }, { 50, 1, 0 }))
  end)

  it("runs for a time, or until a state, an event or a condition", function()
    local arena, steps = testing.arena(), 0
    local agent = napper(arena)
    arena:run(0.5, function()
      steps = steps + 1
    end)
    assert.equal(30, steps)
    arena:run_until_state(agent, "yawn")
    assert.near(1, arena.world:time(), 0.04)
    assert.same({ "nap", "yawn", "look_around" }, arena:states(agent))
    napper(arena)
    assert.is_true(arena:run_until_event("yawned").data.loud)
    assert.equal(1, #arena:events("yawned", agent))
    assert.equal(
      "done",
      arena:run_until(function()
        return arena.world:time() > 3 and "done"
      end)
    )
  end)

  it("fails at the test's line, with the timeline", function()
    local arena = testing.arena()
    local agent = napper(arena)
    local message = failure(function()
      arena:run_until_state(agent, "chase", 2)
    end)
    assert.matches(
      "^[^\n]*testing_spec.lua:%d+: waited 2 s for agent 1.* to enter 'chase'",
      message
    )
    assert.matches("0%.02 s  agent 1[^\n]*nap entered.*event yawned.*look_around entered", message)
    assert.matches("in 'look_around', not 'nap'", failure(arena.expect_state, arena, agent, "nap"))
    assert.matches("1 'yawned' events, not 2", failure(arena.expect_events, arena, "yawned", 2))
    assert.matches("is 3 from", failure(arena.expect_near, arena, agent, { 3, 0, 0 }))
    assert.matches("could not spawn", failure(arena.spawn, arena, nil, { position = { 0, 99, 0 } }))
  end)

  it("fails on an error in a script, unless that is allowed", function()
    local faulty = ai.action(function()
      error "no such spell"
    end)
    local strict, lenient = testing.arena(), testing.arena { allow_errors = true }
    strict:spawn(faulty)
    lenient:spawn(faulty)
    assert.matches("no such spell", failure(strict.run, strict, 1))
    lenient:run(1)
    lenient:expect_events("error", 1)
  end)

  it("names a mistake", function()
    local arena = testing.arena()
    assert.matches("size", failure(testing.arena, { sise = 3 }))
    assert.matches(
      "cannot go with level",
      failure(testing.arena, { level = arena.world.level, size = 3 })
    )
    assert.matches("seconds must be", failure(arena.run, arena))
    assert.matches("it takes an agent", failure(arena.run_until_state, arena, "chase"))
  end)
end)
