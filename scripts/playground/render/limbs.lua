-- Draws agents' legs and segments, where `agent:feet` and `agent:segments` put them.
local Batch = require "playground.render.batch"
local Shape = require "playground.render.shape"
local models = require "playground.render.models"

---@class playground.Limbs
---@field thighs playground.Batch
---@field shins playground.Batch
---@field knees playground.Batch
---@field segments playground.Batch
local Limbs = {}
Limbs.__index = Limbs

-- A share of the body's radius.
local THICKNESS = 0.115

local numbers, pose = {}, { 0, 0, 0, 0, 0, 0, 1, width = 1, height = 1 }

---A bone is modelled 1 long and 1 thick, along +y.
---@param radii number[] at its root, a third of the way along, and its tip
---@param shade number
---@return playground.Batch
local function new_bones(radii, shade)
  local shape = Shape.new():paint { shade, shade, shade, tinted = true }
  shape:tube({ 0, 0, 0 }, { 0, 0.35, 0 }, { radii[1], radii[2] })
  shape:tube({ 0, 0.35, 0 }, { 0, 1, 0 }, { radii[2], radii[3] })
  return Batch.new(shape)
end

---@param batches table<any, playground.Batch> which it adds its own to
---@return playground.Limbs
function Limbs.new(batches)
  local joint = Shape.new():paint { 0.95, 0.91, 0.8 }
  joint:ball({ 0, 0, 0 }, { 1 }, 4)
  local self = {
    thighs = new_bones({ 0.8, 1.15, 0.75 }, 0.62),
    shins = new_bones({ 0.75, 0.85, 0.12 }, 0.95),
    knees = Batch.new(joint),
    segments = Batch.new(models.shape(models.named "segment")),
  }
  for _, name in ipairs { "thighs", "shins", "knees", "segments" } do
    batches[name] = self[name]
  end
  return setmetatable(self, Limbs)
end

---Lays `pose` from one joint to the next.
---@param axes playground.Axes
---@param at integer where the first joint's numbers begin
local function lay_bone(axes, at)
  pose[1], pose[2], pose[3] = axes:xyz(unpack(numbers, at, at + 2))
  local x, y, z = axes:xyz(unpack(numbers, at + 3, at + 5))
  x, y, z = x - pose[1], y - pose[2], z - pose[3]
  pose.height = math.sqrt(x * x + y * y + z * z) + 1e-6

  -- The shortest turn from +y, or half a turn for a bone that points straight down.
  local w = pose.height + y
  local size = math.sqrt(z * z + x * x + w * w)
  if size < 1e-4 then
    pose[4], pose[5], pose[6], pose[7] = 1, 0, 0, 0
  else
    pose[4], pose[5], pose[6], pose[7] = z / size, 0, -x / size, w / size
  end
end

---@param agent skitter.Agent
---@param look playground.Look
---@param axes playground.Axes
function Limbs:add(agent, look, axes)
  local radius = look.width * look.model.radius
  pose.width = THICKNESS * radius
  for before = 0, 10 * agent:feet(numbers) - 1, 10 do
    lay_bone(axes, before + 1)
    self.thighs:add(pose, look.colour, 0)
    lay_bone(axes, before + 4)
    self.shins:add(pose, look.colour, 0)
    pose.height = pose.width
    self.knees:add(pose, look.colour, 0)
  end
  local count = agent:segments(numbers)
  for i = 1, count do
    local before = 7 * (i - 1)
    pose[1], pose[2], pose[3] = axes:xyz(unpack(numbers, before + 1, before + 3))
    pose[4], pose[5], pose[6], pose[7] = axes:rotation(unpack(numbers, before + 4, before + 7))
    pose.height = radius / models.named("segment").radius
    pose.width = pose.height * (1 - 0.25 * (i / count) ^ 4)
    self.segments:add(pose, look.colour, 0)
  end
end

return Limbs
