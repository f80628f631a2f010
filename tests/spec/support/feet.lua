-- Reads an agent's legs, and holds them to what is promised of them on a level of boxes.
local skitter = require "skitter"

local vec = skitter.vec
local feet = {}

-- Boxes are { x, y, z, x, y, z }.
function feet.level(boxes)
  local level = skitter.level()
  for _, box in ipairs(boxes) do
    level:add_box { min = { box[1], box[2], box[3] }, max = { box[4], box[5], box[6] } }
  end
  return level
end

function feet.of(agent)
  local numbers, legs = {}, {}
  local function point(at)
    return vec(numbers[at + 1], numbers[at + 2], numbers[at + 3])
  end
  for i = 1, agent:feet(numbers) do
    local at = 10 * (i - 1)
    legs[i] = { hip = point(at), knee = point(at + 3), foot = point(at + 6) }
    legs[i].planted = numbers[at + 10] == 1
  end
  return legs
end

-- To the nearest box; below 0 inside one.
function feet.gap(point, boxes)
  local least, axes = math.huge, { point:unpack() }
  for _, box in ipairs(boxes) do
    local squared, deepest = 0, -math.huge
    for axis = 1, 3 do
      local outside = math.max(box[axis] - axes[axis], axes[axis] - box[axis + 3])
      squared, deepest = squared + math.max(outside, 0) ^ 2, math.max(deepest, outside)
    end
    least = math.min(least, deepest < 0 and deepest or math.sqrt(squared))
  end
  return least
end

-- Gives a function to call after each step, which gives the legs, and a record of their footfalls.
-- `gap` measures from a point to the level.
function feet.watch(agent, reach, gap)
  local metre, last, record = agent.world.units_per_metre, {}, { footfalls = 0 }
  return function()
    local legs, planted = feet.of(agent), 0
    for i, leg in ipairs(legs) do
      assert(leg.hip:distance(leg.foot) <= reach * 1.0001, "a leg is overstretched")
      assert(math.min(gap(leg.knee), gap(leg.foot)) > -0.001 * metre, "a leg is inside the level")
      if leg.planted then
        planted = planted + 1
        assert(gap(leg.foot) < 0.001 * metre, "a planted foot is in the air")
        local has_stayed = last[i] and last[i].planted
        assert(not has_stayed or leg.foot:distance(last[i].foot) < 0.001 * metre, "a foot slid")
        record.footfalls = record.footfalls + (last[i] and not has_stayed and 1 or 0)
      end
    end
    assert(agent:grounded() == "air" or 2 * planted >= #legs, "too few feet are down")
    last = legs
    return legs
  end,
    record
end

-- Steps until the agent's move ends, and fails unless it has arrived.
function feet.travel(agent, goal, each, options)
  assert(agent:go_to(goal, options))
  for _ = 1, 3000 do
    agent.world:step()
    each()
    if agent:move_status() ~= "moving" then
      break
    end
  end
  assert(agent:move_status() == "arrived", agent:move_status())
end

return feet
