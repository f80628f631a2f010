-- The methods of worlds that concern a whole bake.
local check = require "skitter.support.check"
local files = require "skitter.support.files"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"

---@class skitter.World
local World = native.types.world

---@class skitter.BakeCounts
---@field polygons integer
---@field islands integer
---@field clusters integer
---@field links integer
---@field surface_nodes integer for a body that crawls
---@field stored? "loaded" | "written" | "failed" with `store`: what became of the file
---@field reason? string why it had to be written, or could not be

---Gets the share of the whole bake that is done, 0 to 1. Return `false` to cancel.
---@alias skitter.Progress fun(share: number, stage: "floor" | "links" | "surfaces"): boolean?

local BAKE_LETTERS = "SKTB"

---@param world skitter.World
---@param body? skitter.BodyChoice
---@param path string
---@param progress? skitter.Progress
---@return skitter.BakeCounts?
---@return string? message
local function prepare_from_store(world, body, path, progress)
  local level = world.level
  if not level then
    return check.fail("prepare", "a world with no level has no bakes to store")
  end
  local bytes, reason = files.read(path)
  if bytes and bytes:sub(1, #BAKE_LETTERS) ~= BAKE_LETTERS:sub(1, #bytes) then
    return nil, ("%s is not a bake, and has been left as it is"):format(path)
  elseif bytes then
    reason = select(2, level:load_bakes(bytes))
  end

  local counts, cancelled = native.prepare(world, body, progress)
  if not counts then
    return nil, cancelled
  end
  local current = level:store_bakes()
  counts.stored = "loaded"
  if current ~= bytes then
    local written, failure = files.write(path, current)
    counts.stored = written and "written" or "failed"
    counts.reason = failure or reason or "it lacked a body"
  end
  return counts
end

---It is a method of its own so that a rewind records it.
---@param body? skitter.BodyChoice
---@param level? skitter.Level
---@return integer id
function World:_prepare_in_background(body, level)
  return native.prepare_in_background(self, body, level)
end

---@class skitter.PrepareOptions
---@field store? string a file
---@field progress? skitter.Progress
---@field background? boolean whether the work is spread over steps, and a "ready" event follows
---@field level? skitter.Level with `background`: bakes this, for pieces to come, and not the world

---Bakes for a body now, instead of on its first use. With `store`, the level's bakes are kept in
---that file: loaded from it if they fit, and otherwise made and written again.
---`progress` is called as the bake goes, and may not use this world.
---@param body? skitter.BodyChoice
---With `background` it gives the `id` of the event to come.
---@param options? skitter.PrepareOptions
---@return skitter.BakeCounts?
---@return string? message
---@overload fun(self, body?: skitter.BodyChoice, options: { background: true }): integer
function World:prepare(body, options, ...)
  check.method("prepare", self, World, ...)
  options = check.options("prepare", options, { "store", "progress", "background", "level" })
  check.optional("prepare", "store", options.store, "string")
  check.optional("prepare", "progress", options.progress, "function")
  check.optional("prepare", "background", options.background, "boolean")
  if options.background and (options.store or options.progress) then
    check.fail("prepare", "background takes no store and no progress")
  elseif options.background then
    return self:_prepare_in_background(body, options.level) --[[@as any]]
  elseif options.level ~= nil then
    check.fail("prepare", "level needs background = true")
  elseif options.store then
    return prepare_from_store(self, body, options.store, options.progress)
  end
  return native.prepare(self, body, options.progress)
end

---Connected floor that is passable by the same bodies: all standing, or all crouched.
---@class skitter.Cluster
---@field id integer
---@field island integer
---@field crouch boolean
---@field area number
---@field polygons skitter.Polygon[]

---A body's clusters, by id.
---@param body? skitter.BodyChoice
---@return skitter.Cluster[]
function World:clusters(body, ...)
  check.method("clusters", self, World, ...)
  local clusters = {}
  for _, polygon in ipairs(self:polygons(body)) do
    local id = polygon.cluster
    clusters[id] = clusters[id]
      or { id = id, island = polygon.island, crouch = polygon.crouch, area = 0, polygons = {} }
    local cluster = clusters[id]
    table.insert(cluster.polygons, polygon)
    for i = 3, #polygon do
      cluster.area = cluster.area
        + (polygon[i - 1] - polygon[1]):cross(polygon[i] - polygon[1]):length() / 2
    end
  end
  return clusters
end

methods.declare(World, "recorded", { "_prepare_in_background" })
methods.declare(World, "unrecorded", { "prepare", "clusters" })
