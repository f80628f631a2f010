-- Builds meshes out of boxes, tubes and balls.
local vec = require "skitter.vec"

---@class playground.Paint
---@field [integer] number red, green and blue
---@field glow? number 1 for a surface that gives its own light
---@field pattern? "tiles" | "bricks" | "planks"
---@field tinted? boolean whether a model's own colour multiplies it

---@class playground.Shape
---@field vertices number[][] three for each triangle
---@field colour playground.Paint
---@field is_legless? boolean whether a model is to leave its legs out
---@field swing number how far what is added now moves with a stride; the sign picks the foot
local Shape = {}
Shape.__index = Shape

-- LÖVE 11 reads each entry's list, and LÖVE 12 its named fields. Locations are as in shaders.lua.
local FORMAT = {
  { "VertexPosition", "float", 3, format = "floatvec3", location = 0 },
  { "Normal", "float", 3, format = "floatvec3", location = 4 },
  { "Paint", "float", 4, format = "floatvec4", location = 5 },
  { "Finish", "float", 3, format = "floatvec3", location = 6 },
}
local PATTERNS = { tiles = 1, bricks = 2, planks = 3 }

-- The corners of each face of a box, anticlockwise from outside. Bits 1, 2 and 4 are x, y and z.
local FACES =
  { { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 }, { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 } }

---@return playground.Shape
function Shape.new()
  return setmetatable({ vertices = {}, colour = { 1, 1, 1 }, swing = 0 }, Shape)
end

---Sets the look of what is added next.
---@param colour playground.Paint
---@param swing? number
---@return playground.Shape self
function Shape:paint(colour, swing)
  self.colour, self.swing = colour, swing or 0
  return self
end

---@param point skitter.Vec
---@param normal skitter.Vec
---@param swing? number
function Shape:vertex(point, normal, swing)
  local colour = self.colour
  -- stylua: ignore
  self.vertices[#self.vertices + 1] = {
    point.x, point.y, point.z,
    normal.x, normal.y, normal.z,
    colour[1], colour[2], colour[3], colour.glow or 0,
    PATTERNS[colour.pattern] or 0, swing or self.swing, colour.tinted and 1 or 0,
  }
end

---A flat convex face.
---@param corners skitter.Vec[] anticlockwise from the front
function Shape:face(corners)
  local normal = (corners[2] - corners[1]):cross(corners[3] - corners[1]):normalized()
  for i = 3, #corners do
    self:vertex(corners[1], normal)
    self:vertex(corners[i - 1], normal)
    self:vertex(corners[i], normal)
  end
end

---@param min number[]
---@param max number[]
function Shape:box(min, max)
  for _, face in ipairs(FACES) do
    local corners = {}
    for i, bits in ipairs(face) do
      local x, y, z = bits % 2 >= 1, bits % 4 >= 2, bits >= 4
      corners[i] = vec((x and max or min)[1], (y and max or min)[2], (z and max or min)[3])
    end
    self:face(corners)
  end
end

---A closed tube or cone with flat sides.
---@param from skitter.Point
---@param to skitter.Point
---@param radii number[] at each end; one will do for both
---@param options? { sides: integer?, swing: number? } `swing` is that of the far end
function Shape:tube(from, to, radii, options)
  local start, finish = vec(from), vec(to)
  local sides, swing = options and options.sides or 6, options and options.swing
  local axis = (finish - start):normalized()
  local across = axis:cross(math.abs(axis.y) < 0.9 and vec(0, 1, 0) or vec(1, 0, 0)):normalized()
  local near, far = {}, {}
  for i = 1, sides do
    local angle = 2 * math.pi * (i - 0.5) / sides
    local out = across * math.cos(angle) + axis:cross(across) * math.sin(angle)
    near[i], far[i] = start + out * radii[1], finish + out * (radii[2] or radii[1])
  end

  for i = 1, sides do
    local following = i % sides + 1
    local normal = (near[following] - near[i]):cross(far[i] - near[i]):normalized()
    self:vertex(near[i], normal)
    self:vertex(near[following], normal)
    self:vertex(far[following], normal, swing)
    self:vertex(near[i], normal)
    self:vertex(far[following], normal, swing)
    self:vertex(far[i], normal, swing)
    if i > 1 and i < sides then
      for _, corner in ipairs { 1, following, i } do
        self:vertex(near[corner], -axis)
      end
      for _, corner in ipairs { 1, i, following } do
        self:vertex(far[corner], axis, swing)
      end
    end
  end
end

---@param centre skitter.Point
---@param radii number[] along x, y and z; one will do for all
---@param bands? integer default 6
function Shape:ball(centre, radii, bands)
  bands = bands or 6
  local middle, x, y, z = vec(centre), radii[1], radii[2] or radii[1], radii[3] or radii[1]
  local function corner(band, slice)
    local down, round = math.pi * band / bands, math.pi * slice / bands
    local out =
      vec(math.sin(down) * math.cos(round), math.cos(down), math.sin(down) * math.sin(round))
    local normal = vec(out.x / x, out.y / y, out.z / z):normalized()
    self:vertex(middle + vec(out.x * x, out.y * y, out.z * z), normal)
  end
  for band = 0, bands - 1 do
    for slice = 0, 2 * bands - 1 do
      if band > 0 then
        corner(band, slice)
        corner(band, slice + 1)
        corner(band + 1, slice + 1)
      end
      if band < bands - 1 then
        corner(band, slice)
        corner(band + 1, slice + 1)
        corner(band + 1, slice)
      end
    end
  end
end

---A flat ring that faces up.
---@param centre skitter.Point
---@param inner number
---@param outer number
function Shape:ring(centre, inner, outer)
  local middle, pieces = vec(centre), 48
  for i = 1, pieces do
    local first, second = 2 * math.pi * i / pieces, 2 * math.pi * (i - 1) / pieces
    local a, b =
      vec(math.cos(first), 0, math.sin(first)), vec(math.cos(second), 0, math.sin(second))
    self:face { middle + a * inner, middle + a * outer, middle + b * outer, middle + b * inner }
  end
end

---@return any mesh
function Shape:mesh()
  return love.graphics.newMesh(FORMAT, self.vertices, "triangles", "static")
end

return Shape
