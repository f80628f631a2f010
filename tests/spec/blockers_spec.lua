-- Routes round what the mesh does not have: fixed agents, and obstacles on the move.
local course = require "spec.support.course"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"

local RADIUS = 0.4

local function level_of(boxes)
  local level = skitter.level()
  for _, box in ipairs(boxes) do
    level:add_box { min = { box[1], box[2], box[3] }, max = { box[4], box[5], box[6] } }
  end
  return level
end

-- A wall along x = 0, with doorways at z = 0 and z = 9.
local function two_doors(width, thickness)
  local half, side = width / 2, thickness / 2
  return level_of {
    { -14, -1, -5, 14, 0, 14 },
    { -side, 0, -5, side, 9, -half },
    { -side, 0, half, side, 9, 9 - half },
    { -side, 0, 9 + half, side, 9, 14 },
  }
end

local DOORS = two_doors(1.4, 0.4)
local FIELD = level_of { { -12, -1, -12, 12, 0, 12 } }

local function add_fixed_agent(world, position, radius)
  local body = { driver = "fixed", radius = radius }
  return assert(world:spawn(nil, { position = position, body = body }))
end

local function set_out(world, from, to, body)
  local agent = assert(world:spawn(nil, { position = from, body = body }))
  assert(agent:go_to(to))
  return agent
end

-- Where the agent crosses x = 0, on a trip that must arrive.
local function crossing(agent, each_step)
  local z
  local status = course.travel(agent, 40, function()
    z = z or (agent:position().x > 0 and agent:position().z)
    return each_step and each_step()
  end)
  assert.equal("arrived", status)
  return z
end

local function distance_from_path(path, point)
  local least = math.huge
  for i = 2, #path do
    local from, leg = path[i - 1].position, path[i].position - path[i - 1].position
    local share = math.max(0, math.min(1, (point - from):dot(leg) / math.max(leg:dot(leg), 1e-9)))
    least = math.min(least, point:distance(from + leg * share))
  end
  return least
end

describe("a fixed agent in one of two doorways", function()
  it("sends routes and agents through the other", function()
    for _, shape in ipairs { { 1.4, 0.4 }, { 2, 0.1 }, { 1.2, 8 } } do
      local world = skitter.world { level = two_doors(shape[1], shape[2]) }
      add_fixed_agent(world, { 0, 0, 0 })
      local side, near_jamb = shape[2] / 2 + RADIUS, 9 - shape[1] / 2 + RADIUS
      local shortest = 2 * (side + math.sqrt((8 - side) ^ 2 + near_jamb ^ 2))
      assert.near(shortest, world:find_path({ -8, 0, 0 }, { 8, 0, 0 }).length, 0.6)
      assert.near(9, crossing(set_out(world, { -8, 0, 0 }, { 8, 0, 0 })), 1)
    end
  end)

  it("does so for bodies that leap or crawl", function()
    local crawler = { radius = 0.4, height = 0.8, crawl = true }
    for _, crawl in ipairs { false, { mode = "lift" }, true } do
      local world = skitter.world { level = DOORS }
      add_fixed_agent(world, { 0, 0, 0 })
      local body = crawl and crawler or course.ATHLETE
      local agent = assert(world:spawn(nil, { position = { -8, 0, 0 }, body = body }))
      assert(agent:go_to({ 8, 0, 0 }, { crawl = crawl }))
      crossing(agent, function()
        local x, y, z = agent:xyz()
        assert.is_true(x * x + z * z > 0.75 ^ 2 or y > 1.4)
      end)
    end
  end)

  it("turns back an agent that is under way, and lets it through once it has gone", function()
    local world = skitter.world { level = DOORS }
    local agent = set_out(world, { -12, 0, 0 }, { 8, 0, 0 })
    world:step(30)
    local fixed = add_fixed_agent(world, { 0, 0, 0 })
    world:step(15)
    assert.is_true(distance_from_path(agent:path(), skitter.vec(0, 0, 9)) < 1)
    fixed:remove()
    assert.near(0, crossing(agent), 1)
  end)

  it("does so for a goal group that shares a search, and alike after a restore", function()
    local world = skitter.world { level = DOORS }
    add_fixed_agent(world, { 0, 0, 0 })
    local group = {}
    for i = 0, 23 do
      group[i + 1] = set_out(world, { -13 + i % 6, 0, math.floor(i / 6) - 2 }, { 10, 0, 0 })
    end
    world:step(60)
    local copy = skitter.world { level = DOORS }
    assert(copy:restore(world:save()))
    world:step(45 * 60)
    copy:step(45 * 60)
    assert.equal(world:hash(), copy:hash())
    for _, agent in ipairs(group) do
      assert.is_true(agent:move_status() == "arrived" and agent:position().x > 0)
    end
  end)

  it("is no bar overhead, nor to going up to it", function()
    local world = skitter.world { level = DOORS }
    local fixed = add_fixed_agent(world, { 0, 2, 0 })
    assert.near(16, world:find_path({ -8, 0, 0 }, { 8, 0, 0 }).length, 0.01)
    fixed:teleport { 0, 0, 0 }
    assert.near(8, world:find_path({ -8, 0, 0 }, fixed).length, 0.01)
  end)
end)

