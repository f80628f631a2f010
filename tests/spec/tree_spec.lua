-- Composites and decorators. hooks_spec.lua has the leaves.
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

  local function walker(name, goal)
    return ai.state {
      name = name,
      enter = function(me)
        me:go_to(goal)
      end,
      exit = function(me)
        table.insert(stage.log, ("-%s:%s"):format(name, me:move_status()))
      end,
    }()
  end

  it("takes an invert, a sequence or a selector of conditions as the test of a when", function()
    local uneasy = ai.selector { flag "hurt", ai.sequence { flag "dark", ai.invert(flag "lamp") } }
    local me = stage:spawn(ai.when(uneasy, stage:state "hide"))
    assert.equal("", stage:run(2))
    me.memory.dark = true
    assert.equal("+hide", stage:run(2))
    me.memory.lamp = true
    assert.equal("-hide:halted", stage:run(2))
    me.memory.hurt = true
    assert.equal("+hide", stage:run(2))

    stage:spawn(ai.when(ai.invert(ai.sees_target), stage:state "rest"))
    assert.equal("+rest", stage:run(2))
    assert.error_matches(function()
      ai.when(ai.invert(ai.wait(1)), ai.wait(1))
    end, "a node that does more than test")
  end)

  describe("sequence and selector", function()
    it("run on through children that end at once, and resume at the running one", function()
      stage:spawn(ai.sequence { stage:action "a", stage:state("b", 2), stage:action "c" })
      assert.equal("a +b", stage:run(1))
      assert.equal("-b:success c", stage:run(1))
    end)

    it("start again on the tick after the root has ended", function()
      stage:spawn(ai.selector { stage:action("a", false), stage:action "b", stage:action "c" })
      assert.equal("a b a b", stage:run(2))
    end)

    it("do not look back at an earlier child", function()
      local me = stage:spawn(ai.selector { flag "calm", stage:state "fight" })
      stage:run(1)
      me.memory.calm = true
      assert.equal("", stage:run(5))
    end)

    it("start at the first child after being interrupted half way", function()
      local round = ai.sequence { stage:state("a", 1), stage:state "b" }
      local me = stage:spawn(ai.priority { ai.when(flag "alarm", stage:state "hide"), round })
      assert.equal("+a -a:success +b", stage:run(2))
      me.memory.alarm = true
      assert.equal("-b:halted +hide", stage:run(1))
      me.memory.alarm = false
      assert.equal("-hide:halted +a -a:success +b", stage:run(1))
    end)
  end)

  describe("when", function()
    it("halts a move once, on the tick that it turns false", function()
      local me = stage:spawn(ai.when(flag "go", walker("walk", { 50, 0, 0 })), { go = true })
      stage:run(30)
      assert.equal("moving", me:move_status())
      me.memory.go = false
      assert.equal("-walk:idle", stage:run(1))
      assert.equal("", stage:run(10))
    end)

    it("never halts a state that has finished", function()
      local me = stage:spawn(ai.when(flag "go", stage:state("a", 2)), { go = true })
      assert.equal("+a -a:success", stage:run(2))
      me.memory.go = false
      assert.equal("", stage:run(3))
    end)
  end)

  describe("priority", function()
    it("runs the old exit first, which cannot cancel the new move", function()
      local patrol = ai.state {
        name = "patrol",
        enter = function(me)
          me:go_to { -50, 0, 0 }
        end,
        exit = function(me)
          me:stop()
          table.insert(stage.log, "-patrol")
        end,
      }
      local chase = ai.sequence { flag "sees", stage:action "go", walker("chase", { 50, 0, 0 }) }
      local me = stage:spawn(ai.priority { chase, patrol })
      stage:run(5)
      me.memory.sees = true
      assert.equal("-patrol go", stage:run(120))
      assert.equal("moving", me:move_status())
      assert.is_true(me:position().x > 3)
    end)

    it("cancels no move but the node's own", function()
      local me = stage:spawn(ai.when(flag "go", walker("walk", { -50, 0, 0 })), { go = true })
      stage:run(1)
      me:go_to { 50, 0, 0 }
      me.memory.go = false
      assert.equal("-walk:moving", stage:run(1))
    end)

    it("finds leading tests through nested nodes, and asks each once a tick", function()
      local asked = 0
      local function counted(me)
        asked = asked + 1
        return me.memory.b
      end
      local inner = ai.sequence {
        ai.invert(flag "a"),
        ai.selector { flag "never", counted },
        stage:state "high",
      }
      local high = ai.named("alert", ai.timeout(9, ai.finally(function() end, inner)))
      local me = stage:spawn(ai.priority { high, stage:state "low" }, { a = true })
      assert.equal("+low", stage:run(2))
      me.memory.a = false
      assert.equal("", stage:run(2))
      me.memory.b = true
      assert.equal("-low:halted +high", stage:run(1))
      assert.equal(3, asked)
    end)

    it("starts no cooldown and runs no action by probing", function()
      local high = ai.cooldown(10, ai.sequence { flag "go", stage:action "fire" })
      local me = stage:spawn(ai.priority { high, stage:state "low" })
      assert.equal("+low", stage:run(10))
      me.memory.go = true
      assert.equal("-low:halted fire +low", stage:run(60))
    end)

    it("lets a lower branch finish although a higher one always fails", function()
      local high = ai.sequence { flag "yes", stage:action("try", false) }
      local low = ai.sequence { ai.wait(1.5), stage:action "done" }
      stage:spawn(ai.priority { high, low }, { yes = true })
      local log = stage:run(5 * 60)
      assert.matches("done", log)
      assert.is_true(select(2, log:gsub("try", "")) < 10)
    end)

    it("ends a back-off as soon as the branch's tests have failed", function()
      local high = ai.sequence { flag "yes", stage:action("try", false) }
      local me = stage:spawn(ai.priority { high, stage:state "low" }, { yes = true })
      assert.equal("try +low", stage:run(5))
      me.memory.yes = false
      stage:run(1)
      me.memory.yes = true
      assert.equal("-low:halted try +low", stage:run(1))
    end)
  end)

  describe("parallel and race", function()
    it("exits running siblings before the parent goes on", function()
      local both = ai.parallel { stage:state "a", stage:state "b", stage:state "c" }
      local me = stage:spawn(ai.selector { both, stage:state "next" })
      stage:run(1)
      me.memory.b = "failure"
      assert.equal("-b:failure -a:halted -c:halted +next", stage:run(1))
    end)

    it("does not run again a child that ended early", function()
      stage:spawn(
        ai.sequence { ai.parallel { stage:state("a", 1), stage:state("b", 4) }, stage:state "c" }
      )
      assert.equal("+a -a:success +b -b:success +c", stage:run(6))
    end)

    it("lets the first child of a race to end decide", function()
      local race = ai.race { stage:state "a", stage:state("b", 3) }
      stage:spawn(ai.sequence { race, stage:state "won" })
      assert.equal("+a +b -b:success -a:halted +won", stage:run(4))
    end)
  end)

  describe("decorators", function()
    it("finally runs once however its child ends", function()
      local function light_off(me, outcome)
        me.memory.light = false
        table.insert(stage.log, "off:" .. outcome)
      end
      local function light_on(me)
        me.memory.light = true
      end
      local branch = ai.finally(light_off, ai.sequence { ai.action(light_on), stage:state "work" })
      local me = stage:spawn(ai.when(flag "go", branch), { go = true })
      stage:run(1)
      assert.is_true(me.memory.light)
      me.memory.go = false
      assert.equal("-work:halted off:halted", stage:run(3))
      assert.is_false(me.memory.light)
      me.memory.go, me.memory.work = true, "failure"
      assert.equal("+work -work:failure off:failure", stage:run(1))
    end)

    it("timeout halts a slow child, and fails with a reason", function()
      local me = stage:spawn(ai.selector { ai.timeout(0.1, stage:state "a"), stage:state "late" })
      assert.equal("+a", stage:run(6))
      assert.equal("-a:halted +late", stage:run(1))
      assert.equal("timeout", me:failure())
    end)

    it("timeout gives one exit and one outcome on the tick that its child ends", function()
      local timed = ai.sequence { ai.timeout(0.1, stage:state("a", 7)), stage:state "in time" }
      stage:spawn(ai.selector { timed, stage:state "late" })
      assert.equal("+a -a:success +in time", stage:run(9))
    end)

    it("cooldown holds although its branch is left and entered again", function()
      local attack = ai.selector { ai.cooldown(1, stage:action "fire"), stage:state("rest", 5) }
      local me = stage:spawn(ai.when(flag "go", attack), { go = true })
      assert.equal("fire", stage:run(1))
      me.memory.go = false
      stage:run(10)
      me.memory.go = true
      assert.not_matches("fire", stage:run(49))
      assert.matches("fire", stage:run(6))
    end)

    it("cooldown starts when its child is halted too", function()
      local me = stage:spawn(ai.when(flag "go", ai.cooldown(1, stage:state "a")), { go = true })
      stage:run(100)
      me.memory.go = false
      stage:run(1)
      me.memory.go = true
      assert.equal("", stage:run(59))
      assert.equal("+a", stage:run(1))
    end)

    it("loop and retry count their rounds, one a tick", function()
      local tries = ai.optional(ai.retry(2, stage:action("b", false)))
      stage:spawn(ai.sequence { ai.loop(3, stage:action "a"), tries, stage:state "end" })
      assert.equal("a a", stage:run(2))
      assert.equal("a b b +end", stage:run(9))
    end)

    it("a loop with no count ends only when its child fails", function()
      local me =
        stage:spawn(ai.sequence { ai.invert(ai.loop(flag "go")), stage:state "end" }, { go = true })
      assert.equal("", stage:run(500))
      me.memory.go = false
      assert.equal("+end", stage:run(1))
    end)
  end)

  describe("random and utility", function()
    it("random draws by weight among the children whose tests pass", function()
      stage:spawn(ai.random {
        { 3, stage:action "a" },
        stage:action "b",
        { weight = 0, stage:action "c" },
        { 50, ai.when(flag "never", stage:action "c") },
      })
      local log = stage:run(4000)
      assert.near(3000, select(2, log:gsub("a", "")), 120)
      assert.not_matches("c", log)
    end)

    it("utility switches only when another score wins by the hysteresis", function()
      local options =
        { { flag "x", stage:state "a" }, { score = flag "y", stage:state "b" }, hysteresis = 0.2 }
      local me = stage:spawn(ai.utility(options), { x = 0.5, y = 0.4 })
      assert.equal("+a", stage:run(1))
      me.memory.y = 0.65
      assert.equal("", stage:run(3))
      me.memory.y = 0.75
      assert.equal("-a:halted +b", stage:run(3))
      me.memory.x, me.memory.y = 0, 0
      assert.equal("-b:halted", stage:run(3))
    end)
  end)

  describe("machine", function()
    local me
    before_each(function()
      me = stage:spawn(ai.machine {
        initial = "idle",
        states = { idle = stage:state "i", angry = stage:state "a", dead = stage:state "d" },
        transitions = {
          { to = "dead", when = flag "killed" },
          { from = "idle", to = "angry", on = "poke" },
          { from = "angry", to = "idle", after = "success" },
        },
      })
      assert.equal("+i", stage:run(2))
    end)

    it("takes transitions on messages and on outcomes", function()
      me:send "poke"
      assert.equal("-i:halted +a", stage:run(3))
      me.memory.a = "success"
      assert.equal("-a:success +i", stage:run(2))
    end)

    it("takes the first transition that applies, and none from any state to itself", function()
      me:send "poke"
      me.memory.killed = true
      assert.equal("-i:halted +d", stage:run(5))
    end)

    it("ends with a state that has no transition for its outcome", function()
      me:send "poke"
      me.memory.a = "failure"
      stage:run(1)
      assert.equal("failure", me:inspect().status)
    end)
  end)
end)
