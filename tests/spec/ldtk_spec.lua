-- LDtk projects, through load_level.
local Folder = require "spec.support.folder"
local json = require "dkjson"
local real_levels = require "spec.support.real_levels"
local skitter = require "skitter"
local tiled = require "spec.support.tiled"

local function layer(name, kind, fields)
  fields.__identifier, fields.__type = name, kind
  fields.__cWid, fields.__cHei, fields.__gridSize = 3, 2, 16
  return fields
end

local function field(name, value)
  return { __identifier = name, __value = value }
end

local function room(name, x, y, values, entities)
  local tiles = { { px = { 32, 16 }, t = 5 }, { px = { 32, 16 }, t = 6 } }
  return {
    identifier = name,
    iid = name:lower(),
    worldX = x,
    worldY = y,
    pxWid = 48,
    pxHei = 32,
    layerInstances = {
      layer("Things", "Entities", { entityInstances = entities }),
      layer("Trees", "Tiles", { gridTiles = tiles, __tilesetDefUid = 9 }),
      layer("Ground", "IntGrid", { intGridCsv = values }),
    },
  }
end

local function project()
  local lever = { __identifier = "Lever", iid = "l", px = { 24, 32 }, __pivot = { 0.5, 1 } }
  lever.width, lever.height, lever.__tags = 8, 12, { "switch" }
  lever.fieldInstances = {
    field("opens", { entityIid = "d", levelIid = "cellar" }),
    field("also", { json.null, { entityIid = "gone" }, { entityIid = "l" } }),
    field("route", { { cx = 2, cy = 0 } }),
    field("unset", json.null),
    field("on", false),
  }
  local door = { __identifier = "Door", iid = "d", px = { 16, 16 }, width = 16, height = 16 }
  local values = {
    { value = 1, identifier = "stone", groupUid = 4 },
    { value = 2, identifier = "water" },
    { value = 3 },
  }
  local ground =
    { identifier = "Ground", __type = "IntGrid", gridSize = 16, intGridValues = values }
  ground.intGridValuesGroups = { { uid = 4, identifier = "Walls" } }
  return {
    jsonVersion = "1.5.3",
    worldLayout = "Free",
    defs = {
      layers = { { identifier = "Things" }, { identifier = "Trees" }, ground },
      entities = { { identifier = "Lever" }, { identifier = "Door" } },
      tilesets = { { uid = 9, enumTags = { { enumValueId = "Bush", tileIds = { 6 } } } } },
    },
    levels = {
      room("Hall", 0, 0, { 1, 2, 3, 0, 0, 0 }, { lever }),
      room("Cellar", 48, 16, { 0, 0, 1, 2, 0, 0 }, { door }),
    },
  }
end

local function load(content, options)
  options = options or {}
  options.bytes = json.encode(content)
  return skitter.load_level("keep.ldtk", options)
end

local function cells_of(content, options, columns, rows)
  return tiled.cells(assert(load(content, options)), columns or 3, rows or 2)
end

local function assert_refused(cause, level, message)
  assert.is_nil(level)
  assert.matches("keep.ldtk: ", message, 1, true)
  assert.matches(cause, message, 1, true)
end

