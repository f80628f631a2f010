-- Finds today's version of a behaviour that a save names.
local behaviours = require "skitter.ai.behaviour"

local IDENTICAL = 4

---0 for another tree. Otherwise what it captured counts for more than where it was written.
---@param compiled skitter.CompiledBehaviour
---@param old table
---@return integer
local function similarity(compiled, old)
  if compiled.digest ~= old.digest then
    return 0
  end
  local by_captures = compiled.behaviour._captures == old.captures and 2 or 0
  return 1 + by_captures + (compiled.nodes[1].where == old.where and 1 or 0)
end

---For a saved behaviour that has no file: the one that its agents still have, or else the newest of
---its name that is most like it.
---@param world skitter.World
---@param old table
---@return skitter.CompiledBehaviour?
local function find_without_file(world, old)
  local present = old.agents[1]._compiled
  local present_similarity = present and not present.path and similarity(present, old) or 0
  if present_similarity == IDENTICAL then
    return present
  end
  local candidates, best, most = behaviours.named(old.name), nil, 0
  for _, behaviour in ipairs(candidates) do
    local compiled = world._scripts:get_compiled(behaviour)
    local found = compiled and similarity(compiled, old) or 0
    if found == IDENTICAL then
      return compiled
    elseif found > most then
      best, most = compiled, found
    end
  end
  if present_similarity > 0 and present_similarity >= most then
    return present
  end
  return best or (old.name and candidates[1] and world._scripts:get_compiled(candidates[1]))
end

---Raises if there is none.
---@param world skitter.World
---@param old table
---@return skitter.CompiledBehaviour
return function(world, old)
  local compiled, message
  if old.path then
    compiled, message = world._scripts:get_compiled(old.path)
  else
    compiled = find_without_file(world, old)
    message = ("it needs the behaviour '%s', which has no file; define that first"):format(
      old.name or "unnamed"
    )
  end
  return compiled or error(message, 0)
end
