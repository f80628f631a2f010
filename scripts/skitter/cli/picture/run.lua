-- Draws a finished run from above.
local View = require "skitter.cli.picture.view"
local links = require "skitter.cli.picture.links"
local page = require "skitter.cli.picture.layout"
local surfaces = require "skitter.cli.picture.surfaces"
local symbols = require "skitter.cli.picture.symbols"

local DEGREES_PER_RAY, LONGEST_CONE_METRES = 2, 200

---@class skitter.cli.Scene : skitter.cli.Page
---@field recording skitter.cli.Recording
---@field tracks skitter.cli.Track[] those that are drawn
---@field colours table<string, string>

---What an agent sees at the height of its eye.
---@param agent skitter.Agent
---@return skitter.Vec[]
local function cone_of(agent)
  local sight, eye, up = agent:senses().sight, agent:eye(), agent:up()
  local range = math.min(sight.range, LONGEST_CONE_METRES * agent.world.units_per_metre)
  local gaze = agent:gaze():flat(up)
  local ahead = gaze:length() > 0 and gaze:normalized() or agent:facing()
  local aside, rays = up:cross(ahead), math.max(1, math.ceil(sight.fov / DEGREES_PER_RAY))
  local outline = { sight.fov < 360 and eye or nil }
  for ray = 0, rays do
    local angle = math.rad(sight.fov * (ray / rays - 0.5))
    local reach = eye + (ahead * math.cos(angle) + aside * math.sin(angle)) * range
    local hit = agent.world:raycast(eye, reach)
    outline[#outline + 1] = hit and hit.position or reach
  end
  return outline
end

---@param scene skitter.cli.Scene
local function draw_cones(scene)
  local cones = {}
  for _, track in ipairs(scene.tracks) do
    local agent = track.agent
    -- From above, the cone of an agent on a wall is only a line.
    if agent:alive() and agent:senses().sight.range > 0 and agent:grounded() ~= "wall" then
      cones[#cones + 1] = scene.view:spots(cone_of(agent))
    end
  end
  scene.svg:path(cones, symbols.CONE, true)
end

---@param scene skitter.cli.Scene
local function draw_trails(scene)
  local by_state = {}
  for _, track in ipairs(scene.tracks) do
    for _, stint in ipairs(track.stints) do
      by_state[stint.state] = by_state[stint.state] or {}
      table.insert(by_state[stint.state], scene.view:spots(stint.points))
    end
  end
  for _, row in ipairs(scene.recording.states) do
    local style =
      { stroke = scene.colours[row.name], stroke_width = symbols.TRAIL_WIDTH, opacity = 0.85 }
    scene.svg:path(by_state[row.name] or {}, style)
  end
  scene.svg:path({ scene.view:spots(scene.recording.player_trail) }, symbols.PLAYER_TRAIL)
end

---@param scene skitter.cli.Scene
local function draw_curves(scene)
  for _, track in ipairs(scene.tracks) do
    for _, stint in ipairs(track.stints) do
      local spots = {}
      for i, waypoint in ipairs(stint.curve or {}) do
        spots[i] = scene.view:spot(waypoint.position)
      end
      scene.svg:path({ spots }, symbols.CURVE)
    end
  end
end

---@param scene skitter.cli.Scene
local function draw_marks(scene)
  local svg, view, recording = scene.svg, scene.view, scene.recording
  for _, mark in ipairs(recording.marks) do
    symbols[mark.type](svg, view:spot(mark.position))
  end
  for _, track in ipairs(scene.tracks) do
    if track.agent:alive() then
      local last = track.stints[#track.stints]
      local colour = last and scene.colours[last.state] or symbols.FAINT_INK
      symbols.badge(svg, view:spot(track.agent:position()), colour, tostring(track.number))
    end
  end
  symbols.badge(svg, view:spot(recording.player_trail[#recording.player_trail]), symbols.INK, "P")
end

local LAYERS = {
  { id = "clusters", draw = links.draw_clusters },
  { id = "cones", draw = draw_cones },
  { id = "links", draw = links.draw },
  { id = "curves", draw = draw_curves },
  { id = "surfaces", draw = surfaces.draw },
  { id = "trails", draw = draw_trails },
  { id = "marks", draw = draw_marks },
}

---@param recording skitter.cli.Recording
---@param floor skitter.cli.Floor
---@param show string[]
---@return skitter.cli.Scene
local function new_scene(recording, floor, show)
  local tracks, trails = {}, { recording.player_trail }
  for _, track in ipairs(recording.tracks) do
    if track.is_drawn then
      tracks[#tracks + 1] = track
      for _, stint in ipairs(track.stints) do
        trails[#trails + 1] = stint.points
      end
    end
  end
  local view = View.new(recording.world, floor.polygons, trails, floor.is_2d)
  local scene = page.new(recording.world, floor, view, show) --[[@as skitter.cli.Scene]]
  scene.recording, scene.tracks = recording, tracks
  scene.colours = symbols.colours(recording.states)
  return scene
end

---@param recording skitter.cli.Recording
---@param floor skitter.cli.Floor
---@param title string
---@param details string
---@param show string[]
---@return string
return function(recording, floor, title, details, show)
  local scene = new_scene(recording, floor, show)
  if #scene.tracks < #recording.tracks then
    details = ("%s; the first %d enemies are drawn"):format(details, #scene.tracks)
  end
  return page.render(scene, {
    title = title,
    details = details,
    layers = LAYERS,
    explain = function(legend)
      legend:states(recording.states, scene.colours)
      legend:surfaces(scene.drawn)
      legend:marks()
    end,
  })
end
