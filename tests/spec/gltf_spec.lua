local Folder = require "spec.support.folder"
local Gltf = require "spec.support.gltf"
local real_levels = require "spec.support.real_levels"
local skitter = require "skitter"

-- It faces up.
local TRIANGLE = { 0, 0, 0, 0, 0, 2, 1, 0, 0 }
local AS_WRITTEN = { "0,0,0 0,0,2 1,0,0" }
local HALF = math.sqrt(0.5)

local function load(bytes, options)
  options = options or {}
  options.bytes = type(bytes) == "table" and bytes:glb() or bytes
  return skitter.load_level("crypt.glb", options)
end

local function triangles(bytes, options)
  return Gltf.triangles(assert(load(bytes, options)))
end

local function assert_refused(cause, level, message)
  assert.is_nil(level)
  assert.matches("crypt%.gl%a+:", message)
  assert.matches(cause, message, 1, true)
end

describe("a glTF file", function()
  local file, node, mesh, primitive, accessor
  local function start(positions, indices)
    file, node, mesh, primitive = Gltf.of(positions or TRIANGLE, indices)
    accessor = file.json.accessors[1]
  end
  before_each(start)

  local function put_inside(parent)
    parent.children = file.json.scenes[1].nodes
    file.json.scenes[1].nodes = { file:add("nodes", parent) }
  end

  it("is the same as GLB, as text, and as editors save that text", function()
    local text = file:text()
    for _, bytes in ipairs {
      file:glb(),
      file:glb() .. "\n",
      text,
      "\239\187\191\n" .. text:gsub("\n", "\r\n\t"),
      "\255\254" .. text:gsub(".", "%0\0"),
      (text:gsub("octet%-stream", "x-binary")),
      (text:gsub("data:.-,....", " %0\\r\\n")),
      (text:gsub('"version":"2.0"', '"version":"2.1","minVersion":"2.0"')),
      (text:gsub('"count":3', '"count":3.0'):gsub('"mesh":0', '"mesh":0e0,"skin":null')),
    } do
      assert.same(AS_WRITTEN, triangles(bytes))
    end
  end)

  it("is refused if its only part is drawn no times", function()
    file.json.accessors[2] = { type = "VEC3", componentType = 5126, count = 0 }
    node.extensions = { EXT_mesh_gpu_instancing = { attributes = { TRANSLATION = 1 } } }
    assert_refused("no triangles", load(file))
  end)

  describe("places triangles", function()
    it("by scale, then rotation, then translation", function()
      node.scale, node.rotation, node.translation = { 2, 1, 3 }, { 0, HALF, 0, HALF }, { 1, 5, 4 }
      assert.same({ "1,5,2 1,5,4 7,5,4" }, triangles(file))
    end)

    it("by a matrix in columns, inside its parents", function()
      node.matrix = { 0, 0, -2, 0, 0, 1, 0, 0, 3, 0, 0, 0, 1, 5, 4, 1 }
      put_inside { scale = { 1, 2, 1 } }
      put_inside { translation = { 0, 1, 0 } }
      assert.same({ "1,11,2 1,11,4 7,11,4" }, triangles(file))
    end)

    it("exactly, when one node takes them far out and its parent brings them back", function()
      node.translation = { 5400000.125, 0, 0 }
      put_inside { translation = { -5400000, 0, 0 } }
      assert.same({ "0.125,0,0 0.125,0,2 1.125,0,0" }, triangles(file))
    end)

    it("still facing up after one mirror or two", function()
      node.scale = { -1, 1, 1 }
      assert.same({ "-1,0,0 0,0,2 0,0,0" }, triangles(file))
      put_inside { matrix = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1 } }
      assert.same({ "-1,0,0 0,0,0 0,0,-2" }, triangles(file))
    end)

    it("from the default scene, or the first, or every root", function()
      file:add("scenes", { nodes = { file:add("nodes", { mesh = 0, translation = { 0, 1, 0 } }) } })
      assert.same(AS_WRITTEN, triangles(file))
      file.json.scene = 1
      assert.same({ "0,1,0 0,1,2 1,1,0" }, triangles(file))
      file.json.scene, file.json.scenes = nil, nil
      file:add("nodes", { children = { 1 }, translation = { 0, 1, 0 } })
      assert.same({ AS_WRITTEN[1], "0,2,0 0,2,2 1,2,0" }, triangles(file))
    end)

    it("once for each instance", function()
      node.translation = { 0, 1, 0 }
      local attributes = {
        TRANSLATION = file:accessor("f32", 3, { 0, 0, 0, 5, 0, 0 }),
        ROTATION = file:accessor("i8", 4, { 0, 0, 0, 127, 0, 127, 0, 0 }, true),
        SCALE = file:accessor("f32", 3, { -1, 1, 1, 1, 1, 1 }),
      }
      node.extensions = { EXT_mesh_gpu_instancing = { attributes = attributes } }
      assert.same({ "-1,1,0 0,1,2 0,1,0", "4,1,0 5,1,0 5,1,-2" }, triangles(file))
    end)

    it("with the morph weights of the node, or else the mesh", function()
      primitive.targets = {
        { NORMAL = 0 },
        { POSITION = file:accessor("f32", 3, { 0, 0, 0, 0, 0, 0, 4, 0, 0 }) },
      }
      assert.same(AS_WRITTEN, triangles(file))
      mesh.weights = { 1, 0.5 }
      assert.same({ "0,0,0 0,0,2 3,0,0" }, triangles(file))
      node.weights = { 0, 1 }
      assert.same({ "0,0,0 0,0,2 5,0,0" }, triangles(file))
    end)

    it("by their joints, and not their node, when skinned", function()
      local lift = file:add("nodes", { translation = { 0, 4, 0 } })
      local base = file:add("nodes", { translation = { 1, 0, 0 }, children = { lift } })
      table.insert(file.json.scenes[1].nodes, base)
      local skin = { joints = { base, lift } }
      node.skin, node.translation = file:add("skins", skin), { 9, 9, 9 }
      local attributes = primitive.attributes
      attributes.JOINTS_0 = file:accessor("u8", 4, { 0, 9, 9, 9, 1, 0, 0, 0, 0, 0, 0, 0 })
      attributes.WEIGHTS_0 = file:accessor("f32", 4, { 1, 0, 0, 0, 1, 0, 0, 0, 0.75, 0, 0, 0 })
      attributes.JOINTS_1 = file:accessor("u16", 4, { 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0 })
      attributes.WEIGHTS_1 = file:accessor("f32", 4, { 0, 0, 0, 0, 0, 0, 0, 0, 0.25, 0, 0, 0 })
      assert.same({ "1,0,0 1,4,2 2,1,0" }, triangles(file))

      local halve = Gltf.pack("f32", { 0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, -1, 0, 0, 1 })
      local binds = { bufferView = file:view(halve:rep(2)), componentType = 5126, type = "MAT4" }
      skin.inverseBindMatrices, binds.count = file:add("accessors", binds), 2
      assert.same({ "0,0,0 0,4,1 0.5,1,0" }, triangles(file))

      binds.count = 1
      assert_refused("has 1 elements, and needs 2", load(file))
      skin.joints = { base }
      assert_refused("joint 1 is out of range", load(file))
    end)

    it("by any number of sets of joints, up to the limit", function()
      local base, lift =
        file:add("nodes", { name = "base" }), file:add("nodes", { translation = { 0, 12, 0 } })
      node.skin = file:add("skins", { joints = { base, lift } })
      local function add_set(set, joint, weight)
        local joints, weights = { joint, 0, 0, 0 }, { weight, 0, 0, 0 }
        for i = 5, 12 do
          joints[i], weights[i] = joints[i - 4], weights[i - 4]
        end
        primitive.attributes["JOINTS_" .. set] = file:accessor("u8", 4, joints)
        primitive.attributes["WEIGHTS_" .. set] = file:accessor("f32", 4, weights)
      end
      add_set(0, 0, 0.5)
      add_set(1, 0, 0.25)
      add_set(2, 1, 0.25)
      assert.near(3, assert(load(file)):triangle(1).y, 1e-6)
      for set = 2, 15 do
        add_set(set, 1, set == 15 and 0.25 or 0)
      end
      assert.near(3, assert(load(file)):triangle(1).y, 1e-6)
      add_set(16, 0, 0)
      assert_refused("at most 64 joints", load(file))
    end)

    it("upright in a z-up level, unless the file is said to be z-up too", function()
      node.translation = { 0, 3, 0 }
      assert.same({ "0,-2,3 1,0,3 0,0,3" }, triangles(file, { up = "z" }))
      assert.same({ "0,3,0 0,3,2 1,3,0" }, triangles(file, { up = "z", file_up = "z" }))
      assert.same({ "0,0,-6 0,4,-6 2,0,-6" }, triangles(file, { file_up = "z", scale = 2 }))
    end)
  end)

  describe("reads", function()
    it("strips and fans all facing one way, and leaves out points and lines", function()
      start { 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 2, 0, 0 }
      primitive.mode = 5
      assert.same(
        { "0,0,0 0,0,1 1,0,0", "0,0,1 1,0,1 1,0,0", "1,0,0 1,0,1 2,0,0" },
        triangles(file)
      )
      primitive.mode, primitive.indices = 6, file:accessor("u8", 1, { 0, 1, 3, 2 })
      for mode = 0, 3 do
        table.insert(mesh.primitives, { attributes = primitive.attributes, mode = mode })
      end
      assert.same({ "0,0,0 0,0,1 1,0,1", "0,0,0 1,0,1 1,0,0" }, triangles(file))
    end)

    it("indices of each size", function()
      local positions = { 0, 0, 0, 0, 0, 2 }
      for i = 7, 3 * 70000 do
        positions[i] = 0
      end
      for kind, last in pairs { u8 = 200, u16 = 40000, u32 = 69999 } do
        positions[3 * last + 1] = 1
        start(positions)
        positions[3 * last + 1] = 0
        primitive.indices = file:accessor(kind, 1, { 0, 1, last })
        assert.same(AS_WRITTEN, triangles(file))
      end
    end)

    it("interleaved vertices", function()
      local rows = { 9, 9, 0, 0, 0, 9, 9, 0, 0, 2, 9, 9, 1, 0, 0 }
      accessor.bufferView, accessor.byteOffset = file:view(Gltf.pack("f32", rows), 20), 8
      assert.same(AS_WRITTEN, triangles(file))
    end)

    it("sparse accessors, over data or over zeros", function()
      accessor.sparse = {
        count = 2,
        indices = { bufferView = file:view "\9\0\2", byteOffset = 1, componentType = 5121 },
        values = {
          bufferView = file:view(Gltf.pack("f32", { 9, 1, 1, 1, 7, 0, 0 })),
          byteOffset = 4,
        },
      }
      assert.same({ "0,0,2 7,0,0 1,1,1" }, triangles(file))
      accessor.bufferView = nil
      assert.same({ "0,0,0 7,0,0 1,1,1" }, triangles(file))
      accessor.sparse.indices.byteOffset = 0
      assert_refused("sparse indices that are out of range or out of order", load(file))
    end)

    it("indices that are sparse, with no buffer view", function()
      local sparse = {
        count = 2,
        indices = { bufferView = file:view(Gltf.pack("u8", { 1, 2 })), componentType = 5121 },
        values = { bufferView = file:view(Gltf.pack("u16", { 1, 2 })) },
      }
      primitive.indices =
        file:add("accessors", { componentType = 5123, type = "SCALAR", count = 3, sparse = sparse })
      assert.same(AS_WRITTEN, triangles(file))
      sparse.values.bufferView = file:view(Gltf.pack("u16", { 1, 9 }))
      assert_refused("vertex index 9 is out of range", load(file))
    end)

    it("quantised positions, whole or normalised", function()
      file.json.extensionsRequired = { "KHR_mesh_quantization" }
      for _, case in ipairs {
        { "i8", -128, 127, "-1,0,0 0,0,1 0,0,0" },
        { "i16", -32768, 32767, "-1,0,0 0,0,1 0,0,0" },
        { "u8", 51, 255, "0,0,0 0.2,0,0 0,0,1" },
        { "u16", 13107, 65535, "0,0,0 0.2,0,0 0,0,1" },
      } do
        local values = { case[2], 0, 0, 0, 0, case[3], 0, 0, 0 }
        primitive.attributes.POSITION = file:accessor(case[1], 3, values, true)
        assert.same({ case[4] }, triangles(file))
        primitive.attributes.POSITION = file:accessor(case[1], 3, values)
        assert.equal(case[2], assert(load(file)):triangle(1).x)
        assert.equal(case[3], select(2, assert(load(file)):triangle(1)).z)
      end
    end)

    it("past missing textures, and whatever else does not shape triangles", function()
      file.json.images = { { uri = "../absent.png" }, { bufferView = 99 }, { name = "nothing" } }
      file.json.animations = { { channels = { { target = { path = "pointer" } } } } }
      file:add("meshes", { primitives = { { attributes = { POSITION = 99 } } } })
      file.json.cameras = { { type = "fisheye" } }
      file.json.extensionsRequired = { "KHR_texture_basisu", "KHR_materials_unlit" }
      file.json.extensionsUsed = { "KHR_draco_mesh_compression", "ACME_gameplay" }
      primitive.material = file:add("materials", { emissiveFactor = { 1 } })
      assert.same(AS_WRITTEN, triangles(file))
    end)
  end)

  describe("has names", function()
    before_each(function()
      node.name, mesh.name = "Porte é", "Cube.001"
      primitive.material = file:add("materials", { name = "Glass" })
      put_inside { scale = { 1, 1, 1 } }
      put_inside { name = "Props" }
      table.insert(mesh.primitives, { attributes = primitive.attributes })
      local other = file:add("meshes", { primitives = { mesh.primitives[2] } })
      table.insert(file.json.scenes[1].nodes, file:add("nodes", { mesh = other }))
    end)

    it("that are not split at spaces", function()
      mesh.name = "Cube trigger"
      assert.equal(3, #triangles(file, { skip = "^trigger" }))
    end)

    it("that skip matches: of nodes, their parents, meshes and materials", function()
      for pattern, left in pairs { ["é$"] = 1, Props = 1, Cube = 1, Glass = 2, absent = 3 } do
        assert.equal(left, #triangles(file, { skip = pattern }), pattern)
      end
    end)

    it("that layers match, the nearest first", function()
      local level = assert(load(file, { layers = { a_prop = "Props", glass = "Glass" } }))
      for i, layer in ipairs { "glass", "a_prop", "default" } do
        assert.equal(layer, select(4, level:triangle(i)))
      end
    end)
  end)

  describe("with a buffer of its own", function()
    local folder
    before_each(function()
      folder = Folder.new()
    end)
    after_each(function()
      folder:remove()
    end)

    local function load_with(uri)
      return skitter.load_level(folder:write("my levels/crypt.gltf", file:text(uri)))
    end

    it("finds it in or below its folder", function()
      for uri, name in pairs {
        ["caf%C3%A9%20a+b.bin"] = "café a+b.bin",
        ["100% é.bin"] = "100% é.bin",
        ["./data//absent/../a.bin"] = "data/a.bin",
        [" c d.bin "] = "c d.bin",
        ["data\\..b.bin"] = "data/..b.bin",
      } do
        folder:write("my levels/" .. name, file.binary .. "padding")
        assert.same(AS_WRITTEN, Gltf.triangles(assert(load_with(uri))))
      end
    end)

    it("looks nowhere else", function()
      local outside = folder:write("a.bin", file.binary)
      for _, uri in ipairs {
        outside,
        "file://" .. outside,
        "../a.bin",
        "%2e%2E%2fa.bin",
        "..\\a.bin",
        ".. /a.bin",
        "data/../../a.bin",
        "C:\\a.bin",
        "a.bin%00.txt",
        ("a"):rep(2000),
      } do
        assert_refused("not a file in or below its own folder", load_with(uri))
      end
    end)

    it("says when it is missing, cut off or a Git LFS pointer", function()
      assert_refused('cannot read its buffer "a.bin"', load_with "a.bin")
      folder:write("my levels/a.bin", file.binary:sub(1, 20))
      assert_refused("a.bin is cut off: it has 20 of its 36 bytes", load_with "a.bin")
      folder:write("my levels/a.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n")
      assert_refused("git lfs pull", load_with "a.bin")
    end)

    it("does without one that no triangle needs", function()
      local text = file:text():gsub('("uri":"[^"]*"})', '%1,{"uri":"dance.bin","byteLength":4}')
      assert.same(AS_WRITTEN, triangles(text))
    end)
  end)

  describe("is refused with the cause", function()
    -- Each case replaces one piece of a good file's text.
    for _, case in ipairs {
      { '"mesh":0', '"mesh":1', "meshes[1] is out of range: there are 1" },
      { '"mesh":0', '"mesh":"0"', '"mesh" cannot be "0"' },
      { '"mesh":0', '"mesh":0,"scale":[1,1]', '"scale" cannot be [1,1]' },
      { '"mesh":0', '"mesh":0,"scale":[1,null,1]', '"scale" cannot be [1,null,1]' },
      {
        '"mesh":0',
        '"mesh":0,"scale":[1e99,1,1]',
        "vertex 2 of accessors[0] is NaN or at infinity",
      },
      { '"mesh":0', '"mesh":0,"scale":[NaN,1,1]', "value - invalid literal" },
      { '"mesh":0', '"mesh":0,"scale":[1e999,1,1]', "number overflow parsing '1e999'" },
      { '"mesh":0', '"mesh":0,"children":7', '"children" cannot be 7' },
      { '"POSITION":0', '"POSITION":0.5', '"POSITION" cannot be 0.5' },
      { '"mesh":0', '"mesh":0,"children":[0]', "nodes[0] is inside itself" },
      { '"mesh":0', '"name":"empty"', "its scene has no triangles" },
      { '"count":3', '"count":6', "accessors[0] runs past the end of its bufferView" },
      { '"count":3', '"count":2', "2 corners, not three for each triangle" },
      { '"count":3', '"count":3,"byteOffset":-4', '"byteOffset" cannot be -4' },
      { '"count":3', '"name":"a"', "'count' property is missing" },
      { '"count":3', '"count":3,', "invalid glTF: parse error at line 3" },
      { '"byteOffset":0', '"byteOffset":4', "bufferViews[0] runs past the end of its buffer" },
      { '"byteOffset":0', '"byteStride":8', "wider than its byteStride" },
      { "VEC3", "VEC2", "accessors[0] must have a type of width 3" },
      { "5126", "5130", "cannot have the componentType 5130" },
      { '"attributes"', '"mode":7,"attributes"', "unknown mode 7" },
      { '"attributes"', '"indices":0,"attributes"', "must have a type of width 1" },
      { '"attributes"', '"other"', "'attributes' property is missing" },
      { '"uri"', '"name"', "'uri' is missing" },
      { ";base64,....", ";base64,", "buffers[0] is cut off" },
      { ";base64", "", "holds no base64 data" },
      { '"2.0"', '"1.0"', "this is glTF 1.0; export it as glTF 2.0" },
      { '"2.0"', '"2.1","minVersion":"2.1"', "it needs a reader of glTF 2.1" },
      { '"asset"', '"other"', "this is JSON, but not glTF" },
      { '"asset"', '"tilesets"', "skitter.tiled_level" },
      { "^", "// A note.\n", "something comes before its JSON" },
      { "}$", "", "unexpected end of input" },
    } do
      it(case[3], function()
        assert_refused(case[3], load((file:text():gsub(case[1], case[2], 1))))
      end)
    end

    it("of a bad index or NaN", function()
      start(TRIANGLE, { 0, 1, 3 })
      assert_refused("vertex index 3 is out of range: accessors[0] has 3 vertices", load(file))
      start { 0, 0, 0, 0, 0 / 0, 2, 1, 0, 0 }
      assert_refused("vertex 1 of accessors[0] is NaN", load(file))
    end)

    it("of compression, and how to export instead", function()
      for name, cause in pairs {
        KHR_draco_mesh_compression = "Draco; export it again with compression off",
        ACME_lightweight_mesh = "needs the extension ACME_lightweight_mesh",
        ACME_draconic = "needs the extension ACME_draconic",
        KHR_mesh_quantization_2 = "needs the extension KHR_mesh_quantization_2",
        ACME_voxels = "needs the extension ACME_voxels",
      } do
        file.json.extensionsRequired = { name }
        assert_refused(cause, load(file))
      end
      file.json.extensionsRequired, accessor.bufferView = nil, nil
      file.json.extensionsUsed = { "KHR_draco_mesh_compression" }
      assert_refused("Draco", load(file))
    end)

    it("when cut off anywhere, or copied as text", function()
      local bytes = file:glb()
      for size = 4, #bytes - 1 do
        assert_refused("cut off", load(bytes:sub(1, size)))
      end
      assert_refused("copied as text", load((bytes:gsub("\n", "\r\n"))))
      -- The binary chunk says that it has 40 bytes, and has 36.
      assert_refused("damaged", load((bytes:gsub("%$(%z%z%zBIN)", "(%1"))))
    end)
  end)
end)

-- The figures come from another reader: `assimp export FILE out.obj -ptv`, version 5.2.5, less the
-- triangles with no area. The volume is that of the cones from the origin to each triangle, so it
-- changes if any one is moved or flipped.
describe("a real glTF file", function()
  for name, expected in pairs {
    ["dive/level.glb"] = { triangles = 2240, area = 14866.6244, volume = -39428.6922 },
    ["kenney/floor.glb"] = { triangles = 2, area = 1, volume = 0 },
    ["kenney/stairs.glb"] = { triangles = 44, area = 3.6613077, volume = 0.3326667 },
    ["kenney/wall.glb"] = { triangles = 174, area = 4.9417450, volume = 0.6599792 },
  } do
    local path = real_levels.find(name, pending)
    local test = path and it or pending
    test(name .. " has the right triangles", function()
      local level = assert(skitter.load_level(path))
      local area, volume = 0, 0
      for i = 1, level:triangle_count() do
        local a, b, c = level:triangle(i)
        local normal = (b - a):cross(c - a)
        area, volume = area + normal:length() / 2, volume + a:dot(normal) / 6
      end
      assert.equal(expected.triangles, level:triangle_count())
      assert.near(expected.area, area, 1e-6 * expected.area)
      assert.near(expected.volume, volume, 1e-6 * expected.area)
    end)
  end
end)
