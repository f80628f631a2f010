-- Outlines in the plane.

---@alias skitter.Outline number[][] corners, each { x, y }

local polygon = {}

local HAIR = 1e-6

---@param left number
---@param top number
---@param right number
---@param bottom number
---@return skitter.Outline
function polygon.box(left, top, right, bottom)
  return { { left, top }, { right, top }, { right, bottom }, { left, bottom } }
end

---@param outline skitter.Outline
---@return number left
---@return number top
---@return number right
---@return number bottom
function polygon.bounds(outline)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, corner in ipairs(outline) do
    left, right = math.min(left, corner[1]), math.max(right, corner[1])
    top, bottom = math.min(top, corner[2]), math.max(bottom, corner[2])
  end
  return left, top, right, bottom
end

---@param outline skitter.Outline
---@return skitter.Outline
function polygon.without_repeats(outline)
  local kept = {}
  for i, corner in ipairs(outline) do
    local next_corner = outline[i % #outline + 1]
    if math.abs(corner[1] - next_corner[1]) + math.abs(corner[2] - next_corner[2]) > HAIR then
      kept[#kept + 1] = corner
    end
  end
  return kept
end

return polygon
