-- How things look, on the map and in the legend alike.
local symbols = {
  INK = "#1d2330",
  FAINT_INK = "#667085",
  PAPER = "#ffffff",

  CONE = { fill = "#ffd43b", stroke = "#8a6500", opacity = 0.25 },
  PLAYER_TRAIL = { stroke = "#1d2330", stroke_width = 1.6, stroke_dasharray = "6 4" },
  CURVE = { stroke = "#0b6b50", stroke_width = 1.6, stroke_dasharray = "0.1 4" },
  ROUTE = { stroke = "#667085", stroke_width = 1 },
  NORMAL = { class = "normal", stroke = "#1d2330", stroke_width = 1 },
  TRAIL_WIDTH = 2.2,

  -- In the order of the legend.
  MOVES = {
    { name = "jump", label = "jump", colour = "#2f9e44" },
    { name = "sprint_jump", label = "sprint-jump", colour = "#e03131" },
    { name = "drop", label = "drop", colour = "#1c7ed6" },
  },
  SURFACES = {
    { name = "air", label = "in the air", colour = "#63e6be" },
    { name = "wall", label = "on a wall", colour = "#ffa94d" },
    { name = "ceiling", label = "on a ceiling", colour = "#b197fc" },
  },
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
local BAND_WIDTH, TICK, CROSS = 9, 10, 2.5
local ARC_PIECES, ARC_BOW, ARROW = 8, 0.22, 4

-- A normal with less than this share of its length on the page points at or away from the viewer.
local LEAST_SLANT = 0.4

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

---@param number integer
---@return table
function symbols.cluster(number)
  return { fill = SPARE[(number - 1) % #SPARE + 1], opacity = 0.22 }
end

---The band under a trail or a route that says which surface it is on.
---@param surface { name: string, colour: string }
---@return table
function symbols.band(surface)
  return { class = surface.name, stroke = surface.colour, stroke_width = BAND_WIDTH, opacity = 0.7 }
end

---Adds a tick along a normal, or a cross for one that is seen end on.
---@param figures skitter.cli.Spot[][]
---@param spot skitter.cli.Spot
---@param across number the unit normal's part on the page
---@param down number
function symbols.add_normal(figures, spot, across, down)
  local x, y = spot.x, spot.y
  if math.sqrt(across ^ 2 + down ^ 2) >= LEAST_SLANT then
    table.insert(figures, { spot, { x = x + TICK * across, y = y + TICK * down } })
  else
    table.insert(figures, { { x = x - CROSS, y = y - CROSS }, { x = x + CROSS, y = y + CROSS } })
    table.insert(figures, { { x = x - CROSS, y = y + CROSS }, { x = x + CROSS, y = y - CROSS } })
  end
end

---An arrow. From above a leap is straight, so it is bowed to its left to read as one.
---@param from skitter.cli.Spot
---@param to skitter.cli.Spot
---@return skitter.cli.Spot[]
function symbols.arc(from, to)
  local across, down, spots = to.x - from.x, to.y - from.y, {}
  for i = 0, ARC_PIECES do
    local share = i / ARC_PIECES
    local bow = 4 * ARC_BOW * share * (1 - share)
    spots[i + 1] =
      { x = from.x + across * share + down * bow, y = from.y + down * share - across * bow }
  end
  local back_x, back_y = spots[ARC_PIECES].x - to.x, spots[ARC_PIECES].y - to.y
  local scale = ARROW / math.max(math.sqrt(back_x ^ 2 + back_y ^ 2), 1e-6)
  for _, side in ipairs { -0.5, 0.5 } do
    local barb_x, barb_y = back_x + side * back_y, back_y - side * back_x
    table.insert(spots, { x = to.x + scale * barb_x, y = to.y + scale * barb_y })
    table.insert(spots, to)
  end
  return spots
end

---@param move { name: string, colour: string }
---@return table
function symbols.link(move)
  return { class = move.name, stroke = move.colour, stroke_width = 1.2, opacity = 0.9 }
end

return symbols
