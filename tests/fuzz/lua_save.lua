-- What lua_save_fuzz.c does with each input: it gives whether that was restored.
local root, bakes, open_native = ...
package.path = ("%s/scripts/?.lua;%s/scripts/?/init.lua"):format(root, root)
package.preload["skitter.native"] = open_native
local skitter = require "skitter"

local level = skitter.load_level(root .. "/tests/fuzz/yard.obj")
assert(level:load_bakes(assert(io.open(bakes, "rb")):read "*a"))
local world = skitter.world { level = level, watch = false, print_errors = false }
local empty = world:save()

-- A damaged path must not lead to any other file of the checkout.
local ONLY_ENEMIES = { scripts = { "scripts/enemies" } }

local function try(bytes)
  local restored, message = world:restore(bytes, ONLY_ENEMIES)
  if not restored then
    assert(type(message) == "string" and world:save() == empty, "a refusal changed the world")
    return false
  end
  -- A save may come from the very end of a world's time.
  if select(2, world:time()) > 2 ^ 31 - 10 then
    return assert(world:restore(empty))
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
  return assert(world:restore(empty))
end

return function(bytes)
  return select(2, assert(xpcall(try, debug.traceback, bytes)))
end
