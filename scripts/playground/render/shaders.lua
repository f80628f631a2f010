-- The shaders, compiled on first use.
local COMMON = [[
#pragma language glsl3
uniform mat4 view_projection;
uniform vec3 eye;
varying vec3 place;
varying vec3 normal;
varying vec4 paint;
]]

local BACKDROP = [[
vec3 backdrop(vec2 pixel) {
  vec2 at = pixel / love_ScreenSize.xy;
  vec3 sky = mix(vec3(0.115, 0.145, 0.225), vec3(0.045, 0.055, 0.095), at.y);
  return sky * (1.1 - 0.5 * dot(at - 0.5, at - 0.5));
}
]]

local LIGHT = BACKDROP
  .. [[
uniform vec3 to_sun;
uniform vec4 lamps[12];
uniform int lamp_count;
uniform vec3 haze; // the height at which the depths begin, and where distance begins and ends

vec3 lamp_light(vec3 n) {
  float sum = 0.0;
  for (int i = 0; i < lamp_count; i++) {
    vec3 to_lamp = lamps[i].xyz - place;
    float reach = max(0.0, 1.0 - length(to_lamp) / lamps[i].w);
    sum += reach * reach * max(0.0, 0.15 + 0.85 * dot(n, normalize(to_lamp)));
  }
  return vec3(2.3, 1.05, 0.3) * sum;
}

vec3 light(vec3 n, float sunlit, float open) {
  vec3 sky = mix(vec3(0.17, 0.16, 0.21), vec3(0.25, 0.32, 0.48), 0.5 + 0.5 * n.y);
  vec3 sun = vec3(1.05, 0.83, 0.58) * max(0.0, dot(n, to_sun)) * sunlit;
  return sky * open + (sun + lamp_light(n)) * mix(open, 1.0, 0.5);
}

vec3 develop(vec3 linear, vec2 pixel) {
  vec3 colour = sqrt(linear / (1.0 + 0.22 * linear));
  float deep = smoothstep(0.0, 6.0, haze.x - place.y);
  float far = smoothstep(haze.y, haze.z, distance(eye, place));
  return mix(colour, backdrop(pixel), max(deep, 0.85 * far));
}
]]

local SCENERY_VERTEX = [[
uniform float fold; // a wall that hides the action is squashed to this height
uniform float cut;  // and a roof is cut off at this one
varying float pattern;
#ifdef VERTEX
uniform vec3 shift;
uniform float turn; // radians about the upright, before the shift
layout(location = 4) in vec3 Normal;
layout(location = 5) in vec4 Paint;
layout(location = 6) in vec3 Finish;
vec4 position(mat4 unused, vec4 vertex) {
  mat3 turned = mat3(cos(turn), 0.0, -sin(turn), 0.0, 1.0, 0.0, sin(turn), 0.0, cos(turn));
  place = turned * vertex.xyz + shift;
  place.y = min(place.y, fold + 0.03 * place.y);
  normal = turned * Normal;
  paint = Paint;
  pattern = Finish.x;
  // LÖVE 11 keeps a canvas upside down, by way of its projection.
  float flip = -sign(ProjectionMatrix[1][1]);
  return view_projection * vec4(place, 1.0) * vec4(1.0, flip, 1.0, 1.0);
}
#endif
]]

