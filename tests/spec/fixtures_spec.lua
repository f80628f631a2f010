local Folder = require "spec.support.folder"
local course = require "spec.support.course"
local skitter = require "skitter"

local ATHLETE, moves, travel = course.ATHLETE, course.moves, course.travel
local WEST, EAST = { -8, 0, 0 }, { 8, 0, 0 }
local NEAR_DOOR = { min = { -0.5, 0, -1 }, max = { 0.5, 3, 1 } }
local FAR_DOOR = { min = { -0.5, 0, 16 }, max = { 0.5, 3, 20 } }

-- Two rooms, with a doorway at z = 0 and another at the far end.
local function rooms()
  return course.world {
    { -20, -1, -20, 20, 0, 20 },
    { -0.5, 0, -20, 0.5, 3, -1 },
    { -0.5, 0, 1, 0.5, 3, 16 },
  }
end

local function length(world, from, to)
  local path, reason = world:find_path(from or WEST, to or EAST)
  return path and path.length or reason
end

describe("an obstacle", function()
  it(
    "blocks rays and sight at once, and routes within a few steps, in its own world only",
    function()
      local world = rooms()
      local other = skitter.world { level = world.level }
      local agent, player =
        world:spawn(nil, { position = WEST, senses = { sight = { range = 30 } } }),
        world:add_target { position = EAST }
      world:step(1)
      assert.is_true(agent:can_see(player))

      local door = world:add_obstacle(NEAR_DOOR)
      assert.is_false(agent:can_see(player))
      assert.equal(7.5, world:raycast({ -8, 1, 0 }, { 8, 1, 0 }).distance)
      world:step(5)
      assert.is_true(length(world) > 35)
      assert.equal(16, length(other))

      world:add_obstacle(FAR_DOOR)
      world:step(5)
      assert.equal("unreachable", length(world))
      door:remove()
      world:step(5)
      assert.equal(16, length(world))
    end
  )

  it("sends an agent round when it shuts on its route, and leaves other routes alone", function()
    local world = rooms()
    local agent = world:spawn(nil, { position = WEST })
    agent:go_to(EAST)
    world:step(60)
    world:add_obstacle(NEAR_DOOR)
    local farthest = 0
    assert.equal("arrived", (travel(agent, 30, function()
      farthest = math.max(farthest, agent:position().z)
    end)))
    assert.is_true(farthest > 16)

    agent:go_to(WEST)
    world:step(10)
    world:add_obstacle(FAR_DOOR)
    assert.equal("unreachable", (travel(agent, 1)))
  end)

  it("is solid while it moves, sweeps agents aside, and is carved once it rests", function()
    local world = rooms()
    local agent = world:spawn(nil, { position = { -8, 0, 0 } })
    local wall = world:add_obstacle { min = { -14, 0, -3 }, max = { -13, 2, 3 } }
    agent:go_to { -18, 0, 0 }
    for _ = 1, 240 do
      wall:move { 0.03, 0, 0 }
      world:step(1)
      local min, max = wall:points()
      local at = agent:position()
      assert.is_false(at.x > min.x - 0.2 and at.x < max.x + 0.2 and math.abs(at.z) < 3.2)
    end
    world:step(30)
    assert.is_true(length(world, { -10, 0, 0 }, { -3, 0, 0 }) > 9)
    assert.equal(7, length(world, { -17, 0, 0 }, { -10, 0, 0 }))
  end)

  it("puts out an agent that it lands on", function()
    local world = rooms()
    local agent = world:spawn(nil, { position = { -8, 0, 0.2 } })
    world:step(1)
    world:add_obstacle { min = { -9, 0, -1 }, max = { -7, 3, 1 } }
    world:step(60)
    assert.is_true(agent:position().z > 1.2)
    agent:go_to(EAST)
    assert.equal("arrived", (travel(agent)))
  end)

  it("leaves, after any series of changes, the routes of a fresh world", function()
    local world, present = rooms(), {}
    local dice = world:spawn(nil, { position = WEST, body = ATHLETE })
    for _ = 1, 60 do
      local roll, x, z = dice:random(4), dice:random(-18.5, 14.5), dice:random(-18.5, 14.5)
      if roll == 1 and #present > 0 then
        table.remove(present, dice:random(#present)):remove()
      elseif roll == 2 and #present > 0 then
        present[dice:random(#present)]:move { x / 8, 0, z / 8 }
      else
        local max = { x + dice:random(0.5, 9), dice:random(0.3, 3), z + dice:random(0.5, 9) }
        present[#present + 1] = world:add_obstacle { min = { x, 0, z }, max = max }
      end
      world:step(dice:random(0, 6))
    end
    world:step(90)

    local fresh = skitter.world { level = world.level }
    for _, obstacle in ipairs(present) do
      local min, max = obstacle:points()
      fresh:add_obstacle { min = min, max = max }
    end
    for _ = 1, 200 do
      local from, to = world:random_point { body = ATHLETE }, world:random_point { body = ATHLETE }
      local mine, expected =
        world:find_path(from, to, { body = ATHLETE }), fresh:find_path(from, to, { body = ATHLETE })
      assert.equal(expected and expected.length, mine and mine.length)
    end
  end)

  it("outside the level can come and go 10,000 times", function()
    local world = rooms()
    world:spawn(nil, { position = WEST })
    local function kilobytes_after(rounds)
      for round = 1, rounds do
        -- Or the size of a weak table would depend on when the collector happened to run.
        if round % 200 == 0 then
          collectgarbage()
        end
        local obstacle = world:add_obstacle { min = { 500, 0, 0 }, max = { 501, 1, 1 } }
        world:step(1)
        obstacle:remove()
        world:step(1)
      end
      if jit then
        jit.flush()
      end
      collectgarbage()
      collectgarbage()
      return collectgarbage "count", #world:save()
    end
    local early, early_save = kilobytes_after(10000)
    local late, late_save = kilobytes_after(10000)
    assert.near(early, late, 32)
    assert.equal(early_save, late_save)
  end)
end)

describe("an area", function()
  local function open_floor()
    return course.world { { -20, -1, -20, 20, 0, 20 } }
  end

  it("that is dear is walked round, by paths and by agents, until it is removed", function()
    local world = open_floor()
    local swamp =
      world:add_area { min = { -3, 0, -3 }, max = { 3, 2, 3 }, name = "swamp", cost = 10 }
    assert.near(6 + 2 * math.sqrt(25 + 9), length(world), 0.4)
    local agent = world:spawn(nil, { position = WEST })
    agent:go_to(EAST)
    assert.equal("arrived", (travel(agent, 30, function()
      local at = agent:position()
      assert.is_true(math.max(math.abs(at.x), math.abs(at.z)) > 2.6)
    end)))
    swamp:remove()
    assert.equal(16, length(world))
  end)

  it("that is cheap draws routes to it", function()
    local world = open_floor()
    world:add_area { min = { -9, 0, 2 }, max = { 9, 2, 4 }, cost = 0.1 }
    assert.is_true(length(world) > 18)
  end)

  it("that is blocked has no floor, but does not block sight", function()
    local world = rooms()
    world:add_area { min = { -1, 0, -20 }, max = { 1, 2, 20 }, blocked = true }
    assert.equal("unreachable", length(world))
    assert.is_nil(world:raycast({ -8, 1, 0 }, { 8, 1, 0 }))
  end)

  it("governs the links through it", function()
    local world = course.gap(2)
    local area = world:add_area { min = { 0.5, -9, -9 }, max = { 1.5, 9, 9 }, moves = { "walk" } }
    assert.equal("unreachable", moves(world, WEST, EAST, ATHLETE))
    area:remove()
    assert.equal("jump", moves(world, WEST, EAST, ATHLETE))
  end)

  it("that allows only jumps is jumped over", function()
    local world = course.world { { -10, -1, -4, 10, 0, 4 } }
    world:add_area { min = { -1, -1, -5 }, max = { 1, 5, 5 }, name = "lava", moves = { "jump" } }
    assert.equal("jump", moves(world, WEST, EAST, ATHLETE))
    assert.equal("unreachable", moves(world, WEST, EAST, {}))
  end)
end)

describe("a link by hand", function()
  local FAR = { 65, 0, 0 }

  it("spans 60 m, one way or both, for bodies with its move, and can be removed", function()
    local world = course.gap(60)
    local link = world:add_link { from = { -1, 0, 0 }, to = { 61, 0, 0 }, move = "jump" }
    assert.equal("jump", moves(world, WEST, FAR, ATHLETE))
    assert.equal("unreachable", moves(world, FAR, WEST, ATHLETE))
    assert.equal("unreachable", moves(world, WEST, FAR, {}))
    link:remove()
    assert.equal("unreachable", moves(world, WEST, FAR, ATHLETE))
    world:add_link { from = { -1, 0, 0 }, to = { 61, 0, 0 }, both_ways = true }
    assert.near(73, length(world, FAR, WEST), 0.01)
    assert.equal("off_mesh", select(2, world:add_link { from = WEST, to = { 30, 0, 0 } }))
  end)

  for _, move in ipairs { "walk", "jump" } do
    it("is crossed by a " .. move .. ", and survives a tile rebuild and a save", function()
      local world = course.gap(60)
      local agent = world:spawn(nil, { position = WEST, body = ATHLETE })
      world:step(1)
      local link = world:add_link { from = { -1, 0, 0 }, to = { 61, 0, 0 }, move = move }
      agent:go_to(FAR)
      world:add_obstacle { min = { -4, 0, -1 }, max = { -3, 2, 1 } }
      world:add_obstacle { min = { 62, 0, 2 }, max = { 63, 2, 3 } }
      repeat
        world:step(1)
      until agent:position().x > 20 or agent:move_status() ~= "moving"

      local fresh = skitter.world { level = world.level }
      assert(fresh:restore(world:save()))
      assert.equal("link", fresh:fixture(link.id).kind)
      assert.equal("arrived", (travel(agent)))
      assert.equal("arrived", (travel(fresh:entity(agent.id))))
      assert.equal(world:hash(), fresh:hash())
    end)
  end

  it("that is removed ahead of an agent ends its trip", function()
    local world = course.gap(60)
    local link = world:add_link { from = { -1, 0, 0 }, to = { 61, 0, 0 } }
    local agent = world:spawn(nil, { position = WEST })
    agent:go_to(FAR)
    world:step(30)
    link:remove()
    assert.equal("unreachable", (travel(agent, 1)))
  end)
end)

describe("handles of fixtures", function()
  it("come back with a restore, with their names, and later ones die", function()
    local world = rooms()
    local area = world:add_area { min = { 2, 0, 2 }, max = { 4, 1, 4 }, name = "mud", cost = 2 }
    local bytes = world:save()
    area:remove()
    local later = world:add_obstacle(NEAR_DOOR)
    assert(world:restore(bytes))
    assert.same({ true, false, "mud" }, { area:alive(), later:alive(), world:fixtures()[1].name })
    assert.equal(16, length(world))
    assert.matches(
      "move: obstacle 2 has been removed",
      select(2, pcall(later.move, later, { 1, 0, 0 }))
    )
    assert.matches("not an obstacle", select(2, pcall(area.move, area, { 1, 0, 0 })))
  end)
end)

describe("a stored bake", function()
  it("is loaded when it fits, and made again when it is missing, damaged or stale", function()
    local folder = Folder.new()
    local options = { store = folder:path "level.bake" }
    local function prepare(width)
      local world = course.gap(width)
      local counts = assert(world:prepare(ATHLETE, options))
      assert.equal("jump", moves(world, WEST, EAST, ATHLETE))
      return counts.stored, counts.reason
    end

    assert.matches("cannot read", select(2, prepare(2)))
    assert.equal("loaded", (prepare(2)))
    assert.matches("stale", select(2, prepare(2.5)))
    assert.equal("loaded", (prepare(2.5)))
    folder:write("level.bake", folder:read("level.bake"):sub(1, 200))
    assert.matches("cut off", select(2, prepare(2.5)))
    assert.equal("loaded", (prepare(2.5)))

    folder:write("level.bake", "my notes")
    assert.matches("is not a bake", select(2, course.gap(2):prepare(ATHLETE, options)))
    assert.equal("my notes", folder:read "level.bake")
    folder:remove()
  end)
end)

describe("fixtures in bulk", function()
  it("are all there for the next query, order or save", function()
    local level = skitter.level():add_box { min = { -30, -1, -3 }, max = { 30, 0, 3 } }
    local worlds = { skitter.world { level = level }, skitter.world { level = level } }
    for _, world in ipairs(worlds) do
      world:spawn(nil, { position = { -25, 0, 0 } })
      for i = 1, 40 do
        world:add_area { min = { i - 20, 5, 0 }, max = { i - 19, 6, 1 } }
      end
      world:add_obstacle { min = { 0, 0, -3 }, max = { 1, 3, 3 } }
    end
    assert.is_nil(worlds[1]:find_path({ -25, 0, 0 }, { 25, 0, 0 }))
    worlds[1]:add_link { from = { -2, 0, 0 }, to = { 3, 0, 0 }, duration = 0 }
    assert.is_truthy(worlds[1]:agents()[1]:go_to { 25, 0, 0 })
    local copy = skitter.world { level = level }
    assert(copy:restore(worlds[2]:save()))
    assert.is_nil(copy:find_path({ -25, 0, 0 }, { 25, 0, 0 }))
  end)
end)
