-- Plane geometry. A convex polygon here has a positive area, which makes it face +z.
local refusal = require "skitter.level.flat.refusal"

---@alias skitter.Outline number[][] corners, each { x, y }

local polygon = {}

local HAIR = 1e-6
local MOST_SLABS = 10000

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

---Positive on the inner side of a convex polygon's edge from `a` to `b`.
---@param a number[]
---@param b number[]
---@param point number[]
---@return number
local function side(a, b, point)
  return (b[1] - a[1]) * (point[2] - a[2]) - (b[2] - a[2]) * (point[1] - a[1])
end

---@param outline skitter.Outline
---@return number
local function area(outline)
  local twice = 0
  for i = 3, #outline do
    twice = twice + side(outline[1], outline[i - 1], outline[i])
  end
  return twice / 2
end

---Cuts a convex polygon along the line through `a` and `b`. A part with no area is nil.
---@param convex skitter.Outline
---@param a number[]
---@param b number[]
---@return skitter.Outline? inner
---@return skitter.Outline? outer
function polygon.split(convex, a, b)
  local inner, outer = {}, {}
  for i, from in ipairs(convex) do
    local to = convex[i % #convex + 1]
    local here, there = side(a, b, from), side(a, b, to)
    if here >= 0 then
      inner[#inner + 1] = from
    end
    if here <= 0 then
      outer[#outer + 1] = from
    end
    if here * there < 0 then
      local share = here / (here - there)
      local crossing = { from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2]) }
      inner[#inner + 1], outer[#outer + 1] = crossing, crossing
    end
  end
  return area(inner) > HAIR and inner or nil, area(outer) > HAIR and outer or nil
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

---Leaves out repeated corners, and turns the outline to face +z.
---@param outline skitter.Outline
---@return skitter.Outline
local function tidy(outline)
  local turned, backwards = {}, area(outline) < 0
  for i = 1, #outline do
    turned[i] = outline[backwards and #outline + 1 - i or i]
  end
  return polygon.without_repeats(turned)
end

---Testing against the first corner as well tells a star from a convex polygon.
---@param outline skitter.Outline
---@return boolean
local function is_convex(outline)
  for i, a in ipairs(outline) do
    local b, c = outline[i % #outline + 1], outline[(i + 1) % #outline + 1]
    if side(a, b, c) < -HAIR or side(a, b, outline[1]) < -HAIR then
      return false
    end
  end
  return true
end

---@param edge skitter.Outline its upper end, then its lower
---@param y number
---@return number
local function x_at(edge, y)
  local a, b = edge[1], edge[2]
  return a[1] + (b[1] - a[1]) * (y - a[2]) / (b[2] - a[2])
end

---The edges that span a slab, from left to right.
---@param edges skitter.Outline[]
---@param top number
---@param bottom number
---@return skitter.Outline[]
local function edges_across(edges, top, bottom)
  local middle, found, order = (top + bottom) / 2, {}, {}
  for i, edge in ipairs(edges) do
    if edge[1][2] < middle and middle < edge[2][2] then
      found[#found + 1], order[edge] = edge, i
    end
  end
  table.sort(found, function(a, b)
    local a_x, b_x = x_at(a, middle), x_at(b, middle)
    return a_x < b_x or (a_x == b_x and order[a] < order[b])
  end)
  return found
end

---@param across skitter.Outline[]
---@param top number
---@param bottom number
---@return number? y where two of the edges cross inside the slab
local function crossing_in(across, top, bottom)
  for i = 2, #across do
    local above = x_at(across[i], top) - x_at(across[i - 1], top)
    local below = x_at(across[i], bottom) - x_at(across[i - 1], bottom)
    local y = above * below < 0 and top + (bottom - top) * above / (above - below) or top
    if y > top + HAIR and y < bottom - HAIR then
      return y
    end
  end
end

---Sweeps down the outline, and fills between every other pair of edges, as Tiled draws it.
---@param outline skitter.Outline
---@return skitter.Outline[]
local function trapezoids(outline)
  local edges, stops = {}, {}
  for i, a in ipairs(outline) do
    local b = outline[i % #outline + 1]
    edges[i], stops[i] = a[2] < b[2] and { a, b } or { b, a }, a[2]
  end
  table.sort(stops, function(a, b)
    return a > b
  end)

  local pieces, open, slabs = {}, {}, 0
  local top = table.remove(stops)
  while #stops > 0 do
    slabs = slabs + 1
    if slabs > MOST_SLABS then
      refusal.raise "a polygon crosses itself too many times; draw it as simpler ones"
    end
    local bottom = stops[#stops]
    local across = bottom - top > HAIR and edges_across(edges, top, bottom) or {}
    local crossing = crossing_in(across, top, bottom)
    if crossing then
      stops[#stops + 1] = crossing
    else
      for i = 2, #across, 2 do
        local left, right = across[i - 1], across[i]
        local run = open[left]
        if not run or run.right ~= right or top - run.piece[3][2] > HAIR then
          run = { right = right, piece = { { x_at(left, top), top }, { x_at(right, top), top } } }
          open[left], pieces[#pieces + 1] = run, run.piece
        end
        run.piece[3], run.piece[4] = { x_at(right, bottom), bottom }, { x_at(left, bottom), bottom }
      end
      top = table.remove(stops)
    end
  end
  return pieces
end

---Convex polygons that cover any outline, even one that crosses itself. None if it has no area.
---@param outline skitter.Outline
---@return skitter.Outline[]
function polygon.convex_pieces(outline)
  outline = tidy(outline)
  local pieces = {}
  for _, piece in ipairs(is_convex(outline) and { outline } or trapezoids(outline)) do
    if area(piece) > HAIR then
      pieces[#pieces + 1] = tidy(piece)
    end
  end
  return pieces
end

return polygon
