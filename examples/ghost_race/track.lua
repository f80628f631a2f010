-- A closed track with a vertical loop and a corkscrew, its road, and one lap of it as a ghost.
local skitter = require "skitter"

local sin, cos, vec = skitter.math.sin, skitter.math.cos, skitter.vec
local track = { SPEED = 22, WIDTH = 9 }

local LOOP_RADIUS, LOOP_SHIFT, SCREW_RADIUS, BEND_RADIUS = 10, 12, 3, 30

---@param share number
---@return number angle from 0 to a whole turn, starting and ending at rest
local function eased_turn(share)
  return 2 * math.pi * share - sin(2 * math.pi * share)
end

-- Each piece gives a point and an up for a share of its way, from 0 to 1.
local PIECES = {
  function(share)
    return vec(-60 + 60 * share, 0, 0), vec(0, 1, 0)
  end,
  function(share) -- the loop, which steps sideways to clear its own foot
    local angle, shift = 2 * math.pi * share, LOOP_SHIFT * share * share * (3 - 2 * share)
    local up = vec(-sin(angle), cos(angle), 0)
    return vec(0, LOOP_RADIUS, shift) - up * LOOP_RADIUS, up
  end,
  function(share)
    return vec(60 * share, 0, LOOP_SHIFT), vec(0, 1, 0)
  end,
  function(share)
    local radius, angle = BEND_RADIUS - LOOP_SHIFT / 2, math.pi * share
    return vec(60 + radius * sin(angle), 0, LOOP_SHIFT + radius * (1 - cos(angle))), vec(0, 1, 0)
  end,
  function(share) -- the corkscrew
    local up = vec(0, cos(eased_turn(share)), sin(eased_turn(share)))
    return vec(60 - 120 * share, SCREW_RADIUS, 2 * BEND_RADIUS) - up * SCREW_RADIUS, up
  end,
  function(share)
    local angle = math.pi * share
    return vec(-60 - BEND_RADIUS * sin(angle), 0, BEND_RADIUS * (1 + cos(angle))), vec(0, 1, 0)
  end,
}

---@param along number from 0 to the number of pieces
---@return skitter.Vec position
---@return skitter.Vec facing
---@return skitter.Vec up
local function pose_at(along)
  local piece, share = PIECES[math.floor(along) % #PIECES + 1], along % 1
  local position, up = piece(share)
  local facing = (piece(share + 1e-5) - position):normalized()
  return position, facing, up:flat(facing):normalized()
end

---The rotation that takes +x to `facing` and +y to `up`.
---@param facing skitter.Vec
---@param up skitter.Vec
---@return number[]
local function rotation_of(facing, up)
  local right = facing:cross(up)
  local forms = {
    { 1 + facing.x - up.y - right.z, facing.y + up.x, facing.z + right.x, up.z - right.y },
    { facing.y + up.x, 1 - facing.x + up.y - right.z, up.z + right.y, right.x - facing.z },
    { facing.z + right.x, up.z + right.y, 1 - facing.x - up.y + right.z, facing.y - up.x },
    { up.z - right.y, right.x - facing.z, facing.y - up.x, 1 + facing.x + up.y + right.z },
  }
  -- All four are the same rotation at different lengths; the longest is the most exact.
  local best = 1
  for i = 2, 4 do
    best = forms[i][i] > forms[best][best] and i or best
  end
  return forms[best]
end

---Drives one lap at a steady speed and records it, as a game would record its player.
---@return skitter.Ghost
function track.record_lap()
  local recorder, time, last = skitter.recorder { rate = 50 }, 0, pose_at(0)
  for step = 0, 1000 * #PIECES do
    local position, facing, up = pose_at(step / 1000)
    time, last = time + position:distance(last) / track.SPEED, position
    recorder:add(time, position, rotation_of(facing, up))
  end
  return recorder:finish()
end

---The road's two edges, as a list of pairs.
---@return skitter.Vec[][]
function track.road()
  local edges = {}
  for step = 0, 60 * #PIECES do
    local position, facing, up = pose_at(step / 60)
    local half = facing:cross(up) * (track.WIDTH / 2)
    edges[#edges + 1] = { position - half, position + half }
  end
  return edges
end

return track
