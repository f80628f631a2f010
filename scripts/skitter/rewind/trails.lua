-- Where everyone has been: ten times a second, in this run and in the one that it replaced.
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"

local SAMPLES_PER_SECOND = 10

---@class skitter.TrailSample
---@field positions number[] x, y and z, ending at three times the entity's id
---@field code_version integer of the code that ran
---@field replaced? number[] the positions of the run before

---@class skitter.Trails
---@field world skitter.World
---@field spacing integer steps
---@field samples table<integer, skitter.TrailSample> by step
local Trails = {}
Trails.__index = Trails

---@param world skitter.World
---@return skitter.Trails
function Trails.new(world)
  local spacing = math.ceil(world.rate / SAMPLES_PER_SECOND)
  return setmetatable({ world = world, spacing = spacing, samples = {} }, Trails)
end

---Replaying the same code again does not lose the run of the code before it.
---@param sample skitter.TrailSample
---@param code_version integer
---@return number[]
local function old_positions(sample, code_version)
  return sample.code_version == code_version and sample.replaced or sample.positions
end

---@param step integer
---@param code_version integer
function Trails:sample(step, code_version)
  if step % self.spacing ~= 0 then
    return
  end
  local positions = {}
  for id, entity in pairs(self.world[slots.ENTITIES]) do
    local at = entity:position()
    positions[3 * id - 2], positions[3 * id - 1], positions[3 * id] = at.x, at.y, at.z
  end
  local earlier = self.samples[step]
  self.samples[step] = {
    positions = positions,
    code_version = code_version,
    replaced = earlier and old_positions(earlier, code_version),
  }
end

---@param first integer
---@param last integer
function Trails:keep(first, last)
  for step in pairs(self.samples) do
    if step < first or step > last then
      self.samples[step] = nil
    end
  end
end

---@param trail skitter.Vec[]
---@param positions? number[]
---@param id integer
local function extend(trail, positions, id)
  if positions and positions[3 * id] then
    local point = { x = positions[3 * id - 2], y = positions[3 * id - 1], z = positions[3 * id] }
    trail[#trail + 1] = setmetatable(point, native.types.vec)
  end
end

---@param id integer
---@param first integer
---@param now integer
---@param last integer
---@param code_version integer
---@return skitter.Vec[] old
---@return skitter.Vec[] new
function Trails:of(id, first, now, last, code_version)
  local old, new = {}, {}
  for step = first - first % self.spacing + self.spacing, last, self.spacing do
    local sample = self.samples[step]
    if sample and step <= now then
      extend(old, sample.replaced, id)
      extend(new, sample.positions, id)
    elseif sample then
      extend(old, old_positions(sample, code_version), id)
    end
  end
  return old, new
end

return Trails
