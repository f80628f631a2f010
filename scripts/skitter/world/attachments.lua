-- Ties entities to bodies of love.physics. Before a world steps, each entity is told where its body
-- is; afterwards, each agent's body is steered. Nothing here needs LÖVE, or makes garbage.
local check = require "skitter.support.check"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"

---@class skitter.Attachment
---@field body table the love.Body
---@field x number where the entity was last left, so that a move by skitter shows
---@field y number
---@field own_x number the velocity that the body was last steered to
---@field own_y number
---@field surplus number the speed that it was given beyond that, for its damping to take
---@field took_over boolean whether attaching changed the driver
---@field feet_x number from the body's origin to the entity's position
---@field feet_y number
---@field snag_wait? number seconds before it may next be lifted off a seam
---@field weight? number in a side view, the gravity scale that the body came with

---@class skitter.World
---@field _attachments table<skitter.Entity, skitter.Attachment>

-- A knock from the game dies away by friction, in m/s^2 as a push does, and by drag, each second.
local FRICTION, DRAG = 10, 2

-- In a side view the floor drags on a body too, and that must not pass for a knock.
local SIDE_FRICTION = 40

-- Box2D stops a sliding box at the seam between two others. It is lifted this many metres to get
-- over; and, in case it is against a true wall, not again for this many seconds.
local SEAM_LIFT, SEAM_SECONDS = 0.025, 0.3

-- A longer frame is a hitch, and says nothing of the next.
local LONGEST_FRAME = 0.1

local NEEDED = { "getPosition", "setPosition", "getLinearVelocity", "setLinearVelocity" }

local attachments = {}

---@param x number
---@param y number
---@return number
local function length(x, y)
  return math.sqrt(x * x + y * y)
end

---@param body table
---@return boolean
local function is_destroyed(body)
  return body.isDestroyed ~= nil and body:isDestroyed()
end

---@param body table
---@return boolean
local function is_dynamic(body)
  return not body.getType or body:getType() == "dynamic"
end

---@param body table
---@param x number
---@param y number
local function add_velocity(body, x, y)
  if x == 0 and y == 0 then
    return -- which lets it sleep
  elseif body.applyLinearImpulse and is_dynamic(body) then
    body:applyLinearImpulse(x * body:getMass(), y * body:getMass())
  else
    local old_x, old_y = body:getLinearVelocity()
    body:setLinearVelocity(old_x + x, old_y + y)
  end
end

---Takes from a body as much of its velocity as was the agent's own doing.
---@param link skitter.Attachment
local function stop_steering(link)
  local own = length(link.own_x, link.own_y)
  if own > 0 and not is_destroyed(link.body) then
    local x, y = link.body:getLinearVelocity()
    local along = math.max(0, math.min((x * link.own_x + y * link.own_y) / own, own + link.surplus))
    add_velocity(link.body, -link.own_x * along / own, -link.own_y * along / own)
  end
  if link.weight and not is_destroyed(link.body) then
    link.body:setGravityScale(link.weight)
  end
  link.own_x, link.own_y, link.surplus = 0, 0, 0
end

---@param entity any
local function detach(entity)
  local link = entity.world._attachments[entity]
  if link then
    entity.world._attachments[entity] = nil
    stop_steering(link)
    if link.took_over and entity:alive() and entity:body().driver == "game" then
      entity:set_body { driver = "skitter" }
    end
  end
end

---If skitter has moved the entity, as a teleporter does, its body goes there too, and stops.
---@param entity skitter.Entity
---@param link skitter.Attachment
local function follow_entity(entity, link)
  local x, y = native.place(entity)
  if x ~= link.x or y ~= link.y then
    link.body:setPosition(x - link.feet_x, y - link.feet_y)
    link.body:setLinearVelocity(0, 0)
    link.x, link.y, link.own_x, link.own_y, link.surplus = x, y, 0, 0, 0
  end
end

local position, velocity = { 0, 0, 0 }, { 0, 0, 0 }

---@param entity any
---@param link skitter.Attachment
local function report(entity, link)
  local _, _, z, is_self_driven = native.place(entity)
  if is_self_driven then
    entity:set_body { driver = "game" }
    link.took_over = true
  end
  local x, y = link.body:getPosition()
  position[1], position[2], position[3] = x + link.feet_x, y + link.feet_y, z
  velocity[1], velocity[2] = link.body:getLinearVelocity()
  entity:set_position(position, velocity)
  link.x, link.y = native.place(entity)
end

---@param link skitter.Attachment
---@param metre number
---@param dt number
local function lift_off_seam(link, metre, dt)
  link.snag_wait = math.max((link.snag_wait or 0) - dt, 0)
  if
    link.snag_wait == 0 and math.abs((link.body:getLinearVelocity())) < 0.1 * math.abs(link.own_x)
  then
    local x, y = link.body:getPosition()
    link.body:setPosition(x, y - SEAM_LIFT * metre)
    link.snag_wait = SEAM_SECONDS
  end
end

