-- The stock states for combat.
local ai = require "skitter.ai"
local side = require "spec.support.side"
local skitter = require "skitter"
local testing = require "skitter.testing"

local SENSES = { sight = { range = 60, fov = 360 } }
local ALL_ROUND = { fov = 360, range = math.huge }
local ORIGIN = { 0, 0, 0 }

local function box(x0, z0, x1, z1, height, bottom)
  return { min = { x0, bottom or 0, z0 }, max = { x1, height or 3, z1 } }
end

local function spawn(arena, tree, position, body)
  return arena:spawn(tree, { position = position, senses = SENSES, body = body })
end

local function bearing(agent, centre)
  local offset = agent:position() - centre
  return math.deg(skitter.math.atan2(agent.world.view and offset.y or offset.z, offset.x)) % 360
end

local function in_order_round(agents, centre)
  local sorted = { (table.unpack or unpack)(agents) }
  table.sort(sorted, function(a, b)
    return bearing(a, centre) < bearing(b, centre)
  end)
  return sorted
end

local function widest_gap(agents, centre)
  local sorted, widest = in_order_round(agents, centre), 0
  for i, agent in ipairs(sorted) do
    widest =
      math.max(widest, (bearing(sorted[i % #sorted + 1], centre) - bearing(agent, centre)) % 360)
  end
  return widest
end

local function pack(arena, tree, count)
  local agents = {}
  for i = 1, count do
    agents[i] = spawn(arena, tree, { -12 - i % 2, 0, i - count / 2 })
  end
  return agents
end

describe("ai.surround", function()
  it(
    "spreads six evenly, in the order that they came, and keeps round a target that moves",
    function()
      local arena = testing.arena { player = ORIGIN }
      local agents = pack(arena, ai.surround { distance = 3 }, 6)
      local before = in_order_round(agents, ORIGIN)
      arena:run(10, function()
        for _, agent in ipairs(agents) do
          assert.is_true(agent:distance_to(ORIGIN) > 2)
        end
      end)
      assert.is_true(widest_gap(agents, ORIGIN) < 76)
      local after, neighbour = in_order_round(agents, ORIGIN), {}
      for i, agent in ipairs(before) do
        neighbour[agent] = before[i % 6 + 1]
      end
      for i, agent in ipairs(after) do
        assert.are.equal(neighbour[agent].id, after[i % 6 + 1].id)
        assert.near(3, agent:distance_to(ORIGIN), 0.45)
        assert.are_not.equal("moving", agent:move_status())
      end
      arena.player:teleport { 8, 0, 6 }
      arena:run(8)
      assert.is_true(widest_gap(agents, arena.player) < 90)
    end
  )

  it("fits a wall, a corridor and a crowd", function()
    for _, case in ipairs {
      { 5, { box(1, -20, 2, 20) } },
      { 4, { box(-9, 1.5, 9, 2), box(-9, -2, 9, -1.5) } },
      { 30, {} },
    } do
      local arena = testing.arena { player = ORIGIN, boxes = case[2] }
      local agents = pack(arena, ai.surround { distance = 3 }, case[1])
      for _, agent in ipairs(agents) do
        agent:set_target(arena.player)
        agent:set_senses { forget = math.huge }
      end
      arena:run(25)
      for i, agent in ipairs(agents) do
        assert.is_true(agent:can_see(arena.player, ALL_ROUND))
        assert.is_true(agent:distance_to(ORIGIN) > 2 and agent:distance_to(ORIGIN) < 6)
        for k = 1, i - 1 do
          assert.is_true(agent:distance_to(agents[k]) > 0.75)
        end
      end
    end
  end)

  it("lets two at once attack, and all in turn, with the same hash after a restore", function()
    local arena = testing.arena { player = ORIGIN }
    local tree = ai.priority { ai.token("melee", 2, ai.attack), ai.surround }
    local agents = pack(arena, tree, 6)
    arena:run(30, function()
      local attacking = 0
      for _, agent in ipairs(agents) do
        attacking = attacking + (agent:in_state "attack" and 1 or 0)
      end
      assert.is_true(attacking <= 2)
    end)
    for _, agent in ipairs(agents) do
      assert.is_true(#arena:events("hit", agent) >= 3)
    end
    local world, save = arena.world, arena.world:save()
    world:step(300)
    local hash = world:hash()
    assert(world:restore(save))
    world:step(300)
    assert.are.equal(hash, world:hash())
  end)

  it("takes both sides in a side view", function()
    local arena, at =
      side.stage { "#                  #", "#ab       p        #", "####################" }
    local player = arena.world:add_target { position = at.p, radius = 6, height = 14 }
    local senses, tree = { sight = { range = 400, fov = 360 } }, ai.surround { distance = 40 }
    local a = arena:spawn(tree, { position = at.a, body = side.body(), senses = senses })
    local b = arena:spawn(tree, { position = at.b, body = side.body(), senses = senses })
    arena:run(8)
    assert.near(80, a:distance_to(b), 13)
    assert.near(40, a:distance_to(player), 7)
  end)
end)

describe("ai.keep_distance", function()
  it("backs off, closes in, and strafes", function()
    local arena = testing.arena { player = ORIGIN }
    local me = spawn(arena, ai.keep_distance { min = 6, max = 9 }, { 1.5, 0, 0 })
    arena:run(3)
    local walked = 0
    arena:run(10, function()
      assert.is_true(me:distance_to(ORIGIN) > 5.8 and me:distance_to(ORIGIN) < 9.2)
      assert.is_true(me:gaze():dot(-me:position():normalized()) > 0.9)
      walked = walked + me:velocity():length() / 60
    end)
    assert.is_true(walked > 5)
    arena.player:teleport { -15, 0, -15 }
    arena:run(9)
    assert.is_true(me:distance_to(arena.player) < 9.2)
  end)

  it("makes an archer of whose 1,000 arrows none hits a wall or a friend", function()
    local boxes = {}
    for i = 0, 24 do
      local x, z = i % 5 * 5 - 9, math.floor(i / 5) * 5 - 9
      boxes[#boxes + 1] = box(x, z, x + 1.2, z + 1.2)
    end
    local arena = testing.arena { player = { -1.5, 0, -1 }, boxes = boxes }
    local arrows = 0
    local function shoot(me)
      if me:sees_target() and me:can_shoot(me:target(), { radius = 0.1 }) then
        local reach = me:eye() + me:aim(me:target(), { speed = 25 })
        local hit = me.world:raycast(me:eye(), reach, { radius = 0.1, entities = true })
        assert.are.equal(arena.player, hit.entity)
        arrows = arrows + 1
      end
    end
    local tree = ai.parallel {
      ai.keep_distance { min = 6, max = 12 },
      ai.loop(ai.sequence { ai.wait(0.25), ai.action(shoot) }),
    }
    for _, me in ipairs(pack(arena, tree, 5)) do
      me:set_senses { forget = math.huge }
      me:set_target(arena.player)
    end
    arena:run_until(function()
      return arrows >= 1000
    end, 75)
  end)
end)

describe("ai.take_cover", function()
  local PILLARS = { box(3, -1, 4, 1), box(3, 6, 4, 8) }

  it("shares out cover, and moves when that is turned", function()
    local arena = testing.arena { player = { -6, 0, 0 }, boxes = PILLARS }
    local one, other =
      spawn(arena, ai.take_cover(), { 0, 0, 0.5 }), spawn(arena, ai.take_cover(), { 0, 0, -0.5 })
    for _, post in ipairs { { -6, 0, 0 }, { 14, 0, 1 }, { 3.5, 0, -9 } } do
      arena.player:teleport(post)
      arena:run(7)
      for _, agent in ipairs { one, other } do
        arena:expect_state(agent, "take_cover")
        assert.is_true(agent:hidden_from(arena.player))
        assert.are.equal("arrived", agent:move_status())
      end
      assert.is_true(one:distance_to(other) > 1)
    end
  end)

  it("peeks round a pillar, and over a low wall", function()
    for _, case in ipairs { { PILLARS }, { { box(3, -4, 3.5, 4, 1.2) }, { crouch = 0.9 } } } do
      local arena = testing.arena { player = { -6, 0, 0 }, boxes = case[1] }
      local me, hidden = spawn(arena, ai.take_cover { peek = 2 }, { 4.5, 0, 2 }, case[2]), 0
      for _ = 1, 3 do
        arena:run_until_event("peek", 8)
        assert.is_true(me:can_see(arena.player))
      end
      arena:run(10, function()
        hidden = hidden + (me:hidden_from(arena.player) and 1 or 0)
      end)
      assert.is_true(hidden > 240)
      assert.are.equal(case[2] ~= nil, #arena:events "crouch" > 2)
    end
  end)

  it("fails in the open, and stands up when it ends", function()
    local arena = testing.arena { player = ORIGIN }
    local me = spawn(arena, ai.take_cover(), { 5, 0, 0 }, { crouch = 1 })
    arena:run(0.3)
    assert.are.equal("no_cover", me:failure())
    local duck = ai.state {
      name = "duck",
      enter = function(self)
        self:crouch()
      end,
    }
    local ducker = spawn(
      arena,
      ai.sequence { ai.optional(ai.timeout(1, duck)), ai.wait(9) },
      { 9, 0, 0 },
      { crouch = 1 }
    )
    arena:run(0.5)
    assert.are.equal(1, ducker:height())
    arena:run(1)
    assert.is_false(ducker:crouching())
  end)

  it("spreads a crowd's queries over steps", function()
    local arena = testing.arena { player = { -6, 0, 0 }, boxes = { box(3, -15, 4, 15) } }
    for i = 0, 99 do
      spawn(arena, ai.take_cover { from = arena.player }, { i % 4 - 2, 0, math.floor(i / 4) - 12 })
    end
    arena.world:step()
    assert.is_true(#arena.world:claims() > 0 and #arena.world:claims() < 40)
    arena:run(0.5)
    for _, agent in ipairs(arena.world:agents()) do
      assert.is_true(#agent:last_query() > 0)
    end
  end)
end)

describe("ai.flank", function()
  it("comes from behind, and out of the target's cone", function()
    local arena = testing.arena { player = ORIGIN }
    local me, in_front =
      spawn(arena, ai.sequence { ai.sees_target, ai.flank, ai.wait(99) }, { 10, 0, 0 }), 0
    arena:run_until(function()
      local is_close = me:distance_to(ORIGIN) < 4.5
      in_front = in_front + (is_close and me:position():normalized().x > 0.6 and 1 or 0)
      return me:position().x < 0 and not me:in_state "flank"
    end, 20)
    assert.are.equal(0, in_front)
    assert.is_true(me:position().x < -2 and me:distance_to(ORIGIN) < 4)
  end)

  it("keeps behind a wall, and fails if the target's back is to one", function()
    local arena = testing.arena { player = ORIGIN, boxes = { box(-1, 3, 9, 3.5) } }
    local me = spawn(arena, ai.sequence { ai.sees_target, ai.flank, ai.wait(99) }, { 11, 0, 2 })
    arena:run_until(function()
      local x = me:position().x
      assert.is_true(x > 8 or x < 0 or me:hidden_from(arena.player))
      return x < 0 and not me:in_state "flank"
    end, 20)
    assert.are.equal(arena.player, me:target())

    arena = testing.arena {
      player = ORIGIN,
      boxes = { box(-5, -5, -0.5, 5), box(-1, 1, 5, 2), box(-1, -2, 5, -1) },
    }
    me = spawn(arena, ai.flank(), { 10, 0, 0 })
    arena:run(0.5)
    assert.are.equal("no_flank", me:failure())
  end)
end)

describe("ai.ambush", function()
  local function walk_to(arena, point)
    local player = arena.player
    arena:run_until(function()
      player:set_position(player:position() + (point - player:position()):normalized() * (1.5 / 60))
      return #arena:events "hit" + #arena:events "missed" > 0
    end, 20)
  end

  it("waits on the ceiling, and drops on one who passes beneath", function()
    local arena =
      testing.arena { size = 24, player = { -11, 0, 0 }, boxes = { box(-12, -12, 12, 12, 5, 4) } }
    local body = { crawl = true, radius = 0.35, height = 0.7 }
    local me = arena:spawn(ai.ambush(), { position = { 6, 0, 0 }, body = body })
    arena:run(12)
    assert.are.equal("ceiling", me:grounded())
    arena:expect_events("ambush", 0)
    walk_to(arena, skitter.vec(11, 0, 0))
    arena:expect_events("ambush", 1)
    arena:expect_events("hit", 1)
  end)

  it("hides a walker round a corner, from where it leaps", function()
    local arena = testing.arena { player = { -10, 0, 0 }, boxes = { box(0, 1, 2, 6) } }
    local me = spawn(arena, ai.ambush(), { 3, 0, 0 })
    arena:run(8)
    assert.is_true(me:hidden_from(arena.player))
    walk_to(arena, skitter.vec(15, 0, 0))
    arena:expect_events("hit", 1)
  end)
end)

describe("ai.follow", function()
  it("keeps formation, files through a door, and forms up again", function()
    local arena =
      testing.arena { size = 60, boxes = { box(0, 0.7, 0.5, 30), box(0, -30, 0.5, -0.7) } }
    local leader = arena:spawn(nil, { position = { -24, 0, 0 } })
    local offsets, squad = { { -1.5, 0, 2 }, { -1.5, 0, -2 }, { -3, 0, 0 } }, {}
    for i, offset in ipairs(offsets) do
      squad[i] =
        spawn(arena, ai.follow { leader = leader, offset = offset }, leader:position() + offset)
    end
    local function expect_formation(within, turn)
      for i, offset in ipairs(offsets) do
        arena:expect_near(squad[i], leader:position() + (turn and turn(offset) or offset), within)
      end
    end
    leader:go_to { 26, 0, 0 }
    arena:run(5)
    expect_formation(0.5)
    arena:run(11)
    expect_formation(0.6)
    arena:run(3)
    leader:go_to { 26, 0, 15 }
    arena:run(10)
    expect_formation(0.5, function(offset)
      return { -offset[3], 0, offset[1] }
    end)
    arena:expect_events("stuck", 0)
    leader:remove()
    arena:run(0.3)
    assert.are.equal("no_leader", squad[1]:failure())
  end)
end)
