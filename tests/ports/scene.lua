-- Worlds that must play alike on every platform. Run from the top of the checkout:
--
--   scene.lua play OUT     plays from the start, and half way writes OUT.*.save, .bake and .ghost
--   scene.lua resume OUT   plays the second half from those files, which may be another platform's
--
-- Both write the final hashes, which must be the same bytes: to OUT.played, and to OUT.resumed.
-- `play` also writes the hashes along the way to OUT.trace, to show where two platforms part.
package.path = "tests/?.lua;" .. package.path

local dungeon = require "ports.dungeon"
local flat = require "ports.flat"
local skitter = require "skitter"
local yard = require "ports.yard"

local SCENES = { yard, flat, dungeon }
local STEPS, HALF_WAY, TRACE_STEPS = 3000, 1500, 100

local mode, stem = ...
assert((mode == "play" or mode == "resume") and stem, "usage: scene.lua play|resume OUT")

local function write(suffix, bytes)
  local file = assert(io.open(stem .. "." .. suffix, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

local function read(suffix)
  local file = assert(io.open(stem .. "." .. suffix, "rb"))
  local bytes = file:read "*a"
  file:close()
  return bytes
end

local trace = {}

-- Notes every type of event, state and surface that comes up.
local function observe(world, seen, step)
  for event in world:events() do
    assert(event.type ~= "error", event.data.message)
    seen[event.type] = true
  end
  if step % 5 == 0 then
    for _, agent in ipairs(world:agents()) do
      seen[agent:grounded()] = true
      for _, change in ipairs(step % 50 == 0 and agent:history() or {}) do
        seen[change.state] = true
      end
    end
  end
end

-- A scene's `direct` depends on the step alone, so it goes on the same after a restore.
local function play_until(scene, world, last_step, seen)
  for step = select(2, world:time()), last_step - 1 do
    if step % TRACE_STEPS == 0 then
      trace[#trace + 1] = ("%s %d %s\n"):format(scene.name, step, world:hash())
    end
    scene.direct(world, step)
    world:step(1)
    observe(world, seen, step)
  end
end

local function play(scene)
  local world, seen = skitter.world { level = scene.level(), seed = 13 }, {}
  scene.populate(world)
  play_until(scene, world, HALF_WAY, seen)
  write(scene.name .. ".save", world:save())
  write(scene.name .. ".bake", world.level:store_bakes())
  if scene.ghost then
    write(scene.name .. ".ghost", scene.ghost(world):encode())
  end
  play_until(scene, world, STEPS, seen)
  for expected in scene.expected:gmatch "%S+" do
    assert(seen[expected], ("%s: there was no '%s'"):format(scene.name, expected))
  end
  return world
end

local function resume(scene)
  local world = skitter.world { level = scene.level() }
  assert(world.level:load_bakes(read(scene.name .. ".bake")))
  assert(world:restore(read(scene.name .. ".save")))
  if scene.ghost then
    local ghost = assert(skitter.ghost(read(scene.name .. ".ghost")))
    assert(ghost:encode() == scene.ghost(world):encode(), "the ghost is not the one in the save")
  end
  play_until(scene, world, STEPS, {})
  return world
end

local lines = {}
for i, scene in ipairs(SCENES) do
  local world = mode == "play" and play(scene) or resume(scene)
  lines[i] = ("%s %d %s\n"):format(scene.name, STEPS, world:hash())
end
io.write(table.concat(lines))
write(mode == "play" and "played" or "resumed", table.concat(lines))
if mode == "play" then
  write("trace", table.concat(trace))
end
