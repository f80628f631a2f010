-- Spheres, entities, lines of fire and aiming, against geometry worked out on paper.
local ai = require "skitter.ai"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"
local testing = require "skitter.testing"

local ROWS = { "..........", "....#.....", "..........", "##########" }

describe("a cast", function()
  it("with a radius catches a corner that a ray passes", function()
    for _, view in ipairs { "top", "side" } do
      local world = skitter.world { level = skitter.grid_level(ROWS, { cell = 10, view = view }) }
      assert.is_nil(world:raycast({ 5, 7 }, { 95, 7 }, { radius = 2.9 }))
      local hit = world:raycast({ 5, 7 }, { 95, 7 }, { radius = 5 })
      assert.near(35 - 4, hit.distance, 0.01)
      assert.near(
        0,
        hit.position:distance { 40, 10, 0 } + hit.normal:distance { -0.8, -0.6, 0 },
        0.02
      )
    end
  end)

  it("meets a capsule, a disc or a box, but not the body that it starts in", function()
    local options = { entities = true, radius = 0.1 }
    for view, case in pairs {
      space = { 1.7, 4.6 },
      top = { 0.3, 4.6 },
      side = { -1.85, 4.6 - math.sqrt(0.0075) },
    } do
      local level = view ~= "space" and skitter.grid_level({ "." }, { view = view }) or nil
      local world = skitter.world { level = level }
      world:add_target { position = { 0, case[1], 0 } }
      local near = world:add_target { position = { 5, 0, 0 } }
      world:add_target { position = { 7, 0, 0 } }
      local hit = world:raycast({ 0, case[1], 0 }, { 9, case[1], 0 }, options)
      assert.equal(near, hit.entity)
      assert.near(case[2], hit.distance, 0.002)
      assert.is_nil(world:raycast({ 0, case[1], 0 }, { 9, case[1], 0 }))
      assert.is_nil(world:raycast({ 0, case[1], 0 }, { 4.4, case[1], 0 }, options))
    end
  end)
end)

describe("an agent", function()
  it("cannot shoot through a wall or a friend, but can through a foe", function()
    local arena = testing.arena { size = 60 }
    local archer, player = arena:spawn(nil), arena.world:add_target { position = { 10, 0, 0 } }
    local other = arena:spawn(nil, { position = { 5, 0, 0.6 } })
    assert.same(
      { true, false },
      { archer:can_shoot(player), archer:can_shoot(player, { radius = 0.25 }) }
    )
    other:set_team "folk"
    assert.is_true(archer:can_shoot(player, { radius = 0.25 }))
    arena.world:add_obstacle { min = { 10.3, 0, -2 }, max = { 11, 3, 2 } }
    assert.is_true(archer:can_shoot(player, { radius = 0.5 }))
    arena.world:add_obstacle { min = { 7, 0, -2 }, max = { 8, 3, -0.2 } }
    assert.same(
      { true, false },
      { archer:can_shoot(player), archer:can_shoot(player, { radius = 0.25 }) }
    )
  end)

  it("aims so that shot and target meet, if they can", function()
    local world = skitter.world()
    local archer, player, met = world:spawn(nil), world:add_target(), 0
    local function point(reach)
      return skitter.vec(archer:random() - 0.5, archer:random() - 0.5, archer:random() - 0.5)
        * reach
    end
    for i = 1, seeds(300) do
      player:set_position(point(60), point(20))
      local gravity, speed = i % 3 * 5, 5 + i % 20
      local shot = archer:aim(player, { speed = speed, gravity = gravity })
      local function offset(time)
        return player:position()
          + { 0, 0.9 + gravity * time * time / 2, 0 }
          + player:velocity() * time
          - archer:eye()
      end
      local soonest = 0.01
      while soonest < 20 and offset(soonest):length() > speed * soonest do
        soonest = soonest + 0.01
      end
      if soonest < 20 then
        met = met + 1
        assert.near(speed, shot:length(), 0.01)
        assert.is_true(
          offset(soonest):distance(shot * soonest) < 0.01 * (2 * speed + 20 + gravity * soonest)
        )
      elseif gravity > 0 then
        assert.is_nil(shot)
      end
    end
    assert.is_true(met > 100)
  end)

  it("puts no arrow that it can shoot into a wall", function()
    local map = require("spec.support.platformer").cave_rows(2, 40, 24)
    for _, view in ipairs { "top", "side" } do
      local world = skitter.world { level = skitter.grid_level(map, { view = view }) }
      local archer = world:spawn(nil, { position = world:random_point {} })
      local player, arrows = world:add_target(), 0
      while arrows < 500 do
        archer:teleport(world:random_point {})
        player:teleport(world:random_point {})
        if archer:distance_to(player) > 2 and archer:can_shoot(player, { radius = 0.1 }) then
          local flight = archer:aim(player, { speed = 100 })
          local hit =
            world:raycast(archer:eye(), archer:eye() + flight, { radius = 0.1, entities = true })
          assert.equal(player, hit.entity)
          arrows = arrows + 1
        end
      end
    end
  end)
end)

describe("attack", function()
  local function wound_up()
    local arena = testing.arena { size = 60 }
    local player = arena.world:add_target { position = { 8, 0, 0 } }
    local brute =
      arena:spawn(ai.when(ai.target_within(30), ai.attack { range = 2, windup = 0.5, recover = 1 }))
    local windup = arena:run_until_event "windup"
    assert.near(1.9, brute:distance_to(player), 0.11)
    return arena, player, brute, windup.time
  end

  it("closes in, winds up, hits and recovers", function()
    local arena, player, brute, began = wound_up()
    local hit = arena:run_until_event "hit"
    assert.equal(player, hit.data.target)
    assert.near(0.5, hit.time - began, 0.02)
    assert.equal("success", arena:run_until_end(brute, "attack"))
    assert.near(1.5, arena.world:time() - began, 0.04)
  end)

  it("misses one who has stepped back, or is now behind a door", function()
    local arena, player = wound_up()
    player:teleport { 10, 0, 0 }
    arena:run_until_event("missed", 0.6)
    arena = wound_up()
    arena.world:add_obstacle { min = { 7.2, 0, -3 }, max = { 7.3, 3, 3 } }
    arena:run_until_event("missed", 0.6)
    arena:expect_events("hit", 0)
  end)
end)
