-- Light, sound round corners, and what each agent knows, with answers worked out on paper.
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local hide_and_seek = require "spec.support.hide_and_seek"
local skitter = require "skitter"
local testing = require "skitter.testing"

local function open_floor(senses, tree)
  local arena = testing.arena { size = 100 }
  local guard = arena:spawn(tree, { position = { 0, 0, 0 }, senses = senses })
  return arena, guard, arena.world:add_target { position = { 10, 0, 0 } }
end

local function seconds_to_see(arena)
  local began = arena.world:time()
  arena:run_until_event "seen"
  return arena.world:time() - began
end

describe("visibility", function()
  it("scales the range", function()
    for visibility, range in pairs { [0.5] = 7.5, [1] = 15, [2] = 30 } do
      local arena, guard, player = open_floor()
      player:set_visibility(visibility)
      for _, case in ipairs { { range + 0.1, false }, { range - 0.1, true } } do
        player:teleport { case[1], 0, 0 }
        arena:run(0.1)
        assert.same({ case[2], case[2] }, { guard:sees_target(), guard:can_see(player) })
      end
      player:set_visibility(0)
      player:teleport { 0.5, 0, 0 }
      arena:run(0.1)
      assert.is_false(guard:sees_target())
    end
  end)

  it("scales the time, which may depend on the distance", function()
    local arena, _, player = open_floor { sight = { range = 40, awareness = 1 } }
    player:set_visibility(0.5)
    assert.near(2, seconds_to_see(arena), 0.04)
    arena = open_floor { sight = { range = 40, awareness = { near = 0.2, far = 2 } } }
    assert.near(0.2 + 1.8 * 10 / 40, seconds_to_see(arena), 0.04)
  end)

  it("is scaled by areas, which move with no bake", function()
    local arena, guard, player = open_floor()
    local world = arena.world
    local polygons = #world:polygons()
    local shadow =
      world:add_area { min = { 9, 0, -1 }, max = { 11, 2, 1 }, visibility = 0.5, name = "shadow" }
    player:set_visibility(0.8)
    arena:run(0.1)
    assert.near(0.4, select(2, player:visibility()), 1e-6)
    assert.same(
      { false, "shadow", polygons },
      { guard:sees_target(), player:terrain(), #world:polygons() }
    )
    shadow:move { 3, 0, 0 }
    arena:run(0.1)
    assert.is_true(guard:sees_target())

    local shy = { body = { costs = { shadow = false } } }
    assert.is_true(world:find_path({ 10, 0, 0 }, { 16, 0, 0 }, shy).length > 6.3)
    shadow:move { 0, 0, 5 }
    assert.near(6, world:find_path({ 10, 0, 0 }, { 16, 0, 0 }, shy).length, 0.01)
  end)

  it("is cut by smoke, and by cover for a crouching target", function()
    local arena, guard, player = open_floor()
    local smoke =
      arena.world:add_area { min = { 4, 0, -1 }, max = { 5, 3, 1 }, blocks_sight = true }
    assert.is_false(guard:can_see(player))
    assert.is_nil(arena.world:raycast({ 0, 1, 0 }, { 10, 1, 0 }))
    smoke:remove()
    arena.world:add_obstacle { min = { 9, 0, -1 }, max = { 9.4, 1.2, 1 } }
    assert.is_true(guard:can_see(player))
    player:set_height(1)
    assert.is_false(guard:can_see(player))
  end)
end)

describe("awareness", function()
  it("is slow from the corner of the eye, and makes an agent suspicious half way", function()
    local sight = { fov = 60, awareness = 0.5, peripheral = { fov = 200, range = 6 } }
    local arena, guard, player =
      open_floor({ sight = sight }, ai.on("suspicious", ai.named("puzzled", ai.wait(9))))
    player:teleport { 0, 0, 7 }
    arena:run(2)
    assert.equal(0, guard:awareness(player))
    player:teleport { 0, 0, 5 }
    local event = arena:run_until_event "suspicious"
    assert.near(2.75, event.time, 0.04)
    assert.same({ target = player, position = player:position() }, event.data)
    assert.near(0.75, seconds_to_see(arena), 0.04)
    arena:expect_state(guard, "puzzled")
    arena:expect_events("suspicious", 1)
  end)

  it("follows set_senses, which adds up and is kept by a save", function()
    local arena, guard = open_floor()
    guard:set_senses { sight = false }
    guard:set_senses { sight = { fov = 30, awareness = { near = 1, far = 2 } }, forget = 1 }
    arena:run(3)
    assert.is_nil(guard:target())
    assert(arena.world:restore(arena.world:save()))
    guard:set_senses { sight = { range = ai.metres(20) } }
    assert.same({ range = 20, fov = 30, awareness = { near = 1, far = 2 } }, guard:senses().sight)
    assert.near(1.5, seconds_to_see(arena), 0.04)
  end)
end)

describe("a noise", function()
  local ROOMS = { "....#....", "....#....", "....#....", ".........", "....#...." }

  local function heard_by(world, from, options)
    local listener = world:spawn(nil, { position = from, body = { driver = "fixed" } })
    world:noise(options)
    listener:remove()
    local event = world:events()()
    return event and event.data
  end

  for _, view in ipairs { "top", "side" } do
    it("goes round a wall, and comes from the doorway, seen from the " .. view, function()
      local world = skitter.world { level = skitter.grid_level(ROOMS, { cell = 16, view = view }) }
      local noise = { position = { 16, 16 }, radius = 160, kind = "shot", data = { 7 } }
      local heard, way = heard_by(world, { 128, 16 }, noise), 16 * (1 + 2 * math.sqrt(13))
      assert.near(1 - way / 160, heard.loudness, 0.02)
      assert.is_true(heard.direction:dot(skitter.vec(-3, 2, 0):normalized()) > 0.995)
      assert.same(
        { skitter.vec(16, 16, 0), "shot", { 7 } },
        { heard.position, heard.kind, heard.data }
      )
      noise.radius = 0.96 * way
      assert.is_nil(heard_by(world, { 128, 16 }, noise))

      noise.radius = math.huge
      world:set_tile({ 72, 56 }, "wall")
      assert.is_nil(heard_by(world, { 128, 16 }, noise))
      world:set_tile({ 72, 56 }, "pit")
      assert.equal(1, heard_by(world, { 128, 16 }, noise).loudness)
    end)
  end

  it("is sealed in by walls that touch at a corner, unless it goes through them", function()
    local world = skitter.world { level = skitter.grid_level { "...#", "..#.", ".#..", "#..." } }
    assert.is_nil(heard_by(world, { 3, 3 }, { position = { 0.5, 1 } }))
    assert.is_table(heard_by(world, { 3, 3 }, { position = { 0.5, 1 }, through_walls = true }))
  end)

  it("is stopped or muffled by a door, which does not stop its own", function()
    local world = skitter.world { level = skitter.grid_level(ROOMS) }
    local noise, way = { position = { 1, 1 }, radius = 20 }, 1 + 2 * math.sqrt(13)
    local door = world:add_obstacle { min = { 4.2, 3 }, max = { 4.8, 4 } }
    assert.is_nil(heard_by(world, { 8, 1 }, noise))
    assert.is_table(heard_by(world, { 8, 1 }, { position = { 4.5, 3.5 } }))
    assert.is_nil(heard_by(world, { 8, 1 }, { position = { 4.2, 3.5 } }))
    door:remove()
    world:add_obstacle { min = { 4.2, 3 }, max = { 4.8, 4 }, muffle = 6 }
    assert.near(1 - (way + 6) / 20, heard_by(world, { 8, 1 }, noise).loudness, 0.015)
    assert.near(
      1 - 13 / 20,
      heard_by(world, { 8, 3.5 }, { position = { 1, 3.5 }, radius = 20 }).loudness,
      1e-4
    )

    world:set_tile({ 4.5, 0.5 }, "floor")
    way = 1 + 2 * math.sqrt(9 + 2.5 ^ 2)
    assert.near(
      1 - way / 20,
      heard_by(world, { 8, 3.5 }, { position = { 1, 3.5 }, radius = 20 }).loudness,
      0.015
    )
  end)

  it("comes through a high window", function()
    local level = skitter.level()
    level:add_box { min = { -6, -1, -3 }, max = { 6, 0, 3 } }
    level:add_box { min = { -0.1, 0, -20 }, max = { 0.1, 3, 20 } }
    level:add_box { min = { -0.1, 4, -20 }, max = { 0.1, 20, 20 } }
    local heard = heard_by(
      skitter.world { level = level },
      { 4, 0, 0 },
      { position = { -4, 0, 0 }, radius = 15 }
    )
    assert.near(0.2 + 2 * math.sqrt(3.9 ^ 2 + 2.75 ^ 2), 15 * (1 - heard.loudness), 0.3)
    assert.is_true(heard.direction.y > 0.5)
  end)

  it("is remembered over a lesser one, for a while", function()
    local arena, guard = open_floor()
    arena.world:noise { position = { -20, 0, 0 }, radius = 50 }
    for _, case in ipairs { { 1, -20 }, { 4, -1 } } do
      arena:run(case[1])
      arena.world:noise { position = { -1, 0, 0 }, radius = 4 }
      assert.equal(case[2], guard:last_heard().x)
    end
  end)
end)

describe("an agent's knowledge", function()
  it("has everyone, and targets only the hostile", function()
    local arena, guard, player = open_floor()
    local world = arena.world
    for i = 1, 8 do
      world:add_target { position = { 1 + i / 2, 0, 0 }, team = "folk" }
    end
    world:set_attitude("enemy", "folk", "neutral")
    assert.same(
      { "neutral", "hostile" },
      { world:attitude("enemy", "folk"), world:attitude("folk", "enemy") }
    )
    arena:run(0.2)
    assert.same({ player, 9 }, { guard:target(), #guard:known() })
    assert.same({
      entity = player,
      attitude = "hostile",
      position = player:position(),
      velocity = skitter.vec(),
      age = 0,
      visible = true,
      sense = "sight",
    }, guard:known()[9])
    world:set_attitude("enemy", "player", "friendly")
    arena:run(0.1)
    assert.is_nil(guard:target())
    arena:expect_events("lost", 0)
  end)

  it("may be of its own team, if that is hostile to itself", function()
    local arena, guard = open_floor()
    local rival = arena:spawn(nil, { position = { 3, 0, 0 } })
    arena.world:set_attitude("enemy", "enemy", "hostile")
    arena:run(0.1)
    assert.equal(rival, guard:target())
  end)

  it("is passed on as it is, to friends within earshot, and then forgotten", function()
    local arena, guard, player = open_floor()
    local function listener(x, team)
      return arena:spawn(
        ai.on("reported", ai.named("told", ai.wait(9))),
        { position = { x, 0, 0 }, facing = { -1, 0, 0 }, team = team }
      )
    end
    local near, far, stranger = listener(-5), listener(-9), listener(-3, "folk")
    arena:run(0.1)
    player:teleport { 0, 0, 40 }
    arena:run(2)
    assert.same({ near }, guard:report(player, { radius = 7 }))
    arena:run(0.5)
    local known = near:known()[1]
    assert.same(
      { player, 10, "report", false },
      { known.entity, known.position.x, known.sense, known.visible }
    )
    assert.near(2.5, known.age, 0.03)
    assert.same({ player, 10, "told" }, { near:target(), near:last_seen().x, near:state() })
    assert.same(
      { target = player, position = known.position, source = guard },
      arena:events("reported")[1].data
    )
    assert.is_true(far:target() ~= player and stranger:target() ~= player)
    stranger:remove()
    arena:run(2.6)
    assert.same({ {}, {} }, { near:known(), guard:report(player) })
  end)

  it("is what choose_target picks from", function()
    local arena = testing.arena { size = 100, allow_errors = true }
    local boss = arena:spawn(ai.behaviour {
      memory = { threat = {} },
      choose_target = function(me, known)
        local best
        for _, each in ipairs(known) do
          best = (me.memory.threat[each.entity.id] or 0) > 0 and each.entity or best
        end
        return me.memory.answer or best
      end,
      tree = ai.look_at {},
    })
    arena.world:add_target { position = { 3, 0, 0 } }
    local sniper = arena.world:add_target { position = { -30, 0, 0 } }
    arena:run(0.2)
    assert.is_nil(boss:target())
    boss.memory.threat[sniper.id] = 5
    arena.world:noise { position = sniper, radius = 50, source = sniper }
    arena:run(0.1)
    assert.same({ sniper, false, -30 }, { boss:target(), boss:sees_target(), boss:last_seen().x })
    boss.memory.answer = "him"
    arena:run(0.1)
    assert.matches("in choose_target: .*it returned .*him", arena:events("error")[1].data.message)
    assert.equal(sniper, boss:target())
  end)
end)

describe("looking into things", function()
  it("investigate walks to a noise round a wall, and looks about", function()
    local arena = testing.arena { level = skitter.grid_level { "...#...", "...#...", "......." } }
    local guard =
      arena:spawn(ai.on("heard", ai.investigate { look = 2 }), { position = { 1, 0.5 } })
    arena.world:noise { position = { 6, 0.5 } }
    local looked_back = false
    arena:run(4, function()
      looked_back = looked_back or guard:distance_to { 6, 0.5 } < 0.6 and guard:gaze().x < -0.5
    end)
    assert.equal("success", arena:run_until_end(guard, "investigate"))
    assert.is_true(looked_back)
  end)

  it("investigate goes to where something was half seen", function()
    local arena, guard, player =
      open_floor({ sight = { awareness = 2 } }, ai.on("suspicious", ai.investigate {}))
    arena:run_until_event "suspicious"
    player:teleport { 0, 0, 45 }
    arena:run_until_end(guard, "investigate")
    arena:expect_near(guard, { 10, 0, 0 }, 0.6)
  end)

  it("search finds a hidden player twice as often as going about at random", function()
    local found = hide_and_seek.share_found(ai.search { duration = math.huge }, 40, 20)
    assert.is_true(found >= 2 * hide_and_seek.share_found(hide_and_seek.at_random(5), 40, 20))
  end)

  it("search takes a crawler over the ceiling", function()
    local level = skitter.level()
    level:add_box { min = { -5, -1, -5 }, max = { 5, 0, 5 } }
    level:add_box { min = { -5, 3, -5 }, max = { 5, 4, 5 } }
    level:add_box { min = { 5, -1, -5 }, max = { 6, 4, 5 } }
    local arena = testing.arena { level = level }
    local spider = arena:spawn(
      ai.search { duration = 30 },
      { body = { radius = 0.3, height = 0.5, crawl = true } }
    )
    arena:run_until(function()
      return spider:grounded() == "ceiling"
    end, 20)
  end)
end)

describe("all of that", function()
  local GUARD = ai.behaviour {
    name = "stealth_spec guard",
    senses = { sight = { range = 8, awareness = { near = 0.3, far = 2 }, peripheral = {} } },
    choose_target = function(_, known)
      return known[1].attitude == "hostile" and known[1] or nil
    end,
    tree = ai.priority {
      ai.when(
        ai.sees_target,
        ai.cooldown(
          1,
          ai.action(function(me)
            me:report(me:target())
          end)
        )
      ),
      ai.on("suspicious", ai.investigate {}),
      ai.on("heard", ai.search { duration = 3 }),
      ai.wander {},
    },
  }
  local LEVEL =
    skitter.grid_level { ".....#......", "..#..#..##..", "..#.........", ".....#......" }

  local function set_up()
    local world = skitter.world { level = LEVEL, seed = 3 }
    world:add_target { position = { 1, 1 } }
    for i = 1, 5 do
      world:spawn(GUARD, { position = { 2 * i + 1, 3.5 } })
    end
    world:add_area { min = { 0, 0 }, max = { 2, 4 }, visibility = 0.4 }
    world:add_area { min = { 3, 0 }, max = { 4, 1 }, blocks_sight = true }
    world:add_obstacle { min = { 7, 0 }, max = { 7.2, 1 }, muffle = 2 }
    return world
  end

  local function stir(world, step)
    local player = world:entity(1)
    player:set_position { 6 + 5.5 * skitter.math.sin(step / 70), 2.6 }
    world:fixture(2):move { 0.01, 0 }
    if step % 37 == 0 then
      player:set_visibility(step % 5 / 3)
      player:set_height(1 + step % 2)
      world:noise {
        position = player,
        radius = step % 13,
        source = player,
        kind = "step",
        data = { step },
      }
    elseif step % 53 == 0 then
      world:entity(3):report(player)
    elseif step % 101 == 0 then
      world:set_attitude("enemy", "player", step % 2 == 0 and "hostile" or "neutral")
      world:entity(2):set_senses { sight = { fov = step % 180 } }
    end
    world:step()
  end

  it("goes on alike from a save", function()
    local world, copy, types = set_up(), nil, {}
    for step = 1, 900 do
      if step % 38 == 1 then
        copy = skitter.world { level = LEVEL }
        assert(copy:restore(world:save()))
      end
      stir(world, step)
      stir(copy, step)
      assert.equal(world:hash(), copy:hash())
    end
    for event in world:events() do
      types[event.type] = true
    end
    assert.same(
      { true, true, true },
      { types.reported, types.suspicious, types.heard, types.error }
    )
  end)

  it("is rewound", function()
    local world, hashes = set_up(), {}
    local rewind = Rewind.new(world)
    for step = 1, 500 do
      stir(world, step)
      hashes[step] = world:hash()
    end
    for _, step in ipairs { 444, 76, 215 } do
      assert(rewind:seek(step / 60))
      assert.equal(hashes[step], world:hash())
    end
  end)
end)
