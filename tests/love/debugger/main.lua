-- Checks skitter.love by the pixels that it draws.
local Debugger = require "skitter.love"
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local skitter = require "skitter"
local stage = require "stage"

local graphics, SCALE = love.graphics, 26

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

local function from_above(x, z)
  return 390 + SCALE * x, 350 + SCALE * z
end

local function flat_picture(name, debugger)
  return stage.picture(name, function()
    graphics.translate(from_above(0, 0))
    graphics.scale(SCALE)
    debugger:draw()
  end)
end

local function hue(pixels, x, y)
  local red, green, blue = pixels:getPixel(math.floor(x), math.floor(y))
  if math.max(red, green, blue) - math.min(red, green, blue) < 0.02 then
    return red < 0.02 and "black" or "grey"
  end
  return red > math.max(green, blue) and "red" or green > blue and "green" or "blue"
end

local function expect(wanted, pixels, x, y)
  local found = hue(pixels, x, y)
  if found ~= wanted then
    error(("the pixel at %d, %d is %s, not %s"):format(x, y, found, wanted), 2)
  end
end

local function count_bright(pixels, left, top, width, height)
  local count = 0
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      local red, green, blue = pixels:getPixel(x, y)
      count = count + (math.max(red, green, blue) > 0.6 and 1 or 0)
    end
  end
  return count
end

local checks = {}

function checks.navmesh_follows_the_transform_and_the_obstacles()
  local world = stage.world()
  local debugger = Debugger.new(world, { overlays = { navmesh = true } })
  expect("black", flat_picture("unbaked", debugger), from_above(-3, 6))
  world:spawn(nil, { position = { -5, 0, 0 } })
  local pixels = flat_picture("navmesh", debugger)
  expect("blue", pixels, from_above(-3, 6))
  expect("black", pixels, from_above(1.85, 0))
  expect("black", pixels, from_above(0, 11))

  local bytes = world:save()
  world:add_obstacle { min = { -3.2, 0, 5 }, max = { -2.8, 2, 7 } }
  world:step(60)
  expect("black", flat_picture("carved", debugger), from_above(-3, 6))
  assert(world:restore(bytes))
  expect("blue", flat_picture("restored", debugger), from_above(-3, 6))
  assert(debugger:keypressed "f1" and not debugger:keypressed "f10")
  expect("black", flat_picture("toggled", debugger), from_above(-3, 6))
end

function checks.a_2d_level_has_y_down()
  local level = skitter.level { up = "z", units_per_metre = 32 }
  level:add_box { min = { 0, 0, -32 }, max = { 400, 200, 0 } }
  local world = skitter.world { level = level }
  local agent = world:spawn(nil, { position = { 100, 150 } })
  local debugger = Debugger.new(world, { overlays = { navmesh = true } })
  local pixels = stage.picture("turned", function()
    graphics.translate(500, 100)
    graphics.rotate(math.pi / 2)
    debugger:draw()
  end)
  expect("blue", pixels, 400, 450)
  expect("black", pixels, 600, 450)
  assert(debugger:mousepressed(350, 200, 1) and debugger.selected == agent)
end

function checks.cones_stop_at_walls_and_turn_red()
  local world = stage.world()
  world:spawn(nil, { position = { -5, 0, 0 }, senses = { sight = { range = 12, fov = 90 } } })
  local debugger = Debugger.new(world, { overlays = { sight = true } })
  world:step(5)
  local pixels = flat_picture("calm", debugger)
  expect("grey", pixels, from_above(0, 0))
  expect("black", pixels, from_above(4, 0))
  expect("grey", pixels, from_above(3, 6))
  expect("black", pixels, from_above(-7, 0))
  world:add_target { position = { 0, 0, 1 } }
  world:step(5)
  expect("red", flat_picture("alarmed", debugger), from_above(0, 0))
end

function checks.twenty_cones_leave_the_level_in_view()
  local world = stage.world()
  world:add_target { position = { -3, 0, 0 } }
  for i = 1, 20 do
    world:spawn(nil, { position = { -11, 0, i / 2 - 4 }, senses = { sight = { fov = 120 } } })
  end
  world:step(5)
  local pixels = flat_picture("twenty", Debugger.new(world, { overlays = { sight = true } }))
  local between, near = pixels:getPixel(from_above(-4, 0.3)), pixels:getPixel(from_above(-10.3, 0))
  assert(between > 0.05 and between < 0.25 and near > 0.3, between .. " " .. near)
