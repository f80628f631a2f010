-- Where everyone has been: ten times a second, in this run and in the one that it replaced.
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"

require("skitter.support.luajit").interpret_this_file()

local SAMPLES_PER_SECOND = 10

---@class skitter.TrailSample
---@field places number[] x, y and z, ending at three times the entity's id
---@field edition integer of the code that ran
---@field replaced? number[] the places of the run before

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
---@param edition integer
---@return number[]
local function old_places(sample, edition)
  return sample.edition == edition and sample.replaced or sample.places
end

---@param step integer
---@param edition integer
function Trails:sample(step, edition)
  if step % self.spacing ~= 0 then
    return
  end
  local places = {}
  for id, entity in pairs(self.world[slots.ENTITIES]) do
    local at = entity:position()
    places[3 * id - 2], places[3 * id - 1], places[3 * id] = at.x, at.y, at.z
  end
  local earlier = self.samples[step]
  self.samples[step] =
    { places = places, edition = edition, replaced = earlier and old_places(earlier, edition) }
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
---@param places? number[]
---@param id integer
local function extend(trail, places, id)
  if places and places[3 * id] then
    local point = { x = places[3 * id - 2], y = places[3 * id - 1], z = places[3 * id] }
    trail[#trail + 1] = setmetatable(point, native.types.vec)
  end
end

---@param id integer
---@param first integer
---@param now integer
---@param last integer
---@param edition integer
---@return skitter.Vec[] old
---@return skitter.Vec[] new
function Trails:of(id, first, now, last, edition)
  local old, new = {}, {}
  for step = first - first % self.spacing + self.spacing, last, self.spacing do
    local sample = self.samples[step]
    if sample and step <= now then
      extend(old, sample.replaced, id)
      extend(new, sample.places, id)
    elseif sample then
      extend(old, old_places(sample, edition), id)
    end
  end
  return old, new
end

return Trails
