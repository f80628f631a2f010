-- Pieces that move: those who ride them, and lifts.
local ai = require "skitter.ai"
local pieces = require "spec.support.pieces"
local skitter = require "skitter"
local vec = skitter.vec

local CRAWLER = { radius = 0.35, height = 0.7, crawl = true }
local DT = 1 / 60

-- A point in the terms of a piece.
local function within(piece, point)
  local position, angle = piece:pose()
  local sine, cosine, offset =
    math.sin(math.rad(angle)), math.cos(math.rad(angle)), point - position
  return vec(cosine * offset.x - sine * offset.z, offset.y, cosine * offset.z + sine * offset.x)
end

local function placed(piece, point)
  local position, angle = piece:pose()
  local sine, cosine = math.sin(math.rad(angle)), math.cos(math.rad(angle))
  return position
    + vec(cosine * point.x + sine * point.z, point.y, cosine * point.z - sine * point.x)
end

-- It drives along, rises and turns.
local function drive(world, piece)
  local time = world:time() + DT
  piece:set_pose({ 4 * time, math.sin(time), 0 }, 40 * time)
  world:step()
end

describe("a moving piece", function()
  it("carries those who stand on it or cling to it, with no slip", function()
    local world = skitter.world()
    local room = world:add_piece(pieces.room(12))
    local riders = {
      world:spawn(nil, { position = { 4, 0, 4 } }),
      world:spawn(nil, { position = { -4, 0, 4 }, body = { driver = "fixed" } }),
      world:spawn(nil, { position = { 3, 4, -3 }, body = CRAWLER }),
      world:spawn(nil, { position = { 5.7, 2, -3 }, body = CRAWLER }),
    }
    world:step(30)
    local starts, facing = {}, riders[1]:facing()
    for i, rider in ipairs(riders) do
      starts[i] = rider:position()
    end
    for _ = 1, 900 do
      drive(world, room)
    end
    for i, rider in ipairs(riders) do
      assert.near(0, within(room, rider:position()):distance(starts[i]), 2e-3)
      assert.equal(room, rider:piece())
    end
    assert.near(0, within(room, room:pose() + riders[1]:facing()):distance(facing), 1e-3)
    assert.same({ "ceiling", "wall" }, { riders[3]:grounded(), riders[4]:grounded() })
  end)

  for name, body in pairs { walker = {}, spider = CRAWLER } do
    it(("lets a %s go where it would if the piece stood still"):format(name), function()
      local level, goal = pieces.room(12, { { 0, 0, 4 } }), vec(4, body.crawl and 4 or 0, 4.2)
      local worlds, rooms, agents = {}, {}, {}
      for i = 1, 2 do
        worlds[i] = skitter.world()
        rooms[i] = worlds[i]:add_piece(level)
        agents[i] = worlds[i]:spawn(nil, { position = { -4, 0, -4 }, body = body })
        agents[i]:go_to(goal)
        worlds[i]:step()
      end
      for _ = 1, 500 do
        worlds[1]:step()
        drive(worlds[2], rooms[2])
        assert.near(0, within(rooms[2], agents[2]:position()):distance(agents[1]), 0.1)
      end
      assert.near(0, within(rooms[2], agents[2]:position()):distance(goal), 0.02)
      assert.equal("arrived", agents[2]:move_status())
    end)
  end

  it("lets a spider chase over it as it turns", function()
    local world = skitter.world()
    local room = world:add_piece(pieces.room(12, { { 0, 0, 4 } }))
    local player = world:add_target { position = { 4, 0, 4 } }
    local chaser = ai.behaviour { tree = ai.loop(ai.crawl { to = player, crawl = { floor = 9 } }) }
    local spider = world:spawn(chaser, { position = { -4, 4, -4 }, body = CRAWLER })
    local before, nearest = spider:position(), math.huge
    for step = 1, 900 do
      room:set_pose({ 0, 0, 0 }, step)
      player:set_position(placed(room, vec(4, 0, 4 * math.cos(step / 200))))
      world:step()
      local now = within(room, spider:position())
      assert.is_true(now:distance(before) < 0.2)
      assert.not_equal("air", spider:grounded())
      before, nearest = now, math.min(nearest, spider:distance_to(player))
    end
    assert.is_true(nearest < 1.2)
  end)

  it("gives its velocity to those who jump", function()
    local world = skitter.world()
    local raft = world:add_piece(pieces.slab(10, 10))
    local agent = world:spawn(nil)
    local function sail(steps)
      for _ = 1, steps do
        raft:move { 6 * DT, 0, 0 }
        world:step()
      end
    end
    sail(10)
    assert.near(6, agent:velocity().x, 1e-2)
    agent:launch(placed(raft, vec(0, 0, 4)))
    sail(10)
    assert.same({ "air" }, { agent:grounded(), agent:piece() })
    assert.near(6, agent:velocity().x, 1e-2)
    sail(80)
    assert.near(0, within(raft, agent:position()):distance { 0, 0, 4 }, 0.25)
    world:step(30)
    assert.near(0, agent:velocity():length(), 1e-3)
  end)

  it("is joined only while it rests", function()
    local world = skitter.world { level = pieces.slab(10, 10) }
    local raft = world:add_piece(pieces.slab(4, 4), { position = { 7, 0, 0 } })
    world:step()
    assert.is_not_nil(world:find_path({ 0, 0, 0 }, { 7, 0, 0 }))
    raft:move { 0, 0, 1 }
    assert.is_nil(world:find_path({ 0, 0, 0 }, { 7, 0, 0 }))
    for _ = 1, 10 do
      raft:set_pose { 7, 0, 1 }
      world:step()
    end
    assert.is_not_nil(world:find_path({ 0, 0, 0 }, { 7, 0, 0 }))
  end)
end)

