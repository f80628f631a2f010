-- The last 30 seconds, with what happened in them, and the buttons that work time.
local Session = require "playground.session"
local theme = require "skitter.love.theme"

local timeline = { HEIGHT = 50 }

local SPAN, BUTTON, CLOCK, PADDING = 30, 30, 64, 12
local HELD, REPLAYED = { 1, 1, 1, 0.22 }, theme.NEW_TRAIL
local MOMENTS = { seen = theme.WARM, hit = theme.BAD, reloaded = theme.GOOD, error = theme.TEXT }
local LEGEND = { "error", "reloaded", "hit", "seen" }

-- Convex pieces about a button's middle.
local ICONS = {
  back = { { 0, -5, 0, 5, -7, 0 }, { 7, -5, 7, 5, 0, 0 } },
  play = { { -4, -7, 7, 0, -4, 7 } },
  pause = { { -5, -6, -1, -6, -1, 6, -5, 6 }, { 2, -6, 6, -6, 6, 6, 2, 6 } },
  step = { { -5, -5, 2, 0, -5, 5 }, { 3, -5, 5, -5, 5, 5, 3, 5 } },
}

---@param hud playground.Hud
---@param playback playground.Playback
---@param x number
---@param y number
---@return number right
local function draw_buttons(hud, playback, x, y)
  local graphics = love.graphics
  local function button(name, width, action, amount)
    local function press()
      action(playback, amount)
    end
    local box =
      { x = x, y = y, width = width, height = timeline.HEIGHT, name = name, press = press }
    table.insert(hud.regions, box)
    graphics.push()
    graphics.translate(x + width / 2, y + timeline.HEIGHT / 2)
    graphics.setColor(theme.TEXT)
    for _, piece in ipairs(ICONS[name] or {}) do
      graphics.polygon("fill", piece)
    end
    graphics.pop()
    x = x + width
  end
  button("back", BUTTON, playback.skip, -5)
  button(playback.is_paused and "play" or "pause", BUTTON, playback.toggle_pause)
  button("step", BUTTON, playback.step)
  local ink = playback.speed == 1 and theme.SOFT or theme.WARM
  theme.print(("%g×"):format(playback.speed), "body", ink, x + 8, y + 18, 44)
  button("speed", 50, playback.next_speed)
  return x
end

---@param playback playground.Playback
---@return string state
---@return string advice
local function describe(playback)
  local is_past, is_paused = playback.rewind:replaying(), playback.is_paused
  if is_past and is_paused then
    return "Rewound",
      "Save a script to replay from here under the new code. P plays, Enter takes over."
  elseif is_past then
    return "Replaying", "The player repeats its moves. The old trail is dashed, the new one solid."
  elseif playback.mark then
    return "Replayed",
      "The old trail is dashed, the new one solid. Save to replay again; P plays on."
  end
  return is_paused and "Paused" or "Live", "Drag the bar to go back."
end

---@param session playground.Session
---@param x number
---@param y number
---@param width number
local function draw_caption(session, x, y, width)
  local right = x + width
  for _, name in ipairs(LEGEND) do
    right = right - theme.print(name, "small", theme.FAINT, x, y + 2, right - x, "right") - 6
    theme.fill(MOMENTS[name], right, y + 4, 2, 8)
    right = right - 10
  end
  local state, advice = describe(session.playback)
  local ink = session.playback.mark and REPLAYED or state == "Live" and theme.GOOD or theme.WARM
  x = x + theme.print(state, "body", ink, x, y, width) + 10
  theme.print(advice, "body", theme.SOFT, x, y, right - x)
end

---@param hud playground.Hud
---@param session playground.Session
---@param box playground.Region
local function draw_bar(hud, session, box)
  local graphics, playback, now = love.graphics, session.playback, session.world:time()
  local first, last = session.rewind:range()
  local left = math.max(0, last - SPAN)
  local middle = box.y + box.height - 15
  local function x_of(time)
    return box.x + box.width * math.max(0, time - left) / SPAN
  end
  local function stretch(from, to, colour)
    theme.fill(colour, x_of(from), middle - 2, x_of(to) - x_of(from), 4)
  end
  stretch(left, left + SPAN, theme.RULE)
  stretch(first, last, HELD)
  if playback.mark then
    stretch(playback.mark, last, theme.OLD_TRAIL)
    stretch(playback.mark, now, REPLAYED)
  end
  local rate = Session.MOMENTS_PER_SECOND
  for moment = math.ceil(math.max(first, left) * rate), last * rate do
    local colour = MOMENTS[session.moments[moment]]
    if colour then
      theme.fill(colour, math.floor(x_of(moment / rate)), middle - 6, 2, 12)
    end
  end
  graphics.setColor(theme.TEXT)
  graphics.circle("fill", x_of(now), middle, 6, 20)

  box.name, box.drags = "timeline", true
  function box.press(x)
    playback:seek(left + SPAN * (x - box.x) / box.width)
  end
  table.insert(hud.regions, box)
end

---@param hud playground.Hud
---@param session playground.Session
---@param x number
---@param y number
---@param width number
function timeline.draw(hud, session, x, y, width)
  hud:panel(x, y, width, timeline.HEIGHT)
  local left = draw_buttons(hud, session.playback, x + 6, y) + 6
  local room = x + width - PADDING - CLOCK - left - 8
  draw_caption(session, left, y + 8, room)
  draw_bar(hud, session, { x = left, y = y, width = room, height = timeline.HEIGHT })
  local clock = ("%.2f s"):format((session.world:time()))
  theme.print(clock, "body", theme.TEXT, x, y + 18, width - PADDING, "right")
end

return timeline
