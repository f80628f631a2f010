-- What the command does for an enemy in place of a game.
local enemy = {}

local SIZE = { "radius", "height", "climb", "slope", "crouch", "jump", "drop", "links" }

---The part of a behaviour's body that decides which floor it can get to.
---@param compiled skitter.CompiledBehaviour
---@return skitter.Body
function enemy.size(compiled)
  local body, size = compiled.traits.body or {}, {}
  for _, name in ipairs(body.driver == "fixed" and {} or SIZE) do
    size[name] = body[name]
  end
  return size
end

---@param agent skitter.Agent whose driver is "game"
local function drive(agent)
  local world, velocity = agent.world, agent:desired_velocity()
  local wanted = agent:position() + velocity / world.rate
  local is_walking = agent:grounded() == "floor" and velocity:dot(agent:up()) == 0
  agent:set_position(is_walking and world:nearest(wanted, { body = agent }) or wanted, velocity)
end

---Gives a function to call after each step, which moves the bodies that leave that to the game.
---@return fun(agents: skitter.Agent[])
function enemy.physics()
  local drivers = {}
  return function(agents)
    for _, agent in ipairs(agents) do
      drivers[agent] = drivers[agent] or agent:body().driver
      if drivers[agent] == "game" then
        drive(agent)
      end
    end
  end
end

---@param event skitter.Event an "error", which a behaviour may also emit itself, with any data
---@return string
function enemy.error_text(event)
  local message = type(event.data) == "table" and event.data.message
  return message and tostring(message) or ('%s emitted "error"'):format(event.agent)
end

---@param world skitter.World
---@param errors string[] gains those among its events
function enemy.take_errors(world, errors)
  for event in world:events() do
    errors[#errors + 1] = event.type == "error" and enemy.error_text(event) or nil
  end
end

---Removes every agent, so that their exits run too, and closes the world.
---@param world skitter.World
---@param errors string[] gains those not yet taken from its events
---@return string[] errors
function enemy.remove_all(world, errors)
  for _, agent in ipairs(world:agents()) do
    if agent:alive() then
      agent:remove()
    end
  end
  enemy.take_errors(world, errors)
  world:close()
  return errors
end

return enemy
