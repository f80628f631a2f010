-- A small level, and the cameras and pictures that the checks need.
local skitter = require "skitter"

local stage = { WIDTH = 1100, HEIGHT = 700 }

stage.BOXES = {
  { min = { -14, -1, -10 }, max = { 14, 0, 10 } },
  { min = { 2, 0, -4 }, max = { 3, 4, 4 } },
  { min = { -12, 0, -9 }, max = { -7, 1, -5 } },
}

function stage.world()
  local level = skitter.level()
  for _, box in ipairs(stage.BOXES) do
    level:add_box(box)
  end
  return skitter.world { level = level, print_errors = false }
end

-- Rows of a perspective that looks from `eye` at the origin.
function stage.camera(eye)
  eye = skitter.vec(eye)
  local ahead = -eye / eye:length()
  local right = skitter.vec { -ahead.z, 0, ahead.x }
  right = right / right:length()
  local up = right:cross(ahead)
  local function row(axis, scale, shift)
    axis = axis * scale
    return { axis.x, axis.y, axis.z, shift - axis:dot(eye) }
  end
  local zoom, near, far = 2, 0.1, 200
  return {
    row(right, zoom * stage.HEIGHT / stage.WIDTH, 0),
    row(up, zoom, 0),
    row(ahead, (far + near) / (far - near), -2 * far * near / (far - near)),
    row(ahead, 1, 0),
  }
end

function stage.project(rows, x, y, z)
  local function clip(i)
    return rows[i][1] * x + rows[i][2] * y + rows[i][3] * z + rows[i][4]
  end
  return (1 + clip(1) / clip(4)) * stage.WIDTH / 2, (1 - clip(2) / clip(4)) * stage.HEIGHT / 2
end

local SOLID = [[
uniform mat4 camera;
uniform float flip;
vec4 position(mat4 unused, vec4 vertex) { return camera * vertex * vec4(1.0, flip, 1.0, 1.0); }
]]

-- In greys, so that any colour is the debugger's.
function stage.draw_boxes(rows)
  local vertices = {}
  for _, box in ipairs(stage.BOXES) do
    for face = 0, 5 do
      local axis, grey = face % 3, ({ 0.14, 0.2, 0.1 })[face % 3 + 1]
      for _, corner in ipairs { 0, 1, 2, 2, 1, 3 } do
        local vertex = { 0, 0, 0, grey, grey, grey, 1 }
        for turn, high in ipairs { face >= 3, corner % 2 == 1, corner >= 2 } do
          local i = (axis + turn - 1) % 3 + 1
          vertex[i] = (high and box.max or box.min)[i]
        end
        vertices[#vertices + 1] = vertex
      end
    end
  end
  local format = { { "VertexPosition", "float", 3 }, { "VertexColor", "byte", 4 } }
  local shader = love.graphics.newShader(SOLID)
  shader:send("camera", rows)
  shader:send("flip", love.graphics.getCanvas() and -1 or 1)
  love.graphics.push "all"
  love.graphics.setShader(shader)
  love.graphics.setDepthMode("less", true)
  love.graphics.draw(love.graphics.newMesh(format, vertices, "triangles"))
  love.graphics.pop()
end

-- Draws on a canvas or the screen, and gives the pixels. SKITTER_SHOTS names a folder to keep them.
function stage.picture(name, draw, on_screen)
  local canvas = not on_screen and love.graphics.newCanvas(stage.WIDTH, stage.HEIGHT)
  love.graphics.push "all"
  love.graphics.setCanvas(canvas and { canvas, depth = true } or nil)
  love.graphics.clear(0, 0, 0, 1)
  draw()
  love.graphics.pop()
  local pixels = canvas and canvas:newImageData()
  if on_screen then
    love.graphics.captureScreenshot(function(captured)
      pixels = captured
    end)
    love.graphics.present()
  end
  if os.getenv "SKITTER_SHOTS" then
    local file = assert(io.open(("%s/%s.png"):format(os.getenv "SKITTER_SHOTS", name), "wb"))
    file:write(pixels:encode("png"):getString())
    file:close()
  end
  return pixels
end

return stage
