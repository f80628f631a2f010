local ai = require "skitter.ai"
local space = require "support.space"

for _, S in ipairs(space.all) do
  local at, metre = S.at, S.metre

  local function watcher(arena, senses)
    return arena:spawn(nil, { senses = senses })
  end

  local function sees_at(arena, agent, x, y)
    arena.player:teleport(at(x, y))
    arena:run(1 / 60)
    return agent:sees_target()
  end

  describe("sight " .. S.name, function()
    it("is range, then cone, then a clear ray, as worked out on paper", function()
      local arena = S.arena { player = { 0, 9 }, boxes = { { 4, -1, 5, 1 } } }
      local range = 10 * metre
      local agent = watcher(arena, { sight = { range = range, keep_range = range, fov = 100 } })
      local random, seen = space.random(1), 0
      for _ = 1, 2000 do
        local x, y = random(-4, 13), random(-13, 13)
        local distance = math.sqrt(x * x + y * y)
        local in_shadow = x > 4 and math.abs(y) / x < 1 / 4
        local wanted = distance < 10 and x / distance > math.cos(math.rad(50)) and not in_shadow
        assert.equal(wanted, sees_at(arena, agent, x, y))
        assert.equal(wanted, agent:can_see(arena.player))
        seen = seen + (wanted and 1 or 0)
      end
      assert.is_true(seen > 200)
    end)

    it("looks from the eye, over a low wall", function()
      local arena = S.arena { player = { 8, 0 }, boxes = { { 1, -5, 2, 5, 1.2 } } }
      local tall = watcher(arena)
      local short = watcher(arena, { sight = { eye_height = 0.5 * metre } })
      assert.is_true(tall:can_see(arena.player))
      assert.is_false(short:can_see(arena.player))
    end)

    it("is blocked only by the chosen layers", function()
      local arena = S.arena { player = { 8, 0 }, boxes = { { 3, -5, 4, 5, 3, "glass" } } }
      assert.is_false(watcher(arena):can_see(arena.player))
      assert.is_true(watcher(arena, { sight = { layers = { "default" } } }):can_see(arena.player))
    end)

    it("lets can_see use another range and cone", function()
      local arena = S.arena { player = { -8, 0 } }
      local agent = watcher(arena)
      assert.is_false(agent:can_see(arena.player))
      assert.is_true(agent:can_see(arena.player, { fov = 360 }))
      assert.is_false(agent:can_see(arena.player, { fov = 360, range = 7 * metre }))
    end)

    it("tells once of seeing and once of losing", function()
      local arena = S.arena { player = { 5, 0 } }
      local agent = watcher(arena)
      local seen = arena:run_until_event("seen", 0.02)
      assert.is_true(seen.agent == agent and seen.data.target == arena.player)
      arena:run(1)
      arena.player:teleport(at(-5, 0))
      assert.equal(arena.player, arena:run_until_event("lost", 0.02).data.target)
      arena:run(6)
      arena:expect_events("seen", 1)
      arena:expect_events("lost", 1)
    end)

    it("keeps sight farther than it gains it", function()
      local arena = S.arena { player = { -1, 0 } }
      local agent = watcher(arena, { sight = { range = 10 * metre } })
      for _, case in ipairs { { 11, false }, { 9.9, true }, { 11.9, true }, { 12.1, false } } do
        assert.equal(case[2], sees_at(arena, agent, case[1], 0))
      end
      assert.is_false(sees_at(arena, agent, 11, 0))
    end)

    it("fills an awareness over time, and lets it drain", function()
      local arena = S.arena { player = { 5, 0 } }
      local agent = watcher(arena, { sight = { awareness = 2 } })
      arena:run(1)
      assert.near(0.5, agent:awareness(), 0.01)
      assert.is_nil(agent:target())
      arena.player:teleport(at(-5, 0))
      arena:run(0.5)
      assert.near(0.25, agent:awareness(), 0.01)
      arena.player:teleport(at(5, 0))
      assert.near(3, arena:run_until_event("seen").time, 0.04)
    end)

    it("is not blinded by a crowd of other teams out of its cone", function()
      local arena = S.arena { player = { 12, 0 } }
      for i = 1, 40 do
        arena.world:add_target { position = at(0.5, 2 + i / 10) }
      end
      local agent = watcher(arena)
      arena:run(0.1)
      assert.equal(arena.player, agent:target())
    end)

    it("is not blinded by a crowd of other teams behind a wall", function()
      local arena = S.arena { player = { 12, 0 }, boxes = { { 2, 0.5, 2.5, 5 } } }
      for i = 1, 40 do
        arena.world:add_target { position = at(4 + i / 10, 3) }
      end
      local agent = watcher(arena)
      arena:run(0.5)
      assert.equal(arena.player, agent:target())
    end)

    it("takes at most a tenth of a second in a horde", function()
      local arena = S.arena { player = { -5, 0 } }
      for _ = 1, 3000 do
        arena.world:spawn(nil, { body = { driver = "fixed" } })
      end
      arena.world:step(7)
      arena.player:teleport(at(5, 0))
      arena.world:step(6)
      for _, agent in ipairs(arena.world:agents()) do
        assert(agent:sees_target())
      end
    end)
  end)

  describe("the target " .. S.name, function()
    it("is the nearest seen entity of another team", function()
      local arena = S.arena { player = { 9, 0 } }
      local agent = watcher(arena)
      arena.world:add_target { position = at(-1, 0) }
      local ally = arena.world:add_target { position = at(2, 0), team = "enemy" }
      arena:run(0.1)
      assert.equal(arena.player, agent:target())
      local rival = arena:spawn(nil, { position = at(5, 1), team = "wolves" })
      arena:run(0.1)
      assert.equal(rival, agent:target())
      ally:set_team "traitors"
      arena:run(0.1)
      assert.equal(ally, agent:target())
      ally:remove()
      arena:run(0.1)
      assert.equal(rival, agent:target())
    end)

    it("is dropped when it joins the agent's team", function()
      local arena = S.arena { player = { 9, 0 } }
      local agent = watcher(arena)
      arena:run(0.1)
      arena.player:set_team "enemy"
      arena:run(0.1)
      assert.is_nil(agent:target())
    end)

    it("is remembered where it was last seen, until it is forgotten", function()
      local arena = S.arena { player = { 5, 1 } }
      local agent = watcher(arena, { forget = 2 })
      arena:run(1)
      arena.player:teleport(at(-5, 0))
      arena:run(1.9)
      local place, age = agent:last_seen()
      assert.equal(arena.player, agent:target())
      arena:expect_near(place, at(5, 1), 1e-3)
      assert.near(1.9, age, 0.02)
      arena:run(0.2)
      assert.is_nil(agent:target())
      assert.is_nil(agent:last_seen())
    end)

    it("can be set by hand, which a nearer one does not undo, and cleared", function()
      local arena = S.arena { player = { 3, 0 } }
      local agent, other = watcher(arena), arena.world:add_target { position = at(-9, 0) }
      agent:set_target(other)
      arena:run(1)
      assert.equal(other, agent:target())
      arena:expect_near(agent:last_seen(), at(-9, 0))
      agent:set_target(nil)
      assert.is_nil(agent:target())
      arena:run(0.1)
      assert.equal(arena.player, agent:target())
    end)
  end)

  describe("hearing " .. S.name, function()
    it("needs both the noise's radius and the hearer's range, and may pass walls", function()
      local arena = S.arena { player = { 8, 0 }, boxes = { { 3, -15, 4, 15 } } }
      local keen = watcher(arena)
      watcher(arena, { hearing = { range = 7 * metre } })
      arena.world:noise { position = at(8, 0), radius = 7.9 * metre, through_walls = true }
      arena.world:noise { position = at(-20, 0), radius = 19 * metre }
      arena:expect_events("heard", 0)
      local noise = { position = at(8, 0), radius = 8.1 * metre, source = arena.player }
      arena.world:noise(noise)
      arena:expect_events("heard", 0)
      noise.through_walls = true
      arena.world:noise(noise)
      arena:expect_events("heard", 1)
      local heard = arena:events("heard")[1]
      assert.is_true(heard.agent == keen and heard.data.source == arena.player)
      arena:expect_near(heard.data.position, at(8, 0))
      arena:expect_near(keen:last_heard(), at(8, 0))
    end)

    it("is told by senses(), with all else that was set", function()
      local sight = { range = 8, keep_range = 9, fov = 60, eye_height = 1, awareness = 0.5 }
      sight.layers = { "default" }
      local senses = { sight = sight, hearing = { range = 4 }, forget = 2 }
      assert.same(senses, watcher(S.arena(), senses):senses())
    end)

    it("sends the hearer a message, and not the source", function()
      local arena = S.arena()
      local tree =
        ai.priority { ai.on("heard", ai.named("startled", ai.wait(1))), ai.look_around() }
      local hearer, source = arena:spawn(tree), arena:spawn(tree, { position = at(3, 0) })
      arena.world:noise { position = source, radius = 10 * metre, source = source }
      arena:run(0.1)
      arena:expect_state(hearer, "startled")
      arena:expect_state(source, "look_around")
    end)
  end)
end
