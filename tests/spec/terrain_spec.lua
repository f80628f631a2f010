local Folder = require "spec.support.folder"
local Gltf = require "spec.support.gltf"
local ai = require "skitter.ai"
local course = require "spec.support.course"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"
local yards = require "spec.support.yards"

local RADIUS, WALKER = 0.4, { costs = { mud = 4, water = false, road = 0.5 } }
local POND = { { "water", 8, 6, 12, 14 } }

local function gap_to(patch, x, y)
  local across = math.max(patch[2] - x, x - patch[4], 0)
  local along = math.max(patch[3] - y, y - patch[5], 0)
  return math.sqrt(across * across + along * along)
end

local function price_at(patches, costs, radius, x, y)
  local price = math.min(x, y, yards.SIDE - x, yards.SIDE - y) >= radius and 1 or math.huge
  for _, patch in ipairs(patches) do
    local cost = costs[patch[1]]
    if cost == false and gap_to(patch, x, y) < radius then
      return math.huge
    end
    -- A route may run along an edge, at the cheaper side's price.
    local depth = math.min(x - patch[2], patch[4] - x, y - patch[3], patch[5] - y)
    price = price * (cost and depth > (cost > 1 and 0.01 or -0.01) and cost or 1)
  end
  return price
end

local function price_of(yard, path, costs, radius)
  local total = 0
  for i = 2, #path do
    local from, to = path[i - 1].position, path[i].position
    local length = (to - from):length()
    local parts = math.ceil(length / 0.02)
    for part = 1, parts do
      local x, y = yard.flat(from + (to - from) * ((part - 0.5) / parts))
      total = total + length / parts * price_at(yard.patches, costs, radius, x, y)
    end
  end
  return total
end

