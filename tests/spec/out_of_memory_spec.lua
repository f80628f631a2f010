-- Fails each request for memory in turn, in the core's heap and in Lua's own.
local vm = jit and "luajit" or "lua5.4"
local module = package.config:sub(1, 1) == "/" and "native.so" or "native.dll"
local path = ("%s/rationed/%s/skitter/%s"):format(os.getenv "SKITTER_BUILD", vm, module)
local rationed = assert(package.loadlib(path, "luaopen_rationed"))()
package.loaded["skitter.native"] = package.loadlib(path, "luaopen_skitter_native")()

local Folder = require "spec.support.folder"
local ai = require "skitter.ai"
local skitter = require "skitter"

local OBJ = "o floor\nv -3 0 -3\nv -3 0 3\nv 3 0 3\nv 3 0 -3\nf 1 2 3 4\n"
local WEST, EAST = { -2, 0, 0 }, { 2, 0, 1 }

local function busy_behaviour()
  local task = ai.task(function(me)
    me:emit("noted", { path = me.world:find_path(me, EAST) })
    me:wait(0.02)
  end)
  local tree = ai.parallel { ai.loop(task), ai.patrol { route = { EAST, WEST } } }
  return ai.behaviour { name = "busy", memory = { bag = { 1, 2 } }, tree = tree }
end

local function new_game(level, behaviour)
  local world = skitter.world { level = level, print_errors = false }
  local game = { level = level, behaviour = behaviour, world = world }
  game.agent = world:spawn(behaviour, { position = WEST })
  game.agent.memory.curve = skitter.spline { WEST, EAST }
  game.player = world:add_target { position = EAST }
  world:step(2)
  game.save, game.hash = world:save(), world:hash()
  return game
end

local ACTIONS = {}

function ACTIONS.loading()
  return assert(skitter.load_level("floor.obj", { bytes = OBJ }))
end

function ACTIONS.making_a_world(game)
  return skitter.world { level = game.level }
end

function ACTIONS.spawning(game)
  game.world:add_target { team = "blue" }
  return assert(game.world:spawn(game.behaviour, { body = { speed = 2 }, memory = { hp = 1 } }))
end

function ACTIONS.removing(game)
  game.player:remove()
  game.agent:remove()
end

function ACTIONS.adding_a_door(game)
  return game.world:add_obstacle { min = { 0, 0, 2 }, max = { 1, 1, 3 } }
end

function ACTIONS.asking(game)
  local world = game.world
  return world:find_path(WEST, EAST), world:polygons(), world:agents(), game.agent:history()
end

function ACTIONS.recording()
  local recorder = skitter.recorder()
  recorder:add(0, WEST)
  recorder:add(1, EAST)
  return skitter.ghost(recorder:finish():encode()):spline()
end

function ACTIONS.stepping(game)
  game.world:noise { position = EAST }
  game.world:step(3)
end

function ACTIONS.saving(game)
  return game.world:save(), game.level:store_bakes()
end

function ACTIONS.restoring(game)
  assert(game.world:restore(game.save))
end

function ACTIONS.closing(game)
  game.world:close()
end

