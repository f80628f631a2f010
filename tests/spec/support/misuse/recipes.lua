-- Right arguments for the calls that need any, by name. Misuse spoils some of them, so that the
-- rest carry a call past its first checks. A call that is not here gets values from the pool.
local Physics = require "spec.support.physics"
local ai = require "skitter.ai"

local recipes = {}

local OBJ = "o floor\nv -6 0 -6\nv -6 0 6\nv 6 0 6\nv 6 0 -6\nf 1 2 3 4\n"

local function body(scene)
  local leg =
    { hip = { 0, 1, 0 }, rest = { 0, 0, 0.2 }, lengths = { 0.6, 0.6 }, bend = { 1, 0, 0 } }
  return scene:choose {
    { radius = 0.4, height = 1.8, speed = 3, acceleration = 20, turn_rate = 360, climb = 0.5 },
    { jump = { height = 1.2, distance = 3, sprint_distance = 5 }, drop = 4, crouch = 1, speed = 4 },
    { crawl = { pull = 1, grip = 4, launch_delay = 0.5, avoid = {} }, speed = 3, turn_rate = 400 },
    { jump = { height = 1.2, distance = 3, windup = 0.2 }, crawl = scene:chance(2) },
    { crawl = true, acceleration = 30, slope = 50 },
    { fly = { min_height = 0.5, max_height = 4, min_speed = 1 }, crawl = scene:chance(2) },
    {
      crawl = true,
      legs = { count = 6, reach = 1, step_height = 0.2, step_time = 0.2, events = true },
    },
    { legs = { leg, leg }, segments = { count = 3, spacing = 0.5, legs = { count = 2 } } },
    { swim = scene:chance(4) and "only" or true },
    { driver = "game", speed = 2, crawl = scene:chance(2) },
    { driver = "fixed", radius = 0.5, height = 1, turn_rate = 90 },
  }
end

local function senses()
  local sight = { range = 15, keep_range = 20, fov = 200, eye_height = 1, awareness = 0.1 }
  sight.layers = { "default" }
  return { sight = sight, hearing = { range = 20 }, forget = 1 }
end

local function crawl(scene)
  return scene:choose {
    { mode = "surface", floor = 3, wall = 1, ceiling = 0.5 },
    { mode = "lift", chance = 1, allowance = 0.5, reach = 4, spacing = 1 },
    false,
  }
end

local function box(scene)
  local min = scene:point()
  return { min = min, max = { min[1] + 1, min[2] + 1.5, min[3] + 1 } }
end

local function with(options, more)
  for key, value in pairs(more) do
    options[key] = value
  end
  return options
end

local function tiled_map()
  local objects = {
    { id = 1, name = "a", shape = "rectangle", x = 8, y = 8, width = 9, height = 9, rotation = 5 },
    { id = 2, shape = "ellipse", x = 30, y = 30, width = 12, height = 8, properties = { hp = 1 } },
    { id = 3, x = 0, y = 40, polygon = { { x = 0, y = 0 }, { x = 9, y = 0 }, { x = 0, y = 9 } } },
  }
  local tiles = { 1, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }
  return {
    orientation = "orthogonal",
    width = 4,
    height = 4,
    tilewidth = 16,
    tileheight = 16,
    tilesets = { { firstgid = 1, tilewidth = 16, tileheight = 16, tilecount = 1, tiles = {} } },
    layers = {
      { type = "tilelayer", name = "walls", width = 4, height = 4, offsetx = 0, data = tiles },
      { type = "objectgroup", name = "things", objects = objects },
    },
  }
end

local function each(names, recipe)
  for name in names:gmatch "%S+" do
    recipes[name] = recipe
  end
end

local function constant(...)
  local arguments = { ... }
  return function()
    return arguments
  end
end

each(
  [[skitter.vec vec:distance vec:dot vec:cross vec:flat spline:closest agent:face
  agent:push agent:teleport agent:distance_to agent:angle_to agent:watch target:teleport
  target:distance_to fixture:move agent:land]],
  function(scene)
    return { scene:point() }
  end
)
each(
  [[spline:at spline:waypoints ghost:sample ghost:velocity world:entity world:fixture level:triangle
  agent:set_time_scale agent:set_speed agent:sleep agent:wait ai.wait ai.metres ai.target_within]],
  constant(1)
)
each(
  "agent:emit agent:send agent:message agent:messages agent:in_state "
    .. "agent:set_team target:set_team",
  constant("poke", 1)
)
each("agent:set_visibility target:set_visibility target:set_height", constant(0.5))
each("world:set_attitude world:attitude", constant("enemy", "player", "neutral"))
each("agent:set_senses", function()
  return { { sight = { awareness = { near = 0.1, far = 1 }, peripheral = { fov = 200 } } } }
end)
each("agent:random agent:sweep_gaze", constant(1, 90))
each("world:update", constant(0.05))
each("world:step", constant(2))
each("ai.grounded", constant "wall")

