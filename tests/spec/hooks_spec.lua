-- The leaves of a tree, and what their hooks may do.
local Stage = require "spec.support.stage"
local ai = require "skitter.ai"

local flag = Stage.flag

describe("a tree", function()
  local stage
  before_each(function()
    stage = Stage.new()
  end)
  after_each(function()
    assert.same({}, stage:events "error")
  end)

  describe("messages", function()
    it("start a branch, and a repeat starts it again", function()
      local me =
        stage:spawn(ai.priority { ai.on("hit", stage:state "stagger"), stage:state "walk" })
      stage:run(1)
      me:send "hit"
      assert.equal("-walk:halted +stagger", stage:run(5))
      me:send "hit"
      assert.equal("-stagger:halted +stagger", stage:run(5))
    end)

    local function note(prefix)
      return ai.action(function(me)
        table.insert(stage.log, prefix .. tostring(me:message "hurt"))
      end)
    end

    local function send_all(me, ...)
      for _, payload in ipairs { ... } do
        me:send("hurt", payload)
      end
    end

    it("of one name each start the branch, in order", function()
      local branch = ai.on("hurt", ai.sequence { note "", stage:state "stagger" })
      local me = stage:spawn(ai.priority { branch, stage:state "walk" })
      stage:run(1)
      send_all(me, 3, 4)
      assert.equal("-walk:halted 3 +stagger -stagger:halted 4 +stagger", stage:run(5))
    end)

    it("of one name reach every branch, and an inner one only once", function()
      local inner = ai.on("hurt", ai.on("hurt", note "b"))
      send_all(stage:spawn(ai.parallel { ai.on("hurt", note "a"), inner, note "last" }), 1, 2, 3)
      assert.equal("a1 a2 a3 b1 b2 b3 last3", stage:run(3))
    end)

    it("of one name are each put to a branch's leading tests, once", function()
      local asked = 0
      local function is_heavy(me)
        asked = asked + 1
        return me:message "hurt" > 5
      end
      local branch = ai.on("hurt", ai.sequence { is_heavy, note "", stage:state "stagger" })
      local me = stage:spawn(ai.priority { branch, ai.wait(99) })
      send_all(me, 1, 9, 2, 8, 3)
      assert.equal("9 +stagger -stagger:halted 8 +stagger", stage:run(5))
      assert.equal(5, asked)
    end)

    it("of one name do not cancel what the first has begun under a cooldown", function()
      send_all(stage:spawn(ai.on("hurt", ai.cooldown(1, stage:state "stagger"))), 1, 2)
      assert.equal("+stagger", stage:run(5))
    end)

    it("of one name are each put to a transition's condition", function()
      local function is_heavy(me)
        return me:message "hurt" > 5
      end
      local me = stage:spawn(ai.machine {
        initial = "calm",
        states = { calm = ai.wait(99), angry = ai.wait(99) },
        transitions = { { to = "angry", on = "hurt", when = is_heavy } },
      })
      send_all(me, 1, 2)
      stage:run(1)
      assert.equal("calm", me:state())
      send_all(me, 1, 9, 2)
      stage:run(1)
      assert.equal("angry", me:state())
    end)

    it("are all listed, also after a restore", function()
      local lists = {}
      local me = stage:spawn(ai.action(function(me)
        table.insert(lists, me:messages "hurt")
      end))
      send_all(me, 3, false, 4)
      assert(stage.world:restore(stage.world:save()))
      stage:run(2)
      assert.same({ { 3, false, 4 }, {} }, lists)
    end)

    it("are there for the next tick only, whatever the order of spawning", function()
      local function listen(me)
        local _, step = me.world:time()
        if me:message "news" then
          table.insert(stage.log, ("%d@%d=%d"):format(me.id, step, me:message "news"))
        end
      end
      local before, after = stage:spawn(ai.action(listen)), nil
      stage:spawn(ai.action(function(me)
        local _, step = me.world:time()
        if step <= 2 then
          before:send("news", step)
          after:send("news", step)
        end
      end))
      after = stage:spawn(ai.action(listen))
      assert.equal("1@2=1 3@2=1 1@3=2 3@3=2", stage:run(6))
    end)

    it("wait for an agent that thinks slowly", function()
      local tree = ai.on("ping", stage:action "pong")
      local me = stage.world:spawn(ai.behaviour { think_rate = 2, tree = tree })
      stage:run(2)
      me:send "ping"
      assert.equal("pong", stage:run(120))
    end)
  end)

  describe("states", function()
    it("keep a table of their own for each agent and each place", function()
      local counter = ai.state {
        name = "counter",
        tick = function(me, state)
          state.count = (state.count or 0) + 1
          table.insert(stage.log, me.id .. ":" .. state.count)
          return "success"
        end,
      }()
      local behaviour = ai.behaviour { tree = ai.sequence { counter, counter } }
      stage.world:spawn(behaviour)
      assert.equal("1:1 1:1", stage:run(1))
      stage.world:spawn(behaviour)
      assert.equal("1:2 1:2 2:1 2:1", stage:run(1))
    end)

    it("work out a function's value on entry, and only then", function()
      local show = ai.state {
        name = "show",
        params = { text = "default", unit = "m" },
        tick = function(me, _, params)
          table.insert(stage.log, params.text .. params.unit)
          return me.memory.done and "success" or "running"
        end,
      }
      local me = stage:spawn(show { text = flag "text" }, { text = "1" })
      stage:run(1)
      me.memory.text, me.memory.done = "2", true
      assert.equal("1m 2m", stage:run(2))
    end)

    it("use a wait's new length on the next wait", function()
      local me =
        stage:spawn(ai.sequence { ai.wait(flag "delay"), stage:action "go" }, { delay = 0.5 })
      stage:run(1)
      me.memory.delay = 0.1
      assert.equal("", stage:run(29))
      assert.equal("go", stage:run(1))
      assert.equal("", stage:run(6))
      assert.equal("go", stage:run(1))
    end)

    it("run no Lua while they sleep, and wake for the reasons given", function()
      local sleeper = ai.state {
        name = "sleeper",
        tick = function(me, state)
          table.insert(stage.log, ("%d"):format(select(2, me.world:time())))
          state.round = (state.round or 0) + 1
          if state.round == 1 then
            return me:sleep(1)
          elseif state.round == 2 then
            me:go_to { 3, 0, 0 }
            return me:sleep("move", 60)
          end
          return me:sleep "message"
        end,
      }
      local me = stage:spawn(sleeper)
      assert.equal("1 61", stage:run(100))
      repeat
        assert.equal("", stage:run(1))
      until me:move_status() == "arrived"
      assert.matches("^%d+$", stage:run(200))
      me:send "anything"
      assert.matches("^%d+$", stage:run(20))
    end)

    it("give the innermost name, and the last failure's reason", function()
      local refuse = ai.action(function()
        return nil, "locked"
      end)
      local me =
        stage:spawn(ai.named("outer", ai.selector { refuse, stage:state("inner", 3), ai.wait(1) }))
      stage:run(1)
      assert.equal("inner", me:state())
      assert.equal("locked", me:failure())
      me.memory.inner = "failure"
      stage:run(1)
      assert.equal("outer", me:state())
    end)
  end)

  describe("orders that a leaf gives as it ends", function()
    local function set_off(me)
      me:go_to { 3, 0, 0 }
      me:watch { 3, 0, 50 }
    end
    for name, tree in pairs {
      ["an action"] = ai.sequence { ai.action(set_off), ai.wait(99) },
      ["an action on every tick"] = ai.action(set_off),
      ["a task"] = ai.sequence { ai.task(set_off), ai.wait(99) },
    } do
      it("are carried out, for " .. name, function()
        local me = stage:spawn(tree)
        stage:run(180)
        assert.near(3, me:position().x, 0.1)
        assert.near(1, me:gaze().z, 0.01)
      end)
    end

    it("do not include those from before a task's last pause", function()
      local errand = ai.task(function(me)
        me:go_to { 50, 0, 0 }
        me:wait(0.2)
      end)
      local me = stage:spawn(ai.sequence { errand, ai.wait(99) })
      stage:run(20)
      assert.equal("idle", me:move_status())
    end)
  end)

  it("gives each agent its own copy of a spawn's memory", function()
    local leader, ammo = stage.world:spawn(), { left = 6, reach = ai.metres(2) }
    local memory = { ammo = ammo, again = ammo, home = leader:position(), leader = leader }
    memory.pose, memory.whole = leader:rotation(), memory
    local first, second = stage:spawn(ai.wait(1), memory), stage:spawn(ai.wait(1), memory)
    first.memory.ammo.left, first.memory.home.x, first.memory.pose.w = 5, 9, 0
    for _, other in ipairs { second.memory, memory } do
      assert.same({ 6, 0, 1 }, { other.ammo.left, other.home.x, other.pose.w })
    end
    assert.same({ left = 5, reach = 2 }, first.memory.again)
    assert.equal(leader, first.memory.leader)
    assert.equal(first.memory, first.memory.whole)
  end)

  describe("tasks", function()
    it("pause for time and for moves, and end as actions do", function()
      local errand = ai.task(function(me)
        me:wait(0.5)
        table.insert(stage.log, ("%.1f"):format(me.world:time()))
        me:go_to { 2, 0, 0 }
        table.insert(stage.log, me:wait_move())
        return nil, "tired"
      end)
      local me = stage:spawn(ai.selector { errand, stage:state "rest" })
      assert.equal("0.5 arrived +rest", stage:run(200))
      assert.equal("tired", me:failure())
      assert.near(2, me:position().x, 0.1)
    end)

    it("are dropped with their move when halted, and start afresh", function()
      local errand = ai.task(function(me)
        table.insert(stage.log, "start")
        me:go_to { 50, 0, 0 }
        me:wait_move()
        table.insert(stage.log, "end")
      end)
      local me = stage:spawn(ai.when(flag "go", errand), { go = true })
      assert.equal("start", stage:run(5))
      me.memory.go = false
      stage:run(1)
      assert.equal("idle", me:move_status())
      me.memory.go = true
      assert.equal("start", stage:run(5))
    end)
  end)

  describe("think rate", function()
    it("ticks each agent that often, and spreads them over the steps", function()
      local by_agent, by_step = {}, {}
      local count = ai.action(function(me)
        local _, step = me.world:time()
        by_agent[me.id], by_step[step] = (by_agent[me.id] or 0) + 1, (by_step[step] or 0) + 1
      end)
      local behaviour = ai.behaviour { think_rate = 25, tree = count }
      for i = 1, 120 do
        stage.world:spawn(behaviour, { position = { 2 * i, 0, 0 } })
      end
      stage:run(601)
      for id = 1, 120 do
        assert.equal(1 + 250, by_agent[id])
      end
      for step = 2, 601 do
        assert.equal(50, by_step[step])
      end
    end)
  end)

  describe("inside a hook", function()
    it("the world cannot be stepped, saved, restored, reloaded or closed", function()
      local world, messages = stage.world, {}
      local bytes = world:save()
      stage:spawn(ai.action(function()
        for call, argument in pairs {
          step = 1,
          update = 1,
          save = 0,
          restore = bytes,
          reload = 0,
          close = 0,
        } do
          messages[call] = select(2, pcall(world[call], world, argument))
        end
      end))
      stage:run(1)
      for _, call in ipairs { "step", "update", "save", "restore", "reload", "close" } do
        assert.matches(call .. ": cannot .* inside a hook", messages[call])
      end
    end)

    it("removal takes effect when the hook returns", function()
      local victim = stage:spawn(stage:state "victim")
      local killer = stage:spawn(ai.parallel {
        stage:state "first",
        ai.action(function(me)
          victim:remove()
          me:remove()
          table.insert(stage.log, tostring(me:alive() and victim:alive()))
        end),
        stage:state "never",
      })
      assert.equal("+victim +first true -victim:halted -first:halted", stage:run(3))
      assert.is_false(killer:alive() or victim:alive())
      assert.same({}, stage.world:agents())
    end)

    it("a long chain of exits may each remove the next agent", function()
      local domino = ai.finally(function(me)
        local next = me.world:entity(me.id + 1)
        return next and next:remove()
      end, ai.wait(99))
      local behaviour = ai.behaviour { tree = domino }
      for i = 1, 3000 do
        stage.world:spawn(behaviour, { position = { i, 0, 0 } })
      end
      stage:run(1)
      stage.world:entity(1):remove()
      assert.same({}, stage.world:agents())
    end)

    it("new agents first think on the next step", function()
      local child = ai.behaviour { tree = stage:state "child" }
      stage:spawn(ai.sequence {
        ai.action(function(me)
          for _ = 1, 100 do
            me.world:spawn(child)
          end
        end),
        stage:state "parent",
      })
      assert.equal("+parent", stage:run(1))
      assert.equal(("+child "):rep(100), stage:run(1) .. " ")
    end)
  end)

  describe("from outside", function()
    it("closing a world halts every behaviour", function()
      local other = Stage.new()
      local me = other:spawn(other:state "a")
      other:spawn(other:state "b")
      other:run(1)
      other.world:close()
      assert.equal("-a:halted -b:halted", other:take())
      assert.is_false(me:alive())
    end)

    it("history tells what changed and why, within a bound", function()
      local me =
        stage:spawn(ai.priority { ai.when(flag "alarm", stage:state "hide"), stage:state "walk" })
      stage:run(30)
      me.memory.alarm = true
      stage:run(1)
      assert.same({
        { time = 1 / 60, state = "walk", event = "entered" },
        { time = 31 / 60, state = "walk", event = "halted", reason = "priority" },
        { time = 31 / 60, state = "hide", event = "entered" },
      }, me:history())
      for _ = 1, 100 do
        me.memory.alarm = not me.memory.alarm
        stage:run(1)
      end
      assert.equal(16, #me:history())
      assert.equal(131 / 60, me:history()[16].time)
    end)

    it("inspect gives every node's status as plain data", function()
      local steps = ai.sequence { stage:action "a", stage:state "b", ai.wait(1) }
      local me = stage:spawn(ai.selector { ai.sees_target, steps })
      stage:run(1)
      local function outline(view)
        local parts = { (view.name or view.label or view.kind) .. "=" .. view.status }
        for _, child in ipairs(view.children) do
          parts[#parts + 1] = outline(child)
        end
        return table.concat(parts, " ")
      end
      assert.equal(
        "selector=running sees_target=failure sequence=running action=success b=running wait=idle",
        outline(me:inspect())
      )
      assert.matches("hooks_spec.lua:%d+$", me:inspect().where)
    end)
  end)
end)
