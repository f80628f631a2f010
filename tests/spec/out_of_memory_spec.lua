-- Fails each request for memory in turn, in the core's heap and in Lua's own.
local vm = jit and "luajit" or "lua5.4"
local path = ("%s/rationed/%s/skitter/native.so"):format(os.getenv "SKITTER_BUILD", vm)
local rationed = assert(package.loadlib(path, "luaopen_rationed"))()
package.loaded["skitter.native"] = package.loadlib(path, "luaopen_skitter_native")()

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
  elseif name ~= "restoring" then
    world:step(2)
    assert(world:restore(world:save()))
    local last = world:add_obstacle { min = { 9, 0, 9 }, max = { 10, 1, 10 } }
    assert.are.equal(last.id, world:fixtures()[#world:fixtures()].id)
  end
  assert(world:restore(game.save))
  assert.are.equal(game.hash, world:hash())
end

local function fail_each_request(heap, name)
  local level, behaviour = ACTIONS.loading(), busy_behaviour()
  local function attempt(allowed, stays_short)
    local game = new_game(level, behaviour)
    local was_short, worked, message = rationed.run(heap, allowed, stays_short, function()
      ACTIONS[name](game)
    end)
    assert(worked or (was_short and tostring(message):find "memory"), message)
    check_sound(game, name)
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
      local blocks = collect()
      local requests = fail_each_request("core", name) + fail_each_request("lua", name)
      assert(requests > 0)
      assert.are.equal(blocks, collect())
    end)
  end
end)
