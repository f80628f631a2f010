-- Values that are absurd but allowed: whatever is accepted must step on with no NaN.
--
-- SKITTER_MISUSE_SEEDS and SKITTER_MISUSE_TRACE are as in misuse_spec.lua.
local Scene = require "spec.support.misuse.scene"

local ORDERS = [[agent:go_to agent:move agent:follow agent:launch agent:push agent:face agent:watch
  agent:set_speed agent:set_position agent:teleport agent:sweep_gaze agent:path agent:progress
  target:set_position world:spawn world:spawn world:add_target world:add_obstacle world:add_link
  world:add_area fixture:move world:find_path world:noise skitter.spline skitter.ghost]]

describe("extreme values", function()
  it("that a call accepts leave a world that steps on, saves and restores", function()
    local tally = {}
    for seed in Scene.seeds() do
      local scene = Scene.new(seed, tally, "extremes")
      for _ = 1, 30 do
        for name in ORDERS:gmatch "%S+" do
          if scene:chance(5) then
            scene:call_named(name)
          end
        end
        scene:step_worlds(scene.pick(12))
      end
      scene:finish()
    end
    if not os.getenv "SKITTER_MISUSE_SEEDS" then
      for name in ORDERS:gmatch "%S+" do
        assert(tally[name].worked > 0, name .. " never worked")
      end
    end
  end)
end)