---The body follows each change of the agent's own velocity at once. Any other difference between
---the two is a knock, and is only worn down; but none spoils a side view's jump or climb.
---@param agent skitter.Agent
---@param link skitter.Attachment
---@param dt number
local function steer(agent, link, dt)
  local body = link.body
  local own_x, own_y, is_exact = native.desired_xy(agent)
  local x, y = body:getLinearVelocity()
  local is_side = agent.world.view == "side"
  if link.weight then
    body:setGravityScale(link.weight * agent:gravity_scale())
  end
  if is_side and not is_exact and agent:grounded() == "air" then
    link.own_x, link.own_y, link.surplus = 0, 0, 0
    return
  elseif is_side and not is_exact and own_y == 0 then
    lift_off_seam(link, agent.world.units_per_metre, dt)
    own_y, link.own_y = y, y -- its fall is the physics' business
  end
  local knock_x, knock_y = x - own_x, y - own_y
  local knock = length(knock_x, knock_y)

  -- The physics damps a velocity before it moves the body by it.
  local damping = body.getLinearDamping and is_dynamic(body) and body:getLinearDamping() or 0
  local share = damping * math.min(dt, LONGEST_FRAME)
  local surplus = share * length(own_x, own_y)

  local worn = length(own_x - link.own_x, own_y - link.own_y)
    + math.max(surplus, link.surplus)
    + (is_side and SIDE_FRICTION or FRICTION) * agent.world.units_per_metre * dt
  local is_knocked = knock > worn and not (is_side and is_exact)
  local kept = is_knocked and (1 - worn / knock) / (1 + DRAG * dt) or 0
  add_velocity(body, own_x * share - knock_x * (1 - kept), own_y * share - knock_y * (1 - kept))
  link.own_x, link.own_y, link.surplus = own_x, own_y, surplus
end

---A removed entity keeps its body, since a restore may bring it back.
---@param entity skitter.Entity
---@param link skitter.Attachment
---@return boolean
local function is_in_use(entity, link)
  if is_destroyed(link.body) then
    detach(entity)
    return false
  elseif not entity:alive() then
    stop_steering(link)
    return false
  end
  return true
end

---@param world skitter.World
function attachments.before_steps(world)
  for entity, link in pairs(world._attachments) do
    if is_in_use(entity, link) then
      follow_entity(entity, link)
      report(entity, link)
    end
  end
end

---@param world skitter.World
---@param dt number the seconds that have passed
function attachments.after_steps(world, dt)
  for entity, link in pairs(world._attachments) do
    if is_in_use(entity, link) then
      follow_entity(entity, link)
      if dt > 0 and getmetatable(entity) == native.types.agent then
        steer(entity --[[@as skitter.Agent]], link, dt)
      end
    end
  end
end

---After a restore, and through a replay, bodies take their entities' positions and velocities.
---@param world skitter.World
function attachments.put_bodies(world)
  for entity, link in pairs(world._attachments) do
    if not is_destroyed(link.body) and is_in_use(entity, link) then
      link.x, link.y = native.place(entity)
      link.body:setPosition(link.x - link.feet_x, link.y - link.feet_y)
      link.body:setLinearVelocity(entity:velocity():xy())
      if getmetatable(entity) == native.types.agent then
        link.own_x, link.own_y = native.desired_xy(entity --[[@as skitter.Agent]])
      end
    end
  end
end

---Hands a body on to the entity that takes another's place, and puts it where that is.
---@param from skitter.Entity
---@param to skitter.Entity
function attachments.hand_over(from, to)
  local link = from.world._attachments[from]
  from.world._attachments[from], to.world._attachments[to] = nil, link
  if link then
    link.x = math.huge
    if is_in_use(to, link) then
      follow_entity(to, link)
    end
  end
end

---A collider of windfield or breezefield has a body's methods too, but some are its fixture's.
---@param given any
---@return table
local function body_of(given)
  local body = type(given) == "table" and given.body or given
  local metatable = getmetatable(body)
  local has_fields = type(body) == "table" or type(metatable) == "table" and metatable.__index
  for _, name in ipairs(NEEDED) do
    if not (has_fields and body[name]) then
      local text = "it takes a love.physics Body or a collider that has one; got %s with no %s"
      check.fail("attach", text, check.describe(given), name)
    end
  end
  if is_destroyed(body) then
    check.fail("attach", "the body has been destroyed")
  end
  return body
end

---The middle of the bottom of a body's solid shapes, from its origin.
---@param entity skitter.Entity
---@param body table
---@return number x
---@return number y
local function find_feet(entity, body)
  local left, right, bottom = math.huge, -math.huge, -math.huge
  local list = body.getShapes or body.getFixtures -- LÖVE 12 has no fixtures
  for _, part in ipairs(list and list(body) or {}) do
    if not part:isSensor() then
      local shape = body.getShapes and part or part:getShape()
      local low_x, _, high_x, high_y = shape:computeAABB(0, 0, 0)
      left, right, bottom = math.min(left, low_x), math.max(right, high_x), math.max(bottom, high_y)
    end
  end
  if left > right then
    return 0, entity:height() / 2
  end
  return (left + right) / 2, bottom
end

---See meta/entity.lua.
---@param entity any
---@param given any
local function attach(entity, given, ...)
  local is_target = getmetatable(entity) == native.types.target
  check.method("attach", entity, native.types[is_target and "target" or "agent"], ...)
  if given == nil then
    return detach(entity)
  end
  local body, world = body_of(given), entity.world
  if not entity:alive() then
    check.fail("attach", "entity %s has been removed", entity.id)
  elseif world.level and world.up == "y" then
    check.fail("attach", "a physics body moves in x and y, so it needs a 2D level")
  end

  local link = { body = body, own_x = 0, own_y = 0, surplus = 0, feet_x = 0, feet_y = 0 }
  local old = world._attachments[entity]
  if world.view == "side" then
    link.feet_x, link.feet_y = find_feet(entity, body)
  end
  report(entity, link)
  if old then
    stop_steering(old)
  end
  if world.view == "side" and not is_target and body.getGravityScale then
    link.weight = body:getGravityScale()
  end
  link.took_over = link.took_over or old ~= nil and old.took_over
  world._attachments[entity] = link
end

native.types.agent.attach, native.types.target.attach = attach, attach

-- What it does to the entity is recorded, as `set_body` and `set_position`.
methods.declare(native.types.agent, "unrecorded", { "attach" })
methods.declare(native.types.target, "unrecorded", { "attach" })

return attachments
