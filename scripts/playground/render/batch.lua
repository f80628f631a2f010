-- Many copies of one mesh in one draw call.

---@class playground.Batch
---@field mesh any
---@field rows number[][] kept from frame to frame, so that a crowd makes no garbage
---@field count integer
---@field instances? any
---@field is_sent boolean
local Batch = {}
Batch.__index = Batch

-- LÖVE 11 reads each entry's list, and LÖVE 12 its named fields. Locations are as in shaders.lua.
local FORMAT = {
  { "Place", "float", 3, format = "floatvec3", location = 7 },
  { "Rotation", "float", 4, format = "floatvec4", location = 8 },
  { "Gait", "float", 4, format = "floatvec4", location = 9 },
  { "Tint", "float", 4, format = "floatvec4", location = 10 },
}

---@class playground.Pose
---@field [integer] number a position and a rotation
---@field width number
---@field height number
---@field phase? number of its walk, in radians
---@field stride? number from 0 at rest to 1 at a run

---@param shape playground.Shape
---@return playground.Batch
function Batch.new(shape)
  return setmetatable({ mesh = shape:mesh(), rows = {}, count = 0, is_sent = false }, Batch)
end

---Stands a pose upright, facing along the ground.
---@param pose playground.Pose
---@param x number
---@param z number
function Batch.turn(pose, x, z)
  local half = math.acos(math.max(-1, math.min(x / math.sqrt(x * x + z * z + 1e-12), 1))) / 2
  half = z > 0 and -half or half
  pose[4], pose[5], pose[6], pose[7] = 0, math.sin(half), 0, math.cos(half)
end

function Batch:clear()
  self.count, self.is_sent = 0, false
end

---@param pose playground.Pose
---@param colour number[]
---@param amount number of alarm for a model, and otherwise of opacity
function Batch:add(pose, colour, amount)
  self.count = self.count + 1
  local row = self.rows[self.count] or {}
  self.rows[self.count] = row
  for i = 1, 7 do
    row[i] = pose[i]
  end
  row[8], row[9], row[10], row[11] = pose.width, pose.height, pose.phase or 0, pose.stride or 0
  row[12], row[13], row[14], row[15] = colour[1], colour[2], colour[3], amount
end

function Batch:draw()
  if self.count == 0 then
    return
  end
  if not self.instances or self.instances:getVertexCount() < #self.rows then
    self.instances = love.graphics.newMesh(FORMAT, 2 * #self.rows, "points", "stream")
    for _, attribute in ipairs(FORMAT) do
      local key = love.getVersion() >= 12 and attribute.location or attribute[1]
      self.mesh:attachAttribute(key, self.instances, "perinstance")
    end
  end
  if not self.is_sent then
    self.instances:setVertices(self.rows)
    self.is_sent = true
  end
  love.graphics.drawInstanced(self.mesh, self.count)
end

return Batch