each("agent:set_position target:set_position", function(scene)
  return { scene:point(), scene:chance(2) and scene:point() or nil }
end)
each("agent:attach target:attach", function(scene)
  local point = scene:point()
  return { scene:chance(2) and Physics.new():body(point[1], point[2]) or nil }
end)
each("agent:can_see", function(scene)
  return { scene:one "target", { range = 10, fov = 120 } }
end)
each("agent:can_shoot", function(scene)
  return { scene:one "target", { radius = 0.2 } }
end)
each("agent:aim", function(scene)
  return { scene:one "target", { speed = 30, gravity = 10 } }
end)
each("agent:hidden_from target:hidden_from agent:claim", function(scene)
  return { scene:point() }
end)
each("agent:crouch", constant(false))
each("world:claims", function(scene)
  return { { near = scene:point(), radius = 5 } }
end)
each("world:query", function(scene)
  local query = { around = scene:point(), radius = 4, spacing = 1, body = body(scene), count = 3 }
  query.surface, query.points =
    scene:chance(2) and "any" or nil, scene:chance(3) and { scene:point() } or nil
  query.hidden_from, query.reachable_from = scene:point(), scene:point()
  query.distance = { from = scene:point(), min = 1, max = 9 }
  query.prefer = { near = scene:point(), above = scene:point(), behind = scene:one "target" }
  query.weights, query.score = { near = 2 }, scene:chance(2) and scene.meddle or nil
  return { query }
end)
each("agent:set_target", function(scene)
  return { scene:one "target" }
end)
each("agent:go_to", function(scene)
  local goal = scene:chance(3) and scene:one "target" or scene:point()
  return {
    goal,
    {
      speed = 4,
      stop_distance = 0.5,
      closest = scene:chance(2),
      crawl = scene:chance(2) and crawl(scene) or nil,
    },
  }
end)
each("agent:move", function(scene)
  return { scene:point(), { speed = 5, distance = 3 } }
end)
each("agent:follow agent:can_follow", function(scene)
  if scene:one "ghost" and scene:chance(2) then
    return { scene:one "ghost", { rate = 1, start = 0.1, loop = true, offset = 0.5 } }
  end
  return {
    scene:one "spline",
    { speed = 3, spacing = 0.5, from = 0, to = 3, onward = { scene:point() } },
  }
end)

each("world:spawn", function(scene)
  local options = { position = scene:point(), facing = { 0, 0, 1 }, memory = { hp = 1 } }
  with(options, { body = body(scene), senses = senses(), team = "red" })
  return { scene:chance(3) and scene:one "behaviour" or nil, options }
end)
each("world:adopt", function(scene)
  local other = require("skitter").world()
  local entity = scene:chance(3) and other:add_target() or other:spawn(nil, { memory = { hp = 1 } })
  return { entity, { position = scene:point(), facing = { 1, 0, 0 } } }
end)
each("world:set_level", function(scene)
  return { scene:one "level" }
end)
each("world:add_target", function(scene)
  return { { position = scene:point(), radius = 0.3, height = 1.5, team = "player" } }
end)
each("world:prepare", function(scene)
  return { body(scene), { progress = scene.meddle, store = scene:chance(4) and "bakes" or nil } }
end)
each("agent:set_body world:polygons world:links world:clusters", function(scene)
  return { body(scene) }
end)
each("world:find_path", function(scene)
  local options = { body = body(scene), closest = scene:chance(2) }
  options.crawl = options.body.crawl and crawl(scene) or nil
  return { scene:point(), scene:point(), options }
end)
each("world:nearest", function(scene)
  return { scene:point(), { body = body(scene), within = 5, surface = { "floor", "wall" } } }
end)
each("world:random_point", function(scene)
  local surface = scene:chance(2) and "any" or nil
  return { { body = body(scene), near = scene:point(), radius = 4, surface = surface } }
end)
each("world:raycast", function(scene)
  return { scene:point(), scene:point(), { layers = { "default" }, radius = 0.2, entities = true } }
end)
each("world:closest_surface", function(scene)
  return { scene:point(), { within = 3, layers = { "default" } } }
end)
each("agent:launch", function(scene)
  if scene:chance(2) then
    return { scene:point() }
  end
  return { scene:point(), scene:choose { { speed = 12 }, { arc = 1 } } }
end)
each("world:ground", function(scene)
  return { scene:point(), { normal = { 0, 1, 0 }, distance = 1 } }
end)
each("world:add_obstacle level:add_box", function(scene)
  return { box(scene) }
end)
each("world:add_piece", function(scene)
  local stops = scene:chance(3) and { scene:point(), scene:point() } or nil
  return {
    scene:one "level",
    { position = scene:point(), angle = 30, stops = stops, name = "room" },
  }
end)
each("fixture:set_pose", function(scene)
  return { scene:point(), 45 }
end)
each("fixture:set_angle", constant(30))
each("world:add_area", function(scene)
  return { with(box(scene), { name = "mud", cost = 3, blocked = false, moves = { "walk" } }) }
end)
each("world:add_link", function(scene)
  local move = scene:choose { "walk", "crouch", "jump", "sprint_jump", "drop" }
  return { { from = scene:point(), to = scene:point(), move = move, both_ways = true } }
end)
each("world:noise", function(scene)
  return { { position = scene:point(), radius = 10, source = scene:one "target" } }
end)
each("world:restore", function(scene)
  return { scene:one "world:save" }
end)
each("world:poses agent:feet agent:segments", function()
  return { {} }
end)

