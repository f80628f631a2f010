local skitter = require "skitter"
local space = require "support.space"

local S = space.metres
local at = S.at

local function all_stopped(agents)
  for _, agent in ipairs(agents) do
    if agent:move_status() == "moving" then
      return false
    end
  end
  return true
end

local function worst_overlap(agents)
  local worst = 0
  for i, a in ipairs(agents) do
    for j = i + 1, #agents do
      worst = math.max(worst, a:radius() + agents[j]:radius() - a:distance_to(agents[j]))
    end
  end
  return worst
end

---Runs until all have stopped, and gives the deepest overlap on the way.
local function run_crowd(arena, agents, within, each)
  local worst = 0
  arena:run_until(function()
    if each then
      each()
    end
    worst = math.max(worst, worst_overlap(agents))
    return all_stopped(agents)
  end, within)
  return worst
end

local function two_crowds(door, each, options)
  local boxes = { { -0.25, -15, 0.25, -door / 2 }, { -0.25, door / 2, 0.25, 15 } }
  local arena, goals = S.arena { boxes = boxes, threads = options and options.threads }, {}
  for i = 0, 2 * each - 1 do
    local side, place = i % 2 * 2 - 1, math.floor(i / 2)
    local rows = each > 20 and 15 or 5
    local x, y = 4 + 1.5 * math.floor(place / rows), 1.5 * (place % rows - (rows - 1) / 2)
    local agent = arena:spawn(nil, { position = at(side * x, y), facing = at(-side, 0) })
    goals[agent] = at(-side * x, y)
    agent:go_to(goals[agent])
  end
  return arena, arena.world:agents(), goals
end

describe("avoidance", function()
  it("lets two pass head on without touching or much delay", function()
    local arena = S.arena()
    local a = arena:spawn(nil, { position = at(-6, 0) })
    local b = arena:spawn(nil, { position = at(6, 0), facing = at(-1, 0) })
    a:go_to(at(6, 0))
    b:go_to(at(-6, 0))
    assert.equal(0, run_crowd(arena, { a, b }, 12 / 3 + 0.6))
    arena:expect_near(a, at(6, 0))
    arena:expect_near(b, at(-6, 0))
  end)

  it("goes round one who stands in the way, and leaves it where it is", function()
    local arena = S.arena()
    local walker, idler = arena:spawn(nil, { position = at(-5, 0) }), arena:spawn()
    walker:go_to(at(5, 0))
    assert.equal(0, run_crowd(arena, { walker, idler }, 4.2))
    arena:expect_near(walker, at(5, 0))
    arena:expect_near(idler, at(0, 0), 0.001)
  end)

  it("takes a ring of agents across its middle", function()
    local arena, goals = S.arena(), {}
    for i = 1, 24 do
      local start = at(math.cos(i * math.pi / 12), math.sin(i * math.pi / 12)) * 9
      goals[i] = -start
      arena:spawn(nil, { position = start, facing = -start }):go_to(-start)
    end
    local agents = arena.world:agents()
    assert.is_true(run_crowd(arena, agents, 16) < 0.03)
    for i, agent in ipairs(agents) do
      arena:expect_near(agent, goals[i], 0.5)
    end
  end)

  it("parts agents that begin on one spot", function()
    local arena = S.arena()
    for _ = 1, 12 do
      arena:spawn()
    end
    arena:run(3)
    assert.is_true(worst_overlap(arena.world:agents()) < 0.03)
  end)

  for _, door in ipairs { 1.2, 2, 3 } do
    it(("gets two crowds through a doorway %g m wide"):format(door), function()
      local arena, agents, goals = two_crowds(door, 15)
      local overlap = run_crowd(arena, agents, 60, function()
        -- One that has arrived may be nudged afterwards.
        for _, agent in ipairs(agents) do
          if goals[agent] and agent:move_status() ~= "moving" then
            assert.equal("arrived", agent:move_status())
            arena:expect_near(agent, goals[agent], agent:radius())
            goals[agent] = nil
          end
        end
      end)
      assert(overlap < 0.03, "bodies overlapped by " .. overlap)
    end)
  end

  it("settles twenty round one goal, without shaking", function()
    local arena, random = S.arena(), space.random(3)
    for _ = 1, 20 do
      arena:spawn(nil, { position = at(random(-12, -4), random(-12, 12)) }):go_to(at(5, 0))
    end
    local agents = arena.world:agents()
    run_crowd(arena, agents, 15)
    arena:run(1)
    arena:run(2, function()
      for _, agent in ipairs(agents) do
        assert.equal(0, S.speed(agent))
      end
    end)
    for _, agent in ipairs(agents) do
      assert.equal("arrived", agent:move_status())
      arena:expect_near(agent, at(5, 0), 3.5)
    end
    assert.is_true(worst_overlap(agents) < 0.03)
  end)
end)

describe("a crowd", function()
  it("moves the same on two threads as on one", function()
    local one, these = two_crowds(3, 100)
    local two, those = two_crowds(3, 100, { threads = 2 })
    one.world:step(400)
    two.world:step(400)
    assert.is_true(S.speed(these[1]) > 0 or these[1]:distance_to(at(-4, -10.5)) > 1)
    for i, agent in ipairs(these) do
      assert.same({ agent:position():unpack() }, { those[i]:position():unpack() })
    end
  end)

  it("is planned under a budget that starves nobody", function()
    local level = skitter.level()
    level:add_box { min = { -1, -1, -1 }, max = { 101, 0, 101 } }
    for x = 2, 98, 4 do
      for y = 2, 98, 4 do
        level:add_box { min = { x, 0, y + x % 3 }, max = { x + 1, 2, y + x % 3 + 1 } }
      end
    end
    local world = skitter.world { level = level }
    for i = 0, 1999 do
      world:spawn(nil, { position = { i % 25 * 4 + 0.5, 0, math.floor(i / 25) * 0.5 } })
    end

    -- Everyone asks for a new far route on every step, the earliest first.
    local agents, served, counts = world:agents(), {}, { [0] = 0 }
    for step = 1, 120 do
      for _, agent in ipairs(agents) do
        agent:go_to { step % 2 * 100, 0, 100 }
      end
      world:step()
      counts[step] = counts[step - 1]
      for i, agent in ipairs(agents) do
        if not served[i] and agent:path() then
          served[i], counts[step] = true, counts[step] + 1
        end
      end
      if counts[step] == #agents then
        break
      end
    end
    assert.is_true(counts[1] > 0 and counts[1] < #agents / 2)
    assert.equal(#agents, counts[#counts])
  end)
end)
