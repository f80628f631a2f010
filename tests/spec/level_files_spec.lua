-- Level files as people save them, from the disk to a world. tests/core/obj_test.c has the finer
-- points of OBJ's syntax, and gltf_spec.lua those of glTF.
local Folder = require "spec.support.folder"
local Gltf = require "spec.support.gltf"
local skitter = require "skitter"

-- An L-shaped floor, starting at a corner from which a fan would overshoot.
local CORNERS = "v 10 0 20\nv 10 0 10\nv 20 0 10\nv 20 0 0.5\nv 0 0 0.5\nv 0 0 20\n"
local FACE = "f 1 2 3 4 5 6\n"
local CLEAN = CORNERS .. FACE

-- A yard of 30 x 20 m with a block on it, as an OBJ file whose vertices have been changed.
local function yard(change, flipped)
  local level = skitter.level()
  level:add_mesh {
    vertices = { { 0, 0, 0 }, { 0, 0, 20 }, { 30, 0, 20 }, { 30, 0, 0 } },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
  level:add_box { min = { 10, 0, 10 }, max = { 12, 3, 12 } }
  local lines, positions = {}, {}
  for i = 1, level:triangle_count() do
    local corners = { level:triangle(i) }
    for _, j in ipairs(flipped and { 3, 2, 1 } or { 1, 2, 3 }) do
      local x, y, z = change(corners[j]:unpack())
      table.insert(lines, ("v %g %g %g\n"):format(x, y, z))
      positions[#positions + 1], positions[#positions + 2], positions[#positions + 3] = x, y, z
    end
    table.insert(lines, "f -3 -2 -1\n")
  end
  return table.concat(lines), Gltf.of(positions):glb()
end

local function unchanged(...)
  return ...
end

describe("a level file", function()
  local folder
  before_each(function()
    folder = Folder.new()
  end)
  after_each(function()
    folder:remove()
  end)

  local function load(bytes, options, name)
    return skitter.load_level(folder:write(name or "crypt.obj", bytes), options)
  end

  -- Gives the agent, or else what the designer is told.
  local function spawn_on(bytes, options, position)
    local world = skitter.world { level = assert(load(bytes, options)) }
    local ran, agent, _, detail = pcall(world.spawn, world, nil, { position = position })
    return ran and (agent or detail) or agent
  end

  local function assert_walks(agent, goal)
    assert.is_table(agent)
    agent:go_to(goal)
    agent.world:step(900)
    assert.equal("arrived", agent:move_status())
  end

  it("with a concave face covers that face and no more", function()
    local level = assert(load(CLEAN))
    local world = skitter.world { level = level }
    for x = 1, 19, 2 do
      for z = 1, 19, 2 do
        assert.equal(x < 10 or z < 10, world:raycast({ x, 1, z }, { x, -1, z }) ~= nil)
      end
    end
  end)

  for variant, bytes in pairs {
    ["a byte-order mark"] = "\239\187\191" .. CLEAN,
    ["CRLF"] = CLEAN:gsub("\n", "\r\n"),
    ["CR"] = CLEAN:gsub("\n", "\r"),
    ["no last line end"] = CLEAN:sub(1, -2),
    ["tabs"] = CLEAN:gsub(" ", "\t"),
    ["continued lines"] = CLEAN:gsub(" ", " \\\n"),
    ["exponents"] = CLEAN:gsub("0%.5", "500e-3"):gsub("20", "2E+1"),
    ["vertex colours"] = CORNERS:gsub("\n", " 1 0.5 0\n") .. FACE,
    ["negative indices"] = CORNERS .. "f -6 -5 -4 -3 -2 -1\n",
    ["normals"] = CORNERS .. "vn 0 1 0\n" .. FACE:gsub("%d", "%0//1"),
    ["lines and points"] = CLEAN .. "l 1 3 5\np 2\n",
    ["a missing .mtl"] = "mtllib absent.mtl\nusemtl stone\n" .. CLEAN,
    ["names in Windows-1252"] = "o Caf\233\n" .. CLEAN,
    ["decimal commas"] = CLEAN:gsub("%.", ","),
    ["UTF-16"] = "\255\254" .. CLEAN:gsub(".", "%0\0"),
    ["degenerate triangles"] = CLEAN .. "v 10 0 15\nf 1 1 2\nf 3 3 3\nf 1 7 2\n",
  } do
    it("with " .. variant .. " is the same as the clean one", function()
      assert.same(Gltf.triangles(assert(load(CLEAN))), Gltf.triangles(assert(load(bytes))))
    end)
  end

  it("is known by its content, whatever its path", function()
    local obj, glb = yard(unchanged)
    local expected = Gltf.triangles(assert(skitter.load_level("a string", { bytes = obj })))
    assert.equal(14, #expected)
    for _, name in ipairs { "CRYPT.OBJ", "mes niveaux/crypte é 100%.Glb", "洞窟" } do
      assert.same(expected, Gltf.triangles(assert(load(obj, nil, name))))
      assert.same(expected, Gltf.triangles(assert(load(glb, nil, name))))
    end
  end)

  it("passed in place of its path gets a message about `bytes`", function()
    for _, bytes in ipairs { yard(unchanged) } do
      assert.error_matches(function()
        skitter.load_level(bytes)
      end, "bytes = ")
    end
  end)

  for message, bytes in pairs {
    [":8: vertex index 7 is out of range"] = CLEAN .. "f 1 2 7\n",
    [":2: a vertex's y is NaN"] = CLEAN:gsub("10 0 10", "10 nan 10"),
    [":7: .*cut off"] = CORNERS .. "f 1 2",
    [":1: .*Git LFS pointer"] = "version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
    [":1: .*FBX file; export the level as"] = "Kaydara FBX Binary  \0\26\0",
    [":1: .*File > Export > glTF"] = "BLENDER-v402REND\0\0\0\0",
    [": .*line 3, .*cut off"] = '<?xml version="1.0"?>\n<map version="1.10">\n',
  } do
    it("is refused with crypt.obj" .. message, function()
      local level, found = load(bytes)
      assert.is_nil(level)
      assert.matches("crypt%.obj" .. message, found)
    end)
  end

  it("that is a folder gets a message", function()
    assert.matches("cannot read .*directory", select(2, skitter.load_level(folder.root)))
  end)

  it("with degenerate triangles can be walked", function()
    local slivers = "v 5 0 5\nv 6 1e-30 5\nv 7 0 5\nf -3 -2 -1\nf -1 -1 -1\n"
    assert_walks(spawn_on(yard(unchanged) .. slivers, nil, { 2, 0, 5 }), { 9, 0, 5 })
  end)

  it("with a stray triangle 2 km below says where it is, and works without it", function()
    local bytes = yard(unchanged) .. "o stray\nv 5 -2000 5\nv 5 -2000 8\nv 8 -2000 5\nf -3 -2 -1\n"
    assert.matches("a triangle at (6, -2000, 6)", spawn_on(bytes, nil, { 2, 0, 2 }), 1, true)
    assert_walks(spawn_on(bytes, { skip = "stray" }, { 2, 0, 2 }), { 14, 0, 14 })
  end)

  it("is skipped, or given a layer, by any of the groups on a line", function()
    local bytes = CORNERS .. "g pCube1\ttrigger\n" .. FACE .. "g big window\n" .. FACE
    local options = { bytes = bytes, skip = { "^trigger$" }, layers = { glass = { "^window" } } }
    local level = assert(skitter.load_level("crypt.obj", options))
    local alone = assert(skitter.load_level("crypt.obj", { bytes = CORNERS .. FACE }))
    assert.equal(alone:triangle_count(), level:triangle_count())
    assert.equal("glass", select(4, level:triangle(1)))
    level = assert(skitter.load_level("crypt.obj", { bytes = bytes, skip = "^big window$" }))
    assert.equal(alone:triangle_count(), level:triangle_count())
  end)

  it("with flipped winding says so", function()
    for _, bytes in ipairs { yard(unchanged, true) } do
      assert.matches("winding seems flipped.*flip the normals", spawn_on(bytes, nil, { 2, 0, 2 }))
    end
  end)

  it("that is a closed room with flipped winding says so to a spawn on its floor", function()
    local level = skitter.level():add_box { min = { 0, 0, 0 }, max = { 10, 4, 10 } }
    local _, reason, message =
      skitter.world({ level = level }):spawn(nil, { position = { 5, 0, 5 } })
    assert.equal("off_mesh", reason)
    assert.matches("winding is flipped", message)
  end)

  for line, cause in pairs {
    ["<<<<<<< HEAD"] = "merge conflict",
    ["F 1 2 3"] = "lower case",
    ["v\194\1601 0 1"] = "no-break space",
  } do
    it("is refused for a " .. cause .. " that would change it unseen", function()
      local level, message =
        skitter.load_level("crypt.obj", { bytes = CORNERS .. line .. "\n" .. FACE })
      assert.is_nil(level)
      assert.matches("crypt.obj:7: ", message, 1, true)
      assert.matches(cause, message, 1, true)
    end)
  end

  it("with the wrong up axis names the option that mends it", function()
    local obj, glb = yard(function(x, y, z)
      return x, -z, y
    end)
    assert.matches('try up = "z"', spawn_on(obj, nil, { 2, -2, 0 }))
    assert_walks(spawn_on(obj, { up = "z" }, { 2, -2, 0 }), { 14, -14, 0 })
    assert.matches("glTF file, change file_up", spawn_on(glb, nil, { 2, 0, 2 }))
    assert_walks(spawn_on(glb, { file_up = "z" }, { 2, 0, 2 }), { 14, 0, 14 })
  end)

  it("in centimetres names the options that mend it", function()
    local obj = yard(function(x, y, z)
      return 100 * x, 100 * y, 100 * z
    end)
    local message = spawn_on(obj, nil, { 200, 0, 200 })
    assert.matches("scale = 0.01 or units_per_metre = 100", message)
    assert_walks(spawn_on(obj, { scale = 0.01 }, { 2, 0, 2 }), { 14, 0, 14 })
    assert_walks(spawn_on(obj, { units_per_metre = 100 }, { 200, 0, 200 }), { 1400, 0, 1400 })
  end)

  -- LÖVE is the same whichever VM starts it.
  if jit and not Folder.IS_WINDOWS then
    it("loads in LÖVE from a game's folder and from inside a .love", function()
      local obj, glb = yard(unchanged)
      local file = Gltf.of { 0, 0, 0, 0, 0, 2, 1, 0, 0 }
      folder:write("game/my levels/crypt.obj", obj)
      Folder.run(
        "ln",
        "-s",
        folder:write("outside.obj", obj),
        folder:path "game/my levels/link.obj"
      )
      folder:write("game/my levels/crypt.glb", glb)
      folder:write("game/my levels/café.gltf", file:text "data/caf%C3%A9.bin")
      folder:write("game/my levels/data/café.bin", file.binary)
      folder:write("game/my levels/stray.gltf", file:text "../main.lua")
      folder:write(
        "game/conf.lua",
        [[function love.conf(game)
          for name in pairs(game.modules) do game.modules[name] = name == "event" end
        end]]
      )
      folder:write(
        "game/main.lua",
        [[local skitter = require "skitter"
        for _, name in ipairs { "link.obj", "crypt.obj", "crypt.glb", "café.gltf", "stray.gltf" } do
          local level, message = skitter.load_level("./my levels/" .. name)
          print(level and level:triangle_count() or message:match "in or below" or message)
        end
        love.event.quit()]]
      )
      local zip = 'cd "$0" && zip -qr ../game.love .'
      assert.equal("", Folder.run("sh", "-c", zip, folder:path "game"))
      for _, game in ipairs { "game", "game.love" } do
        local home = "XDG_DATA_HOME=" .. folder.root
        local output = Folder.run("env", home, "timeout", 60, "love", folder:path(game))
        assert.equal("14\n14\n14\n1\nin or below\n", output)
      end
    end)
  end
end)
