-- Overlays and an inspector for any LÖVE game, in 2D or 3D.
local Inspector = require "skitter.love.inspector"
local Notices = require "skitter.love.notices"
local View = require "skitter.love.view"
local check = require "skitter.support.check"
local labels = require "skitter.love.labels"
local native = require "skitter.loader.native"
local theme = require "skitter.love.theme"

if type(rawget(_G, "love")) ~= "table" or not love.graphics then
  error("skitter.love needs LÖVE, with love.graphics on", 0)
end
local Overlays = require "skitter.love.overlays"

---@class skitter.Margins
---@field top? number
---@field right? number
---@field bottom? number
---@field left? number

---@class skitter.Debugger
---@field world skitter.World
---@field overlays table<string, boolean>
---@field selected? skitter.Agent
---@field rewind? skitter.Rewind
---@field margins skitter.Margins pixels that the panels keep clear of each edge
---@field _absent? skitter.Agent a selection that is gone, and that a rewind may bring back
---@field _view? skitter.View the last one drawn
---@field _overlays skitter.Overlays
---@field _inspector skitter.Inspector
---@field _notices skitter.Notices
local Debugger = { __name = "skitter.debugger" }
Debugger.__index = Debugger

---The overlays' names. F1 to F9 toggle the first nine.
Debugger.OVERLAYS = {
  "navmesh",
  "clusters",
  "links",
  "surfaces",
  "paths",
  "curves",
  "sight",
  "labels",
  "trails",
  "bodies",
  "fixtures",
  "queries",
  "legs",
}

local USUAL = { paths = true, curves = true, sight = true, labels = true, trails = true }
local MARGIN = 12

---@class skitter.DebuggerOptions
---@field overlays? table<string, boolean> default: paths, curves, sight, labels and trails
---@field rewind? skitter.Rewind where trails come from
---@field margins? skitter.Margins default 12 each

---@param world skitter.World
---@param options? skitter.DebuggerOptions
---@return skitter.Debugger
function Debugger.new(world, options, ...)
  check.no_options("Debugger.new", ...)
  local call = "skitter.love.new"
  if getmetatable(world) ~= native.types.world then
    check.fail(call, "first comes a world, got %s", check.describe(world))
  end
  options = check.options(call, options, { "overlays", "rewind", "margins" })
  check.optional(call, "overlays", options.overlays, "table")
  check.optional(call, "rewind", options.rewind, "table")
  if options.rewind and options.rewind.world ~= world then
    check.fail(call, "rewind must be a rewind of the same world")
  end
  local wanted, overlays = check.options(call, options.overlays or USUAL, Debugger.OVERLAYS), {}
  for _, name in ipairs(Debugger.OVERLAYS) do
    check.optional(call, "overlays." .. name, wanted[name], "boolean")
    overlays[name] = wanted[name] or false
  end
  local margins = check.options(call, options.margins, { "top", "right", "bottom", "left" })
  for side, pixels in pairs(margins) do
    check.type(call, "margins." .. side, pixels, "number")
  end

  return setmetatable({
    world = world,
    overlays = overlays,
    rewind = options.rewind,
    margins = margins,
    _overlays = Overlays.new(world),
    _inspector = Inspector.new(),
    _notices = Notices.new(),
  }, Debugger)
end

---Shows an agent in the inspector, or with nil closes that.
---@param agent? skitter.Agent
function Debugger:select(agent, ...)
  check.method("select", self, Debugger, ...)
  if agent ~= nil and (getmetatable(agent) ~= native.types.agent or agent.world ~= self.world) then
    check.fail("select", "it takes an agent of its world, or nil; got %s", check.describe(agent))
  end
  if agent ~= self.selected then
    self._inspector = Inspector.new()
  end
  self.selected, self._absent = agent, nil
end

---@param self skitter.Debugger
local function check_on_selection(self)
  local agent = self.selected or self._absent
  if agent and agent:alive() then
    self.selected, self._absent = agent, nil
  else
    self.selected, self._absent, self._inspector.box = nil, agent, nil
  end
end

---Puts the game's graphics state back even if `draw` raises.
---@param draw fun()
local function in_plain_state(draw)
  theme.begin()
  local drawn, message = pcall(draw)
  love.graphics.pop()
  if not drawn then
    error(message, 0)
  end
end

