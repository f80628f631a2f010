-- What is particular to 2D levels: doorways, pits and angles.
local skitter = require "skitter"
local tiled = require "spec.support.tiled"

local function grid_world(rows, cell)
  return skitter.world { level = skitter.grid_level(rows, { cell = cell, pits = "~" }) }
end

local function run_order(world, agent, each_step)
  for _ = 1, 120 * world.rate do
    world:step()
    if each_step then
      each_step()
    end
    if agent:move_status() ~= "moving" then
      break
    end
  end
  return agent:move_status()
end

-- Rooms of 4 by 6 tiles. Each wall between them has one gap, in a place that varies.
local function rooms(columns, rows, solid)
  local lines, doors = {}, {}
  for y = 0, rows * 7 do
    local line = {}
    for x = 0, columns * 5 do
      local column, row = math.floor(x / 5), math.floor(y / 7)
      local is_inner = x > 0 and y > 0 and column < columns and row < rows
      local east = is_inner and x % 5 == 0 and y % 7 == 1 + (column * 5 + row) % 6
      local south = is_inner and y % 7 == 0 and x % 5 == 1 + (column + row * 3) % 4
      if east or south then
        doors[#doors + 1] = { x + 0.5, y + 0.5, east and 1 or 0, south and 1 or 0 }
      end
      line[x + 1] = (x % 5 == 0 or y % 7 == 0) and not (east or south) and solid or "."
    end
    lines[y + 1] = table.concat(line)
  end
  return lines, doors
end

local function sides_of(door, cell)
  local middle, across = skitter.vec(door[1], door[2], 0), skitter.vec(door[3], door[4], 0)
  return (middle - across) * cell, (middle + across) * cell
end

for what, solid in pairs { doorway = "#", bridge = "~" } do
  describe(("a %s one tile wide"):format(what), function()
    local function check_all(size, cell, share)
      local lines, doors = rooms(size, size, solid)
      local world, body = grid_world(lines, cell), { radius = share * cell }
      for _, door in ipairs(doors) do
        local from, to = sides_of(door, cell)
        local path = world:find_path(from, to, { body = body })
        local place = ("at %g, %g for a radius of %g"):format(door[1], door[2], share)
        assert(path and path.length < 2.3 * cell, "shut " .. place)
      end
    end

    it("passes every body that fits it", function()
      for _, share in ipairs { 0.25, 0.33, 0.375, 0.4, 0.4375, 0.46, 0.49 } do
        check_all(4, 16, share)
      end
      check_all(4, 25, 0.48)
      check_all(4, 1, 0.45)
    end)

    it("passes them on a large map, which is baked more coarsely", function()
      check_all(36, 16, 0.4)
      check_all(36, 32, 0.47)
    end)

    it("stops a body that is too wide", function()
      local lines, doors = rooms(3, 3, solid)
      for _, radius in ipairs { 8.5, 10, 14 } do
        local world = grid_world(lines, 16)
        for _, door in ipairs(doors) do
          local from, to = sides_of(door, 16)
          assert.is_nil(
            world:find_path(
              from + (from - to) / 2,
              to + (to - from) / 2,
              { body = { radius = radius } }
            )
          )
        end
      end
    end)

    it("is walked through", function()
      local world = grid_world(rooms(4, 4, solid), 16)
      local agent = assert(world:spawn(nil, { position = { 40, 40 }, body = { radius = 7.5 } }))
      assert(agent:go_to { 290, 410 })
      assert.equal("arrived", run_order(world, agent))
    end)
  end)
end

describe("a pit", function()
  local MOAT = { "....~....", "....~....", "....~....", "....#....", "....#....", "........." }

  it("blocks walking but not sight, where a wall blocks both", function()
    local world = grid_world(MOAT, 16)
    local agent =
      assert(world:spawn(nil, { position = { 24, 24 }, senses = { sight = { fov = 360 } } }))
    local target = world:add_target { position = { 120, 24 } }
    assert.is_true(agent:can_see(target))
    assert.is_nil(world:raycast(agent, target))
    assert(world:find_path(agent, target).length > 150)
    agent:teleport { 24, 64 }
    target:teleport { 120, 64 }
    assert.is_false(agent:can_see(target))
  end)

  it("blocks however thin it is, and even as a line", function()
    local line = { x = 101.3, y = -5, polyline = { { x = 0, y = 0 }, { x = 9, y = 330 } } }
    for _, object in ipairs { line, { x = 101, y = 0, width = 0.5, height = 320 } } do
      local map = tiled.map { tiled.objects("Fence", { object }) }
      local world = skitter.world { level = skitter.tiled_level(map, { pits = "Fence" }) }
      assert.equal("unreachable", select(2, world:find_path({ 50, 50 }, { 150, 50 })))
      assert.is_nil(world:raycast({ 50, 50 }, { 150, 50 }))
    end
  end)

  it("is leapt by a body that can jump", function()
    local world = grid_world({ ".....~.....", ".....~.....", ".....~....." }, 16)
    local body = { jump = { height = 16, distance = 48 }, drop = 64 }
    local agent = assert(world:spawn(nil, { position = { 24, 24 }, body = body }))
    assert(agent:go_to { 150, 24 })
    assert.equal("arrived", run_order(world, agent))
  end)

  it("keeps out an agent that is pushed along the floor", function()
    local world = grid_world(MOAT, 16)
    local agent = assert(world:spawn(nil, { position = { 50, 24 } }))
    agent:push { 200, 0 }
    world:step(120)
    assert(agent:position().x < 64 and math.abs(agent:position().z) < 1)
  end)
end)

describe("a 2D level", function()
  it("has no floor inside walls or on top of them", function()
    local world = grid_world({ "#######..", "#######..", "#######..", "#######.." }, 16)
    for _ = 1, 200 do
      local point = world:random_point()
      assert(point.x > 112 and math.abs(point.z) < 1, tostring(point))
    end
  end)

  it("takes a door as a rectangle", function()
    local world = grid_world({ "...#...", ".......", "...#..." }, 16)
    local door = world:add_obstacle { min = { 48, 16 }, max = { 64, 32 } }
    assert.is_nil(world:find_path({ 16, 24 }, { 96, 24 }))
    assert.near(48, world:raycast({ 16, 24 }, { 96, 24 }).position.x, 0.01)
    door:remove()
    assert.near(80, world:find_path({ 16, 24 }, { 96, 24 }).length, 1)
  end)

  it("gives angles that turn from +x towards +y, and turn smoothly through pi", function()
    local world = grid_world({ "....", "....", "...." }, 16)
    local agent = assert(world:spawn(nil, { position = { 32, 24 }, facing = { -1, 1 } }))
    assert.near(0.75 * math.pi, agent:angle(), 1e-4)
    agent:face { 12, 4 }
    for _ = 1, 100 do
      world:update(1 / 170)
      assert(math.abs(agent:angle()) > 0.749 * math.pi)
    end
    assert.near(-0.75 * math.pi, agent:angle(), 1e-3)
  end)

  it("takes the rows of a file that Windows has saved", function()
    local level = skitter.grid_level { "\239\187\191...\r", "###\r\n", "...\r" }
    local path, reason = skitter.world({ level = level }):find_path({ 0.5, 0.5 }, { 0.5, 2.5 })
    assert.same({ nil, "unreachable" }, { path, reason })
    assert.equal(3, select(2, level:bounds()).x)
  end)

  it("names the row that is too short", function()
    assert.error_matches(function()
      skitter.grid_level { "###", "#." }
    end, "row 2 has 2 characters")
  end)
end)
