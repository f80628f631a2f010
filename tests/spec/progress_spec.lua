local skitter = require "skitter"

local ACROBAT = { jump = { height = 1.2, distance = 3 }, crawl = true }

local function new_world()
  local level = skitter.level()
  level:add_box { min = { -40, -1, -20 }, max = { 0, 0, 20 } }
  level:add_box { min = { 2, -1, -20 }, max = { 40, 0, 20 } }
  return skitter.world { level = level }
end

describe("a bake's progress", function()
  local plain = new_world()
  local plain_counts = plain:prepare(ACROBAT)

  local function assert_bakes_as_usual(world)
    assert.same(plain_counts, world:prepare(ACROBAT))
    assert.is_true(plain.level:store_bakes() == world.level:store_bakes())
  end

  it("rises through the stages to 1, and changes nothing", function()
    local world, shares, stages = new_world(), {}, {}
    world:prepare(ACROBAT, {
      progress = function(share, stage)
        assert.is_true(share > (shares[#shares] or -1))
        shares[#shares + 1] = share
        stages[#stages + (stage == stages[#stages] and 0 or 1)] = stage
      end,
    })
    assert.same({ "floor", "links", "surfaces" }, stages)
    assert.same({ 0, 1 }, { shares[1], shares[#shares] })
    assert.is_true(#shares > 20 and #shares <= 102)
    assert_bakes_as_usual(world)
  end)

  it("is silent when there is nothing to bake", function()
    assert.same(plain_counts, plain:prepare(ACROBAT, { progress = error }))
  end)

  for _, last in ipairs { "floor", "links", "surfaces" } do
    it("can cancel during " .. last, function()
      local world, refusals = new_world(), 0
      local function progress(share, stage)
        local goes_on = stage ~= last or (stage == "surfaces" and share < 0.6)
        refusals = refusals + (goes_on and 0 or 1)
        return goes_on
      end
      local counts, reason = world:prepare(ACROBAT, { progress = progress })
      assert.same({ nil, "cancelled", 1 }, { counts, reason, refusals })
      assert_bakes_as_usual(world)
    end)
  end

  it("raises the callback's own error once the core has returned", function()
    local world, thrown = new_world(), {}
    local _, caught = pcall(world.prepare, world, ACROBAT, {
      progress = function(share)
        return share < 0.7 or error(thrown)
      end,
    })
    assert.equal(thrown, caught)
    local yielding = coroutine.create(world.prepare)
    assert.is_false((coroutine.resume(yielding, world, ACROBAT, { progress = coroutine.yield })))
    assert_bakes_as_usual(world)
  end)

  it("refuses the world, and other bakes of its level, inside the callback", function()
    local world = new_world()
    local sibling = skitter.world { level = world.level }
    local target = world:add_target()
    local misuses = {
      function()
        world:step()
      end,
      function()
        world:close()
      end,
      function()
        world:spawn()
      end,
      function()
        target:position()
      end,
      function()
        sibling:prepare { radius = 1 }
      end,
      function()
        sibling:prepare(ACROBAT, { progress = print })
      end,
      function()
        world.level:load_bakes(plain.level:store_bakes())
      end,
    }
    local tried = 0
    world:prepare(ACROBAT, {
      progress = function()
        tried = tried + 1
        assert.error_matches(misuses[tried % #misuses + 1], "progress callback")
      end,
    })
    assert.is_true(tried >= #misuses)
    assert_bakes_as_usual(world)
  end)
end)

describe("a bake in the background", function()
  local ai = require "skitter.ai"
  local pieces = require "spec.support.pieces"
  local LEAPER = { jump = { height = 1.2, distance = 3 } }

  local function steps_until_ready(world, each)
    for step = 1, 2000 do
      world:step()
      for event in world:events() do
        if event.type == "ready" then
          return step, event.data.id
        end
      end
      if each then
        each()
      end
    end
  end

  it("is ready at one step, whatever is baked already, and gives the same mesh", function()
    local level = pieces.room(30, { { 3, 3, 1 } })
    local first, second = skitter.world { level = level }, skitter.world { level = level }
    local id = first:prepare(LEAPER, { background = true })
    local steps, ready = steps_until_ready(first)
    assert.equal(id, ready)
    assert.is_true(steps > 1)
    second:prepare(LEAPER, { background = true })
    assert.equal(steps, (steps_until_ready(second)))
    assert.equal(first:hash(), second:hash())
    local plain = skitter.world { level = pieces.room(30, { { 3, 3, 1 } }) }
    assert.same(plain:prepare(LEAPER), first:prepare(LEAPER))
    assert.equal(plain.level:store_bakes(), level:store_bakes())
  end)

  it("leaves an agent standing, seeing and thinking, and then starts its order", function()
    local world = skitter.world { level = pieces.room(30) }
    world:prepare(nil, { background = true })
    local player = world:add_target { position = { 6, 0, 0 } }
    assert.equal("off_mesh", select(2, world:spawn(nil, { position = { 0, 20, 0 } })))
    local chaser = ai.behaviour { tree = ai.when(ai.sees_target, ai.chase) }
    local agent = world:spawn(chaser, { position = { 0, 0.5, 0 } })
    local spider = world:spawn(nil, { position = { 0, 0, 5 } })
    spider:go_to { 5, 0, 5 }
    local copy
    steps_until_ready(world, function()
      assert.same(skitter.vec(0, 0, 0), agent:position())
      if not copy and agent:sees_target() then
        copy = skitter.world { level = pieces.room(30) }
        copy:spawn(chaser)
        assert(copy:restore(world:save()))
      end
    end)
    steps_until_ready(copy)
    assert.equal(world:hash(), copy:hash())
    world:step(200)
    assert.is_true(agent:distance_to(player) < 2)
    assert.equal("arrived", spider:move_status())
  end)

  it("is begun by a spawn in play on a large level, and waited for again in a rewind", function()
    local world = skitter.world { level = pieces.slab(200, 200) }
    local rewind = require("skitter.rewind").new(world)
    world:step(5)
    local body = { radius = 0.6, height = 1, crawl = true }
    local agent = world:spawn(ai.behaviour { tree = ai.wander }, { body = body })
    world:step(100)
    assert.same(skitter.vec(0, 0, 0), agent:position())
    local hash = world:hash()
    assert.is_not_nil(steps_until_ready(world))
    world:step(120)
    assert.is_true(agent:distance_to { 0, 0, 0 } > 0.1)
    assert(rewind:seek(105 / 60))
    assert.equal(hash, world:hash())
  end)

  it("bakes a level for pieces to come, and may be left unfinished", function()
    local world, room = skitter.world(), pieces.room(30)
    local empty = #room:store_bakes()
    world:prepare(LEAPER, { background = true, level = room })
    steps_until_ready(world)
    assert.is_true(#room:store_bakes() > empty)
    world:prepare({ crawl = true }, { background = true, level = room })
    world:step(2)
    world:close()
    assert.is_true(skitter.world({ level = room }):prepare({ crawl = true }).surface_nodes > 0)
  end)
end)