---Draws the inspector and the notices, for a game that has passed `panels = false` to `draw`.
function Debugger:draw_panels(...)
  check.method("draw_panels", self, Debugger, ...)
  check_on_selection(self)
  local margins, width, height = self.margins, View.target()
  local space = { x = margins.left or MARGIN, y = margins.top or MARGIN }
  space.width = width - space.x - (margins.right or MARGIN)
  space.height = height - space.y - (margins.bottom or MARGIN)
  if self.selected then
    in_plain_state(function()
      self._inspector:draw(self.selected, space)
    end)
    space.width = space.width - Inspector.WIDTH - MARGIN
  end
  in_plain_state(function()
    self._notices:draw(space)
  end)
end

---@class skitter.DrawOptions
---@field view_projection? any 16 numbers by rows, four rows, or a cpml mat4; default: 2D
---@field depth? boolean whether what is already drawn hides the overlays; default false
---@field distance? number from the eye, beyond which agents' overlays are left out
---@field panels? boolean whether to draw the inspector and the notices too; default true

---@param options? skitter.DrawOptions
function Debugger:draw(options, ...)
  check.method("draw", self, Debugger, ...)
  options = check.options("draw", options, { "view_projection", "depth", "distance", "panels" })
  check.optional("draw", "depth", options.depth, "boolean")
  check.optional("draw", "panels", options.panels, "boolean")
  local matrix, distance, world = options.view_projection, options.distance, self.world
  if distance ~= nil and not (type(distance) == "number" and distance > 0) then
    check.fail("draw", "distance must be above 0, got %s", check.describe(distance))
  elseif matrix == nil and (options.depth or distance) then
    check.fail("draw", "depth and distance need a view_projection")
  end
  for name in pairs(self.overlays) do
    check.one_of("draw", "overlay", name, Debugger.OVERLAYS)
  end

  local view = matrix ~= nil and View.solid(matrix, distance) or View.flat(world.up)
  self._view = view
  check_on_selection(self)
  if not world._closed then
    local spots = labels.spots(world, view)
    in_plain_state(function()
      self._overlays:draw(view, self, #spots, options.depth)
    end)
    if self.overlays.labels then
      in_plain_state(function()
        labels.draw(view, spots, self.selected)
      end)
    end
  end
  if options.panels ~= false then
    self:draw_panels()
  end
end

---Picks an agent, or works the inspector.
---@param x number in the pixels of what was drawn on
---@param y number
---@param button? integer default 1
---@return boolean used
function Debugger:mousepressed(x, y, button)
  check.method("mousepressed", self, Debugger)
  check.type("mousepressed", "x", x, "number")
  check.type("mousepressed", "y", y, "number")
  local is_primary, part = (button or 1) == 1, self._inspector:part_at(x, y)
  if part == "close" and is_primary then
    self:select(nil)
  end
  if part or not is_primary or not self._view or self.world._closed then
    return part ~= nil
  end
  local agent = labels.pick(self.world, self._view, x, y)
  if agent then
    self:select(agent)
  end
  return agent ~= nil
end

---Scrolls the inspector, if the mouse is over it.
---@param _ number
---@param y number
---@return boolean used
function Debugger:wheelmoved(_, y)
  check.method("wheelmoved", self, Debugger)
  check.type("wheelmoved", "y", y, "number")
  local inspector = self._inspector
  if not (love.mouse and inspector:part_at(love.mouse.getPosition())) then
    return false
  end
  inspector.scroll = inspector.scroll - 3 * Inspector.ROW * y
  return true
end

---F1 to F9 toggle the overlays, and Page Up and Page Down scroll the inspector.
---@param key string
---@return boolean used
function Debugger:keypressed(key)
  check.method("keypressed", self, Debugger)
  check.type("keypressed", "the key", key, "string")
  local name, inspector = Debugger.OVERLAYS[tonumber(key:match "^f(%d)$")], self._inspector
  if name then
    self.overlays[name] = not self.overlays[name]
    self._notices:add("toggled", name .. (self.overlays[name] and " on" or " off"))
    return true
  elseif inspector.box and (key == "pageup" or key == "pagedown") then
    inspector.scroll = inspector.scroll + (key == "pageup" and -0.7 or 0.7) * inspector.box.height
    return true
  end
  return false
end

---Shows "reloaded" and "error" events as notices, and ignores the rest.
---@param event skitter.Event
function Debugger:event(event, ...)
  check.method("event", self, Debugger, ...)
  check.type("event", "the event", event, "table")
  local details = type(event.data) == "table" and event.data or {}
  if event.type == "error" then
    self._notices:add("error", tostring(details.message or event.data))
  elseif event.type == "reloaded" and type(details.file) == "string" then
    self._notices:clear_errors { details.file }
    self._notices:clear_errors(details.changed or {})
    self._notices:add("reloaded", "Reloaded " .. details.file)
  end
end

return Debugger