each("skitter.world", function(scene)
  local options = { level = scene:one "level", seed = 1, rate = 30, gravity = 9, threads = 2 }
  return { with(options, { watch = true, loop_guard = true, state_events = true }) }
end)
each("skitter.level", constant { up = "z", units_per_metre = 2 })
each("level:add_mesh", function(scene)
  local vertices = { scene:point(), scene:point(), scene:point() }
  return { { vertices = vertices, indices = { 1, 2, 3 }, layer = "glass" } }
end)
each("level:load_bakes", function(scene)
  return { scene:one "level:store_bakes" }
end)
each("skitter.load_level", function()
  local options = { bytes = OBJ, scale = 1, up = "y", file_up = "y", units_per_metre = 1 }
  return { "floor.obj", with(options, { skip = { "^door" }, layers = { glass = { "pane" } } }) }
end)
each("skitter.grid_level", function()
  local rows = { "#####", "#..~#", "#...#", "#####" }
  return { rows, { cell = 2, solid = "#", pits = "~", units_per_metre = 2 } }
end)
each("skitter.tiled_level", function()
  return { tiled_map(), { walls = { "walls", "things" }, units_per_metre = 16 } }
end)
each("level:objects level:tiles", function()
  return { "things" }
end)
each("skitter.tiled_objects", function()
  return { tiled_map(), "things" }
end)

each("skitter.spline", function(scene)
  return { { scene:point(), scene:point(), scene:point(), closed = scene:chance(2) } }
end)
each("skitter.turn_spline", function(scene)
  local options = { from = scene:point(), to = scene:point(), facing = { 1, 0, 0 } }
  return { with(options, { up = { 0, 1, 0 }, turn_radius = 1, stop_distance = 0.5 }) }
end)
each("skitter.recorder", constant { rate = 30, units_per_metre = 1 })
each("recorder:add", function(scene)
  return { scene.calls / 100, scene:point(), { 0, 0, 0, 1 } }
end)
each("recorder:finish", constant { tolerance = 0.01, angle_tolerance = 1 })
each("ghost:to_table", constant { rate = 10 })
each("skitter.ghost", function(scene)
  local samples = {}
  for i = 1, 4 do
    samples[i] = { time = i / 2, position = scene:point(), rotation = { 0, 0, 0, 1 } }
  end
  return { scene:chance(3) and scene:one "ghost:encode" or samples }
end)

each("ai.behaviour", function(scene)
  local definition = { name = "spoilt", tree = scene:one "node", think_rate = 30, team = "red" }
  return { with(definition, { body = body(scene), senses = senses(), memory = { hp = 1 } }) }
end)
each("ai.state", function(scene)
  local definition = { name = "odd", params = { speed = 1 }, types = { speed = "amount" } }
  return { with(definition, { enter = scene.meddle, tick = scene.meddle, exit = scene.meddle }) }
end)
each("ai.sequence ai.selector ai.priority ai.parallel ai.race", function(scene)
  return { { scene:one "node", scene:one "node" } }
end)
each("ai.random ai.utility", function(scene)
  return { { { 1, scene:one "node" }, { 2, scene:one "node" } } }
end)
each("ai.machine", function(scene)
  local states = { a = scene:one "node", b = scene:one "node" }
  local transitions = { { from = "a", to = "b", after = "end" }, { to = "a", on = "poke" } }
  return { { initial = "a", states = states, transitions = transitions } }
end)
each("ai.invert ai.optional", function(scene)
  return { scene:one "node" }
end)
each("ai.token", function()
  return { "melee", 2, require("skitter.ai").wait(1) }
end)
each("ai.loop ai.retry ai.timeout ai.cooldown", function(scene)
  return { 2, scene:one "node" }
end)
each("ai.on ai.named", function(scene)
  return { "poke", scene:one "node" }
end)
each("ai.when ai.finally", function(scene)
  return { scene.meddle, scene:one "node" }
end)
each("ai.action ai.task", function(scene)
  return { scene.meddle }
end)
each("ai.sees_target", function(scene)
  return { scene:one "agent" }
end)

