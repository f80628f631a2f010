-- Tiled's own files, through load_level.
local Folder = require "spec.support.folder"
local real_levels = require "spec.support.real_levels"
local skitter = require "skitter"
local sources = require "skitter.level.sources"
local tiled = require "spec.support.tiled"

local function tmx(body, attributes)
  local size = 'width="4" height="2" tilewidth="16" tileheight="16"'
  return ('<?xml version="1.0" encoding="UTF-8"?>\n<map %s>\n%s\n</map>'):format(
    attributes or size,
    body
  )
end

local function layer(name, cells, format)
  local text = '<layer name="%s" width="4" height="2"><data %s>%s</data></layer>'
  return text:format(name, format or 'encoding="csv"', cells)
end

local TILESET = [[<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16">
  <tile id="1" type="rock"/>
  <tile id="2"><properties><property name="ground" value="ice"/></properties></tile>
  <tile id="3"><properties><property name="collidable" type="bool" value="true"/></properties>
  </tile>
</tileset>]]

local function load(bytes, options)
  options = options or {}
  options.bytes = bytes
  return skitter.load_level("cave.tmx", options)
end

local function cells_of(level, message)
  return tiled.cells(assert(level, message), 4, 2)
end

local function assert_refused(cause, level, message)
  assert.is_nil(level)
  assert.matches("cave.tmx", message, 1, true)
  assert.matches(cause, message, 1, true)
end

describe("a .tmx file", function()
  local PLAIN = tmx(TILESET .. layer("Walls", "1,0,0,1,\n0,1,0,0"))

  it("is the same as editors and old versions of Tiled save it", function()
    local by_element = '<tile gid="1"/><tile/><tile gid="0"/><tile gid="1"/>'
      .. '<tile/><tile gid="1"/><tile/><tile/>'
    for _, bytes in ipairs {
      PLAIN,
      "\239\187\191" .. PLAIN:gsub("\n", " \r\n"),
      (PLAIN:gsub("\n", "\r")),
      "\255\254" .. PLAIN:gsub("UTF%-8", "UTF-16"):gsub(".", "%0\0"),
      (PLAIN:gsub("UTF%-8", "ISO-8859-1"):gsub("cave", "caf\233")),
      (PLAIN:gsub("<map", '<!DOCTYPE map SYSTEM "map.dtd"><!-- <layer> -->%0')),
      tmx(layer("Walls", by_element, "")),
      tmx(layer("Walls", "AQAAAAAAAAAAAAAAAQAAAAAA\n AAABAAAAAAAAAAAAAAA=", 'encoding="base64"')),
    } do
      assert.equal("#..# .#..", cells_of(load(bytes)))
    end
  end)

  it("says what is wrong with it", function()
    local laughs = '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><map>&b;</map>'
    -- One block that repeats a zero 100,000 times.
    local bomb = "KLUv/aCghgEAAzUMAA=="
    local huge = '<layer width="2048" height="2048"><data encoding="csv"/></layer>'
    for cause, bytes in pairs {
      ["the file is empty"] = "",
      ["Git LFS pointer"] = "version https://git-lfs.github.com/spec/v1\n",
      ["line 3, mismatched tag"] = tmx "<layer></group>",
      ["declares entities"] = laughs,
      ["over 200 levels of nesting"] = ("<group>"):rep(100000),
      ["it is a tileset"] = TILESET,
      ['layer "Art": it holds 3 tiles, but its size needs 8'] = tmx(layer("Art", "1,2,3")),
      ["not a tile id"] = tmx(layer("Art", "1,2,x,4,5,6,7,8")),
      ["csv data is damaged"] = tmx(layer("Art", "1,2,3,4,5,6,7,4294967296")),
      ["too much of it"] = tmx(layer("Art", bomb, 'encoding="base64" compression="zstd"')),
      ["the limit is 67108864 in all"] = tmx(huge:rep(17)),
      ['the orientation is "round"'] = PLAIN:gsub("<map", '%0 orientation="round"'),
      ["tilewidth must be a number"] = PLAIN:gsub('tilewidth="16"', 'tilewidth="wide"'),
      ["not valid JSON: it ends early"] = '{ "tilewidth": 16, "layers": [',
      ['unknown type, "Tiles"'] = '{"tilewidth":1,"tileheight":1,"layers":[{"type":"Tiles"}]}',
    } do
      assert_refused(cause, load(bytes, { walls = {} }))
    end
    for size = 60, #PLAIN - 1, 7 do
      assert_refused("cut off", load(PLAIN:sub(1, size)))
    end
    assert_refused("room applies only", load(PLAIN, { room = "Hall" }))
  end)

  it("needs its tilesets and templates, and remembers them", function()
    local folder = Folder.new()
    finally(function()
      folder:remove()
    end)
    local body = '<tileset firstgid="1" source="..\\art\\rock.tsx"/>'
      .. '<objectgroup name="Props"><object id="1" template="crate.tx" x="0" y="16"/></objectgroup>'
    local path, options = folder:write("maps/cave.tmx", tmx(body)), { walls = "Props" }
    assert_refused("there is no file " .. folder:path "art/rock.tsx", skitter.load_level(path))
    folder:write("art/rock.tsx", TILESET:sub(1, -5))
    assert_refused("rock.tsx: this is not valid XML", skitter.load_level(path, options))
    folder:write("art/rock.tsx", TILESET)
    assert_refused("crate.tx", skitter.load_level(path, options))
    local crate = '<template><tileset firstgid="1" source="../art/rock.tsx"/><object gid="2"/>'
    folder:write("maps/crate.tx", crate .. "</template>")

    local level = skitter.load_level(path, options)
    assert.same({ "#... ....", "rock" }, { cells_of(level), level:objects()[1].class })
    local files = sources.of(level).files
    assert.same(
      { path, folder:path "art/rock.tsx", folder:path "maps/crate.tx" },
      { files[1].path, files[2].path, files[3].path, files[4] }
    )
  end)
end)

