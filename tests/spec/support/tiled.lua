-- Small Tiled maps, and questions about the levels made from them.
local ai = require "skitter.ai"
local json = require "dkjson"
local skitter = require "skitter"

local tiled = {}

-- Twenty tiles of 16 pixels each way.
function tiled.map(layers, tilesets)
  return {
    orientation = "orthogonal",
    width = 20,
    height = 20,
    tilewidth = 16,
    tileheight = 16,
    tilesets = tilesets or { { firstgid = 1, tilewidth = 16, tileheight = 16 } },
    layers = layers,
  }
end

function tiled.objects(name, objects, properties)
  return { type = "objectgroup", name = name, objects = objects, properties = properties }
end

-- Takes { column, row, gid } for each cell that is not empty.
function tiled.tiles(name, cells, properties)
  local data = {}
  for i = 1, 400 do
    data[i] = 0
  end
  for _, cell in ipairs(cells) do
    data[cell[2] * 20 + cell[1] + 1] = cell[3]
  end
  local layer = { type = "tilelayer", name = name, width = 20, height = 20, data = data }
  layer.properties = properties
  return layer
end

function tiled.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read "*a"
  file:close()
  return (assert(json.decode(text)))
end

-- Gives a function that tells "wall", "floor" or "pit" by a ray from above.
function tiled.prober(level)
  local world = skitter.world { level = assert(level) }
  return function(x, y)
    local hit = world:raycast({ x, y, 1000 }, { x, y, -0.5 })
    return not hit and "pit" or hit.position.z > 1 and "wall" or "floor"
  end,
    world
end

-- The middles of cells of 16 pixels, row by row: "#" for a wall, "~" for a pit, "." for plain
-- floor, or a terrain's first letter.
function tiled.cells(level, columns, rows)
  local probe, world = tiled.prober(level)
  local walker = ai.behaviour { body = { radius = 1, driver = "game" }, tree = ai.wait(1) }
  local function letter(x, y)
    local kind = probe(x, y)
    local agent = kind == "floor" and assert(world:spawn(walker, { position = { x, y } }))
    return agent and (agent:terrain() or "."):sub(1, 1) or kind == "wall" and "#" or "~"
  end
  local lines = {}
  for row = 1, rows do
    lines[row] = ""
    for column = 1, columns do
      lines[row] = lines[row] .. letter(16 * column - 8, 16 * row - 8)
    end
  end
  world:close()
  return table.concat(lines, " ")
end

local function rows_of_tiles(chunk)
  local rows = {}
  for y = 1, chunk.height do
    rows[y] = {}
    for x = 1, chunk.width do
      local gid = chunk.data[(y - 1) * chunk.width + x]
      rows[y][x] = gid > 0 and { gid = gid } or nil
    end
  end
  chunk.data = rows
end

local function bake_corners(layer, object)
  local turn = math.rad(object.rotation)
  for _, corner in ipairs(object.polygon or object.polyline or {}) do
    local length, bearing = math.sqrt(corner.x ^ 2 + corner.y ^ 2), 0
    if length > 0 then
      bearing = math.acos(corner.x / length) * (corner.y < 0 and -1 or 1)
    end
    corner.x = layer.x + object.x + length * math.cos(bearing + turn)
    corner.y = layer.y + object.y + length * math.sin(bearing + turn)
  end
  object.layer, object.ellipse = layer, object.shape == "ellipse" and {} or nil
end

local function flatten(group, into)
  for _, layer in ipairs(group.layers) do
    if group.name then
      layer.name = group.name .. "." .. layer.name
      layer.offsetx, layer.offsety = layer.offsetx + group.offsetx, layer.offsety + group.offsety
      for name, value in pairs(group.properties or {}) do
        layer.properties = layer.properties or {}
        if layer.properties[name] == nil then
          layer.properties[name] = value
        end
      end
    end
    if layer.layers then
      flatten(layer, into)
    else
      into[#into + 1], into[layer.name] = layer, layer
    end
  end
  return into
end

-- Rearranges a Lua export as Simple Tiled Implementation 1.2.3 does when it loads one.
function tiled.as_sti(map, x, y)
  map.offsetx, map.offsety, map.tileInstances, map.layers = x, y, {}, flatten(map, {})
  for _, layer in ipairs(map.layers) do
    layer.x, layer.y = layer.offsetx + x, layer.offsety + y
    for _, chunk in ipairs(layer.chunks or { layer.data and layer }) do
      rows_of_tiles(chunk)
    end
    for _, object in ipairs(layer.objects or {}) do
      bake_corners(layer, object)
    end
    table.sort(layer.objects or {}, function(a, b)
      return a.y < b.y
    end)
  end
  table.insert(map.layers, { type = "customlayer", name = "Sprites", properties = {} })
  return map
end

return tiled