each("ai.charge", constant { speed = 8, windup = 0.05, overshoot = ai.metres(2) })
each("ai.chase", constant { speed = 4, within = 1 })
each("ai.flee", constant { from = { 0, 0, 0 }, speed = 4, distance = 4 })
each("ai.look_around", constant { sweep = 90, period = 1 })
each("ai.look_at", constant { at = { 1, 0, 1 } })
each("ai.search", constant { around = { 1, 0, 1 }, speed = 3, radius = 3, duration = 1 })
each("ai.wander", constant { speed = 3, radius = 3, pause = 0.1 })
each("ai.retreat_on_spline", constant { speed = 4, turn_radius = 1, spacing = 0.5, fov = 90 })
each("ai.patrol", function(scene)
  return { { route = { scene:point(), scene:point() }, speed = 3, pause = 0.1, order = "loop" } }
end)
each("ai.crawl", function(scene)
  return { { to = scene:point(), speed = 3, crawl = crawl(scene) } }
end)
each("ai.follow_ghost", function(scene)
  return { { ghost = scene:one "ghost", rate = 1, start = 0, loop = true } }
end)

each("testing.arena", function(scene)
  local options = { size = 8, walls = true, boxes = { box(scene) }, player = scene:point() }
  return { with(options, { units_per_metre = 1, seed = 1, rate = 30, allow_errors = true }) }
end)
each("arena:spawn", function(scene)
  return { scene:chance(2) and scene:one "node" or nil, { position = scene:point() } }
end)
each("arena:run", function(scene)
  return { 0.05, scene.meddle }
end)
each("arena:run_until", function(scene)
  local function condition()
    scene.meddle()
    return scene:chance(2)
  end
  return { condition, 0.1 }
end)
each("arena:run_until_state arena:run_until_end arena:expect_state", function(scene)
  return { scene.guest, scene:choose { "wander", "wait" }, 0.1 }
end)
each("arena:states", function(scene)
  return { scene.guest }
end)
each("arena:events", function(scene)
  return { "seen", scene.guest }
end)
each("arena:run_until_event", constant("seen", 0.1))
each("arena:expect_events", constant("hit", 0))
each("arena:expect", constant(true, "it holds"))
each("arena:expect_near", function(scene)
  return { scene:point(), scene:point(), 20 }
end)

each("Rewind.new", function(scene)
  return { scene:one "world", { seconds = 1, interval = 0.1, megabytes = 1 } }
end)
each("rewind:update", constant(0.05))
each("rewind:step", constant(2))
each("rewind:seek", function(scene)
  return { scene.pick(40) / 10 }
end)
each("rewind:perform", function(scene)
  return { scene.meddle, scene:one "agent", scene:point() }
end)
each("rewind:trail debugger:select", function(scene)
  return { scene:one "agent" }
end)

each("Debugger.new", function(scene)
  local overlays = { navmesh = true, links = true, surfaces = true, bodies = true, sight = true }
  local options = { overlays = overlays, margins = { top = 5, left = 5, right = 5, bottom = 5 } }
  local rewind = scene:one "rewind"
  return { rewind.world, with(options, { rewind = rewind }) }
end)
each("debugger:draw", function(scene)
  local camera = { 1, 0, 0, 0, 0, 1, 0, -3, 0, 0, -1, 8, 0, 0, -1, 9 }
  local solid = { view_projection = camera, depth = true, distance = 20, panels = true }
  return { scene:chance(2) and solid or { panels = true } }
end)
each("debugger:mousepressed", function(scene)
  return { scene.pick(320), scene.pick(240), 1 }
end)
each("debugger:wheelmoved", constant(0, 1))
each("debugger:keypressed", function(scene)
  return { scene:choose { "pageup", "pagedown", "f" .. scene.pick(9) } }
end)
each("debugger:event", function(scene)
  local data = { message = "a.lua:3: oops", file = "a.lua", changed = { "b.lua" } }
  return { { type = scene:choose { "error", "reloaded" }, data = data } }
end)

return recipes
