-- The command line.
local argparse = require "argparse"
local console = require "skitter.cli.console"
local skitter = require "skitter"

---@class skitter.cli.Options
---@field command "new" | "play" | "run" | "check" | "bake" | "bundle"
---@field up? "y" | "z"
---@field units_per_metre? number
---@field paths string[]
---@field enemy string
---@field enemies string[]
---@field folder string
---@field force? boolean
---@field side? boolean
---@field platforms string[] each with commas between its names
---@field radius? number
---@field height? number
---@field store? string
---@field level? string
---@field file_up? "y" | "z"
---@field scale? number
---@field skip string[]
---@field walls string[]
---@field pits string[]
---@field view? "top" | "side"
---@field one_way string[]
---@field ladders string[]
---@field tile_shapes? boolean
---@field room? string
---@field start? number[]
---@field count integer
---@field seconds number
---@field seed integer
---@field picture? string
---@field show string[]
---@field quiet? boolean

local LENGTHS, UNITS = { low = 1e-9, high = 1e9 }, { low = 1e-6, high = 1e6 }
local COUNTS, SECONDS = { low = 1, high = 10000, whole = true }, { low = 0.1, high = 86400 }
local SEEDS = { low = 0, high = 2 ^ 53, whole = true, text = "a whole number, 0 or more" }

local ENEMY = "A behaviour's file, or the name of an example, such as ghoul."
local LEVEL = "An OBJ, glTF or GLB file, or a Tiled or LDtk map."

local arguments = {}

---Takes fractions too, since scales are mostly such as 1/32.
---@param text string
---@return number?
local function read_number(text)
  local above, below = text:match "^(.+)/(.+)$"
  local dividend, divisor = tonumber(above or text), tonumber(below or 1)
  return dividend and divisor and dividend / divisor
end

---@alias skitter.cli.Range { low: number, high: number, whole: boolean?, text: string? }

---@param command table
---@param usage string such as "--count N"
---@param range skitter.cli.Range
---@param description string
---@param default? string
local function add_number(command, usage, range, description, default)
  local option, argname = usage:match "^(%S+) (%S+)$"
  local kind = range.whole and "a whole number" or "a number"
  local wanted = range.text or ("%s from %g to %g"):format(kind, range.low, range.high)
  command:option(option, description, default):argname(argname):convert(function(text)
    local number = read_number(text)
    local fits = number and number >= range.low and number <= range.high
    if not number or not fits or (range.whole and number % 1 ~= 0) then
      return nil, ("%s must be %s, got '%s'"):format(option, wanted, text)
    end
    return range.whole and math.floor(number) or number
  end)
end

---@param text string
---@return number[]?
---@return string? message
local function read_start(text)
  local point = {}
  local in_full = text:find "^[^,]*,[^,]*$" and text .. ",0" or text
  for i, part in ipairs { in_full:match "^([^,]+),([^,]+),([^,]+)$" } do
    local number = tonumber(part)
    point[i] = number and math.abs(number) < math.huge and number or nil
  end
  if not (point[1] and point[2] and point[3]) then
    return nil,
      ("--start must be three numbers, as in 4,0,-2.5, or two in 2D, got '%s'"):format(text)
  end
  point[3] = in_full == text and point[3] or nil
  return point
end

---@param path string
---@return string?
---@return string? message
local function read_picture(path)
  if not path:lower():find "%.svg$" then
    return nil, ("--picture writes SVG, so its name must end in .svg, got '%s'"):format(path)
  end
  return path
end

---@param command table
local function add_space_options(command)
  command:option("--up", "The axis that points up. (default: y)"):choices { "y", "z" }
  add_number(command, "--units-per-metre U", UNITS, "The game's units in a metre. (default: 1)")
end

---@param command table
local function add_level_options(command)
  add_number(command, "--scale S", LENGTHS, "Multiplies the file's coordinates, such as 1/32.")
  command
    :option("--skip", "Leaves out objects and materials whose name matches a Lua pattern.")
    :argname("PATTERN")
    :count "*"
  command:option("--walls", "A layer or IntGrid value that is solid."):argname("LAYER"):count "*"
  command:option("--pits", "A layer that blocks walking, but not sight."):argname("LAYER"):count "*"
  command:option("--view", "How a map is seen. (default: top)"):choices { "top", "side" }
  command
    :option("--one-way", "A layer of platforms that are passed from below.")
    :argname("LAYER")
    :count "*"
  command:option("--ladders", "A layer of ladders, in a side view."):argname("LAYER"):count "*"
  command:flag("--tile-shapes", "Uses the shapes from Tiled's collision editor, such as slopes.")
  command:option("--room", "One level of an LDtk project."):argname "NAME"
  command
    :option("--file-up", "The axis that points up in the file. (default: y for glTF, else --up)")
    :choices { "y", "z" }
  add_space_options(command)
