-- A task that is saved and restored must do exactly what it does when it is left alone.
local Folder = require "spec.support.folder"
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local skitter = require "skitter"

local level = skitter.level()
level:add_box { min = { -12, -1, -12 }, max = { 12, 0, 12 } }

local function new_world()
  return skitter.world { level = level, rate = 10, print_errors = false }
end

local function start(body, memory)
  local world = new_world()
  local tree = ai.sequence { ai.task(body), ai.wait(math.huge) }
  local behaviour = ai.behaviour { name = "worker", tree = tree }
  local me = world:spawn(behaviour, { memory = memory })
  world:add_target { position = { 6, 0, 0 } }.memory = { hp = 50 }
  return world, me, behaviour
end

local function take_events(world, log)
  for event in world:events() do
    local data = event.type == "error" and event.data.message or event.data
    local text = type(data) == "number" and ("%.4f"):format(data) or type(data) == "string" and data
    log[#log + 1] = ("%.1f %s %s"):format(event.time, event.type, text or "")
  end
  return log
end

local function count(world, type)
  local found = 0
  for event in world:events() do
    assert.is_nil(event.type == "error" and type ~= "error" and event.data.message or nil)
    found = found + (event.type == type and 1 or 0)
  end
  return found
end

local function five_shots(me)
  for _ = 1, 5 do
    me:emit "shot"
    me:wait(1)
  end
end

local function burst(me, rounds)
  local fired = 0
  repeat
    fired = fired + 1
    me:emit("shot", fired)
    me:wait(0.2)
  until fired == rounds
  return fired
end

local BODIES = {
  ["counts its shots"] = five_shots,

  ["spends what is in memory"] = function(me)
    local ammo = me.memory.ammo
    while ammo.left > 0 do
      ammo.left, me.memory.spent = ammo.left - 1, (me.memory.spent or 0) + 1
      me:emit("shot", ammo.left)
      me:wait(0.3)
    end
  end,

  ["waits for the game to write to memory"] = function(me)
    while me.memory.clock < 9 do
      me:wait(0)
    end
    burst(me, me.memory.clock - 4)
  end,

  ["keeps a table of its own in memory"] = function(me)
    local seen = {}
    me.memory.seen = seen
    while true do
      seen[#seen + 1] = me:random(100)
      me:emit("sum", #me.memory.seen + seen[1])
      me:wait(0)
    end
  end,

  ["rolls dice and calls helpers"] = function(me)
    local total = 0
    while true do
      local rounds = me:random(1, 4)
      total = total + select(2, pcall(burst, me, rounds))
      me:emit("total", total)
    end
  end,

  ["walks a route"] = function(me)
    local route = { { 2, 0, 0 }, { 2, 0, 2 }, { 0, 0, 0 } }
    while true do
      for i, point in ipairs(route) do
        me:go_to(point)
        me:emit(me:wait_move(), i)
      end
    end
  end,

  ["measures from itself"] = function(me)
    local goal = skitter.vec(5, 0, 0)
    me:go_to(goal)
    while (goal - me):length() > 2 do
      me:wait(0)
    end
    me:go_to { -5, 0, 0 }
    burst(me, 20)
  end,

  ["spawns, harms and removes others"] = function(me)
    local victim = me.world:entity(2)
    for i = 1, 20 do
      local minion = me.world:spawn(nil, { position = { -5, 0, 5 }, memory = { rank = i } })
      victim.memory.hp = victim.memory.hp - minion.memory.rank
      minion:send "hello"
      me:wait(0.2)
      minion:remove()
      me:wait(0.1)
      me:emit("left", victim.memory.hp + minion.memory.rank)
    end
  end,

  ["shuts and opens a door"] = function(me)
    for _ = 1, 3 do
      local door = me.world:add_obstacle { min = { 8, 0, 8 }, max = { 9, 2, 9 } }
      me:wait(0.7)
      door:remove()
      me:wait(0.3)
      me:emit("door", tostring(door:alive()))
    end
  end,

  ["counts in an object"] = function(me)
    local tally = setmetatable({ rounds = 0 }, {})
    while true do
      tally.rounds = tally.rounds + 1
      me:emit("round", tally.rounds)
      me:wait(0.2)
    end
  end,

  ["counts in a closure"] = function(me)
    local function counter()
      local rounds = 0
      return function()
        rounds = rounds + 1
        return rounds
      end
    end
    local next_round = counter()
    while true do
      me:emit("round", next_round())
      me:wait(0.2)
    end
  end,

  ["catches a mistake"] = function(me)
    local worked = pcall(me.go_to, me, "nowhere")
    local shots = 0
    local function shoot()
      shots = shots + 1
      me:emit(tostring(worked), shots)
    end
    for _ = 40, 1, -0.5 do
      shoot()
      coroutine.yield()
    end
  end,

  ["pauses three times on one line"] = assert(
    load [[local m = (...).memory m.a, m.b = 0, 0
    local me = ... while true do m.a = m.a + 1 me:wait(0) m.b = m.b + 1 me:wait(0) me:wait(0) end]]
  ),
}

describe("a restored task", function()
  for name, body in pairs(BODIES) do
    it("goes on as if it had never stopped, when it " .. name, function()
      local memory = { ammo = { left = 12 }, clock = 0 }
      local steady, _, behaviour = start(body, memory)
      local broken = start(body, memory)
      local expected, found = {}, {}
      for step = 1, 70 do
        steady:entity(1).memory.clock, broken:entity(1).memory.clock = step, step
        steady:step()
        broken:step()
        if step % 3 ~= 0 then
          local bytes = broken:save()
          broken = step % 2 == 0 and broken or new_world()
          assert(broken:restore(bytes))
          assert(step % 5 ~= 0 or broken:restore(broken:save()))
        end
        assert.equal(
          table.concat(take_events(steady, expected)),
          table.concat(take_events(broken, found))
        )
        assert.equal(steady:hash(), broken:hash())
      end
      assert.not_matches("error", table.concat(expected))
      assert(behaviour)
    end)
  end

  it("has two of five shots left after the third", function()
    local world = start(five_shots)
    world:step(25)
    assert.equal(3, count(world, "shot"))
    local bytes = world:save()
    for _ = 1, 2 do
      assert(world:restore(bytes))
      world:step(100)
      assert.equal(2, count(world, "shot"))
    end
  end)

  it("goes on after a rewind to any step", function()
    local world = start(BODIES["rolls dice and calls helpers"])
    local rewind, hashes = Rewind.new(world), {}
    for step = 1, 200 do
      world:step()
      hashes[step] = world:hash()
    end
    for step = 195, 5, -19 do
      assert(rewind:seek(step / 10))
      world:step(5)
      assert.equal(hashes[step + 5], world:hash())
    end
    assert.equal(0, count(world, "error"))
  end)

  it("leaves the game's own variables as they are, and goes on using them", function()
    local game, fired = { bullets = {} }, 0
    local world, me = start(function(me)
      local bullets = game.bullets
      for i = 1, 40 do
        fired, me.user.heat = fired + 1, me.user.heat + 1
        table.insert(bullets, i)
        me:wait(0)
      end
    end)
    me.user = { heat = 0 }
    for _ = 1, 4 do
      world:step(9)
      assert(world:restore(world:save()))
    end
    world:step(20)
    assert.same({ 40, 40, 40 }, { fired, #game.bullets, me.user.heat })
    assert.equal(0, count(world, "error"))
  end)

  it("gets past a wait for something of the game's that has happened since", function()
    local alarm = false
    local world = start(function(me)
      while not alarm do
        me:wait(0.1)
      end
      five_shots(me)
    end)
    world:step(7)
    alarm = true
    world:step(25)
    assert.equal(3, count(world, "shot"))
    assert(world:restore(world:save()))
    world:step(100)
    assert.equal(2, count(world, "shot"))
  end)

  it("starts again, and says so, if it takes another course", function()
    local armed = true
    local world = start(function(me)
      if armed then
        five_shots(me)
      end
      me:emit "done"
    end)
    world:step(25)
    count(world, "shot")
    armed = false
    assert(world:restore(world:save()))
    world:step(10)
    local log = table.concat(take_events(world, {}), "\n")
    assert.matches("error agent 1 .*task_save_spec.lua:%d+%): it starts again.*\n3.1 done", log)
  end)

  it("takes no more room after thousands of rounds than after a hundred", function()
    local world = start(function(me)
      for round = 1, math.huge do
        local here = me:position()
        me.memory.round = round + here.x
        me:wait(0)
      end
    end)
    world:step(120)
    local size = #world:save()
    world:step(2400)
    assert.equal(size, #world:save())
    assert(world:restore(world:save()))
    world:step()
    assert.equal(2521, world:entity(1).memory.round)
  end)

  it("goes on in a fresh process, on the other VM", function()
    local folder = Folder.new()
    finally(function()
      folder:remove()
    end)
    local path = folder:write(
      "gunner.lua",
      [[local ai = require "skitter.ai"
      return ai.behaviour { tree = ai.task(function(me)
        for round = 1, 30 do
          for _, barrel in ipairs { "a", "b" } do
            me:emit(barrel .. round)
            me:wait(0)
          end
        end
        me:wait(99)
      end) }]]
    )
    local world = skitter.world()
    world:spawn(path)
    world:step(57)
    count(world, "shot")
    local reader = folder:write(
      "reader.lua",
      [[local world = require("skitter").world()
      assert(world:restore(io.open(arg[1], "rb"):read "*a", { scripts = { arg[2] } }))
      world:step(20)
      for event in world:events() do io.write(event.type, " ") end]]
    )
    local printed = Folder.run(Folder.other_vm, reader, folder:write("slot", world:save()), path)
    assert.equal("b29 a30 b30 ", printed)
  end)
end)
