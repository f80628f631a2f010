-- The keyboard and the mouse.

---@class playground.Controls
---@field right number from -1 to 1
---@field ahead number
---@field direction skitter.Vec the same on the ground, as the camera sees it
---@field jump boolean

---@class playground.Input
---@field app playground.App
---@field held table<string, boolean> by scancode, so that WASD keeps its shape on any layout
---@field drag? fun(x: number, y: number, dx: number, dy: number) while a button is down
---@field click? { travel: number } a press on the level that may yet prove to be a click
local Input = {}
Input.__index = Input

Input.CALLBACKS =
  { "keypressed", "keyreleased", "mousepressed", "mousemoved", "mousereleased", "wheelmoved" }

local SCRUB_SPEED, REWIND_SECONDS, CLICK_PIXELS = 4, 5, 4
local STEERING = { w = true, a = true, s = true, d = true, space = true }

---@param app playground.App
---@return playground.Input
function Input.new(app)
  return setmetatable({ app = app, held = {} }, Input)
end

---@param more string
---@param less string
---@return number
function Input:axis(more, less)
  return (self.held[more] and 1 or 0) - (self.held[less] and 1 or 0)
end

---@return playground.Controls
function Input:controls()
  local right, ahead = self:axis("d", "a"), self:axis("w", "s")
  local direction = self.app.renderer.camera:on_ground(right, ahead):normalized()
  return { right = right, ahead = ahead, direction = direction, jump = self.held.space == true }
end

---@param dt number
function Input:update(dt)
  local scrub = self:axis("right", "left")
  if scrub ~= 0 then
    self.app.session.playback:skip(scrub * math.max(SCRUB_SPEED * dt, 1 / 60))
  end
end

---@param key string
function Input:command(key)
  local app = self.app
  local session, playback = app.session, app.session.playback
  if key == "p" then
    playback:toggle_pause()
  elseif key == "." then
    playback:step()
  elseif key == "," then
    playback:skip(-1 / session.world.rate)
  elseif key == "m" then
    playback:next_speed()
  elseif key == "backspace" then
    playback:skip(-REWIND_SECONDS)
  elseif key == "return" or key == "kpenter" then
    playback:go_live()
  elseif key == "r" then
    app:open(session.scene)
  elseif key == "c" then
    app.renderer.is_cut_away = not app.renderer.is_cut_away
  elseif key == "tab" then
    app.hud.shows_stats = not app.hud.shows_stats
  elseif key == "h" then
    app.hud.shows_keys = not app.hud.shows_keys
  elseif key == "escape" then
    session.debugger:select(nil)
  elseif not session.debugger:keypressed(key) then
    session:act(key)
  end
end

---@param key string
---@param scancode string
function Input:keypressed(key, scancode)
  self.held[scancode] = true
  local digit, is_shifted =
    tonumber(scancode:match "^%d$" or ""), self.held.lshift or self.held.rshift
  local scene = digit and self.app.scenes[digit + (is_shifted and 10 or 0)]
  if scene then
    self.app:open(scene)
  elseif not STEERING[scancode] then
    -- Where a command's letter lies under a steering finger, the two swap places.
    self:command(STEERING[key] and scancode or key)
  end
end

---@param _ string
---@param scancode string
function Input:keyreleased(_, scancode)
  self.held[scancode] = nil
end

---@param x number
---@param y number
---@param button integer
function Input:mousepressed(x, y, button)
  local app = self.app
  local region = app.hud:region_at(x, y)
  self.drag, self.click = nil, nil
  if region then
    if button == 1 and region.press then
      self.drag = region.drags and region.press or nil
      region.press(x)
    end
  elseif not app.session.debugger:mousepressed(x, y, button) then
    self.click = button == 1 and { travel = 0 } or nil
    self.drag = function(_, _, dx, dy)
      app.renderer.camera:orbit(dx, dy)
    end
  end
end

---@param x number
---@param y number
---@param dx number
---@param dy number
function Input:mousemoved(x, y, dx, dy)
  if self.click then
    self.click.travel = self.click.travel + math.abs(dx) + math.abs(dy)
  end
  if self.drag then
    self.drag(x, y, dx, dy)
  end
end

function Input:mousereleased()
  if self.click and self.click.travel < CLICK_PIXELS then
    self.app.session.debugger:select(nil)
  end
  self.drag, self.click = nil, nil
end

---@param x number
---@param y number
function Input:wheelmoved(x, y)
  if not self.app.session.debugger:wheelmoved(x, y) then
    self.app.renderer.camera:zoom(y)
  end
end

return Input
