-- Points, axes and lengths, in each of the ways that a game may write them.
local ai = require "skitter.ai"
local skitter = require "skitter"

local function pixel_world()
  local row = ("."):rep(12)
  local level = skitter.grid_level({ row, row, row, row, row, row }, { cell = 32 })
  return skitter.world { level = level, print_errors = false }
end

local POINTS = {
  ["a game's own object"] = function(x, y)
    return { x = x, y = y, alive = true }
  end,
}
if jit then
  POINTS.cdata = require("ffi").typeof "struct { double x, y; }"
end

for name, point in pairs(POINTS) do
  it("stock states take a point that is " .. name, function()
    for _, tree in ipairs {
      ai.look_at { at = point(300, 100) },
      ai.flee { from = point(40, 100), distance = 200 },
      ai.crawl { to = point(300, 100) },
      ai.search { around = point(300, 100) },
      ai.patrol { route = { point(300, 100), point(100, 100) } },
    } do
      local world = pixel_world()
      local behaviour = ai.behaviour { body = { crawl = true }, tree = tree }
      local agent = world:spawn(behaviour, { position = point(100, 100) })
      world:step(10)
      assert.same({ tree.name }, { agent:state(), agent:failure() })
    end
  end)
end

it("is_entity knows agents and targets, even removed ones, from other points", function()
  local world = skitter.world()
  local agent, target = world:spawn(), world:add_target()
  target:remove()
  assert.is_true(skitter.is_entity(agent) and skitter.is_entity(target))
  assert.is_false(skitter.is_entity(agent:position()) or skitter.is_entity(nil))
end)

it("a turn stays in the plane of a 2D level", function()
  local world = pixel_world()
  local agent = world:spawn(nil, { position = { 100, 50 } })
  local here, there = agent:position(), skitter.vec(40, 140, 0)
  for _, options in ipairs {
    { from = agent, to = there },
    { from = here, to = { 40, 140 } },
    { from = here, to = there, facing = { 1, 0 } },
    { from = here, to = there, up = world.up },
  } do
    options.turn_radius = 30
    for _, point in ipairs(skitter.turn_spline(options):waypoints(10)) do
      assert.near(0, point.z, 1e-3)
    end
  end
end)

it("ai.metres is scaled in spawn's options, and when a function gives it", function()
  local world = pixel_world()
  local tree = ai.patrol {
    route = { { 350, 100 } },
    speed = function()
      return ai.metres(2)
    end,
  }
  local agent = world:spawn(ai.behaviour { tree = tree }, {
    position = { 50, 100 },
    body = { radius = ai.metres(0.5) },
    senses = { sight = { range = ai.metres(3) } },
    memory = { leash = ai.metres(4) },
  })
  world:step(60)
  assert.same({ 16, 96, 128 }, { agent:radius(), agent:senses().sight.range, agent.memory.leash })
  assert.near(64, agent:velocity():length(), 1)
end)

it("a body's copy has false for what it cannot do, and so makes the same body", function()
  local world = skitter.world()
  local plain = world:spawn():body()
  assert.same({ false, false, false, false }, { plain.jump, plain.drop, plain.crouch, plain.crawl })

  local body = { jump = { distance = 3 }, drop = 4, crouch = 1 }
  local athlete = ai.behaviour { body = body, tree = ai.wait(1) }
  local able = world:spawn(athlete):body()
  assert.same({ 3, 4, 1 }, { able.jump.distance, able.drop, able.crouch })
  assert.same(plain, world:spawn(athlete, { body = plain }):body())
end)
