-- Crawls to a point, an entity or the target, over whatever surfaces its `crawl` asks for.
local ai = require "skitter.ai"
local skitter = require "skitter"

-- Reused, so that a crawling pack makes no garbage.
local order = { closest = true }

---@type skitter.Hook
local function set_off(me, state, params)
  state.in_sight = not params.to and me:sees_target()
  state.quarry = not params.to and me:target()
  local goal = params.to or (state.in_sight and me:target()) or me:last_seen()
  if not goal or (skitter.is_entity(goal) and not goal:alive()) then
    return "failure", "no_target"
  end
  order.speed, order.stop_distance = params.speed, params.within
  order.crawl = params.crawl == nil or params.crawl
  if not me:go_to(goal, order) then
    return "failure", "unreachable"
  end
  return me:sleep("move", "sight")
end

return ai.state {
  name = "crawl",
  types = { to = "point", crawl = "crawl", speed = "amount", within = "amount" },

  enter = set_off,
  reload = set_off,

  tick = function(me, state, params)
    local status = me:move_status()
    if status == "arrived" and me:falls_short() then
      return "failure", "unreachable"
    elseif status == "arrived" then
      return "success"
    elseif status == "unreachable" or status == "stuck" then
      return "failure", status
    end
    local has_news = not params.to
      and (state.in_sight ~= me:sees_target() or state.quarry ~= me:target())
    if status ~= "moving" or has_news then
      return set_off(me, state, params)
    end
    return me:sleep("move", "sight")
  end,
}
