-- What lua_save_fuzz.c does with each input.
local root, open_native = ...
package.path = ("%s/scripts/?.lua;%s/scripts/?/init.lua"):format(root, root)
package.preload["skitter.native"] = open_native
local skitter = require "skitter"

-- Bakes and scripts are kept for this many runs.
local RUNS_PER_WORLD = 500

local world, empty
local runs = 0

local function renew()
  local level = skitter.load_level(root .. "/tests/fuzz/yard.obj")
  world = skitter.world { level = level, watch = false }
  empty = world:save()
end

local function try(bytes)
  if runs % RUNS_PER_WORLD == 0 then
    renew()
  end
  runs = runs + 1

  local restored, message = world:restore(bytes)
  if not restored then
    assert(type(message) == "string" and world:save() == empty, "a refusal changed the world")
    return
  end
  world:step(3)
  for _, agent in ipairs(world:agents()) do
    agent:send "ping"
  end
  world:step(1)
  for event in world:events() do
    assert(event.type)
  end
  world:hash()
  assert(world:restore(empty))
end

return function(bytes)
  assert(xpcall(try, debug.traceback, bytes))
end
