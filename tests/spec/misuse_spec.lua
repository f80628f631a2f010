-- Calls everything public with wrong arguments, at random but from a seed.
--
-- SKITTER_MISUSE_SEEDS=100 or =41-60 runs more; SKITTER_MISUSE_TRACE=1 prints each call first.
local Folder = require "spec.support.folder"
local Scene = require "spec.support.misuse.scene"
local lfs = require "lfs"
local recipes = require "spec.support.misuse.recipes"

local unpack = table.unpack or unpack

describe("misuse", function()
  local home, folder, pause, mode

  -- Some calls take a path, and write to it. The collector never rests.
  setup(function()
    home, folder = lfs.currentdir(), Folder.new()
    assert(lfs.chdir(folder.root))
    if jit then
      pause = collectgarbage("setpause", 100)
    else
      mode = collectgarbage("generational", 1)
    end
  end)

  teardown(function()
    if jit then
      collectgarbage("setpause", pause)
    else
      collectgarbage("generational", 20)
      collectgarbage(mode)
    end
    lfs.chdir(home)
    folder:remove()
  end)

  it("gives an error or a result, from outside and inside hooks, and worlds step on", function()
    local tally = {}
    for seed in Scene.seeds() do
      Scene.new(seed, tally):play()
    end

    local count, missed, shallow = Scene.review(tally, "")
    if not os.getenv "SKITTER_MISUSE_SEEDS" then
      assert.are.same({}, missed)
      assert(count > 140 and #shallow < count / 20, "never worked: " .. table.concat(shallow, " "))
    end
  end)

  it("refuses an unknown option, in its place or after the last argument of any call", function()
    -- These take any table as data, or are arithmetic.
    local TAKES_ANY = "^agent:emit ^agent:send ^rewind:perform ^world:poses ^arena:expect$"
      .. " vec ^quat ^skitter.math ^skitter.is_entity ^ai.sees_target"
    local scene, tried, accepted = Scene.new(1, {}):add_tools(), 0, {}
    for _, name in ipairs {
      "skitter.spline",
      "skitter.recorder",
      "skitter.ghost",
      "world:add_obstacle",
    } do
      for _ = 1, 20 do
        scene:call_named(name)
      end
    end
    for _, call in ipairs(scene.known) do
      local is_exempt = false
      for pattern in TAKES_ANY:gmatch "%S+" do
        is_exempt = is_exempt or call.name:find(pattern)
      end
      local arguments = { call.kind and scene:one(call.kind) }
      for i, argument in ipairs(recipes[call.name] and recipes[call.name](scene) or {}) do
        arguments[(call.kind and 1 or 0) + i] = argument
      end
      arguments[#arguments + 1] = { colour = "red" }
      if not is_exempt then
        tried = tried + 1
        accepted[#accepted + 1] = pcall(call.run, unpack(arguments)) and call.name or nil
      end
    end
    assert.same({}, accepted)
    assert.is_true(tried > 150)

    local agent = require("skitter").world():spawn()
    assert.error_matches(function()
      agent:push({ 1, 0, 0 }, { speed = 3 })
    end, "push: unknown option 'speed'")
    agent:face(agent:position(), 0.5, agent:position())
  end)

  it("is as safe with arenas and rewinds", function()
    local tally = {}
    for seed in Scene.seeds() do
      Scene.new(seed, tally, seed % 2 == 0 and "meddling" or nil):add_tools():play()
    end
    for pattern, least in pairs { ["^arena:"] = 13, ["^rewind:"] = 9 } do
      local count, missed, shallow = Scene.review(tally, pattern)
      assert(count >= least and #missed == 0, pattern)
      assert(#shallow <= 1, "never worked: " .. table.concat(shallow, " "))
    end
  end)

  it("is as safe from finalizers and metamethods, in the middle of other calls", function()
    for seed in Scene.seeds() do
      Scene.new(seed, {}, "meddling"):play()
    end
  end)
end)
