-- An endless dungeon that is streamed in and out, and what placing a piece costs beside baking the
-- whole again; a piece that moves; and adding fixtures in bulk.
local ai = require "skitter.ai"
local pieces = require "spec.support.pieces"
local skitter = require "skitter"

local MINUTES, SIDE, ROOMS, AGENTS = tonumber(arg and arg[1]) or 10, 30, 12, 200
local BODIES = {
  {},
  { jump = { height = 1.2, distance = 3 }, drop = 3 },
  { radius = 0.35, height = 0.7, crawl = true },
}

local function seconds_for(fn, ...)
  local started = os.clock()
  local result = fn(...)
  return os.clock() - started, result
end

local function summary(times)
  table.sort(times)
  local function at(share)
    return 1e3 * times[math.ceil(share * #times)]
  end
  return ("median %.2f ms, 99.9%% %.2f, longest %.2f"):format(at(0.5), at(0.999), at(1))
end

local function random_room()
  local crates = {}
  for i = 1, 10 do
    local x, z = math.random(-12, 12), math.random(2, 12) * (i % 2 * 2 - 1)
    crates[i] = { x, z, i % 3 == 0 and 4 or 1 }
  end
  return pieces.room(SIDE, crates)
end

local function resident_megabytes()
  collectgarbage()
  local file = io.open "/proc/self/status"
  local kilobytes = file and file:read("*a"):match "VmRSS:%s*(%d+)"
  return file and file:close() and kilobytes / 1024 or 0
end

-- Each walks to one place after another near it.
local roamer = ai.behaviour {
  tree = ai.loop(ai.sequence {
    ai.action(function(me)
      me:go_to(me.world:random_point { near = me, radius = 20 } or me)
    end),
    ai.wait(function(me)
      return 4 + 4 * me:random()
    end),
  }),
}

local function stream(levels)
  local world, rooms, doors, newest = skitter.world { watch = false }, {}, {}, 0
  local placing, removing, steps, memory, over = {}, {}, {}, {}, 0
  local function add_room()
    newest = newest + 1
    local options = { position = { SIDE * newest, 0, 0 }, angle = 90 * math.random(0, 3) }
    local level = levels[math.random(#levels)]
    placing[#placing + 1], rooms[newest] = seconds_for(world.add_piece, world, level, options)
  end
  for _ = 1, ROOMS do
    add_room()
  end
  local function somewhere(first)
    return { SIDE * math.random(first, newest) + math.random(-12, 12), 0, math.random(-1, 1) }
  end
  for i = 1, AGENTS do
    world:spawn(roamer, { position = somewhere(newest - ROOMS + 1), body = BODIES[i % 3 + 1] })
  end
  placing = {}
  for step = 1, MINUTES * 3600 do
    local oldest = newest - ROOMS + 1
    if step % 60 == 0 then
      add_room()
      removing[#removing + 1] = seconds_for(rooms[oldest].remove, rooms[oldest])
      rooms[oldest], doors[oldest] = nil, doors[oldest] and doors[oldest]:remove()
    elseif step % 60 == 30 then
      local room = math.random(oldest, newest - 1)
      local x = SIDE * (room + 0.5)
      if doors[room] then
        doors[room] = doors[room]:remove()
      else
        doors[room] = world:add_obstacle { min = { x - 0.2, 0, -1.2 }, max = { x + 0.2, 2.6, 1.2 } }
      end
    end
    steps[step] = seconds_for(world.step, world)
    over = over + (steps[step] > 2e-3 and 1 or 0)
    for event in world:events() do
      if event.type == "fell" then
        event.agent:teleport(somewhere(newest - 3))
      end
    end
    if step % (MINUTES * 900) == 0 then
      local own = 8 * #steps / 2 ^ 20
      memory[#memory + 1] = ("%.1f"):format(resident_megabytes() - own)
    end
  end
  print(("%g minutes, %.0f km: %d steps over 2 ms"):format(MINUTES, SIDE * newest / 1e3, over))
  print("  a step:    " .. summary(steps))
  print("  placing:   " .. summary(placing))
  print("  removing:  " .. summary(removing))
  print("  MB, at each quarter: " .. table.concat(memory, ", "))
end

local function bake_whole(levels)
  local whole = skitter.level()
  for room = 1, ROOMS do
    local level, vertices, indices = levels[room % #levels + 1], {}, {}
    for index = 1, level:triangle_count() do
      local a, b, c = level:triangle(index)
      for _, corner in ipairs { a, b, c } do
        vertices[#vertices + 1] = corner + skitter.vec(SIDE * room, 0, 0)
        indices[#indices + 1] = #vertices
      end
    end
    whole:add_mesh { vertices = vertices, indices = indices }
  end
  local world = skitter.world { level = whole }
  for _, body in ipairs(BODIES) do
    world:prepare(body)
  end
end

local function turn(level)
  local world, times = skitter.world(), {}
  local room = world:add_piece(level)
  for i = 1, 30 do
    world:spawn(roamer, { position = { i - 15, 0, 0 }, body = BODIES[i % 3 + 1] })
  end
  for step = 1, 2000 do
    world:step()
    times[step] = seconds_for(room.set_pose, room, { step / 20, 0, 0 }, step)
  end
  print("moving a room with 30 agents: " .. summary(times))
end

local function add_fixtures(level, count, method, has_agent)
  local world = skitter.world { level = level }
  if has_agent then
    world:spawn(nil)
  end
  local adding = seconds_for(function()
    for i = 1, count do
      local x, z = i % 100 - 50, math.floor(i / 100) - 50
      if method == "add_link" then
        world:add_link { from = { x, 0, z }, to = { x + 1, 0, z + 1 } }
      else
        world[method](world, { min = { x, 0, z }, max = { x + 0.2, 1, z + 0.2 } })
      end
    end
  end)
  return adding + seconds_for(world.step, world)
end

math.randomseed(os.time())
local levels = {}
for i = 1, 4 do
  levels[i] = random_room()
  for _, body in ipairs(BODIES) do
    skitter.world({ level = levels[i] }):prepare(body)
  end
end
stream(levels)
local walkers = skitter.world()
local times = {}
for i = 1, 200 do
  local options = { position = { SIDE * i, 0, 0 }, angle = 90 * math.random(0, 3) }
  times[i] = seconds_for(walkers.add_piece, walkers, levels[math.random(#levels)], options)
  walkers:prepare()
end
print("placing up to 200 rooms, for walkers alone: " .. summary(times))
print(
  ("baking %d rooms as one level: %.0f ms"):format(ROOMS, 1e3 * seconds_for(bake_whole, levels))
)
turn(levels[1])

local field = pieces.slab(110, 110)
skitter.world({ level = field }):prepare()
for _, method in ipairs { "add_obstacle", "add_area", "add_link" } do
  for _, has_agent in ipairs { false, true } do
    local few = add_fixtures(field, 1000, method, has_agent)
    local many = add_fixtures(field, 10000, method, has_agent)
    local text = "%s%s: 1,000 in %.3f s, and 10,000 in %.1f times that"
    print(text:format(method, has_agent and ", baked" or "", few, many / few))
  end
end
