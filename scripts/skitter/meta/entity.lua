---@meta

---An agent or a target. Each has one handle, so `==` compares them.
---@class skitter.Entity
---@field id integer
---@field world skitter.World
---@field user any the game's own; never saved
local Entity = {}

---An entity that the game moves and agents sense.
---@class skitter.Target: skitter.Entity

---Whether it has not been removed, and its world is open.
---@return boolean
function Entity:alive() end

---Its feet.
---@return skitter.Vec
function Entity:position() end

---@return skitter.Vec
function Entity:velocity() end

---Its position, smoothed between steps. Makes no garbage.
---@return number x
---@return number y
---@return number z
function Entity:xyz() end

---@return number
function Entity:radius() end

---@return number
function Entity:height() end

---@return string
function Entity:team() end

---What it stands on: a named area, or else the level's terrain; nil for plain floor.
---@return string?
function Entity:terrain() end

---@param team string
function Entity:set_team(team) end

---In a straight line.
---@param point skitter.Point
---@return number
function Entity:distance_to(point) end

---Reports where the game has put it. Its order goes on, and the point may be off the floor.
---@param point skitter.Point
---@param velocity? skitter.Point default: worked out from earlier reports
---@param facing? skitter.Point a body with `driver = "game"` keeps it until a report has none;
---default: for a target, the way that it moves
function Entity:set_position(point, velocity, facing) end

---@return skitter.Vec
function Entity:facing() end

---Scales how far off and how fast it is noticed: 0 is unseen, and it starts at 1.
---@param visibility number
function Entity:set_visibility(visibility) end

---@return number own
---@return number in_place that, times the visibility of each area that it is in
function Entity:visibility() end

---Crouches or stands a target. An agent's height is part of its body.
---@param height number
function Entity:set_height(height) end

---Moves it, and cancels its order, its velocity and the smoothing.
---@param point skitter.Point
function Entity:teleport(point) end

---Inside a hook, this takes effect when the hook returns.
function Entity:remove() end

---Ties it to a physics body, both ways, from now on. It takes the body's position.
---@param body? table | userdata a love.physics Body, or a collider that has one; nil unties it
function Entity:attach(body) end
