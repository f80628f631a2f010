-- The screen that shows while a level loads or bakes. It draws itself, since no frame is running.
local theme = require "skitter.love.theme"

---Shows how far a job has got. Gives a reason if the user wants it stopped.
---@alias playground.Reporter fun(share: number, text: string): string?

local loading = { CANCELLED = "The bake was cancelled." }

local FRAME_SECONDS, WIDTH = 1 / 15, 420

---@param share number
---@param text string
function loading.draw(share, text)
  local graphics = love.graphics
  local x, y = (graphics.getWidth() - WIDTH) / 2, graphics.getHeight() / 2
  theme.begin()
  graphics.clear(0.075, 0.095, 0.15)
  theme.print(text, "title", theme.TEXT, x, y - 32, WIDTH)
  theme.print("Esc cancels", "body", theme.FAINT, x, y + 18, WIDTH)
  theme.print(("%d%%"):format(100 * share), "body", theme.SOFT, x, y + 18, WIDTH, "right")
  theme.fill(theme.RULE, x, y, WIDTH, 6, 3)
  theme.fill(theme.ACCENT, x, y, math.max(6, WIDTH * share), 6, 3)
  graphics.pop()
end

---A job that is over within a frame or so shows nothing, unless it is one that cannot report.
---@param at_once? boolean
---@return playground.Reporter
function loading.reporter(at_once)
  local shown = at_once and -math.huge or love.timer.getTime()
  return function(share, text)
    if love.timer.getTime() - shown < FRAME_SECONDS then
      return nil
    end
    loading.draw(share, text)
    love.graphics.present()
    love.event.pump()
    shown = love.timer.getTime()
    return love.keyboard.isDown "escape" and loading.CANCELLED or nil
  end
end

return loading