-- Dijkstra's search over a grid of quarter metres, with 32 moves, in buckets of price.
local function cheapest(patches, costs, from, to)
  local side, prices, moves = 4 * yards.SIDE, {}, {}
  for i = 0, side * side - 1 do
    prices[i] =
      price_at(patches, costs, RADIUS, (i % side + 0.5) / 4, (math.floor(i / side) + 0.5) / 4)
  end
  for _, move in ipairs {
    { 1, 0 },
    { 1, 1 },
    { 2, 1 },
    { 1, 2 },
    { 3, 1 },
    { 1, 3 },
    { 3, 2 },
    { 2, 3 },
  } do
    local x, y = move[1], move[2]
    for _ = 1, 4 do
      local crossed = { length = math.sqrt(x * x + y * y) / 4, offset = x + y * side }
      for part = 1, 6 do
        local share = (part - 0.5) / 6
        crossed[part] = math.floor(x * share + 0.5) + math.floor(y * share + 0.5) * side
      end
      moves[#moves + 1], x, y = crossed, -y, x
    end
  end
  local function cell_of(point)
    return math.floor(point[1] * 4) + math.floor(point[2] * 4) * side
  end
  local best, buckets, done = { [cell_of(from)] = 0 }, { [0] = { cell_of(from) } }, {}
  for bucket = 0, 4000 do
    for _, cell in ipairs(buckets[bucket] or {}) do
      if cell == cell_of(to) then
        return best[cell]
      end
      for _, move in ipairs(done[cell] and {} or moves) do
        local price, onward = best[cell], cell + move.offset
        for part = 1, 6 do
          price = price + (prices[cell + move[part]] or math.huge) * move.length / 6
        end
        if price < (best[onward] or math.huge) then
          local index = math.floor(price * 10)
          best[onward], buckets[index] = price, buckets[index] or {}
          table.insert(buckets[index], onward)
        end
      end
      done[cell] = true
    end
  end
end

-- One patch in each ninth of the yard, so that none overlap.
local function random_patches(seed)
  local state, patches = seed * 7919, {}
  local function draw(count)
    state = (state * 16807) % 2147483647
    return math.floor(state / 1000) % count
  end
  for i = 0, 8 do
    local x, y = 2 + 6 * (i % 3), 2 + 6 * math.floor(i / 3)
    local name = ({ "mud", "water", "road" })[1 + draw(3)]
    patches[i + 1] = { name, x + draw(2), y + draw(2), x + 3 + draw(2), y + 3 + draw(2) }
  end
  return patches
end

for _, form in ipairs(yards.FORMS) do
  describe("terrain " .. form.name, function()
    local function route(yard, body, from, to)
      from, to = from or { 2, 10 }, to or { 18, 10 }
      return yard.world:find_path(yard.at(from[1], from[2]), yard.at(to[1], to[2]), { body = body })
    end

    it("gives routes as cheap as a fine grid's", function()
      local total, count = 0, seeds(4)
      for seed = 1, count do
        local yard = form.make(random_patches(seed))
        local from, to = { 1.125, 1.125 + 4 * (seed % 5) }, { 19.125, 17.125 - 3 * (seed % 4) }
        local price =
          price_of(yard, assert(route(yard, WALKER, from, to)), WALKER.costs, 0.97 * RADIUS)
        local best = cheapest(yard.patches, WALKER.costs, from, to)
        assert.is_true(price < 1.15 * best and price > 0.95 * best, price .. " against " .. best)
        total = total + price / best
      end
      assert.is_true(total / count < 1.01)
    end)

    it("takes a walker round a pond, a radius off, and a bat across", function()
      local yard = form.make(POND)
      -- Two tangents, two arcs and the pond's side.
      local turn = math.atan(4 / 6) + math.asin(RADIUS / math.sqrt(52))
      local round = 2 * (math.sqrt(52 - RADIUS * RADIUS) + RADIUS * turn) + 4
      assert.near(round, route(yard, WALKER).length, 0.006 * round)
      assert.near(16, route(yard, {}).length, 1e-3)
      assert.near(16, route(yard, { costs = { lava = false } }).length, 1e-3)
    end)

    it("bends a route through mud as light bends", function()
      local yard = form.make { { "mud", 8, 0, 12, 20 } }
      local best = math.huge
      for slant = 0, 4, 0.01 do
        best = math.min(best, math.sqrt(144 + (12 - slant) ^ 2) + 4 * math.sqrt(16 + slant ^ 2))
      end
      local path = route(yard, WALKER, { 2, 4 }, { 18, 16 })
      assert.near(best, price_of(yard, path, WALKER.costs, 0), 0.02 * best)
    end)

    it("keeps nearest and random_point off what is barred", function()
      local yard = form.make(POND)
      local x, y = yard.flat(yard.world:nearest(yard.at(9, 10), { body = WALKER }))
      assert.near(8 - RADIUS, x, 0.03)
      assert.near(10, y, 0.03)
      for _ = 1, 200 do
        x, y = yard.flat(yard.world:random_point { body = WALKER })
        assert.is_true(gap_to(POND[1], x, y) > 0.97 * RADIUS)
      end
    end)

    it("keeps a shoved and pushed crowd out, while bats with the same goal cross", function()
      local yard, walkers, bats = form.make(POND), {}, {}
      for i = 1, 20 do
        walkers[i] = yard.spawn(1 + i % 4, 6 + math.floor(i / 4), WALKER)
        bats[i] = yard.spawn(5 + i % 2, 5 + i / 2, {})
        walkers[i]:go_to(yard.at(18, 10))
        bats[i]:go_to(yard.at(18, 10))
      end
      local wet = 0
      for step = 1, 300 do
        yard.world:step()
        for i, walker in ipairs(walkers) do
          assert(gap_to(POND[1], yard.flat(walker:position())) > 0.97 * RADIUS)
          wet = wet + (bats[i]:terrain() == "water" and 1 or 0)
          if step % 40 == i then
            walker:push((yard.at(10, 10) - walker:position()):normalized() * 6)
          end
        end
      end
      assert.is_true(wet > 500)
    end)

    it("is leapt over by a body that can jump that far", function()
      local yard = form.make { { "water", 9, 0, 11, 20 } }
      local function moves(distance)
        local body = { costs = WALKER.costs, jump = { distance = distance } }
        return course.moves(yard.world, yard.at(2, 10), yard.at(18, 10), body)
      end
      assert.same({ "unreachable", "unreachable", "jump" }, { moves(0), moves(1.8), moves(2.2) })
    end)

    it("is named by terrain(), whatever the costs", function()
      local yard = form.make { POND[1], { "mud", 2, 2, 4, 4 } }
      local me, player = yard.spawn(3, 3, {}), yard.world:add_target { position = yard.at(9, 9) }
      assert.same({ "mud", "water" }, { me:terrain(), player:terrain() })
      local fire = yard.add_area("fire", 2, 2, 6, 6)
      yard.add_area(nil, 2, 2, 6, 6)
      assert.equal("fire", me:terrain())
      fire:remove()
      assert.equal("mud", me:terrain())
      me:teleport(yard.at(4.1, 3))
      assert.is_nil(me:terrain())
    end)

    it("follows set_body, and walks a body out of what it may no longer be in", function()
      local yard = form.make { { "water", 4, 4, 16, 16 } }
      local me = yard.spawn(9, 10, {})
      me:set_body(WALKER)
      assert.same(WALKER.costs, me:body().costs)
      yard.world:step(240)
      assert.is_nil(me:terrain())
      me:set_body { costs = false }
      me:go_to(yard.at(10, 10))
      assert.same({ "arrived", "water", {} }, { course.travel(me), me:terrain(), me:body().costs })
    end)

    it("is saved, restored and hashed", function()
      local yard, twin = form.make(POND), form.make(POND)
      yard.add_area("fire", 8, 14, 12, 19)
      local me = yard.spawn(2, 12, { costs = { water = false, fire = false } })
      me:go_to(yard.at(18, 12))
      yard.world:step(30)
      assert(twin.world:restore(yard.world:save()))
      yard.world:step(200)
      twin.world:step(200)
      assert.equal(yard.world:hash(), twin.world:hash())
      assert.is_true(select(2, yard.flat(twin.world:agents()[1]:position())) < 6)
      me:set_body { costs = { water = false, fire = false, snow = 2 } }
      twin.world:agents()[1]:set_body { costs = { water = false, fire = false, snow = 3 } }
      assert.not_equal(yard.world:hash(), twin.world:hash())
    end)

    it("gives one mesh whether it is baked alone, after another, or stored", function()
      local patches = random_patches(3)
      local alone, second, stored = form.make(patches), form.make(patches), form.make(patches)
      second.world:prepare { costs = { mud = 4, road = false } }
      local polygons = alone.world:polygons(WALKER)
      assert.same(polygons, second.world:polygons(WALKER))
      assert(stored.world.level:load_bakes(alone.world.level:store_bakes()))
      assert.same(polygons, stored.world:polygons(WALKER))
      assert.equal(alone.world.level:store_bakes(), stored.world.level:store_bakes())
    end)

    it("multiplies the costs of a named area, of its name and of the ground", function()
      local yard = form.make { { "mud", 2, 2, 10, 10 } }
      yard.add_area("fire", 6, 2, 14, 10, { cost = 3 })
      local found = {}
      for _, polygon in ipairs(yard.world:polygons { costs = { mud = 5, fire = 2 } }) do
        found[math.floor(polygon.cost + 0.5)] = true
      end
      assert.same({ [1] = true, [5] = true, [6] = true, [30] = true }, found)
    end)

    it("bars a named area to those alone that say so, from when it is added", function()
      local yard, timid = form.make {}, { costs = { fire = false } }
      local me = yard.spawn(2, 10, timid)
      me:go_to(yard.at(18, 10))
      yard.world:step(10)
      local fire = yard.add_area("fire", 8, 6, 12, 14)
      assert.equal("arrived", (course.travel(me, 20, function()
        assert(gap_to(POND[1], yard.flat(me:position())) > 0.9 * RADIUS)
      end)))
      assert.near(16, route(yard, {}).length, 1e-3)
      fire:remove()
      assert.near(16, route(yard, timid).length, 1e-3)
      yard.add_area("fire", 8, 6, 12, 14, { blocked = true })
      assert.is_true(route(yard, { costs = { fire = 0.5 } }).length > 18)
    end)
  end)
end

describe("terrain in 3D", function()
  local function pond_world(boxes)
    local level = skitter.level { terrain = { water = { "Lake", "River" }, mud = "Mud" } }
    level:add_box { min = { 0, -1, 0 }, max = { 20, 0, 20 } }
    for _, box in ipairs(boxes) do
      level:add_box { min = box[1], max = box[2], layer = box[3] }
    end
    return skitter.world { level = level }
  end

  it("leaves a low bridge over it open", function()
    local world =
      pond_world { { { 8, -1, 0 }, { 12, 0, 20 }, "River" }, { { 7, 0, 3 }, { 13, 0.1, 4 } } }
    local me = assert(world:spawn(nil, { position = { 2, 0, 10 }, body = WALKER }))
    me:go_to { 18, 0, 10 }
    assert.equal("arrived", (course.travel(me, 20, function()
      assert.is_nil(me:terrain())
    end)))
  end)

  it("keeps a body's radius from an edge at any angle", function()
    for _, lean in ipairs { 0.3, 2, 3.7 } do
      local level = skitter.level { terrain = { water = "Lake" } }
      level:add_box { min = { -10, -1, -10 }, max = { 10, 0, 10 } }
      local corners = { { 4, 0, lean }, { lean, 0, -4 }, { -4, 0, -lean }, { -lean, 0, 4 } }
      level:add_mesh { vertices = corners, indices = { 1, 2, 3, 1, 3, 4 }, layer = "Lake" }
      local world = skitter.world { level = level }
      for i, corner in ipairs(corners) do
        local a, b = skitter.vec(corner), skitter.vec(corners[i % 4 + 1])
        local out = (a + b):normalized()
        for share = 0, 1, 0.05 do
          local shore = a + (b - a) * share
          local gap = (world:nearest(shore + out * 0.2, { body = WALKER }) - shore):length()
          assert.is_true(gap > 0.93 * RADIUS and gap < 1.25 * RADIUS, gap)
        end
      end
    end
  end)

  it("takes a crawler along a wall past a river, and round dear mud", function()
    local wall = { { 0, 0, -1 }, { 20, 4, 0 } }
    local world = pond_world { { { 8, -1, 0 }, { 12, 0, 21 }, "River" }, wall }
    local body = { crawl = true, costs = { water = false } }
    local me, seen = assert(world:spawn(nil, { position = { 4, 0, 5 }, body = body })), {}
    me:go_to { 16, 0, 5 }
    assert.equal("arrived", (course.travel(me, 30, function()
      seen[me:terrain() or me:grounded()] = true
    end)))
    assert.same({ floor = true, wall = true }, seen)
    local shore = world:nearest({ 9, 0, 10 }, { body = body, surface = "floor" })
    assert.near(8 - RADIUS, shore.x, 0.1)

    world = pond_world { { { 8, -1, 6 }, { 12, 0, 14 }, "Mud" } }
    local function length(cost)
      body.costs = { mud = cost }
      return world:find_path({ 2, 0, 10 }, { 18, 0, 10 }, { body = body }).length
    end
    assert.near(16, length(1.2), 0.05)
    assert.near(4 + 2 * math.sqrt(52), length(4), 0.6)
  end)

  it("is named in a file by object, material or layer", function()
    local quads = { "o Yard" }
    for i, head in ipairs { "", "o Lake-1", "o Field\nusemtl Mud.001", "o Road\nusemtl stone" } do
      local quad = "%s\nv %d 0 0\nv %d 0 4\nv %d 0 4\nv %d 0 0\nf -4 -3 -2 -1"
      quads[i + 1] = quad:format(head, 4 * i, 4 * i, 4 * i + 4, 4 * i + 4)
    end
    local terrain = { water = { "Lake-1", "River?" }, mud = "^Mud", road = "paved" }
    local options =
      { bytes = table.concat(quads, "\n"), layers = { paved = "stone" }, terrain = terrain }
    local world = skitter.world { level = assert(skitter.load_level("yard.obj", options)) }
    for i, name in ipairs { false, "water", "mud", "road" } do
      assert.equal(name, world:add_target({ position = { 4 * i + 2, 0, 2 } }):terrain() or false)
    end
    terrain.mud = "Mudd"
    assert.matches(
      'yard.obj: terrain.mud names "Mudd"',
      select(2, skitter.load_level("yard.obj", options))
    )

    local gltf, node = Gltf.of({ 0, 0, 0, 0, 0, 4, 4, 0, 0 })
    node.name = "Swamp"
    options = { bytes = gltf:glb(), terrain = { mud = "Swamp" } }
    world = skitter.world { level = assert(skitter.load_level("yard.glb", options)) }
    assert.equal("mud", world:add_target({ position = { 1, 0, 1 } }):terrain())
  end)

  it("takes new costs from a reload", function()
    local folder = Folder.new()
    finally(function()
      folder:remove()
    end)
    local source = 'local ai = require "skitter.ai" '
      .. "return ai.behaviour { tree = ai.wait(9), body = { costs = %s } }"
    folder:write("toad.lua", source:format "{ mud = 2 }")
    local world = pond_world {}
    local me = assert(world:spawn(folder:path "toad.lua", { position = { 2, 0, 2 } }))
    folder:write("toad.lua", source:format "{ water = false }")
    world:reload()
    world:step()
    assert.same({ water = false }, me:body().costs)
  end)

  it("refuses misuse", function()
    local many, names = {}, {}
    for i = 1, 65 do
      many["t" .. i], names["t" .. i] = 2, {}
    end
    for message, costs in pairs {
      ["body.costs must be a table such as"] = { "mud" },
      ["body.costs.mud must be a number or false"] = { mud = true },
      ["body.costs.mud must be from 0.01"] = { mud = 0 },
      ["body.costs.ice must be from 0.01"] = { ice = 0 / 0 },
      ["at most 64 names"] = many,
    } do
      assert.error_matches(function()
        ai.behaviour { tree = ai.wait(1), body = { costs = costs } }
      end, message, 1, true)
    end
    for message, terrain in pairs {
      ["at most 32 terrains"] = names,
      ["each key of terrain must be a string"] = { "Mud" },
      ["terrain.mud must be a layer's name"] = { mud = true },
      ["the layer 'Bog' is both mud and water"] = { mud = "Bog", water = "Bog" },
    } do
      assert.error_matches(function()
        skitter.level { terrain = terrain }
      end, message, 1, true)
    end
  end)
end)
