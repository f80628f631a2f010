local Folder = require "spec.support.folder"
local ai = require "skitter.ai"
local course = require "spec.support.course"
local skitter = require "skitter"

local FLOOR = { -10, -1, -10, 10, 0, 10 }

local function spawn(world, position, body)
  return assert(world:spawn(nil, { position = position, body = body }))
end

-- Gives how the move ends, and the longest step on the way.
local function change_and_travel(me, fields)
  local last, longest = me:position(), 0
  me:set_body(fields)
  local status = course.travel(me, 30, function()
    last, longest = me:position(), math.max(longest, me:distance_to(last))
  end)
  return status, longest
end

local function step_until(me, surface)
  for _ = 1, 600 do
    me.world:step()
    if me:grounded() == surface then
      return me.world:step(10)
    end
  end
  error("never on " .. surface)
end

describe("set_body", function()
  it("gives the body that spawn gives for the same fields", function()
    local level = skitter.level { units_per_metre = 32 }
    level:add_box { min = { -99, -9, -99 }, max = { 99, 0, 99 } }
    local world = skitter.world { level = level }
    local me = spawn(world, nil, { speed = 50, jump = { height = 20, distance = 64 }, drop = 90 })
    me:set_body { radius = ai.metres(0.5), jump = { height = ai.metres(1) }, drop = false }
    local wanted = { speed = 50, radius = 16, jump = { height = 32, distance = 64 } }
    assert.same(spawn(world, nil, wanted):body(), me:body())
    assert.equal(16, me:radius())
  end)

  it("refuses what spawn refuses, and changes nothing", function()
    local me = spawn(skitter.world())
    local before = me.world:hash()
    for message, fields in pairs {
      ["radius"] = { speed = 9, radius = -1 },
      ["speed"] = { sped = 1 },
      ["crouch"] = { crouch = 5 },
      ["table"] = "big",
    } do
      assert.error_matches(function()
        me:set_body(fields)
      end, "set_body: .*" .. message)
    end
    assert.equal(before, me.world:hash())
  end)

  it("sends a route round by a door that the new body fits", function()
    local walls = { { 0, 0, -10, 1, 3, -0.6 }, { 0, 0, 0.6, 1, 3, 5 } }
    local me = spawn(course.world { FLOOR, walls[1], walls[2] }, { -3, 0, 0 })
    me:go_to { 5, 0, 0 }
    me.world:step(20)
    assert.equal("arrived", (change_and_travel(me, { radius = 0.9 })))
    assert.is_true(me.world:time() > 4.5)
  end)

  it("walks a body out of a passage that it has outgrown", function()
    local walls = { { -4, 0, -10, 4, 3, -0.6 }, { -4, 0, 0.6, 4, 3, 10 } }
    local me = spawn(course.world { FLOOR, walls[1], walls[2] }, { 1, 0, 0 })
    me:go_to { 8, 0, 3 }
    local status, longest = change_and_travel(me, { radius = 0.9 })
    assert.equal("arrived", status)
    assert.is_true(longest < 0.06)
  end)

  it("ends a route that needs a lost ability, but lets a leap finish", function()
    local me = spawn(course.gap(2), { -6, 0, 0 }, course.ATHLETE)
    me:go_to { 7, 0, 0 }
    me.world:step(10)
    assert.equal("unreachable", (change_and_travel(me, { jump = false })))

    me:set_body(course.ATHLETE)
    me:go_to { 7, 0, 0 }
    step_until(me, "air")
    local status, longest = change_and_travel(me, { jump = false, radius = 0.6 })
    assert.equal("arrived", status)
    assert.is_true(longest < 0.15)
  end)

  it("leaves a tossed body in the air, and a rival on its line", function()
    local world = course.world { FLOOR }
    local recorder = skitter.recorder()
    for i = 0, 120 do
      recorder:add(i / 60, { i / 20, 1, 5 }, { 0, 0, 0, 1 })
    end
    local tossed, rival = spawn(world, { 0, 0, 0 }), spawn(world, { 0, 0, 5 })
    tossed:push { 0, 5, 0 }
    rival:follow(recorder:finish())
    world:step(30)
    for _, me in ipairs { tossed, rival } do
      local before = me:position()
      me:set_body { radius = 0.7 }
      assert.same(before, me:position())
    end
    assert.equal("arrived", (course.travel(rival)))
    assert.equal("floor", tossed:grounded())
  end)

  it("keeps a crawler on its wall at any size, until it cannot crawl", function()
    local world = course.world { { -4, -1, -2, 2, 0, 2 }, { 1, 0, -2, 2, 7, 2 } }
    local me = spawn(world, { -2, 0, 0 }, { crawl = true, radius = 0.8 })
    me:go_to { 1, 5, 0 }
    step_until(me, "wall")
    assert.equal("arrived", (change_and_travel(me, { radius = 0.25 })))
    assert.equal("wall", me:grounded())
    me:set_body { crawl = false }
    step_until(me, "floor")
  end)

  it("outlasts a reload, a restore and a rewind, from a hook too", function()
    local folder = Folder.new()
    finally(function()
      folder:remove()
    end)
    local function write(turn_rate)
      local text = [[
        local ai = require "skitter.ai"
        return ai.behaviour {
          body = { speed = 2, turn_rate = %d, jump = { height = 1, distance = 3 } },
          tree = ai.on("grow", ai.task(function(me)
            me:set_body { height = ai.metres(3), jump = false }
            me:wait(100)
          end)),
        }]]
      return folder:write("enemy.lua", text:format(turn_rate))
    end
    local world = skitter.world()
    local me = assert(world:spawn(write(100), { body = { radius = 0.5 } }))
    local rewind = require("skitter.rewind").new(world)
    me:send "grow"
    world:step(90)
    me:set_body { speed = ai.metres(7), jump = { height = 2 } }
    world:step(10)
    local body, hash = me:body(), world:hash()
    assert.same({ height = 2, distance = 0, sprint_distance = 0 }, body.jump)

    assert(rewind:seek(80 / 60))
    assert.equal(2, me:body().speed)
    world:step(20)
    assert.equal(hash, world:hash())

    local other = skitter.world()
    assert(other:restore(world:save(), { scripts = { write(100) } }))
    write(200)
    assert(other:reload())
    body.turn_rate = 200
    assert.same(body, other:agents()[1]:body())
  end)
end)
