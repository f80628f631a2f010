-- Lets one spec run in several spaces. Scenes are written in metres, as (x, y) on a floor plan.
local skitter = require "skitter"
local testing = require "skitter.testing"

local space = {}

local function new(name, up, metre)
  local self = { name = name, metre = metre }

  function self.direction(x, y, height)
    height = height or 0
    return up == "z" and skitter.vec(x, y, height) or skitter.vec(x, height, y)
  end

  function self.at(x, y, height)
    return self.direction(x, y, height) * metre
  end

  ---A point or an entity as x, y and height on the plan.
  function self.plan(point)
    local x, y, z = (skitter.vec(point) / metre):unpack()
    return x, up == "z" and y or z, up == "z" and z or y
  end

  function self.distance(a, b)
    return skitter.vec(a):distance(b) / metre
  end

  function self.speed(agent)
    return agent:velocity():length() / metre
  end

  ---`boxes` holds { x1, y1, x2, y2, top, layer } and `player` is { x, y }.
  function self.arena(plan)
    plan = plan or {}
    local boxes = {}
    for i, box in ipairs(plan.boxes or {}) do
      local min, max = self.at(box[1], box[2], -0.1), self.at(box[3], box[4], box[5] or 3)
      boxes[i] = { min = min, max = max, layer = box[6] }
    end
    return testing.arena {
      up = up,
      units_per_metre = metre,
      size = (plan.size or 30) * metre,
      walls = plan.walls,
      boxes = boxes,
      player = plan.player and self.at(plan.player[1], plan.player[2]),
      seed = plan.seed,
      threads = plan.threads,
    }
  end

  return self
end

space.metres = new("in metres with y up", "y", 1)
space.pixels = new("in pixels with z up", "z", 32)
space.all = { space.metres, space.pixels }

function space.degrees_between(a, b)
  local along, across = a:dot(b), a:cross(b):length()
  local atan2 = rawget(math, "atan2") or math.atan
  return math.deg(atan2(across, along))
end

---Numbers from `low` to `high` that are the same on every VM.
function space.random(seed)
  local state = seed * 7919 + 13
  return function(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * state / 2147483647
  end
end

return space
