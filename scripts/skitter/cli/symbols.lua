-- How things look, on the map and in the legend alike.
local symbols = {
  INK = "#1d2330",
  FAINT_INK = "#667085",
  PAPER = "#ffffff",

  CONE = { fill = "#ffd43b", stroke = "#8a6500", opacity = 0.25 },
  PLAYER_TRAIL = { stroke = "#1d2330", stroke_width = 1.6, stroke_dasharray = "6 4" },
  CURVE = { stroke = "#0b6b50", stroke_width = 1.6, stroke_dasharray = "0.1 4" },
  TRAIL_WIDTH = 2.2,
}

-- The commonest states look the same in every picture.
local STOCK = {
  patrol = "#3d85c6",
  charge = "#e8590c",
  retreat_on_spline = "#0ca678",
  ["(idle)"] = "#98a2b3",
}
local SPARE =
  { "#9c36b5", "#b08900", "#e64980", "#15aabf", "#7a4b2a", "#364fc7", "#74b816", "#862e2e" }

local STAR_POINTS, STAR_OUTER, STAR_INNER = 6, 7.5, 3.2

---@param states skitter.cli.Tally
---@return table<string, string>
function symbols.colours(states)
  local colours, used = {}, 0
  for _, row in ipairs(states) do
    colours[row.name] = STOCK[row.name] or SPARE[used % #SPARE + 1]
    used = used + (STOCK[row.name] and 0 or 1)
  end
  return colours
end

---@param svg skitter.cli.Svg
---@param spot skitter.cli.Spot
function symbols.hit(svg, spot)
  local star = {}
  for i = 1, 2 * STAR_POINTS do
    local angle, reach = math.pi * i / STAR_POINTS, i % 2 == 0 and STAR_OUTER or STAR_INNER
    star[i] = { x = spot.x + reach * math.sin(angle), y = spot.y + reach * math.cos(angle) }
  end
  svg:path({ star }, { class = "hit", fill = "#c9184a", stroke = symbols.PAPER }, true)
end

---@param svg skitter.cli.Svg
---@param spot skitter.cli.Spot
function symbols.seen(svg, spot)
  svg:add(
    "circle",
    { class = "seen", cx = spot.x, cy = spot.y, r = 3, fill = "#ffd43b", stroke = symbols.INK }
  )
end

---@param svg skitter.cli.Svg
---@param spot skitter.cli.Spot
---@param colour string
---@param label string
function symbols.badge(svg, spot, colour, label)
  local paper = symbols.PAPER
  svg:add(
    "circle",
    { cx = spot.x, cy = spot.y, r = 9, fill = colour, stroke = paper, stroke_width = 1.5 }
  )
  svg:add("text", {
    x = spot.x,
    y = spot.y + 4,
    fill = paper,
    font_size = 11,
    font_weight = "bold",
    text_anchor = "middle",
  }, label)
end

return symbols
