-- What `skitter bake` finds: which islands matter, and what is likely to be a mistake.
local IslandGaps = require "skitter.cli.level.island_gaps"

-- Smaller islands, in square metres, are table tops and sills.
local LEAST_AREA, MOST_LISTED = 4, 12

local ACCESS = {
  start = "the start",
  both_ways = "there and back",
  one_way = "no way back",
  none = "out of reach",
}

---@class skitter.cli.BakeReport
---@field world skitter.World
---@field floor skitter.cli.Floor
---@field body skitter.Body in full
---@field listed skitter.cli.Island[] the start and the largest others; a number is a place here
---@field mistakes string[]
---@field places skitter.Vec[] of the mistakes that have one
local BakeReport = { ACCESS = ACCESS }
BakeReport.__index = BakeReport

---@param length number in game units
---@return string
function BakeReport:metres(length)
  return ("%.2g m"):format(length / self.world.units_per_metre)
end

---@param area number in game units
---@return string
function BakeReport:square_metres(area)
  return ("%.0f %s"):format(
    area / self.world.units_per_metre ^ 2,
    self.floor.is_side and "m" or "m²"
  )
end

---In game units, and in the form that --start takes.
---@param point skitter.Vec
---@return string
function BakeReport:where(point)
  local number = self.world.units_per_metre < 10 and "%.1f" or "%.0f"
  local text = number:rep(self.floor.is_2d and 2 or 3, ","):format(point:unpack())
  return (text:gsub("%-(0%.?0?)%f[,%z]", "%1"))
end

---@param gap skitter.cli.Gap
---@return string
function BakeReport:describe(gap)
  local body, place = self.body, self:where(gap.place)
  if gap.kind == "step" then
    local text = "a step of %s at %s; the body climbs %s"
    return text:format(self:metres(gap.size), place, self:metres(body.climb))
  elseif gap.kind == "gap" then
    return ("a gap of about %s at %s"):format(self:metres(gap.size), place)
  end
  local text = "an opening at %s that is too tight for a body %s wide and %s high"
  return text:format(place, self:metres(2 * body.radius), self:metres(body.height))
end

---@param up skitter.Vec
function BakeReport:find_mistakes(up)
  local gaps
  self.mistakes = { self.floor.warning }
  for rank, island in ipairs(self.listed) do
    local name = ("island %d (%s)"):format(rank, self:square_metres(island.area))
    if island.access == "one_way" then
      table.insert(self.mistakes, name .. " is a trap: the body can get there, but not back")
      table.insert(self.places, island.point)
    elseif island.access == "none" and not self.floor.is_side then
      gaps = gaps or IslandGaps.new(self.world, self.floor.polygons, self.body, up)
      local gap = gaps:narrowest(island)
      if gap then
        table.insert(self.mistakes, ("%s is cut off by %s"):format(name, self:describe(gap)))
        table.insert(self.places, gap.place)
      end
    end
  end
end

---@param world skitter.World
---@param floor skitter.cli.Floor
---@return skitter.cli.BakeReport
function BakeReport.new(world, floor)
  local listed = {}
  for _, island in ipairs(floor.islands) do
    if island.access == "start" then
      table.insert(listed, 1, island)
      listed[MOST_LISTED + 1] = nil
    elseif #listed < MOST_LISTED and island.area >= LEAST_AREA * world.units_per_metre ^ 2 then
      table.insert(listed, island)
    end
  end

  -- An agent knows the body's defaults, in the level's units.
  local agent = assert(world:spawn(nil, { position = floor.point, body = floor.body }))
  local self = { world = world, floor = floor, body = agent:body(), listed = listed, places = {} }
  setmetatable(self, BakeReport):find_mistakes(agent:up())
  agent:remove()
  return self
end

return BakeReport
