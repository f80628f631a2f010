-- The crowd that the benchmarks share: agents that patrol legs of 30 to 60 m and look for a target.
local ai = require "skitter.ai"
local skitter = require "skitter"

local patrols = {}

local SHORTEST, LONGEST = 30, 60

function patrols.behaviour_on(route)
  return ai.behaviour {
    name = "patroller",
    tree = ai.priority {
      ai.sequence { ai.sees_target, ai.chase {}, ai.wait(1) },
      ai.patrol { route = route },
    },
  }
end

patrols.behaviour = patrols.behaviour_on(function(me)
  return me.memory.route
end)

local REAL_LEVELS = {
  { "dungeon", "recast/dungeon.obj", 1 },
  { "nav_test", "recast/nav_test.obj", 1 },
  { "pandora", "pandora/pandora.obj", 1 / 8 },
  { "trenchfold", "trenchfold/level.obj", 1 / 32 },
}

-- Halls, and then each real level that is there.
function patrols.each_level(visit)
  visit("halls", patrols.level "halls")
  for _, entry in ipairs(REAL_LEVELS) do
    local level = skitter.load_level("../shared/levels/" .. entry[2], { scale = entry[3] })
    if level then
      visit(entry[1], level)
    else
      print("skipped: there is no " .. entry[2])
    end
  end
end

function patrols.level(name)
  return assert(
    skitter.load_level(("%s/tests/bench/%s.obj"):format(os.getenv "SKITTER_BUILD", name))
  )
end

-- Pairs of points on the ground floor, with a walk of the right length between them.
function patrols.legs(level, count)
  local world, legs = skitter.world { level = level, seed = 1 }, {}
  while #legs < count do
    local from = world:random_point()
    local to = from.y < 0.5 and world:random_point { near = from, radius = LONGEST }
    local path = to and world:find_path(from, to)
    if path and path.length >= SHORTEST and path.length <= LONGEST then
      legs[#legs + 1] = { to, from }
    end
  end
  world:close()
  return legs
end

function patrols.spawn(world, legs)
  for _, leg in ipairs(legs) do
    assert(world:spawn(patrols.behaviour, { position = leg[2], memory = { route = leg } }))
  end
end

function patrols.world(level, legs, threads)
  local world = skitter.world { level = level, threads = threads }
  world:add_target { position = legs[1][1] }
  patrols.spawn(world, legs)
  return world
end

patrols.vm = jit and "LuaJIT" or _VERSION

return patrols
