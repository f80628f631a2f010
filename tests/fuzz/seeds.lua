-- Writes the fuzzers' first inputs, a folder for each: seeds.lua FOLDER. Runs on Lua 5.4.
local native = require "skitter.loader.native"
local skitter = require "skitter"

local folder = assert(arg[1], "usage: seeds.lua FOLDER")
local YARD = "tests/fuzz/yard.obj"

local function read(path)
  local file = assert(io.open(path, "rb"))
  return file:read "a", file:close()
end

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

local counts = {}
local function add(target, bytes)
  local place = folder .. "/" .. target
  if not counts[target] then
    assert(os.execute(("mkdir -p '%s'"):format((place:gsub("'", [['\'']])))))
  end
  counts[target] = (counts[target] or 0) + 1
  write(("%s/%d"):format(place, counts[target]), bytes)
end

local function add_obj()
  local concave = "v 0 0 0 1 1 1\nv 0 0 4\nv 4e0 0 4\nv 1 0 3\nv 4 0 \\\n0\nvn 0 1 0\nvt 0 0\n"
    .. "g room\nusemtl stone\ns off\nf 1/1/1 2//1 3/1 -2 -1 # floor\nl 1 2\np 3\n"
  add("obj", (read(YARD)))
  add("obj", (read "tests/love/reload/crypt.obj"))
  add("obj", concave)
  add("obj", "\239\187\191" .. concave:gsub("\n", "\r\n"):gsub("4", "4,5"))
  add("obj", "\255\254" .. concave:gsub(".", "%0\0"))
end

-- The first byte chooses the decoder, as in map_fuzz.c.
local function add_maps()
  local function golden(name)
    return (read("tests/golden/tiled/" .. name))
  end
  add("map", "\0" .. golden "yard.json")
  add("map", "\1" .. golden "yard.tmx")
  add("map", "\2" .. golden("yard.tmx"):match 'csv">(.-)<')
  add("map", "\3" .. golden("base64.json"):match '"data":"(.-)"':gsub("\\", ""))
  add("map", "\4" .. golden("zlib.lua.txt"):match 'data="(.-)"')
  add("map", "\5" .. golden("infinite-zstd.tmx"):match "<chunk.->(.-)<")
end

