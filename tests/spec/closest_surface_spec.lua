local Platformer = require "spec.support.platformer"
local course = require "spec.support.course"
local skitter = require "skitter"

local vec = skitter.vec

local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

-- Each box is a pair of corners.
local function closest_of(boxes, point)
  local best
  for _, box in ipairs(boxes) do
    local min, max = vec(box[1]), vec(box[2])
    local x, y = clamp(point.x, min.x, max.x), clamp(point.y, min.y, max.y)
    local on_box = vec(x, y, clamp(point.z, min.z, max.z))
    if not best or on_box:distance(point) < best:distance(point) then
      best = on_box
    end
  end
  return best
end

-- Tries points that are spread evenly over a box from the origin to `size`.
local function compare(world, boxes, size, slack)
  local tried = 0
  for i = 1, 300 do
    local point = vec(i * 0.8192 % 1 * size[1], i * 0.671 % 1 * size[2], i * 0.5497 % 1 * size[3])
    local wanted = closest_of(boxes, point)
    local distance = wanted:distance(point)
    if distance > 20 * slack then
      local hit = world:closest_surface(point)
      assert.near(distance, hit.distance, slack)
      assert.near(0, closest_of(boxes, hit.position):distance(hit.position), slack)
      assert.near(0, (hit.position + hit.normal * distance):distance(point), 2 * slack)
      assert.is_nil(world:closest_surface(point, { within = distance - 10 * slack }))
      assert.truthy(world:closest_surface(point, { within = distance + 10 * slack }))
      tried = tried + 1
    end
  end
  assert.is_true(tried > 150)
end

describe("world:closest_surface", function()
  for _, space in ipairs { { up = "y", units_per_metre = 1 }, { up = "z", units_per_metre = 4 } } do
    it("agrees with boxes, an obstacle and a moved piece, with up as " .. space.up, function()
      local boxes = { { { 0, 0, 0 }, { 20, 1, 20 } }, { { 4, 1, 4 }, { 6, 9, 7 } } }
      local level, part = skitter.level(space), skitter.level(space)
      for _, box in ipairs(boxes) do
        level:add_box { min = box[1], max = box[2] }
      end
      part:add_box { min = { 0, 0, 0 }, max = { 3, 2, 1 } }
      local world = skitter.world { level = level }
      world:add_obstacle { min = { 12, 3, 2 }, max = { 15, 6, 5 } }
      world:add_piece(part, { position = { 10, 5, 10 } }):move { 1, 1, 4 }
      boxes[3], boxes[4] = { { 12, 3, 2 }, { 15, 6, 5 } }, { { 11, 6, 14 }, { 14, 8, 15 } }
      compare(world, boxes, { 22, 12, 22 }, 1e-3)
    end)
  end

  local ROWS = {
    "....................",
    "..##................",
    "..#.......^^........",
    "....................",
    "..............==H...",
    "....................",
    "....................",
    "....................",
    "....................",
    "......###...........",
  }
  local VIEWS = { top = { cell = 16, pits = "^" }, side = Platformer.OPTIONS }
  for view, options in pairs(VIEWS) do
    it("finds only walls and obstacles, in the view: " .. view, function()
      local boxes = { { { 250, 100, 0 }, { 280, 130, 0 } } }
      for y, row in ipairs(ROWS) do
        for x in row:gmatch "()#" do
          boxes[#boxes + 1] = { { 16 * x - 16, 16 * y - 16, 0 }, { 16 * x, 16 * y, 0 } }
        end
      end
      local world = skitter.world { level = skitter.grid_level(ROWS, options) }
      world:add_obstacle { min = { 250, 100 }, max = { 280, 130 } }
      compare(world, boxes, { 320, 160, 0 }, 0.01)

      local sunk = world:closest_surface { 120, 146 }
      assert.near(0, sunk.position:distance { 120, 144, 0 }, 0.01)
      assert.near(-1, sunk.normal.y, 1e-4)

      world:set_tile({ 200, 24 }, "wall")
      assert.near(5, world:closest_surface({ 187, 24 }).distance, 0.01)
    end)
  end

  it("finds the walls of a piece that is seen from above", function()
    local world = skitter.world { level = skitter.grid_level { "#...", "...." } }
    world:add_piece(skitter.grid_level { "...", "..#" }, { position = { 10, 0 } })
    local hit = world:closest_surface { 10.5, 1.5 }
    assert.near(0, hit.position:distance { 12, 1.5, 0 }, 1e-3)
  end)

  it("keeps to its layers", function()
    local level = skitter.level()
    level:add_box { min = { -5, -1, -5 }, max = { 5, 0, 5 } }
    level:add_box { min = { 3, 0, -5 }, max = { 4, 4, 5 }, layer = "glass" }
    local world = skitter.world { level = level }
    assert.near(1, world:closest_surface({ 0, 1, 0 }).distance, 1e-5)
    assert.near(3, world:closest_surface({ 0, 1, 0 }, { layers = "glass" }).distance, 1e-5)
  end)

  it("leads out of the floor from on it and from in it", function()
    local world = course.world { { -5, -1, -5, 5, 0, 5 } }
    assert.near(1, world:closest_surface({ 1, 0, 2 }).normal.y, 1e-5)
    assert.near(1, world:closest_surface({ 1, -0.1, 2 }).normal.y, 1e-5)
  end)

  it("finds nothing in empty space, and refuses a negative reach", function()
    local world = skitter.world()
    assert.is_nil(world:closest_surface { 0, 0, 0 })
    assert.error_matches(function()
      world:closest_surface({ 0, 0, 0 }, { within = -1 })
    end, "within")
  end)
end)
