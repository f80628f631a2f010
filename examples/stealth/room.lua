-- One map, with its own world and its own physics. Save the map in Tiled during play.
local bodies = require "bodies"
local skitter = require "skitter"

-- By the classes of the tiles in maps/tiles.tsx.
local KINDS = { wall = "wall", crate = "wall", water = "pit", mud = "mud" }

-- In a shadow, the thief is seen at this share of the range, and that much more slowly.
local IN_SHADOW = 0.25

---@class stealth.Room
---@field world skitter.World
---@field physics love.World
---@field tiles skitter.MapTile[]
---@field blocks table<skitter.MapTile, love.Body>
---@field spots table<string, skitter.MapObject> by class
---@field shadows skitter.Fixture[]
---@field spawned table<integer, boolean> by the id of a spot
local Room = {}
Room.__index = Room

---@param thing skitter.MapThing
---@return string?
local function classify(thing)
  return KINDS[thing.class]
end

---@param name string
---@return stealth.Room
function Room.new(name)
  local level = assert(skitter.load_level("maps/" .. name .. ".tmx", { classify = classify }))
  local world, physics = skitter.world { level = level }, love.physics.newWorld()
  local room = setmetatable(
    { world = world, physics = physics, blocks = {}, shadows = {}, spawned = {} },
    Room
  )
  room:furnish()
  return room
end

---Follows the map, at first and whenever it has been saved.
function Room:furnish()
  for _, body in pairs(self.blocks) do
    body:destroy()
  end
  for _, shadow in ipairs(self.shadows) do
    shadow:remove()
  end
  self.shadows = {}
  for i, spot in ipairs(assert(self.world.level:objects "Shadows?")) do
    self.shadows[i] = self.world:add_area { min = spot.min, max = spot.max, visibility = IN_SHADOW }
  end
  self.tiles, self.blocks, self.spots = assert(self.world.level:tiles()), {}, {}
  for _, tile in ipairs(self.tiles) do
    local kind = classify(tile)
    if kind ~= "mud" and kind == self.world:tile(tile.position) then
      self.blocks[tile] = bodies.block(self.physics, tile)
    end
  end
  for _, spot in ipairs(assert(self.world.level:objects "Things")) do
    self.spots[spot.class] = spot
    if (spot.class == "watchman" or spot.class == "lookout") and not self.spawned[spot.id] then
      local route = spot.properties.route
      local agent = self.world:spawn("enemies/" .. spot.class .. ".lua", {
        position = spot.position,
        facing = spot.facing,
        memory = { route = route and route.points },
      })
      if agent then
        self.spawned[spot.id] = true
        bodies.attach(self.physics, agent, bodies.WATER)
      end
    end
  end
end

---@param thief skitter.Target
---@param reach number
---@return boolean has_broken any
function Room:break_crates(thief, reach)
  local has_broken = false
  for tile, body in pairs(self.blocks) do
    if tile.class == "crate" and thief:distance_to(tile.position) < reach then
      self.world:set_tile(tile.position, "floor")
      body:destroy()
      self.blocks[tile], has_broken = nil, true
    end
  end
  return has_broken
end

return Room
