-- Choosing cover, beside the same choice made in Lua with rays and paths; a crowd that takes cover
-- at once; routes that keep out of view; and the stalker's slowest step.
local ai = require "skitter.ai"
local patrols = require "bench.support.patrols"
local skitter = require "skitter"

local TRIALS, CROWD, CRAWLER = 300, 200, { radius = 0.35, height = 0.7, crawl = true }

local function seconds_for(fn, ...)
  local started = os.clock()
  local result = fn(...)
  return os.clock() - started, result
end

local function by_hand(world, me, player, probe)
  local best, shortest = nil, math.huge
  for _, candidate in ipairs(me:last_query()) do
    probe:teleport(candidate.position)
    local path = probe:hidden_from(player) and world:find_path(me, probe)
    if path and path.length < shortest then
      best, shortest = candidate, path.length
    end
  end
  return best
end

-- Rays are counted where there is any cover, against testing every candidate.
local function measure_queries(name, world, body, surface)
  local me = world:spawn(nil, { position = world:random_point { body = body }, body = body })
  local player, probe = world:add_target(), world:add_target()
  world:prepare(me)
  local query = {
    around = me,
    radius = 12,
    surface = surface,
    hidden_from = player,
    reachable_from = me,
    prefer = { near = me },
  }
  local ours, theirs, candidates, rays, all_rays = 0, 0, 0, 0, 0
  for _ = 1, TRIALS do
    me:teleport(world:random_point { body = body })
    player:teleport(world:random_point { near = me, radius = 10 })
    query.count = 1
    ours = ours + seconds_for(world.query, world, query)
    local own_rays = me:last_query().rays
    candidates = candidates + #me:last_query()
    theirs = theirs + (surface and 0 or seconds_for(by_hand, world, me, player, probe))
    query.count, query.reachable_from = math.huge, nil
    if world:query(query)[1] then
      rays, all_rays = rays + own_rays, all_rays + me:last_query().rays
    end
    query.reachable_from = me
  end
  print(
    ("%-10s %-7s %4.0f candidates  %5.1f us  %4.1f%% of the rays  in Lua: %s"):format(
      name,
      surface or "floor",
      candidates / TRIALS,
      1e6 * ours / TRIALS,
      100 * rays / all_rays,
      surface and "-" or ("%.0f us"):format(1e6 * theirs / TRIALS)
    )
  )
  me:remove()
end

local function measure_routes(name, world)
  local player, plain, covert, slowest = world:add_target(), 0, 0, 0
  for _ = 1, TRIALS do
    local from = world:random_point()
    local to = world:random_point { near = from, radius = 25 }
    player:teleport(world:random_point { near = from, radius = 15 })
    plain = plain + seconds_for(world.find_path, world, from, to)
    local seconds = seconds_for(world.find_path, world, from, to, { avoid_view = player })
    covert, slowest = covert + seconds, math.max(slowest, seconds)
  end
  print(
    ("%-10s avoid_view: %.0f us, at worst %.2f ms; a plain route: %.0f us"):format(
      name,
      1e6 * covert / TRIALS,
      1e3 * slowest,
      1e6 * plain / TRIALS
    )
  )
end

local function slowest_step(world, steps, each)
  local slowest = 0
  collectgarbage()
  for _ = 1, steps do
    slowest = math.max(slowest, (seconds_for(world.step, world)))
    for _ in world:events() do
    end
    if each then
      each()
    end
  end
  return 1e3 * slowest
end

local function roomy_place(world)
  local best, most = nil, 0
  for _ = 1, 20 do
    local place = world:random_point()
    local room =
      #world:query { around = place, radius = 25, reachable_from = place, count = math.huge }
    if room > most then
      best, most = place, room
    end
  end
  return best
end

local function measure_crowd(name, level)
  local world = skitter.world { level = level, watch = false, seed = os.time() }
  local player = world:add_target { position = roomy_place(world) }
  local behaviour =
    ai.behaviour { tree = ai.selector { ai.take_cover { from = player }, ai.wait(1) } }
  for _ = 1, CROWD do
    world:spawn(behaviour, { position = world:random_point { near = player, radius = 25 } })
  end
  local slowest, hidden = slowest_step(world, 600), 0
  for _, agent in ipairs(world:agents()) do
    hidden = hidden + (agent:hidden_from(player) and 1 or 0)
  end
  print(
    ("%-10s %d take cover: slowest step %.2f ms; %d hidden after 10 s"):format(
      name,
      CROWD,
      slowest,
      hidden
    )
  )
end

local function measure_stalker(name, level)
  local world = skitter.world { level = level, watch = false, seed = os.time() }
  local player = world:spawn(nil, { position = roomy_place(world), team = "player" })
  world:spawn(
    "scripts/enemies/stalker.lua",
    { position = world:random_point { near = player, radius = 8 } }
  )
  local slowest = slowest_step(world, 7200, function()
    if player:move_status() ~= "moving" then
      player:go_to(world:random_point { near = player, radius = 8 })
    end
  end)
  print(("%-10s a stalker for two minutes: slowest step %.2f ms"):format(name, slowest))
end

patrols.each_level(function(name, level)
  local world = skitter.world { level = level, seed = os.time() }
  measure_queries(name, world)
  measure_routes(name, world)
  measure_crowd(name, level)
  if name ~= "halls" then
    measure_queries(name, world, CRAWLER, "ceiling")
    measure_stalker(name, level)
  end
end)
