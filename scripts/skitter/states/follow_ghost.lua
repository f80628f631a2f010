-- Replays a recorded run by time, as a rival that can be knocked and can react.
local ai = require "skitter.ai"

---@param me skitter.Agent
---@param params table
---@param start? number
---@return string
---@return string? reason
local function race(me, params, start)
  if not params.ghost then
    return "failure", "no_ghost"
  end
  -- With nobody left to wait for, it keeps its own pace.
  local band = params.rubber_band
  if type(band) == "table" and type(band.target) == "table" and not band.target:alive() then
    band = nil
  end
  me:follow(params.ghost, {
    start = start,
    rate = params.rate,
    loop = params.loop,
    offset = params.offset,
    react = params.react,
    rubber_band = band,
  })
  return me:sleep "move"
end

return ai.state {
  name = "follow_ghost",
  params = { "react", "rubber_band" },
  types = {
    ghost = "ghost",
    rate = "amount",
    start = "amount",
    loop = "boolean",
    offset = "number",
  },

  enter = function(me, _, params)
    return race(me, params, params.start)
  end,

  -- The new pace and line are taken up from where the rival has got to.
  reload = function(me, _, params)
    if me:move_status() == "moving" then
      return race(me, params, me:ghost_time())
    end
  end,

  tick = function(me)
    local status = me:move_status()
    if status == "moving" then
      return me:sleep "move"
    end
    return status == "arrived" and "success" or "failure", status
  end,
}