local function add_gltf()
  local buffer = string.pack("<" .. ("f"):rep(12), 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1)
    .. string.pack("<I2I2I2I2I2I2", 0, 1, 2, 2, 1, 3)
  local function document(uri, mode, positions, node)
    return table.concat {
      '{"asset":{"version":"2.0"},"extensionsUsed":["KHR_mesh_quantization"],"scene":0,',
      '"scenes":[{"nodes":[0]}],"nodes":[{"name":"a","children":[1],"scale":[1,1,-1]},',
      ('{"mesh":0%s}],"materials":[{"name":"stone"}],'):format(node),
      '"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0,',
      ('%s}]}],"accessors":[{"type":"VEC3","count":4,%s},'):format(mode, positions),
      '{"type":"SCALAR","count":6,"bufferView":1,"byteOffset":0,"componentType":5123}],',
      '"bufferViews":[{"buffer":0,"byteLength":48,"byteStride":12},',
      '{"buffer":0,"byteOffset":48,"byteLength":12},{"buffer":0,"byteLength":48}],',
      ('"buffers":[{%s"byteLength":60}]}'):format(uri),
    }
  end
  local POSITIONS = {
    '"bufferView":0,"byteOffset":0,"componentType":5126',
    '"bufferView":0,"byteOffset":6,"componentType":5122,"normalized":true',
    '"componentType":5126,"sparse":{"count":3,"values":{"bufferView":2,"byteOffset":12},'
      .. '"indices":{"bufferView":1,"byteOffset":0,"componentType":5123}}',
  }
  local MODES = { '"mode":4,"indices":1', '"mode":5', '"mode":6,"indices":1' }
  local NODES = {
    ',"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,5,6,7,1]',
    ',"rotation":[0,1,0,0],"translation":[1,2,3]',
    ',"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}',
  }
  for i, positions in ipairs(POSITIONS) do
    for _, mode in ipairs(MODES) do
      add("gltf", document('"uri":"a/../b%20c.bin",', mode, positions, NODES[i]) .. "\0" .. buffer)
    end
    local text = document("", MODES[i], positions, NODES[i])
    text = text .. (" "):rep(-#text % 4)
    local chunks = string.pack("<I4c4", #text, "JSON")
      .. text
      .. string.pack("<I4c4", #buffer, "BIN")
      .. buffer
    add("gltf", string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks)
  end
  local embedded = ('"uri":"data:application/octet-stream;base64,%s",'):format(("AACAPwAA"):rep(10))
  add("gltf", document(embedded, MODES[2], POSITIONS[1], ""))
end

local function lap(seconds, options)
  local recorder = skitter.recorder { rate = 10 }
  for i = 0, 10 * seconds do
    local angle = i * math.pi / 10
    local position = { 2 * math.cos(angle) - 1, i > 20 and 9 or 0, 2 * math.sin(angle) }
    recorder:add(i / 10, position, { 0, math.sin(angle / 2), 0, math.cos(angle / 2) })
  end
  return recorder:finish(options)
end

local function add_ghosts()
  for _, seconds in ipairs { 0, 0.2, 2, 3 } do
    add("ghost", lap(seconds):encode())
    add("ghost", lap(seconds, { linear = true, tolerance = 0.2 }):encode())
  end
end

-- As in bake_fuzz.c.
local function athlete(crawls)
  local jump = { height = 1.2, distance = 3, sprint_distance = 0 }
  return { radius = crawls and 1 or nil, jump = jump, drop = 4, crouch = 1, crawl = crawls }
end

local function add_bakes()
  for _, crawls in ipairs { false, true } do
    local level = skitter.load_level(YARD)
    skitter.world({ level = level }):prepare(athlete(crawls))
    add("bake", level:store_bakes())
  end
end

local function enemy(name)
  return function(world)
    local memory = { home = skitter.vec(1, 2, 3), foe = world:entity(1), list = { 1.5, "a", true } }
    world:spawn(
      ("scripts/enemies/%s.lua"):format(name),
      { position = { -4, 0, 3 }, memory = memory }
    )
  end
end

local SCENES = {
  enemy "ghoul",
  enemy "guard",
  enemy "sentry",
  enemy "leaper",
  enemy "stalker",
  function(world)
    local ghost, curve = lap(2, { tolerance = 0.2 }), skitter.spline { { 0, 0, 4 }, { -6, 0, 3 } }
    local band = { target = world:entity(1) }
    local rival = world:spawn(nil, { memory = { ghost = ghost, curve = curve, again = curve } })
    -- A chain that is longer than the encoder will recurse.
    local chain = {}
    for i = 110, 1, -1 do
      chain[i] = { chain[i + 1] }
    end
    rival.memory.chain = chain
    rival:follow(ghost, { loop = true, react = true, rubber_band = band })
    world:spawn(nil, { position = { 0, 0, 4 }, body = { speed = 2 } }):follow(curve)
  end,
  function(world)
    world:add_obstacle { min = { -7, 0, -5 }, max = { -6, 1, -4 } }
    world:add_area { min = { 5, 0, 0 }, max = { 6, 2, 5 }, name = "mud", cost = 3 }
    world:add_link { from = { 1, 0, 4 }, to = { 5, 0.5, 4 }, move = "jump" }
    world:spawn(nil, { position = { -2, 0, -3 }, body = athlete(false) }):go_to { 7, 0.5, -3 }
    local faller = { costs = { mud = false, road = 0.5 }, falls = true }
    world:spawn(nil, { position = { 0, 0, 4 }, body = faller }):push { 0, 0, 12 }
  end,
  -- A queue at a ladder, a wait at a door, and one who has been turned back from it.
  function(world)
    local function set_off(kind, x, z)
      local agent = world:spawn(nil, { position = { x, 0, z }, body = { links = { kind } } })
      agent:go_to { 7, 0.5, z }
      return agent
    end
    local from, to = skitter.vec(1.4, 0, -3), skitter.vec(4.6, 0.5, -3)
    world:add_link { from = from, to = to, kind = "ladder", duration = 1.5, capacity = 1 }
    for _, z in ipairs { 5, 7 } do
      local aside = skitter.vec(0, 0, z)
      world:add_link { from = from + aside, to = to + aside, kind = "door", manual = true }
    end
    for x = 1, -1, -1 do
      set_off("ladder", x, -3)
    end
    local opener = set_off("door", 1.2, 2)
    world:step(30)
    opener:finish_link(false)
  end,
}

-- A level that holds all the bakes that it can makes no more, so a damaged body costs no time.
local function fill_with_bakes(level)
  local world = skitter.world { level = level }
  for i = 1, 64 do
    pcall(world.prepare, world, { radius = 1 + i / 8, height = 1 + i / 4, slope = i, crawl = true })
  end
  assert(not pcall(world.prepare, world, { radius = 50 }), "the level has room for more bakes")
  return level:store_bakes()
end

local function add_saves()
  local level = skitter.load_level(YARD)
  for _, set_up in ipairs(SCENES) do
    local world = skitter.world { level = level }
    world:add_target { position = { 0, 0, 3 } }
    set_up(world)
    for _, steps in ipairs { 10, 40, 70 } do
      world:step(steps)
      world:entity(2):send("ping", { 1 })
      add("lua_save", world:save())
      add("save", native.save(world, true))
    end
  end
  write(folder .. "/yard.bake", fill_with_bakes(level))
end

add_obj()
add_gltf()
add_maps()
add_ghosts()
add_bakes()
add_saves()
