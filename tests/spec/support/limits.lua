-- Ways to reach each limit in docs/safety.md. limits_spec.lua runs them, each in its own process.
--
-- `try(amount, folder)` gives a true value, or refuses by raising or by giving nil and a message.
-- Every amount in `within` must be accepted, and every one in `past` refused with `message`.
-- `megabytes` changes the cap on memory.
local Gltf = require "spec.support.gltf"
local ai = require "skitter.ai"
local skitter = require "skitter"

local CORNERS = "v 0 0 0\nv 0 0 1\nv 1 0 0\n"

local limits = {}

local function load(bytes)
  return skitter.load_level("crypt", { bytes = bytes })
end

local function list(count, make)
  local items = {}
  for i = 1, count do
    items[i] = make(i)
  end
  return items
end

-- A file of zeros that takes no room on the disk.
local function hollow_file(folder, size)
  local file = assert(io.open(folder .. "/large", "wb"))
  assert(file:seek("set", size - 1))
  assert(file:write "\0")
  file:close()
  return folder .. "/large"
end

local function gltf()
  return Gltf.of { 0, 0, 0, 0, 0, 1, 1, 0, 0 }
end

local function gltf_with(field)
  return load("{" .. field .. "," .. gltf():text():sub(2))
end

local function add_floor(level, x, y, side)
  return level:add_mesh {
    vertices = { { x, y, 0 }, { x, y, side }, { x + side, y, side }, { x + side, y, 0 } },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
end

local function small_world()
  return skitter.world { level = add_floor(skitter.level(), 0, 0, 6) }
end

local function bake(level, body)
  return skitter.world({ level = level }):prepare(body or {})
end

local function run_tree(tree)
  local world = skitter.world()
  assert(world:spawn(ai.behaviour { tree = tree }))
  world:step()
  return true
end

local function pause()
  return ai.wait(1)
end

local function nested(depth)
  local value = {}
  for _ = 2, depth do
    value = { value }
  end
  return value
end

-- Files

limits["the size of a level file"] = {
  past = { 1000000001, 100000000000 },
  message = "larger than the limit of 1000 MB",
  try = function(size, folder)
    return skitter.load_level(hollow_file(folder, size))
  end,
}

limits["the size of a glTF buffer"] = {
  past = { 1000000000 },
  message = "a level file and its buffers can be at most 1000 MB",
  try = function(size, folder)
    hollow_file(folder, size)
    local text = gltf():text("large"):gsub('36,\n"uri"', size .. ',"uri"')
    return skitter.load_level(folder .. "/crypt.gltf", { bytes = text })
  end,
}

limits["the size of a behaviour file"] = {
  past = { 16000001, 100000000000 },
  message = "larger than the limit of 16 MB",
  try = function(size, folder)
    return skitter.world():spawn(hollow_file(folder, size))
  end,
}

limits["the length of a name"] = {
  within = { 4096 },
  past = { 4097 },
  message = "a name can be at most 4096 bytes",
  try = function(length)
    return load("o " .. ("a"):rep(length) .. "\n" .. CORNERS .. "f 1 2 3\n")
  end,
}

limits["vertices in an OBJ file"] = {
  past = { 48001000 },
  message = "at most 48000000 vertices",
  megabytes = 2000,
  try = function(count)
    local bytes = ("v 0 0 0\n"):rep(1000):rep(count / 1000)
    collectgarbage()
    return load(bytes)
  end,
}

limits["corners of a face"] = {
  past = { 1000001 },
  message = "a face can have at most 1000000 corners",
  try = function(count)
    return load(CORNERS .. "f" .. (" 1"):rep(count) .. "\n")
  end,
}

limits["corners of a concave face"] = {
  within = { 4096 },
  past = { 4098, 100000 },
  message = "a concave face can have at most 4096 corners",
  try = function(count)
    local star = list(count, function(i)
      local angle, radius = 2 * math.pi * i / count, 10 + i % 2
      return ("v %f 0 %f\n"):format(radius * math.sin(angle), radius * math.cos(angle))
    end)
    return load(table.concat(star) .. "f " .. table.concat(list(count, tostring), " ") .. "\n")
  end,
}

limits["the depth of JSON"] = {
  within = { 256 },
  past = { 257, 1000000 },
  message = "JSON can nest at most 256 deep",
  try = function(depth)
    return gltf_with('"extras":' .. ("["):rep(depth - 1) .. ("]"):rep(depth - 1))
  end,
}

limits["objects in JSON"] = {
  past = { 2000001 },
  message = "at most 2000000 objects",
  try = function(count)
    return gltf_with('"extras":[' .. ("{},"):rep(count) .. "0]")
  end,
}

limits["values in JSON"] = {
  past = { 16000001 },
  message = "16000000 values",
  try = function(count)
    return gltf_with('"extras":[' .. ("0,"):rep(count) .. "0]")
  end,
}

limits["glTF materials"] = {
  within = { 65536 },
  past = { 65537 },
  message = "at most 65536 materials",
  try = function(count)
    return gltf_with('"materials":[' .. ("{},"):rep(count - 1) .. "{}]")
  end,
}

-- Each node holds the one before it `width` times.
local function load_nested_nodes(depth, width)
  local file = gltf()
  for child = 0, depth - 2 do
    local children = list(width, function()
      return child
    end)
    file.json.scenes[1].nodes = { file:add("nodes", { children = children }) }
  end
  return load(file:glb())
end

limits["the depth of glTF nodes"] = {
  within = { 256 },
  past = { 257, 20000 },
  message = "nodes can nest at most 256 deep",
  try = function(depth)
    return load_nested_nodes(depth, 1)
  end,
}

limits["glTF nodes that double at each depth"] = {
  within = { 16 },
  past = { 22, 200 },
  message = "at most 4000000 nodes and primitives",
  try = function(depth)
    return load_nested_nodes(depth, 2)
  end,
}

-- Levels

limits["triangles in an OBJ file"] = {
  past = { 16001000 },
  message = "at most 16000000 triangles",
  try = function(count)
    return load(CORNERS .. ("f 1 2 3\n"):rep(1000):rep(count / 1000))
  end,
}

limits["triangles in a glTF file"] = {
  past = { 16000001, 700000000 },
  message = "at most 16000000 triangles",
  try = function(count)
    local file = gltf()
    file.json.accessors[1].count, file.json.accessors[1].bufferView = 3 * count, nil
    return load(file:glb())
  end,
}

limits["triangles in a mesh"] = {
  past = { 16000001 },
  message = "at most 16000000 triangles",
  megabytes = 2500,
  try = function(count)
    local indices = list(3 * count, function(i)
      return i % 3 + 1
    end)
    local vertices = { { 0, 0, 0 }, { 0, 0, 1 }, { 1, 0, 0 } }
    return skitter.level():add_mesh { vertices = vertices, indices = indices }
  end,
}

limits["the distance from the origin"] = {
  within = { 999999 },
  past = { 1000000, 1e30 },
  message = "more than 1000 km from the origin",
  try = function(x)
    return add_floor(skitter.level(), x, 0, 1)
  end,
}

limits["layers"] = {
  within = { 32 },
  past = { 33 },
  message = "at most 32 layers",
  try = function(count)
    local level = skitter.level()
    return list(count - 1, function(i)
      return level:add_box { min = { 0, 0, 0 }, max = { 1, 1, 1 }, layer = "layer" .. i }
    end)
  end,
}

limits["units_per_metre"] = {
  within = { 1e-6, 1e6 },
  past = { 9e-7, 1.1e6 },
  message = "units_per_metre must be from 1e-06 to 1e+06",
  try = function(units)
    return skitter.level { units_per_metre = units }
  end,
}

limits["the width of a 2D level"] = {
  within = { 2048 },
  past = { 2049, 1000000 },
  message = "at most 2048 each way",
  try = function(cells)
    return skitter.grid_level { ("."):rep(cells) }
  end,
}

limits["separate walls in a 2D level"] = {
  within = { 20000 },
  past = { 201000 },
  message = "over 200000 separate walls and pits",
  try = function(count)
    local objects = list(count, function(i)
      return {
        id = i,
        x = i % 500 * 16 + 2,
        y = math.floor(i / 500) * 16 + 2,
        width = 8,
        height = 8,
      }
    end)
    return assert(skitter.tiled_level {
      width = 500,
      height = 500,
      tilewidth = 16,
      tileheight = 16,
      layers = { { type = "objectgroup", name = "Walls", objects = objects } },
    })
  end,
}

-- Bakes

limits["the area of floor"] = {
  past = { 1700, 900000 },
  message = "whose limit is a square of about 1638 m",
  try = function(side)
    return bake(add_floor(skitter.level(), 0, 0, side))
  end,
}

limits["the distance between floors"] = {
  within = { 12000 },
  past = { 27000, 900000 },
  message = "too much to bake",
  try = function(distance)
    return bake(add_floor(add_floor(skitter.level(), 0, 0, 6), distance, 0, 6))
  end,
}

limits["the height between floors"] = {
  within = { 400 },
  past = { 500, 900000 },
  message = "m can be baked",
  try = function(height)
    return bake(add_floor(add_floor(skitter.level(), 0, 0, 6), 0, height, 6))
  end,
}

limits["storeys"] = {
  within = { 60 },
  past = { 80 },
  message = "too many storeys (the limit is about 60)",
  try = function(count)
    local level = skitter.level()
    for i = 1, count do
      add_floor(level, 0, 3 * i, 4)
    end
    return bake(level)
  end,
}

-- Every storey has the same forest of posts, and some 700 polygons.
limits["polygons in one tile"] = {
  within = { 2 },
  past = { 60 },
  message = "or pieces to bake",
  try = function(storeys)
    local level = skitter.level()
    for i = 1, storeys do
      level:add_box { min = { 0, 3 * i, 0 }, max = { 12.7, 3 * i, 12.7 } }
    end
    for i = 0, 120 do
      local x, z = 1 + i % 11 * 1.05, 1 + math.floor(i / 11) * 1.05
      level:add_box { min = { x, 0, z }, max = { x + 0.02, 3 * storeys + 2, z + 0.02 } }
    end
    return bake(level)
  end,
}

local function add_wall(level, x, side)
  return level:add_box { min = { x, -side / 2, -side / 2 }, max = { x, side / 2, side / 2 } }
end

limits["the area to crawl on"] = {
  within = { 700 },
  past = { 6000, 900000 },
  message = "needs over 2000000 nodes",
  try = function(side)
    local level = add_wall(add_floor(skitter.level(), 0, 0, 6), 3, side)
    -- Out of reach, as a sky is, so that it does not count.
    add_wall(level, 20, 6000)
    return bake(level, { crawl = true })
  end,
}

-- Bodies

limits["a body's radius"] = {
  within = { 1000 },
  past = { 0.0009, 1001, 1e9 },
  message = "radius in metres must be from 0.001 to 1000",
  try = function(radius)
    return small_world():prepare { radius = radius }
  end,
}

limits["classes of body"] = {
  within = { 32 },
  past = { 33 },
  message = "at most 32 sizes of body",
  try = function(count)
    local world = small_world()
    return list(count, function(i)
      return assert(world:prepare { radius = 1, height = 10 + i })
    end)
  end,
}

limits["kinds of crawling body"] = {
  within = { 16 },
  past = { 17 },
  message = "at most 16 kinds of crawling body",
  try = function(count)
    local world = small_world()
    return list(count, function(i)
      return assert(world:prepare { radius = 0.2 * 1.1 ^ i, height = 2, crawl = true })
    end)
  end,
}

-- Trees

limits["the depth of a tree"] = {
  within = { 64 },
  past = { 65, 20000 },
  message = "deeper than the limit of 64",
  try = function(depth)
    local tree = pause()
    for _ = 2, depth do
      tree = ai.optional(tree)
    end
    return run_tree(tree)
  end,
}

limits["nodes in a tree that doubles at each depth"] = {
  within = { 12 },
  past = { 13, 60 },
  message = "more than the limit of 4096 nodes",
  try = function(depth)
    local tree = pause()
    for _ = 2, depth do
      tree = ai.sequence { tree, tree }
    end
    return run_tree(tree)
  end,
}

limits["children of a node"] = {
  within = { 256 },
  past = { 257 },
  message = "children (limit 256)",
  try = function(count)
    return run_tree(ai.parallel(list(count, pause)))
  end,
}

-- Data

limits["the depth of saved data"] = {
  within = { 100 },
  past = { 102, 1000000 },
  message = "nested past the limit of 100 tables",
  try = function(depth)
    local world = skitter.world()
    world:spawn().memory.chain = nested(depth - 1)
    return world:restore(world:save())
  end,
}

limits["the depth of a behaviour's memory, which has none,"] = {
  within = { 1000000 },
  try = function(depth)
    local behaviour = ai.behaviour { memory = nested(depth), tree = pause() }
    local link, found = skitter.world():spawn(behaviour).memory, 0
    while link do
      link, found = link[1], found + 1
    end
    return found == depth
  end,
}

-- Worlds

limits["entities"] = {
  past = { 1000001 },
  message = "at most 1000000 entities",
  megabytes = 2500,
  try = function(count)
    local world = skitter.world()
    for _ = 1, count do
      world:add_target()
    end
    return true
  end,
}

limits["obstacles, areas and links"] = {
  within = { 65536 },
  past = { 65537 },
  message = "at most 65536 obstacles, areas and links",
  try = function(count)
    local world = small_world()
    world:step()
    return list(count, function(i)
      return world:add_obstacle { min = { 2 * i, 0, 9 }, max = { 2 * i + 1, 1, 10 } }
    end)
  end,
}

limits["names"] = {
  within = { 65000 },
  past = { 65536 },
  message = "at most 65535 names",
  try = function(count)
    local world = skitter.world()
    return list(count, function(i)
      return world:add_target { team = "team" .. i }
    end)
  end,
}

limits["reasons for failure"] = {
  within = { 30000 },
  past = { 40000 },
  message = "too_many_reasons",
  try = function(count)
    local world, failures = skitter.world(), 0
    local tree = ai.action(function()
      failures = failures + 1
      return nil, "reason " .. failures
    end)
    local agent = world:spawn(ai.behaviour { tree = tree })
    world:step(count)
    return agent:failure() == "reason " .. count, agent:failure()
  end,
}

limits["messages"] = {
  within = { 256 },
  past = { 257 },
  message = "at most 256 different messages",
  try = function(count)
    local agent = skitter.world():spawn(ai.behaviour { tree = pause() })
    return list(count, function(i)
      return agent:send("message" .. i)
    end)
  end,
}

-- Kept, these events would be twice the cap on memory.
limits["events that nobody takes"] = {
  within = { 8192, 8193, 200000 },
  megabytes = 400,
  try = function(count)
    local world = skitter.world()
    local agent, padding = world:spawn(), ("a"):rep(4000)
    for i = 1, count do
      agent:emit("tally", { number = i, padding = padding .. i })
    end
    local expected = count - 8192
    assert(world:dropped_events() == expected, "the count of dropped events is wrong")
    for event in world:events() do
      expected = expected + 1
      assert(event.data.number == expected, "the latest events are not the ones kept")
    end
    return expected == count
  end,
}

limits["dt"] = {
  within = { 0.25, 3600, 1e9 },
  past = { -1, 2e9, math.huge },
  message = "dt must be",
  try = function(dt)
    local world = skitter.world()
    world:update(dt)
    world:update(0)
    return math.abs(world:time() - 0.25) < 1e-6
  end,
}

limits["steps"] = {
  past = { 2147483647 },
  message = "a world runs for at most 2147483646 steps",
  try = function(count)
    return skitter.world():step(count)
  end,
}

limits["rate"] = {
  within = { 1, 1000 },
  past = { 0.5, 1001 },
  message = "rate must be from 1 to 1000",
  try = function(rate)
    return skitter.world { rate = rate }
  end,
}

limits["gravity"] = {
  within = { 0.001, 1e6 },
  past = { 0.0009, 1.1e6 },
  message = "gravity",
  try = function(gravity)
    return skitter.world { gravity = gravity }
  end,
}

limits["threads"] = {
  within = { 64 },
  past = { 65, 1000000 },
  message = "from 1 to 64",
  try = function(count)
    return skitter.world { threads = count }
  end,
}

limits["pieces of a spline"] = {
  within = { 100000 },
  past = { 1000001 },
  message = "at most 1000000 pieces",
  try = function(count)
    return skitter.spline(list(count + 1, function(i)
      return { i % 1000, 0, i / 1000 }
    end))
  end,
}

limits["waypoints of a spline"] = {
  past = { 1000010, 1e30 },
  message = "over 1000000 legs",
  try = function(count)
    return skitter.spline({ { 0, 0, 0 }, { 1, 0, 0 } }):waypoints(1 / count)
  end,
}

limits["the length of a recording"] = {
  within = { 3600 },
  past = { 1e8 },
  message = "a recording holds at most",
  try = function(seconds)
    local recorder = skitter.recorder()
    recorder:add(0, { 0, 0, 0 })
    recorder:add(seconds, { 1, 0, 0 })
    return recorder:finish()
  end,
}

limits["samples that a ghost lists"] = {
  within = { 216000 },
  past = { 1e7, 1e9 },
  message = "under 10000000 samples",
  try = function(count)
    local recorder = skitter.recorder()
    recorder:add(0, { 0, 0, 0 })
    recorder:add(1, { 1, 0, 0 })
    return recorder:finish():to_table { rate = count }
  end,
}

return limits
