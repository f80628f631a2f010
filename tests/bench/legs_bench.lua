-- What eight legs add to a crawler's step, beside one ray for each leg cast from Lua.
local ai = require "skitter.ai"
local patrols = require "bench.support.patrols"
local skitter = require "skitter"

local SPIDERS, STEPS, ROUNDS, LEGS, REACH = 200, 60, 7, 8, 1.2

local roamer = ai.behaviour {
  body = { radius = 0.35, height = 0.7, speed = 3, crawl = true },
  tree = ai.loop(ai.optional(ai.task(function(me)
    me:go_to(me.world:random_point { near = me, radius = 10, surface = "any" } or me)
    me:wait_move()
  end))),
}

local numbers = {}

local function read_feet(spider)
  spider:feet(numbers)
end

local function cast_rays(spider)
  local up, facing = spider:up(), spider:facing()
  local right, hip = facing:cross(up), spider:position() + up * 0.35
  for leg = 1, LEGS do
    local angle = 2 * math.pi * leg / LEGS
    spider.world:raycast(hip, hip + (facing * math.cos(angle) + right * math.sin(angle) - up) * 0.8)
  end
end

-- Legs change nothing else, so all these worlds do the same things.
local function new_entry(level, legs, visit)
  local world = skitter.world { level = level, seed = 3 }
  for _ = 1, SPIDERS do
    local position = world:random_point { body = { radius = 0.35, height = 0.7 } }
    world:spawn(roamer, { position = position, body = { legs = legs } })
  end
  world:step(STEPS)
  return { world = world, visit = visit, spiders = world:agents(), rounds = {} }
end

local function run_round(entry)
  local started = os.clock()
  for _ = 1, STEPS do
    entry.world:step()
    for _, spider in ipairs(entry.visit and entry.spiders or {}) do
      entry.visit(spider)
    end
  end
  table.insert(entry.rounds, 1e6 * (os.clock() - started) / (STEPS * SPIDERS))
end

local function median_extra(entry, plain)
  local extras = {}
  for round, time in ipairs(entry.rounds) do
    extras[round] = time - plain.rounds[round]
  end
  table.sort(extras)
  return extras[math.ceil(ROUNDS / 2)]
end

print(("\nEight legs, in us added to a step, on %s"):format(jit and jit.version or _VERSION))
print "  level        read   unread   a ray each"
patrols.each_level(function(name, level)
  local legs = { count = LEGS, reach = REACH }
  local entries = {
    new_entry(level, false),
    new_entry(level, legs, read_feet),
    new_entry(level, legs),
    new_entry(level, false, cast_rays),
  }
  for _ = 1, ROUNDS do
    for _, entry in ipairs(entries) do
      run_round(entry)
    end
  end
  local plain, read, unread, rays = entries[1], entries[2], entries[3], entries[4]
  assert(read.world:hash() == plain.world:hash(), "legs have changed the hash")
  print(
    ("  %-10s %6.1f %8.1f %12.1f"):format(
      name,
      median_extra(read, plain),
      median_extra(unread, plain),
      median_extra(rays, plain)
    )
  )
  for _, entry in ipairs(entries) do
    entry.world:close()
  end
end)
