-- The panel that shows one agent's tree, memory and history.
local rows_of = require "skitter.love.rows"
local theme = require "skitter.love.theme"

local WIDTH, PADDING, HEADER, ROW, HEADING, INDENT, DEEPEST = 320, 14, 52, 17, 32, 11, 14

local STATUS_COLOURS = {
  running = theme.ACCENT,
  entered = theme.ACCENT,
  success = theme.GOOD,
  failure = theme.BAD,
  halted = theme.WARM,
}

---@class skitter.Box
---@field x number
---@field y number
---@field width number
---@field height number

---@class skitter.Inspector
---@field scroll number pixels
---@field box? skitter.Box where it was last drawn
local Inspector = {}
Inspector.__index = Inspector

---@return skitter.Inspector
function Inspector.new()
  return setmetatable({ scroll = 0 }, Inspector)
end

---@param x number
---@param y number
---@return "close" | "panel" | nil
function Inspector:part_at(x, y)
  local box = self.box
  if not box or x < box.x or x > box.x + box.width or y < box.y or y > box.y + box.height then
    return nil
  end
  return x > box.x + box.width - 36 and y < box.y + 36 and "close" or "panel"
end

---@param row skitter.Row
---@param x number
---@param y number
---@param width number
local function draw_heading(row, x, y, width)
  theme.fill(theme.RULE, x - PADDING, y + 7, width + 2 * PADDING, 1)
  theme.print(row.text, "small", theme.SOFT, x, y + 15, width)
  if row.note then
    theme.print(row.note, "small", theme.FAINT, x, y + 15, width, "right")
  end
end

---@param row skitter.Row
---@param x number
---@param y number
---@param width number
local function draw_node(row, x, y, width)
  local graphics, is_running = love.graphics, row.status == "running"
  local depth = math.min(row.depth, DEEPEST)
  if is_running then
    theme.fill(theme.GLOW, x - PADDING, y, width + 2 * PADDING, ROW)
  end
  for level = 0, depth - 1 do
    theme.fill(theme.RULE, x + level * INDENT + 3, y, 1, ROW)
  end
  local left, colour = x + depth * INDENT, STATUS_COLOURS[row.status]
  graphics.setColor(colour or theme.FAINT)
  graphics.circle(colour and "fill" or "line", left + 3.5, y + ROW / 2, colour and 3.5 or 2.5, 12)

  left = left + 13
  local ink = is_running and theme.TEXT or theme.SOFT
  left = left + theme.print(row.text, "body", ink, left, y + 1, x + width - left) + 8
  local small = theme.font "small"
  if row.note and small:getWidth(theme.fit(row.note, small, width)) <= x + width - left then
    theme.print(row.note, "small", theme.FAINT, left, y + 3, x + width - left, "right")
  end
end

---@param row skitter.Row
---@param x number
---@param y number
---@param width number
local function draw_pair(row, x, y, width)
  local left = x + (row.depth or 0) * INDENT
  if row.time then
    theme.print(("%.2f"):format(row.time), "small", theme.FAINT, x, y + 3, 44, "right")
    left = x + 52
  elseif row.verdict then
    theme.fill(theme.VERDICTS[row.verdict], x, y + ROW / 2 - 3.5, 7, 7, 1.5)
    left = x + 13
  end
  local ink = row.time and theme.TEXT or theme.SOFT
  left = left + theme.print(row.text, "body", ink, left, y + 1, 0.65 * (x + width - left)) + 10
  if row.note then
    local colour = STATUS_COLOURS[row.status] or theme.TEXT
    theme.print(row.note, "body", colour, left, y + 1, x + width - left, "right")
  end
end

---@param agent skitter.Agent
---@param box skitter.Box
local function draw_header(agent, box)
  local x, room = box.x + PADDING, box.width - 2 * PADDING - 24
  local name = agent._compiled and agent._compiled.name or "agent"
  local used = theme.print(name, "title", theme.TEXT, x, box.y + 10, room - 50) + 8
  theme.print("#" .. agent.id, "body", theme.FAINT, x + used, box.y + 13, room - used)
  theme.print(agent:state() or "no state", "body", theme.ACCENT, x, box.y + 30, room)

  local middle_x, middle_y = box.x + box.width - 19, box.y + 19
  love.graphics.setColor(theme.SOFT)
  love.graphics.line(middle_x - 4, middle_y - 4, middle_x + 4, middle_y + 4)
  love.graphics.line(middle_x - 4, middle_y + 4, middle_x + 4, middle_y - 4)
end

---@param agent skitter.Agent
---@param space skitter.Box it goes at the top right of this
function Inspector:draw(agent, space)
  local rows, content = rows_of(agent), PADDING / 2
  for _, row in ipairs(rows) do
    content = content + (row.heading and HEADING or ROW)
  end
  local window = math.max(math.min(content, space.height - HEADER - 4), ROW)
  local left = space.x + space.width - WIDTH
  local box = { x = left, y = space.y, width = WIDTH, height = HEADER + window + 4 }
  self.box, self.scroll = box, math.max(0, math.min(self.scroll, content - window))

  theme.panel(box.x, box.y, box.width, box.height)
  draw_header(agent, box)
  local top = box.y + HEADER
  if content > window then
    local length = math.max(window * window / content, 20)
    local offset = (window - length) * self.scroll / (content - window)
    theme.fill(theme.FAINT, box.x + WIDTH - 6, top + offset, 3, length, 1.5)
  end

  love.graphics.intersectScissor(box.x + 1, top, WIDTH - 2, window)
  local y = top - math.floor(self.scroll)
  for _, row in ipairs(rows) do
    local height = row.heading and HEADING or ROW
    if y + height > top and y < top + window then
      local is_node = row.status and not row.time
      local draw = row.heading and draw_heading or is_node and draw_node or draw_pair
      draw(row, box.x + PADDING, y, WIDTH - 2 * PADDING)
    end
    y = y + height
  end
end

Inspector.WIDTH, Inspector.ROW = WIDTH, ROW

return Inspector
