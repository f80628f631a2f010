local Folder = require "spec.support.folder"
local skitter = require "skitter"
local tiled = require "spec.support.tiled"

local GOLDEN = "tests/golden/tiled/"
local YARD = { walls = { "Tiles", "Shapes", "Props", "Outer" }, tile_shapes = true }
local BOX = { x = 32, y = 32, width = 32, height = 32 }
local SOLID = { collidable = true }

local function read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read "*a"
  file:close()
  return bytes
end

local function refusal(map, options)
  local level, message = skitter.tiled_level(map, options)
  assert.is_nil(level)
  return message
end

local function has(text, part)
  assert(text:find(part, 1, true), ("%q lacks %q"):format(text, part))
end

-- The pixels of Tiled's own picture of a map that are over two pixels from any edge.
local function sure_pixels(name)
  local width, height, bits = read(GOLDEN .. name .. ".pbm"):match "^P4%s(%d+)%s(%d+)%s(.*)$"
  local function is_lit(x, y)
    local byte = bits:byte(y * math.ceil(width / 8) + math.floor(x / 8) + 1)
    return math.floor(byte / 2 ^ (7 - x % 8)) % 2 == 0
  end
  local function is_sure(x, y)
    for i = 0, 24 do
      if is_lit(x - 2 + i % 5, y - 2 + math.floor(i / 5)) ~= is_lit(x, y) then
        return false
      end
    end
    -- Tiled puts a dot on each polygon's first point.
    return math.abs(x - 290) + math.abs(y - 90) > 6 and math.abs(x - 127) + math.abs(y - 217) > 6
  end
  local pixels = {}
  for y = 2, height - 3 do
    for x = 2 + y % 2, width - 3, 2 do
      if is_sure(x, y) then
        pixels[#pixels + 1] = { x + 0.4, y + 0.7, is_lit(x, y) }
      end
    end
  end
  return pixels
end

describe("walls lie where Tiled draws them", function()
  local yard = sure_pixels "yard"

  local function compare(level, shift_x, shift_y, pixels)
    local probe, walls = tiled.prober(level), 0
    pixels = pixels or yard
    for _, pixel in ipairs(pixels) do
      local found = probe(pixel[1] + shift_x, pixel[2] + shift_y)
      if (found == "wall") ~= pixel[3] then
        error(("%s at %g, %g"):format(found, pixel[1], pixel[2]))
      end
      walls = walls + (pixel[3] and 1 or 0)
    end
    assert(walls > (pixels == yard and 3000 or 1000), walls)
  end

  for name in
    ("isometric.tmx isometric.lua.txt staggered.tmx hexagonal-x.tmx hexagonal-y.tmx"):gmatch "%S+"
  do
    it("in " .. name, function()
      local level = assert(skitter.load_level(GOLDEN .. name, { tile_shapes = true }))
      compare(level, 0, 0, sure_pixels(name:match "[^.]*"))
    end)
  end

  local forms = {
    "yard.tmx",
    "yard.lua.txt",
    "yard.json",
    "base64.json",
    "zlib.lua.txt",
    "infinite-gzip.json",
    "infinite-zstd.tmx",
  }
  for _, name in ipairs(forms) do
    it("in " .. name, function()
      compare(assert(skitter.load_level(GOLDEN .. name, YARD)), 0, 0)
    end)
  end

  it("after STI has rearranged and shifted the map", function()
    local map = tiled.as_sti(dofile(GOLDEN .. "yard.lua.txt"), 100, -40)
    compare(assert(skitter.tiled_level(map, YARD)), 100, -40)
  end)

  it("and the map is left as it was", function()
    local map = dofile(GOLDEN .. "yard.lua.txt")
    assert(skitter.tiled_level(map, YARD))
    assert(skitter.tiled_objects(map))
    assert.same(dofile(GOLDEN .. "yard.lua.txt"), map)
  end)
end)

describe("tiled_level", function()
  it("takes a tile's whole picture unless asked for its shapes", function()
    local probe = tiled.prober(skitter.load_level(GOLDEN .. "yard.json", { walls = "Tiles" }))
    assert.same({ "wall", "floor" }, { probe(30, 18), probe(34, 18) })
    assert.same({ "wall", "floor" }, { probe(34, 74), probe(34, 76) })
  end)

  it("finds a layer in a group by its own name or its path", function()
    for _, name in ipairs { "Deep", "Inner.Deep", "Outer.Inner.Deep" } do
      local probe = tiled.prober(skitter.load_level(GOLDEN .. "yard.json", { walls = name }))
      assert.same({ "wall", "floor" }, { probe(270, 245), probe(25, 225) })
    end
  end)

  it("makes a polyline a wall from both sides, and nothing of points and text", function()
    local line = { x = 100, y = 0, polyline = { { x = 0, y = 0 }, { x = 0, y = 200 } } }
    local text = { x = 200, y = 20, width = 50, height = 50, text = { text = "hello" } }
    local map = tiled.map { tiled.objects("Walls", { line, text, { x = 9, y = 9, point = true } }) }
    local probe, world = tiled.prober(skitter.tiled_level(map))
    assert.near(100, world:raycast({ 50, 50 }, { 150, 50 }).position.x, 0.01)
    assert.near(100, world:raycast({ 150, 50 }, { 50, 50 }).position.x, 0.01)
    assert(world:find_path({ 50, 50 }, { 150, 50 }).length > 2 * math.sqrt(50 ^ 2 + 150 ^ 2))
    assert.equal("floor", probe(220, 40))
  end)

  it("rounds the ends of a capsule", function()
    local capsule = { x = 0, y = 0, width = 100, height = 40, capsule = true }
    local probe =
      tiled.prober(skitter.tiled_level(tiled.map { tiled.objects("Walls", { capsule }) }))
    assert.same({ "wall", "wall", "floor" }, { probe(21, 1), probe(99, 20), probe(4, 4) })
  end)

  it("sizes the tiles of image collections, and those scaled to the grid", function()
    local tiles = { { id = 0, imagewidth = 48, imageheight = 32 } }
    local tileset = { firstgid = 1, tilewidth = 64, tileheight = 64, tiles = tiles }
    local map = tiled.map({ tiled.tiles("Walls", { { 2, 5, 1 } }) }, { tileset })
    local probe = tiled.prober(skitter.tiled_level(map))
    assert.same({ "wall", "floor", "floor" }, { probe(79, 65), probe(81, 65), probe(79, 63) })
    tileset.tilerendersize = "grid"
    probe = tiled.prober(skitter.tiled_level(map))
    assert.same({ "wall", "floor" }, { probe(47, 81), probe(49, 81) })
  end)

  it("lays an infinite map's floor under all its chunks", function()
    local chunks = {
      { x = -2, y = -2, width = 2, height = 2, data = { 0, 1, 0, 0 } },
      { x = 30, y = 4, width = 2, height = 2, data = { 0, 0, 0, 0 } },
    }
    local level =
      skitter.tiled_level(tiled.map { { type = "tilelayer", name = "Walls", chunks = chunks } })
    local probe = tiled.prober(level)
    assert.same({ "wall", "floor", "floor" }, { probe(-8, -24), probe(-24, -24), probe(511, 95) })
    assert.equal("pit", probe(100, 97))
  end)

  it("is z-up, in pixels, with a metre to the tile", function()
    local _, world = tiled.prober(skitter.tiled_level(tiled.map {}))
    assert.same({ "z", 16 }, { world.up, world.units_per_metre })
    _, world = tiled.prober(skitter.tiled_level(tiled.map {}, { units_per_metre = 10 }))
    assert.equal(10, world.units_per_metre)
  end)

  it("is not stretched by an object far off the map", function()
    local stray = { x = 900000, y = 0, width = 16, height = 16 }
    local _, max = skitter.tiled_level(tiled.map { tiled.objects("Walls", { stray }) }):bounds()
    assert.equal(320, max.x)
  end)
end)

describe("collidable", function()
  it("marks a layer, a group or one object, in each way that properties are stored", function()
    local records = { { name = "collidable", type = "bool", value = true } }
    for _, solid in ipairs { SOLID, records, { collidable = "true" } } do
      local marked = { x = 32, y = 32, width = 32, height = 32, properties = solid }
      for _, layer in ipairs {
        tiled.objects("a", { BOX }, solid),
        tiled.tiles("a", { { 2, 2, 1 } }, solid),
        {
          type = "group",
          name = "g",
          properties = solid,
          layers = { tiled.objects("a", { BOX }) },
        },
        tiled.objects("a", { marked, { x = 96, y = 96, width = 32, height = 32 } }),
      } do
        local probe = tiled.prober(skitter.tiled_level(tiled.map { layer }))
        assert.same({ "wall", "floor" }, { probe(40, 40), probe(100, 100) })
      end
    end
  end)

  it("marks a tile, or one of its shapes", function()
    local half = { x = 0, y = 0, width = 8, height = 16, properties = SOLID }
    local tiles = {
      { id = 1, properties = SOLID },
      { id = 2, objectGroup = { objects = { half, { x = 8, y = 0, width = 8, height = 16 } } } },
    }
    local cells =
      { { 0, 0, 1 }, { 1, 0, 2 }, { 2, 0, 3 }, { 4, 0, 3 + 2 ^ 31 }, { 6, 0, 3 - 2 ^ 31 } }
    local layers = { tiled.tiles("a", cells), tiled.objects("b", { { gid = 2, x = 0, y = 64 } }) }
    local tileset = { firstgid = 1, tilewidth = 16, tileheight = 16, tiles = tiles }
    local probe = tiled.prober(skitter.tiled_level(tiled.map(layers, { tileset })))
    assert.same({ "floor", "wall", "wall" }, { probe(8, 8), probe(24, 8), probe(8, 56) })
    assert.same({ "wall", "floor" }, { probe(36, 8), probe(44, 8) })
    assert.same({ "floor", "wall" }, { probe(68, 8), probe(76, 8) })
    assert.same({ "floor", "wall" }, { probe(100, 8), probe(108, 8) })
  end)

  it("is read from JSON older than Tiled 1.2", function()
    local tileset =
      { firstgid = 1, tilewidth = 16, tileheight = 16, tileproperties = { ["1"] = SOLID } }
    local map = tiled.map({ tiled.tiles("a", { { 0, 0, 1 }, { 1, 0, 2 } }) }, { tileset })
    local probe = tiled.prober(skitter.tiled_level(map))
    assert.same({ "floor", "wall" }, { probe(8, 8), probe(24, 8) })
  end)

  it("gives way to layers that are named", function()
    local map = tiled.map { tiled.objects("a", { BOX }, SOLID) }
    assert.equal("floor", tiled.prober(skitter.tiled_level(map, { walls = {} }))(40, 40))
    assert.equal("pit", tiled.prober(skitter.tiled_level(map, { pits = "a" }))(40, 40))
  end)
end)

describe("a map that cannot be used", function()
  it("lists its layers when a name is misspelt", function()
    local map = tiled.read(GOLDEN .. "yard.json")
    local message = refusal(map, { walls = "Shaeps" })
    has(message, '"Shaeps" (did you mean "Shapes"?)')
    has(message, '"Tiles", "Shapes", "Props", "Outer.Inner.Shifted", "Outer.Inner.Deep"')
    has(select(2, skitter.tiled_objects(map, "Prosp")), '"Props"')
  end)

  it("names the layer and the fault in its tiles", function()
    local packed = read(GOLDEN .. "zlib.lua.txt"):match 'data="(.-)"'
    for _, case in ipairs {
      { { 1, 2, 3 }, nil, "holds 3 tiles" },
      { "AQAAAA==", nil, "holds 1 tiles" },
      { "not*base64", nil, "base64" },
      { "AQAAAA==", "lzma", "Tile Layer Format" },
      { "AQAAAA==", "zstd", "damaged" },
      { "AQAAAA==", "zlib", "damaged" },
      { packed:sub(1, 24), "zlib", "cut off" },
      { packed, "zlib", "too much" },
    } do
      local layer = tiled.tiles("Walls", {})
      layer.data, layer.compression = case[1], case[2]
      local message = refusal(tiled.map { layer })
      has(message, 'layer "Walls"')
      has(message, case[3])
    end
  end)

  it("says how to export what lies in other files", function()
    local outside = { { firstgid = 1, source = "cave.tsx" } }
    local map = tiled.map({ tiled.tiles("Rock", { { 1, 1, 7 } }) }, outside)
    assert.equal("wall", tiled.prober(skitter.tiled_level(map, { walls = "Rock" }))(20, 20))
    has(refusal(map), "Embed tilesets")
    has(refusal(map, { walls = "Rock", tile_shapes = true }), "cave.tsx")
    map = tiled.map { tiled.objects("Walls", { { id = 4, template = "crate.tx", x = 0, y = 0 } }) }
    has(refusal(map), "Detach templates")
  end)

  it("gives a level or a message whichever field is wrong", function()
    local map, tried = dofile(GOLDEN .. "yard.lua.txt"), 0
    local wrong = { false, "text", 0 / 0, 1e30, -1, 0, { 7 } }
    local function spoil(owner)
      for key, value in pairs(owner) do
        tried = tried + 1
        owner[key] = wrong[tried % #wrong + 1]
        local level, message = skitter.tiled_level(map, YARD)
        local objects, reason = skitter.tiled_objects(map)
        assert((level or message) and (objects or reason))
        owner[key] = value
        if type(value) == "table" and key ~= "data" then
          spoil(value)
        end
      end
    end
    spoil(map)
    assert(tried > 300)
  end)

  it("raises for the caller's own mistakes", function()
    assert.error_matches(function()
      skitter.tiled_level "map.lua"
    end, "tiled_level: map must be a table")
    assert.error_matches(function()
      skitter.tiled_level(tiled.map {}, { wall = "a" })
    end, "walls")
    assert.error_matches(function()
      skitter.tiled_level(tiled.map {}, { pits = 3 })
    end, "pits must be a layer's name")
  end)
end)

describe("tiled_objects", function()
  local corners = { { x = 0, y = 0 }, { x = 100, y = 0 }, { x = 100, y = 50 } }
  local route = { id = 2, name = "round", x = 200, y = 40, rotation = 90, polygon = corners }
  local links = {
    { name = "route", type = "object", value = 2 },
    { name = "unset", type = "object", value = 0 },
    { name = "hp", type = "int", value = 7 },
  }
  local guard =
    { id = 1, class = "guard", x = 30, y = 40, rotation = 180, point = true, properties = links }
  local map = tiled.map { tiled.objects("Routes", { route }), tiled.objects("People", { guard }) }

  it("gives spawn points, with the routes that they refer to", function()
    local people = assert(skitter.tiled_objects(map, "People"))
    assert.same({ 1, "guard", "point" }, { #people, people[1].class, people[1].shape })
    assert.same({ 30, 40 }, { people[1].position:xy() })
    assert.near(-1, people[1].facing.x, 1e-6)
    assert.same({ 7, nil }, { people[1].properties.hp, people[1].properties.unset })
    assert(people[1].properties.route.points[3]:distance { 150, 140, 0 } < 1e-3)
  end)

  it("gives a route that a guard walks", function()
    local spot = skitter.tiled_objects(map)[1]
    local points = spot.properties.route.points
    local world = skitter.world { level = skitter.tiled_level(map) }
    local placing = { position = spot.position, facing = spot.facing, memory = { route = points } }
    local agent, reached = assert(world:spawn("scripts/enemies/guard.lua", placing)), 0
    for _ = 1, 30 * 60 do
      world:step()
      reached = reached + (agent:distance_to(points[reached % 3 + 1]) < 4 and 1 or 0)
    end
    assert(reached >= 4, reached)
  end)

  it("gives the same objects for Lua, JSON and STI", function()
    local wanted = assert(skitter.tiled_objects(dofile(GOLDEN .. "yard.lua.txt")))
    assert.same(
      { 12, "ellipse", "Outer.Inner.Deep" },
      { #wanted, wanted[3].shape, wanted[12].layer }
    )
    assert.same({ 25, 170 }, { wanted[6].position:xy() })
    assert.same({ 10, 96, 50, 120 }, { wanted[1].min.x, wanted[1].min.y, wanted[1].max:xy() })
    local sti = tiled.as_sti(dofile(GOLDEN .. "yard.lua.txt"), 0, 0)
    for _, other in ipairs { sti, (tiled.read(GOLDEN .. "yard.json")) } do
      for i, object in ipairs(assert(skitter.tiled_objects(other))) do
        assert.same({ wanted[i].id, wanted[i].shape }, { object.id, object.shape })
        assert(object.min:distance(wanted[i].min) + object.max:distance(wanted[i].max) < 1e-3)
      end
    end
  end)
end)

describe("a level file of any kind", function()
  local folder
  before_each(function()
    folder = Folder.new()
  end)
  after_each(function()
    folder:remove()
  end)

  it("is told by its content, whatever its name and its line ends", function()
    for _, name in ipairs { "yard.lua.txt", "yard.json", "yard.tmx" } do
      local saved = "\239\187\191" .. read(GOLDEN .. name):gsub("\n", "\r\n")
      local level = skitter.load_level(folder:write("ma carte é.MAP", saved), YARD)
      assert.equal(
        skitter.load_level(GOLDEN .. name, YARD):triangle_count(),
        level:triangle_count()
      )
    end
  end)

  it("is only data", function()
    for source, cause in pairs {
      ["return { layers = os.getenv 'HOME' }"] = "holds only data",
      ["-- a map\nwhile true do end"] = "endless loop",
      ["return { width = 3 }"] = "not a Tiled map",
      [read(GOLDEN .. "yard.lua.txt"):sub(1, 3000)] = "bad.map:",
      [read(GOLDEN .. "yard.json"):sub(1, -9)] = "not valid JSON",
      [read(GOLDEN .. "yard.tmx"):sub(1, -9)] = "cut off",
      ["return { layers = ('x'):rep(2 ^ 40) }"] = "holds only data",
      ["-- a map\nlocal s = 'x' s = s .. s return { s }"] = "holds only data",
      ["return { (function() end)() }"] = "holds only data",
    } do
      local level, message = skitter.load_level(folder:write("bad.map", source))
      assert.is_nil(level)
      has(message, cause)
    end
  end)

  it("in UTF-16 gets a message", function()
    for _, name in ipairs { "yard.lua.txt", "yard.json" } do
      for mark, letter in pairs { ["\255\254"] = "%0\0", ["\254\255"] = "\0%0", [""] = "%0\0" } do
        local saved = mark .. read(GOLDEN .. name):gsub(".", letter)
        has(select(2, skitter.load_level(folder:write("wide.map", saved))), "is saved as UTF-16")
      end
    end
  end)

  it("refuses options that are for another kind", function()
    has(select(2, skitter.load_level(GOLDEN .. "yard.json", { scale = 2 })), "scale applies only")
    has(
      select(2, skitter.load_level("tests/love/reload/crypt.obj", { walls = "a" })),
      "walls applies"
    )
  end)
end)
