-- skitter bake: reports a level's islands, links and likely mistakes, and can store its bakes.
local Output = require "skitter.cli.files.output_file"
local Survey = require "skitter.cli.level.bake_report"
local enemy = require "skitter.cli.simulation.enemy"
local floors = require "skitter.cli.level.floor"
local home = require "skitter.cli.files.install"
local host = require("skitter.internal.native").host
local level_file = require "skitter.cli.level.file"
local picture = require "skitter.cli.picture.bake"
local report = require "skitter.cli.console"
local skitter = require "skitter"
local symbols = require "skitter.cli.picture.symbols"

local BAR = 30

---@class skitter.cli.Subject
---@field name string
---@field size skitter.Body what decides its floor
---@field body skitter.Body that, and how it crawls
---@field counts? skitter.BakeCounts

---@param world skitter.World
---@param options skitter.cli.Options
---@return skitter.cli.Subject[]
local function list_subjects(world, options)
  if not options.enemies[1] then
    local body = { radius = options.radius, height = options.height }
    return { { name = next(body) and "the body" or "the default body", size = body, body = body } }
  elseif options.radius or options.height then
    report.refuse "an enemy has a body of its own; give --enemy, or --radius and --height"
  end
  local subjects = {}
  for i, name in ipairs(options.enemies) do
    local role, message = world._scripts:role_for(home.enemy(name))
    if not role then
      return report.refuse("%s", message)
    end
    local body = enemy.size(role)
    body.crawl = (role.traits.body or {}).crawl
    subjects[i] = { name = role.name, size = enemy.size(role), body = body }
  end
  return subjects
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
---@param subject skitter.cli.Subject
---@param level_name string
---@param quiet? boolean
local function bake(world, subject, level_name, quiet)
  local options = { progress = not quiet and progress_for(subject.name) or nil }
  local baked, counts = pcall(world.prepare, world, subject.body, options)
  if not baked then
    report.refuse("%s: %s", level_name, floors.reword(report.cause(counts)))
  end
  subject.counts = counts
end

---@param survey skitter.cli.Survey
---@return string
local function describe_links(survey)
  local counts, parts = {}, {}
  for _, link in ipairs(survey.world:links(survey.floor.body)) do
    counts[link.move] = (counts[link.move] or 0) + 1
  end
  for _, move in ipairs(symbols.MOVES) do
    parts[#parts + 1] = counts[move.name] and report.count(counts[move.name], move.label) or nil
  end
  return parts[1] and table.concat(parts, ", ") or "none"
end

---@param survey skitter.cli.Survey
local function list_islands(survey)
  local unlisted_area = 0
  for _, island in ipairs(survey.floor.islands) do
    unlisted_area = unlisted_area + island.area
  end
  report.say("  %6s %10s  %-15s %s", "Island", "Area", "Access", "At")
  for rank, island in ipairs(survey.listed) do
    local area, access = survey:square_metres(island.area), Survey.ACCESS[island.access]
    report.say("  %6d %11s  %-15s %s", rank, area, access, survey:where(island.point))
    unlisted_area = unlisted_area - island.area
  end
  local unlisted = #survey.floor.islands - #survey.listed
  if unlisted > 0 then
    report.say("  and %d smaller, of %s in all", unlisted, survey:square_metres(unlisted_area))
  end
end

---@param survey skitter.cli.Survey
---@param subject skitter.cli.Subject
---@return string details
local function tell(survey, subject)
  local counts, body = assert(subject.counts), survey.body
  local details = ("%s within reach; %s, %s, %s"):format(
    survey:square_metres(survey.floor.area),
    report.count(counts.islands, "island"),
    report.count(counts.clusters, "cluster"),
    report.count(counts.polygons, "polygon")
  )
  report.say ""
  local radius, height = survey:metres(body.radius), survey:metres(body.height)
  report.say("For %s, of radius %s and height %s", subject.name, radius, height)
  report.say("  Floor: %s", details)
  report.say("  Links: %s", describe_links(survey))
  if counts.surface_nodes > 0 then
    report.say(
      "  Crawling: %s; islands below are on foot",
      report.count(counts.surface_nodes, "node")
    )
  end
  report.say ""
  list_islands(survey)
  report.say ""
  report.say("  Likely mistakes:%s", survey.mistakes[1] and "" or " none")
  for _, mistake in ipairs(survey.mistakes) do
    report.say("  - %s", mistake)
  end
  return details
end

---@param world skitter.World
---@param ground skitter.cli.Ground
local function introduce(world, ground)
  local low, high = world.level:bounds()
  local size = (high - low) / world.units_per_metre
  local triangles = report.count(world.level:triangle_count(), "triangle")
  local extent = (ground.is_2d and "%.1f by %.1f" or "%.1f by %.1f by %.1f"):format(size:unpack())
  report.say("%s: %s, %s m", ground.name, triangles, extent)
  report.flush()
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  if options.store and options.store == options.picture then
    report.refuse "--store and --picture name the same file"
  end
  local picture_file = Output.open(options.picture, "picture")
  local bake_file = Output.open(options.store, "bake")
  local ground = level_file.open(options)
  local level, name = ground.level, ground.name
  local world = skitter.world { level = level, print_errors = false }
  local subjects = list_subjects(world, options)
  introduce(world, ground)
  for _, subject in ipairs(subjects) do
    bake(world, subject, name, options.quiet)
  end

  -- Taken now, since the survey may bake for bodies that the game does not have.
  local bakes, drawing = bake_file and level:store_bakes(), nil
  for _, subject in ipairs(subjects) do
    local survey = Survey.new(world, floors.choose(world, subject.size, ground, options.start))
    local details = tell(survey, subject)
    if picture_file and not drawing then
      drawing = picture(survey, ("%s, for %s"):format(name, subject.name), details, options.show)
    end
  end

  if picture_file or bake_file then
    report.say ""
  end
  if picture_file and drawing then
    picture_file:write(drawing)
    report.say("Picture: %s", options.picture)
  end
  if bake_file and bakes then
    bake_file:write(bakes)
    report.say("Stored: %s, %.0f kB", options.store, #bakes / 1000)
  end
  return true
end
