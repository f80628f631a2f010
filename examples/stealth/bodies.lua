-- Makes the bodies of love.physics. An entity's body is its `user`.
local bodies = {}

-- Water stops only the thief. A watchman keeps out of it by himself, unless he is shoved.
bodies.WATER = 2

---LÖVE 12 makes a shape on its body, where LÖVE 11 joins the two with a fixture.
---@param body love.Body
---@param new_shape function
---@param ... number its size
---@return love.Fixture
local function add_slippery_shape(body, new_shape, ...)
  local shape = love.getVersion() >= 12 and new_shape(body, ...)
    or love.physics.newFixture(body, new_shape(...))
  shape:setFriction(0)
  return shape
end

---@param physics love.World
---@param tile skitter.MapTile
---@return love.Body
function bodies.block(physics, tile)
  local body = love.physics.newBody(physics, tile.position:xy())
  local shape = add_slippery_shape(body, love.physics.newRectangleShape, (tile.max - tile.min):xy())
  shape:setCategory(tile.class == "water" and bodies.WATER or 1)
  return body
end

---@param physics love.World
---@param entity skitter.Entity
---@param ... integer the categories that it passes through
function bodies.attach(physics, entity, ...)
  local x, y = entity:xyz()
  entity.user = love.physics.newBody(physics, x, y, "dynamic")
  add_slippery_shape(entity.user, love.physics.newCircleShape, entity:radius()):setMask(...)
  entity:attach(entity.user)
end

return bodies
