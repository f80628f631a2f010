-- skitter run: plays an enemy against the stand-in player.
local OutputFile = require "skitter.cli.files.output_file"
local Player = require "skitter.cli.simulation.player"
local Timeline = require "skitter.cli.simulation.timeline"
local Trails = require "skitter.cli.simulation.trails"
local console = require "skitter.cli.console"
local demo_level = require "skitter.cli.level.demo"
local enemy = require "skitter.cli.simulation.enemy"
local floors = require "skitter.cli.level.floor"
local install = require "skitter.cli.files.install"
local level_file = require "skitter.cli.level.file"
local draw_run = require "skitter.cli.picture.run"
local skitter = require "skitter"

-- Enemies start within this many metres of the player, or more if they need the room, each at the
-- least crowded of a few places.
local SPREAD, METRES_EACH, PLACES_TRIED, NEIGHBOURS_TRIED = 55, 3, 3, 16

---@param options skitter.cli.Options
---@return skitter.cli.OpenLevel
local function open_level(options)
  level_file.check_options(options)
  if options.level then
    return level_file.open(options)
  end
  return { level = demo_level(options), name = "the demo level" }
end

---@param player skitter.cli.Player
---@param taken skitter.Vec[]
---@param metres number
---@return skitter.Vec
local function place_apart(player, taken, metres)
  local best, best_gap = player.target:position(), -1.0
  for _ = 1, PLACES_TRIED do
    local place = player:place_near(player.walker, metres) or best
    local gap = player.target:distance_to(place)
    for i = math.max(1, #taken - NEIGHBOURS_TRIED), #taken do
      gap = math.min(gap, place:distance(taken[i]))
    end
    if gap > best_gap then
      best, best_gap = place, gap
    end
  end
  return best
end

---@param player skitter.cli.Player
---@param options skitter.cli.Options
local function spawn_enemies(player, options)
  local world, taken = player.target.world, {}
  local metres = math.max(SPREAD, METRES_EACH * math.sqrt(options.count))
  for i = 1, options.count do
    taken[i] = place_apart(player, taken, metres)
    -- Facing open floor matters to a fixed agent, which may never turn far.
    local facing = (player.target:position() - taken[i]):flat(player.walker:up())
    local placing = { position = taken[i], facing = facing:length() > 0 and facing or nil }
    local accepted, agent, reason, message = pcall(world.spawn, world, options.enemy, placing)
    if not accepted or not agent then
      console.refuse("%s: %s", options.enemy, message or reason or console.cause(agent))
    end
  end
end

---@param timeline skitter.cli.Timeline
---@param player skitter.cli.Player
---@param trails? skitter.cli.Trails
local function take_events(timeline, player, trails)
  for event in timeline.world:events() do
    timeline:note(event)
    if trails then
      trails:note(event)
    end
    if event.type == "error" then
      console.warn(enemy.error_text(event))
    elseif event.type == "hit" and event.agent then
      player:flee(event.agent)
    end
  end
end

---@param timeline skitter.cli.Timeline
---@param player skitter.cli.Player
---@param seconds number
---@param trails? skitter.cli.Trails
local function play(timeline, player, seconds, trails)
  local world, physics = timeline.world, enemy.physics()
  timeline:step(world:agents())
  for _ = 1, math.floor(seconds * world.rate + 0.5) do
    if player:step() then
      timeline.tell(world:time(), "player", "makes a noise")
    end
    world:step()
    take_events(timeline, player, trails)
    local agents = world:agents()
    timeline:step(agents)
    if trails then
      trails:step(timeline)
    end
    physics(agents)
  end
end

---@param timeline skitter.cli.Timeline
local function summarise(timeline)
  local total, events = 0, {}
  for _, row in ipairs(timeline.states) do
    total = total + row.seconds
  end
  console.say("%-24s %8s %8s", "State", "Entered", "Time")
  for _, row in ipairs(timeline.states) do
    console.say("%-24s %8d %7.0f%%", row.name, row.count, 100 * row.seconds / total)
  end
  for i, row in ipairs(timeline.events) do
    events[i] = ("%d %s"):format(row.count, row.name)
  end
  console.say ""
  console.say("Events: %s", events[1] and table.concat(events, ", ") or "none")
end

---@param options skitter.cli.Options
---@param name string the enemy's
---@return fun(time: number, who: string, what: string)
local function line_printer(options, name)
  local width = math.max(#"player", #name + 1 + #tostring(options.count))
  return function(time, who, what)
    if not options.quiet then
      console.say("%7.2f s  %s%s  %s", time, who, (" "):rep(width - #who), what)
    end
  end
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  options.enemy = install.enemy(options.enemy)
  local output = OutputFile.open(options.picture, "picture")
  local opened = open_level(options)
  local world = skitter.world { level = opened.level, seed = options.seed, print_errors = false }
  local compiled, message = world._scripts:get_compiled(options.enemy)
  if not compiled then
    console.refuse("%s", message)
    return false
  end
  local floor = floors.choose(world, enemy.size(compiled), opened, options.start)
  if floor.warning then
    console.warn(("warning: %s: %s"):format(opened.name, floor.warning))
  end
  local player = Player.new(world, floor, options.seed, options.start)
  spawn_enemies(player, options)

  local title = ("%d × %s on %s"):format(options.count, compiled.name, opened.name)
  local area = floor.area / world.units_per_metre ^ 2
  local unit = floor.is_side and "m" or "m²"
  local details = ("%g s, seed %d, %.0f %s of floor"):format(
    options.seconds,
    options.seed,
    area,
    unit
  )
  console.say("%s: %s", title, details)
  console.say ""
  local timeline = Timeline.new(player.target, line_printer(options, compiled.name))
  local trails = output and Trails.new(player.target)
  play(timeline, player, options.seconds, trails)

  if #timeline.tracks > Trails.MOST then
    details = ("%s; the first %d enemies are drawn"):format(details, Trails.MOST)
  end
  local drawing = trails and draw_run(timeline, trails, floor, options.show):render(title, details)
  local last_errors = enemy.remove_all(world, {})
  for _, text in ipairs(last_errors) do
    console.warn(text)
  end
  if not options.quiet then
    console.say ""
  end
  summarise(timeline)
  if output and drawing then
    output:write(drawing)
    console.say("Picture: %s", options.picture)
  end
  return not timeline.events.by_name.error and not last_errors[1]
end
