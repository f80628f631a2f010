-- skitter bake: reports a level's islands, links and likely mistakes, and can store its bakes.
local BakeReport = require "skitter.cli.level.bake_report"
local OutputFile = require "skitter.cli.files.output_file"
local console = require "skitter.cli.console"
local enemy = require "skitter.cli.simulation.enemy"
local floors = require "skitter.cli.level.floor"
local host = require("skitter.loader.native").host
local install = require "skitter.cli.files.install"
local level_file = require "skitter.cli.level.file"
local draw_bake = require "skitter.cli.picture.bake"
local skitter = require "skitter"

local BAR = 30

---@class skitter.cli.BakedBody
---@field name string
---@field size skitter.Body what decides its floor
---@field body skitter.Body that, and how it crawls
---@field counts? skitter.BakeCounts

---@param world skitter.World
---@param options skitter.cli.Options
---@return skitter.cli.BakedBody[]
local function list_bodies(world, options)
  if not options.enemies[1] then
    local body = { radius = options.radius, height = options.height }
    return { { name = next(body) and "the body" or "the default body", size = body, body = body } }
  elseif options.radius or options.height then
    console.refuse "an enemy has a body of its own; give --enemy, or --radius and --height"
  end
  local bodies = {}
  for i, name in ipairs(options.enemies) do
    local compiled, message = world._scripts:get_compiled(install.enemy(name))
    if not compiled then
      return console.refuse("%s", message)
    end
    local body = enemy.size(compiled)
    body.crawl = (compiled.traits.body or {}).crawl
    bodies[i] = { name = compiled.name, size = enemy.size(compiled), body = body }
  end
  return bodies
end

---A bar on a terminal, and a line for each stage in a log.
---@param name string
---@return skitter.Progress
local function progress_for(name)
  local is_terminal, last_stage, width = host.errors_go_to_terminal(), nil, 0
  name = name:gsub("%c", " ")
  return function(share, stage)
    if is_terminal then
      local bar = ("#"):rep(math.floor(share * BAR))
      local line = ("[%-" .. BAR .. "s] %3.0f%% %s for %s"):format(bar, 100 * share, stage, name)
      -- With spaces, since a Windows console may not know the code that clears a line.
      io.stderr:write("\r", (" "):rep(width), "\r", share < 1 and line or "")
      width = #line
    elseif stage ~= last_stage then
      io.stderr:write(("Baking the %s for %s\n"):format(stage, name))
    end
    last_stage = stage
  end
end

---@param world skitter.World
---@param baked skitter.cli.BakedBody
---@param level_name string
---@param quiet? boolean
local function bake(world, baked, level_name, quiet)
  local options = { progress = not quiet and progress_for(baked.name) or nil }
  local succeeded, counts = pcall(world.prepare, world, baked.body, options)
  if not succeeded then
    console.refuse("%s: %s", level_name, floors.reword(console.cause(counts)))
  end
  baked.counts = counts --[[@as skitter.BakeCounts]]
end

---@param report skitter.cli.BakeReport
---@return string
local function describe_links(report)
  local counts, parts = {}, {}
  for _, link in ipairs(report.world:links(report.floor.body)) do
    counts[link.move] = (counts[link.move] or 0) + 1
  end
  for _, move in ipairs { "jump", "sprint_jump", "drop" } do
    parts[#parts + 1] = counts[move] and console.count(counts[move], (move:gsub("_", "-")))
  end
  return parts[1] and table.concat(parts, ", ") or "none"
end

---@param report skitter.cli.BakeReport
local function list_islands(report)
  local unlisted_area = 0
  for _, island in ipairs(report.floor.islands) do
    unlisted_area = unlisted_area + island.area
  end
  console.say(
    "  %6s %10s  %-15s %s",
    "Island",
    report.floor.is_side and "Length" or "Area",
    "Access",
    "At"
  )
  for rank, island in ipairs(report.listed) do
    local area, access = report:square_metres(island.area), BakeReport.ACCESS[island.access]
    console.say("  %6d %11s  %-15s %s", rank, area, access, report:where(island.point))
    unlisted_area = unlisted_area - island.area
  end
  local unlisted = #report.floor.islands - #report.listed
  if unlisted > 0 then
    console.say("  and %d smaller, of %s in all", unlisted, report:square_metres(unlisted_area))
  end
end

---@param report skitter.cli.BakeReport
---@param baked skitter.cli.BakedBody
---@return string details
local function print_report(report, baked)
  local counts, body = assert(baked.counts), report.body
  local details = ("%s within reach; %s"):format(
    report:square_metres(report.floor.area),
    console.count(#report.floor.islands, "island")
  )
  if not report.floor.is_side then
    local clusters = console.count(counts.clusters, "cluster")
    details = ("%s, %s, %s"):format(details, clusters, console.count(counts.polygons, "polygon"))
  end
  console.say ""
  local radius, height = report:metres(body.radius), report:metres(body.height)
  console.say("For %s, of radius %s and height %s", baked.name, radius, height)
  console.say("  Floor: %s", details)
  console.say("  Links: %s", describe_links(report))
  if counts.surface_nodes > 0 then
    console.say(
      "  Crawling: %s; islands below are on foot",
      console.count(counts.surface_nodes, "node")
    )
  end
  console.say ""
  list_islands(report)
  console.say ""
  console.say("  Likely mistakes:%s", report.mistakes[1] and "" or " none")
  for _, mistake in ipairs(report.mistakes) do
    console.say("  - %s", mistake)
  end
  return details
end

---@param world skitter.World
---@param opened skitter.cli.OpenLevel
local function print_heading(world, opened)
  local low, high = world.level:bounds()
  local size = (high - low) / world.units_per_metre
  local triangles = console.count(world.level:triangle_count(), "triangle")
  local extent = (opened.is_2d and "%.1f by %.1f" or "%.1f by %.1f by %.1f"):format(size:unpack())
  console.say("%s: %s, %s m", opened.name, triangles, extent)
  console.flush()
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  if options.store and options.store == options.picture then
    console.refuse "--store and --picture name the same file"
  end
  local picture_file = OutputFile.open(options.picture, "picture")
  local bake_file = OutputFile.open(options.store, "bake")
  local opened = level_file.open(options)
  local level, name = opened.level, opened.name
  local world = skitter.world { level = level, print_errors = false }
  if bake_file and world.view == "side" then
    console.refuse "a side view bakes in milliseconds, so there is nothing to --store"
  end
  local bodies = list_bodies(world, options)
  print_heading(world, opened)
  for _, baked in ipairs(bodies) do
    bake(world, baked, name, options.quiet)
  end

  -- Taken now, since the report may bake for bodies that the game does not have.
  local bakes, drawing = bake_file and level:store_bakes(), nil
  for _, baked in ipairs(bodies) do
    local report = BakeReport.new(world, floors.choose(world, baked.size, opened, options.start))
    local details = print_report(report, baked)
    if picture_file and not drawing then
      drawing =
        draw_bake(report, options.show):render(("%s, for %s"):format(name, baked.name), details)
    end
  end

  if picture_file or bake_file then
    console.say ""
  end
  if picture_file and drawing then
    picture_file:write(drawing)
    console.say("Picture: %s", options.picture)
  end
  if bake_file and bakes then
    bake_file:write(bakes)
    console.say("Stored: %s, %.0f kB", options.store, #bakes / 1000)
  end
  return true
end
