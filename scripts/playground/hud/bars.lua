-- The rows of switches: scenes and overlays.
local Debugger = require "skitter.love"
local theme = require "skitter.love.theme"

local bars = { HEIGHT = 28 }

local PADDING, LIT = 8, { 0.49, 0.83, 0.99, 0.18 }

---A region, once it has been drawn.
---@class playground.Switch
---@field key string
---@field name string
---@field is_on boolean
---@field press fun()
---@field [string] number

---@param hud playground.Hud
---@param switches playground.Switch[]
---@param x number
---@param y number
local function draw_row(hud, switches, x, y)
  local small, body, widths, total = theme.font "small", theme.font "body", {}, 6
  for i, switch in ipairs(switches) do
    local key_width = switch.key == "" and 0 or small:getWidth(switch.key) + 5
    widths[i] = key_width + body:getWidth(switch.name) + 2 * PADDING
    total = total + widths[i] + 2
  end
  hud:panel(x, y, total, bars.HEIGHT)
  x = x + 4
  for i, switch in ipairs(switches) do
    local width = widths[i]
    if switch.is_on then
      theme.fill(LIT, x, y + 4, width, bars.HEIGHT - 8, 4)
    end
    local key_ink = switch.is_on and theme.ACCENT or theme.FAINT
    theme.print(switch.key, "small", key_ink, x + PADDING, y + 9, 40)
    local ink = switch.is_on and theme.TEXT or theme.SOFT
    theme.print(switch.name, "body", ink, x, y + 7, width - PADDING, "right")
    switch.x, switch.y, switch.width, switch.height = x, y, width, bars.HEIGHT
    table.insert(hud.regions, switch)
    x = x + width + 2
  end
end

---@param hud playground.Hud
---@param app playground.App
---@param x number
---@param y number
---@param is_shifted? boolean
function bars.scenes(hud, app, x, y, is_shifted)
  local switches = {}
  for key in ("1234567890"):gmatch "." do
    local scene = app.scenes[tonumber(key) + (is_shifted and 10 or 0)]
    switches[#switches + 1] = scene
      and {
        key = (is_shifted and "Shift " or "") .. key,
        name = scene.title,
        is_on = scene == app.session.scene,
        press = function()
          app:open(scene)
        end,
      }
  end
  draw_row(hud, switches, x, y)
end

---@param hud playground.Hud
---@param debugger skitter.Debugger
---@param x number
---@param y number
function bars.overlays(hud, debugger, x, y)
  local switches, overlays = {}, debugger.overlays
  for i, name in ipairs(Debugger.OVERLAYS) do
    switches[i] = {
      key = i <= 9 and "F" .. i or "",
      name = name,
      is_on = overlays[name],
      press = function()
        overlays[name] = not overlays[name]
      end,
    }
  end
  draw_row(hud, switches, x, y)
end

return bars
