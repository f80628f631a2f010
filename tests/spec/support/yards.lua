-- One square yard in each form that a level can take. A patch is { kind, x0, y0, x1, y1 } in whole
-- metres, and its kind is "wall", "pit", "mud", "water" or "road".
local skitter = require "skitter"
local tiled = require "spec.support.tiled"

local SIDE = 20
local TERRAIN = { mud = "mud", water = "water", road = "road" }

local function kind_at(patches, x, y)
  for _, patch in ipairs(patches) do
    if x >= patch[2] and x < patch[4] and y >= patch[3] and y < patch[5] then
      return patch[1]
    end
  end
end

local function yard_of(level, patches, is_2d)
  local yard = { world = skitter.world { level = level }, patches = patches }
  function yard.at(x, y, height)
    return is_2d and skitter.vec(x, y, height or 0) or skitter.vec(x, height or 0, y)
  end
  function yard.flat(point)
    return point.x, is_2d and point.y or point.z
  end
  function yard.spawn(x, y, body, behaviour)
    return assert(yard.world:spawn(behaviour, { position = yard.at(x, y), body = body }))
  end
  function yard.add_area(name, x0, y0, x1, y1, options)
    options = options or {}
    options.name, options.min, options.max = name, yard.at(x0, y0), yard.at(x1, y1)
    return yard.world:add_area(options)
  end
  return yard
end

-- Terrain lies flush with a floor that goes on under it.
local function boxes(patches)
  local level = skitter.level { terrain = TERRAIN }
  for y = 0, SIDE - 1 do
    local first = 0
    for x = 0, SIDE do
      if x == SIDE or kind_at(patches, x, y) == "pit" then
        if x > first then
          level:add_box { min = { first, -1, y }, max = { x, 0, y + 1 } }
        end
        first = x + 1
      end
    end
  end
  for _, patch in ipairs(patches) do
    if patch[1] ~= "pit" then
      local min, max =
        { patch[2], -1, patch[3] }, { patch[4], patch[1] == "wall" and 3 or 0, patch[5] }
      level:add_box { min = min, max = max, layer = patch[1] }
    end
  end
  return yard_of(level, patches, false)
end

local function grid(patches)
  local letters, rows = { wall = "#", pit = "~", mud = "m", water = "w", road = "r" }, {}
  for y = 0, SIDE - 1 do
    rows[y + 1] = ""
    for x = 0, SIDE - 1 do
      rows[y + 1] = rows[y + 1] .. (letters[kind_at(patches, x, y)] or ".")
    end
  end
  local options = { pits = "~", terrain = { mud = "m", water = "w", road = "r" } }
  return yard_of(skitter.grid_level(rows, options), patches, true)
end

-- Rectangles in object layers, which lie across the map's tiles.
local function tiled_map(patches)
  local layers = {}
  for _, kind in ipairs { "wall", "pit", "mud", "water", "road" } do
    local objects = {}
    for id, patch in ipairs(patches) do
      local width, height = patch[4] - patch[2], patch[5] - patch[3]
      local object = { id = id, x = patch[2], y = patch[3], width = width, height = height }
      objects[#objects + 1] = patch[1] == kind and object or nil
    end
    layers[#layers + 1] = tiled.objects(kind, objects)
  end
  local map = tiled.map(layers)
  map.width, map.height, map.tilewidth, map.tileheight = 5, 5, 4, 4
  local options = { walls = "wall", pits = "pit", terrain = TERRAIN, units_per_metre = 1 }
  return yard_of(assert(skitter.tiled_level(map, options)), patches, true)
end

return {
  SIDE = SIDE,
  FORMS = {
    { name = "in 3D boxes", make = boxes },
    { name = "on a grid", make = grid },
    { name = "on a Tiled map", make = tiled_map },
  },
}
