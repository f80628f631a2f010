-- The panels that say what the scene is and what the keys do.
local theme = require "skitter.love.theme"

local cards = {}

local PADDING, ROW, KEY_ROW, KEY_COLUMN, MOST_SCRIPTS, LONGEST_PATH = 12, 16, 14, 76, 3, 24

local ON_FOOT = { { "W A S D", "move" }, { "Space", "jump" }, { "Q", "make a noise" } }
local ALWAYS = {
  { "T", "autopilot" },
  { "Click", "inspect an agent" },
  { "Drag, wheel", "turn, zoom" },
  { "P   M", "pause, slow motion" },
  { "Comma, dot", "step back, step on" },
  { "Backspace", "rewind 5 s" },
  { "Left, Right", "scrub" },
  { "Enter", "take over from here" },
  { "R   C", "restart, cut away" },
  { "Tab   H", "hide times, keys" },
}

---@param session playground.Session
---@return { text: string, colour: number[] }[]
local function notes_of(session)
  local notes, scripts = {}, session.scene.scripts
  local function note(text, colour)
    notes[#notes + 1] = { text = text, colour = colour }
  end
  for i = 1, math.min(#scripts, MOST_SCRIPTS) do
    local with_folder = scripts[i]:match "[^/\\]*[/\\]?[^/\\]*$"
    local name = #with_folder <= LONGEST_PATH and with_folder or with_folder:match "[^/\\]*$"
    note("Edit " .. name, theme.ACCENT)
  end
  if #scripts > MOST_SCRIPTS then
    note(("and %d more"):format(#scripts - MOST_SCRIPTS), theme.ACCENT)
  end
  if session.spawner.waiting[1] then
    note("A script will not load yet", theme.BAD)
  elseif session.is_broken then
    note("Error: the old code runs on", theme.BAD)
  end
  if session.player.status then
    note(session.player.status, theme.WARM)
  end
  return notes
end

---@param hud playground.Hud
---@param session playground.Session
---@param x number
---@param y number
---@param width number
---@return number height
function cards.scene(hud, session, x, y, width)
  local font, room, notes = theme.font "body", width - 2 * PADDING, notes_of(session)
  local _, lines = font:getWrap(theme.printable(session.scene.blurb, 200), room)
  local height = 32 + ROW * (#lines + #notes) + PADDING + 2
  hud:panel(x, y, width, height)
  x = x + PADDING
  theme.print(session.scene.title, "title", theme.TEXT, x, y + 9, room)
  if not session.player.is_steered then
    theme.print("on autopilot", "small", theme.FAINT, x, y + 13, room, "right")
  end
  for i, line in ipairs(lines) do
    theme.print(line, "body", theme.SOFT, x, y + 16 + ROW * i, room + PADDING)
  end
  for i, note in ipairs(notes) do
    theme.print(note.text, "body", note.colour, x, y + 21 + ROW * (#lines + i), room + PADDING / 2)
  end
  return height
end

---@param session playground.Session
---@return string[][]
local function keys_of(session)
  local keys = { unpack(session.scene.keys or ON_FOOT) }
  keys[#keys + 1] = session.door and { "E", "open or shut the door" } or nil
  for _, key in ipairs(ALWAYS) do
    keys[#keys + 1] = key
  end
  return keys
end

---@param hud playground.Hud
---@param session playground.Session
---@param x number
---@param bottom number
---@param width number
---@return number top
function cards.keys(hud, session, x, bottom, width)
  local keys = hud.shows_keys and keys_of(session) or { { "H", "show the keys" } }
  local top, indent = bottom - KEY_ROW * #keys - 16, PADDING + KEY_COLUMN
  hud:panel(x, top, width, bottom - top)
  for i, key in ipairs(keys) do
    local y = top + 9 + KEY_ROW * (i - 1)
    theme.print(key[1], "small", theme.TEXT, x + PADDING, y, KEY_COLUMN)
    theme.print(key[2], "small", theme.SOFT, x + indent, y, width - indent)
  end
  return top
end

return cards