describe("a fixed agent on a landing", function()
  it("has a leaper land beside it", function()
    local world = course.gap(2)
    add_fixed_agent(world, { 2.5, 0, 0 }, 0.8)
    local agent = set_out(world, { -5, 0, 0 }, { 8, 0, 0 }, course.ATHLETE)
    assert.is_true(math.abs(crossing(agent)) > 0.5)
  end)
end)

describe("a field of fixed agents", function()
  local CELL = 0.2

  -- Floods a grid, with some room to spare.
  local function has_way(fixed_agents)
    local seen, open = {}, { { -50, 0 } }
    while open[1] do
      local cell = table.remove(open)
      local x, z = cell[1], cell[2]
      local is_free = not seen[x * 1000 + z] and math.abs(x) <= 55 and math.abs(z) <= 55
      seen[x * 1000 + z] = true
      for _, fixed in ipairs(is_free and fixed_agents or {}) do
        local dx, dz = x * CELL - fixed.x, z * CELL - fixed.z
        is_free = is_free and math.sqrt(dx * dx + dz * dz) > 1.1 * (fixed.radius + RADIUS) + 0.1
      end
      if is_free and x == 50 and z == 0 then
        return true
      end
      for _, way in ipairs(is_free and { { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 0 } } or {}) do
        open[#open + 1] = { x + way[1], z + way[2] }
      end
    end
  end

  it("is crossed wherever a flood finds a way", function()
    local crossed = 0
    for seed = 1, seeds(12) do
      local world, fixed_agents = skitter.world { level = FIELD, seed = seed }, {}
      for i = 1, 40 do
        local place, radius = world:random_point(), 0.3 + i % 4 * 0.25
        fixed_agents[i] = { x = place.x / 2, z = place.z, radius = radius }
        add_fixed_agent(world, { place.x / 2, 0, place.z }, radius)
      end
      if has_way(fixed_agents) then
        local path = world:find_path({ -10, 0, 0 }, { 10, 0, 0 })
        for _, fixed in ipairs(fixed_agents) do
          local gap = distance_from_path(path, skitter.vec(fixed.x, 0, fixed.z)) - fixed.radius
          assert(gap > RADIUS - 0.01, "the path touches one, on seed " .. seed)
        end
        local agent = set_out(world, { -10, 0, 0 }, { 10, 0, 0 })
        local status = course.travel(agent, path.length / 3 * 1.5 + 1)
        assert.equal("arrived", status, "seed " .. seed)
        crossed = crossed + 1
      end
    end
    assert.is_true(crossed > seeds(12) / 2)
  end)
end)

describe("an obstacle that never rests", function()
  it("is walked round, whichever way it drifts", function()
    for _, half in ipairs { { 0.5, 0.5 }, { 0.2, 5 }, { 3, 3 } } do
      for _, speed in ipairs { 0.02, 0.3, 1 } do
        for _, way in ipairs { { -1, 0, 0 }, { 0, 0, 1 }, { 0.3, 0, -0.7 } } do
          local world = skitter.world { level = FIELD }
          world:step()
          local min, max = { -half[1], 0, -half[2] }, { half[1], 2, half[2] }
          local obstacle = world:add_obstacle { min = min, max = max }
          local agent = set_out(world, { -9, 0, 0 }, { 10, 0, 0 })
          crossing(agent, function()
            obstacle:move(skitter.vec(way) * (speed / 60))
          end)
          assert.is_true(world:time() < 11, world:time())
        end
      end
    end
  end)

  it("in one of two doorways sends an agent through the other", function()
    local world = skitter.world { level = DOORS }
    world:step()
    local obstacle = world:add_obstacle { min = { -1, 0, -1.5 }, max = { -0.3, 2, 1 } }
    local z = crossing(set_out(world, { -8, 0, 0 }, { 8, 0, 0 }), function()
      obstacle:move { 0, 0, 0.001 }
    end)
    assert.near(9, z, 1)
  end)

  it("is waited for where there is no other way", function()
    local world = course.world { { -10, -1, -1, 10, 0, 1 } }
    world:step()
    local obstacle = world:add_obstacle { min = { -0.5, 0, -3 }, max = { 0.5, 2, 1.5 } }
    obstacle:move { 0, 0, 0.01 }
    crossing(set_out(world, { -4, 0, 0 }, { 8, 0, 0 }), function()
      obstacle:move { 0, 0, 0.2 / 60 }
    end)
  end)
end)