end

---@param command table
local function add_picture_options(command)
  command
    :option("--start", "Where the player starts. Without it, on the largest stretch of floor.")
    :argname("X,Y,Z")
    :convert(read_start)
  command
    :option("--picture", "Draws it from above, or from the side.")
    :argname("OUT.svg")
    :convert(read_picture)
  command
    :option("--show", "Adds to the picture the floor's clusters, or every link.")
    :choices({ "clusters", "links" })
    :count "*"
end

---@param parser table
local function add_new(parser)
  local new = parser:command("new", "Writes a small LÖVE game with an enemy to edit.")
  new:argument("folder", "A new or empty folder."):argname "DIR"
  new:flag("--side", "Makes it a platformer.")
end

---@param parser table
local function add_play(parser)
  local play = parser:command("play", "Opens the playground, with its live debugger.")
  play:argument("enemies", ENEMY):argname("ENEMY.lua"):args "*"
  play:option("--level", LEVEL .. " Without it, the playground's own."):argname "FILE"
  add_level_options(play)
end

---@param parser table
local function add_run(parser)
  local run = parser:command("run", "Plays an enemy against a stand-in player, with no window.")
  run:argument("enemy", ENEMY):argname "ENEMY.lua"
  run:option("--level", LEVEL .. " Without it, a small built-in level."):argname "FILE"
  add_level_options(run)
  add_number(run, "--count N", COUNTS, "How many enemies.", "1")
  add_number(run, "--seconds T", SECONDS, "How much game time to play.", "30")
  add_number(run, "--seed K", SEEDS, "The same seed gives the same run.", "1")
  add_picture_options(run)
  run:flag("-q --quiet", "Prints the summary without the timeline.")
end

---@param parser table
local function add_check(parser)
  local check = parser:command("check", "Loads and briefly runs behaviours; fails on any fault.")
  check:argument("paths", "Behaviour files, or folders of them."):argname("PATH"):args "+"
  add_space_options(check)
end

---@param parser table
local function add_bake(parser)
  local bake = parser:command("bake", "Reports a level's islands, links and likely mistakes.")
  bake:argument("level", LEVEL):argname "LEVEL"
  add_level_options(bake)
  bake
    :option("--enemy", "Bakes for this behaviour's body. Without it, for the default body.")
    :target("enemies")
    :argname("ENEMY.lua")
    :count "*"
  add_number(bake, "--radius R", LENGTHS, "The body's radius, in game units.")
  add_number(bake, "--height H", LENGTHS, "The body's height, in game units.")
  bake:option("--store", "Writes the bakes, for world:prepare to load."):argname "FILE"
  add_picture_options(bake)
  bake:flag("-q --quiet", "Shows no progress.")
end

---@param parser table
local function add_bundle(parser)
  local bundle = parser:command("bundle", "Puts skitter into a game, for players to run as it is.")
  bundle:argument("folder", "The folder that holds main.lua."):argname "DIR"
  bundle
    :option("--for", "Such as windows,macos,linux or linux-arm64. (default: all that are built)")
    :target("platforms")
    :argname("PLATFORMS")
    :count "*"
  bundle:flag("--force", "Replaces an earlier bundle even if it has been edited.")
end

---Prints the usage and exits on a mistake.
---@param words string[]
---@return skitter.cli.Options
function arguments.parse(words)
  local parser = argparse("skitter", "Enemy AI for games.")
  parser:command_target "command"
  parser:help_max_width(100)
  parser:flag("--version", "Show the version and exit."):action(function()
    console.say("skitter %s", skitter.version)
    os.exit(0)
  end)
  for _, add in ipairs { add_new, add_play, add_run, add_check, add_bake, add_bundle } do
    add(parser)
  end

  local options = parser:parse(words)
  if options.show and options.show[1] and not options.picture then
    console.refuse "--show adds to a picture, and needs --picture"
  end
  return options
end

return arguments
