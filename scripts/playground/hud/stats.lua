-- The panel of world:stats(): where a step's time goes.
local data = require "skitter.support.data"
local theme = require "skitter.love.theme"

---@class playground.Stats
---@field world? skitter.World
---@field latest? skitter.Stats
---@field age number seconds
local Stats = {}
Stats.__index = Stats

local PHASES = { "sense", "think", "plan", "move", "rebuild" }
local REFRESH_SECONDS, PADDING, HEADER, ROW, NAME_COLUMN, TIME_COLUMN = 0.5, 12, 30, 14, 84, 48

---@return playground.Stats
function Stats.new()
  return setmetatable({ age = 0 }, Stats)
end

---@param world skitter.World
---@param dt number
function Stats:update(world, dt)
  self.age = self.age + dt
  if world ~= self.world or self.age >= REFRESH_SECONDS then
    local stats = world:stats()
    -- A pause keeps the last figures.
    if world ~= self.world or stats.steps > 0 then
      self.latest = stats
    end
    self.world, self.age = world, 0
  end
end

---@param seconds number
---@return string
local function duration(seconds)
  if seconds >= 1e-3 then
    return ("%.2f ms"):format(1e3 * seconds)
  end
  return (seconds < 1e-5 and "%.1f µs" or "%.0f µs"):format(1e6 * seconds)
end

---The phases, and then each behaviour's share of thinking.
---@param stats skitter.Stats
---@return { name: string, seconds: number, colour: number[] }[]
local function rows_of(stats)
  local rows = {}
  for i, phase in ipairs(PHASES) do
    rows[i] = { name = phase, seconds = stats.phases[phase], colour = theme.ACCENT }
  end
  for _, name in ipairs(data.sorted_keys(stats.behaviours)) do
    local entry = stats.behaviours[name]
    local label = ("%s ×%d"):format(name, entry.agents)
    rows[#rows + 1] = { name = label, seconds = entry.seconds, colour = theme.WARM }
  end
  return rows
end

---@param hud playground.Hud
---@param space skitter.Box it goes at the top of this, and leaves out the rows that do not fit
function Stats:draw(hud, space)
  local stats, fit = self.latest, math.floor((space.height - HEADER - 8) / ROW)
  if not stats or fit < 1 then
    return
  end
  local rows = rows_of(stats)
  local count, x, room = math.min(#rows, fit), space.x + PADDING, space.width - 2 * PADDING
  hud:panel(space.x, space.y, space.width, HEADER + ROW * count + 8)
  theme.print("One step", "body", theme.TEXT, x, space.y + 9, room)
  theme.print(duration(stats.step), "body", theme.TEXT, x, space.y + 9, room, "right")
  for i = 1, count do
    local row, y = rows[i], space.y + HEADER + ROW * (i - 1)
    local share = math.min(1, row.seconds / math.max(stats.step, 1e-9))
    theme.print(row.name, "small", theme.SOFT, x, y, NAME_COLUMN - 4)
    theme.print(duration(row.seconds), "small", theme.SOFT, x, y, room, "right")
    local length = math.max(1, share * (room - NAME_COLUMN - TIME_COLUMN))
    theme.fill(row.colour, x + NAME_COLUMN, y + 4, length, 5)
  end
end

return Stats
