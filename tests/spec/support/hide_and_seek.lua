-- Three searchers lose a player in the middle of a dozen rooms, who then hides in one of them.
local ai = require "skitter.ai"
local skitter = require "skitter"

local ROOM, COLUMNS, ROWS = 8, 4, 3

local hide_and_seek = {}

-- Each wall between two rooms has a doorway, at a place that the seed chooses.
local function draw_rooms(seed)
  local rows = {}
  for y = 0, ROOM * ROWS do
    local row = {}
    for x = 0, ROOM * COLUMNS do
      local door = 1 + (math.floor(x / ROOM) * 5 + math.floor(y / ROOM) * 3 + seed) % (ROOM - 1)
      local is_rim = x % (ROOM * COLUMNS) == 0 or y % (ROOM * ROWS) == 0
      local is_wall = (x % ROOM == 0 and y % ROOM ~= door) or (y % ROOM == 0 and x % ROOM ~= door)
      local is_door = (x % ROOM == 0 and y % ROOM == door) or (y % ROOM == 0 and x % ROOM == door)
      row[x + 1] = (is_rim or (is_wall and not is_door)) and "#" or "."
    end
    rows[y + 1] = table.concat(row)
  end
  return rows
end

-- The plain way to search: to the clue, and then to any place within a radius of it.
function hide_and_seek.at_random(radius)
  return ai.task(function(me)
    local clue = me:last_seen()
    me:sweep_gaze(120, 2.5)
    me:go_to(clue)
    while true do
      me:wait_move()
      me:wait(0.8)
      me:go_to(me.world:random_point { near = clue, radius = radius } or clue)
    end
  end)
end

-- Gives the share of the games in which the player is seen within that many seconds.
function hide_and_seek.share_found(tree, games, seconds)
  local behaviour, found = ai.behaviour { senses = { forget = math.huge }, tree = tree }, 0
  for seed = 1, games do
    local world = skitter.world { level = skitter.grid_level(draw_rooms(seed)), seed = seed }
    local player, searchers = world:add_target { position = { 12, 12 } }, {}
    for i = 1, 3 do
      searchers[i] = world:spawn(behaviour, { position = { 10, 10 + i } })
      searchers[i]:set_target(player)
    end
    repeat
      player:teleport(world:random_point {})
    until player:distance_to { 12, 12 } > 6
    for _ = 1, seconds * 10 do
      world:step(6)
      if searchers[1]:sees_target() or searchers[2]:sees_target() or searchers[3]:sees_target() then
        found = found + 1
        break
      end
    end
    world:close()
  end
  return found / games
end

return hide_and_seek
