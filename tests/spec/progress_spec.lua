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