describe("an LDtk project", function()
  local keep
  before_each(function()
    keep = project()
  end)

  it("gives a room in its own coordinates", function()
    assert.equal("..# ...", cells_of(keep, { room = "Cellar" }))
    assert.equal("#.. ...", cells_of(keep, { room = "hall" }))
    keep.levels[1].layerInstances[3].__pxTotalOffsetX = 16
    assert.equal(".#. ...", cells_of(keep, { room = "Hall" }))
  end)

  it("gives its whole world, in each layout", function()
    assert.equal("#..~~~ .....# ~~~...", cells_of(keep, {}, 6, 3))
    keep.worldLayout = "LinearHorizontal"
    assert.equal("#....# ......", cells_of(keep, {}, 6, 2))
    keep.worldLayout = "LinearVertical"
    assert.equal("#.. ... ..# ...", cells_of(keep, {}, 3, 4))
  end)

  it("gives one depth of one world", function()
    local attic = room("Attic", 0, 0, { 0, 1, 0, 0, 0, 0 })
    attic.worldDepth, keep.levels[2] = 1, attic
    assert.same({ "#.. ...", ".#. ..." }, { cells_of(keep), cells_of(keep, { depth = 1 }) })
    assert_refused("no rooms at `depth` 2", load(keep, { depth = 2 }))

    local dream = { identifier = "Dream", levels = { room("Hall", 0, 0, { 0, 0, 0, 1, 1, 1 }) } }
    keep.worlds, keep.levels = { { identifier = "Day", levels = keep.levels }, dream }, {}
    assert.same({ "#.. ...", "... ###" }, { cells_of(keep), cells_of(keep, { world = "Dream" }) })
    assert.equal("... ###", cells_of(keep, { world = "Dream", room = "Hall" }))
    assert_refused("choose with `world`", load(keep, { room = "Hall" }))
    assert_refused('did you mean "Dream"', load(keep, { world = "Draem" }))
  end)

  it("takes values, groups, layers and entities by name", function()
    for wanted, options in pairs {
      ["#~# ..."] = { walls = "Ground", pits = "water" },
      ["~.# ..."] = { walls = 3, pits = "Walls" },
      [".#~ ..#"] = { walls = { "Ground.water", "Trees", "lava?" }, pits = "Ground.3" },
      ["#wm ..."] = { terrain = { water = "water", mud = { 3 } } },
      ["... .#."] = { walls = "Door", room = "Cellar" },
    } do
      options.room = options.room or "Hall"
      assert.equal(wanted, cells_of(keep, options))
    end
    assert_refused('"watr" (did you mean "water"?)', load(keep, { pits = "watr" }))
    assert_refused('"Celar" (did you mean "Cellar"?)', load(keep, { room = "Celar" }))
  end)

  it("has walls that need no naming", function()
    local ground = keep.defs.layers[3]
    ground.intGridValuesGroups = nil
    assert.equal("... ...", cells_of(keep))
    ground.identifier, keep.levels[1].layerInstances[3].__identifier = "Collisions", "Collisions"
    assert.equal("### ...", cells_of(keep))
    ground.identifier, keep.levels[1].layerInstances[3].__identifier = "IntGrid", "IntGrid"
    ground.intGridValues = { { value = 1 } }
    assert.equal("### ...", cells_of(keep))
  end)

  it("lets the game classify values, tiles and entities", function()
    local kinds = { water = "pit", stone = "floor", Bush = "bush", Door = "wall" }
    local function classify(thing)
      return kinds[thing.class]
    end
    assert.equal("... ~#b", cells_of(keep, { room = "Cellar", classify = classify }))
  end)

  it("gives entities, with points and references into other rooms", function()
    keep.levels[1].worldX = 16
    local level = assert(load(keep, { room = "Hall" }))
    local objects = level:objects "Things"
    local lever, found = objects[1], objects[1].properties
    assert.same(
      { 1, "Lever", "Hall", { "switch" } },
      { #objects, lever.class, lever.room, lever.tags }
    )
    assert.same({ 20, 20, 24, 26 }, { lever.min.x, lever.min.y, lever.position:xy() })
    assert.same({ 40, 8 }, { found.route[1]:xy() })
    assert.same({ "Cellar", 48, 32 }, { found.opens.room, found.opens.min:xy() })
    assert(found.also[1] == false and found.also[2] == false and found.also[3] == lever)
    assert(found.unset == nil and found.on == false)
    assert.same({ 0, 2 }, { #level:objects "Door", #load(keep):objects() })
  end)

  it("reads only the separate files that it needs, and names one that is missing", function()
    local folder = Folder.new()
    finally(function()
      folder:remove()
    end)
    local cellar = folder:write("keep/Cellar.ldtkl", json.encode(keep.levels[2]))
    for _, level in ipairs(keep.levels) do
      level.layerInstances, level.externalRelPath =
        json.null, "keep/" .. level.identifier .. ".ldtkl"
    end
    local path = folder:write("keep.ldtk", json.encode(keep))
    assert.equal("..# ...", tiled.cells(skitter.load_level(path, { room = "Cellar" }), 3, 2))
    assert_refused('room "Hall": cannot read keep/Hall.ldtkl', skitter.load_level(path))
    assert.matches('with room = "Cellar"', select(2, skitter.load_level(cellar)))
  end)

  it("gives a level or a message whichever field is wrong", function()
    keep.levels[1].layerInstances[3].intGridCsv[6] = nil
    assert_refused('room "Hall", layer "Ground": it holds 5 cells', load(keep))
    keep = json.decode(json.encode(project()))
    local refused = 0
    local function spoil(owner)
      for key, value in pairs(owner) do
        for _, wrong in ipairs { true, "text", 1e30, -1.5, { 7 } } do
          owner[key] = wrong
          local level, message = load(keep, { classify = function() end, pits = "Trees?" })
          assert(message or select("#", level:objects()) > 0)
          refused = refused + (message and 1 or 0)
        end
        owner[key] = value
        if type(value) == "table" and value ~= keep.levels[2] then
          spoil(value)
        end
      end
    end
    spoil(keep)
    assert(refused > 100, refused)
  end)
end)

describe("LDtk's own samples", function()
  if not real_levels.find("ldtk/Typical_TopDown_example.ldtk", pending) then
    return
  end
  local FOLDER = real_levels.FOLDER .. "ldtk/"

  it("have a wall at each cell of their walls, and their entities where LDtk says", function()
    for name, walls in pairs {
      ["Typical_TopDown_example.ldtk"] = { true },
      ["Typical_2D_platformer_example.ldtk"] = { true, false, true },
    } do
      local level, entities = assert(skitter.load_level(FOLDER .. name)), {}
      local probe = tiled.prober(level)
      for _, object in ipairs(level:objects()) do
        entities[object.id] = object
      end
      for _, saved in ipairs(tiled.read(FOLDER .. name).levels) do
        local grid = saved.layerInstances[3]
        for i, value in ipairs(grid.intGridCsv) do
          local x, y = (i - 1) % grid.__cWid * 16 + 8, math.floor((i - 1) / grid.__cWid) * 16 + 8
          assert(probe(saved.worldX + x, saved.worldY + y) == (walls[value] and "wall" or "floor"))
        end
        for _, entity in ipairs(saved.layerInstances[1].entityInstances) do
          local min = entities[entity.iid].min
          assert.equal(entity.__worldX, min.x + entity.__pivot[1] * entity.width)
          assert.equal(entity.__worldY, min.y + entity.__pivot[2] * entity.height)
        end
      end
    end
  end)

  it("can be walked from end to end across levels in separate files", function()
    local world = skitter.world { level = skitter.load_level(FOLDER .. "SeparateLevelFiles.ldtk") }
    assert(world:find_path({ 16, 16 }, { 700, 16 }))
  end)
end)
