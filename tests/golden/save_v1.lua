-- How save_v1.bin was made, and what every later release must find in it. The file never changes.
local skitter = require "skitter"

local golden = {}

function golden.level()
  local level = skitter.level()
  level:add_box { min = { -10, -1, -10 }, max = { 10, 0, 10 } }
  return level
end

function golden.make()
  local world = skitter.world { level = golden.level(), seed = 3 }
  local player = world:add_target { position = { 9, 0, 2 } }
  local curve = skitter.spline { { 0, 0, 0 }, { 3, 0, 4 } }
  local memory =
    { hp = 42, name = "Grüber", foe = player, home = skitter.vec(1, 2, 3), curve = curve }
  world:spawn("tests/golden/walker.lua", { position = { 0, 0, 0 }, memory = memory })
  local second = world:spawn("tests/golden/walker.lua", { position = { 0, 0, 6 }, team = "ally" })
  world:add_obstacle { min = { -3, 0, -10 }, max = { 3, 2, -6 } }
  world:add_area { min = { -10, -1, 8 }, max = { 10, 1, 10 }, name = "moat", blocked = true }
  world:step(60)
  second:send "halt"
  return world:save()
end

function golden.check(world, assert)
  local player, first, second = world:entity(1), world:entity(2), world:entity(3)
  assert.equal(1, (world:time()))
  assert.same({ 42, "Grüber" }, { first.memory.hp, first.memory.name })
  assert.equal(player, first.memory.foe)
  assert.equal(player, first:target())
  assert.equal(skitter.vec(1, 2, 3), first.memory.home)
  assert.near(5, first.memory.curve.length, 1e-3)
  assert.same({ "patrol", "moving", "ally" }, { first:state(), first:move_status(), second:team() })
  assert.near(1.9, first:position().x, 0.05)
  assert.near(6, world:raycast({ 0, 1, 0 }, { 0, 1, -9 }).distance, 1e-3)
  assert.is_true(world:nearest({ 0, 0, 9.5 }).z < 8)
  local swimmer = world:add_target { position = { 0, 0, 9 } }
  assert.equal("moat", swimmer:terrain())
  swimmer:remove()

  world:step(60)
  assert.near(3.9, first:position().x, 0.05)
  assert.equal("halted", second:state())
end

return golden
