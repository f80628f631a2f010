-- The command line.
local argparse = require "argparse"
local report = require "skitter.cli.report"
local skitter = require "skitter"

---@class skitter.cli.Options
---@field command "run" | "check"
---@field up "y" | "z"
---@field units_per_metre number
---@field paths string[]
---@field enemy string
---@field level? string
---@field scale? number
---@field skip string[]
---@field start? number[]
---@field count integer
---@field seconds number
---@field seed integer
---@field picture? string
---@field show string[]
---@field quiet? boolean

local MOST_ENEMIES, MOST_SECONDS, MOST_SEED = 10000, 86400, 2 ^ 53

local arguments = {}

---Takes fractions too, since scales are mostly such as 1/32.
---@param text string
---@return number?
local function read_number(text)
  local above, below = text:match "^(.+)/(.+)$"
  local dividend, divisor = tonumber(above or text), tonumber(below or 1)
  return dividend and divisor and dividend / divisor
end

---@param option string
---@param range { low: number, high: number, whole: boolean?, text: string? }
---@return fun(text: string): number?, string?
local function number_in(option, range)
  local kind = range.whole and "a whole number" or "a number"
  local wanted = range.text or ("%s from %g to %g"):format(kind, range.low, range.high)
  return function(text)
    local number = read_number(text)
    local fits = number and number >= range.low and number <= range.high
    if not number or not fits or (range.whole and number % 1 ~= 0) then
      return nil, ("%s must be %s, got '%s'"):format(option, wanted, text)
    end
    return range.whole and math.floor(number) or number
  end
end

---@param text string
---@return number[]?
---@return string? message
local function read_start(text)
  local point = {}
  for i, part in ipairs { text:match "^([^,]+),([^,]+),([^,]+)$" } do
    local number = tonumber(part)
    point[i] = number and math.abs(number) < math.huge and number or nil
  end
  if not (point[1] and point[2] and point[3]) then
    return nil, ("--start must be three numbers, as in 4,0,-2.5, got '%s'"):format(text)
  end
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
  command:option("--up", "The axis that points up.", "y"):choices { "y", "z" }
  command
    :option("--units-per-metre", "How many of the game's units make a metre.", "1")
    :argname("U")
    :convert(number_in("--units-per-metre", { low = 1e-6, high = 1e6 }))
end

---@param run table
local function add_level_options(run)
  run:option("--level", "An OBJ file. Without it, a small built-in level."):argname "FILE"
  run
    :option("--scale", "Multiplies the file's coordinates, such as 0.01 or 1/32.")
    :argname("S")
    :convert(number_in("--scale", { low = 1e-9, high = 1e9 }))
  run
    :option("--skip", "Leaves out objects and materials whose name matches a Lua pattern.")
    :argname("PATTERN")
    :count "*"
  add_space_options(run)
  run
    :option("--start", "Where the player starts. Without it, on the largest stretch of floor.")
    :argname("X,Y,Z")
    :convert(read_start)
end

---@param run table
local function add_play_options(run)
  local seeds = { low = 0, high = MOST_SEED, whole = true, text = "a whole number, 0 or more" }
  run
    :option("--count", "How many enemies.", "1")
    :argname("N")
    :convert(number_in("--count", { low = 1, high = MOST_ENEMIES, whole = true }))
  run
    :option("--seconds", "How much game time to play.", "30")
    :argname("T")
    :convert(number_in("--seconds", { low = 0.1, high = MOST_SECONDS }))
  run
    :option("--seed", "The same seed gives the same run.", "1")
    :argname("K")
    :convert(number_in("--seed", seeds))
  run:option("--picture", "Draws the run from above."):argname("OUT.svg"):convert(read_picture)
  run
    :option("--show", "Adds to the picture the floor's clusters, or every link.")
    :choices({ "clusters", "links" })
    :count "*"
  run:flag("-q --quiet", "Prints the summary without the timeline.")
end

---Prints the usage and exits on a mistake.
---@param words string[]
---@return skitter.cli.Options
function arguments.parse(words)
  local parser = argparse("skitter", "Tries out enemy behaviours without a game.")
  parser:command_target "command"
  parser:help_max_width(100)
  parser:flag("--version", "Show the version and exit."):action(function()
    report.say("skitter %s", skitter.version)
    os.exit(0)
  end)

  local run = parser:command("run", "Plays an enemy against a stand-in player.")
  run:argument("enemy", "A behaviour's file."):argname "ENEMY.lua"
  add_level_options(run)
  add_play_options(run)

  local check = parser:command("check", "Loads and briefly runs behaviours; fails on any fault.")
  check:argument("paths", "Behaviour files, or folders of them."):argname("PATH"):args "+"
  add_space_options(check)

  return parser:parse(words)
end

return arguments
