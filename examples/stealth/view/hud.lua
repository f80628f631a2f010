-- The bar under the map, and the last word.
local hud = {}

local graphics = love.graphics
local BAR = 32
local KEYS = "WASD sneak    Shift run    Space shove    E throw    Tab overlays    R restart"
local ENDINGS = { escaped = "You got away with it", caught = "Caught" }

local small, large = graphics.newFont(14), graphics.newFont(44)

---@param x number
---@param y number
local function draw_heart(x, y)
  graphics.circle("fill", x - 3.6, y - 2, 4.4)
  graphics.circle("fill", x + 3.6, y - 2, 4.4)
  graphics.polygon("fill", x - 7.4, y + 0.4, x + 7.4, y + 0.4, x, y + 8.5)
end

---@param heist stealth.Heist
function hud.draw(heist)
  local width, height = graphics.getDimensions()
  local top = height - BAR
  graphics.setFont(small)
  graphics.setColor(0.05, 0.055, 0.085)
  graphics.rectangle("fill", 0, top, width, BAR)
  for heart = 1, 3 do
    graphics.setColor(heart <= heist.hearts and { 1, 0.36, 0.42 } or { 0.2, 0.21, 0.28 })
    draw_heart(22 * heart, top + 15)
  end
  graphics.setColor(0.95, 0.95, 1)
  graphics.print(
    heist.has_gem and "Get to the green exit" or "Steal the gem from the vault",
    96,
    top + 8
  )
  graphics.setColor(0.55, 0.6, 0.72)
  graphics.printf(KEYS, 0, top + 8, width - 16, "right")

  if heist.ending then
    graphics.setColor(0.03, 0.03, 0.06, 0.7)
    graphics.rectangle("fill", 0, 0, width, top)
    graphics.setColor(1, 1, 1)
    graphics.printf(ENDINGS[heist.ending], large, 0, top / 2 - 50, width, "center")
    graphics.printf("R plays again", 0, top / 2 + 14, width, "center")
  end
end

return hud