end

function checks.depth_hides_what_is_behind_a_wall()
  local world = stage.world()
  local agent = world:spawn(nil, { position = { -4, 0, 3 } })
  local debugger = Debugger.new(world, { overlays = { navmesh = true } })
  local rows = stage.camera { -16, 9, 3 }
  local flat, cpml = {}, setmetatable({}, { __index = { to_vec4s = print } })
  for i = 0, 15 do
    flat[i + 1], cpml[i + 1] =
      rows[math.floor(i / 4) + 1][i % 4 + 1], rows[i % 4 + 1][math.floor(i / 4) + 1]
  end
  for name, case in pairs {
    rows = { matrix = rows, depth = true },
    flat_on_screen = { matrix = flat, depth = true, on_screen = true },
    cpml = { matrix = cpml, depth = true },
    no_depth = { matrix = flat, depth = false },
  } do
    local pixels = stage.picture(name, function()
      stage.draw_boxes(rows)
      debugger:draw { view_projection = case.matrix, depth = case.depth }
    end, case.on_screen)
    expect("blue", pixels, stage.project(rows, -6, 0, 2))
    expect(case.depth and "grey" or "blue", pixels, stage.project(rows, 6, 0, 0))
    expect("black", pixels, stage.project(rows, 0, 0, 12))
  end
  assert(not debugger:mousepressed(stage.project(rows, -4, 1, -3)))
  assert(debugger:mousepressed(stage.project(rows, -4, 1.5, 3)) and debugger.selected == agent)
end

function checks.the_inspector_opens_scrolls_and_closes()
  local world = stage.world()
  local agent = world:spawn("scripts/enemies/guard.lua", { position = { -5, 0, 2 } })
  local debugger = Debugger.new(world)
  world:add_target { position = { 0, 0, 3 } }
  world:step(400)
  expect("black", flat_picture("closed", debugger), 1080, 300)
  local x, _, z = agent:xyz()
  x, z = from_above(x, z)
  assert(not debugger:mousepressed(x, z, 2) and debugger:mousepressed(x, z, 1))
  local top = flat_picture("inspector", debugger)
  assert(count_bright(top, 770, 70, 310, 500) > 1000, "the inspector has no text")
  assert(debugger:keypressed "pagedown")
  assert(flat_picture("scrolled", debugger):getString() ~= top:getString())
  assert(debugger:mousepressed(900, 300, 1) and debugger.selected == agent)
  assert(debugger:mousepressed(1070, 30, 1) and debugger.selected == nil)
end

function checks.trails_show_the_old_run_beside_the_new()
  local world = stage.world()
  local agent = world:spawn(nil, { position = { -10, 0, 7 } })
  local rewind = Rewind.new(world)
  local debugger = Debugger.new(world, { overlays = { trails = true }, rewind = rewind })
  agent:move({ 1, 0, 0 }, { speed = 4 })
  rewind:step(240)
  rewind:seek(1)
  rewind:step(60)
  local pixels = flat_picture("trails", debugger)
  local function covered(from, to)
    local x, y = from_above(from, 7)
    return count_bright(pixels, x, y, (to - from) * SCALE, 1) / ((to - from) * SCALE)
  end
  assert(covered(-10, -7) == 0 and covered(-5, -3) == 1)
  assert(math.abs(covered(0, 4) - 0.6) < 0.1, "the old trail is not dashed")
end

function checks.an_error_shows_until_its_file_is_reloaded()
  local debugger = Debugger.new(stage.world())
  debugger:event { type = "seen", data = {} }
  assert(count_bright(flat_picture("quiet", debugger), 200, 0, 700, 120) == 0)
  local message = ("a/b.lua:3: bad \255\237\160\128 "):rep(20)
  debugger:event { type = "error", data = { message = message } }
  assert(count_bright(flat_picture("error", debugger), 200, 50, 700, 70) > 200)
  debugger:event { type = "reloaded", data = { file = "a/b.lua" } }
  local pixels = flat_picture("reloaded", debugger)
  assert(count_bright(pixels, 200, 50, 700, 70) == 0 and count_bright(pixels, 200, 0, 700, 50) > 50)