local SCENERY = [[
uniform Image shadows;
uniform mat4 sun_view;
uniform Image relief; // from above: the height, and how much of the sky it sees
uniform mat4 top_view;
uniform float texel;  // of both, in metres

// Where a point is on a light map, and its depth there.
vec3 on_map(mat4 view, vec3 point) {
  return (view * vec4(point, 1.0)).xyz * vec3(0.5, -0.5, 0.5) + 0.5;
}

float sunlight(vec3 n) {
  vec3 at = on_map(sun_view, place + n * 2.5 * texel);
  vec2 size = vec2(textureSize(shadows, 0)), nearest = floor(at.xy * size) + 0.5;
  float sum = 0.0;
  for (int i = 0; i < 9; i++) {
    vec2 tap = nearest + vec2(i % 3, i / 3) - 1.0;
    vec2 weight = clamp(1.5 - abs(tap - at.xy * size), 0.0, 1.0);
    sum += weight.x * weight.y * step(at.z - 0.0005, Texel(shadows, tap / size).r);
  }
  return max(sum / 4.0, step(0.5, max(abs(at.x - 0.5), abs(at.y - 0.5))));
}

float openness(vec3 n) {
  vec2 at = on_map(top_view, place + n * 5.0 * texel).xy;
  vec2 ground = Texel(relief, at).rg;
  float above = place.y - ground.r;
  float on_wall = mix(0.5, 1.0, smoothstep(0.0, 1.8, abs(above)));
  float open = mix(on_wall, above < -0.3 ? 0.6 : ground.g, max(n.y, 0.0));
  return max(open, step(0.5, max(abs(at.x - 0.5), abs(at.y - 0.5))));
}

// Blocks of one size, each a shade of its own, with joints that fade out in the distance.
float masonry(vec2 at, vec2 size, float stagger) {
  at /= size;
  vec2 blur = fwidth(at) * size;
  at.x += stagger * floor(at.y);
  vec2 inside = (0.5 - abs(fract(at) - 0.5)) * size;
  vec2 joint = (1.0 - smoothstep(vec2(0.0), 0.018 + blur, inside)) * 0.04 / (0.03 + blur);
  float shade = fract(437.585 * sin(dot(floor(at), vec2(12.9898, 78.233))));
  return (0.93 + 0.14 * shade) * (1.0 - 0.3 * max(joint.x, joint.y));
}

vec4 effect(vec4 unused, Image image, vec2 uv, vec2 pixel) {
  vec3 n = normalize(normal);
  bool is_level = abs(n.y) > 0.7;
  vec2 at = 0.003 + (is_level ? place.xz : abs(n.x) > abs(n.z) ? place.zy : place.xy);
  vec2 size = pattern > 2.5 ? vec2(0.3, 40.0) : is_level ? vec2(2.0) : vec2(1.2, 0.6);
  float blocks = masonry(at, size, is_level || pattern > 2.5 ? 0.0 : 0.5);
  bool is_plain = pattern < 0.5 || (is_level && abs(pattern - 2.0) < 0.5);

  bool is_behind = dot(n, eye - place) < 0.0;
  if (place.y > cut || (is_behind && is_level)) discard;
  if (is_behind) return vec4(develop(vec3(0.02, 0.025, 0.04), pixel), 1.0);

  vec3 colour = paint.rgb * paint.rgb * (is_plain ? 1.0 : blocks);
  vec3 lit = mix(light(n, sunlight(n), openness(n)), vec3(1.3), paint.a);
  return vec4(develop(colour * lit, pixel), 1.0);
}
]]

local DEPTH = [[
vec4 effect(vec4 unused, Image image, vec2 uv, vec2 pixel) {
  if (place.y > cut || normal.y < -0.7 || paint.a > 0.5) discard;
  return vec4(place.y, 0.0, 0.0, 1.0);
}
]]

local RELIEF = [[
#pragma language glsl3
uniform float metre; // as a share of the image
vec4 effect(vec4 unused, Image heights, vec2 uv, vec2 pixel) {
  float here = Texel(heights, uv).r, hidden = 0.0;
  for (int i = 0; i < 32; i++) {
    float angle = 2.39996 * float(i), reach = 1.4 * (float(i) + 0.5) / 32.0;
    float there = Texel(heights, uv + metre * reach * vec2(cos(angle), sin(angle))).r;
    hidden += clamp(there - here - 0.4 * reach, 0.0, 1.0);
  }
  return vec4(here, max(0.3, 1.0 - 1.25 * hidden / 32.0), 0.0, 1.0);
}
]]

