-- skitter's main job, as a program of a user's: an enemy finds the way round a wall to its target,
-- and then changes when its file is saved.
local skitter = require "skitter"

local function save_enemy(word)
  local file = assert(io.open("hound.lua", "w"))
  assert(file:write(([[
    local ai = require "skitter.ai"
    return ai.behaviour {
      tree = ai.task(function(me)
        me:go_to(me.world:entity(me.memory.prey), { stop_distance = 1 })
        me:emit(%q, { status = me:wait_move() })
        me:wait(99)
      end),
    }]]):format(word)))
  file:close()
end

local level = skitter.level()
level:add_box { min = { -10, -1, -10 }, max = { 10, 0, 10 } }
level:add_box { min = { -1, 0, -10 }, max = { 1, 3, 6 } }
local world = skitter.world { level = level }
local prey = world:add_target { position = { 5, 0, -5 } }
save_enemy "bites"
local placing = { position = { -5, 0, -5 }, memory = { prey = prey.id } }
local hound = assert(world:spawn("hound.lua", placing))

local function await(word)
  local farthest = -math.huge
  for _ = 1, 30 * world.rate do
    world:step()
    farthest = math.max(farthest, hound:position().z)
    for event in world:events() do
      if event.type == word then
        assert(event.data.status == "arrived" and hound:distance_to(prey) < 2)
        return farthest
      end
    end
  end
  error("the hound never " .. word)
end

assert(await "bites" > 6, "it did not go round the wall")
save_enemy "barks"
assert(world:reload())
await "barks"
print(
  ("done on %s with %s"):format(
    jit and "luajit" or "lua5.4",
    package.searchpath("skitter", package.path)
  )
)