describe("the options of a map", function()
  local MAP = tmx(
    TILESET
      .. layer("Ground", "1,2,3,4,1,1,1,1")
      .. '<group name="Wet">'
      .. layer("Lake", "0,0,0,0,1,0,0,0")
      .. layer("River", "0,0,0,0,0,1,0,0")
      .. '</group><objectgroup name="Walls">'
      .. '<object id="7" name="gate" type="door" x="48" y="16" width="16" height="16"/>'
      .. "</objectgroup>"
  )

  it("may name layers that are absent, with a question mark", function()
    assert.equal(
      ".... ~..#",
      cells_of(load(MAP, { walls = { "Walls?", "Rocks?" }, pits = "Lake?" }))
    )
    assert.equal(".... ....", cells_of(load(MAP, { walls = "Rocks?" })))
    assert.same({}, load(MAP):objects "Enemies?")
    assert_refused('"Rivr" (did you mean "River"?)', load(MAP, { terrain = { water = "Rivr" } }))
    assert_refused('"Wals" (did you mean "Walls"?)', load(MAP):objects "Wals")
  end)

  it("give a layer the kind of its most exact name", function()
    assert.equal(".... ~#..", cells_of(load(MAP, { pits = "Wet", walls = "Wet.River" })))
    assert.equal(".... #~..", cells_of(load(MAP, { walls = "Wet", pits = "River" })))
  end)

  it("lay terrain under what is collidable", function()
    local terrain = { grass = "Ground", water = { "Lake", "River" }, lava = "Lava?" }
    assert.equal("ggg# wwg#", cells_of(load(MAP, { terrain = terrain })))
  end)

  it("let the game classify each distinct tile, and each object", function()
    local seen = {}
    local function classify(thing)
      seen[#seen + 1] = table.concat({ thing.layer, thing.id, thing.class, thing.name }, ":")
      local by_class = { rock = "wall", door = "floor" }
      return by_class[thing.class] or thing.properties.ground or thing.layer == "Wet.Lake" and "pit"
    end
    assert.equal(".#i# ~...", cells_of(load(MAP, { classify = classify })))
    assert.equal(
      "Ground:0:: Ground:1:rock: Ground:2:: Ground:3:: Wet.Lake:0:: Wet.River:0::"
        .. " Walls:7:door:gate",
      table.concat(seen, " ")
    )
  end)

  it("raise for the caller's own mistakes", function()
    local function give_three()
      return 3
    end
    for message, options in pairs {
      ["classify must be a function"] = { classify = "wall" },
      ['classify must give "wall"'] = { classify = give_three },
      ["terrain needs names"] = { terrain = { "Lake" } },
      ['a terrain cannot be called "wall"'] = { terrain = { wall = "Lake" } },
      ["terrain.mud must be a layer's name"] = { terrain = { mud = true } },
      ["walls must be a layer's name"] = { walls = 1 },
      ["did you mean 'walls'"] = { wall = "Walls" },
    } do
      assert.error_matches(function()
        load(MAP, options)
      end, message, 1, true)
    end
    assert.error_matches(function()
      skitter.level():objects()
    end, "made from a Tiled or LDtk map")
  end)

  it("do not keep a level alive that classify can reach", function()
    local watched = setmetatable({}, { __mode = "v" })
    local function visit_room()
      local room = {}
      room.level = load(MAP, {
        classify = function()
          return room.kind
        end,
      })
      watched[1] = room
    end
    visit_room()
    collectgarbage()
    collectgarbage()
    assert.is_nil(watched[1])
  end)
end)

describe("an object on an isometric map", function()
  it("is where Tiled draws it, with STI or without", function()
    local function make()
      local corners = { { x = 0, y = 0 }, { x = 16, y = 0 }, { x = 16, y = 32 } }
      local route = { id = 1, x = 32, y = 16, rotation = 0, polyline = corners }
      local map = tiled.map { tiled.objects("Routes", { route }) }
      map.orientation, map.tilewidth, map.height = "isometric", 32, 10
      return map
    end
    -- STI projects the corners itself, from an origin that goes by the map's width.
    local sti = make()
    sti.tileInstances = {}
    sti.layers[1].objects[1].polyline =
      { { x = 336, y = 24 }, { x = 352, y = 32 }, { x = 320, y = 48 } }
    for _, map in ipairs { make(), sti } do
      local points = assert(skitter.tiled_objects(map))[1].points
      assert.same({ 176, 24, 160, 48 }, { points[1].x, points[1].y, points[3]:xy() })
    end
  end)
end)

describe("other people's maps", function()
  if not real_levels.find("sticker_knight/map/sandbox.tmx", pending) then
    return
  end
  local function open(name, options)
    return assert(skitter.load_level(real_levels.FOLDER .. name, options))
  end

  it("give the same walls as a .tmx and as its export", function()
    for saved, exported in pairs {
      ["legend_of_lua/test.tmx"] = "legend_of_lua/test.lua",
      ["phaser_navmesh/map.tmx"] = "phaser_navmesh/map.json",
    } do
      local cells = tiled.cells(open(saved), 38, 22)
      assert.equal(tiled.cells(open(exported), 38, 22), cells)
      assert.matches("#%.", cells)
    end
  end)

  it("take objects from templates, with the tiles of a separate tileset", function()
    local classes = {}
    local sandbox = open("sticker_knight/map/sandbox.tmx", { walls = "ground" })
    for _, object in ipairs(sandbox:objects()) do
      classes[object.class] = object
    end
    assert.same({ 128, 160 }, { (classes.hero.max - classes.hero.min):xy() })
    assert.same({ "tile", "game" }, { classes.coin.shape, classes.coin.layer })
  end)
end)
