-- What a charge hits, and what a straight move bumps into.
local ai = require "skitter.ai"
local skitter = require "skitter"
local testing = require "skitter.testing"

local function charger(arena, options, think_rate)
  local tree = ai.sequence { ai.optional(ai.charge { windup = 0 }), ai.wait(math.huge) }
  options.position = options.position or { -6, 0, 0 }
  local agent = arena:spawn(ai.behaviour { tree = tree, think_rate = think_rate }, options)
  agent:set_target(arena.player)
  return agent
end

local function outcome(arena, agent)
  arena:run(3)
  return { #arena:events "hit", #arena:events "bumped", agent:failure() }
end

describe("a charge", function()
  local BARRIERS = {
    door = { 0, 3 },
    fence = { 0, 0.7 },
    ["gate that hangs over a gap"] = { 1.2, 3 },
  }
  for name, span in pairs(BARRIERS) do
    it("does not hit through a " .. name .. " that appears in its way", function()
      for _, think_rate in ipairs { 60, 4 } do
        local arena = testing.arena { size = 16, player = { 0.5, 0, 0 } }
        local agent = charger(arena, {}, think_rate)
        arena:run(20 / 60)
        arena.world:add_obstacle { min = { 0, span[1], -8 }, max = { 0.1, span[2], 8 } }
        assert.same({ 0, 1, "blocked" }, outcome(arena, agent))
      end
    end)
  end

  it("does not hit through a pane that it sees through", function()
    for _, thickness in ipairs { 0, 0.05 } do
      local pane = { min = { 0, 0, -8 }, max = { thickness, 3, 8 }, layer = "glass" }
      local arena = testing.arena { size = 16, player = { 0.3, 0, 0 }, boxes = { pane } }
      local agent = charger(arena, { senses = { sight = { layers = { "default" } } } })
      assert.same({ 0, 1, "blocked" }, outcome(arena, agent))
      assert.is_true(agent:sees_target())
    end
  end)

  it("hits a target with its back to a wall, or up a step", function()
    for _, case in ipairs {
      { player = { 0.6, 0, 0 }, boxes = { { min = { 1, 0, -8 }, max = { 2, 3, 8 } } } },
      { player = { 0.4, 0.3, 0 }, boxes = { { min = { 0, 0, -8 }, max = { 8, 0.3, 8 } } } },
    } do
      case.size = 16
      local arena = testing.arena(case)
      assert.equal(1, outcome(arena, charger(arena, {}))[1])
    end
  end)

  it("stops at a cliff, with no bump", function()
    local level = skitter.level()
    level:add_box { min = { -8, -5, -4 }, max = { 0, 0, 4 } }
    level:add_box { min = { 3, -5, -4 }, max = { 8, 0, 4 } }
    local arena = testing.arena { level = level, player = { 5, 0, 1 } }
    local agent = charger(arena, {})
    assert.same({ 0, 0, "blocked" }, outcome(arena, agent))
    assert.near(-0.4, agent:position().x, 0.3)
  end)
end)

describe("a straight move", function()
  local function box(x0, y0, z0, x1, y1, z1)
    return { min = { x0, y0, z0 }, max = { x1, y1, z1 } }
  end

  -- The floor ends at x = 4.
  local function bumps(body, boxes, add_more)
    local level = skitter.level()
    level:add_box(box(-6, -3, -5, 4, 0, 5))
    for _, solid in ipairs(boxes) do
      level:add_box(solid)
    end
    if add_more then
      add_more(level)
    end
    local arena = testing.arena { level = level }
    local agent = arena:spawn(nil, { position = { -3, 0, 0 }, body = body })
    agent:move({ 1, 0, 0 }, { speed = 6 })
    arena:run(2.5)
    assert.equal("blocked", agent:move_status())
    return #arena:events "bumped"
  end

  local function add_ramp(level)
    level:add_mesh {
      vertices = { 0, 0, -5, 0, 0, 5, 4, 3, 5, 4, 3, -5, 4, 0, 5, 4, 0, -5 },
      indices = { 1, 2, 3, 1, 3, 4, 4, 3, 5, 4, 5, 6 },
    }
  end

  for _, body in ipairs {
    {},
    { radius = 0.2, height = 0.6, climb = 0.1 },
    { radius = 1, height = 4 },
  } do
    local radius, height = body.radius or 0.4, body.height or 1.8

    it("bumps into no ledge, at radius " .. radius, function()
      assert.equal(0, bumps(body, {}))
      assert.equal(0, bumps(body, { box(-6, 0, radius + 0.1, 4, 5, 5) }))
      assert.equal(0, bumps(body, {}, add_ramp))
    end)

    it("bumps into a wall, a high step, a beam and a narrow gap, at radius " .. radius, function()
      assert.equal(1, bumps(body, { box(2, 0, -5, 3, 5, 5) }))
      assert.equal(1, bumps(body, { box(1, 0, -5, 4, (body.climb or 0.5) + 0.25, 5) }))
      assert.equal(1, bumps(body, { box(1, 0.8 * height, -5, 2, 5, 5) }))
      local half = 0.6 * radius
      assert.equal(1, bumps(body, { box(1, 0, -5, 2, 5, -half), box(1, 0, half, 2, 5, 5) }))
    end)
  end

  it("bumps into no pit of a 2D level", function()
    local level = skitter.grid_level({ "#######", "#...~.#", "#...~.#", "#######" }, { pits = "~" })
    local arena = testing.arena { level = level }
    local agent = arena:spawn(nil, { position = { 2, 2 } })
    for bumped, way in ipairs { 1, -1 } do
      agent:move { way, 0 }
      arena:run(2)
      assert.equal("blocked", agent:move_status())
      arena:expect_events("bumped", bumped - 1)
    end
  end)
end)
