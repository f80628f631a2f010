-- The column beside the map that says what everything on it means.
local Plan = require "skitter.cli.picture.floor"
local symbols = require "skitter.cli.picture.symbols"

---@class skitter.cli.Legend
---@field svg skitter.cli.Svg
---@field y number the middle of the next row
local Legend = {}
Legend.__index = Legend

Legend.WIDTH = 230

local ROW, SAMPLE, TEXT_LEFT, BAR = 23, 28, 38, 170
local MOST_STATES, LONGEST_NAME = 16, 22

---@param label string
function Legend:finish_row(label)
  self.svg:add("text", { x = TEXT_LEFT, y = self.y + 4, fill = symbols.INK }, label)
  self.y = self.y + ROW
end

---@param label string
function Legend:heading(label)
  self.y = self.y + ROW / 2
  self.svg:add("text", { y = self.y + 4, fill = symbols.FAINT_INK, font_weight = "bold" }, label)
  self.y = self.y + ROW
end

---@param style table
---@param label string
function Legend:line(style, label)
  self.svg:path({ { { x = 0, y = self.y }, { x = SAMPLE, y = self.y } } }, style)
  self:finish_row(label)
end

---@return skitter.cli.Spot
function Legend:middle()
  return { x = SAMPLE / 2, y = self.y, height = 0 }
end

---@param states skitter.cli.Tally
---@param colours table<string, string>
function Legend:states(states, colours)
  self:heading "Trails by state"
  for i = 1, math.min(#states, MOST_STATES) do
    local name = states[i].name
    local label = #name > LONGEST_NAME and name:sub(1, LONGEST_NAME) .. "…" or name
    self:line({ stroke = colours[name], stroke_width = 4 }, label)
  end
  if #states > MOST_STATES then
    self:finish_row(("and %d more"):format(#states - MOST_STATES))
  end
end

---@param drawn table<string, boolean>
function Legend:surfaces(drawn)
  if drawn.air or drawn.wall or drawn.ceiling then
    self:heading "Off the floor"
  end
  for _, surface in ipairs(symbols.SURFACES) do
    if drawn[surface.name] then
      self:line(symbols.band(surface), surface.label)
    end
  end
  if drawn.normals then
    local ticks = {}
    symbols.add_normal(ticks, { x = 0, y = self.y, height = 0 }, 1, 0)
    symbols.add_normal(ticks, { x = SAMPLE - 4, y = self.y, height = 0 }, 0, 0)
    self.svg:path(ticks, symbols.NORMAL)
    self:finish_row "normal: sideways, down"
  end
  if drawn.routes then
    self:line(symbols.ROUTE, "route left, at the end")
  end
end

---@param drawn table<string, boolean>
function Legend:links(drawn)
  if drawn.jump or drawn.sprint_jump or drawn.drop then
    self:heading "Links"
  end
  for _, move in ipairs(symbols.MOVES) do
    if drawn[move.name] then
      local y = self.y + 3
      local arc = symbols.arc({ x = 0, y = y, height = 0 }, { x = SAMPLE, y = y, height = 0 })
      self.svg:path({ arc }, symbols.link(move))
      self:finish_row(move.label)
    end
  end
end

function Legend:clusters()
  local count = 3
  local width = SAMPLE / count
  for id = 1, count do
    local patch = symbols.cluster(id)
    patch.x, patch.y, patch.width, patch.height = (id - 1) * width, self.y - 5, width, 10
    self.svg:add("rect", patch)
  end
  self:finish_row "clusters"
end

function Legend:marks()
  local svg = self.svg
  self:heading "Marks"
  self:line(symbols.PLAYER_TRAIL, "the player's trail")
  self:line(symbols.CURVE, "curve, as planned")
  symbols.seen(svg, self:middle())
  self:finish_row "saw a target from here"
  symbols.hit(svg, self:middle())
  self:finish_row "hit"
  symbols.badge(svg, self:middle(), symbols.FAINT_INK, "1")
  self:finish_row "enemy, at the end"
  symbols.badge(svg, self:middle(), symbols.INK, "P")
  self:finish_row "player, at the end"
  local y = self.y
  svg:path(
    { { { x = 0, y = y }, { x = SAMPLE, y = y - 8 }, { x = SAMPLE, y = y + 8 } } },
    symbols.CONE,
    true
  )
  self:finish_row "sight, at the end"
end

---@param left string
---@param right string
---@param width number
function Legend:label_ends(left, right, width)
  local y = self.y + 20
  self.svg:add("text", { y = y, fill = symbols.INK }, left)
  self.svg:add("text", { x = width, y = y, fill = symbols.INK, text_anchor = "end" }, right)
  self.y = self.y + 2 * ROW
end

---@param plan skitter.cli.Plan
function Legend:heights(plan)
  local width = BAR / #plan.shades
  self.y = self.y + ROW / 4
  for i, shade in ipairs(plan.shades) do
    self.svg:add(
      "rect",
      { x = (i - 1) * width, y = self.y - 7, width = width, height = 12, fill = shade }
    )
  end
  self.svg:add("rect", { y = self.y - 7, width = BAR, height = 12, stroke = symbols.FAINT_INK })
  self:label_ends("lowest", ("+%.1f m"):format((plan.high - plan.low) / plan.metre), BAR)
end

---@param plan skitter.cli.Plan
function Legend:scale_bar(plan)
  local pixels_per_metre = plan.view.scale * plan.metre
  local power = 10 ^ math.floor(math.log(BAR / pixels_per_metre, 10))
  local metres = power
  for _, multiple in ipairs { 2, 5 } do
    metres = multiple * power * pixels_per_metre <= BAR and multiple * power or metres
  end
  local width, top, bottom = metres * pixels_per_metre, self.y - 3, self.y + 4
  local bar =
    { { x = 0, y = top }, { x = 0, y = bottom }, { x = width, y = bottom }, { x = width, y = top } }
  self.svg:path({ bar }, { class = "scale", stroke = symbols.INK, stroke_width = 1.5 })
  self:label_ends("0", ("%g m"):format(metres), width)
end

---@param svg skitter.cli.Svg
---@param explain fun(legend: skitter.cli.Legend) adds the first rows
---@param plan skitter.cli.Plan
---@param drawn table<string, boolean> which of the things that a picture may lack are in it
---@return number height
function Legend.draw(svg, explain, plan, drawn)
  local legend = setmetatable({ svg = svg, y = 0 }, Legend)
  explain(legend)
  legend:links(drawn)
  legend:heading "Floor"
  legend:line({ stroke = Plan.WALL, stroke_width = 5 }, "wall or drop")
  if drawn.storeys then
    legend:line({ stroke = Plan.WALL, opacity = 0.35 }, "edge of a storey below")
  end
  if plan.crouched[1] then
    legend:line({ stroke = Plan.LOW, stroke_width = 10 }, "low: crouch")
  end
  if drawn.clusters then
    legend:clusters()
  end
  if plan.others[1] then
    legend:line({ stroke = Plan.OUT_OF_REACH, stroke_width = 10 }, "out of reach")
  end
  if #plan.shades > 1 then
    legend:heights(plan)
  end
  legend:scale_bar(plan)
  return legend.y - ROW
end

return Legend
