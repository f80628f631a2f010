-- One map must mean the same however Tiled has written it, and whatever has loaded it.
local Folder = require "spec.support.folder"
local ai = require "skitter.ai"
local json = require "dkjson"
local skitter = require "skitter"
local tiled = require "spec.support.tiled"

local COLLIDABLE = { { name = "collidable", type = "bool", value = true } }

local function box(id, x, y)
  return { id = id, shape = "rectangle", x = x, y = y, width = 16, height = 16, rotation = 0 }
end

local function walls_of(level, message)
  local probe, rows = tiled.prober(assert(level, message)), {}
  for y = 1.3, 100, 2 do
    for x = 1.7, 100, 2 do
      rows[#rows + 1] = probe(x, y) == "wall" and "#" or "."
    end
  end
  return table.concat(rows)
end

describe("a map's other files", function()
  local TILESETS = {
    ["cave.tsx"] = [[<?xml version="1.0" encoding="UTF-8"?>
      <!-- a > b -->
      <tileset name="a > b" tilewidth="16" tileheight="16">
       <image source="cave.png" width="64" height="64"/>
       <tile id="1" type="rock">
        <properties><property name="collidable" type="bool" value="true"/></properties>
       </tile>
       <tile id="2"><objectgroup><object id="1" x="2" y="2">
        <properties><property name="collidable" type="bool" value="true"/></properties>
        <polygon points="0,0 12,0 0,12"/>
       </object></objectgroup></tile>
      </tileset>]],
    ["cave.tsj"] = json.encode {
      tilewidth = 16,
      tileheight = 16,
      tiles = {
        { id = 1, properties = COLLIDABLE },
        {
          id = 2,
          objectgroup = {
            objects = {
              {
                x = 2,
                y = 2,
                properties = COLLIDABLE,
                polygon = { { x = 0, y = 0 }, { x = 12, y = 0 }, { x = 0, y = 12 } },
              },
            },
          },
        },
      },
    },
  }
  local folder
  before_each(function()
    folder = Folder.new()
  end)
  after_each(function()
    folder:remove()
  end)

  local function cave(tileset)
    local ground = tiled.tiles("Ground", { { 1, 1, 5 }, { 2, 1, 6 }, { 3, 1, 7 } })
    local walls = tiled.objects("Walls", { box(1, 200, 200) })
    return tiled.map({ ground, walls }, { { firstgid = 5, source = tileset } })
  end

  for name, text in pairs(TILESETS) do
    it("give tiles their walls, from " .. name, function()
      folder:write("art/" .. name, text)
      local level = skitter.tiled_level(cave("../art/" .. name), { folder = folder:path "maps" })
      local probe = tiled.prober(level)
      assert.same(
        { "floor", "wall", "wall", "floor" },
        { probe(24, 24), probe(40, 24), probe(52, 20), probe(61, 29) }
      )
    end)

    it("are named if they are missing or cut off, as " .. name, function()
      for length = 0, #text - 1, 23 do
        if length > 0 then
          folder:write(name, text:sub(1, length))
        end
        local level, message = skitter.tiled_level(cave(name), { folder = folder.root })
        assert.is_nil(level)
        assert.matches(name, message, 1, true)
      end
      assert(skitter.tiled_level(cave(name), { walls = "Walls" }))
    end)
  end

  it("give objects what they leave to a template", function()
    folder:write("art/cave.tsx", TILESETS["cave.tsx"])
    folder:write(
      "kinds/pond.tx",
      [[<template><object name="caf&#233; &amp; bar" type="pond" width="40" height="20">
        <properties>
         <property name="collidable" type="bool" value="true"/>
         <property name="depths" type="list">
          <item type="int" value="3"/><item value="4"/></property>
         <property name="fish" type="class"><properties>
          <property name="id" type="int" value="2"/></properties></property>
        </properties><ellipse/></object></template>]]
    )
    local tileset = { firstgid = 1, source = "../art/cave.tsx" }
    folder:write("kinds/rock.tj", json.encode { tileset = tileset, object = { gid = 2 } })
    local dry = { { name = "collidable", type = "bool", value = false } }
    local map = tiled.map {
      tiled.objects("Things", {
        { id = 1, template = "kinds/pond.tx", x = 0, y = 0, height = 40 },
        { id = 2, template = "kinds/pond.tx", x = 100, y = 0, properties = dry },
        { id = 3, template = "kinds/rock.tj", x = 100, y = 100 },
      }),
    }
    assert.matches("kinds/pond.tx", select(2, skitter.tiled_level(map)))

    local level = assert(skitter.load_level(folder:write("yard.json", json.encode(map))))
    local probe = tiled.prober(level)
    assert.same(
      { "wall", "floor", "floor", "wall" },
      { probe(20, 35), probe(2, 2), probe(120, 10), probe(108, 92) }
    )
    local pond, _, rock = (table.unpack or unpack)(assert(level:objects()))
    assert.same({ "café & bar", "pond", "ellipse" }, { pond.name, pond.class, pond.shape })
    assert.same({ collidable = true, depths = { 3, "4" }, fish = { id = 2 } }, pond.properties)
    assert.same({ "rock", "tile" }, { rock.class, rock.shape })
  end)

  it("are found beside a map that is required in the call", function()
    folder:write("maps/cave.tsx", TILESETS["cave.tsx"])
    folder:write(
      "maps/yard.lua",
      [[return { width = 2, height = 1, tilewidth = 16, tileheight = 16,
        tilesets = { { firstgid = 1, filename = "cave.tsx" } },
        layers = { { type = "tilelayer", name = "Ground", width = 2, height = 1,
          data = { 1, 2 } } } }]]
    )
    folder:write("maps/rows.lua", 'return { "#.", ".." }')
    folder:write("maps/idle.lua", 'return require("skitter.ai").wait(1)')
    folder:write(
      "maps/idler.lua",
      'local ai = require "skitter.ai" return ai.behaviour { tree = ai.wait(1) }'
    )
    local path = package.path
    package.path = folder:path "?.lua;" .. path
    finally(function()
      package.path = path
    end)
    local function afresh(name)
      package.loaded[name] = nil
      return require(name)
    end
    local probe = tiled.prober(skitter.tiled_level(afresh "maps.yard"))
    assert.same({ "floor", "wall" }, { probe(8, 8), probe(24, 8) })
    assert.same({}, skitter.tiled_objects(afresh "maps.yard"))
    assert(skitter.grid_level(afresh "maps.rows"))
    assert(skitter.world():spawn(afresh "maps.idler"))
    assert.equal(2, #ai.sequence({ ai.loop(afresh "maps.idle"), afresh "maps.idle" }).children)
  end)
end)

describe("an object's properties", function()
  local function read(properties)
    local owner = { id = 1, x = 0, y = 0, properties = properties }
    local objects =
      skitter.tiled_objects(tiled.map { tiled.objects("All", { owner, box(2, 0, 0) }) })
    return objects[1].properties, objects[2]
  end

  it("keep a class's member called id", function()
    local found = read {
      { name = "key", type = "class", propertytype = "Key", value = { id = 2 } },
      { name = "lock", type = "class", value = { id = 7, inner = { id = 2 } } },
    }
    assert.same({ key = { id = 2 }, lock = { id = 7, inner = { id = 2 } } }, found)
    local members = { key = { id = 7 }, door = { id = "red" }, lock = { inner = { id = 2 } } }
    assert.same(members, (read(members)))
  end)

  it("have the same lists from JSON as from Lua", function()
    local function item(type, value)
      return { type = type, value = value }
    end
    local list = {
      item("int", 10),
      item("bool", false),
      item("list", { item("string", "a") }),
      item("class", { type = "key", sizes = { item("float", 0.5) } }),
      item("object", 0),
      item("object", 2),
    }
    local plain = { 10, false, { "a" }, { type = "key", sizes = { 0.5 } }, { id = 0 }, { id = 2 } }
    for _, properties in ipairs {
      { { name = "loot", type = "list", value = list } },
      { loot = plain },
    } do
      local found, other = read(properties)
      assert.equal(other, table.remove(found.loot))
      assert.same({ 10, false, { "a" }, { type = "key", sizes = { 0.5 } }, false }, found.loot)
    end
  end)
end)

describe("a map has the same walls through STI", function()
  local function placed(layer)
    layer.offsetx, layer.offsety = 0, 0
    return layer
  end

  local function group(name, layers, properties)
    return placed { type = "group", name = name, layers = layers, properties = properties }
  end

  it("with layers that differ from their groups, or have dots in their names", function()
    local function make()
      local function layer(name, id, properties)
        return placed(tiled.objects(name, { box(id, 20 * id, 0) }, properties))
      end
      return tiled.map {
        group(
          "Props",
          { layer("Crates", 1), layer("Rugs", 2, { collidable = false }) },
          { collidable = true }
        ),
        layer("wall.shadows", 3),
        group("Walls", { layer("Moss", 4, { collidable = false }) }),
      }
    end
    local probe = tiled.prober(skitter.tiled_level(make()))
    assert.same({ "wall", "floor", "floor" }, { probe(28, 8), probe(48, 8), probe(88, 8) })
    assert.equal(
      walls_of(skitter.tiled_level(make())),
      walls_of(skitter.tiled_level(tiled.as_sti(make(), 0, 0)))
    )
  end)

  it("after box2d_init has moved a tile's polygon", function()
    local function make()
      local corners = { { x = 0, y = 0 }, { x = 11, y = 0 }, { x = 0, y = 9 } }
      local shape = { shape = "polygon", x = 5, y = 2, rotation = 20, polygon = corners }
      local tiles = { { id = 0, objectGroup = { objects = { shape } } } }
      local first, second = box(1, 20, 40), box(2, 60, 80)
      first.gid, second.gid, second.properties = 1, 1, { collidable = true }
      local layer = placed(tiled.objects("Rocks", { first, second }, { collidable = true }))
      return tiled.map(
        { layer },
        { { firstgid = 1, tilewidth = 16, tileheight = 16, tiles = tiles } }
      ),
        shape
    end
    local map, shape = make()
    tiled.as_sti(map, 0, 0).box2d_collision = {}
    -- Once for each object of the layer, and again for the one that is collidable itself.
    local cos, sin = math.cos(math.rad(20)), math.sin(math.rad(20))
    for _ = 1, 3 do
      for _, corner in ipairs(shape.polygon) do
        corner.x, corner.y =
          5 + cos * corner.x - sin * corner.y, 2 + sin * corner.x + cos * corner.y
      end
    end
    local expected = walls_of(skitter.tiled_level(make(), { tile_shapes = true }))
    assert.matches("#", expected)
    assert.equal(expected, walls_of(skitter.tiled_level(map, { tile_shapes = true })))
  end)
end)
