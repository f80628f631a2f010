-- The bridge between love.physics and skitter. An entity's body is its `user`.
local skitter = require "skitter"

local bodies = {}

-- In pixels a second squared. Legs are only so strong, which is what lets a knock carry.
local GRIP = 900

---LÖVE 12 makes a shape on its body, where LÖVE 11 joins the two with a fixture.
---@param body love.Body
---@param new_shape function
---@param ... number its size
local function add_slippery_shape(body, new_shape, ...)
  if love.getVersion() >= 12 then
    new_shape(body, ...):setFriction(0)
  else
    love.physics.newFixture(body, new_shape(...)):setFriction(0)
  end
end

---@param physics love.World
---@param x number
---@param y number
---@param width number
---@param height number
---@return love.Body
function bodies.block(physics, x, y, width, height)
  local body = love.physics.newBody(physics, x + width / 2, y + height / 2)
  add_slippery_shape(body, love.physics.newRectangleShape, width, height)
  return body
end

---@param physics love.World
---@param entity skitter.Entity
---@param kind "dynamic" | "static"
function bodies.attach(physics, entity, kind)
  local x, y = entity:xyz()
  entity.user = love.physics.newBody(physics, x, y, kind)
  entity.user:setFixedRotation(true)
  add_slippery_shape(entity.user, love.physics.newCircleShape, entity:radius())
end

---Speeds the body up or slows it down towards a velocity.
---@param entity skitter.Entity
---@param wanted skitter.Vec
---@param dt number
function bodies.drive(entity, wanted, dt)
  local x, y = entity.user:getLinearVelocity()
  local change = wanted - skitter.vec(x, y, 0)
  if change:length() > GRIP * dt then
    change = change:normalized() * (GRIP * dt)
  end
  entity.user:applyLinearImpulse((change * entity.user:getMass()):xy())
end

---Tells skitter where the physics has put the body.
---@param entity skitter.Entity
function bodies.report(entity)
  entity:set_position({ entity.user:getPosition() }, { entity.user:getLinearVelocity() })
end

---@param entity skitter.Entity
---@param from skitter.Entity
---@param speed number
function bodies.knock(entity, from, speed)
  local away = (entity:position() - from:position()):normalized()
  entity.user:setLinearVelocity((away * speed):xy())
end

return bodies
