-- How save_v2.bin was made, and what every later release must find in it. The file never changes.
local skitter = require "skitter"

local golden = {}

function golden.level()
  local level = skitter.level()
  level:add_box { min = { -10, -1, -10 }, max = { 10, 0, 10 } }
  return level
end

function golden.make()
  local world = skitter.world { level = golden.level(), seed = 3 }
  local gunner = world:spawn("tests/golden/gunner.lua", { senses = { sight = { neck = 60 } } })
  local walker = world:spawn(nil, { position = { -5, 0, 5 } })
  walker:go_to({ 30, 0, 5 }, { closest = true })
  world:step(150)
  gunner:send("hurt", 3)
  gunner:send("hurt", 4)
  return world:save()
end

local function shots_in(world)
  local numbers = {}
  for event in world:events() do
    table.insert(numbers, event.data.number or event.type)
  end
  return numbers
end

function golden.check(world, assert)
  local gunner, walker = world:entity(1), world:entity(2)
  assert.same({ 1, 2, 3 }, shots_in(world))
  assert.near(60, gunner:senses().sight.neck, 1e-3)
  assert.equal("moving", walker:move_status())

  world:step(300)
  assert.same({ 4, 5 }, shots_in(world))
  assert.equal(34, gunner.memory.hurt)
  assert.same({ "arrived", true }, { walker:move_status(), walker:falls_short() })
  assert.near(9.6, walker:position().x, 0.05)
end

return golden
