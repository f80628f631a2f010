-- Gives up on a map from any depth. The fault is the map's, so its caller gets `nil, message`.
local refusal = {}

local Refusal = {}

---@param format string
---@param ... any
function refusal.raise(format, ...)
  error(setmetatable({ message = format:format(...) }, Refusal), 0)
end

---Other errors go on up.
---@generic T
---@param body fun(): T?
---@return T?
---@return string? message
function refusal.catch(body)
  ---@type boolean, any
  local finished, result = pcall(body)
  if finished then
    return result
  elseif getmetatable(result) == Refusal then
    return nil, result.message
  end
  error(result, 0)
end

return refusal
