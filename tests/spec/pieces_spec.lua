-- Pieces that stand still: their seams, their fixtures, their removal and their saves.
local pieces = require "spec.support.pieces"
local real_levels = require "spec.support.real_levels"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"
local vec = skitter.vec

local CRAWLER = { radius = 0.35, height = 0.7, crawl = true }
local LEAPER = { jump = { height = 1.2, distance = 3 }, drop = 3 }
local ROOM, SLAB = pieces.room(12, { { 3, 3, 1 }, { -3, 2, 4 } }), pieces.slab(10, 10)

local function row_of(level, count, spacing)
  local world, placed = skitter.world(), {}
  for i = 1, count do
    placed[i] = world:add_piece(level, { position = { spacing * (i - 1), 0, 0 }, angle = 90 * i })
  end
  return world, placed
end

local function turned(x, z, degrees)
  local sine, cosine = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
  return vec(cosine * x + sine * z, 0, cosine * z - sine * x)
end

local function types_of_events(world)
  local seen = {}
  for event in world:events() do
    seen[event.type] = event
  end
  return seen
end

describe("pieces", function()
  for _, angle in ipairs { 0, 30, 45 } do
    it(("make one floor of nine slabs, turned by %d degrees"):format(angle), function()
      local world = skitter.world()
      for i = 0, 8 do
        local position = turned(i % 3 * 10, math.floor(i / 3) * 10, angle)
        world:add_piece(SLAB, { position = position, angle = angle })
      end
      for _ = 1, 50 do
        local from, to = world:random_point(), world:random_point()
        assert.near(from:distance(to), world:find_path(from, to).length, 1e-3)
      end
      -- Straight through the corners where four meet.
      local agent, goal = world:spawn(nil), turned(20, 20, angle)
      assert.equal(2, #world:find_path(agent, goal))
      agent:go_to(goal)
      world:step(620)
      assert.near(0, agent:distance_to(goal), 0.1)
      assert.equal(9, agent:piece().id)
    end)
  end

  it("join where two meet the side of a third", function()
    local world = skitter.world { level = pieces.slab(20, 10) }
    world:add_piece(SLAB, { position = { -5, 0, 10 } })
    world:add_piece(SLAB, { position = { 5, 0, 10 } })
    assert.equal(2, #world:find_path({ 0, 0, 0 }, { 0, 0, 12 }))
  end)

  it("join only where there is a way", function()
    local function joins(offset, body)
      local world = skitter.world { level = SLAB }
      world:add_piece(SLAB, { position = offset })
      return world:find_path({ 0, 0, 0 }, offset, { body = body }) ~= nil
    end
    assert.is_true(joins { 10.05, 0, 0 })
    assert.is_true(joins { 10, 0.3, 0 })
    assert.is_false(joins { 10, 0.6, 0 })
    assert.is_false(joins { 11, 0, 0 })
    assert.is_false(joins { 10, 0, 9.5 })
    assert.is_true(joins({ 12.5, 0.5, 0 }, LEAPER))
    assert.is_false(joins({ 14, 0, 0 }, LEAPER))

    local world = skitter.world { level = ROOM }
    world:add_piece(ROOM, { position = { 12, 0, 4 } })
    assert.is_nil(world:find_path({ 0, 0, 0 }, { 12, 0, 4 }))
  end)

  it("let a leaper jump from one to the next", function()
    local world = row_of(SLAB, 4, 12)
    local agent = world:spawn(nil, { body = LEAPER })
    agent:go_to { 36, 0, 0 }
    world:step(900)
    assert.equal("arrived", agent:move_status())
    assert.is_not_nil(types_of_events(world).jump)
  end)

  it("let a crawler cross on walls and ceilings", function()
    local world = row_of(ROOM, 3, 12)
    local spider, highest = world:spawn(nil, { body = CRAWLER }), 0
    spider:go_to({ 24, 4, 0 }, { crawl = { floor = 50 } })
    for _ = 1, 1500 do
      world:step()
      local x = spider:position().x
      highest = math.abs(x - 6) < 0.2 and spider:position().y or highest
    end
    assert.equal("arrived", spider:move_status())
    assert.equal("ceiling", spider:grounded())
    assert.is_true(highest > 0.2)
    local spots = world:query {
      around = { 6, 2, 0 },
      radius = 6,
      surface = "ceiling",
      body = CRAWLER,
      reachable_from = spider,
      prefer = { near = { 2, 0, 0 } },
    }
    assert.is_true(spots[1].position.x < 6)
  end)

  it("stop sight and sound but at their doorways", function()
    local world, rooms = row_of(ROOM, 2, 12)
    assert.is_nil(world:raycast({ 0, 1, 0 }, { 12, 1, 0 }))
    assert.near(5.7, world:raycast({ 0, 1, -5 }, { 12, 1, -5 }).distance, 1e-4)
    assert.near(2.7, world:raycast({ 9, 1, -5 }, { 0, 1, -5 }).distance, 1e-4)
    world:spawn(nil, { position = { 8, 0, -5 } })
    local function is_heard(radius)
      world:noise { position = { 4, 1, -5 }, radius = radius }
      return types_of_events(world).heard ~= nil
    end
    assert.is_false(is_heard(6))
    assert.is_true(is_heard(12))
    rooms[1]:set_pose({ 0, 0, -4 })
    assert.is_false(is_heard(12))
  end)

  it("keep others off the floor that they stand on", function()
    local world = skitter.world { level = pieces.slab(40, 40) }
    local house = world:add_piece(ROOM, { angle = 30 })
    local from, to = turned(-10, -4, 30), turned(-4, -4, 30)
    local path = world:find_path(from, to)
    assert.is_true(path.length > 9 and path.length < 11.5)
    for i = 2, #path do
      local knee = vec(0, 0.5, 0)
      assert.is_nil(world:raycast(path[i - 1].position + knee, path[i].position + knee))
    end
    house:remove()
    assert.near(6, world:find_path(from, to).length, 1e-3)
  end)

  it("take doors, areas and links, on a seam or off it", function()
    local world = row_of(ROOM, 3, 12)
    local function length(body)
      local path = world:find_path({ 0, 0, 0 }, { 24, 0, 0 }, { body = body })
      return path and path.length
    end
    local door = world:add_obstacle { min = { 5.9, 0, -1.2 }, max = { 6.1, 2.6, 1.2 } }
    assert.is_nil(length())
    assert.is_true(length(CRAWLER) > 30) -- by the outer walls
    local link = world:add_link { from = { 2, 0, -3 }, to = { 14, 0, -3 }, duration = 0 }
    assert.is_not_nil(length())
    link:remove()
    door:remove()
    assert.near(24, length(), 1e-3)
    local area = world:add_area { min = { 17.9, 0, -2 }, max = { 18.1, 2, 2 }, blocked = true }
    assert.is_nil(length())
    area:remove()
    world:step()
    world:add_obstacle { min = { 17.9, 0, -1.2 }, max = { 18.1, 2.6, 1.2 } }
    world:step(60)
    assert.is_nil(length())
  end)

  it("share their layers and terrain by name", function()
    local mud = skitter.level { terrain = { mud = "mud" } }
    mud:add_box { min = { -5, -1, -5 }, max = { 5, 0, 5 }, layer = "mud" }
    local world = skitter.world { level = pieces.slab(10, 10, "stone") }
    world:add_piece(pieces.slab(10, 10, "glass"), { position = { 0, 0, 10 } })
    world:add_piece(mud, { position = { 10, 0, 0 } })
    assert.is_not_nil(world:raycast({ 0, 1, 10 }, { 0, -1, 10 }, { layers = "glass" }))
    assert.is_nil(world:raycast({ 0, 1, 10 }, { 0, -1, 10 }, { layers = { "stone", "mud" } }))
    assert.equal("mud", world:spawn(nil, { position = { 10, 0, 0 } }):terrain())
    local shy = { costs = { mud = math.huge } }
    assert.is_nil(world:find_path({ 0, 0, 0 }, { 10, 0, 0 }, { body = shy }))
  end)

  it("drop those who stand on one that is removed, and turn others aside", function()
    local world, middle = skitter.world(), nil
    for i = 0, 5 do
      local piece = world:add_piece(SLAB, { position = { i % 3 * 10, 0, math.floor(i / 3) * 10 } })
      middle = i == 1 and piece or middle
    end
    local doomed = world:spawn(nil, { position = { 10, 0, -3 } })
    local walker = world:spawn(nil, { position = { 0, 0, 0 } })
    walker:go_to { 20, 0, 0 }
    world:step(10)
    middle:remove()
    world:step(20)
    assert.is_true(doomed:position().y < -0.3)
    for _ = 1, 600 do
      world:step()
      assert.equal(0, walker:position().y)
    end
    assert.equal("arrived", walker:move_status())
    assert.equal(doomed, types_of_events(world).fell.agent)
    assert.is_false(middle:alive())
  end)

  it("make a world 20 km across", function()
    local world, room = skitter.world(), pieces.room(30)
    for i = -333, 333 do
      world:add_piece(room, { position = { 30 * i, 0, 0 } })
    end
    assert.near(19980, world:find_path({ -9990, 0, 0 }, { 9990, 0, 0 }).length, 0.1)
    for _, body in ipairs { {}, CRAWLER } do
      local agent = world:spawn(nil, { position = { 9930, 0, 9 }, body = body })
      agent:go_to { 9990, body.crawl and 4 or 0, -9 }
      world:step(2000)
      assert.equal("arrived", agent:move_status())
    end
  end)

  for _, name in ipairs { "recast/dungeon.obj", "recast/nav_test.obj" } do
    it("keep the routes of " .. name .. " when it is cut up", function()
      local path = real_levels.find(name, pending)
      local whole = path and skitter.world { level = skitter.load_level(path) }
      for _ = 1, whole and seeds(2) or 0 do
        local cut, world = whole:random_point(), skitter.world()
        for _, quarter in ipairs(pieces.quarters(whole.level, cut.x, cut.z)) do
          world:add_piece(quarter)
        end
        local differ, total, own = 0, 0, 0
        for _ = 1, 200 do
          local from, to = whole:random_point(), whole:random_point()
          local expected, found = whole:find_path(from, to), world:find_path(from, to)
          differ = differ + ((expected == nil) ~= (found == nil) and 1 or 0)
          if expected and found then
            total, own = total + expected.length, own + found.length
          end
        end
        assert.is_true(differ <= 2, differ)
        assert.near(1, own / total, 0.02)
      end
    end)
  end
end)

describe("pieces in 2D", function()
  local ROWS = { "##.##", "#...#", "..#..", "#...#", "##.##" }
  local room = skitter.grid_level(ROWS, { cell = 16 })

  for _, spacing in ipairs { 80, 64 } do
    it(("are rooms, %d pixels apart"):format(spacing), function()
      local world = skitter.world()
      for i = 0, 2 do
        world:add_piece(room, { position = { spacing * i, 0 } })
      end
      assert.same({ "top", 16, "z" }, { world.view, world.units_per_metre, world.up })
      local agent = world:spawn(nil, { position = { 24, 24 } })
      agent:go_to { 2 * spacing + 56, 56 }
      for _ = 1, 500 do
        world:step()
      end
      assert.equal("arrived", agent:move_status())
      assert.is_nil(world:raycast({ 56, 40 }, { spacing + 24, 40 }))
      assert.near(8, world:raycast({ 56, 24 }, { spacing + 24, 24 }).distance, 1e-3)
      world:noise { position = { spacing + 56, 24 }, radius = 120 }
      assert.is_not_nil(types_of_events(world).heard)
    end)
  end

  it("turn, and drop those on one that is removed", function()
    local world = skitter.world { level = room }
    local piece = world:add_piece(room, { position = { 160, 0 }, angle = 90 })
    local agent = world:spawn(nil, { position = { 104, 24 } })
    assert.is_not_nil(world:find_path({ 24, 24 }, agent))
    world:set_tile({ 72, 40 }, "wall")
    world:step()
    assert.is_nil(world:find_path({ 24, 24 }, agent))
    piece:remove()
    world:step(10)
    assert.equal(agent, types_of_events(world).fell.agent)
  end)
end)

describe("saves with pieces", function()
  it("name the levels that are missing, and change nothing", function()
    local world = skitter.world()
    world:add_piece(ROOM, { name = "crypt" })
    local slab = world:add_piece(SLAB, { position = { 11, 0, 0 }, name = "yard" })
    world:spawn(nil):go_to { 14, 0, 3 }
    world:step(30)
    local save, hash, other = world:save(), world:hash(), skitter.world()
    local blank = other:hash()
    assert.matches('"crypt", "yard"', select(2, other:restore(save)))
    assert.matches(': "yard";', select(2, other:restore(save, { levels = { ROOM } })))
    assert.equal(blank, other:hash())
    assert.is_true(other:restore(save, { levels = { pieces.slab(10, 10), ROOM } }))
    assert.equal(hash, other:hash())
    assert.equal(ROOM, other:fixture(1):level())

    slab:set_pose { 30, 0, 0 }
    assert.is_true(world:restore(save))
    assert.same(vec(11, 0, 0), (slab:pose()))
    world:step(300)
    other:step(300)
    assert.equal(world:hash(), other:hash())
  end)

  -- A restore builds the meshes afresh, so this holds them against those that were mended.
  for seed = 1, seeds(3) do
    it("play on alike after any changes, seed " .. seed, function()
      local levels, cells, doors = { ROOM, pieces.slab(12, 12), pieces.slab(9, 12) }, {}, {}
      local world = skitter.world { seed = seed, level = seed % 2 == 0 and ROOM or nil }
      cells[0] = world.level and false or world:add_piece(ROOM)
      local die = world:spawn(nil, { body = { driver = "fixed" }, position = { 4, 0, -4 } })
      local function send_everyone()
        for i = 1, 9 do
          local body = ({ {}, LEAPER, CRAWLER })[i % 3 + 1]
          local agent = world:agents()[i + 1]
          agent = agent or world:spawn(nil, { body = body, position = { i - 5, 0, 0 } })
          if agent:grounded() == "air" then
            agent:teleport { i - 5, 0, -1 }
          end
          agent:go_to(world:random_point { near = agent, radius = 30 } or agent)
        end
      end
      for _ = 1, 25 do
        local cell = die:random(1, 8)
        local at = vec(cell % 3 * 12, 0, math.floor(cell / 3) * 12)
        if doors[cell] and die:random() < 0.5 then
          doors[cell] = doors[cell]:remove()
        elseif cells[cell] and die:random() < 0.3 then
          local min, max = at + vec(-6.2, 0, -1.2), at + vec(-5.8, 2.6, 1.2)
          doors[cell] = doors[cell] or world:add_obstacle { min = min, max = max }
        elseif cells[cell] then
          cells[cell] = cells[cell]:remove()
        else
          local options = { position = at, angle = 90 * die:random(0, 3) }
          cells[cell] = world:add_piece(levels[die:random(1, 3)], options)
        end
        send_everyone()
        world:step(die:random(1, 40))
        local copy = skitter.world { level = world.level, threads = 2 }
        assert(copy:restore(world:save(), { levels = levels }))
        assert.equal(world:hash(), copy:hash())
        world:step(60)
        copy:step(60)
        assert.equal(world:hash(), copy:hash())
      end
    end)
  end
end)

describe("pieces refuse", function()
  it("what does not suit the world", function()
    local flat = skitter.grid_level({ "..." }, { cell = 16 })
    local side = skitter.grid_level({ "...", "###" }, { view = "side" })
    local world = skitter.world { level = SLAB }
    assert.error_matches(function()
      world:add_piece(flat)
    end, "world's up axis")
    assert.error_matches(function()
      skitter.world():add_piece(side)
    end, "side view cannot")
    assert.error_matches(function()
      world:add_piece(SLAB, { stops = { 1, 2, 3 } })
    end, "2 to 64")
    assert.error_matches(function()
      world:add_piece(SLAB, { angle = 0 / 0 })
    end, "angle")
    local door = world:add_obstacle { min = { 0, 0, 0 }, max = { 1, 1, 1 } }
    assert.error_matches(function()
      door:set_pose { 1, 0, 0 }
    end, "is not a piece")
    assert.equal(1, #world:fixtures())
    world:add_piece(SLAB, { position = { 10, 0, 0 } })
    assert.error_matches(function()
      world:set_level(ROOM)
    end, "keeps its level")
  end)
end)

describe("a turned obstacle", function()
  local PLANK = { min = { -4, 0, -0.1 }, max = { 4, 3, 0.1 }, angle = 45 }

  it("stops rays, routes, crawlers and sound where it is, and not round its bounds", function()
    local world = skitter.world { level = pieces.slab(20, 20) }
    local plank = world:add_obstacle(PLANK)
    assert.near(3 - 0.1 * math.sqrt(2), world:raycast({ -2, 1, -1 }, { 5, 1, -1 }).distance, 1e-4)
    assert.equal(2, #world:find_path({ -3, 0, 1 }, { 1, 0, -3 }))
    assert.is_true(world:find_path({ -1, 0, -1 }, { 1, 0, 1 }).length > 8)
    local over = world:find_path({ -1, 0, -1 }, { 1, 0, 1 }, { body = CRAWLER })
    assert.is_true(over.length > 7 and over.length < 10)
    world:spawn(nil, { position = { 1, 0, 1 } })
    world:noise { position = { -1, 0.5, -1 }, radius = 4 }
    assert.is_nil(types_of_events(world).heard)
    world:noise { position = { -1, 0.5, -1 }, radius = 8 }
    assert.is_not_nil(types_of_events(world).heard)
    plank:set_angle(-45)
    assert.equal(2, #world:find_path({ -3, 0, -1 }, { 1, 0, 3 }))
  end)

  it("sweeps an agent along as it swings", function()
    local world = skitter.world { level = pieces.slab(20, 20) }
    local plank, agent = world:add_obstacle(PLANK), world:spawn(nil, { position = { 0, 0, -2 } })
    for angle = 45, 135, 0.5 do
      plank:set_angle(angle)
      world:step()
    end
    assert.is_true(agent:position().x < -1.5)
  end)

  it("bars a floor in 2D", function()
    local world = skitter.world { level = skitter.grid_level({ "......", "......", "......" }) }
    world:add_obstacle { min = { 0, 1.4 }, max = { 6, 1.6 }, angle = 60 }
    assert.is_nil(world:find_path({ 0.5, 1.5 }, { 5.5, 1.5 }))
    assert.equal(2, #world:find_path({ 0.5, 0.5 }, { 2.6, 2.5 }))
  end)
end)
