-- The map's own tiles, its shadows, and the way out.
local scenery = {}

local graphics, unpack = love.graphics, rawget(table, "unpack") or unpack
local image = graphics.newImage "maps/tiles.png"
local quad = graphics.newQuad(0, 0, 1, 1, image:getDimensions())

---A broken crate has no block, and is not drawn.
---@param room stealth.Room
---@param layer string
local function draw_layer(room, layer)
  for _, tile in ipairs(room.tiles) do
    if tile.layer == layer and (tile.class ~= "crate" or room.blocks[tile]) then
      quad:setViewport(unpack(tile.quad))
      graphics.draw(image, quad, unpack(tile.transform))
    end
  end
end

---@param heist stealth.Heist
function scenery.draw_ground(heist)
  graphics.setColor(1, 1, 1)
  draw_layer(heist.room, "Ground")
  graphics.setColor(0, 0, 0.02, 0.2)
  for _, shadow in ipairs(heist.room.shadows) do
    local low, high = shadow:points()
    for rim = 0, 12, 3 do
      graphics.rectangle(
        "fill",
        low.x + rim,
        low.y + rim,
        high.x - low.x - 2 * rim,
        high.y - low.y - 2 * rim,
        8
      )
    end
  end
  local exit = heist.room.spots.exit
  for ring = 1, exit and 8 or 0 do
    graphics.setColor(0.3, 0.95, 0.6, heist.has_gem and 0.14 or 0.06)
    graphics.circle("fill", exit.position.x, exit.position.y, 4 * ring)
  end
end

---@param room stealth.Room
function scenery.draw_walls(room)
  graphics.push()
  graphics.translate(5, 6)
  graphics.setColor(0, 0, 0.03, 0.35)
  draw_layer(room, "Walls")
  graphics.pop()
  graphics.setColor(1, 1, 1)
  draw_layer(room, "Walls")
end

return scenery
