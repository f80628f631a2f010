-- The methods of worlds that concern a whole bake.
local check = require "skitter.internal.check"
local files = require "skitter.internal.files"
local native = require "skitter.internal.native"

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

local BAKE_LETTERS = "SKTB"

---@param world skitter.World
---@param body? skitter.BodyChoice
---@param path string
---@return skitter.BakeCounts?
---@return string? message
local function prepare_from_store(world, body, path)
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

  local counts, current = native.prepare(world, body), level:store_bakes()
  counts.stored = "loaded"
  if current ~= bytes then
    local written, failure = files.write(path, current)
    counts.stored = written and "written" or "failed"
    counts.reason = failure or reason or "it lacked a body"
  end
  return counts
end

---Bakes for a body now, instead of on its first use. With `store`, the level's bakes are kept in
---that file: loaded from it if they fit, and otherwise made and written again.
---@param body? skitter.BodyChoice
---@param options? { store: string? }
---@return skitter.BakeCounts?
---@return string? message
function World:prepare(body, options)
  check.self("prepare", self, "world")
  local path = check.options("prepare", options, { "store" }).store
  check.optional("prepare", "store", path, "string")
  if path then
    return prepare_from_store(self, body, path)
  end
  return native.prepare(self, body)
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
function World:clusters(body)
  check.self("clusters", self, "world")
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
