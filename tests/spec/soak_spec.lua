-- A long, restless game. By default it is short and hurried; for the whole hour with 200 enemies:
--   export SKITTER_SOAK=60
--   tests/run.sh $PWD/build lua luajit tests/busted_main.lua tests/spec/soak_spec.lua
-- SKITTER_SOAK counts minutes of game time, and SKITTER_SEED picks another game.
local Folder = require "spec.support.folder"
local Game = require "spec.support.soak.game"
local Inspector = require "spec.support.soak.inspector"
local demo_level = require "skitter.cli.level.demo"
local memory = require "spec.support.soak.memory"
local real_levels = require "spec.support.real_levels"
local skitter = require "skitter"

local MINUTES = tonumber(os.getenv "SKITTER_SOAK" or "")
local SEED = tonumber(os.getenv "SKITTER_SEED" or "1")
local PLAN = MINUTES and { steps = MINUTES * 3600, enemies = 200, pace = 1 }
  or { steps = 2400, enemies = 36, pace = 10 }
local SAMPLES = MINUTES and 60 or 12

-- Memory swings with the doors that are shut and the routes being walked, so the lowest samples of
-- the second third and of the last are compared.
local MOST_GROWTH = 0.05

local function choose_level()
  local path = MINUTES and real_levels.find("pandora/pandora.obj", print)
  local pandora = path and assert(skitter.load_level(path, { scale = 1 / 8 }))
  return pandora or demo_level { up = "y", units_per_metre = 1 },
    pandora and "pandora" or "the demo level"
end

local function growth(samples)
  local middle, last = math.huge, math.huge
  for i = SAMPLES / 3 + 1, 2 * SAMPLES / 3 do
    middle, last = math.min(middle, samples[i]), math.min(last, samples[i + SAMPLES / 3])
  end
  return last / middle - 1
end

local function list_counts(counts)
  local parts = {}
  for name, count in pairs(counts) do
    parts[#parts + 1] = count .. " " .. name
  end
  table.sort(parts)
  return table.concat(parts, ", ")
end

describe("the soak's check of moves", function()
  -- A stair under a low overhang, and a wall past it.
  local function faults_of(move)
    local level = skitter.level()
    level:add_box { min = { -5, -1, -2 }, max = { 9, 0, 2 } }
    level:add_box { min = { 0, 0, -2 }, max = { 9, 0.3, 2 } }
    level:add_box { min = { -1, 0.86, -2 }, max = { 1, 2, 2 } }
    level:add_box { min = { 5, 0, -2 }, max = { 5.1, 3, 2 } }
    local game = { world = skitter.world { level = level }, steps = 0, door_step = 0 }
    local body = { radius = 0.25, height = 0.5 }
    local agent = assert(game.world:spawn(nil, { position = { -2, 0, 0 }, body = body }))
    local inspector = Inspector.new(level)
    assert(agent:go_to { 4.7, 0.3, 0 })
    for step = 1, 300 do
      game.steps = step
      game.world:step()
      inspector:look(game)
    end
    assert.equal("arrived", agent:move_status())
    move(agent)
    inspector:look(game)
    return table.concat(inspector.faults, "\n")
  end

  it("lets a short body take a stair under an overhang", function()
    assert.equal("", faults_of(function() end))
  end)

  it("finds one that goes through a wall", function()
    local faults = faults_of(function(agent)
      agent:teleport { 5.4, 0.3, 0 }
    end)
    assert.matches("through a wall", faults)
  end)
end)

local level, level_name = choose_level()

describe("a soak on " .. level_name, function()
  local folder, game, inspector
  local lua_samples, core_samples = {}, {}

  local function report(format, ...)
    if MINUTES then
      print(format:format(...))
      io.stdout:flush()
    end
  end

  setup(function()
    folder = Folder.new()
    game = Game.new {
      level = level,
      seed = SEED,
      folder = folder,
      enemies = PLAN.enemies,
      pace = PLAN.pace,
    }
    inspector = Inspector.new(level)
    for sample = 1, SAMPLES do
      for _ = 1, PLAN.steps / SAMPLES do
        game:step()
        inspector:look(game)
      end
      lua_samples[sample], core_samples[sample] = memory.lua(), memory.core()
      local line = "minute %.1f: Lua %.0f kB, core %.0f kB, %d faults"
      report(
        line,
        game.steps / 3600,
        lua_samples[sample],
        core_samples[sample] or 0,
        #inspector.faults
      )
    end
    report("did: %s\nevents: %s", list_counts(game.done), list_counts(inspector.events))
    report("%d fell off the level and were put back", inspector.rescues)
  end)

  teardown(function()
    folder:remove()
  end)

  it("has all kinds of things happen", function()
    for _, chore in ipairs { "replace", "door", "push", "reload", "save", "restore" } do
      assert(game.done[chore], "no " .. chore)
    end
    for _, event in ipairs { "seen", "heard", "hit", "launch", "landed", "link", "reloaded" } do
      assert(inspector.events[event], "no event " .. event)
    end
    assert(inspector.checks > PLAN.steps * PLAN.enemies / 3, "hardly anybody moved")
  end)

  it("keeps everybody finite, in the level, out of walls, and moving or reported", function()
    assert(#inspector.faults == 0, table.concat(inspector.faults, "\n"))
    assert(inspector.rescues <= inspector.events.landed / 1000, "too many have left the level")
  end)

  it("holds Lua's memory flat", function()
    assert(growth(lua_samples) < MOST_GROWTH, table.concat(lua_samples, " "))
  end)

  if memory.core() then
    it("holds the core's memory flat", function()
      assert(growth(core_samples) < MOST_GROWTH, table.concat(core_samples, " "))
    end)
  else
    pending "skipped: the core's memory is measured on LuaJIT with glibc's allocator"
  end
end)
