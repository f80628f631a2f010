-- Small levels for leaps and fixtures, and a way to watch one trip across them.
local skitter = require "skitter"

local course = {}

course.ATHLETE = { jump = { height = 1.2, distance = 3, sprint_distance = 6 }, drop = 4 }

-- Each box is { min x, min y, min z, max x, max y, max z }.
function course.world(boxes, options)
  local level = skitter.level()
  for _, box in ipairs(boxes) do
    level:add_box { min = { box[1], box[2], box[3] }, max = { box[4], box[5], box[6] } }
  end
  options = options or {}
  options.level = level
  return skitter.world(options)
end

-- Two platforms, the first ending at x = 0, with the second `rise` higher.
function course.gap(width, rise, run_up, extra)
  return course.world {
    { -(run_up or 10), -5, -4, 0, 0, 4 },
    { width, -5, -4, width + 10, rise or 0, 4 },
    extra,
  }
end

-- The moves of a path other than walking, or the reason that there is none.
function course.moves(world, from, to, body)
  local path, reason = world:find_path(from, to, { body = body })
  local moves = {}
  for _, waypoint in ipairs(path or {}) do
    if waypoint.move ~= "walk" and waypoint.move ~= moves[#moves] then
      moves[#moves + 1] = waypoint.move
    end
  end
  return reason or table.concat(moves, " ")
end

-- Steps until the move has ended. Gives the status, the events' types as text, and the events.
function course.travel(agent, seconds, each_step)
  local world, types, events = agent.world, {}, {}
  for _ = 1, (seconds or 30) * world.rate do
    world:step(1)
    for event in world:events() do
      if event.agent == agent then
        types[#types + 1], events[#events + 1] = event.type, event
      end
    end
    if each_step then
      each_step(events)
    end
    if agent:move_status() ~= "moving" then
      break
    end
  end
  return agent:move_status(), table.concat(types, " "), events
end

return course
