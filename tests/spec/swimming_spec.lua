-- Water and swimmers, with answers worked out on paper.
local side = require "spec.support.side"
local skitter = require "skitter"
local testing = require "skitter.testing"

---A river from x = -5 to 5 between level banks. Its surface is 0.2 m below them.
local function river(depth)
  local level = skitter.level()
  level:add_box { min = { -15, -6, -8 }, max = { -5, 0, 8 } }
  level:add_box { min = { 5, -6, -8 }, max = { 15, 0, 8 } }
  level:add_box { min = { -5, -6, -8 }, max = { 5, -depth, 8 } }
  local arena = testing.arena { level = level }
  local water = arena.world:add_area { min = { -5, -6, -8 }, max = { 5, -0.2, 8 }, water = true }
  return arena, water
end

---Gives how its move ends, and what it was on in turn.
local function travel(arena, agent, goal, each)
  local surfaces = { agent:grounded() }
  assert(agent:go_to(goal))
  arena:run_until(function()
    if each then
      each(agent:position())
    end
    if agent:grounded() ~= surfaces[#surfaces] then
      surfaces[#surfaces + 1] = agent:grounded()
    end
    return agent:move_status() ~= "moving"
  end)
  return agent:move_status() .. ": " .. table.concat(surfaces, " ")
end

describe("water", function()
  it("is waded only by bodies that are taller than it is deep", function()
    local world = river(1.5).world
    local function crosses(height)
      local body = { height = height, climb = 0.4, drop = 3 }
      return world:find_path({ -8, 0, 0 }, { 0, -1.5, 0 }, { body = body }) ~= nil
    end
    assert.same({ true, false }, { crosses(1.8), crosses(1) })
  end)

  it("keeps out a flier that cannot swim", function()
    local world = river(5).world
    assert.is_true(world:nearest({ 0, -1, 0 }, { body = { fly = true } }).y > -0.61)
    assert.near(-1, world:nearest({ 0, -1, 0 }, { body = { fly = true, swim = true } }).y, 1e-3)
  end)
end)

describe("a body that only swims", function()
  it("goes round a bend from one body of water to another, and never leaves them", function()
    local arena = testing.arena { size = 40 }
    arena.world:add_area { min = { -10, 0, 0 }, max = { 0, 4, 3 }, water = true }
    arena.world:add_area { min = { 0, 0, 0 }, max = { 3, 4, 12 }, water = true }
    local fish = arena:spawn(nil, { position = { -9, 1, 1 }, body = { swim = "only" } })
    local function check(at)
      assert.is_true((at.x > -0.02 or at.z < 3.02) and at.y < 3.62 and at.z > -0.02)
    end
    local path = arena.world:find_path(fish, { 1, 1, 11 })
    assert.same({ "swim", "water" }, { path[2].move, path[2].surface })
    assert.near(1.015, path.length / (math.sqrt(81 + 4) + math.sqrt(1 + 64)), 0.017)
    assert.equal("arrived: water", travel(arena, fish, { 1, 1, 11 }, check))
    assert.equal("unreachable: water", travel(arena, fish, { -9, 0, 11 }, check))
    fish:push { -30, 30, 0 }
    arena:run(2, function()
      check(fish:position())
      check(arena.world:random_point { near = fish, radius = 9 })
    end)
    assert.is_nil((arena.world:spawn(nil, { position = { -9, 0, 11 }, body = { swim = "only" } })))
  end)
end)

describe("a body that also swims", function()
  it("crosses a river, dives, and walks out", function()
    local arena = river(5)
    local otter = arena:spawn(nil, { position = { -10, 0, 0 }, body = { swim = true } })
    assert.equal("arrived: floor water floor", travel(arena, otter, { 10, 0, 3 }))
    arena:expect_near(otter, { 10, 0, 3 })
    assert.equal("arrived: floor water", travel(arena, otter, { 0, -4, 0 }))
    arena:expect_near(otter, { 0, -4, 0 }, 0.2)
    assert.equal("arrived: water floor", travel(arena, otter, { -12, 0, -5 }))
    assert.equal("unreachable: floor", travel(arena, otter, { -30, 0, 0 }))
  end)

  it("is the same after a restore, and falls when the water is drained", function()
    local arena, water = river(5)
    local otter = arena:spawn(nil, { position = { 0, -2, 0 }, body = { swim = true } })
    otter:go_to { 10, 0, 0 }
    arena:run(0.5)
    local restored = river(5).world
    assert(restored:restore(arena.world:save()))
    restored:step(300)
    arena.world:step(300)
    assert.equal(arena.world:hash(), restored:hash())

    assert.equal("arrived: floor water", travel(arena, otter, { 0, -3, 0 }))
    water:remove()
    arena:run(2)
    arena:expect_near(otter, { 0, -5, 0 }, 0.5)
  end)

  it("crosses water from above, which others cannot", function()
    local level = skitter.grid_level({ "..........", ".........." }, { cell = 1 })
    local arena = testing.arena { level = level }
    arena.world:add_area { min = { 3, -1 }, max = { 7, 3 }, water = true }
    assert.is_nil((arena.world:find_path({ 1, 1 }, { 9, 1 })))
    local otter = arena:spawn(nil, { position = { 1, 1 }, body = { swim = true } })
    assert.equal("arrived: floor water floor", travel(arena, otter, { 9, 1 }))
  end)

  it("crosses a pool from the side", function()
    local pool = "###......###"
    local arena, at = side.stage { "............", ".a........b.", pool, pool, "############" }
    arena.world:add_area { min = { 48, 34 }, max = { 144, 64 }, water = true }
    local otter = arena:spawn(nil, { position = at.a, body = side.body { swim = true } })
    arena:run(0.1)
    assert.equal("arrived: floor water floor", travel(arena, otter, at.b))
  end)
end)
