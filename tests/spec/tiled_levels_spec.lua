-- Other people's Tiled maps, against their .tmx files and against sums done here.
local ai = require "skitter.ai"
local real_levels = require "spec.support.real_levels"
local skitter = require "skitter"
local tiled = require "spec.support.tiled"

local LEVELS = real_levels.FOLDER

local function read(name)
  local file = io.open(LEVELS .. name, "rb")
  local text = file and file:read "*a"
  return file and file:close() and text
end

if not real_levels.find("legend_of_lua/test.tmx", pending) then
  return
end

local function boxes_in(tmx, layer)
  local boxes = {}
  local group = tmx:match('<objectgroup[^>]- name="' .. layer .. '"(.-)</objectgroup>')
  for x, y, w, h in group:gmatch ' x="(.-)" y="(.-)" width="(.-)" height="(.-)"' do
    boxes[#boxes + 1] = { x + 0, y + 0, x + w, y + h }
  end
  return boxes
end

local function distance_to(boxes, x, y)
  local least = math.huge
  for _, box in ipairs(boxes) do
    local dx, dy = math.max(box[1] - x, 0, x - box[3]), math.max(box[2] - y, 0, y - box[4])
    least = math.min(least, math.sqrt(dx * dx + dy * dy))
  end
  return least
end

describe("legend_of_lua", function()
  local tmx = read "legend_of_lua/test.tmx"
  local walls, water = boxes_in(tmx, "Walls"), boxes_in(tmx, "Water")
  local map = dofile(LEVELS .. "legend_of_lua/test.lua")
  local level = skitter.tiled_level(map, { walls = "Walls", pits = "Water" })

  it("has the walls and water of its .tmx, also when the walls are not named", function()
    local saved = assert(skitter.load_level(LEVELS .. "legend_of_lua/test.tmx", { pits = "Water" }))
    for _, made in ipairs { level, saved } do
      local probe = tiled.prober(made)
      for y = 0.5, 352, 3 do
        for x = 0.5, 608, 3 do
          local in_water = distance_to(water, x, y) == 0
          local wanted = distance_to(walls, x, y) == 0 and "wall" or in_water and "pit" or "floor"
          assert(probe(x, y) == wanted, ("no %s at %g, %g"):format(wanted, x, y))
        end
      end
    end
  end)

  it("lets a guard see across the water that it cannot cross", function()
    local world = skitter.world { level = level }
    local player = world:add_target { position = { 345, 262 } }
    local guard = assert(world:spawn(nil, { position = { 270, 262 }, senses = { sight = {} } }))
    world:step(30)
    assert.equal(player, guard:target())
    assert.equal("unreachable", select(2, guard:go_to(player)))
  end)

  it("has a guard chase round a wall that hides the player", function()
    local chaser = ai.behaviour { name = "chaser", senses = { forget = 60 }, tree = ai.chase() }
    local world = skitter.world { level = level }
    local player = world:add_target { position = { 48, 60 } }
    local guard = assert(world:spawn(chaser, { position = { 24, 190 } }))
    assert.is_false(guard:can_see(player, { fov = 360 }))
    guard:set_target(player)
    for _ = 1, 600 do
      world:step()
      local x, y = guard:position():xy()
      assert(distance_to(walls, x, y) > 0.75 * guard:radius())
    end
    assert(guard:distance_to(player) < 24)
  end)

  it("keeps walkers dry and out of walls on random trips", function()
    local world = skitter.world { level = level, seed = 3 }
    for _ = 1, 40 do
      local agent = assert(world:spawn(nil, { position = world:random_point() }))
      assert(agent:go_to(world:random_point { near = agent }))
      while agent:move_status() == "moving" do
        world:step(3)
        local x, y = agent:position():xy()
        assert(math.min(distance_to(walls, x, y), distance_to(water, x, y)) > 0.7 * agent:radius())
      end
      assert.equal("arrived", agent:move_status())
      agent:remove()
    end
  end)
end)

describe("phaser_navmesh", function()
  it("has a wall for each tile of its .tmx, and joins the same cells", function()
    local csv = read("phaser_navmesh/map.tmx"):match '<layer name="walls".-<data[^>]*>(.-)</data>'
    local probe, world = tiled.prober(skitter.load_level(LEVELS .. "phaser_navmesh/map.json"))
    local open, count = {}, 0
    for gid in csv:gmatch "%d+" do
      open[count], count = gid == "0", count + 1
    end
    assert.equal(900, count)

    local reached = {}
    local function flood(cell)
      if open[cell] and not reached[cell] then
        reached[cell] = true
        flood(cell - 30)
        flood(cell + 30)
        flood(cell % 30 > 0 and cell - 1 or cell)
        flood(cell % 30 < 29 and cell + 1 or cell)
      end
    end
    flood(0)
    for cell = 0, 899 do
      local middle = { cell % 30 * 25 + 12.5, math.floor(cell / 30) * 25 + 12.5 }
      assert.equal(open[cell] and "floor" or "wall", probe(middle[1], middle[2]))
      if open[cell] then
        assert.equal(reached[cell], world:find_path({ 12.5, 12.5 }, middle) and true)
      end
    end
  end)
end)

describe("sti", function()
  it("has every shape of its collidable layer, as exported and as STI holds it", function()
    local path = LEVELS .. "sti/objects.lua"
    for _, map in ipairs { dofile(path), tiled.as_sti(dofile(path), 0, 0) } do
      local probe, world = tiled.prober(skitter.tiled_level(map))
      -- Just inside, then just outside: a square, a diamond, a circle, a turned ellipse, two
      -- triangles, and tiles that are scaled and turned.
      for _, pair in ipairs {
        { 126, 126, 130, 126 },
        { 270, 80, 260, 50 },
        { 336, 48, 332, 44 },
        { 645, 40, 649, 36 },
        { 330, 250, 400, 200 },
        { 511, 250, 513, 250 },
        { 866, 194, 866, 190 },
        { 750, 182, 730, 182 },
      } do
        assert.same({ "wall", "floor" }, { probe(pair[1], pair[2]), probe(pair[3], pair[4]) })
      end
      assert.near(128, world:raycast({ 10, 200 }, { 150, 200 }).position.x, 0.01)
      assert.equal("floor", probe(80, 480))
    end
  end)

  it("has floor under the whole of its infinite map", function()
    local path = LEVELS .. "sti/ortho-inf.lua"
    for _, map in ipairs { dofile(path), tiled.as_sti(dofile(path), 0, 0) } do
      local min, max = skitter.tiled_level(map):bounds()
      assert.same({ -512, -512, 1024, 1024 }, { min.x, min.y, max.x, max.y })
      local probe = tiled.prober(skitter.tiled_level(map, { walls = "Tile Layer 1" }))
      assert.same({ "wall", "wall" }, { probe(-500, -500), probe(1000, 500) })
    end
  end)
end)
