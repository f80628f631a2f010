-- Goals that cannot be stood on. The right places are worked out on paper.
local ai = require "skitter.ai"
local course = require "spec.support.course"
local skitter = require "skitter"
local testing = require "skitter.testing"

local RADIUS = 0.4
local CRAWLER = { radius = 0.25, height = 0.5, crawl = true }
local ALL_SEEING = { sight = { range = 50, fov = 360 } }

local levels = {}

local function level_of(name, boxes)
  if not levels[name] then
    levels[name] = skitter.level()
    for _, box in ipairs(boxes) do
      levels[name]:add_box { min = { box[1], box[2], box[3] }, max = { box[4], box[5], box[6] } }
    end
  end
  return levels[name]
end

-- The banks are at x = 0 and x = 3.
local function moat()
  return level_of("moat", { { -12, -1, -8, 0, 0, 8 }, { 3, -1, -8, 12, 0, 8 } })
end

local function crate(width, height)
  local half = width / 2
  local boxes = { { -10, -1, -4, 4, 0, 4 }, { -half, 0, -half, half, height, half } }
  return level_of(("crate %g %g"):format(width, height), boxes)
end

local function hunter(arena, tree, options)
  local behaviour = ai.behaviour { senses = ALL_SEEING, tree = tree }
  return arena:spawn(behaviour, options or { position = { -8, 0, 0 } })
end

local function faces(agent, point)
  local way = (skitter.vec(point) - agent:position()):flat(agent:up()):normalized()
  return agent:facing():dot(way) > 0.98
end

describe("ai.chase", function()
  it("comes up to a crate, and catches a target that is near enough on top", function()
    local arena = testing.arena { level = crate(1.2, 0.6), player = { 0, 0.6, 0 } }
    local agent = hunter(arena, ai.chase)
    assert.equal("success", (arena:run_until_end(agent, "chase", 4)))
    assert.is_true(agent:distance_to(arena.player) <= 1.5)
    assert.near(0, agent:position().y, 0.01)
  end)

  it("waits on its own side of a crate that is too large, until the target comes down", function()
    for _, size in ipairs { { 3, 0.8 }, { 0.6, 1.6 }, { 2, 1.2 } } do
      local width, height = size[1], size[2]
      local arena = testing.arena { level = crate(width, height), player = { 0, height, 0 } }
      local agent = hunter(arena, ai.chase)
      arena:run(7)
      assert.same({ "chase" }, arena:states(agent))
      arena:expect_near(agent, { -width / 2 - RADIUS, 0, 0 }, 0.3)
      assert.is_true(faces(agent, arena.player))
      arena.player:set_position { -6, 0, 3 }
      assert.equal("success", (arena:run_until_end(agent, "chase", 3)))
    end
  end)

  it("runs on at a target that is in the air", function()
    for _, height in ipairs { 1, 3, 12 } do
      local arena = testing.arena { level = moat(), player = { -2, height, 0 } }
      local agent = hunter(arena, ai.chase { within = 0.9 })
      arena:run(4)
      assert.same({ "chase" }, arena:states(agent))
      arena:expect_near(agent, { -2, 0, 0 }, 0.2)
    end
  end)

  it("walks to the bank of a moat, and succeeds if that is within range", function()
    local arena = testing.arena { level = moat(), player = { 5, 0, 0 } }
    local agent = hunter(arena, ai.chase { within = 6 })
    assert.equal("success", (arena:run_until_end(agent, "chase", 4)))
    assert.is_true(agent:distance_to(arena.player) <= 6)
  end)

  for name, body in pairs { walker = {}, crawler = CRAWLER } do
    it("keeps a " .. name .. " abreast of a target across a moat, and facing it", function()
      local arena = testing.arena { level = moat(), player = { 5, 0, 0 } }
      local agent = hunter(arena, ai.chase, { position = { -8, 0, 4 }, body = body })
      for _, z in ipairs { 0, 1, -6 } do
        arena.player:set_position { 5, 0, z }
        arena:run(5)
        arena:expect_near(agent, { -0.3, 0, z }, 0.5)
        assert.is_true(faces(agent, arena.player))
        assert.is_true(agent:velocity():length() < 0.01)
      end
      assert.same({ "chase" }, arena:states(agent))
    end)
  end

  it("brings a crowd to rest at the bank", function()
    local arena = testing.arena { level = moat(), player = { 5, 0, 0 } }
    for i = 0, 19 do
      hunter(arena, ai.chase, { position = { -10 + i % 4, 0, math.floor(i / 4) - 2 } })
    end
    arena:run(15)
    for _, agent in ipairs(arena.world:agents()) do
      assert.same({ "chase" }, arena:states(agent))
      assert.is_true(agent:position().x > -5 and agent:velocity():length() < 0.05)
      assert.is_true(faces(agent, arena.player))
    end
  end)

  for name, body in pairs { walker = {}, crawler = CRAWLER } do
    it("takes a " .. name .. " across as soon as there is a bridge", function()
      local arena = testing.arena { level = moat(), player = { 5, 0, 0 } }
      local agent = hunter(arena, ai.chase, { position = { -8, 0, 0 }, body = body })
      arena:run(5)
      arena.world:add_obstacle { min = { -1, -1, 3 }, max = { 4, 0, 6 } }
      assert.equal("success", (arena:run_until_end(agent, "chase", 6)))
    end)
  end
end)

