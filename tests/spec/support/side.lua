-- Small side views drawn in text, with 16 pixels to a tile.
local Platformer = require "spec.support.platformer"
local skitter = require "skitter"
local testing = require "skitter.testing"

local side = {}

function side.body(changes)
  local body = { radius = 6, height = 14, speed = 64, climb = 0 }
  for key, value in pairs(changes or {}) do
    body[key] = value
  end
  return body
end

-- A small letter marks the feet of whoever stands in its cell. Gives an arena and those points.
function side.stage(rows, options)
  local marks = {}
  for y, row in ipairs(rows) do
    for x, letter in row:gmatch "()(%l)" do
      marks[letter] = skitter.vec(16 * x - 8, 16 * y, 0)
    end
  end
  options = options or {}
  options.level = skitter.grid_level(rows, Platformer.OPTIONS)
  return testing.arena(options), marks
end

-- The moves of a route other than walking, or nil if there is none.
function side.moves(arena, from, to, body)
  local path, moves = arena.world:find_path(from, to, { body = side.body(body) }), {}
  for _, waypoint in ipairs(path or {}) do
    if waypoint.move ~= "walk" and waypoint.move ~= moves[#moves] then
      moves[#moves + 1] = waypoint.move
    end
  end
  return path and table.concat(moves, " ")
end

-- Sends a new agent somewhere, and fails unless it arrives.
function side.travel(arena, from, to, body, each)
  local agent = arena:spawn(nil, { position = from, body = side.body(body) })
  assert(agent:go_to(to))
  arena:run_until(function()
    if each then
      each(agent)
    end
    return agent:move_status() ~= "moving"
  end)
  arena:expect(agent:move_status() == "arrived", agent:move_status())
  arena:expect_near(agent, to)
  return agent
end

return side
