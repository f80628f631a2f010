-- Draws a finished run from above.
local Legend = require "skitter.cli.legend"
local Plan = require "skitter.cli.plan"
local Svg = require "skitter.cli.svg"
local View = require "skitter.cli.view"
local links = require "skitter.cli.links"
local surfaces = require "skitter.cli.surfaces"
local symbols = require "skitter.cli.symbols"

local MARGIN, HEADER, LEAST_WIDTH = 24, 72, 640
local DEGREES_PER_RAY, LONGEST_CONE_METRES = 2, 200

---@class skitter.cli.Scene
---@field svg skitter.cli.Svg
---@field view skitter.cli.View
---@field recording skitter.cli.Recording
---@field tracks skitter.cli.Track[] those that are drawn
---@field colours table<string, string>
---@field floor skitter.cli.Floor
---@field shown table<string, boolean> what --show asks for
---@field drawn table<string, boolean> what the legend has to explain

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

-- From the bottom up. Each is a group with this id, for those who edit the picture.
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
---@return skitter.cli.Scene
local function new_scene(recording, floor)
  local tracks, trails = {}, { recording.player_trail }
  for _, track in ipairs(recording.tracks) do
    if track.is_drawn then
      tracks[#tracks + 1] = track
      for _, stint in ipairs(track.stints) do
        trails[#trails + 1] = stint.points
      end
    end
  end
  return {
    svg = Svg.new(),
    view = View.new(recording.world, floor.polygons, trails),
    recording = recording,
    tracks = tracks,
    colours = symbols.colours(recording.states),
    floor = floor,
    shown = {},
    drawn = {},
  }
end

---@param scene skitter.cli.Scene
---@param plan skitter.cli.Plan
---@return number height of the taller
local function draw_map_and_legend(scene, plan)
  local svg, view, legend_height = scene.svg, scene.view, 0
  svg:within("svg", { x = MARGIN, y = HEADER, width = view.width, height = view.height }, function()
    svg:within("g", { id = "floor" }, function()
      scene.drawn.storeys = plan:draw(svg)
    end)
    for _, layer in ipairs(LAYERS) do
      svg:within("g", { id = layer.id }, function()
        layer.draw(scene)
      end)
    end
  end)
  local beside = ("translate(%d %d)"):format(view.width + 2 * MARGIN, HEADER)
  svg:within("g", { id = "legend", transform = beside }, function()
    legend_height = Legend.draw(svg, scene.recording.states, plan, scene.drawn)
  end)
  return math.max(view.height, math.ceil(legend_height))
end

---@param recording skitter.cli.Recording
---@param floor skitter.cli.Floor
---@param title string
---@param details string
---@param show string[]
---@return string
return function(recording, floor, title, details, show)
  local scene = new_scene(recording, floor)
  for _, name in ipairs(show) do
    scene.shown[name] = true
  end
  local svg, view = Svg.new(), scene.view
  local plan = Plan.new(view, floor, recording.world.units_per_metre)
  local width = math.max(LEAST_WIDTH, view.width + 2 * MARGIN + Legend.WIDTH)
  local height = HEADER + draw_map_and_legend(scene, plan) + MARGIN
  if #scene.tracks < #recording.tracks then
    details = ("%s; the first %d enemies are drawn"):format(details, #scene.tracks)
  end

  svg:within("svg", {
    xmlns = "http://www.w3.org/2000/svg",
    width = width,
    height = height,
    viewBox = ("0 0 %d %d"):format(width, height),
    fill = "none",
    font_family = "Helvetica, Arial, sans-serif",
    font_size = 13,
    stroke_linecap = "round",
    stroke_linejoin = "round",
  }, function()
    svg:add("title", {}, title)
    svg:add("rect", { width = width, height = height, fill = symbols.PAPER })
    svg:add(
      "text",
      { x = MARGIN, y = 36, fill = symbols.INK, font_size = 20, font_weight = "bold" },
      title
    )
    svg:add("text", { x = MARGIN, y = 57, fill = symbols.FAINT_INK }, details)
    svg:include(scene.svg)
  end)
  return svg:text()
end
