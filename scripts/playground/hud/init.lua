-- Everything that is drawn over the picture, and where it can be clicked.
local Stats = require "playground.hud.stats"
local bars = require "playground.hud.bars"
local cards = require "playground.hud.cards"
local theme = require "skitter.love.theme"
local timeline = require "playground.hud.timeline"

---@class playground.Region: skitter.Box
---@field press? fun(x: number)
---@field drags? boolean whether `press` goes on as the mouse moves
---@field name? string

---@class playground.Hud
---@field regions playground.Region[] as last drawn, the topmost last
---@field stats playground.Stats
---@field shows_stats boolean
---@field shows_keys boolean
local Hud = {}
Hud.__index = Hud

local MARGIN, GAP, COLUMN = 12, 8, 216

---@return playground.Hud
function Hud.new()
  local hud = { regions = {}, stats = Stats.new(), shows_stats = true, shows_keys = true }
  return setmetatable(hud, Hud)
end

---Draws a panel, which keeps clicks from what lies under it.
---@param x number
---@param y number
---@param width number
---@param height number
function Hud:panel(x, y, width, height)
  theme.panel(x, y, width, height)
  table.insert(self.regions, { x = x, y = y, width = width, height = height })
end

---@param x number
---@param y number
---@return playground.Region?
function Hud:region_at(x, y)
  for i = #self.regions, 1, -1 do
    local box = self.regions[i]
    if x >= box.x and x < box.x + box.width and y >= box.y and y < box.y + box.height then
      return box
    end
  end
end

---@param session playground.Session
---@param dt number
function Hud:update(session, dt)
  self.stats:update(session.world, dt)
end

---@param app playground.App
function Hud:draw(app)
  local session, width, height = app.session, love.graphics.getDimensions()
  self.regions = {}
  theme.begin()
  bars.scenes(self, app, MARGIN, MARGIN)
  bars.scenes(self, app, MARGIN, MARGIN + bars.HEIGHT + GAP, true)
  local top, timeline_top = MARGIN + 2 * (bars.HEIGHT + GAP), height - MARGIN - timeline.HEIGHT
  local bottom = timeline_top - GAP - bars.HEIGHT
  timeline.draw(self, session, MARGIN, timeline_top, width - 2 * MARGIN)
  bars.overlays(self, session.debugger, MARGIN, bottom)

  local y = top + cards.scene(self, session, MARGIN, top, COLUMN) + GAP
  local keys_top = cards.keys(self, session, MARGIN, bottom - GAP, COLUMN)
  if self.shows_stats then
    self.stats:draw(self, { x = MARGIN, y = y, width = COLUMN, height = keys_top - GAP - y })
  end
  love.graphics.pop()

  local margins = session.debugger.margins
  margins.top, margins.left = top, MARGIN + COLUMN + GAP
  margins.bottom = height - bottom + GAP
  session.debugger:draw_panels()
end

return Hud
