-- A mesh of the core's lines and triangles, and the shader that draws it.
local ffi = require "ffi"
local native = require "skitter.loader.native"

-- As in bindings/api/draw.c. LÖVE 11 reads each entry's list, and LÖVE 12 its named fields.
local FORMAT = {
  { "VertexPosition", "float", 4, format = "floatvec4", location = 0 },
  { "OtherEnd", "float", 4, format = "floatvec4", location = 4 },
  { "VertexColor", "byte", 4, format = "unorm8vec4", location = 2 },
}
local Vertex = ffi.typeof [[struct {
  float x, y, z, side, other_x, other_y, other_z, which_end;
  uint8_t red, green, blue, alpha;
}]]
local VertexPointer, VERTEX_BYTES = ffi.typeof("$ *", Vertex), ffi.sizeof(Vertex)

local SHADER = [[
// Pixels from a line's middle and to its edge, and 1. All times w, to undo perspective correction.
varying vec3 across;

#ifdef VERTEX
#if __VERSION__ >= 300
layout(location = 4) in vec4 OtherEnd;
#else
attribute vec4 OtherEnd;
#endif
uniform mat4 view_projection;
uniform vec2 half_size;
uniform float depth_bias;

vec4 cut_at_near_plane(vec4 point, vec4 other) {
  float own = point.z + point.w;
  float others = other.z + other.w;
  return own < 0.0 && others > 0.0 ? mix(point, other, own / (own - others)) : point;
}

vec4 position(mat4 unused, vec4 vertex) {
  vec4 here = view_projection * vec4(vertex.xyz, 1.0);
  across = vec3(0.0, 1.0, 1.0);
  if (vertex.w != 0.0) {
    vec4 there = view_projection * vec4(OtherEnd.xyz, 1.0);
    vec4 other = cut_at_near_plane(there, here);
    here = cut_at_near_plane(here, there);
    vec2 along = (other.xy / other.w - here.xy / here.w) * half_size * OtherEnd.w;
    vec2 aside = vec2(-along.y, along.x) / max(length(along), 0.0001);
    float edge = 0.5 * abs(vertex.w) + 0.5;
    here.xy += aside * sign(vertex.w) * edge / half_size * here.w;
    across = vec3(sign(vertex.w) * edge, edge, 1.0) * here.w;
  }
  // LÖVE 11 keeps a canvas upside down, by way of its projection.
  float flip = -sign(ProjectionMatrix[1][1]);
  return vec4(here.x, here.y * flip, here.z + depth_bias, here.w);
}
#endif

#ifdef PIXEL
vec4 effect(vec4 colour, Image unused, vec2 uv, vec2 pixel) {
  return vec4(colour.rgb, colour.a * clamp((across.y - abs(across.x)) / across.z, 0.0, 1.0));
}
#endif
]]

---@class skitter.MeshBatch
---@field usage "static" | "dynamic"
---@field count integer vertices
---@field mesh? any
local Batch = {}
Batch.__index = Batch

local shader

-- Vertices pass through here on their way to any mesh.
local staging = { capacity = 0 }

---@param count integer
local function reserve_staging(count)
  if count > staging.capacity then
    local capacity = math.ceil(1.5 * count)
    staging.buffer = native.draw_buffer(capacity)
    staging.data, staging.capacity = love.data.newByteData(capacity * VERTEX_BYTES), capacity
  end
end

---@param usage "static" | "dynamic"
---@return skitter.MeshBatch
function Batch.new(usage)
  return setmetatable({ usage = usage, count = 0 }, Batch)
end

---@param count integer vertices that are in the staging data
function Batch:upload(count)
  self.count = count
  if count == 0 then
    return
  elseif not self.mesh or self.mesh:getVertexCount() < count then
    if self.mesh then
      self.mesh:release()
    end
    local room = self.usage == "static" and count or math.ceil(1.5 * count)
    self.mesh = love.graphics.newMesh(FORMAT, room, "triangles", self.usage)
  end
  self.mesh:setVertices(staging.data, 1, count)
  self.mesh:setDrawRange(1, count)
end

---@param world skitter.World
---@param request table see bindings/api/draw.c
function Batch:fill(world, request)
  local count = native.draw(world, request, staging.buffer)
  if count > staging.capacity then
    reserve_staging(count)
    native.draw(world, request, staging.buffer)
  end
  if count > 0 then
    ffi.copy(staging.data:getFFIPointer(), staging.buffer, count * VERTEX_BYTES)
  end
  self:upload(count)
end

---@class skitter.Stroke
---@field points skitter.Vec[]
---@field colour number[]
---@field width number
---@field dashed? boolean

local LINE_SIDES, LINE_ENDS = { 1, -1, 1, 1, -1, -1 }, { 1, 1, -1, -1, 1, -1 }

---@param vertices any
---@param stroke skitter.Stroke
---@param from skitter.Vec
---@param to skitter.Vec
local function write_line(vertices, stroke, from, to)
  local colour = stroke.colour
  for i = 1, 6 do
    local vertex, own, other = vertices[i - 1], from, to
    if LINE_ENDS[i] < 0 then
      own, other = to, from
    end
    vertex.x, vertex.y, vertex.z = own.x, own.y, own.z
    vertex.other_x, vertex.other_y, vertex.other_z = other.x, other.y, other.z
    vertex.side, vertex.which_end = LINE_SIDES[i] * stroke.width, LINE_ENDS[i]
    vertex.red, vertex.green, vertex.blue = 255 * colour[1], 255 * colour[2], 255 * colour[3]
    vertex.alpha = 255 * colour[4]
  end
end

---@param strokes skitter.Stroke[]
function Batch:fill_with_strokes(strokes)
  local most, count = 1, 0
  for _, stroke in ipairs(strokes) do
    most = most + 6 * #stroke.points
  end
  reserve_staging(most)
  local vertices = ffi.cast(VertexPointer, staging.data:getFFIPointer())
  for _, stroke in ipairs(strokes) do
    for i = 2, #stroke.points do
      local from, to = stroke.points[i - 1], stroke.points[i]
      write_line(vertices + count, stroke, from, stroke.dashed and from + (to - from) * 0.6 or to)
      count = count + 6
    end
  end
  self:upload(count)
end

---Sets the shader, which the caller is to put back.
---@param view skitter.View
---@param depth_bias number
function Batch.begin(view, depth_bias)
  shader = shader or love.graphics.newShader(SHADER)
  love.graphics.setShader(shader)
  shader:send("view_projection", "row", view.matrix)
  shader:send("half_size", { view.width / 2, view.height / 2 })
  shader:send("depth_bias", depth_bias)
end

function Batch:draw()
  if self.count > 0 then
    love.graphics.draw(self.mesh)
  end
end

return Batch
