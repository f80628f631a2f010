-- The stock states and enemies, seen from the side.
local Platformer = require "spec.support.platformer"
local ai = require "skitter.ai"
local side = require "spec.support.side"

local ALL_SEEING = { sight = { range = 600, fov = 360 } }
local JUMPER = { jump = { height = 40, distance = 64 }, drop = 100 }
local LEDGES = { "..............", "..............", "...a....b....c", ".##########.##" }

local function spawn(arena, tree, position, body)
  return arena:spawn(tree, { position = position, body = side.body(body), senses = ALL_SEEING })
end

local function add_player(arena, position)
  return arena.world:add_target { position = position, radius = 5, height = 14 }
end

local function on_sight(state)
  return ai.sequence { ai.wait(0.2), state, ai.wait(100) }
end

-- Counts how often an agent turns round, and notes how far it goes each way.
local function track(agent)
  local seen = { turns = 0, left = math.huge, right = -math.huge }
  local facing
  return seen,
    function()
      local x = agent:position().x
      seen.left, seen.right = math.min(seen.left, x), math.max(seen.right, x)
      seen.turns = seen.turns + (facing and facing * agent:facing().x < 0 and 1 or 0)
      facing = agent:facing().x
    end
end

describe("from the side", function()
  it("patrol paces its own platform, from a ledge to a wall", function()
    local arena, at = side.stage { "..........", "...a...#..", ".#########" }
    local seen, each = track(spawn(arena, ai.patrol {}, at.a, JUMPER))
    arena:run(12, each)
    assert.near(16, seen.left, 1)
    assert.near(112 - 6, seen.right, 1)
    assert.near(8, seen.turns, 1)
    arena:expect_events("jump", 0)
  end)

  it("patrol sets out the way that it faces, and paces a platform that it falls to", function()
    local arena, at = side.stage { "...a...", ".#####.", ".......", "#######" }
    for _, way in ipairs { -1, 1 } do
      local options = { position = at.a, body = side.body(), facing = { way, 0 } }
      local agent = arena:spawn(ai.patrol {}, options)
      arena:run(0.3)
      assert.is_true((agent:position().x - at.a.x) * way > 5)
      agent:teleport { 56, 48 }
      local seen, each = track(agent)
      arena:run(6, each)
      assert.is_true(seen.left < 10 and seen.right > 100)
    end
  end)

  it("patrol takes a crawler round and round its block", function()
    local arena, at = side.stage { "......", "..a...", "..##..", "......", "......", "######" }
    local agent, surfaces =
      spawn(arena, ai.patrol {}, at.a, { radius = 4, height = 6, crawl = true }), {}
    arena:run(12, function()
      surfaces[#surfaces + 1] = agent:grounded() ~= surfaces[#surfaces] and agent:grounded() or nil
    end)
    assert.matches("^" .. ("floor wall ceiling wall "):rep(2), table.concat(surfaces, " "))
  end)

  it("chase goes to where a jumping player will land, with no dithering", function()
    local arena, at = side.stage {
      "....................",
      "....................",
      "....................",
      "..........====......",
      "a......b.........c..",
      "####################",
    }
    local player = add_player(arena, at.b)
    local agent = spawn(arena, on_sight(ai.chase), at.a, JUMPER)
    local seen, each = track(agent)
    local gravity, began = arena.world.gravity:length(), arena.world:time()
    local seconds = 2 * math.sqrt(2 * 24 / gravity)
    arena:run(5, function()
      local time = arena.world:time() - began
      local flight = time % seconds
      player:set_position {
        math.min(at.b.x + 30 * time, at.c.x),
        80 - gravity * flight * (seconds - flight) / 2,
      }
      each()
    end)
    assert.equal(0, seen.turns)
    arena:expect_events("jump", 0)
    assert.is_true(seen.right > 140)
  end)

  it("chase jumps after a player who stands on another platform", function()
    local arena, at = side.stage(LEDGES)
    add_player(arena, at.c)
    local agent = spawn(arena, on_sight(ai.chase { within = 12 }), at.a, JUMPER)
    assert.equal("success", arena:run_until_end(agent, "chase"))
    arena:expect_events("jump", 1)
  end)

  it("charge hits, and stops at a ledge", function()
    local arena, at = side.stage(LEDGES)
    add_player(arena, at.b)
    local agent = spawn(arena, on_sight(ai.charge { overshoot = 200 }), at.a, JUMPER)
    assert.same({ "failure", "blocked" }, { arena:run_until_end(agent, "charge") })
    arena:expect_near(agent, { 176, 48 }, 1)
    arena:expect_events("hit", 1)
    arena:expect_events("bumped", 0)
  end)

  it("charge sets off at a player who is above it", function()
    local arena, at =
      side.stage { "......b...", ".....===..", "..........", ".a........", "##########" }
    add_player(arena, at.b)
    local agent = spawn(arena, on_sight(ai.charge), at.a)
    assert.equal("success", arena:run_until_end(agent, "charge"))
    arena:expect_events("hit", 0)
  end)

  it("retreat_on_spline backs off and turns", function()
    local arena, at = side.stage(LEDGES)
    local player = add_player(arena, at.b + { 20, 0 })
    local retreat = ai.retreat_on_spline { turn_radius = 24, look_after = 1 }
    local agent = spawn(arena, on_sight(retreat), at.b)
    assert.equal("success", arena:run_until_end(agent, "retreat_on_spline"))
    arena:expect_near(agent, at.b - { 48, 0 }, 2)
    assert.equal(0, agent:angle_to(player))
  end)

  it("flee leaves its platform when it has to", function()
    local arena, at =
      side.stage { "...............", "...............", "b.a............", "####.####.#####" }
    add_player(arena, at.b)
    local agent = spawn(arena, on_sight(ai.flee { distance = 170 }), at.a, JUMPER)
    assert.equal("success", arena:run_until_end(agent, "flee"))
    arena:expect_events("jump", 2)
  end)

  for _, name in ipairs { "ghoul", "guard", "leaper", "sentry", "stalker", "swarm" } do
    it(("the %s lives in a cave, and keeps out of its walls"):format(name), function()
      local map = Platformer.cave(4, 40, 24)
      local arena = require("skitter.testing").arena { level = map.level }
      local agents = {}
      for i = 1, 6 do
        local position = arena.world:random_point {}
        agents[i] = arena:spawn(("scripts/enemies/%s.lua"):format(name), { position = position })
      end
      local player, moved = add_player(arena, arena.world:random_point {}), 0
      for round = 1, 12 do
        player:teleport(
          arena.world:random_point { near = agents[round % 6 + 1], radius = 80 } or player
        )
        arena:run(3, function()
          for _, agent in ipairs(agents) do
            local middle = agent:position() + agent:up() * agent:radius()
            assert.not_equal("wall", arena.world:tile(middle))
            moved = moved + agent:velocity():length() / 60
          end
        end)
      end
      assert.equal(name ~= "sentry", moved > 1000)
      arena:expect_events("stuck", 0)
    end)
  end

  it("wander and search stay within their radius", function()
    local arena, at = side.stage { "..........a..........", "#####################" }
    for _, state in ipairs {
      ai.wander { radius = 48, pause = 0 },
      ai.search { radius = 48, duration = 30 },
    } do
      local seen, each = track(spawn(arena, state, at.a))
      arena:run(25, each)
      assert.is_true(seen.left >= at.a.x - 49 and seen.right <= at.a.x + 49)
      assert.is_true(seen.right - seen.left > 48)
    end
  end)
end)
