local Folder = require "spec.support.folder"
local Stage = require "spec.support.stage"
local ai = require "skitter.ai"
local skirmish = require "spec.support.skirmish"
local skitter = require "skitter"

local SKIRMISH = "tests/spec/support/skirmish.lua"

describe("saves", function()
  local folder
  before_each(function()
    folder = Folder.new()
  end)
  after_each(function()
    folder:remove()
  end)

  describe("of the stock states", function()
    it("lose nothing, at any step", function()
      local world, mirror = skirmish.new(), skitter.world { level = skirmish.level() }
      local seen = {}
      for step = 1, 900 do
        assert(mirror:restore(world:save()))
        assert.equal(skirmish.play(world, 1), skirmish.play(mirror, 1), "at step " .. step)
        for _, agent in ipairs(world:agents()) do
          seen[agent:state() or ""] = true
        end
      end
      for _, state in ipairs {
        "patrol",
        "charge",
        "retreat_on_spline",
        "flee",
        "chase",
        "search",
        "wander",
        "look_at",
      } do
        assert.is_true(seen[state], "the scene never reached " .. state)
      end
    end)

    it("run on in a fresh process, on either VM, to the hash of never stopping", function()
      local world, saves, hashes = skirmish.new(), {}, {}
      local stops = { 0, 1, 51, 101, 103, 260, 407, 433, 777 }
      for step = 0, 777 + 600 do
        for _, stop in ipairs(stops) do
          saves[stop] = step == stop and world:save() or saves[stop]
          hashes[stop] = step == stop + 600 and world:hash() or hashes[stop]
        end
        skirmish.play(world, 1)
      end
      for i, stop in ipairs(stops) do
        local vm = i % 2 == 0 and Folder.this_vm or Folder.other_vm
        assert.equal(
          hashes[stop],
          Folder.run(vm, SKIRMISH, "resume", folder:write("save", saves[stop]), 600)
        )
      end
    end)
  end)

  describe("the hash", function()
    it("is the same on the other VM", function()
      local expected = skirmish.play(skirmish.new(), 1500)
      assert.equal(expected, Folder.run(Folder.other_vm, SKIRMISH, "play", 1500))
    end)

    it("is the same on two threads", function()
      assert.equal(
        skirmish.play(skirmish.new { threads = 1 }, 150),
        skirmish.play(skirmish.new { threads = 2 }, 150)
      )
    end)

    it("ignores the game's own queries and its reading of events", function()
      local quiet, nosy = skirmish.new(), skirmish.new()
      for _ = 1, 300 do
        nosy:find_path(nosy:random_point(), nosy:random_point(), { body = { radius = 0.3 } })
        for _ in nosy:events() do
          nosy:save()
        end
        assert.equal(skirmish.play(quiet, 1), skirmish.play(nosy, 1))
      end
    end)

    it("changes with a position, a memory or a message", function()
      local world = skirmish.new()
      local agent, hashes = world:agents()[1], { [world:hash()] = true }
      for _, change in ipairs {
        function()
          agent:teleport { 1, 0, 5 }
        end,
        function()
          agent.memory.deep = { list = { 1 } }
        end,
        function()
          agent.memory.deep.list[1] = 2
        end,
        function()
          agent:send("hello", 1)
        end,
        function()
          agent:send("hello", 2)
        end,
      } do
        change()
        assert.is_nil(hashes[world:hash()])
        hashes[world:hash()] = true
      end
    end)
  end)

  describe("of memory", function()
    it("keep a graph whose links lead far deeper than its tables lie", function()
      local world, nodes = skitter.world(), {}
      for i = 1, 3000 do
        nodes[i] = { at = skitter.vec(i, 0, 0), links = {} }
      end
      for i, node in ipairs(nodes) do
        node.links = { nodes[i % #nodes + 1], nodes[i - 1] }
      end
      local agent = world:spawn(nil, { memory = { nodes = nodes } })
      local other = skitter.world()
      assert(other:restore(world:save()))
      assert.equal(world:hash(), other:hash())

      local restored = other:entity(agent.id).memory.nodes
      for i, node in ipairs(restored) do
        assert(node.at:length() == i and node.links[1] == restored[i % #nodes + 1])
        assert(node.links[2] == restored[i - 1])
      end
      restored[2000].at.y = 1
      assert.are_not.equal(world:hash(), other:hash())
      restored[2000].visit = print
      assert.error_matches(function()
        other:save()
      end, "memory.nodes%[%d+%].* is a function")
    end)

    it("are the same bytes for two worlds that were built alike", function()
      local function build()
        local world = skitter.world()
        local test = function(me)
          return ai.sees_target(me)
        end
        world:spawn(ai.behaviour { tree = ai.selector { test, ai.look_around() } })
        return world:save()
      end
      assert.equal(build(), build())
    end)

    it("find, in another world, each of the behaviours that one function made", function()
      local function make(kind)
        return ai.behaviour {
          tree = ai.action(function(me)
            me.memory.kind = kind.name
          end),
        }
      end
      local kinds = { { name = "archer" }, { name = "knight" }, { name = "monk" } }
      local world, other, made = skitter.world(), skitter.world(), {}
      for i, kind in ipairs(kinds) do
        made[i] = make(kind)
      end
      world:spawn(made[1])
      world:spawn(made[2])
      assert(other:restore(world:save()))
      other:step()
      assert.equal("archer", other:entity(1).memory.kind)
      assert.equal("knight", other:entity(2).memory.kind)
    end)

    it("keep plain data, vecs, entities, splines, sharing and cycles", function()
      local world = skitter.world()
      local friend, gone = world:add_target(), world:spawn()
      local shared, many = { 0.1, -3, 2 ^ 53, math.huge, "a\0b", [true] = false, [2.5] = 1 }, {}
      for i = 1, 500 do
        many["key" .. i] = i
      end
      local curve = skitter.spline { { 0, 0, 0 }, { 3, 1, 4 }, { 9, 0, 0 } }
      local me = world:spawn(
        nil,
        { memory = { a = shared, b = shared, many = many, curve = curve, gone = gone } }
      )
      me.memory.self, me.memory.spot, me.memory[friend] = me.memory, skitter.vec(1, 2, 3), "trusted"
      gone:remove()

      local fresh = skitter.world()
      assert(fresh:restore(world:save()))
      local memory = fresh:entity(me.id).memory
      assert.same(shared, memory.a)
      assert.same(many, memory.many)
      assert.is_true(memory.a == memory.b and memory.self == memory)
      assert.equal(skitter.vec(2, 4, 6), memory.spot * 2)
      assert.equal("trusted", memory[fresh:entity(friend.id)])
      assert.equal(curve:at(5), (memory.curve:at(5)))
      assert.same({ gone.id, false }, { memory.gone.id, memory.gone:alive() })
    end)

    for expected, value in pairs {
      ["memory.gun.parts%[2%] is a function"] = { parts = { 1, print } },
      ["memory.gun is an object with a metatable"] = setmetatable({}, {}),
      ["memory.gun.log is a userdata"] = { log = io.stdout },
      ["memory.gun is a table with a key that"] = { [{}] = 1 },
      ["memory.gun is an entity of another world"] = skitter.world():add_target(),
    } do
      it("raise, naming the key: " .. expected, function()
        local world = skitter.world()
        world:spawn(nil, { memory = { gun = value } }).user = print
        assert.matches(
          "save_spec.lua:%d+: save: agent 1: " .. expected,
          select(2, pcall(world.save, world))
        )
        assert.is_string(world:hash())
      end)
    end
  end)

  describe("restoring", function()
    it("revives handles, kills later ones for good, and calls no hooks", function()
      local stage = Stage.new()
      local world, old = stage.world, stage:spawn(stage:state "a")
      old.user = "sprite"
      stage:run(1)
      local bytes = world:save()
      old:remove()
      local later = world:spawn()
      stage:take()

      assert.is_true(world:restore(bytes))
      assert.equal(later.id, world:spawn().id)
      assert.same(
        { true, "sprite", "a", false },
        { old:alive(), old.user, old:state(), later:alive() }
      )
      assert.equal(old, world:entity(old.id))
      assert.has_error(function()
        later:position()
      end)
      assert.equal("", stage:run(3))
    end)

    it("does not start tasks again, and delivers messages that were on their way", function()
      local stage = Stage.new()
      local me = stage:spawn(ai.parallel {
        ai.task(function(me)
          table.insert(stage.log, "task")
          me:wait(99)
        end),
        ai.loop(ai.optional(ai.on("ping", stage:action "pong"))),
      })
      stage:run(2)
      me:send "ping"
      local bytes, hash = stage.world:save(), stage.world:hash()
      stage:run(9)
      assert(stage.world:restore(bytes))
      assert.equal(hash, stage.world:hash())
      assert.equal("pong", stage:run(9))
    end)

    it("brings back the events that were unread, in order, and no others", function()
      local world = skitter.world()
      local agent, player = world:spawn(), world:add_target { position = { 3, 0, 0 } }
      agent:emit "read"
      world:events()()
      agent:emit("hit", { target = player })
      world:step()
      world:noise { position = { 1, 0, 2 }, source = player }
      agent:emit("score", 7)
      local bytes = world:save()
      agent:emit "later"

      for _, target in ipairs { world, world, skitter.world() } do
        assert(target:restore(bytes))
        target:entity(1):emit "new"
        local types, events = {}, {}
        for event in target:events() do
          types[#types + 1], events[event.type] = event.type, event
          assert.equal(target:entity(1), event.agent)
        end
        assert.same({ "hit", "seen", "heard", "score", "new" }, types)
        assert.equal(target:entity(2), events.hit.data.target)
        assert.equal(target:entity(2), events.heard.data.source)
        assert.equal(skitter.vec(1, 0, 2), events.heard.data.position)
        assert.same({ 0, 1 / 60, 7 }, { events.hit.time, events.seen.time, events.score.data })
      end
    end)

    it("brings back a queue that had overflowed", function()
      local world = skitter.world()
      local agent = world:spawn()
      for i = 1, 9000 do
        agent:emit("tick", i)
      end
      assert(world:restore(world:save()))
      local expected = 9000 - 8192
      for event in world:events() do
        expected = expected + 1
        assert(event.data == expected)
      end
      assert.equal(9000, expected)
    end)

    it("tells of an unread event that could not be saved", function()
      local world = skitter.world()
      world:spawn():emit("call", { back = print })
      local bytes = world:save()
      assert.equal(print, world:events()().data.back)
      assert(world:restore(bytes))
      assert.matches("'call' event was left out .* a function", world:events()().data.message)
    end)

    it("treats a changed script as a reload does", function()
      local SOURCE = [[
        local ai = require "skitter.ai"
        local count = ai.state { name = "count", tick = function(me, state)
          state.total = (state.total or 0) + %d
          me.memory.total = state.total
        end }
        return ai.behaviour { body = { speed = %d }, memory = { %s },
          tree = ai.priority { %s count } }
      ]]
      local world = skitter.world()
      world:spawn(folder:write("counter.lua", SOURCE:format(1, 3, "", "")))
      world:step(5)
      folder:write("counter.lua", SOURCE:format(100, 7, "mood = 1", "ai.sees_target,"))
      local bytes = world:save()
      for _, target in ipairs { skitter.world(), world } do
        assert(target:restore(bytes, { scripts = { folder.root } }))
        target:step(1)
        assert.same({ total = 105, mood = 1 }, target:entity(1).memory)
        assert.equal(7, target:entity(1):body().speed)
      end
    end)

    it("refuses a bad save with the cause, and changes nothing", function()
      local world = skirmish.new()
      skirmish.play(world, 60)
      local good = world:save()
      skirmish.play(world, 60)
      local before = world:save()
      local function refused(bytes, cause)
        local ok, message = world:restore(bytes, { scripts = { folder.root } })
        assert.is_nil(ok)
        assert.matches(cause, message)
      end

      refused("", "empty")
      refused("return {}", "not a skitter save")
      refused(good .. "\n", "damaged")
      for length = 1, #good - 1, 97 do
        refused(good:sub(1, length), "cut off")
      end
      for at = 17, #good, 53 do
        refused(
          good:sub(1, at - 1) .. string.char((good:byte(at) + 1) % 256) .. good:sub(at + 1),
          "altered"
        )
      end
      refused(skitter.world():save(), "different level")
      refused(skitter.world({ level = skirmish.level(), rate = 30 }):save(), "rate of 30")

      local other = skitter.world { level = skirmish.level() }
      local path = folder:write(
        "lost.lua",
        'local ai = require "skitter.ai" return ai.behaviour { tree = ai.wait(1) }'
      )
      other:spawn(path, { position = { 0, 0, 5 } })
      os.remove(path)
      refused(other:save(), "cannot read .*lost.lua")
      assert.equal(before, world:save())
    end)

    for _, name in ipairs { "grid", "tiled", "far" } do
      it(("opens the golden file save_v1_flat_%s, on its own map alone"):format(name), function()
        local golden = require "golden.save_v1_flat"
        local scene, path = golden.SCENES[name], ("tests/golden/save_v1_flat_%s.bin"):format(name)
        local bytes = assert(io.open(path, "rb")):read "*a"
        local world, other =
          skitter.world { level = scene.level(0) }, skitter.world { level = scene.level(1) }
        assert(world:restore(bytes))
        golden.check(scene, world, assert)
        assert.matches("different level", table.concat({ select(2, other:restore(bytes)) }, " "))
      end)
    end

    for _, name in ipairs { "save_v1", "save_v1_modes", "save_v2" } do
      it("opens the golden file " .. name, function()
        local golden = require("golden." .. name)
        local world = skitter.world { level = golden.level() }
        local path = ("tests/golden/%s.bin"):format(name)
        assert(world:restore(assert(io.open(path, "rb")):read "*a"))
        golden.check(world, assert)
      end)
    end
  end)
end)
