-- Where agents are on screen: for their labels, and for picking one.
local theme = require "skitter.love.theme"

local labels = {}

local MOST_LABELS, WIDEST_LABEL, LABEL_HEIGHT = 40, 160, 16

-- A click this many pixels from a body still picks it.
local SLACK = 8

---@class skitter.Spot
---@field agent skitter.Agent
---@field x number of its feet, in pixels
---@field y number
---@field depth number
---@field rank? number lower ones are labelled first

---@param view skitter.View
---@param x number
---@param y number
---@param z number
---@return boolean
local function is_in_box(view, x, y, z)
  local min, max = view.min, view.max
  if not (min and max) then
    return true
  end
  return x >= min[1] and x <= max[1] and y >= min[2] and y <= max[2] and z >= min[3] and z <= max[3]
end

---@param world skitter.World
---@param view skitter.View
---@return skitter.Spot[]
function labels.spots(world, view)
  local spots = {}
  for _, agent in ipairs(world:agents()) do
    local at_x, at_y, at_z = agent:xyz()
    local x, y, depth = view:project(at_x, at_y, at_z)
    local on_screen = x and x >= 0 and x <= view.width and y >= 0 and y <= view.height
    if on_screen and is_in_box(view, at_x, at_y, at_z) then
      spots[#spots + 1] = { agent = agent, x = x, y = y, depth = depth }
    end
  end
  return spots
end

---@param view skitter.View
---@param spot skitter.Spot
---@return number x of its head
---@return number y
---@return number radius in pixels
local function outline(view, spot)
  local agent = spot.agent
  local x, y, z = agent:xyz()
  local up, height = agent:up(), agent:height()
  local head_x, head_y = view:project(x + up.x * height, y + up.y * height, z + up.z * height)
  return head_x or spot.x, head_x and head_y or spot.y, view:pixels(agent:radius(), spot.depth)
end

---The agent under a pixel: of those that are hit the nearest to the eye, or else the closest miss.
---@param world skitter.World
---@param view skitter.View
---@param x number
---@param y number
---@return skitter.Agent?
function labels.pick(world, view, x, y)
  local best, best_miss, best_depth, best_distance = nil, SLACK, math.huge, math.huge
  for _, spot in ipairs(labels.spots(world, view)) do
    local head_x, head_y, radius = outline(view, spot)
    local dx, dy = head_x - spot.x, head_y - spot.y
    local share = ((x - spot.x) * dx + (y - spot.y) * dy) / math.max(dx * dx + dy * dy, 1e-6)
    share = math.max(0, math.min(share, 1))
    local distance = math.sqrt((spot.x + share * dx - x) ^ 2 + (spot.y + share * dy - y) ^ 2)
    local miss = math.max(distance - radius, 0)
    local is_nearer = spot.depth < best_depth
      or (spot.depth == best_depth and distance < best_distance)
    if miss < best_miss or (miss == best_miss and is_nearer) then
      best, best_miss, best_depth, best_distance = spot.agent, miss, spot.depth, distance
    end
  end
  return best
end

---@param placed table[]
---@param tag table
---@return boolean
local function overlaps(placed, tag)
  for _, other in ipairs(placed) do
    local apart = tag.x > other.x + other.width or other.x > tag.x + tag.width
    if not apart and math.abs(tag.y - other.y) <= LABEL_HEIGHT then
      return true
    end
  end
  return false
end

---@param view skitter.View
---@param spot skitter.Spot
---@return table?
local function tag_for(view, spot)
  local state = spot.agent:state()
  if not state then
    return nil
  end
  local font = theme.font "small"
  local text = theme.fit(state, font, WIDEST_LABEL)
  local x, y, radius = outline(view, spot)
  local width = font:getWidth(text) + 10
  y = math.min(y, spot.y - radius) - LABEL_HEIGHT - 5
  local left = math.floor(x - width / 2)
  return { agent = spot.agent, text = text, x = left, y = math.floor(y), width = width }
end

---Labels that would overlap give way to the selected agent's, and then to nearer ones.
---@param view skitter.View
---@param spots skitter.Spot[]
---@param selected? skitter.Agent
function labels.draw(view, spots, selected)
  for _, spot in ipairs(spots) do
    spot.rank = spot.agent == selected and -1 or spot.depth + 1e-9 * spot.agent.id
  end
  table.sort(spots, function(a, b)
    return a.rank < b.rank
  end)
  local placed = {}
  for i = 1, math.min(#spots, 2 * MOST_LABELS) do
    local tag = #placed < MOST_LABELS and tag_for(view, spots[i])
    if tag and not overlaps(placed, tag) then
      placed[#placed + 1] = tag
    end
  end

  -- All of the backgrounds and then all of the text, so that LÖVE can batch each.
  for _, tag in ipairs(placed) do
    theme.fill(
      tag.agent == selected and theme.ACCENT or theme.TAG,
      tag.x,
      tag.y,
      tag.width,
      LABEL_HEIGHT,
      4
    )
  end
  for _, tag in ipairs(placed) do
    local usual = tag.agent:sees_target() and theme.BAD or theme.TEXT
    love.graphics.setColor(tag.agent == selected and theme.PANEL or usual)
    love.graphics.print(tag.text, theme.font "small", tag.x + 5, tag.y + 2)
  end
end

return labels
