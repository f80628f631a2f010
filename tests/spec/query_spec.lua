-- world:query, claims, and routes that keep out of view.
local Folder = require "spec.support.folder"
local Rewind = require "skitter.rewind"
local real_levels = require "spec.support.real_levels"
local seeds = require "spec.support.seeds"
local side = require "spec.support.side"
local skitter = require "skitter"
local testing = require "skitter.testing"

local ALL_ROUND = { fov = 360, range = math.huge }
local UP = skitter.vec(0, 1, 0)

local function box(x0, z0, x1, z1, height, bottom)
  return { min = { x0, bottom or 0, z0 }, max = { x1, height or 3, z1 } }
end

local function verdicts(agent)
  local counts = {}
  for _, candidate in ipairs(agent:last_query()) do
    counts[candidate.verdict] = (counts[candidate.verdict] or 0) + 1
  end
  return counts
end

describe("a query", function()
  it("finds cover where the whole body lies in a wall's shadow", function()
    local arena = testing.arena { player = { -10, 0, 0 }, boxes = { box(0, -2, 1, 2) } }
    local me = arena:spawn(nil, { position = { -3, 0, 4 } })
    local spots = arena.world:query { around = me, hidden_from = arena.player, count = math.huge }
    assert.is_true(#spots > 5)
    for i, spot in ipairs(spots) do
      -- The shadow's edges pass through (0, 2) and (0, -2).
      local x, z = spot.position.x + 10, math.abs(spot.position.z)
      assert.is_true(x > 10 and (0.2 * x - z) / math.sqrt(1.04) >= 0.37)
      assert.are.equal("floor", spot.surface)
      assert.are.equal(UP, spot.normal)
      assert.is_true(i == 1 or spot.score <= spots[i - 1].score)
    end
    assert.are.same({}, arena.world:query { around = me, radius = 2, hidden_from = arena.player })
  end)

  it("hides a body behind a low wall only if it crouches", function()
    local arena = testing.arena { player = { -10, 0, 0 }, boxes = { box(0, -4, 0.5, 4, 1.2) } }
    local function cover(options)
      options.around, options.radius, options.hidden_from = { 1, 0, 0 }, 2, arena.player
      return arena.world:query(options)[1]
    end
    assert.is_nil(cover {})
    assert.is_true(cover({ body = { crouch = 0.9 } }).crouch)
    assert.is_nil(cover({ height = 0.9 }).crouch)
  end)

  it("takes a point on the ground for where someone stands, and any other for an eye", function()
    local world = testing.arena({ boxes = { box(0, -4, 0.5, 4, 1.2) } }).world
    local function is_hidden(from)
      return world:query({ points = { { 3, 0, 0 } }, hidden_from = from })[1] ~= nil
    end
    assert.is_false(is_hidden { -1, 0, 0 })
    assert.is_true(is_hidden { -1, 0.3, 0 })
  end)

  it("measures nearness by route, and ranks last what no route leads to", function()
    local world = testing.arena({ boxes = { box(1, -12, 2, 12), box(-6, -1, -3, 1, 2.5) } }).world
    local points = { { 3, 0, 0 }, { -4.5, 2.5, 0 }, { 0, 0, 8 }, { 90, 0, 0 } }
    local query = { points = points, prefer = { near = { 0, 0, 0 } }, count = 4 }
    local function order()
      local list = {}
      for i, spot in ipairs(world:query(query)) do
        list[i] = spot.index
      end
      return list
    end
    assert.are.same({ 3, 1, 2 }, order())
    query.reachable_from = { 0, 0, 0 }
    assert.are.same({ 3, 1 }, order())
  end)

  it("prefers what is far, behind and above, and weighs them", function()
    local arena = testing.arena { player = { 0, 0, 0 }, boxes = { box(3, 3, 7, 7, 2) } }
    local world, player = arena.world, arena.player
    local function best(prefer, weights)
      local spots = world:query { around = player, radius = 8, prefer = prefer, weights = weights }
      return spots[1].position
    end
    assert.is_true(best({ far_from = { 5, 0, 0 } }).x < -7)
    assert.near(2, best({ above = player }).y, 0.01)
    assert.is_true(best({ behind = player }):normalized().x < -0.98)
    player:set_position({ 0, 0, 0 }, { 0, 0, 2 })
    assert.is_true(best({ behind = player }):normalized().z < -0.98)
    player:set_position({ 0, 0, 0 }, { 0, 0, 2 }, { -1, 0, 0 })
    assert.is_true(best({ behind = player }):normalized().x > 0.98)
    local both = { behind = player, near = { -6, 0, 0 } }
    assert.is_true(best(both, { behind = 0.01 }).x < -5)
    assert.is_true(best(both, { near = 0.01 }).x > 0)
  end)

  it("adds a designer's own term, which may reject a spot or query again", function()
    local arena = testing.arena()
    local world, me = arena.world, arena:spawn()
    local spots = world:query {
      around = me,
      distance = { from = me, max = 6 },
      score = function(spot)
        assert.is_true(spot.position:length() <= 6)
        assert.are.equal(1, #world:query { points = { spot.position } })
        return spot.position.x < 3 and spot.position.x
      end,
    }
    assert.near(1.875, spots[1].position.x, 1e-3)
    assert.near(1.875, spots[1].score, 1e-3)
    assert.is_true(verdicts(me).rejected > 5 and verdicts(me).too_far > 50)
  end)

  it("finds ceilings and walls, inside the level and on its own side of a door", function()
    local boxes =
      { box(-10, -10, 10, 10, 5, 4), box(-0.2, -10, 0.2, -1, 4), box(-0.2, 1, 0.2, 10, 4) }
    boxes[4], boxes[5] = box(-11, -11, 11, -9.9, 5), box(-11, 9.9, 11, 11, 5)
    boxes[6], boxes[7] = box(-11, -11, -9.9, 11, 5), box(9.9, -11, 11, 11, 5)
    local arena = testing.arena { size = 20, boxes = boxes, player = { -5, 0, 5 } }
    local world, me =
      arena.world, arena:spawn(nil, { position = { -5, 0, 0 }, body = { crawl = true } })
    local query =
      { around = me, radius = 12, surface = "ceiling", reachable_from = me, count = 999 }
    local function farthest()
      local most = -math.huge
      for _, spot in ipairs(world:query(query)) do
        assert.are.equal("ceiling", spot.surface)
        assert.near(4, spot.position.y, 0.01)
        assert.near(-1, spot.normal.y, 0.5)
        most = math.max(most, spot.position.x)
      end
      return most
    end
    assert.is_true(farthest() > 3)
    world:add_obstacle { min = { -0.3, -0.1, -1.1 }, max = { 0.3, 4.1, 1.1 } }
    assert.is_true(farthest() < 0 and farthest() > -4)
    local overhead =
      world:query { surface = "ceiling", body = me, prefer = { above = arena.player } }
    assert.is_true(overhead[1].position:distance { -5, 4, 5 } < 1.5)
    assert.are.equal("wall", world:query({ around = me, surface = "wall" })[1].surface)
  end)

  it("works from above, in pixels", function()
    local rows =
      { "###########", "#.........#", "#....#....#", "#....#....#", "#.........#", "###########" }
    local world = skitter.world { level = skitter.grid_level(rows, { cell = 32 }) }
    local player, me =
      world:add_target { position = { 48, 96 } }, world:spawn(nil, { position = { 112, 48 } })
    local spot = world:query({ around = me, hidden_from = player, prefer = { near = me } })[1]
    assert.is_true(spot.position.x > 192 and spot.position.x < 240 and spot.position.z == 0)
    assert.are.same({}, world:query { around = me, surface = "ceiling" })
    assert.are.same({}, skitter.world():query { around = { 0, 0, 0 } })
  end)

  it("works from the side, where a drop leads one way", function()
    local arena, at = side.stage {
      "################",
      "#              #",
      "# a            #",
      "####           #",
      "#         #    #",
      "#     p   # b  #",
      "################",
    }
    local world, body = arena.world, side.body { drop = 64 }
    local function reached(from)
      local spots =
        world:query { points = { at.a, at.p, at.b }, body = body, reachable_from = from, count = 3 }
      return #spots
    end
    assert.are.same({ 2, 1, 1 }, { reached(at.a), reached(at.p), reached(at.b) })
    local player = world:add_target { position = at.p, height = 14, radius = 6 }
    local spot = world:query({ around = at.b, radius = 40, body = body, hidden_from = player })[1]
    assert.is_true(spot.position.x > 176 and spot.position.y == at.b.y)
    local crawler = side.body { crawl = true, height = 12 }
    spot = world:query({
      around = at.p,
      radius = 160,
      body = crawler,
      surface = "ceiling",
      prefer = { above = player },
    })[1]
    assert.near(16, spot.position.y, 0.1)
    assert.near(at.p.x, spot.position.x, 20)
  end)

  it("refuses misuse", function()
    local world = testing.arena().world
    for message, query in pairs {
      ["needs around"] = {},
      ["did you mean 'hidden_from'"] = { around = UP, hiden_from = UP },
      ["distance needs from"] = { around = UP, distance = { min = 2 } },
      ["distance.max"] = { around = UP, distance = { from = UP, min = 2, max = 1 } },
      ["has no back"] = { around = UP, prefer = { behind = UP } },
      ["spacing"] = { around = UP, spacing = 0.01 },
      ["radius"] = { around = UP, radius = math.huge },
      ["count"] = { around = UP, count = 0 },
      ["array of points"] = { points = UP },
      ["what score gives"] = { around = UP, score = tostring },
    } do
      assert.error_matches(function()
        world:query(query)
      end, message, 1, true)
    end
  end)

  for _, entry in ipairs {
    { "recast/dungeon.obj", 1 },
    { "recast/nav_test.obj", 1 },
    { "pandora/pandora.obj", 1 / 8 },
    { "trenchfold/level.obj", 1 / 32 },
  } do
    it("agrees with brute force on " .. entry[1], function()
      local path = real_levels.find(entry[1], pending)
      local world = path
        and skitter.world { level = skitter.load_level(path, { scale = entry[2] }) }
      local found, worst = 0, 0
      for _ = 1, world and seeds(30) or 0 do
        local me = world:spawn(nil, { position = world:random_point() })
        local eye = world:spawn(nil, { position = world:random_point { near = me, radius = 10 } })
        local best = world:query({
          around = me,
          radius = 12,
          hidden_from = eye,
          reachable_from = me,
          prefer = { near = me },
        })[1]
        local candidates, probe, shortest = me:last_query(), world:add_target(), math.huge
        for _, candidate in ipairs(candidates) do
          probe:teleport(candidate.position)
          local route = world:find_path(me, probe)
          assert.are.equal(route == nil, candidate.verdict == "unreachable")
          if route and probe:hidden_from(eye) then
            assert.is_false(eye:can_see(probe, ALL_ROUND))
            shortest = math.min(shortest, route.length)
          end
        end
        assert.are.equal(shortest < math.huge, best ~= nil)
        if best then
          local length = world:find_path(me, best.position).length
          assert.near(length, 24 * (1 - best.score), 0.3 + 0.04 * length)
          found, worst = found + 1, math.max(worst, length - 1.03 * shortest)
        end
        for _, entity in ipairs { me, eye, probe } do
          entity:remove()
        end
      end
      assert.is_true(not world or found > 5)
      assert.is_true(worst < 0.1, worst)
    end)
  end
end)

describe("a claim", function()
  local SOURCE = [[
    local ai = require "skitter.ai"
    local hold = ai.state { name = "hold",
      enter = function(me) me:claim(me.world:query({ around = { 0, 0, 0 } })[1].position, 2) end,
      tick = function(me)
        assert(not me.memory.fails, "broken")
        return me.memory.ends and "success" or "running"
      end }
    return ai.behaviour { tree = ai.sequence { hold(), ai.wait(%d) } }]]
  local folder, arena, agents

  before_each(function()
    folder, arena, agents = Folder.new(), testing.arena { allow_errors = true }, {}
    local path = folder:write("holder.lua", SOURCE:format(100))
    for i = 1, 4 do
      agents[i] = arena:spawn(path, { position = { i, 0, 9 } })
    end
    arena.world:step()
  end)

  after_each(function()
    folder:remove()
  end)

  it("keeps others off, but not its owner", function()
    local claims = arena.world:claims()
    assert.are.equal(4, #claims)
    for i, claim in ipairs(claims) do
      assert.are.equal(agents[i], claim.agent)
      for k = 1, i - 1 do
        assert.is_true(claim.position:distance(claims[k].position) >= 2)
      end
      assert.are.equal(1, #arena.world:query { points = { claim.position }, body = claim.agent })
      assert.are.equal(0, #arena.world:query { points = { claim.position } })
      assert.are.equal(1, #arena.world:query { points = { claim.position }, ignore_claims = true })
    end
    assert.are.equal(1, #arena.world:claims { near = claims[1].position, radius = 1 })
  end)

  it("ends with its state, by success, an error or a removal", function()
    agents[1].memory.ends, agents[2].memory.fails = true, true
    agents[3]:remove()
    arena.world:step()
    assert.are.equal(1, #arena.world:claims())
    agents[4]:claim(nil)
    assert.are.same({}, arena.world:claims())
  end)

  it("survives a save, a rewind and a reload, and is hashed", function()
    local world = arena.world
    local rewind, save, hash, claims = Rewind.new(world), world:save(), world:hash(), world:claims()
    agents[1]:claim { 5, 0, 5 }
    assert.are_not.equal(hash, world:hash())
    world:step(30)
    local later = world:hash()
    world:step(30)
    assert(rewind:seek(world:time() - 0.5))
    assert.are.equal(later, world:hash())
    assert(world:restore(save))
    assert.are.equal(hash, world:hash())
    folder:write("holder.lua", SOURCE:format(50))
    assert(world:reload())
    world:step()
    assert.are.equal(claims[1].position, world:claims()[1].position)
    agents[1].memory.ends = true
    world:step()
    assert.are.equal(3, #world:claims())
  end)
end)

describe("avoid_view", function()
  local function seen_length(world, path, watcher, body)
    local probe, seen = world:add_target(body), 0
    for i = 2, #path do
      local from, to = path[i - 1].position, path[i].position
      for k = 1, 40 do
        probe:teleport(from + (to - from) * (k / 40))
        seen = seen + (watcher:can_see(probe, ALL_ROUND) and from:distance(to) / 40 or 0)
      end
    end
    probe:remove()
    return seen
  end

  -- The short way passes the mouth of a yard. The long way goes behind a screen.
  local YARD = { box(-12, 2, -2, 3), box(2, 2, 12, 3), box(-7, -5, 7, -4) }
  local FROM, TO = { -9, 0, 0 }, { 9, 0, 0 }

  for name, body in pairs { walker = {}, crawler = { crawl = true, height = 0.8 } } do
    it("takes a " .. name .. " the long way round", function()
      local arena = testing.arena { boxes = YARD }
      local world = arena.world
      local watcher = arena:spawn(nil, { position = { 0, 0, 8 }, facing = { 0, 0, -1 } })
      local size = { height = body.height }
      local covert = world:find_path(FROM, TO, { body = body, avoid_view = watcher })
      assert.is_true(
        seen_length(world, world:find_path(FROM, TO, { body = body }), watcher, size) > 4
      )
      assert.are.equal(0, seen_length(world, covert, watcher, size))
      assert.is_true(covert.length < 30)

      local me = arena:spawn(nil, { position = FROM, body = body })
      assert(me:go_to(TO, { avoid_view = watcher }))
      arena:run_until(function()
        assert.is_false(watcher:can_see(me, ALL_ROUND))
        return me:move_status() == "arrived"
      end, 20)
    end)
  end

  it("plans again as the watcher moves or goes, and is saved", function()
    local arena = testing.arena { boxes = YARD, player = { 0, 0, 19 } }
    local world, me =
      arena.world, arena:spawn(nil, { position = { -17, 0, 0 }, body = { speed = 0.5 } })
    arena.player:teleport { 0, 0, -19 }
    assert(me:go_to(TO, { avoid_view = arena.player }))
    local function goes_behind_screen()
      arena:run(0.7)
      for _, waypoint in ipairs(me:path()) do
        if waypoint.position.z < -5 then
          return true
        end
      end
      return false
    end
    assert.is_false(goes_behind_screen())
    local save = world:save()
    local function move_player()
      arena.player:set_position({ 0, 0, 8 }, { 0, 0, 0 }, { 0, 0, -1 })
      assert.is_true(goes_behind_screen())
      return world:hash()
    end
    local hash = move_player()
    assert(world:restore(save))
    assert.are.equal(hash, move_player())
    arena.player:remove()
    assert.is_false(goes_behind_screen())
    assert.error_matches(function()
      me:go_to(TO, { avoid_view = me })
    end, "its own view")
  end)

  it("takes the lower gallery in a side view", function()
    local arena, at = side.stage {
      "####################",
      "#        w         #",
      "#        #         #",
      "#                  #",
      "# a              b #",
      "### ############ ###",
      "#                  #",
      "####################",
    }
    local world, body =
      arena.world,
      side.body { drop = 64, jump = { height = 40, distance = 40, air_control = true } }
    local watcher = arena:spawn(nil, {
      position = { 152, 64 },
      body = side.body { driver = "fixed" },
      senses = { sight = { fov = 360, range = 400 } },
    })
    local function lowest(options)
      local y = 0
      for _, waypoint in ipairs(world:find_path(at.a, at.b, options)) do
        y = math.max(y, waypoint.position.y)
      end
      return y
    end
    assert.near(80, lowest { body = body }, 0.1)
    assert.near(112, lowest { body = body, avoid_view = watcher }, 0.1)
  end)

  it("never shows more than the plain route does, on a real level", function()
    local path = real_levels.find("recast/dungeon.obj", pending)
    local world = path and skitter.world { level = skitter.load_level(path) }
    local plain_total, covert_total = 0, 0
    for _ = 1, world and seeds(40) or 0 do
      local from = world:random_point()
      local to, post =
        world:random_point { near = from, radius = 25 },
        world:random_point { near = from, radius = 15 }
      local watcher =
        world:spawn(nil, { position = post, senses = { sight = { fov = 360, range = 99 } } })
      local covert = world:find_path(from, to, { avoid_view = watcher })
      for i = 2, #covert do
        local a, b = covert[i - 1].position, covert[i].position
        assert.near(a:distance(b), world:find_path(a, b).length, 0.05)
      end
      assert.is_true(covert[#covert].position:distance(to) < 0.01)
      local plain, seen =
        seen_length(world, world:find_path(from, to), watcher), seen_length(world, covert, watcher)
      assert.is_true(seen <= plain + 1.5)
      plain_total, covert_total = plain_total + plain, covert_total + seen
      watcher:remove()
    end
    assert.is_true(covert_total <= 0.95 * plain_total, covert_total / plain_total)
  end)
end)
