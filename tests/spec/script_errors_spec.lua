local Folder = require "spec.support.folder"
local Stage = require "spec.support.stage"
local ai = require "skitter.ai"
local skitter = require "skitter"

local SOURCE = 'local ai = require "skitter.ai"\nreturn ai.behaviour { tree = %s }'

describe("an error in a script", function()
  local folder, stage
  before_each(function()
    folder, stage = Folder.new(), Stage.new()
  end)
  after_each(function()
    folder:remove()
  end)

  local function only_message()
    local errors = stage:events "error"
    assert.equal(1, #errors)
    return errors[1].data.message
  end

  local function broken(hook)
    local definition = {
      name = "broken",
      tick = function()
        return "success"
      end,
      exit = function(_, _, _, outcome)
        table.insert(stage.log, "-broken:" .. outcome)
      end,
    }
    definition[hook] = function(me)
      error("agent " .. me.id .. " at " .. me.world:time())
    end
    return ai.state(definition)()
  end

  for hook, exit in pairs { enter = "-broken:failure ", tick = "-broken:failure ", exit = "" } do
    it("in " .. hook .. " fails that node, and other exits still run", function()
      local me =
        stage:spawn(ai.selector { ai.parallel { stage:state "a", broken(hook) }, stage:state "b" })
      assert.equal("+a " .. exit .. "-a:halted +b", stage:run(1))
      assert.matches("in " .. hook .. " of state 'broken'", only_message())
      assert.is_true(me:alive())
    end)
  end

  it(
    "is told once, not once a tick or an agent, with agent, state, file, line and traceback",
    function()
      local path = folder:write(
        "clumsy.lua",
        [[
      local ai = require "skitter.ai"
      local function helper(me)
        error("dropped by " .. me.id)
      end
      return ai.behaviour { tree = ai.named("juggle", ai.action(function(me)
        helper(me)
      end)) }
    ]]
      )
      for _ = 1, 20 do
        stage.world:spawn(path)
      end
      stage:run(100)
      local message = only_message()
      assert.matches("^agent 1 %(clumsy%), in the action of state 'juggle'", message)
      assert.matches(
        "clumsy.lua:3: dropped by 1\nstack traceback:\n.*clumsy.lua:3:.*clumsy.lua:6:",
        message
      )
      assert.equal("error", stage.world:entity(20):failure())
    end
  )

  it("in a parameter skips both enter and exit", function()
    local state = ai.state { name = "s", enter = error, exit = error }
    stage:spawn(ai.selector {
      state {
        value = function()
          error "no value"
        end,
      },
      stage:state "b",
    })
    assert.equal("+b", stage:run(1))
    assert.matches("no value", only_message())
  end)

  for expected, tree in pairs {
    ['returned the string "sucess", not "running"'] = ai.state {
      name = "s",
      tick = function()
        return "sucess"
      end,
    },
    ["returned nil, not a number"] = ai.wait(function() end),
    ["returned NaN, not a number"] = ai.timeout(function()
      return 0 / 0
    end, ai.wait(1)),
    ["wander: radius must be a number above 0, got %-1"] = ai.wander {
      radius = function()
        return -1
      end,
    },
    ["in the condition.*the error was a table value"] = ai.when(function()
      error {}
    end, ai.wait(1)),
    ["in the task.*script_errors_spec.lua:%d+: late"] = ai.task(function(me)
      me:wait(0)
      error "late"
    end),
    ["script_errors_spec.lua:%d+: wait: works only inside"] = ai.action(function(me)
      me:wait(1)
    end),
    ["yield"] = ai.action(coroutine.yield),
    ["stack overflow"] = ai.action(function()
      local function down()
        return 1 + down()
      end
      down()
    end),
  } do
    it("names its cause: " .. expected, function()
      stage:spawn(ai.selector { tree, stage:state "next" })
      assert.equal("+next", stage:run(3))
      assert.matches(expected, only_message())
    end)
  end

  it("is printed too, unless the game turns that off", function()
    local game = folder:write(
      "game.lua",
      [[
      local ai = require "skitter.ai"
      local world = require("skitter").world { print_errors = arg[1] ~= "quiet" and nil }
      world:spawn(ai.behaviour { tree = ai.action(function() error "oops" end) })
      world:step(9)
    ]]
    )
    assert.equal(
      1,
      select(2, Folder.run(Folder.this_vm, game, "loud"):gsub("game.lua:3: oops", ""))
    )
    assert.equal("", Folder.run(Folder.this_vm, game, "quiet"))
  end)

  describe("that loops for ever", function()
    for where, node in pairs {
      ["bare"] = "ai.action(function() while true do end end)",
      ["inside pcall"] = "ai.action(function() while true do pcall(function() while true do "
        .. "end end) end end)",
      ["in a task"] = "ai.task(function(me) me:wait(0); while true do end end)",
      ["in a task's pcall"] = "ai.task(function() while true do pcall(require 'spin') end end)",
      ["in a required helper"] = "ai.action(function() require 'spin'() end)",
      ["in a module of the game's"] = "ai.action(function() require 'game_spin'() end)",
      ["in its own coroutines"] = "function() "
        .. "repeat coroutine.resume(coroutine.create(require 'spin')) until false end",
      ["in an exit"] = "ai.finally(function() while true do end end, ai.wait(0))",
    } do
      it("is stopped " .. where .. ", while other agents go on", function()
        package.loaded.game_spin = load "local n = 0; while true do n = n + 1 end"
        folder:write("spin.lua", "return function() while true do end end")
        local source = SOURCE:format(node)
        local path = folder:write("looper.lua", source)
        for _ = 1, 20 do
          assert(stage.world:spawn(path))
        end
        stage:spawn(stage:action "x")
        assert.equal(("x "):rep(200), stage:run(200) .. " ")
        assert.matches(
          "agent 1 %(looper%).*:%d+: stopped what looks like an endless loop",
          only_message()
        )
      end)
    end

    it("does not bar the hook to agents for which it ends", function()
      local behaviour = ai.behaviour {
        tree = ai.action(function(me)
          repeat
            me.memory.ticks = (me.memory.ticks or 0) + 1
          until me.id ~= 1
        end),
      }
      stage.world:spawn(behaviour)
      local healthy = stage.world:spawn(behaviour)
      stage:run(50)
      assert.equal(50, healthy.memory.ticks)
    end)

    it("is told from long but honest work", function()
      stage:spawn(ai.action(function(me)
        local sum = 0
        for i = 1, 3e6 do
          sum = sum + i
        end
        me.memory.sum = sum
      end))
      stage:run(12)
      assert.same({}, stage:events "error")
    end)

    it("leaves the game's own debug hook and compiler as they were", function()
      local function hook() end
      stage:spawn(stage:action "x")
      debug.sethook(hook, "", 123456)
      stage:run(1)
      local after, _, count = debug.gethook()
      debug.sethook()
      assert.same({ hook, 123456 }, { after, count })
      assert.is_true(not jit or (jit.status()))
    end)
  end)
end)

describe("a malformed tree", function()
  for expected, text in pairs {
    ["did you mean 'patrol'"] = "ai.sequence { ai.wait(1), ai.patorl }",
    ["child 2 is nil; look for a misspelt name"] = "ai.selector { ai.wait(1), nothing, "
      .. "ai.wait(1) }",
    ["needs at least one child"] = "ai.priority {}",
    ["takes a table of children"] = "ai.sequence(ai.wait(1), ai.wait(1))",
    ["child 1 is ai.wait itself; call it"] = "ai.sequence { ai.wait }",
    ["wrap a list in ai.sequence"] = "ai.invert { ai.wait(1), ai.wait(1) }",
    ["takes one child; wrap several"] = "ai.when(print, ai.wait(1), ai.wait(1))",
    ["pass the function itself, not its result"] = "ai.when(1 < 2, ai.wait(1))",
    ["the number comes first"] = "ai.timeout(ai.wait(1), 2)",
    ["seconds must be 0 or more"] = "ai.wait(-1)",
    ["must be a whole number"] = "ai.loop(1.5, ai.wait(1))",
    ["option 1 must be a pair"] = "ai.utility { ai.wait(1) }",
    ["unknown option 'sped'; did you mean 'speed'"] = "ai.chase { sped = 1 }",
    ["unknown order 'pingpong'; there are: loop, back_and_forth"] = "ai.patrol { "
      .. "order = 'pingpong' }",
    ["route must be a spline or an array of points"] = "ai.patrol { route = { 1, 2, 3 } }",
    ["unknown state 'idel'; did you mean 'idle'"] = "ai.machine { initial = 'idel', states = { "
      .. "idle = print } }",
    ["needs when, on or after"] = "ai.machine { initial = 'a', states = { a = print }, "
      .. "transitions = { { to = 'a' } } }",
    ["unknown option 'update'"] = "ai.state { name = 'a', update = print }",
    ["tree is nil"] = "nil",
    ["deeper than the limit of 64"] = "(function(n) for _ = 1, 64 do "
      .. "n = ai.invert(n) end return n end)(print)",
  } do
    it("is refused at load with its line and a remedy: " .. expected, function()
      local folder = Folder.new()
      local source = SOURCE:format(text)
      local agent, message = skitter.world():spawn(folder:write("bad.lua", source))
      folder:remove()
      assert.is_nil(agent)
      assert.matches("bad.lua:2: .*" .. expected, message)
    end)
  end
end)
