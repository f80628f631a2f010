-- Makes LÖVE 11 act as LÖVE 12's source says that it does, in the calls that differ, and raise on
-- what 12 deprecates. It is no substitute for running on 12.
local imitation = { calls = {} }

local graphics, physics = love.graphics, love.physics

local BUILT_IN = { VertexPosition = 0, VertexTexCoord = 1, VertexColor = 2 }
local FORMATS = {
  floatvec2 = { "float", 2 },
  floatvec3 = { "float", 3 },
  floatvec4 = { "float", 4 },
  unorm8vec4 = { "byte", 4 },
}

local function note(call)
  imitation.calls[call] = true
end

-- 12 matches a mesh to a shader by location alone, so here both are renamed after their locations.
local function name_of(location)
  assert(type(location) == "number", "a vertex attribute has no location")
  for name, built_in in pairs(BUILT_IN) do
    if built_in == location then
      return name
    end
  end
  return "location_" .. location
end

local function imitate_meshes()
  local new_mesh = graphics.newMesh
  local methods = getmetatable(new_mesh(1, "points"))
  function graphics.newMesh(format, vertices, mode, usage)
    assert(type(mode) == "string", "a mesh needs a draw mode")
    local translated = {}
    for i, attribute in ipairs(format) do
      local kind = assert(FORMATS[attribute.format], "a vertex attribute has no format")
      translated[i] = { name_of(attribute.location), kind[1], kind[2] }
    end
    note "newMesh"
    return new_mesh(translated, vertices, mode, usage)
  end

  local attach = methods.attachAttribute
  function methods.attachAttribute(mesh, location, source, step)
    note "attachAttribute"
    return attach(mesh, name_of(location), source, step)
  end
end

-- In 12 the projection is y-down on every target, and LÖVE itself flips what goes to a canvas.
local Y_DOWN_PROJECTION = "mat4(1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)"
local FLIP_FOR_CANVAS = [[
#ifdef VERTEX
vec4 position(mat4 transform, vec4 vertex) {
  return own_place(transform, vertex) * vec4(1.0, -sign(ProjectionMatrix[1][1]), 1.0, 1.0);
}
#endif
]]

local function imitate_shaders()
  local new_shader = graphics.newShader
  function graphics.newShader(source)
    source = source:gsub("#pragma language glsl3", ""):gsub("ProjectionMatrix", Y_DOWN_PROJECTION)
    source = source:gsub("layout%(location = (%d+)%) in (%w+) (%w+);", function(at, kind, name)
      local input = name_of(tonumber(at))
      return ("in %s %s;\n#define %s %s\n"):format(kind, input, name, input)
    end)
    local renamed, has_position = source:gsub("vec4 position%(", "vec4 own_place(")
    local header = "#pragma language glsl3\n#undef attribute\n#define attribute deprecated\n"
    note "newShader"
    return new_shader(header .. renamed .. (has_position > 0 and FLIP_FOR_CANVAS or ""))
  end
end

local function imitate_shapes()
  local new_fixture = physics.newFixture
  physics.newFixture = nil
  for _, name in ipairs { "newCircleShape", "newRectangleShape" } do
    local new_shape = physics[name]
    physics[name] = function(body, ...)
      note(name)
      return new_fixture(body, new_shape(...))
    end
  end
end

function imitation.begin()
  function love.getVersion()
    return 12, 0, 0, ""
  end
  imitate_meshes()
  imitate_shaders()
  imitate_shapes()
end

return imitation
