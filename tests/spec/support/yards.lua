-- One square yard in each form that a level can take. A patch is { kind, x0, y0, x1, y1 } in whole
-- metres, and its kind is "wall", "pit", "mud", "water" or "road".
local skitter = require "skitter"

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

return { SIDE = SIDE, FORMS = { { name = "in 3D boxes", make = boxes } } }