describe("the other stock states", function()
  it("search at the bank for what is across a moat", function()
    local arena = testing.arena { level = moat() }
    local agent = hunter(arena, ai.search { around = { 5, 0, 2 }, duration = 20 })
    arena:run_until(function()
      return agent:distance_to { -RADIUS, 0, 2 } < 0.2
    end, 4)
  end)

  it("crawl to the bank, and succeed only within range", function()
    for within, expected in pairs { [6] = "success", [2] = "failure" } do
      local arena = testing.arena { level = moat() }
      local tree = ai.crawl { to = { 5, 0, 0 }, within = within }
      local agent = hunter(arena, tree, { position = { -8, 0, 0 }, body = CRAWLER })
      assert.equal(expected, (arena:run_until_end(agent, "crawl", 6)))
      assert.is_true(agent:position().x > -1.1)
    end
  end)
end)

describe("go_to", function()
  local function set_out(goal, options, body)
    local world = skitter.world { level = moat() }
    local agent = assert(world:spawn(nil, { position = { -8, 0, 0 }, body = body }))
    return agent, agent:go_to(goal, options)
  end

  for name, body in pairs { walker = {}, crawler = CRAWLER } do
    it("brings a " .. name .. " within stop_distance of what it cannot reach", function()
      for _, goal in ipairs { { 5, 0, 3 }, { 1.5, -4, 3 }, { -3, 5, 3 } } do
        local agent = set_out(goal, { stop_distance = 6 }, body)
        assert.equal("arrived", (course.travel(agent)))
        assert.near(6, agent:distance_to(goal), 0.3)
        assert.is_false(agent:falls_short())
      end
    end)

    it("takes a " .. name .. " as near as it can with closest", function()
      local agent = set_out({ 9, 0, 3 }, { closest = true }, body)
      agent.world:step(5)
      assert.is_true(agent:path().partial)
      assert.equal("arrived", (course.travel(agent)))
      assert.is_true(agent:distance_to { -0.25, 0, 3 } < 0.45)
      assert.is_true(agent:falls_short())
    end)
  end

  it("refuses a goal that nothing within stop_distance leads to", function()
    assert.equal("unreachable", select(3, set_out({ 5, 0, 0 }, { stop_distance = 5 })))
    assert.equal("unreachable", select(3, set_out { 5, 0, 0 }))
  end)

  it("goes the whole way with closest, once a way opens", function()
    local agent = set_out({ 9, 0, 0 }, { closest = true })
    agent.world:step(30)
    agent.world:add_link { from = { -1, 0, 5 }, to = { 4, 0, 5 } }
    assert.equal("arrived", (course.travel(agent)))
    assert.is_true(agent:distance_to { 9, 0, 0 } < 0.1)
    assert.is_false(agent:falls_short())
  end)

  it("carries a partial route through a save", function()
    local agent = set_out({ 9, 0, 3 }, { closest = true })
    agent.world:step(30)
    local copy = skitter.world { level = moat() }
    assert(copy:restore(agent.world:save()))
    agent.world:step(200)
    copy:step(200)
    assert.equal(agent.world:hash(), copy:hash())
    assert.is_true(copy:agents()[1]:falls_short())
  end)
end)

describe("find_path with closest", function()
  it("is whole where it can be", function()
    local world = skitter.world { level = moat() }
    local path = world:find_path({ -8, 0, 0 }, { -2, 0, 0 }, { closest = true })
    assert.is_nil(path.partial)
    assert.near(6, path.length, 0.01)
  end)

  it("ends at the nearest point of the bank", function()
    local world = skitter.world { level = moat() }
    for _, goal in ipairs { { 5, 0, 3 }, { 2.5, 0, -2 }, { 1.5, -9, 1 }, { 300, 40, 6 } } do
      for _, body in ipairs { {}, CRAWLER } do
        local path = assert(world:find_path({ -8, 0, 0 }, goal, { closest = true, body = body }))
        local last = path[#path].position
        assert.is_true(path.partial)
        assert.near(-0.25, last.x, 0.3)
        assert.near(goal[3], last.z, 0.3)
      end
    end
  end)

  it("ends at a shut gate", function()
    local world = skitter.world { level = moat() }
    world:add_area { min = { -4, -5, -9 }, max = { -3, 5, 9 }, blocked = true }
    for _, body in ipairs { {}, CRAWLER } do
      local path = world:find_path({ -8, 0, 0 }, { -1, 0, 2 }, { closest = true, body = body })
      assert.is_true(path.partial)
      assert.is_true(path[#path].position:distance { -4.4, 0, 2 } < 0.6)
    end
  end)
end)

describe("nearest", function()
  -- A pit from x = 0 to 3, with and without a way round its end.
  local joined = { { -12, -1, -8, 0, 0, 8 }, { 3, -1, -8, 12, 0, 8 }, { 0, -1, 6, 3, 0, 8 } }

  it("gives an agent its own side of a pit", function()
    for _, level in ipairs { moat(), level_of("pit", joined) } do
      local world = skitter.world { level = level }
      local west = assert(world:spawn(nil, { position = { -5, 0, 1 } }))
      local east = assert(world:spawn(nil, { position = { 8, 0, -3 } }))
      for x = 0.1, 2.9, 0.4 do
        assert.near(-RADIUS, world:nearest({ x, 0, 0 }, { body = west }).x, 0.15)
        assert.near(3 + RADIUS, world:nearest({ x, 0, 0 }, { body = east }).x, 0.15)
      end
      assert.near(3 + RADIUS, world:nearest({ 2.5, 0, 0 }).x, 0.15)
      assert.near(6, world:nearest({ 6, 0, 0 }, { body = west }).x, 0.01)
    end
  end)
end)
