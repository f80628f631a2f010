local Folder = require "spec.support.folder"
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local skirmish = require "spec.support.skirmish"
local skitter = require "skitter"

local function step_of(world)
  return (select(2, world:time()))
end

local function floor_world()
  local level = skitter.level()
  level:add_box { min = { -30, -1, -30 }, max = { 30, 0, 30 } }
  return skitter.world { level = level, print_errors = false }
end

local function events_of(world, type)
  local found = {}
  for event in world:events() do
    found[#found + 1] = event.type == type and event or nil
  end
  return found
end

-- A game with every kind of input. It reuses one table for its points, and never looks at whether
-- the world is replaying.
local function new_game(world)
  local game, player, point = { frame = 0 }, world:entity(1), {}
  function game.act()
    game.frame = game.frame + 1
    local frame = game.frame
    point.x, point.y, point.z = 9 * math.sin(frame / 90), 0, 3 + 8 * math.cos(frame / 70)
    player:set_position(point)
    if frame % 70 == 20 then
      world:noise { position = point, radius = 15, source = player }
      world:entity(3):push { 4, 3, 0 }
      world:entity(4):send("alarm", { at = skitter.vec(point) })
      world:entity(8).memory.hp = 100 - frame / 2
    elseif frame == 100 then
      game.door = world:add_obstacle { min = { 1, 0, -3 }, max = { 2, 2, 3 } }
      game.late = world:spawn("scripts/enemies/ghoul.lua", { position = { 3, 0, 8 } })
      game.late.user, game.late.memory.tag = "mine", 7
      game.pawn = world:spawn(nil, { position = { -3, 0, 8 } })
      game.pawn:go_to(point)
    elseif frame == 150 then
      game.door:move { 1, 0, 0 }
      world:entity(5):remove()
    elseif frame == 220 then
      game.door:remove()
      game.pawn:go_to(game.late, { speed = 2 })
    end
  end
  return game
end

local function uneven(frame)
  return ({ 0.004, 0.05, 1 / 60, 0.021, 0.009, 0.034 })[frame % 6 + 1]
end

describe("a rewind", function()
  describe("of a skirmish", function()
    local world, rewind, game, hashes, last

    before_each(function()
      world = skirmish.new()
      rewind, game, hashes = Rewind.new(world), new_game(world), {}
      for frame = 1, 300 do
        game.act()
        if rewind:update(uneven(frame)) > 0 then
          hashes[step_of(world)] = world:hash()
        end
      end
      last = step_of(world)
      hashes[last] = world:hash()
    end)

    it("changes nothing by recording", function()
      local plain = skirmish.new()
      local same_game = new_game(plain)
      for frame = 1, 300 do
        same_game.act()
        plain:update(uneven(frame))
      end
      assert.equal(plain:hash(), world:hash())
    end)

    it("seeks to any step, back or forward", function()
      for _, near in ipairs { 200, 30, 35, 330, 118, 140, 290, last } do
        while not hashes[near] do
          near = near + 1
        end
        assert(rewind:seek(near / 60))
        assert.equal(near, step_of(world))
        assert.equal(hashes[near], world:hash())
        assert.equal(near < last, rewind:replaying())
      end
    end)

    it("replays to the same hashes, whatever the game does meanwhile", function()
      assert(rewind:seek(77 / 60))
      local compared, frame = 0, 0
      while step_of(world) < last - 5 do
        frame = frame + 1
        world:entity(1):set_position { frame % 7, 0, 0 }
        world:entity(8).memory.hp = 1
        assert.same({ nil, "replaying" }, { world:spawn(nil) })
        if rewind:update(uneven(frame + 2) * 0.8) > 0 and hashes[step_of(world)] then
          assert.equal(hashes[step_of(world)], world:hash())
          compared = compared + 1
        end
      end
      rewind:step(last - step_of(world))
      assert.is_true(compared > 100)
      assert.is_false(rewind:replaying())
      assert.equal(hashes[last], world:hash())
    end)

    it("gives the game its own handles back", function()
      rewind:seek(0.5)
      assert.is_false(game.late:alive())
      rewind:step(150)
      assert.equal(game.late, world:entity(game.late.id))
      assert.same({ "mine", 7 }, { game.late.user, game.late.memory.tag })
      assert.same({ game.door }, world:fixtures())
      assert.is_true(game.door:alive())
    end)

    it("resumes with a new future, which replays too", function()
      rewind:seek(1.5)
      rewind:resume()
      assert.same({ 0, 1.5 }, { rewind:range() })
      world:entity(1):teleport { -5, 0, -5 }
      rewind:step(200)
      assert.is_false(game.late:alive())
      local hash = world:hash()
      rewind:seek(0.2)
      rewind:step(278)
      assert.equal(hash, world:hash())
    end)
  end)

  it("replays under new code, and keeps the old trail", function()
    local folder = Folder.new()
    finally(function()
      folder:remove()
    end)
    local source = [[
      local ai = require "skitter.ai"
      local run = ai.state { name = "run", tick = function(me)
        me:move({ 1, 0, 0 }, { speed = %d })
        return "running"
      end }
      return ai.behaviour { tree = run() }
    ]]
    local path = folder:write("runner.lua", source:format(1))
    local world = floor_world()
    local runner = assert(world:spawn(path))
    local player = world:add_target()
    local rewind = Rewind.new(world)
    for step = 1, 300 do
      player:set_position { 0, 0, step / 30 }
      rewind:step()
    end
    assert.same({}, (rewind:trail(runner)))

    rewind:seek(1)
    folder:write("runner.lua", source:format(3))
    assert(world:reload())
    rewind:step(120)
    local old, new = rewind:trail(runner)
    assert.near(5, old[#old].x, 0.2)
    assert.near(7, new[#new].x, 0.3)
    assert.near(6, player:position().z, 1e-4)

    -- The future is now the new code's too.
    rewind:seek(4.5)
    assert.near(11.5, runner:position().x, 0.3)
    rewind:seek(1)
    rewind:step(240)
    old, new = rewind:trail(runner)
    assert.near(5, old[#old].x, 0.2)
    assert.near(13, new[#new].x, 0.3)
    assert.equal(1, #events_of(world, "reloaded"))
  end)

  it("leaves a task as it was, however long ago it began", function()
    local world = floor_world()
    local agent = world:spawn(ai.behaviour {
      tree = ai.sequence {
        ai.wait(1.5),
        ai.task(function(me)
          for count = 1, 1000 do
            me.memory.count = count
            me:wait(0.5)
          end
        end),
      },
    })
    local rewind = Rewind.new(world)
    rewind:step(250)
    local hash = world:hash()
    rewind:step(600)
    rewind:seek(250 / 60)
    assert.equal(hash, world:hash())
    rewind:seek(12.6)
    assert.equal(23, agent.memory.count)
  end)

  it("replays the game's own draws from an agent's stream", function()
    local world = floor_world()
    local agent, rewind, hashes =
      world:spawn(ai.behaviour { tree = ai.wander }), Rewind.new(world), {}
    for step = 1, 50 do
      world:step()
      hashes[step] = world:hash()
      agent:random(6)
    end
    assert(rewind:seek(20 / 60))
    for step = 20, 48 do
      assert.equal(hashes[step], world:hash())
      local roll = agent:random(3, 4)
      assert.is_true(roll == 3 or roll == 4)
      world:step()
    end
  end)

  it("repeats what it is told to perform, and no events on a seek", function()
    local world = floor_world()
    local agent = world:spawn(nil, { memory = { bag = { coins = 0 } } })
    local rewind = Rewind.new(world)
    rewind:step(10)
    rewind:perform(function(amount)
      agent.memory.bag.coins = agent.memory.bag.coins + amount
      agent:emit "paid"
    end, 5)
    rewind:step(10)
    rewind:seek(5 / 60)
    assert.equal(0, agent.memory.bag.coins)
    rewind:seek(15 / 60)
    assert.equal(5, agent.memory.bag.coins)
    assert.same({}, events_of(world, "paid"))
  end)

  it("replays an input that another interrupted, as a metamethod or a finalizer may", function()
    local world = floor_world()
    local rewind, player, decoy = Rewind.new(world), world:add_target(), world:add_target()
    local coordinates = { x = 1, y = 0, z = 2 }
    local interrupting_point = setmetatable({}, {
      __index = function(_, name)
        decoy:teleport { 5, 0, 6 }
        return coordinates[name]
      end,
    })
    rewind:step(2)
    player:set_position(interrupting_point)
    world:add_target { position = { 7, 0, 8 } }
    rewind:step(2)

    assert(rewind:seek(0))
    assert.equal(skitter.vec(0, 0, 0), player:position())
    rewind:step(4)
    assert.equal(skitter.vec(1, 0, 2), player:position())
    assert.equal(skitter.vec(5, 0, 6), decoy:position())
    assert.equal(skitter.vec(7, 0, 8), world:entity(3):position())
  end)

  it("holds only its seconds, and only its megabytes", function()
    local function held(options)
      local world = floor_world()
      local agent = world:spawn(nil, { memory = { ballast = ("x"):rep(100000) } })
      local rewind = Rewind.new(world, options)
      local function play(steps)
        for step = 1, steps do
          agent:set_position { step % 9, 0, 0 }
          rewind:step()
        end
        collectgarbage()
        return collectgarbage "count"
      end
      local early = play(600)
      assert.is_true(play(6000) < early + 300)
      local first, last = rewind:range()
      assert(rewind:seek(-100))
      assert.equal(first, (world:time()))
      return last - first
    end
    assert.equal(5, held { seconds = 5 })
    assert.near(3, held { megabytes = 0.5 }, 1)
  end)

  it("tells once of a memory that cannot be saved, plays on, and recovers", function()
    local world = floor_world()
    local agent = world:spawn(nil, { memory = { callback = print } })
    local rewind = Rewind.new(world)
    rewind:step(200)
    local errors = events_of(world, "error")
    assert.equal(1, #errors)
    assert.matches(
      "rewind cannot record: agent 1: memory.callback",
      errors[1].data.message,
      1,
      true
    )
    assert.matches("memory.callback", (select(2, rewind:seek(1))), 1, true)
    agent.memory.callback = nil
    rewind:step(100)
    assert.same({ 4, 5 }, { rewind:range() })
    assert(rewind:seek(4.5))
  end)

  it("follows the world's own step and restore, until it is closed", function()
    local world = floor_world()
    local rewind, bytes = Rewind.new(world), world:save()
    world:step(120)
    assert.same({ 0, 2 }, { rewind:range() })
    assert(world:restore(bytes))
    assert.same({ 0, 0 }, { rewind:range() })
    world:step(120)
    rewind:seek(1)
    rewind:close()
    assert.truthy(world:spawn(nil))
    assert.error_matches(function()
      rewind:step()
    end, "the rewind is closed")
  end)

  it("replays lengths in metres at the level's own scale", function()
    local world = skitter.world { level = skitter.grid_level({ "....", "...." }, { cell = 32 }) }
    local rewind = Rewind.new(world)
    world:step(5)
    local agent = world:spawn(nil, {
      position = { 64, 32 },
      body = { radius = ai.metres(0.25) },
      memory = { reach = ai.metres(2) },
    })
    world:step(5)
    assert(rewind:seek(0))
    world:step(10)
    assert.same({ 8, 64 }, { agent:radius(), agent.memory.reach })
  end)

  it("cannot be left in doubt of whether to record a method", function()
    local Agent = getmetatable(floor_world():spawn())
    Agent.dance = print
    local passed, message = pcall(require("skitter.world.methods").check)
    Agent.dance = nil
    assert.is_false(passed)
    assert.matches("agent:dance must be declared", message)
  end)

  it("raises mistakes at the caller's line", function()
    local world = floor_world()
    local rewind, target = Rewind.new(world), world:add_target()
    for message, mistake in pairs {
      ["did you mean 'seconds'"] = function()
        Rewind.new(world, { secnds = 3 })
      end,
      ["seconds must be above 0"] = function()
        Rewind.new(world, { seconds = 0 })
      end,
      ["time must be a number"] = function()
        rewind:seek()
      end,
      ["dt"] = function()
        rewind:update(-1)
      end,
      ["position"] = function()
        target:set_position "here"
      end,
    } do
      local _, raised = pcall(mistake)
      assert.matches("^[^\n]*rewind_spec.lua:%d+: .*" .. message, raised)
    end
    rewind:step()
  end)
end)
