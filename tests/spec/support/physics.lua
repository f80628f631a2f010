-- A stand-in for love.physics with no collisions, which integrates as Box2D does.
local Physics = {}
Physics.__index = Physics

local Body = {}
Body.__index = Body

function Physics.new()
  return setmetatable({}, Physics)
end

-- options: mass, damping and type.
function Physics:body(x, y, options)
  local body = { x = x, y = y, vx = 0, vy = 0, mass = 1, damping = 0, type = "dynamic" }
  for name, value in pairs(options or {}) do
    body[name] = value
  end
  self[#self + 1] = setmetatable(body, Body)
  return body
end

function Physics:update(dt)
  for _, body in ipairs(self) do
    local kept = body.type == "dynamic" and 1 / (1 + dt * body.damping) or 1
    body.vx, body.vy = body.vx * kept, body.vy * kept
    body.x, body.y = body.x + body.vx * dt, body.y + body.vy * dt
  end
end

for name, method in pairs {
  getPosition = function(self)
    return self.x, self.y
  end,
  setPosition = function(self, x, y)
    self.x, self.y = x, y
  end,
  getLinearVelocity = function(self)
    return self.vx, self.vy
  end,
  setLinearVelocity = function(self, x, y)
    self.vx, self.vy = x, y
  end,
  applyLinearImpulse = function(self, x, y)
    if self.type == "dynamic" then
      self.vx, self.vy = self.vx + x / self.mass, self.vy + y / self.mass
    end
  end,
  getMass = function(self)
    return self.type == "dynamic" and self.mass or 0
  end,
  getLinearDamping = function(self)
    return self.damping
  end,
  getType = function(self)
    return self.type
  end,
} do
  Body[name] = function(self, x, y)
    assert(not self.destroyed, "Attempt to use destroyed body.")
    return method(self, x, y)
  end
end

function Body:isDestroyed()
  return self.destroyed == true
end

return Physics
