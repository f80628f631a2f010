-- Tests for behaviours: build an arena, run it, and fail with a timeline of what happened.
-- A failure is a plain error, so any test framework will do.
local Arena = require "skitter.testing.arena"
local Timeline = require "skitter.testing.timeline"
local check = require "skitter.support.check"
local skitter = require "skitter"

local SIZE_METRES, WALL_METRES, THICKNESS_METRES = 40, 3, 0.5

local SHAPE = { "size", "walls", "boxes", "up", "units_per_metre" }
local OPTIONS = { "level", "player", "seed", "rate", "threads", "allow_errors" }
for _, name in ipairs(SHAPE) do
  OPTIONS[#OPTIONS + 1] = name
end

---@class skitter.ArenaOptions
---@field size? number the side of a square floor about the origin; default 40 m
---@field walls? boolean whether walls stand round it; default true
---@field boxes? { min: skitter.Point, max: skitter.Point, layer: string? }[]
---@field up? "y" | "z"
---@field units_per_metre? number
---@field level? skitter.Level in place of all the above
---@field player? skitter.Point where to put a target; default: there is none
---@field seed? integer
---@field rate? number
---@field threads? integer
---@field allow_errors? boolean whether the test goes on after an error in a script

---@param options skitter.ArenaOptions
---@return skitter.Level
local function build_level(options)
  local level = skitter.level { up = options.up, units_per_metre = options.units_per_metre }
  local metre = options.units_per_metre or 1
  local size = options.size or SIZE_METRES * metre
  if type(size) ~= "number" or not (size > 0 and size < math.huge) then
    check.fail("arena", "size must be a number above 0, got %s", check.describe(size))
  end

  local function point(x, y, height)
    return options.up == "z" and { x, y, height } or { x, height, y }
  end
  local function add(x1, y1, x2, y2, top)
    level:add_box { min = point(x1, y1, -THICKNESS_METRES * metre), max = point(x2, y2, top) }
  end
  local inner, outer = size / 2, size / 2 + THICKNESS_METRES * metre
  add(-inner, -inner, inner, inner, 0)
  if options.walls ~= false then
    add(-outer, -outer, outer, -inner, WALL_METRES * metre)
    add(-outer, inner, outer, outer, WALL_METRES * metre)
    add(-outer, -inner, -inner, inner, WALL_METRES * metre)
    add(inner, -inner, outer, inner, WALL_METRES * metre)
  end
  for _, box in ipairs(options.boxes or {}) do
    level:add_box(box)
  end
  return level
end

local testing = {}

---A floor at height 0 in a world of its own.
---@param options? skitter.ArenaOptions
---@return skitter.Arena
function testing.arena(options, ...)
  check.no_options("arena", ...)
  options = check.options("arena", options, OPTIONS)
  check.optional("arena", "walls", options.walls, "boolean")
  check.optional("arena", "boxes", options.boxes, "table")
  for _, name in ipairs(options.level and SHAPE or {}) do
    if options[name] ~= nil then
      check.fail("arena", "%s describes a level to build, so it cannot go with level", name)
    end
  end
  local world = skitter.world {
    level = options.level or build_level(options),
    seed = options.seed,
    rate = options.rate,
    threads = options.threads,
    watch = false,
    print_errors = false,
  }
  return setmetatable({
    world = world,
    player = options.player and world:add_target { position = options.player },
    _log = Timeline.new(),
    _allow_errors = options.allow_errors,
  }, Arena)
end

return testing
