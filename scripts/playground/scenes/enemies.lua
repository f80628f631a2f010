-- A scene in the keep for each example enemy.
local Walker = require "playground.player.walker"
local levels = require "playground.levels"
local vec = require "skitter.vec"

local function swarm_places()
  local places = {}
  for i = 0, 17 do
    places[i + 1] = { position = { -19 + 2.6 * (i % 6), 0, -14.6 + 1.8 * math.floor(i / 6) } }
  end
  return places
end

local INNER_ROUND = { { 2, 0, -12 }, { 11, 0, -12 }, { 12, 0, -4 }, { 3, 0, -5 } }

-- `spawns` lists scripts, each with the options of its spawns. `stops` is the autopilot's round.
local SCENES = {
  {
    title = "Ghoul",
    blurb = "Patrols until it sees you, charges, and curves round for another go.",
    overlays = { "paths", "curves", "sight", "labels" },
    shot = { yaw = 18, pitch = 34, distance = 30, centre = vec(-10, 0.5, 5.5) },
    stops = { { -12, 0, 0 }, { -10, 0, 7 }, { -5, 0, 11 }, { -14, 0, 11 }, { -7, 0, 4 } },
    spawns = {
      {
        "ghoul",
        { position = { -3, 0, 10 }, facing = { 0, 0, 1 } },
        { position = { -17, 0, 13 }, facing = { 1, 0, 0 } },
      },
    },
  },
  {
    title = "Guard",
    blurb = "Walks a round, looks into noises, gives chase, and searches where your trail ends.",
    overlays = { "paths", "sight", "labels" },
    shot = { yaw = 8, pitch = 46, distance = 33, centre = vec(6.5, 0.5, -7) },
    stops = {
      { 2, 0, -4 },
      { 8, 0, -7.5 },
      { 12, 0, -11 },
      { 1, 0, -9 },
      { -12, 0, 12 },
      { -20, 0, 13 },
    },
    pause = 0.5,
    spawns = {
      {
        "guard",
        { position = { 2, 0, -12 }, memory = { route = INNER_ROUND } },
        { position = { 17, 0, -6 }, memory = { route = { { 17, 0, -12 }, { 19, 0, -6 } } } },
      },
    },
  },
  {
    title = "Sentry",
    blurb = "Sweeps its light. On sight it turns red, tracks you, and calls the guards.",
    overlays = { "paths", "sight", "labels" },
    shot = { yaw = 14, pitch = 42, distance = 35, centre = vec(-8, 0.5, 4) },
    stops = { { -20.5, 0, 10.5 }, { -12, 0, 9 }, { -4, 0, 12 }, { -20.5, 0, 5.5 } },
    pause = 2,
    spawns = {
      {
        "sentry",
        { position = { -6, 0, 0 }, facing = { -0.3, 0, 1 } },
        { position = { 2, 0, 9 }, facing = { -1, 0, 0 } },
      },
      {
        "guard",
        { position = { 1.5, 0, 1 }, memory = { route = { { 1.5, 0, 1 }, { 2, 0, -7 } } } },
      },
    },
  },
  {
    title = "Leaper",
    blurb = "Hunts you across gaps, up ledges and through the vent. No link was placed by hand.",
    overlays = { "navmesh", "links", "paths", "labels" },
    shot = { yaw = 28, pitch = 36, distance = 31, centre = vec(10, 0.5, 6.5) },
    stops = { { 9, 0, 11.5 }, { 17, 0.7, 11 }, { 20, 0, 2.7 }, { 13, 0, 2.7 }, { 1, 0, 5 } },
    pause = 1.5,
    spawns = { { "leaper", { position = { -3, 0, 10 } }, { position = { 20, 0, 1 } } } },
  },
  {
    title = "Stalker",
    blurb = "Hides where you cannot see it, creeps over the ceiling, and drops on you.",
    overlays = { "paths", "labels" },
    shot = { yaw = 8, pitch = 5, distance = 20, centre = vec(-13, 2.6, -9), follow = 0.15 },
    stops = { { -12, 0, -3.5 }, { -7, 0, -8 }, { -17, 0, -9 }, { -12, 0, -6 } },
    pause = 2,
    spawns = {
      { "stalker", { position = { -19, 6, -14 } }, { position = { -4, 6, -14.5 } } },
    },
  },
  {
    title = "Swarm",
    blurb = "A pack that scuttles over the floor and leaps on to the walls and the ceiling.",
    overlays = { "paths" },
    shot = { yaw = -8, pitch = 6, distance = 20, centre = vec(-13, 2.5, -9), follow = 0.15 },
    stops = { { -12, 0, 1 }, { -5, 0, -9 }, { -19, 0, -9 }, { -12, 0, -5 } },
    spawns = { { "swarm", unpack(swarm_places()) } },
  },
  {
    title = "Centipede",
    blurb = "Its segments follow its head over every surface, and each foot finds its own hold.",
    overlays = { "paths" },
    shot = { yaw = 8, pitch = 8, distance = 16, centre = vec(-13, 2.4, -10), follow = 0.15 },
    stops = { { -12, 0, -3.5 }, { -7, 0, -8 }, { -17, 0, -9 }, { -12, 0, -6 } },
    pause = 2,
    spawns = {
      { "centipede", { position = { -16, 0, -11.5 } }, { position = { -8, 6, -14.5 } } },
    },
  },
}

---@param spec table
---@param folder string
---@return playground.Scene
local function scene_of(spec, folder)
  local scripts = {}
  for i, group in ipairs(spec.spawns) do
    scripts[i] = folder .. group[1] .. ".lua"
  end

  ---@param session playground.Session
  local function populate(session)
    local player = Walker.new(session, spec.stops, spec.pause)
    for i, group in ipairs(spec.spawns) do
      session.spawner:add(scripts[i], function()
        for place = 2, #group do
          session.spawner:spawn(scripts[i], group[place])
        end
      end)
    end
    return player
  end

  return {
    title = spec.title,
    blurb = spec.blurb,
    overlays = spec.overlays,
    shot = spec.shot,
    scripts = scripts,
    is_portable = true,
    map = levels.keep,
    populate = populate,
  }
end

---@param folder string of the example enemies
---@return playground.Scene[]
return function(folder)
  local scenes = {}
  for i, spec in ipairs(SCENES) do
    scenes[i] = scene_of(spec, folder)
  end
  return scenes
end
