-- Builds the command's own levels from measures taken from above, for any up axis and units.
local skitter = require "skitter"

---West, north, east and south.
---@alias skitter.cli.Rectangle number[]

---@class skitter.cli.Builder
---@field level skitter.Level
---@field up "y" | "z"
---@field unit number game units to one of those measures
local Builder = {}
Builder.__index = Builder

local PILLAR_SIDES = 12

---@param options skitter.cli.Options
---@param unit? number default: a metre
---@return skitter.cli.Builder
function Builder.new(options, unit)
  local level = skitter.level { up = options.up, units_per_metre = options.units_per_metre }
  local builder =
    { level = level, up = options.up or "y", unit = unit or options.units_per_metre or 1 }
  return setmetatable(builder, Builder)
end

---@param east number
---@param south number
---@param height number
---@return skitter.Vec
function Builder:point(east, south, height)
  local is_y_up = self.up == "y"
  return skitter.vec(east, is_y_up and height or -south, is_y_up and south or height) * self.unit
end

---@param area skitter.cli.Rectangle
---@param bottom number
---@param top number
function Builder:block(area, bottom, top)
  local a, b = self:point(area[1], area[2], bottom), self:point(area[3], area[4], top)
  self.level:add_box {
    min = { math.min(a.x, b.x), math.min(a.y, b.y), math.min(a.z, b.z) },
    max = { math.max(a.x, b.x), math.max(a.y, b.y), math.max(a.z, b.z) },
  }
end

---A solid that stands on the ground.
---@param corners number[][] east, south and height of its top, anticlockwise from above
function Builder:prism(corners)
  local vertices, indices, count = {}, {}, #corners
  for i, corner in ipairs(corners) do
    local following = i % count + 1
    vertices[i] = self:point(corner[1], corner[2], corner[3])
    vertices[count + i] = self:point(corner[1], corner[2], 0)
    table.insert(indices, { i, count + i, count + following })
    table.insert(indices, { i, count + following, following })
    if i > 1 and i < count then
      table.insert(indices, { 1, i, following })
    end
  end
  self.level:add_mesh { vertices = vertices, indices = indices }
end

---@param east number
---@param south number
---@param radius number
---@param height number
function Builder:pillar(east, south, radius, height)
  local corners = {}
  for i = 1, PILLAR_SIDES do
    local angle = 2 * math.pi * i / PILLAR_SIDES
    corners[i] = { east + radius * math.cos(angle), south - radius * math.sin(angle), height }
  end
  self:prism(corners)
end

---One face that looks down, so that there is no floor on top of it.
---@param area skitter.cli.Rectangle
---@param height number
function Builder:ceiling(area, height)
  local west, north, east, south = area[1], area[2], area[3], area[4]
  local vertices = {
    self:point(west, north, height),
    self:point(east, north, height),
    self:point(east, south, height),
    self:point(west, south, height),
  }
  self.level:add_mesh { vertices = vertices, indices = { 1, 2, 3, 1, 3, 4 } }
end

---A floor with a wall round it.
---@param area skitter.cli.Rectangle
---@param height number
function Builder:room(area, height)
  local west, north, east, south = area[1], area[2], area[3], area[4]
  self:block(area, -0.5, 0)
  self:block({ west - 0.5, north - 0.5, east + 0.5, north }, -0.5, height)
  self:block({ west - 0.5, south, east + 0.5, south + 0.5 }, -0.5, height)
  self:block({ west - 0.5, north, west, south }, -0.5, height)
  self:block({ east, north, east + 0.5, south }, -0.5, height)
end

return Builder