end

function checks.an_error_goes_when_its_edit_is_undone()
  local world = stage.world()
  local debugger = Debugger.new(world)
  local function banner_after(tuning)
    assert(love.filesystem.write("undone_tuning.lua", tuning))
    world:reload()
    for event in world:events() do
      debugger:event(event)
    end
    local list = debugger._notices.list
    return #list .. " " .. (list[1] and list[1].kind or "")
  end
  local source = [[local ai = require "skitter.ai"
    return ai.behaviour { tree = ai.wait(require "undone_tuning") }]]
  assert(love.filesystem.write("undone.lua", source) and banner_after "return 9" == "0 ")
  assert(world:spawn "undone.lua")
  assert(banner_after "return = 9" == "1 error")
  assert(banner_after "return 9" == "1 reloaded")
end

function checks.it_survives_odd_agents_and_leaves_the_state_alone()
  local world = stage.world()
  local name = "gh\255oul\0\192\128"
  local agent = world:spawn(ai.behaviour { name = name, tree = ai.named(name, ai.wait(9)) })
  world:step(2)
  local bytes, hash = world:save(), world:hash()
  local debugger = Debugger.new(world)
  debugger:select(agent)

  local function state()
    local parts = { graphics.getShader(), graphics.getFont(), graphics.getCanvas() }
    for get in ("Color BlendMode DepthMode Scissor LineWidth StackDepth"):gmatch "%a+" do
      parts[#parts + 1] = tostring((graphics["get" .. get]()))
    end
    parts[#parts + 1] = graphics.transformPoint(3, 4)
    for i, part in ipairs(parts) do
      parts[i] = tostring(part)
    end
    return table.concat(parts, " ")
  end
  stage.picture("state", function()
    graphics.setShader(graphics.newShader "vec4 position(mat4 m, vec4 v) { return m * v; }")
    graphics.setColor(0.3, 0.2, 0.1)
    graphics.setBlendMode "add"
    graphics.setDepthMode("less", true)
    graphics.setScissor(1, 2, 1090, 600)
    graphics.setLineWidth(5)
    graphics.translate(40, 50)
    local before = state()
    debugger:draw()
    assert(not pcall(debugger.draw, debugger, { view_projection = { 1, 2, 3 } }))
    assert(state() == before)
  end)
  assert(world:hash() == hash)

  agent.memory = { [name] = name, [{}] = print, 0 / 0, deep = { a = { b = { c = 1 } } } }
  agent.memory.loop = agent.memory
  flat_picture("odd", debugger)
  agent:remove()
  expect("black", flat_picture("removed", debugger), 1080, 40)
  assert(debugger.selected == nil)
  assert(world:restore(bytes))
  flat_picture("revived", debugger)
  assert(debugger.selected == agent)
  world:close()
  expect("black", flat_picture("gone", debugger), 1080, 40)
  assert(not debugger:mousepressed(from_above(0, 0)))
end

function checks.a_crawler_s_route_and_graph_go_up_the_wall()
  local world = stage.world()
  local spider =
    world:spawn(nil, { position = { -3, 0, 1 }, body = { radius = 0.3, crawl = true } })
  world:spawn("scripts/enemies/leaper.lua", { position = { -8, 0, 3 } })
  spider:go_to { 2, 3.5, 1 }
  world:step(5)
  local rows = stage.camera { -16, 12, 12 }
  local function picture(name, overlays)
    return stage.picture(name, function()
      stage.draw_boxes(rows)
      Debugger.new(world, { overlays = overlays }):draw { view_projection = rows, depth = true }
    end)
  end
  local x, y = stage.project(rows, 2, 2, 1)
  assert(count_bright(picture("route", { paths = true }), x - 10, y - 10, 20, 20) > 20)
  local all = {}
  for _, name in ipairs(Debugger.OVERLAYS) do
    all[name] = true
  end
  assert(picture("all", all):getString() ~= picture("graph", { surfaces = true }):getString())
end

function love.load()
  for name, check in pairs(checks) do
    check()
    print("ok " .. name)
  end
  love.event.quit(0)
end
