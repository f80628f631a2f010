local Folder = require "spec.support.folder"
local Stage = require "spec.support.stage"
local host = require("skitter.loader.native").host
local skitter = require "skitter"

-- A tree's text can use `noted(name)`: a state that tells of its hooks, and its code's version.
local TEMPLATE = [[
local ai = require "skitter.ai"
local VERSION = %q
local function noted(name, params)
  return ai.state {
    name = name,
    enter = function(me, state) state.ticks = 0; me.user(VERSION .. "+" .. name) end,
    tick = function(me, state, given)
      state.ticks = state.ticks + 1
      me.memory.last = ("%%s %%s %%d %%s"):format(VERSION, name, state.ticks, tostring(given.tag))
    end,
    exit = function(me) me.user(VERSION .. "-" .. name) end,
  }(params)
end
local function never() return false end
return ai.behaviour { name = "subject", %s }
]]

describe("reloading", function()
  local folder, stage, world
  before_each(function()
    local level = skitter.level()
    level:add_box { min = { -30, -1, -30 }, max = { 30, 0, 30 } }
    level:add_box { min = { -30, 0, 30 }, max = { 30, 3, 31 } }
    folder, stage = Folder.new(), Stage.new { level = level }
    world = stage.world
  end)
  after_each(function()
    folder:remove()
  end)

  local function write(version, fields, name)
    return folder:write(name or "enemy.lua", TEMPLATE:format(version, fields))
  end

  local function spawn(path, options)
    local me = assert(world:spawn(path, options))
    me.user = function(text)
      table.insert(stage.log, text)
    end
    return me
  end

  local function start(fields)
    local me = spawn(write("old", fields))
    stage:run(3)
    return me
  end

  local function edit(fields)
    write("new", fields)
    assert.is_true(assert(world:reload()))
  end

  describe("a running state", function()
    it("keeps its table, and goes on with the new code and parameters", function()
      local me = start [[tree = noted("a", { tag = 1 })]]
      edit [[tree = noted("a", { tag = function() return 2 end })]]
      assert.equal("", stage:run(1))
      assert.equal("new a 4 2", me.memory.last)
      assert.equal(folder:path "enemy.lua", stage:events("reloaded")[1].data.file)
    end)

    for what, tree in pairs {
      ["gains siblings"] = [[ai.priority { ai.sequence { never, noted "x" },
        ai.sequence { never, noted "a" },
        ai.sequence { ai.wait(9), ai.wait(0), noted "a", noted "y" } }]],
      ["is put first"] = [[ai.priority { ai.sequence { ai.wait(0), noted "a" },
        ai.sequence { never, noted "x" } }]],
      ["is wrapped"] = [[ai.timeout(9, ai.named("n", ai.parallel { noted "a", ai.wait(9) }))]],
      ["is unwrapped"] = [[noted "a"]],
    } do
      it("lives on when it " .. what, function()
        local me = start [[tree = ai.priority { ai.sequence { never, noted "x" },
          ai.sequence { ai.wait(0), noted "a" } }]]
        edit("tree = " .. tree)
        assert.equal("", stage:run(1))
        assert.equal("new a 4 nil", me.memory.last)
      end)
    end

    it("is told from its like siblings by its parameters", function()
      local me = start [[tree = ai.sequence { noted("a", { tag = 2 }), noted("a", { tag = 3 }) }]]
      edit [[tree = ai.sequence { noted("a", { tag = 1 }), noted("a", { tag = 2 }),
        noted("a", { tag = 3 }) }]]
      stage:run(1)
      assert.equal("new a 4 2", me.memory.last)
    end)

    it("gets its old exit if it is gone, and the sequence goes on from there", function()
      start [[tree = ai.sequence { ai.action(function(me) me.user "first" end),
        noted "a", noted "b" }]]
      edit [[tree = ai.sequence { ai.action(function(me) me.user "first" end), noted "b" }]]
      assert.equal("old-a", stage:take())
      assert.equal("new+b", stage:run(1))
    end)

    it("exits with the new code if it is halted before its next tick", function()
      local me = start [[tree = noted "a"]]
      edit [[tree = noted("a", { tag = function() return 1 end })]]
      me:remove()
      assert.equal("new-a", stage:take())
    end)
  end)

  it("counts the time that a wait has served", function()
    start [[tree = ai.sequence { ai.wait(60), noted "a" }]]
    edit [[tree = ai.sequence { ai.wait(0.1), noted "a" }]]
    assert.equal("", stage:run(3))
    assert.equal("new+a", stage:run(1))
  end)

  it("keeps a machine in its state", function()
    local machine =
      [[tree = ai.machine { initial = "one", states = { %s one = noted "a", two = noted "b" },
      transitions = { { to = "two", on = "go" } } }]]
    local me = start(machine:format "")
    me:send "go"
    stage:run(1)
    edit(machine:format [[added = noted "c",]])
    assert.equal("", stage:run(1))
    assert.equal("new b 2 nil", me.memory.last)
  end)

  it("starts a running task again", function()
    local tree = [[tree = ai.sequence { ai.action(function(me) me.user "before" end),
      ai.task(function(me) me.user(VERSION); me:wait(99) end) }]]
    start(tree)
    edit(tree)
    assert.equal("new", stage:run(5))
  end)

  it("changes the speed of a patrol in mid-stride", function()
    local tree = [[tree = ai.patrol { route = { { 25, 0, 0 }, { -25, 0, 0 } }, speed = %d }]]
    local me = start(tree:format(1))
    stage:run(60)
    assert.near(1, me:velocity():length(), 0.01)
    edit(tree:format(4))
    stage:run(60)
    assert.near(4, me:velocity().x, 0.01)
  end)

  it("keeps memory, and adds only the defaults that are new", function()
    local me = start [[memory = { hp = 9, shield = 1, gun = { ammo = 5 } }, tree = ai.wait(9)]]
    me.memory.hp, me.memory.shield, me.memory.gun.ammo = 2, nil, 0
    edit [[memory = { hp = 50, shield = 1, gun = { ammo = 5, heat = 1 }, mood = { "calm" } },
      tree = ai.wait(9)]]
    assert.same({ hp = 2, gun = { ammo = 0, heat = 1 }, mood = { "calm" } }, me.memory)
  end)

  it("changes the bodies and senses of living agents, but not what their spawn set", function()
    local fields =
      [[body = { radius = %g, speed = %g }, senses = { sight = { range = %d } }, tree = ai.wait(9)]]
    local plain = start(fields:format(0.4, 3, 5))
    local special =
      spawn(folder:path "enemy.lua", { position = { 0, 0, 29.5 }, body = { speed = 1 } })
    local player = world:add_target { position = { 10, 0, 0 } }
    stage:run(2)
    assert.is_nil(plain:target())
    edit(fields:format(1, 6, 20))
    stage:run(2)
    assert.equal(player, plain:target())
    assert.same(
      { 1, 6, 1, 1 },
      { plain:radius(), plain:body().speed, special:radius(), special:body().speed }
    )
    assert.is_true(special:position().z < 29.1)
  end)

  describe("a broken save", function()
    it(
      "leaves the old code running, is told of once with file and line, and can be mended",
      function()
        local me = start [[tree = noted "a"]]
        folder:write("enemy.lua", "local a = 1\n\nlocal = 2\n")
        for _ = 1, 5 do
          local ok, message = world:reload()
          assert.is_nil(ok)
          assert.matches("enemy.lua:3:", message)
        end
        assert.equal(1, #stage:events "error")
        stage:run(1)
        assert.equal("old a 4 nil", me.memory.last)
        edit [[tree = noted "a"]]
        stage:run(1)
        assert.equal("new a 5 nil", me.memory.last)
      end
    )

    for cause, fields in pairs {
      ["enemy.lua:15: ai.sequence: child 1 is nil"] = [[tree = ai.sequence { nothing, noted "b" }]],
      ["enemy.lua:17: .*did you mean 'radius'"] = 'tree = noted "b",\n\nbody = { raduis = 1 }',
      ["enemy.lua:16: .*body.speed must be 0 or more"] = 'tree = noted "b",\nbody = { speed = -1 }',
      ["enemy.lua.*unknown layer 'glass'"] = [[senses = { sight = { layers = { "glass" } } },
        tree = noted "b"]],
      ["enemy.lua:15: stopped what looks like an endless loop"] = "tree = (function() "
        .. "while true do end end)()",
      ["enemy.lua:15: assignment to the new global 'leak'"] = "tree = (function() leak = 1 end)()",
    } do
      it("changes nothing: " .. cause, function()
        local me = start [[tree = noted "a"]]
        write("new", fields)
        assert.matches(cause, select(2, world:reload()))
        assert.equal("", stage:run(1))
        assert.equal("old a 4 nil", me.memory.last)
      end)
    end

    it("counts as a reload once it is undone, though the running code is not touched", function()
      local me = start [[tree = noted "a"]]
      write("new", "tree = = 1")
      assert.is_nil(world:reload())
      folder:write("enemy.lua", "")
      assert.is_nil(world:reload())
      assert.same({}, stage:events "reloaded")
      local path = write("old", [[tree = noted "a"]])
      assert.is_true(world:reload())
      assert.is_true(world:reload())
      local events = stage:events "reloaded"
      assert.same({ 1, { file = path, changed = { path } } }, { #events, events[1].data })
      assert.equal("", stage:run(1))
      assert.equal("old a 4 nil", me.memory.last)
    end)

    it("does not hold up another file", function()
      start [[tree = noted "a"]]
      local other = spawn(write("old", [[tree = noted "b"]], "other.lua"))
      folder:write("enemy.lua", "return 1")
      write("new", [[tree = noted "b"]], "other.lua")
      assert.matches("must end with `return ai.behaviour", select(2, world:reload()))
      stage:run(1)
      assert.equal("new b 1 nil", other.memory.last)
    end)
  end)

  describe("as editors save", function()
    it("runs on quietly while the file is empty or missing for a moment", function()
      local me = start [[tree = noted "a"]]
      folder:write("enemy.lua", "")
      assert.matches("is empty", select(2, world:reload()))
      os.remove(folder:path "enemy.lua")
      assert.matches("cannot read .*enemy.lua", select(2, world:reload()))
      write("old", [[tree = noted "a"]])
      assert.is_true(world:reload())
      assert.equal("", stage:run(1))
      assert.equal("old a 4 nil", me.memory.last)
      assert.is_nil(world:events()())
    end)

    it("tells of a file that stays missing", function()
      start [[tree = noted "a"]]
      os.remove(folder:path "enemy.lua")
      for _ = 1, 300 do
        world:update(1 / 60)
      end
      assert.equal(1, #stage:events "error")
    end)

    it("picks up saves by rename, of one length and within one second", function()
      local me = start [[tree = noted "a"]]
      for _, version in ipairs { "one", "two", "one" } do
        assert(
          host.rename(write(version, [[tree = noted "a"]], "swap.tmp"), folder:path "enemy.lua")
        )
        for _ = 1, 15 do
          world:update(1 / 60)
        end
        assert.matches("^" .. version, me.memory.last)
      end
    end)

    it("looks only when asked, with watch off", function()
      stage = Stage.new { watch = false }
      world = stage.world
      local me = start [[tree = noted "a"]]
      write("new", [[tree = noted "a"]])
      for _ = 1, 60 do
        world:update(1 / 60)
      end
      assert.matches("^old", me.memory.last)
    end)
  end)

  describe("modules", function()
    local SUBTREE = [[
      local ai, tuning = require "skitter.ai", require "parts.tuning"
      return ai.action(function(me) me.memory.value = tuning.value end)
    ]]
    after_each(function()
      package.loaded.game_rules, package.preload.game_rules, _G.game_score = nil, nil, nil
    end)

    it("reloads every behaviour that uses an edited helper, and runs the helper once", function()
      local runs = 0
      package.loaded.game_rules = function()
        runs = runs + 1
      end
      folder:write("foes/shared.lua", SUBTREE)
      folder:write("foes/parts/tuning.lua", "return { value = 1 }")
      local a = spawn(write("old", [[tree = require "shared"]], "foes/a.lua"))
      local b = spawn(write("old", [[tree = ai.loop(require "foes.shared")]], "foes/b.lua"))
      spawn(write("old", [[tree = ai.wait(1)]], "foes/c.lua"))
      folder:write("foes/parts/tuning.lua", 'require "game_rules"(); return { value = 2 }')
      assert.is_true(world:reload())
      stage:run(1)
      assert.same({ 2, 2, 1 }, { a.memory.value, b.memory.value, runs })
      assert.equal(2, #stage:events "reloaded")
    end)

    it("tells once of a broken helper that several behaviours use", function()
      folder:write("shared.lua", 'return require("skitter.ai").wait(1)')
      spawn(write("old", [[tree = require "shared"]], "a.lua"))
      spawn(write("old", [[tree = require "shared"]], "b.lua"))
      folder:write("shared.lua", "\nreturn nil + 1")
      assert.matches("shared.lua:2:", select(2, world:reload()))
      assert.equal(1, #stage:events "error")
    end)

    it("watches a helper that a hook requires", function()
      folder:write("late.lua", "return 1")
      local me = start [[tree = ai.action(function(me) me.memory.value = require "late" end)]]
      folder:write("late.lua", "return 2")
      world:reload()
      stage:run(1)
      assert.equal(2, me.memory.value)
    end)

    it("never runs the game's own modules again, even from the same folder", function()
      local runs = 0
      package.preload.game_rules = function()
        runs = runs + 1
        return {}
      end
      require "game_rules"
      folder:write("game_rules.lua", "error 'run again'")
      start [[tree = require "game_rules" and noted "a"]]
      edit [[tree = require "game_rules" and noted "a"]]
      assert.equal(1, runs)
    end)

    it("names a circle of modules", function()
      folder:write("x.lua", 'return require "y"')
      folder:write("y.lua", 'return require "x"')
      assert.matches(
        "x.lua requires itself",
        select(2, world:spawn(write("old", [[tree = require "x"]])))
      )
    end)

    it("reads and writes the game's globals, but makes none", function()
      _G.game_score = 1
      start [[tree = ai.action(function() game_score = game_score + 1; typo = 1 end)]]
      assert.equal(4, _G.game_score)
      assert.is_nil(_G.typo)
      assert.matches(
        "enemy.lua:15: assignment to the new global 'typo'",
        stage:events("error")[1].data.message
      )
    end)
  end)

  it("loses no memory and leaks nothing in 1,000 reloads under 100 agents", function()
    local FIELDS = [[memory = { added_%d = true }, body = { speed = %d }, tree = ai.parallel {
      ai.action(function(me) me.memory.rounds = me.memory.rounds + 1 end), %s }]]
    local function fields(round)
      return FIELDS:format(
        round % 3,
        1 + round % 2,
        round % 2 == 0 and "ai.optional(never)" or "ai.wait(0)"
      )
    end
    local path = write("0", fields(0))
    for i = 1, 100 do
      spawn(path, { position = { i % 10 * 2, 0, i / 5 }, memory = { rounds = 0, badge = i } })
    end

    local function kilobytes_after(first, last)
      for round = first, last do
        write(tostring(round), fields(round))
        assert.is_true(world:reload())
        world:step(1)
        stage:events "reloaded"
      end
      if jit then
        jit.flush()
      end
      collectgarbage()
      collectgarbage()
      return collectgarbage "count"
    end
    local early = kilobytes_after(1, 200)
    assert.near(early, kilobytes_after(201, 1000), 64)
    for i, me in ipairs(world:agents()) do
      assert.same(
        { rounds = 1000, badge = i, added_0 = true, added_1 = true, added_2 = true },
        me.memory
      )
    end
  end)
end)
