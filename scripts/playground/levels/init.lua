-- The playground's own sets. Each is built once, so that its meshes and bakes are kept.
local keep = require "playground.levels.keep"
local plaza = require "playground.levels.plaza"

---@param build fun(): playground.Set
---@return fun(): playground.Set
local function once(build)
  local set
  return function()
    set = set or build()
    return set
  end
end

return { once = once, keep = once(keep), plaza = once(plaza) }
