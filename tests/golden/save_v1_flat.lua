-- How the save_v1_flat_*.bin files were made, by the release that wrote format 1, and what every
-- later release must find in them. They are of 2D levels, and never change.
local skitter = require "skitter"

local golden = {}

local ROWS = {
  "############",
  "#....~~....#",
  "#.##.~~.#..#",
  "#.##....##.#",
  "#..........#",
  "############",
}

local function outline(...)
  local numbers, points = { ... }, {}
  for i = 1, #numbers, 2 do
    points[#points + 1] = { x = numbers[i], y = numbers[i + 1] }
  end
  return points
end

-- Cells in two chunks, taller tiles among them, and every form of object. `x` is a column.
local function tiled(x, variant)
  local function chunk(column, data)
    return { x = x + column, y = 0, width = 6, height = 6, data = {}, cells = data }
  end
  local chunks = {
    chunk(0, { [5] = 1, [6] = 1, [11] = 1, [12] = 1, [33] = 2 }),
    chunk(6, { [1] = 1, [7] = 1, [36] = 1 }),
  }
  for _, each in ipairs(chunks) do
    for i = 1, 36 do
      each.data[i] = each.cells[i] or 0
    end
  end
  local left = 16 * x
  local map = {
    orientation = "orthogonal",
    infinite = true,
    width = 12,
    height = 6,
    tilewidth = 16,
    tileheight = 16,
    tilesets = {
      { name = "low", firstgid = 1, tilecount = 1, tilewidth = 16, tileheight = 16 },
      { name = "tall", firstgid = 2, tilecount = 1, tilewidth = 16, tileheight = 20 },
    },
    layers = {
      { type = "tilelayer", name = "Walls", chunks = chunks },
      {
        type = "objectgroup",
        name = "Rocks",
        objects = {
          { id = 1, x = left + 130 + variant, y = 5, width = 20, height = 7, rotation = 30 },
          { id = 2, x = left + 4, y = 70, width = 17, height = 11, shape = "ellipse" },
          { id = 3, x = left + 100, y = 76, polygon = outline(0, 0, 30, 15, 30, 0, 12, 7, 0, 17) },
          { id = 4, x = left + 160, y = 2, polyline = outline(0, 0, 9, 11, 25, 12) },
        },
      },
      {
        type = "objectgroup",
        name = "Pits",
        objects = {
          { id = 5, x = left + 30, y = 2, polygon = outline(0, 0, 25, 0, 25, 20, 14, 6, 0, 20) },
        },
      },
    },
  }
  return assert(skitter.tiled_level(map, { walls = { "Walls", "Rocks" }, pits = "Pits" }))
end

-- Each level is another map when `variant` is 1.
golden.SCENES = {
  grid = {
    x = 0,
    level = function(variant)
      local level = skitter.grid_level(ROWS, { cell = 16, pits = variant == 0 and "~" or "" })
      return level:add_box { min = { 163, 17 }, max = { 170, 22 }, layer = "glass" }
    end,
  },
  tiled = {
    x = 0,
    level = function(variant)
      return tiled(0, variant)
    end,
  },
  far = {
    x = 16 * 3000,
    level = function(variant)
      return tiled(3000, variant)
    end,
  },
}

local function goal_of(scene)
  return skitter.vec(scene.x + 168, 56, 0)
end

function golden.make(scene)
  local world = skitter.world { level = scene.level(0), seed = 5 }
  assert(world:spawn(nil, { position = { scene.x + 24, 56 } })):go_to(goal_of(scene))
  local crawler = assert(
    world:spawn(
      nil,
      { position = { scene.x + 24, 40 }, body = { crawl = true, radius = 4, height = 8 } }
    )
  )
  crawler:go_to { scene.x + 72, 40 }
  world:step(20)
  return world:save()
end

function golden.check(scene, world, assert)
  local walker, crawler = world:agents()[1], world:agents()[2]
  assert.near(scene.x + 24, walker:position().x, 24)
  assert.equal("moving", walker:move_status())
  world:step(600)
  assert.near(0, (walker:position() - goal_of(scene)):length(), 4)
  assert.near(0, (crawler:position() - { scene.x + 72, 40, 0 }):length(), 4)
end

return golden
