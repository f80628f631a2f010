local Physics = require "spec.support.physics"
local Rewind = require "skitter.rewind"
local skitter = require "skitter"

local OPEN = ("."):rep(30)

local function stage(options, rows, body)
  local level =
    skitter.grid_level(rows or { OPEN, OPEN, OPEN, OPEN, OPEN }, { cell = 32, pits = "~" })
  local self = { world = skitter.world { level = level }, physics = Physics.new() }
  self.agent = self.world:spawn(nil, { position = { 80, 80 }, body = body or { speed = 96 } })
  self.body = self.physics:body(80, 80, options)
  self.agent:attach(self.body)
  function self.run(seconds, fps)
    for _ = 1, math.floor(seconds * (fps or 60) + 0.5) do
      self.physics:update(1 / (fps or 60))
      self.world:update(1 / (fps or 60))
    end
  end
  return self
end

describe("attach", function()
  it("walks at the agent's speed and stops, whatever the mass, damping and frame rate", function()
    for _, options in ipairs {
      { mass = 0.01 },
      { mass = 500, damping = 12 },
      { damping = 40 },
      { type = "kinematic", damping = 5 },
    } do
      for _, fps in ipairs { 20, 60, 144 } do
        local s = stage(options)
        assert.equal("game", s.agent:body().driver)
        s.agent:go_to { 400, 80 }
        s.run(1, fps)
        local x = s.body.x
        s.run(1, fps)
        assert.near(96, s.body.x - x, 1)
        s.run(3, fps)
        assert.equal("arrived", s.agent:move_status())
        assert.near(400, s.body.x, 6)
        assert.near(0, s.body.vx, 1e-6)
        assert.near(s.body.x, s.agent:position().x, 1e-3)
      end
    end
  end)

  it("lets the game's knock carry as far as friction and drag say, and goes on after", function()
    -- v' = -320 - 2v, from 400.
    local seconds = math.log(1 + 2 * 400 / 320) / 2
    for _, fps in ipairs { 30, 60, 240 } do
      local s = stage { mass = 7 }
      s.body:applyLinearImpulse(7 * 400, 0)
      s.run(1, fps)
      assert.near((400 - 320 * seconds) / 2, s.body.x - 80, 400 / fps) -- a frame of travel
      assert.near(0, s.body.vx, 1e-6)

      s.agent:go_to { 40, 80 }
      s.run(0.7, fps)
      local x = s.body.x
      s.body:applyLinearImpulse(7 * 400, 0)
      s.run(0.3, fps)
      assert(s.body.x > x + 35, s.body.x - x)
      s.run(4, fps)
      assert.near(40, s.body.x, 6)
    end
  end)

  it("moves the body as a push and a time scale move an agent with none", function()
    local s, free = stage { damping = 6 }, stage()
    free.agent:attach(nil)
    for _, each in ipairs { s, free } do
      each.agent:push { 200, 0 }
      each.run(1)
    end
    assert(free.agent:position().x > 130)
    assert.near(free.agent:position().x, s.body.x, 1)

    s.agent:go_to { 900, 80 }
    s.run(1)
    for _, scale in ipairs { 0.25, 3, 0 } do
      s.agent:set_time_scale(scale)
      s.run(0.1)
      local x = s.body.x
      s.run(0.5)
      assert.near(48 * scale, s.body.x - x, 0.5)
    end
  end)

  it("takes the body through teleports, teleporters and leaps", function()
    local rows = { "....#....~....", "....#....~....", "....#....~....", "....#....~...." }
    local s = stage(nil, rows, { speed = 96, jump = { distance = 64 }, links = { "gate" } })
    assert(s.world:add_link { from = { 100, 40 }, to = { 200, 40 }, kind = "gate", duration = 0 })
    assert(s.agent:go_to { 400, 80 })
    s.run(6)
    assert.equal("arrived", s.agent:move_status())
    assert.near(400, s.body.x, 4)

    s.body.vx = 50
    s.agent:teleport { 40, 50 }
    s.run(0.1)
    assert.same({ 40, 50, 0 }, { s.body.x, s.body.y, s.body.vx })
  end)

  it("reports a target's collider, and leaves its velocity alone", function()
    local s = stage()
    local target, body = s.world:add_target(), s.physics:body(300, 100, { vx = 60 })
    target:attach { body = body }
    assert.near(300, target:position().x, 1e-3)
    s.run(1)
    assert.near(360, target:position().x, 1e-2)
    assert.near(60, target:velocity().x, 1e-3)
    target:teleport { 50, 60 }
    s.run(0.1)
    assert.same({ 50, 60 }, { body:getPosition() })
  end)

  it("hands the agent back when the body goes, and stops the body when the agent does", function()
    local s = stage()
    s.agent:go_to { 400, 80 }
    s.run(1)
    s.body.destroyed = true
    s.run(4)
    assert.near(400, s.agent:position().x, 1)

    s = stage()
    s.agent:go_to { 400, 80 }
    s.run(1)
    s.agent:remove()
    s.run(0.1)
    assert.near(0, s.body.vx, 1e-6)
  end)

  it("puts the body back with a restore, and with a rewind", function()
    local s = stage()
    s.agent:go_to { 900, 80 }
    s.run(1)
    local save, x = s.world:save(), s.body.x
    s.run(1)
    local hash = s.world:hash()
    s.agent:remove()
    s.run(0.1)
    assert(s.world:restore(save))
    assert.near(x, s.body.x, 1e-3)
    assert.near(96, s.body.vx, 1e-3)

    local rewind = Rewind.new(s.world)
    s.run(0.5)
    s.body:applyLinearImpulse(-300, 0)
    s.run(0.5)
    assert.not_equal(hash, s.world:hash())
    hash, x = s.world:hash(), s.body.x
    assert(rewind:seek(1.25))
    assert.near(s.agent:position().x, s.body.x, 1e-3)
    assert(math.abs(s.body.x - x) > 1)
    s.run(0.75)
    assert.equal(hash, s.world:hash())
    assert.near(x, s.body.x, 1e-3)
  end)

  it("makes no garbage", function()
    local s = stage()
    s.agent:go_to { 900, 80 }
    s.world._watch = false
    local least = math.huge
    collectgarbage "stop"
    for _ = 1, 8 do
      local before = collectgarbage "count"
      s.run(0.5)
      least = math.min(least, collectgarbage "count" - before)
    end
    collectgarbage "restart"
    assert.equal(0, least)
  end)

  it("refuses what is no body", function()
    local s = stage()
    for _, wrong in ipairs { 5, "body", {}, io.stdout, true } do
      assert.error_matches(function()
        s.agent:attach(wrong)
      end, "attach: it takes a love.physics Body")
    end
    s.body.destroyed = true
    assert.error_matches(function()
      s.agent:attach(s.body)
    end, "has been destroyed")
  end)
end)
