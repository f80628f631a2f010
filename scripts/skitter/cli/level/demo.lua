-- The built-in level: a court with a well, rooms to the west, a pillared hall to the east,
-- and a terrace along the north with a ramp at each end. Leapers have tombs, a step and two vents;
-- crawlers have a ceiling, which also keeps them in. Measures are in metres.
local Builder = require "skitter.cli.level.builder"

local GROUND = { -30, -19, 30, 19 }
local WALL_HEIGHT, TERRACE_HEIGHT = 4, 1.5
local VENT_HEIGHT, LEDGE_HEIGHT = 1.3, 0.9

local WALLS = {
  -- The three rooms.
  { -18.3, -19, -17.7, -14 },
  { -18.3, -11, -17.7, -2 },
  { -18.3, 2, -17.7, 7.5 },
  { -18.3, 9.1, -17.7, 11 },
  { -18.3, 14, -17.7, 19 },
  { -30, -6.8, -27, -6.2 },
  { -24, -6.8, -18.3, -6.2 },
  { -30, 6.2, -27, 6.8 },
  { -24, 6.2, -18.3, 6.8 },
  -- The hall.
  { 15.7, -19, 16.3, -9 },
  { 15.7, -5, 16.3, -0.8 },
  { 15.7, 0.8, 16.3, 5 },
  { 15.7, 9, 16.3, 19 },
}
local VENTS = { { -18.3, 7.5, -17.7, 9.1 }, { 15.7, -0.8, 16.3, 0.8 } }

-- A step up to the terrace, and three tombs with a jump and a sprint-jump between them.
local LEDGES = {
  { -3, -13, 1, -11 },
  { -13, 16, -9, 19 },
  { -6.5, 16, -2, 19 },
  { 2.5, 16, 7, 19 },
}

---@param build skitter.cli.Builder
---@param areas skitter.cli.Rectangle[]
---@param bottom number
---@param top number
local function add_blocks(build, areas, bottom, top)
  for _, area in ipairs(areas) do
    build:block(area, bottom, top)
  end
end

---@param build skitter.cli.Builder
local function add_terrace(build)
  local top = TERRACE_HEIGHT
  build:block({ -7, -19, 5, -13 }, 0, top)
  build:prism { { -14, -19, 0 }, { -14, -15, 0 }, { -7, -15, top }, { -7, -19, top } }
  build:prism { { 5, -19, top }, { 5, -15, top }, { 12, -15, 0 }, { 12, -19, 0 } }
end

---@param build skitter.cli.Builder
local function add_pillars(build)
  for south = -14, 14, 7 do
    build:pillar(20.5, south, 0.6, WALL_HEIGHT)
    build:pillar(25.5, south, 0.6, WALL_HEIGHT)
  end
  for east = -13, 11, 6 do
    build:pillar(east, 14.5, 0.5, WALL_HEIGHT)
  end
end

---@param options skitter.cli.Options
---@return skitter.Level
return function(options)
  local build = Builder.new(options)
  build:room(GROUND, WALL_HEIGHT)
  build:ceiling(GROUND, WALL_HEIGHT)
  add_blocks(build, WALLS, 0, WALL_HEIGHT)
  add_blocks(build, VENTS, VENT_HEIGHT, WALL_HEIGHT)
  add_blocks(build, LEDGES, 0, LEDGE_HEIGHT)
  add_terrace(build)
  add_pillars(build)
  build:pillar(-1, -5, 1.6, 1)
  return build.level
end
