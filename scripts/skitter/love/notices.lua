-- Messages at the top of the screen, which fade by the wall clock so that a paused game's do too.
local theme = require "skitter.love.theme"

local MOST, WIDEST, MOST_LINES, PADDING, FADE_SECONDS = 3, 560, 7, 9, 0.4

local KINDS = {
  error = { colour = theme.BAD, seconds = 20 },
  reloaded = { colour = theme.GOOD, seconds = 3 },
  toggled = { colour = theme.ACCENT, seconds = 1.2 },
}

---@class skitter.Notices
---@field list { kind: string, text: string, ends: number }[] the oldest first
local Notices = {}
Notices.__index = Notices

---@return number
local function now()
  return love.timer and love.timer.getTime() or os.time()
end

---@return skitter.Notices
function Notices.new()
  return setmetatable({ list = {} }, Notices)
end

---@param unwanted fun(notice: table): boolean
function Notices:drop(unwanted)
  for i = #self.list, 1, -1 do
    if unwanted(self.list[i]) then
      table.remove(self.list, i)
    end
  end
end

---@param kind "error" | "reloaded" | "toggled"
---@param text string
function Notices:add(kind, text)
  text = theme.printable(text, 2000)
  self:drop(function(notice)
    return notice.text == text or (kind == "toggled" and notice.kind == kind)
  end)
  table.insert(self.list, { kind = kind, text = text, ends = now() + KINDS[kind].seconds })
  if #self.list > MOST then
    table.remove(self.list, 1)
  end
end

---Takes away the errors that an edit may have mended.
---@param paths string[]
function Notices:clear_errors(paths)
  self:drop(function(notice)
    for _, path in ipairs(paths) do
      -- Lua cuts the front from a long path.
      if notice.kind == "error" and notice.text:find(path:match "[^/\\]*$", 1, true) then
        return true
      end
    end
    return false
  end)
end

---@param space skitter.Box they go at the top of this, in the middle
function Notices:draw(space)
  local time, font, y = now(), theme.font "body", space.y
  self:drop(function(notice)
    return notice.ends <= time
  end)
  for _, notice in ipairs(self.list) do
    local room = math.max(math.min(WIDEST, space.width) - 2 * PADDING - 6, 80)
    local text_width, lines = font:getWrap(notice.text, room)
    local count, spacing = math.min(#lines, MOST_LINES), font:getHeight() + 2
    local width, height = text_width + 2 * PADDING + 6, count * spacing + 2 * PADDING - 2
    local x = math.floor(space.x + math.max(space.width - width, 0) / 2)
    local opacity = math.min((notice.ends - time) / FADE_SECONDS, 1)
    local function faded(colour)
      return { colour[1], colour[2], colour[3], colour[4] * opacity }
    end

    theme.fill(faded(theme.PANEL), x, y, width, height, 5)
    theme.fill(faded(KINDS[notice.kind].colour), x + 5, y + 6, 3, height - 12, 1.5)
    love.graphics.setColor(faded(theme.TEXT))
    for i = 1, count do
      if lines[i]:find "^stack traceback" then
        love.graphics.setColor(faded(theme.SOFT))
      end
      love.graphics.print(lines[i], font, x + PADDING + 6, y + PADDING + (i - 1) * spacing)
    end
    y = y + height + 6
  end
end

return Notices
