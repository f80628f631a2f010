local space = require "support.space"

local SENTRY, GUARD = "scripts/enemies/sentry.lua", "scripts/enemies/guard.lua"

for _, S in ipairs(space.all) do
  local at, metre = S.at, S.metre
  local CLOSET = { { 10, 10, 11, 15 }, { 10, 10, 15, 11 } }
  local ROUTE = { at(-12, -12), at(-6, -12) }

  local function spawn_guard(arena)
    return arena:spawn(GUARD, { position = ROUTE[1], memory = { route = ROUTE } })
  end

  local function run_until_near(arena, agent, point, metres, within)
    arena:run_until(function()
      return S.distance(agent, point) < metres
    end, within)
  end

  describe("the sentry " .. S.name, function()
    it("sweeps, turns red, tracks, and goes back to its sweep", function()
      local arena = S.arena { player = { 13, 13 }, boxes = CLOSET }
      local sentry = arena:spawn(SENTRY)
      arena:run(7)
      arena:expect_state(sentry, "look_around")
      assert.equal("white", sentry.memory.light)

      arena.player:teleport(at(4, -7))
      assert.equal("red", arena:run_until_event("light", 6).data.colour)
      assert.equal("red", sentry.memory.light)
      for degrees = -60, -200, -1 do
        arena.player:set_position(at(math.cos(math.rad(degrees)), math.sin(math.rad(degrees))) * 8)
        arena:run(1 / 60)
      end
      assert.is_true(space.degrees_between(sentry:gaze(), arena.player:position()) < 3)
      arena:expect_near(sentry, at(0, 0), 1e-3)

      arena.player:teleport(at(13, 13))
      assert.equal("white", arena:run_until_event("light", 2.2).data.colour)
      arena:run(1.5)
      arena:expect_state(sentry, "look_around")
      arena:expect_near(sentry:facing(), S.direction(1, 0), 0.01)
      arena:expect_events("light", 2)
    end)

    it("calls the guards within its range to the player", function()
      local arena = S.arena { size = 80, player = { 9, 0 } }
      arena:spawn(SENTRY)
      local near = arena:spawn(GUARD, { position = at(-20, 5), facing = at(-1, 0) })
      local far =
        arena:spawn(GUARD, { position = at(-38, 38), memory = { route = { at(-38, 38) } } })
      arena:run_until_state(near, "investigate", 0.2)
      assert.equal(near, arena:run_until_event("hit", 12).agent)
      arena:expect_state(far, "patrol")
    end)
  end)

  describe("the guard " .. S.name, function()
    it("investigates a noise, searches, and returns to its round", function()
      local arena = S.arena()
      local guard = spawn_guard(arena)
      arena:run(1)
      arena.world:noise { position = at(4, 2), radius = 30 * metre }
      arena:run_until_state(guard, "search", 8)
      arena:expect_near(guard, at(4, 2), 1.6 * metre)
      arena:run_until_state(guard, "patrol", 6.1)
      run_until_near(arena, guard, ROUTE[1], 0.1, 20)
      assert.same(
        { "round", "patrol", "suspicious", "investigate", "search", "round", "patrol" },
        arena:states(guard)
      )
    end)

    it("turns to a newer noise", function()
      local arena = S.arena()
      local guard = spawn_guard(arena)
      arena.world:noise { position = at(8, -12), radius = 30 * metre }
      arena:run(2)
      arena.world:noise { position = at(-12, 5), radius = 30 * metre }
      arena:run_until_state(guard, "search", 8)
      arena:expect_near(guard, at(-12, 5), 1.6 * metre)
    end)

    it("chases on sight, strikes once a second, and searches where the trail ends", function()
      local arena = S.arena { player = { 0, -10 }, boxes = CLOSET }
      local guard = spawn_guard(arena)
      local first = arena:run_until_event("hit", 5)
      assert.equal(arena.player, first.data.target)
      assert.near(1, arena:run_until_event("hit").time - first.time, 0.1)
      arena.player:teleport(at(9, -8))
      arena:run(1.1)
      arena.player:teleport(at(13, 13))
      arena:run_until_state(guard, "search", 6)
      arena:expect_near(guard, at(9, -8), 1.6 * metre)
      arena:run_until_state(guard, "patrol", 6.1)
    end)

    it("watches a player whom it cannot reach", function()
      local arena = S.arena { player = { 0, -12 }, boxes = { { -4, -15, -3.8, 15, 0.9 } } }
      local guard = spawn_guard(arena)
      arena:run(5)
      assert.is_true(guard:sees_target())
      assert.is_true(#arena:states(guard) < 30)
      arena:expect_events("hit", 0)
    end)

    it("finds a round of its own", function()
      local arena = S.arena()
      local guard = arena:spawn(GUARD)
      arena:run_until(function()
        return S.distance(guard, at(0, 0)) > 3
      end)
      arena:expect_state(guard, "patrol")
    end)
  end)

  describe("the ghoul " .. S.name, function()
    it("charges, curves back, charges again, and flees when hurt", function()
      local arena = S.arena { player = { 0, 0 } }
      local ghoul = arena:spawn("scripts/enemies/ghoul.lua", { position = at(-9, 1) })
      arena:run_until_event("hit", 2)
      arena:run_until_state(ghoul, "retreat_on_spline", 1)
      arena:run_until_event("hit", 9)
      ghoul.memory.hp = 10
      assert.equal("success", (arena:run_until_end(ghoul, "flee", 5)))
    end)
  end)
end
