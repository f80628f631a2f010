local ai = require "skitter.ai"
local course = require "spec.support.course"
local skitter = require "skitter"
local yards = require "spec.support.yards"

local FALLER, PIT = { falls = true }, { "pit", 10, 4, 16, 16 }

-- Steps, and gives the types of an agent's events.
local function events_of(me, steps, each_step)
  local types = {}
  for _ = 1, steps or 180 do
    if each_step then
      each_step()
    end
    me.world:step()
    for event in me.world:events() do
      types[#types + 1] = event.agent == me and event.type or nil
    end
  end
  return table.concat(types, " ")
end

-- The speed of a push that dies away, at 10 m/s^2, in some metres.
local function push_for(metres)
  return math.sqrt(20 * metres)
end

for _, form in ipairs(yards.FORMS) do
  describe("a body that falls, " .. form.name, function()
    local function pushed(patches, metres, body, way)
      local yard = form.make(patches)
      local me = yard.spawn(8, 10, body or FALLER)
      me:push((way or yard.at(1, 0)) * push_for(metres))
      return events_of(me), yard, me
    end

    it("goes in when a push takes its middle over the edge, and not before", function()
      assert.equal("fell", (pushed({ PIT }, 2.15)))
      assert.equal("fell", (pushed({ PIT }, 5)))
      local events, _, me = pushed({ PIT }, 1.85)
      assert.equal("", events)
      assert.near(9.6, me:position().x, 0.02)
      events, _, me = pushed({ PIT }, 5, {})
      assert.equal("", events)
      assert.near(9.6, me:position().x, 0.02)
    end)

    it("goes in aslant, along a wall, and from a toss", function()
      local at = form.make({}).at
      assert.equal("fell", (pushed({ PIT }, 5, nil, at(0.5, 0.866))))
      assert.equal("fell", (pushed({ PIT, { "wall", 2, 11, 12, 12 } }, 6, nil, at(0.8, 0.6))))
      assert.equal("fell", (pushed({ PIT }, 3, nil, at(1, 0, 0.4))))
    end)

    it("is stopped by a wall, or barred ground, before the pit", function()
      local wall, water = { "wall", 9, 4, 10, 16 }, { "water", 9, 4, 10, 16 }
      for _, patch in ipairs { wall, water } do
        local events, _, me = pushed(
          { patch, PIT },
          50,
          { falls = true, costs = { water = false } }
        )
        assert.equal("", events)
        assert.near(8.6, me:position().x, 0.02)
      end
    end)

    it("never walks in, and is never shoved in", function()
      local yard = form.make { PIT }
      local me = yard.spawn(9.6, 10, FALLER)
      for i = 1, 12 do
        yard.spawn(5 + i % 4, 8.5 + i / 4, FALLER):move(yard.at(1, 0), { speed = 9 })
      end
      assert.equal(
        "",
        events_of(me, 120, function()
          me:move(yard.at(1, 0.1), { speed = 9 })
          me:push(yard.at(0.1, 0))
        end)
      )
      for _, each in ipairs(yard.world:agents()) do
        assert.equal("floor", each:grounded())
      end
    end)

    it("rests there, with no orders and no more events, until it is teleported", function()
      local yard = form.make { PIT }
      local me = yard.spawn(8, 10, FALLER)
      me:go_to(yard.at(9, 15), { speed = 0.1 })
      me:push(yard.at(push_for(3), 0))
      assert.equal("fell", events_of(me))
      assert.equal("unreachable", me:move_status())
      local place = me:position()
      me:go_to(yard.at(2, 2))
      me:push(yard.at(-20, 0))
      assert.equal("", events_of(me, 1200))
      assert.same({ place, 0, "air" }, { me:position(), me:velocity():length(), me:grounded() })
      assert.not_equal("moving", me:move_status())
      me:teleport(yard.at(8, 10))
      me:go_to(yard.at(2, 2))
      assert.equal("arrived", (course.travel(me)))
    end)

    it("tells its own tree", function()
      local yard = form.make { PIT }
      local tree = ai.priority {
        ai.on(
          "fell",
          ai.action(function(me)
            me.memory.where = me:message("fell").position
          end)
        ),
        ai.wait(9),
      }
      local me = yard.spawn(8, 10, FALLER, ai.behaviour { tree = tree })
      me:push(yard.at(push_for(3), 0))
      yard.world:step(180)
      assert.is_true(me.memory.where.x > 10)
    end)

    it("goes on alike from a save made at any step", function()
      local yard, twin = form.make { PIT }, form.make { PIT }
      yard.spawn(9, 10, FALLER):push(yard.at(push_for(1.5), 0))
      for _ = 1, 30 do
        assert(twin.world:restore(yard.world:save()))
        yard.world:step(3)
        twin.world:step(3)
        assert.equal(yard.world:hash(), twin.world:hash())
      end
      assert.equal("air", twin.world:agents()[1]:grounded())
    end)
  end)
end

describe("a body that falls, in 2D,", function()
  local function world_of(row)
    local level = skitter.grid_level({ row, row, row }, { cell = 16, pits = "~" })
    return skitter.world { level = level }
  end

  local function spawn(world, body)
    return assert(world:spawn(nil, { position = { 24, 24 }, body = body or FALLER }))
  end

  it("stays in a narrow pit however hard it is pushed, and stops at a wall beyond", function()
    for row, farthest in pairs { ["...~..."] = 64, ["...~~#."] = 80 - 6 } do
      local me = spawn(world_of(row))
      me:push { 3000, 0 }
      assert.equal("fell", events_of(me))
      assert.is_true(me:position().x > farthest - 3 and me:position().x <= farthest)
      assert.equal(0, me:position().z)
    end
  end)

  it("is not knocked off the map", function()
    local me = spawn(world_of "...~...")
    me:push { -300, 0 }
    assert.equal("", events_of(me))
    assert.near(6.4, me:position().x, 0.2)
  end)

  it("is in no one's way", function()
    local world = world_of "...~~~."
    local me = spawn(world)
    me:push { 16 * push_for(1.6), 0 }
    assert.equal("fell", events_of(me))
    local other = assert(world:spawn(nil, { position = { 41, 8 }, facing = { 0, 1 } }))
    other:go_to { 41, 40 }
    course.travel(other, 5, function()
      assert.near(41, other:position().x, 0.01)
    end)
  end)

  it("falls when the tile under it becomes a pit, whoever drives it", function()
    for _, driver in ipairs { "skitter", "game", "fixed" } do
      local world = world_of "......."
      local me = spawn(world, { falls = true, driver = driver })
      world:step(5)
      world:set_tile({ 24, 24 }, "pit")
      assert.equal("fell", events_of(me))
      assert.same({ 24, 24 }, { me:position():xy() })
    end
  end)

  it("falls once when the game's physics puts it over a pit, or carries out a push", function()
    local me, x = spawn(world_of "...~~..", { falls = true, driver = "game" }), 24
    local function slide()
      x = x + 1
      me:set_position { x, 24 }
    end
    assert.equal("", events_of(me, 23, slide))
    assert.equal("fell", events_of(me, 50, slide))

    me:teleport { 24, 24 }
    me:push { 16 * push_for(2), 0 }
    assert.equal(
      "fell",
      events_of(me, 120, function()
        me:set_position(me:position() + me:desired_velocity() / 60)
      end)
    )
  end)
end)

describe("a body that falls, in 3D,", function()
  local function knocked_off(below, body)
    local level = skitter.level { terrain = { lava = "Lava" } }
    level:add_box { min = { 0, -1, 0 }, max = { 4, 4, 4 } }
    level:add_box { min = { -10, -1, -10 }, max = { 20, 0, 20 }, layer = below }
    local world = skitter.world { level = level }
    local me = assert(world:spawn(nil, { position = { 3, 4, 2 }, body = body }))
    me:push { push_for(1.1), 0, 0 }
    return events_of(me), me
  end

  it("lands on floor below a ledge, and carries on", function()
    local events, me = knocked_off(nil, FALLER)
    assert.same({ "landed", 0 }, { events, me:position().y })
    me:go_to { 10, 0, 10 }
    assert.equal("arrived", (course.travel(me)))
  end)

  it("has fallen if it comes down on what is barred to it", function()
    local events, me = knocked_off("Lava", { falls = true, costs = { lava = false } })
    assert.same({ "fell", "lava" }, { events, me:terrain() })
  end)
end)
