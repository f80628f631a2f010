-- Chooses which links to draw, since a ledge has more than a picture can show.

-- Of the leaps of one move and heading, one is kept in each square of this many pixels.
local SQUARE = 64

local IS_LEAP = { jump = true, sprint_jump = true, drop = true }

---@param view skitter.cli.View
---@param leap skitter.cli.Figure
---@return { take_off: skitter.Vec, width: number, square: string }
local function measure(view, leap)
  local stretch, last = leap.lines[1], leap.lines[#leap.lines]
  local take_off = (stretch[1] + stretch[2]) / 2
  local from, to = view:pixel(take_off), view:pixel(last[#last])
  local heading = to.y > from.y and "south" or "north"
  if math.abs(to.x - from.x) > math.abs(to.y - from.y) then
    heading = to.x > from.x and "east" or "west"
  end
  local column, row = (from.x + to.x) / 2 / SQUARE, (from.y + to.y) / 2 / SQUARE
  local square = ("%s %s %d %d"):format(leap.name, heading, math.floor(column), math.floor(row))
  return { take_off = take_off, width = stretch[1]:distance(stretch[2]), square = square }
end

---Keeps the widest leaps that start within reach, and every other kind of link.
---@param picture skitter.cli.Picture
---@param links skitter.cli.Figure[]
---@param keep_all boolean whether to keep the narrower leaps too
---@return skitter.cli.Figure[]
return function(picture, links, keep_all)
  local floor, kept, widest = picture.floor, {}, {}
  for _, link in ipairs(links) do
    local leap = IS_LEAP[link.name] and measure(picture.view, link)
    local rival = leap and not keep_all and widest[leap.square] or { width = -1, index = #kept + 1 }
    if not leap then
      table.insert(kept, link)
    elseif
      leap.width > rival.width
      and picture.world:find_path(floor.point, leap.take_off, { body = floor.body })
    then
      kept[rival.index] = link
      widest[leap.square] = { width = leap.width, index = rival.index }
    end
  end
  return kept
end
