-- Calls everything public with wrong arguments, at random but from a seed.
--
-- SKITTER_MISUSE_SEEDS=100 or =41-60 runs more; SKITTER_MISUSE_TRACE=1 prints each call first.
local Folder = require "spec.support.folder"
local Scene = require "spec.support.misuse.scene"
local lfs = require "lfs"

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