-- A restore refuses a save in which the core and Lua differ over who exists.
local function check_sound(game, name)
  local world = game.world
  if name == "closing" then
    return
  end
  world:step(2)
  assert(world:restore(world:save()))
  local last = world:add_obstacle { min = { 9, 0, 9 }, max = { 10, 1, 10 } }
  assert.are.equal(last.id, world:fixtures()[#world:fixtures()].id)
  assert(world:restore(game.save))
  assert.are.equal(game.hash, world:hash())
end

-- `trial` has the functions `set_up`, which gives a game, and `act` and `check`, which take it.
local function fail_each_request(heap, trial)
  local function attempt(allowed, stays_short)
    local game = trial.set_up()
    local was_short, worked, message = rationed.run(heap, allowed, stays_short, function()
      trial.act(game)
    end)
    assert(worked or (was_short and tostring(message):find "memory"), message)
    trial.check(game)
    game.world:close()
    return was_short
  end

  local allowed = 0
  while attempt(allowed, true) do
    attempt(allowed, false)
    allowed = allowed + 1
  end
  return allowed
end

local function collect()
  for _ = 1, 4 do
    collectgarbage()
  end
  return rationed.blocks()
end

local function run_trial(make_trial)
  local blocks = collect()
  local requests = fail_each_request("core", make_trial()) + fail_each_request("lua", make_trial())
  assert(requests > 0)
  assert.are.equal(blocks, collect())
end

local function trial_of(name)
  local level, behaviour = ACTIONS.loading(), busy_behaviour()
  return {
    set_up = function()
      return new_game(level, behaviour)
    end,
    act = ACTIONS[name],
    check = function(game)
      check_sound(game, name)
    end,
  }
end

local COUNTER = [[
local ai = require "skitter.ai"
local count = ai.state { name = "count", tick = function(me, state)
  state.ticks = (state.ticks or 0) + 1
  me.memory.ticks, me.memory.edition = state.ticks, %d
  return "running"
end }
return ai.behaviour { %s, tree = ai.parallel { %s count() } }
]]

-- The edit moves the running state to another place in the tree.
local function trial_of_reloading(folder)
  local trial = {}
  function trial.set_up()
    local script = folder:write("counter.lua", COUNTER:format(1, "memory = {}", ""))
    local world = skitter.world { print_errors = false }
    local agents = { world:spawn(script), world:spawn(script, { team = "red" }) }
    world:step(2)
    local traits = "memory = { hp = 5 }, body = { speed = 7 }"
    folder:write("counter.lua", COUNTER:format(2, traits, "ai.wait(9),"))
    return { world = world, agents = agents }
  end
  function trial.act(game)
    assert(game.world:reload())
  end
  function trial.check(game)
    game.world:step()
    assert(game.world:reload())
    game.world:step()
    for _, agent in ipairs(game.agents) do
      assert.are.same({ ticks = 4, edition = 2, hp = 5 }, agent.memory)
      assert.are.equal(7, agent:body().speed)
    end
  end
  return trial
end

-- The world is as it was, or else wholly as it was saved.
local function trial_of_going_back()
  local trial = trial_of "restoring"
  local new_game_at_save = trial.set_up
  function trial.set_up()
    local game = new_game_at_save()
    game.player:remove()
    game.latecomer = game.world:spawn(game.behaviour, { position = EAST })
    game.door = ACTIONS.adding_a_door(game)
    game.later_hash = game.world:hash()
    return game
  end
  function trial.check(game)
    game.world:step(0)
    local went_back = game.player:alive()
    assert.are.equal(went_back and game.hash or game.later_hash, game.world:hash())
    assert(game.agent:alive() and game.latecomer:alive() ~= went_back)
    assert(game.door:alive() ~= went_back)
  end
  return trial
end

describe("running out of memory", function()
  local names = {}
  for name in pairs(ACTIONS) do
    names[#names + 1] = name
  end
  table.sort(names)

  -- The LuaJIT of 2022 crashes if memory runs out in compiled code.
  setup(function()
    if jit then
      jit.off()
      jit.flush()
    end
  end)
  teardown(function()
    return jit and jit.on()
  end)

  for _, name in ipairs(names) do
    it(("while %s leaks nothing and leaves a sound world"):format(name:gsub("_", " ")), function()
      run_trial(function()
        return trial_of(name)
      end)
    end)
  end

  it("leaves no restore half done", function()
    run_trial(trial_of_going_back)
  end)

  it("leaves no reload half done", function()
    local folder = Folder.new()
    finally(function()
      folder:remove()
    end)
    run_trial(function()
      return trial_of_reloading(folder)
    end)
  end)
end)
