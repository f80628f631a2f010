-- The picture of a run: where everyone went, and what the enemies see and plan at the end.
local Picture = require "skitter.cli.picture"
local View = require "skitter.cli.picture.view"
local overlay = require "skitter.cli.picture.overlay"
local styles = require "skitter.cli.picture.styles"

local SURFACES = {
  { name = "air", label = "in the air", colour = "#63e6be" },
  { name = "water", label = "in water", colour = "#38bdf8" },
  { name = "wall", label = "on a wall", colour = "#ffa94d" },
  { name = "ceiling", label = "on a ceiling", colour = "#b197fc" },
}

local LONGEST_CONE_METRES = 200
local TICK_PIXELS, PIXELS_BETWEEN_NORMALS = 10, 18

---@param picture skitter.cli.Picture
---@param agents skitter.Agent[]
local function draw_cones(picture, agents)
  local cones, limit = {}, LONGEST_CONE_METRES * picture.world.units_per_metre
  for _, agent in ipairs(agents) do
    -- From above, the cone of an agent on a wall is only a line.
    if agent:grounded() ~= "wall" or picture.floor.is_side then
      cones[#cones + 1] =
        overlay.read(agent.world, "sight", { only = agent, sight_limit = limit })[1]
    end
  end
  picture:add_layer("cones", "Marks")
  picture:draw(overlay.shapes(cones, "polygons"), styles.CONE, "sight, at the end")
  picture:draw(overlay.shapes(cones, "lines"), styles.CONE_RIM)
end

---@param picture skitter.cli.Picture
---@param surface { name: string, label: string, colour: string }
---@param lines skitter.cli.Shape[]
local function draw_band(picture, surface, lines)
  local style = { class = surface.name, stroke = surface.colour, stroke_width = 9, opacity = 0.7 }
  picture:draw(lines, style, surface.label)
end

---What is left of its route, if that leaves the floor.
---@param picture skitter.cli.Picture
---@param agent skitter.Agent
local function draw_route(picture, agent)
  local route, leaves_floor = overlay.read(agent.world, "paths", { only = agent }), false
  for _, surface in ipairs(SURFACES) do
    local legs = overlay.shapes(route, "lines", surface.name)
    draw_band(picture, surface, legs)
    leaves_floor = leaves_floor or legs[1] ~= nil
  end
  if leaves_floor then
    picture:draw(overlay.shapes(route, "lines"), styles.ROUTE, "route left, at the end")
  end
end

---@param picture skitter.cli.Picture
---@param contacts skitter.cli.Contact[]
local function draw_normals(picture, contacts)
  local scale, ticks, crosses, last = picture.view.scale, {}, {}, nil
  for _, contact in ipairs(contacts) do
    local point = contact.position
    if not last or point:distance(last) * scale >= PIXELS_BETWEEN_NORMALS then
      local is_edge_on = contact.surface == "wall" or picture.floor.is_side
      local tip = is_edge_on and point + contact.normal * (TICK_PIXELS / scale) or nil
      table.insert(tip and ticks or crosses, { point, tip })
      last = point
    end
  end
  picture:draw(ticks, styles.TICK, picture.floor.is_side and "its up" or "normal of a wall")
  picture:draw(crosses, styles.CROSS, "normal of a ceiling")
end

---@param picture skitter.cli.Picture
---@param trails skitter.cli.Trails
---@param agents skitter.Agent[]
local function draw_surfaces(picture, trails, agents)
  picture:add_layer("surfaces", "Off the floor")
  for _, surface in ipairs(SURFACES) do
    draw_band(picture, surface, trails.by_surface[surface.name] or {})
  end
  for _, agent in ipairs(agents) do
    draw_route(picture, agent)
  end
  for _, trail in ipairs(trails.enemies) do
    draw_normals(picture, trail.contacts)
  end
end

---@param picture skitter.cli.Picture
---@param trails skitter.cli.Trails
---@param colours table<string, string> by state
local function draw_marks(picture, trails, colours)
  picture:add_layer("marks", "Marks")
  picture:draw(trails.marks.seen, styles.SEEN, "saw a target from here")
  picture:draw(trails.marks.hit, styles.HIT, "hit")
  for number, trail in ipairs(trails.enemies) do
    if trail.agent:alive() then
      local badge = styles.badge(colours[trail.state] or styles.FAINT_INK)
      local place = { trail.agent:position(), text = tostring(number) }
      picture:draw({ place }, badge, "enemy, at the end")
    end
  end
  local player = { trails.player[#trails.player], text = "P" }
  picture:draw({ player }, styles.badge(styles.INK), "player, at the end")
end

---@param timeline skitter.cli.Timeline
---@param trails skitter.cli.Trails
---@param floor skitter.cli.Floor
---@param show string[]
---@return skitter.cli.Picture
return function(timeline, trails, floor, show)
  local world, agents = timeline.world, {}
  for _, trail in ipairs(trails.enemies) do
    agents[#agents + 1] = trail.agent:alive() and trail.agent or nil
  end
  local view = View.new(world, floor.polygons, trails.all, floor.is_2d)
  local picture = Picture.new(world.level, floor, view)
  picture:draw_overlays(world, show, agents[1])

  draw_cones(picture, agents)
  picture:add_layer("curves", "Marks")
  picture:draw(trails.curves, styles.CURVE, "curve, as planned")
  draw_surfaces(picture, trails, agents)

  local colours = styles.state_colours(timeline.states)
  picture:add_layer("trails", "Trails")
  for _, state in ipairs(timeline.states) do
    local style = { stroke = colours[state.name], stroke_width = 2.2, opacity = 0.85 }
    picture:draw(trails.by_state[state.name] or {}, style, state.name)
  end
  picture:draw({ trails.player }, styles.PLAYER_TRAIL, "the player")
  draw_marks(picture, trails, colours)
  return picture
end
