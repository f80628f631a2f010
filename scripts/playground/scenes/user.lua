-- The user's own scripts, on the user's own level or in the keep.
local Runner = require "playground.player.runner"
local Walker = require "playground.player.walker"
local from_file = require "playground.levels.from_file"
local levels = require "playground.levels"
local vec = require "skitter.vec"

local KEEP_START, COPIES, STOPS, ROAM_METRES, TRIES = vec(-10, 0, 7), 2, 6, 14, 8

---A place near the middle of the largest stretch of floor.
---@param world skitter.World
---@param body skitter.Body
---@return skitter.Vec?
local function middle_of_floor(world, body)
  local islands, largest = {}, nil
  for _, cluster in ipairs(world:clusters(body)) do
    local island = islands[cluster.island] or { area = 0, sum = vec(0, 0, 0), places = {} }
    islands[cluster.island], island.area = island, island.area + cluster.area
    for _, polygon in ipairs(cluster.polygons) do
      local place = (polygon[1] + polygon[2] + polygon[3]) / 3
      island.sum = island.sum + place
      table.insert(island.places, place)
    end
    largest = largest and largest.area >= island.area and largest or island
  end
  if not largest then
    return nil
  end
  local middle = largest.sum / #largest.places
  table.sort(largest.places, function(a, b)
    return a:distance(middle) < b:distance(middle)
  end)
  return largest.places[1]
end

---The middle of the longest platform of a side view.
---@param world skitter.World
---@param body skitter.Body
---@return skitter.Vec?
local function middle_of_platform(world, body)
  local middle, longest = nil, 0
  for _, platform in ipairs(world:polygons(body)) do
    if platform[1]:distance(platform[2]) > longest then
      middle, longest = (platform[1] + platform[2]) / 2, platform[1]:distance(platform[2])
    end
  end
  return middle
end

---Of a few places that can be reached from `start`, the farthest.
---@param world skitter.World
---@param start skitter.Vec
---@param body skitter.Body
---@return skitter.Vec
local function away_from(world, start, body)
  local best, radius = start, ROAM_METRES * world.units_per_metre
  for _ = 1, TRIES do
    local place =
      world:random_point { body = body, near = start, radius = radius, surface = "floor" }
    best = place and place:distance(start) > best:distance(start) and place or best
  end
  return best
end

---@param session playground.Session
---@return playground.Player
local function populate(session)
  local world, scene, spawner = session.world, session.scene, session.spawner
  local Player = session.axes.is_side and Runner or Walker
  local find_start = session.axes.is_side and middle_of_platform or middle_of_floor
  local walker = Player.body(world.units_per_metre)
  spawner:bake(walker, "player")
  local start = not scene.level and KEEP_START or find_start(world, walker)
  if not start then
    local advice = "Check its scale, its up axis and the way that its faces point."
    error(
      ("%s has no floor that a body 1.8 m tall can stand on. %s"):format(scene.level, advice),
      0
    )
  end

  -- All is drawn now: a draw during play would be missing from a replay.
  local stops, posts = { start }, {}
  for i = 2, STOPS do
    local radius = ROAM_METRES * world.units_per_metre
    stops[i] = world:random_point { body = walker, near = start, radius = radius } or start
  end
  for i = 1, COPIES * #scene.scripts do
    posts[i] = away_from(world, start, walker)
  end

  local player = Player.new(session, stops)
  for i, script in ipairs(scene.scripts) do
    spawner:add(script, function(body)
      for copy = 1, COPIES do
        local post = posts[(i - 1) * COPIES + copy]
        local choice = { body = body, within = ROAM_METRES * world.units_per_metre }
        post = body.driver ~= "fixed" and world:nearest(post, choice) or post
        local facing = (start - post):flat(world.gravity:normalized())
        spawner:spawn(script, { position = post, facing = facing:length() > 0 and facing or nil })
      end
    end)
  end
  return player
end

local user_scene = {}

---@param scripts string[]
---@param level? string
---@param level_options? table
---@return playground.Scene
function user_scene.new(scripts, level, level_options)
  local is_side = level_options and level_options.view == "side"
  return {
    title = "Yours",
    blurb = (level and level:match "[^/\\]*$" or "The keep")
      .. ". Drop a level or another script on this window.",
    overlays = {
      "paths",
      "curves",
      "sight",
      "labels",
      unpack(is_side and { "navmesh", "links" } or {}),
    },
    shot = { yaw = level and 0 or 16, pitch = is_side and 6 or level and 55 or 42, distance = 36 },
    scripts = scripts,
    is_portable = true,
    level = level,
    level_options = level_options,
    map = function()
      return level and from_file.load(level, level_options) or levels.keep()
    end,
    populate = populate,
  }
end

---@param scripts string[]
---@param path string
---@return string[] scripts a copy that ends with the path, and has it once
function user_scene.with(scripts, path)
  local all = {}
  for _, script in ipairs(scripts) do
    all[#all + 1] = script ~= path and script or nil
  end
  all[#all + 1] = path
  return all
end

return user_scene
