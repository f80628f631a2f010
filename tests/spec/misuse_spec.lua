-- Calls everything public with wrong arguments, at random but from a seed.
--
-- SKITTER_MISUSE_SEEDS=100 or =41-60 runs more; SKITTER_MISUSE_TRACE=1 prints each call first.
local Folder = require "spec.support.folder"
local Scene = require "spec.support.misuse.scene"
local lfs = require "lfs"

local ROUNDS, CALLS_A_ROUND = 40, 30

local function when_collected(finalize)
  if jit then
    getmetatable(rawget(_G, "newproxy")(true)).__gc = finalize
  else
    setmetatable({}, { __gc = finalize })
  end
end

local function play(scene)
  for _ = 1, ROUNDS do
    for _ = 1, CALLS_A_ROUND do
      if scene.mode == "meddling" then
        when_collected(scene.meddle)
      end
      scene:call_any()
    end
    scene:step_worlds(scene.pick(8))
  end
  scene:finish()
end

describe("misuse", function()
  local home, folder, pause, mode

  -- Some calls take a path, and write to it. The collector never rests.
  setup(function()
    home, folder = lfs.currentdir(), Folder.new()
    assert(lfs.chdir(folder.root))
    if jit then
      pause = collectgarbage("setpause", 100)
      -- With such a collector, the LuaJIT of 2022 can hang in a compiled `pairs` loop.
      jit.flush()
      jit.opt.start "maxrecord=1"
    else
      mode = collectgarbage("generational", 1)
    end
  end)

  teardown(function()
    if jit then
      collectgarbage("setpause", pause)
      jit.opt.start "maxrecord=4000"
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
      play(Scene.new(seed, tally))
    end

    local count, missed, shallow = 0, {}, {}
    for name, calls in pairs(tally) do
      count = count + 1
      table.insert(calls.made == 0 and missed or calls.worked == 0 and shallow or {}, name)
    end
    if not os.getenv "SKITTER_MISUSE_SEEDS" then
      assert.are.same({}, missed)
      assert(count > 140 and #shallow < count / 20, "never worked: " .. table.concat(shallow, " "))
    end
  end)

  it("is as safe from finalizers and metamethods, in the middle of other calls", function()
    for seed in Scene.seeds() do
      play(Scene.new(seed, {}, "meddling"))
    end
  end)
end)
