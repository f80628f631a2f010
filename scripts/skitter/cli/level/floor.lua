-- Finds the stretch of floor on which a run takes place, or says why there is none.
local console = require "skitter.cli.console"
local data = require "skitter.support.data"
local skitter = require "skitter"

---@class skitter.cli.Island
---@field number integer
---@field polygons skitter.Polygon[]
---@field area number
---@field point skitter.Vec one that lies on it
---@field access "start" | "both_ways" | "one_way" | "none" from where play starts

---@class skitter.cli.Floor
---@field polygons skitter.Polygon[] those in play
---@field area number
---@field point skitter.Vec one on the island where play starts
---@field all skitter.Polygon[] of every island
---@field islands skitter.cli.Island[] the largest first
---@field warning? string what seems wrong with the level as a whole
---@field in_play table<integer, boolean> by island
---@field other_islands skitter.Vec[] one on each other island in play that has a way back
---@field body skitter.Body the size that it was baked for
---@field is_2d? boolean
---@field is_side? boolean whether its polygons are a side view's lines, taken as a metre wide

-- In metres. A level past the second or the third is more likely to be in other units.
local LEAST_AREA, MOST_HEIGHT, FAR_ABOVE = 4, 100, 1000

local floor = {}

---The same body without its leaps, which keeps to one island.
---@param body skitter.Body
---@return skitter.Body
function floor.on_foot(body)
  local walker = data.copy(body)
  walker.jump, walker.drop = nil, nil
  return walker
end

---@param polygon skitter.Polygon
---@param metre number
---@return number
local function area_of(polygon, metre)
  local area = #polygon == 2 and polygon[1]:distance(polygon[2]) * metre or 0
  for i = 3, #polygon do
    area = area + (polygon[i - 1] - polygon[1]):cross(polygon[i] - polygon[1]):length() / 2
  end
  return area
end

---@param polygon skitter.Polygon
---@return skitter.Vec
local function middle_of(polygon)
  local sum = skitter.vec()
  for _, corner in ipairs(polygon) do
    sum = sum + corner
  end
  return sum / #polygon
end

---@param polygons skitter.Polygon[]
---@param metre number
---@return skitter.cli.Island[] islands the largest first
local function group_islands(polygons, metre)
  local islands, by_number = {}, {}
  for _, polygon in ipairs(polygons) do
    local island, area = by_number[polygon.island], area_of(polygon, metre)
    if not island then
      island = { number = polygon.island, polygons = {}, area = 0, widest = -1 }
      by_number[polygon.island], islands[#islands + 1] = island, island
    end
    table.insert(island.polygons, polygon)
    island.area = island.area + area
    if area > island.widest then
      island.widest, island.point = area, middle_of(polygon)
    end
  end
  table.sort(islands, function(a, b)
    return a.area > b.area or (a.area == b.area and a.number < b.number)
  end)
  return islands
end

---Puts advice that names the options of `load_level` in terms of the command's.
---@param message string
---@return string
function floor.reword(message)
  message = message:gsub('up = "(%a)"', "--up %1"):gsub("check up and", "check --up and")
  message = message:gsub("file_up", "--file-up")
  message = message:gsub("scale = ", "--scale "):gsub("check scale", "check --scale")
  message = message:gsub("units_per_metre =", "units_per_metre"):gsub("that skip", "that --skip")
  return (message:gsub("units_per_metre", "--units-per-metre"))
end

---What seems wrong with the level, if anything. A query far from any floor comes back with that.
---@param world skitter.World
---@param body skitter.Body
---@return string?
local function diagnose(world, body)
  local low, high = world.level:bounds()
  local metres_tall = (high[world.up] - low[world.up]) / world.units_per_metre
  high[world.up] = high[world.up] + FAR_ABOVE * world.units_per_metre
  local _, _, message = world:find_path(high, high, { body = body })
  local cause = message and message:match "any floor; (.*)$"
  if cause and not cause:find "world:nearest" then
    return floor.reword(cause)
  elseif metres_tall > MOST_HEIGHT then
    return ("the level is %.0f m tall; if it should not be, check --scale"):format(metres_tall)
  end
end

---A level that is too small to stand up in can pass for one with other faults.
---@param world skitter.World
---@param cause string
---@return string
local function scale_hint(world, cause)
  if cause:find "%-%-scale" or world.level:triangle_count() == 0 then
    return ""
  end
  local low, high = world.level:bounds()
  local size = (high - low) / world.units_per_metre
  return (". It measures %.3g by %.3g by %.3g m; if it should not, check --scale"):format(
    size:unpack()
  )
end

---@param world skitter.World
---@param body skitter.Body
---@param islands skitter.cli.Island[]
---@param start number[]
---@return skitter.cli.Island?
local function island_at(world, body, islands, start)
  for _, island in ipairs(islands) do
    local asked, path, reason, message =
      pcall(world.find_path, world, start, island.point, { body = floor.on_foot(body) })
    if not asked then
      console.refuse("--start%s", (console.cause(path):gsub("^from", "")))
    elseif path then
      return island
    elseif reason == "off_mesh" then
      console.refuse("--start %s", tostring(message):match "from (.-);" or message)
    end
  end
end

---Adds to the floor every island that the body can leap to from its first.
---@param world skitter.World
---@param chosen skitter.cli.Floor
---@param islands skitter.cli.Island[]
local function gather_reachable(world, chosen, islands)
  for _, island in ipairs(islands) do
    local is_first = island.point == chosen.point
    island.access = "none"
    if is_first or world:find_path(chosen.point, island.point, { body = chosen.body }) then
      chosen.in_play[island.number], chosen.area = true, chosen.area + island.area
      for _, polygon in ipairs(island.polygons) do
        table.insert(chosen.polygons, polygon)
      end
      island.access = is_first and "start" or "one_way"
      if not is_first and world:find_path(island.point, chosen.point, { body = chosen.body }) then
        island.access = "both_ways"
        table.insert(chosen.other_islands, island.point)
      end
    end
  end
end

---The largest island, or the one at `start`, and all that can be reached from it.
---@param world skitter.World
---@param body skitter.Body
---@param opened skitter.cli.OpenLevel
---@param start? number[]
---@return skitter.cli.Floor
function floor.choose(world, body, opened, start)
  local name = opened.name
  if start and not start[3] and not opened.is_2d then
    console.refuse "--start must be three numbers in a 3D level"
  end
  local baked, polygons = pcall(world.polygons, world, body)
  if not baked then
    console.refuse("%s: %s", name, floor.reword(console.cause(polygons)))
  end
  local is_side, islands = world.view == "side", group_islands(polygons, world.units_per_metre)
  local warning = not is_side and diagnose(world, body) or nil
  if not islands[1] or islands[1].area < LEAST_AREA * world.units_per_metre ^ 2 then
    local cause = warning or "no stretch of it has room for this body"
    console.refuse("%s has no floor to play on: %s%s", name, cause, scale_hint(world, cause))
  end

  local island = start and island_at(world, body, islands, start) or islands[1]
  local chosen = {
    polygons = {},
    in_play = {},
    other_islands = {},
    area = 0,
    point = island.point,
    all = polygons,
    islands = islands,
    warning = warning,
    body = body,
    is_2d = opened.is_2d,
    is_side = is_side,
  }
  gather_reachable(world, chosen, islands)
  return chosen
end

return floor
