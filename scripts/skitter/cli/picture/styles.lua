-- How things look, as SVG attributes; see Svg:shapes.
local INK, FAINT_INK, PAPER, WALL = "#1d2330", "#667085", "#ffffff", "#39404d"

local styles = {
  INK = INK,
  FAINT_INK = FAINT_INK,
  PAPER = PAPER,
  WALL = WALL,

  CONE = { fill = "#ffd43b", opacity = 0.25 },
  CONE_RIM = { stroke = "#8a6500", opacity = 0.25 },
  PLAYER_TRAIL = { stroke = INK, stroke_width = 1.6, stroke_dasharray = "6 4" },
  CURVE = { stroke = "#0b6b50", stroke_width = 1.6, stroke_dasharray = "0.1 4" },
  ROUTE = { stroke = FAINT_INK },
  TICK = { class = "normal", stroke = INK },
  CROSS = { class = "normal", stroke = INK, d = "m-2.5 -2.5l5 5m0 -5l-5 5" },
  SEEN = { class = "seen", r = 3, fill = "#ffd43b", stroke = INK },
  HIT = { class = "hit", fill = "#c9184a", d = "m0 -8l4.7 14.5 -12.3 -9h15.2l-12.3 9" },
  MISTAKE = { class = "mistake", r = 11, stroke = "#e03131", stroke_width = 2.5 },
  ISLAND_EDGE = { stroke = "#98a2b3", stroke_width = 1.2, stroke_dasharray = "4 3" },
  ACCESS = { start = INK, both_ways = "#0ca678", one_way = "#e8590c", none = "#98a2b3" },
}

-- The commonest states look the same in every picture.
local STOCK =
  { patrol = "#3d85c6", charge = "#e8590c", retreat_on_spline = "#0ca678", ["(idle)"] = "#98a2b3" }
local SPARE =
  { "#9c36b5", "#b08900", "#e64980", "#15aabf", "#7a4b2a", "#364fc7", "#74b816", "#862e2e" }

-- The core's colours are for a dark screen, and too pale for lines on paper.
local LINE_BRIGHTNESS = 0.78

---@param states skitter.cli.Tally
---@return table<string, string> colours by state
function styles.state_colours(states)
  local colours, used = {}, 0
  for _, row in ipairs(states) do
    colours[row.name] = STOCK[row.name] or SPARE[used % #SPARE + 1]
    used = used + (STOCK[row.name] and 0 or 1)
  end
  return colours
end

---@param colour string
---@return table
function styles.badge(colour)
  return { r = 9, fill = colour, stroke = PAPER, stroke_width = 1.5 }
end

---The style that the core asks for.
---@param name string the figure's
---@param shape skitter.cli.Shape
---@return table
function styles.of_overlay(name, shape)
  local is_line = shape.width > 0
  local colour = "#"
  for _, place in ipairs { 0x1000000, 0x10000, 0x100 } do
    local channel = math.floor(shape.colour / place) % 256
    colour = colour .. ("%02x"):format(math.floor(channel * (is_line and LINE_BRIGHTNESS or 1)))
  end
  if is_line then
    return { class = name, stroke = colour, stroke_width = shape.width }
  end
  return { class = name, fill = colour, opacity = shape.colour % 256 / 255 }
end

return styles