local MODEL_VERTEX = [[
varying vec4 tint;
varying vec3 model;
#ifdef VERTEX
layout(location = 4) in vec3 Normal;
layout(location = 5) in vec4 Paint;
layout(location = 6) in vec3 Finish;
layout(location = 7) in vec3 Place;
layout(location = 8) in vec4 Rotation;
layout(location = 9) in vec4 Gait; // width, height, phase and stride
layout(location = 10) in vec4 Tint; // a colour, and alarm or opacity

vec3 turn(vec3 v) {
  return v + 2.0 * cross(Rotation.xyz, cross(Rotation.xyz, v) + Rotation.w * v);
}

vec4 position(mat4 unused, vec4 vertex) {
  model = vertex.xyz;
  float swing = Finish.y * Gait.w;
  model.x += swing * sin(Gait.z) + 0.09 * Gait.w * model.y;
  model.y += 0.5 * max(0.0, swing * cos(Gait.z)) + 0.03 * Gait.w * model.y * cos(2.0 * Gait.z);
  place = Place + turn(model * Gait.xyx);
  normal = turn(Normal / Gait.xyx);
  tint = Tint;
  paint = vec4(Paint.rgb * mix(vec3(1.0), Tint.rgb, Finish.z), Paint.a);
  return view_projection * vec4(place, 1.0);
}
#endif
]]

local MODEL = [[
vec4 effect(vec4 unused, Image image, vec2 uv, vec2 pixel) {
  vec3 n = normalize(normal), to_eye = normalize(eye - place);
  vec3 colour = mix(paint.rgb, vec3(1.0, 0.2, 0.14), paint.a * tint.a);
  float facing = max(0.0, dot(n, to_eye));
  vec3 lit = mix(light(n, 0.9, 1.0) + 0.28 * facing, vec3(1.5), paint.a);
  vec3 rim = vec3(0.1, 0.14, 0.2) * pow(1.0 - facing, 3.0);
  return vec4(develop(colour * colour * lit + rim, pixel), 1.0);
}
]]

local SILHOUETTE = [[
vec4 effect(vec4 unused, Image image, vec2 uv, vec2 pixel) {
  return vec4(tint.rgb, 0.3);
}
]]

local BLOB = [[
vec4 effect(vec4 unused, Image image, vec2 uv, vec2 pixel) {
  return vec4(tint.rgb, tint.a * (1.0 - smoothstep(0.25, 1.0, length(model.xz))));
}
]]

local GLOW = [[
vec4 effect(vec4 unused, Image image, vec2 uv, vec2 pixel) {
  return vec4(paint.rgb, tint.a);
}
]]

local SKY = [[
vec4 effect(vec4 unused, Image image, vec2 uv, vec2 pixel) {
  return vec4(backdrop(pixel), 1.0);
}
]]

---@param vertex string
---@param pixel string
---@return string
local function program(vertex, pixel)
  return COMMON .. vertex .. "#ifdef PIXEL\n" .. pixel .. "#endif\n"
end

local SOURCES = {
  sky = "#pragma language glsl3\n" .. BACKDROP .. SKY,
  relief = RELIEF,
  depth = program(SCENERY_VERTEX, DEPTH),
  scenery = program(SCENERY_VERTEX, LIGHT .. SCENERY),
  model = program(MODEL_VERTEX, LIGHT .. MODEL),
  silhouette = program(MODEL_VERTEX, SILHOUETTE),
  blob = program(MODEL_VERTEX, BLOB),
  glow = program(MODEL_VERTEX, GLOW),
}

local shaders, compiled = {}, {}

---Draws with a shader from now on. Values that it has no use for are left out.
---@param name string
---@param values? table<string, any>
---@return any shader
function shaders.use(name, values)
  compiled[name] = compiled[name] or love.graphics.newShader(SOURCES[name])
  local shader = compiled[name]
  love.graphics.setShader(shader)
  for key, value in pairs(values or {}) do
    if key == "lamps" and value[1] and shader:hasUniform(key) then
      shader:send(key, unpack(value))
    elseif key ~= "lamps" and shader:hasUniform(key) then
      shader:send(key, value)
    end
  end
  return shader
end

return shaders
