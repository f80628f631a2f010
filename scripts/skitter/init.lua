-- skitter: enemy AI for games. Behaviours are written with `require "skitter.ai"`.
local entities = require "skitter.world.entities"
local native = require "skitter.loader.native"
local tiled = require "skitter.level.tiled.level"

require("skitter.support.luajit").forbid_fused_arithmetic()

-- These add methods to worlds and entities.
require "skitter.world.adopt"
require "skitter.world.agent"
require "skitter.world.bakes"
require "skitter.world.fixtures"
require "skitter.world.spawn"
require "skitter.world.stats"

---@class skitter
local skitter = {
  ---@type string
  version = native.version,

  is_entity = entities.is,
  math = require "skitter.math",
  vec = require "skitter.vec",
  world = require "skitter.world",
  load_level = require "skitter.level.load",
  grid_level = require "skitter.level.flat.grid",
  tiled_level = tiled.level,
  tiled_objects = tiled.objects,
  level = require "skitter.level.empty",

  ---A curve through the points.
  ---@type fun(points: { [integer]: skitter.Point, closed: boolean? }): skitter.Spline
  spline = native.spline,

  ---A curve that leaves along `facing` and ends heading at `to`.
  ---@type fun(options: skitter.TurnOptions): skitter.Spline?, string?
  turn_spline = native.turn_spline,

  ---Records a run, to make a ghost of it.
  ---@type fun(options?: skitter.RecorderOptions): skitter.Recorder
  recorder = native.recorder,

  ---A ghost from what `ghost:encode()` gave, or from a list of samples.
  ---@type fun(source: string | skitter.Sample[], fit?: skitter.FitOptions): skitter.Ghost?, string?
  ghost = native.ghost,
}

require("skitter.world.methods").check()

return skitter
