-- Sweeps the gaze from side to side, for ever. It orders no move, so it can run beside one.
local ai = require "skitter.ai"

---@type skitter.Hook
local function sweep(me, _, params)
  me:sweep_gaze(params.sweep, params.period)
  return me:sleep()
end

return ai.state {
  name = "look_around",
  params = { sweep = 120, period = 4 },
  types = { sweep = "angle", period = "positive" },
  enter = sweep,
  reload = sweep,
}
