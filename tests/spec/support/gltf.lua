-- Writes glTF and GLB files for tests. Indices count from 0, as they do in the format.
local Gltf = {}
Gltf.__index = Gltf

local function integer(value, size)
  local bytes = {}
  for i = 1, size do
    bytes[i] = string.char(math.floor(value / 256 ^ (i - 1)) % 256)
  end
  return table.concat(bytes)
end

local function float(value)
  if value == 0 or value ~= value then
    return integer(value == 0 and 0 or 0x7fc00000, 4)
  end
  local size = math.abs(value)
  local exponent = math.floor(math.log(size) / math.log(2) + 1e-12)
  local bits = (exponent + 126) * 2 ^ 23 + math.floor(size / 2 ^ exponent * 2 ^ 23 + 0.5)
  return integer(bits + (value < 0 and 2 ^ 31 or 0), 4)
end

local TYPES = { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 }
local SHAPES = { "SCALAR", "VEC2", "VEC3", "VEC4" }

function Gltf.pack(kind, values)
  local parts = {}
  for i, value in ipairs(values) do
    parts[i] = kind == "f32" and float(value) or integer(value, kind:sub(2) / 8)
  end
  return table.concat(parts)
end

local function encode(value)
  if type(value) == "string" then
    return '"' .. value:gsub('["\\]', "\\%0") .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts, is_list = {}, value[1] ~= nil or next(value) == nil
  for key, item in pairs(value) do
    parts[is_list and key or #parts + 1] = (is_list and "" or encode(key) .. ":") .. encode(item)
  end
  if is_list then
    return "[" .. table.concat(parts, ",") .. "]"
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",\n") .. "}"
end

local function base64(bytes)
  local digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  return (
    bytes:gsub("..?.?", function(group)
      local a, b, c = group:byte(1, 3)
      local bits, text = a * 65536 + (b or 0) * 256 + (c or 0), ""
      for i = 3, 3 - #group, -1 do
        local digit = math.floor(bits / 64 ^ i) % 64 + 1
        text = text .. digits:sub(digit, digit)
      end
      return text .. ("="):rep(3 - #group)
    end)
  )
end

local function padded(bytes, filler)
  return bytes .. filler:rep(-#bytes % 4)
end

function Gltf.new()
  return setmetatable({ json = { asset = { version = "2.0" } }, binary = "" }, Gltf)
end

-- Adds to one of the file's arrays, and gives the index.
function Gltf:add(list, item)
  self.json[list] = self.json[list] or {}
  table.insert(self.json[list], item)
  return #self.json[list] - 1
end

function Gltf:view(bytes, stride)
  local view = { buffer = 0, byteOffset = #self.binary, byteLength = #bytes, byteStride = stride }
  self.binary = self.binary .. padded(bytes, "\0")
  return self:add("bufferViews", view)
end

function Gltf:accessor(kind, width, values, normalized)
  return self:add("accessors", {
    bufferView = self:view(Gltf.pack(kind, values)),
    componentType = TYPES[kind],
    type = SHAPES[width],
    count = math.floor(#values / width),
    normalized = normalized,
  })
end

-- A file with one node, which holds a mesh of one primitive. Also gives those three.
function Gltf.of(positions, indices)
  local file = Gltf.new()
  local primitive = { attributes = { POSITION = file:accessor("f32", 3, positions) } }
  primitive.indices = indices and file:accessor("u16", 1, indices)
  local mesh = { primitives = { primitive } }
  local node = { mesh = file:add("meshes", mesh) }
  file:add("scenes", { nodes = { file:add("nodes", node) } })
  return file, node, mesh, primitive
end

-- As a .gltf, with its buffer at `uri`, or else inside it.
function Gltf:text(uri)
  uri = uri or "data:application/octet-stream;base64," .. base64(self.binary)
  self.json.buffers = { { byteLength = #self.binary, uri = uri } }
  return encode(self.json)
end

function Gltf:glb()
  self.json.buffers = { { byteLength = #self.binary } }
  local json = padded(encode(self.json), " ")
  local chunks = integer(#json, 4) .. "JSON" .. json
  chunks = chunks .. integer(#self.binary, 4) .. "BIN\0" .. self.binary
  return "glTF" .. integer(2, 4) .. integer(12 + #chunks, 4) .. chunks
end

-- A level's triangles as text, each starting at its least corner so that only the winding counts.
function Gltf.triangles(level)
  local list = {}
  for i = 1, level:triangle_count() do
    local corners = { level:triangle(i) }
    for j = 1, 3 do
      local at = corners[j]
      corners[j] = ("%.3f,%.3f,%.3f"):format(at.x + 1e-5, at.y + 1e-5, at.z + 1e-5)
      corners[j] = corners[j]:gsub("0+%f[,%z]", ""):gsub("%.%f[,%z]", "")
    end
    local a, b, c = corners[1], corners[2], corners[3]
    while a > b or a > c do
      a, b, c = b, c, a
    end
    list[i] = table.concat({ a, b, c }, " ")
  end
  return list
end

return Gltf
