-- The debugger's colours and type, and text that is safe to print.
local well_formed = require "skitter.support.utf8"

local theme = {
  PANEL = { 0.055, 0.067, 0.094, 0.92 },
  TAG = { 0.055, 0.067, 0.094, 0.78 },
  RULE = { 1, 1, 1, 0.1 },
  TEXT = { 0.9, 0.92, 0.95, 1 },
  SOFT = { 0.62, 0.67, 0.74, 1 },
  FAINT = { 0.42, 0.46, 0.54, 1 },
  ACCENT = { 0.49, 0.83, 0.99, 1 },
  GLOW = { 0.49, 0.83, 0.99, 0.1 },
  GOOD = { 0.45, 0.85, 0.58, 1 },
  BAD = { 0.98, 0.48, 0.48, 1 },
  WARM = { 0.98, 0.78, 0.36, 1 },
  OLD_TRAIL = { 0.98, 0.75, 0.25, 0.9 },
  NEW_TRAIL = { 0.96, 0.45, 0.75, 0.95 },

  -- As runtime/debug/draw_tactics.c draws them.
  VERDICTS = {
    chosen = { 0.29, 0.87, 0.50, 1 },
    outscored = { 0.89, 0.91, 0.94, 1 },
    off_mesh = { 0.39, 0.45, 0.55, 1 },
    too_near = { 0.98, 0.75, 0.14, 1 },
    too_far = { 0.38, 0.65, 0.98, 1 },
    claimed = { 0.75, 0.52, 0.99, 1 },
    rejected = { 0.96, 0.45, 0.71, 1 },
    unreachable = { 0.98, 0.57, 0.24, 1 },
    in_view = { 0.97, 0.44, 0.44, 1 },
    out_of_view = { 0.18, 0.83, 0.75, 1 },
  },
}

local SIZES, fonts = { small = 10, body = 12, title = 15 }, {}

---@param name "small" | "body" | "title"
---@return any
function theme.font(name)
  fonts[name] = fonts[name] or love.graphics.newFont(SIZES[name])
  return fonts[name]
end

---LÖVE raises on text that is not UTF-8.
---@param text string
---@param most integer bytes
---@return string
function theme.printable(text, most)
  return well_formed((text:sub(1, most):gsub("[%z\1-\9\11-\31]", " ")))
end

---One printable line, cut short if it is too wide.
---@param text string
---@param font any
---@param width number
---@return string
function theme.fit(text, font, width)
  text = theme.printable(text, 120):gsub("\n", " ")
  if font:getWidth(text) <= width then
    return text
  end
  repeat
    text = text:gsub("[^\128-\191][\128-\191]*$", "")
  until text == "" or font:getWidth(text .. "…") <= width
  return text .. "…"
end

---@param text string
---@param size "small" | "body" | "title"
---@param colour number[]
---@param x number
---@param y number
---@param room number
---@param align? "right" against `x + room`
---@return number width
function theme.print(text, size, colour, x, y, room, align)
  local font = theme.font(size)
  text = theme.fit(text, font, room)
  local width = font:getWidth(text)
  love.graphics.setColor(colour)
  love.graphics.print(text, font, math.floor(align and x + room - width or x), math.floor(y))
  return width
end

---@param colour number[]
---@param ... number x, y, width, height, and any radius of its corners
function theme.fill(colour, ...)
  love.graphics.setColor(colour)
  love.graphics.rectangle("fill", ...)
end

---@param x number
---@param y number
---@param width number
---@param height number
function theme.panel(x, y, width, height)
  theme.fill(theme.PANEL, x, y, width, height, 6)
  love.graphics.setColor(theme.RULE)
  love.graphics.rectangle("line", x + 0.5, y + 0.5, width - 1, height - 1, 6)
end

---Saves the game's graphics state and sets a plain one, in pixels. End with `love.graphics.pop`.
function theme.begin()
  local graphics = love.graphics
  graphics.push "all"
  graphics.origin()
  if graphics.resetProjection then -- since LÖVE 12
    graphics.resetProjection()
  end
  graphics.setShader()
  graphics.setColor(1, 1, 1, 1)
  graphics.setBlendMode "alpha"
  graphics.setDepthMode()
  graphics.setMeshCullMode "none"
  graphics.setWireframe(false)
  graphics.setLineWidth(1)
  graphics.setLineStyle "smooth"
end

return theme
