-- The column beside the map. It has a row for each labelled thing that was drawn.
local styles = require "skitter.cli.picture.styles"

---@class skitter.cli.Legend
---@field sections { heading: string, [integer]: { label: string, style: table, text: string? } }[]
---@field by_heading table<string, table>
local Legend = { WIDTH = 230 }
Legend.__index = Legend

local ROW, SAMPLE, TEXT_LEFT, LONGEST_BAR = 23, 28, 38, 170
local MOST_ROWS, LONGEST_LABEL = 16, 26

---@return skitter.cli.Legend
function Legend.new()
  return setmetatable({ sections = {}, by_heading = {} }, Legend)
end

---Adds a row, unless it is there. Later sections come first, as later layers lie on top.
---@param heading string
---@param label string
---@param style table
---@param text? string for a badge
function Legend:add(heading, label, style, text)
  local section = self.by_heading[heading]
  if not section then
    section = { heading = heading, has = {} }
    self.by_heading[heading] = section
    table.insert(self.sections, 1, section)
  end
  if not section.has[label] then
    section.has[label] = true
    table.insert(section, { label = label, style = style, text = text })
  end
end

---@param svg skitter.cli.Svg
---@param row { label: string, style: table, text: string? }
---@param y number
local function draw_row(svg, row, y)
  local style, label = row.style, row.label
  local sample = { { x = 0, y = y }, { x = SAMPLE, y = y } }
  if style.r or style.d then
    sample = { { x = SAMPLE / 2, y = y }, text = row.text }
  elseif style.fill then
    local top, bottom = y - 5, y + 5
    sample = {
      { x = 0, y = top },
      { x = SAMPLE, y = top },
      { x = SAMPLE, y = bottom },
      { x = 0, y = bottom },
    }
  end
  svg:shapes({ sample }, style)
  label = #label > LONGEST_LABEL and label:sub(1, LONGEST_LABEL) .. "…" or label
  svg:add("text", { x = TEXT_LEFT, y = y + 4, fill = styles.INK }, label)
end

---@param svg skitter.cli.Svg
---@param y number
---@param pixels_per_metre number
local function draw_scale_bar(svg, y, pixels_per_metre)
  local power = 10 ^ math.floor(math.log(LONGEST_BAR / pixels_per_metre, 10))
  local metres = power
  for _, multiple in ipairs { 2, 5 } do
    metres = multiple * power * pixels_per_metre <= LONGEST_BAR and multiple * power or metres
  end
  local width, top = metres * pixels_per_metre, y - 6
  local bar = { { x = 0, y = top }, { x = 0, y = y }, { x = width, y = y }, { x = width, y = top } }
  svg:shapes({ bar }, { class = "scale", stroke = styles.INK, stroke_width = 1.5 })
  svg:add("text", { x = width + 8, y = y, fill = styles.INK }, ("%g m"):format(metres))
end

---@param svg skitter.cli.Svg
---@param pixels_per_metre number
---@return number height
function Legend:draw(svg, pixels_per_metre)
  local y = ROW / 2
  for _, section in ipairs(self.sections) do
    local more = #section > MOST_ROWS and (" (%d of %d)"):format(MOST_ROWS, #section) or ""
    local heading = { y = y + 4, fill = styles.FAINT_INK, font_weight = "bold" }
    svg:add("text", heading, section.heading .. more)
    for i = 1, math.min(#section, MOST_ROWS) do
      y = y + ROW
      draw_row(svg, section[i], y)
    end
    y = y + 1.5 * ROW
  end
  draw_scale_bar(svg, y, pixels_per_metre)
  return math.ceil(y)
end

return Legend
