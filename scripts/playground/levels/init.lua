-- The playground's own maps. Each is built once, so that its meshes and bakes are kept.
local keep = require "playground.levels.keep"
local plaza = require "playground.levels.plaza"
local terrace = require "playground.levels.terrace"

---@param build fun(): playground.Map
---@return fun(): playground.Map
local function once(build)
  local map
  return function()
    map = map or build()
    return map
  end
end

return { once = once, keep = once(keep), plaza = once(plaza), terrace = once(terrace) }