describe("a lift", function()
  local TOWER, STOPS = pieces.tower()
  local CAR = pieces.slab(4, 4)

  local function new_game(options, count)
    local world = skitter.world { level = TOWER, threads = options.threads }
    local game = { world = world, lift = world:add_piece(CAR, { stops = STOPS }), goals = {} }
    game.operator = pieces.operator(game.lift, STOPS)
    for i = 1, count do
      local storey, row = i % 3, math.floor(i / 3)
      local position = { -8 - row % 2 * 2, 4 * storey, row * 1.2 - 6 }
      local agent = world:spawn(nil, { position = position, body = options.body })
      game.goals[agent] = vec(-16, 4 * ((storey + 1 + row % 2) % 3), i * 0.45 - 7)
      agent:go_to(game.goals[agent], { stop_distance = 0.5 })
    end
    return game
  end

  local function play(game, seconds, each)
    for _ = 1, seconds * 60 do
      game.operator.update(DT)
      game.world:step()
      for event in game.world:events() do
        assert.not_equal("stuck", event.type)
        if event.type == "waiting" then
          assert.equal(game.lift, event.data.piece)
          game.operator.call(event.data.stop)
        end
      end
      if each then
        each()
      end
    end
  end

  it("is part of a route, with a wait at each end", function()
    local game = new_game({}, 0)
    local path = game.world:find_path({ -9, 4, 0 }, { -9, 8, 0 })
    local rides = 0
    for _, waypoint in ipairs(path) do
      rides = rides + (waypoint.link == game.lift and 1 or 0)
    end
    assert.equal(2, rides)
    assert.equal(1, game.lift:stop())

    local agent, calls = game.world:spawn(nil, { position = { -9, 4, 0 } }), {}
    agent:go_to { -9, 8, 0 }
    game.world:step(600)
    for event in game.world:events() do
      calls[#calls + 1] = { event.type, event.data.stop, event.data.aboard }
    end
    assert.same({ { "waiting", 2, false } }, calls)
    assert.is_true(agent:position().x < -2.5 and agent:move_status() == "moving")
  end)

  for name, body in pairs { walkers = {}, leapers = { jump = { height = 1, distance = 3 } } } do
    it(("takes 30 %s between three storeys, and none into the empty shaft"):format(name), function()
      local game = new_game({ body = body }, 30)
      play(game, 120, function()
        local height = game.lift:pose().y
        for agent in pairs(game.goals) do
          local position = agent:position()
          assert(position.x < -1.99 or math.abs(position.y - height) < 0.06, tostring(position))
        end
      end)
      for agent, goal in pairs(game.goals) do
        assert.equal("arrived", agent:move_status())
        assert.is_true(agent:distance_to(goal) < 2)
      end
    end)
  end

  it("keeps others off the floor under it", function()
    local ground = pieces.slab(30, 30):add_box { min = { -8, 3.7, -2 }, max = { -2, 4, 2 } }
    local world = skitter.world { level = ground }
    local lift = world:add_piece(CAR, { stops = { { 0, 0.1, 0 }, { 0, 4, 0 } } })
    assert.near(10, world:find_path({ 0, 0, -5 }, { 0, 0, 5 }).length, 0.05)
    lift:set_pose { 0, 4, 0 }
    assert.is_true(world:find_path({ 0, 0, -5 }, { 0, 0, 5 }).length > 11)
    assert.is_not_nil(world:find_path({ 5, 0, 5 }, { -6, 4, 0 }))
  end)

  it("is a ferry in 2D", function()
    local shores = skitter.grid_level({ "...~~~~~~~~...", "...~~~~~~~~..." }, { pits = "~" })
    local world, stops = skitter.world { level = shores }, { { 3, 0, 0 }, { 9, 0, 0 } }
    local ferry = world:add_piece(skitter.grid_level { "..", ".." }, { stops = stops })
    local agent = world:spawn(nil, { position = { 13, 1 } })
    agent:go_to { 0.5, 1 }
    play({ world = world, lift = ferry, operator = pieces.operator(ferry, stops) }, 15)
    assert.near(0, agent:distance_to { 0.5, 1 }, 0.1)
  end)

  it("gives one hash on any threads, and after a restore or a rewind", function()
    local game, threaded = new_game({}, 12), new_game({ threads = 3 }, 12)
    local rewind, hashes = require("skitter.rewind").new(game.world), {}
    local copy = skitter.world { level = TOWER }
    for i = 1, 12 do
      play(game, 1.35)
      play(threaded, 1.35)
      hashes[i] = { game.world:time(), game.world:hash() }
      assert.equal(hashes[i][2], threaded.world:hash())
      assert(copy:restore(game.world:save(), { levels = { CAR } }))
      assert.equal(hashes[i][2], copy:hash())
      game.world:step(20)
      threaded.world:step(20)
      copy:step(20)
      assert.equal(game.world:hash(), copy:hash())
    end
    for i = #hashes, 1, -1 do
      assert(rewind:seek(hashes[i][1]))
      assert.equal(hashes[i][2], game.world:hash())
    end
  end)
end)
