local Folder = require "spec.support.folder"
local Physics = require "spec.support.physics"
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local skitter = require "skitter"

local function room()
  local level = skitter.grid_level({ "........", "........", "........" }, { cell = 16 })
  return skitter.world { level = level, print_errors = false }
end

local HERE = { position = { 40, 24 } }

local rager = ai.behaviour {
  name = "rager",
  body = { speed = 30 },
  memory = { hp = 5, shield = true, exits = 0 },
  tree = ai.state {
    name = "rage",
    enter = function(me)
      me:set_body { turn_rate = 900 }
    end,
    tick = function() end,
    exit = function(me)
      me:set_body { turn_rate = 100 }
      me.memory.exits = me.memory.exits + 1
    end,
  }(),
}

describe("adopt", function()
  it("carries an agent as it now is, once its exits have run", function()
    local first, second = room(), room()
    local old = first:spawn(rager, { position = { 20, 20 }, senses = { sight = { fov = 33 } } })
    first:step(2)
    old:set_body { radius = 5, links = { "ladder" } }
    old:set_team "red"
    old:set_time_scale(0.5)
    old.user, old.memory.hp, old.memory.shield = {}, 2, nil
    local body, senses = old:body(), old:senses()

    local new = second:adopt(old, { position = { 100, 24 }, facing = { 0, 1 } })
    body.turn_rate = 100
    assert.same(
      { body, senses, "red", 0.5 },
      { new:body(), new:senses(), new:team(), new:time_scale() }
    )
    assert.same({ hp = 2, exits = 1 }, new.memory)
    assert.equal(old.user, new.user)
    assert(new:distance_to { 100, 24 } < 0.01 and new:facing().y > 0.99)
    assert(not old:alive() and #first:agents() == 0)
    second:step(4)
    assert.equal("rage", new:state())
  end)

  it("carries an agent with no behaviour, and a target with its physics body", function()
    local first, second = room(), room()
    local agent = first:spawn(nil, { position = { 20, 20 }, body = { speed = 7 } })
    agent:set_body { radius = 4 }
    assert.same(agent:body(), second:adopt(agent):body())

    local target, body = first:add_target { radius = 3, team = "blue" }, Physics.new():body(9, 9)
    target:attach(body)
    target = second:adopt(target, HERE)
    assert.same({ 3, "blue", 40, 24 }, { target:radius(), target:team(), body:getPosition() })
    body.x = 50
    second:step()
    assert.equal(50, target:position().x)
  end)

  it("renews references, to those who come before or after, and when they come back", function()
    local first, second = room(), room()
    local player, friend, old =
      first:add_target(HERE), first:spawn(nil, HERE), first:spawn(nil, HERE)
    local guard = first:spawn(nil, { position = { 90, 24 }, memory = { foe = player } })
    local door = first:add_obstacle { min = { 0, 0 }, max = { 4, 4 } }
    old.memory = { me = old, friend = friend, deep = { player, [player] = 3 }, door = door }

    friend = second:adopt(friend)
    local new = second:adopt(old)
    assert(new.memory.me == new and new.memory.friend == friend and new.memory.door == nil)
    assert.is_false(new.memory.deep[1]:alive())
    assert(second:restore(second:save()))
    player = second:adopt(player)
    assert(new.memory.deep[1] == player and new.memory.deep[player] == 3)

    assert.is_false(guard.memory.foe:alive())
    player = first:adopt(player)
    assert.equal(player, guard.memory.foe)
  end)

  it("changes nothing if there is no floor", function()
    local first, second = room(), room()
    local old = first:spawn(rager, HERE)
    first:step(2)
    local before = first:hash() .. second:hash()
    local new, reason, message = second:adopt(old, { position = { 900, 900 } })
    assert.same({ nil, "off_mesh", "string" }, { new, reason, type(message) })
    assert.equal(before, first:hash() .. second:hash())
  end)

  it("carries a script whose file is broken, and reloads it once that is mended", function()
    local folder, first, second = Folder.new(), room(), room()
    finally(function()
      folder:remove()
    end)
    local text =
      'local ai = require "skitter.ai" return ai.behaviour { tree = ai.named("%s", ai.wait(9)) }'
    local old = first:spawn(folder:write("a.lua", text:format "before"), HERE)
    folder:write("a.lua", "return return")
    local new = assert(second:adopt(old))
    second:step(2)
    assert.equal("before", new:state())
    folder:write("a.lua", text:format "after")
    assert(second:reload())
    second:step(2)
    assert.equal("after", new:state())
  end)

  it("is replayed by a rewind, and refused during the replay", function()
    local first, second = room(), room()
    local player, old = first:add_target(HERE), first:spawn(rager, HERE)
    old.memory = { me = old, deep = { player }, exits = 0 }
    local rewind = Rewind.new(second)
    for _, entity in ipairs { old, player } do
      second:step(10)
      assert(second:adopt(entity))
    end
    second:step(10)
    local hash = second:hash()
    assert(rewind:seek(0))
    assert.equal("replaying", (select(2, second:adopt(first:add_target()))))
    second:step(30)
    assert.equal(hash, second:hash())
    assert.is_true(second:agents()[1].memory.deep[1]:alive())
  end)

  it("refuses misuse", function()
    local first, second = room(), room()
    local agent = first:spawn(nil, HERE)
    for text, call in pairs {
      ["adopt: first comes an agent"] = { second, {} },
      ["in this world already"] = { first, agent },
      ["adopt: position"] = { second, agent, { position = "north" } },
    } do
      assert.error_matches(function()
        call[1]:adopt(call[2], call[3])
      end, text)
    end
    assert.is_true(agent:alive())
  end)
end)
