-- Works the playground through LÖVE's callbacks, as a user's hands would.
local App = require "playground.app"
local files = require "skitter.support.files"

local user = {}

local ROOT, FRAME = os.getenv "SKITTER_ROOT" .. "/scripts/", 1 / 30

function user.write(path, text)
  assert(love.filesystem.write(path, text))
  return love.filesystem.getSaveDirectory() .. "/" .. path
end

function user.read(path)
  return (assert(love.filesystem.read(path)))
end

function user.edit(path, old, new)
  local text = user.read(path)
  local first, last = text:find(old, 1, true)
  assert(first, old .. " is not in " .. path)
  user.write(path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

-- The scripts are copies in the save folder, so that they can be edited.
function user.start(options)
  local folders = {
    enemies = { "ghoul", "guard", "sentry", "leaper", "stalker", "swarm", "bat", "centipede" },
    ["playground/scenes/behaviours"] = {
      "rival",
      "pilgrim",
      "warden",
      "soldier",
      "archer",
      "lurker",
      "commuter",
      "rider",
    },
  }
  for folder, names in pairs(folders) do
    love.filesystem.createDirectory(folder)
    for _, name in ipairs(names) do
      local path = ("%s/%s.lua"):format(folder, name)
      user.write(path, assert(files.read(ROOT .. path)))
    end
  end
  user.app = App.new("", options or { scripts = {} })
  user.app:take_callbacks()
  return user.app
end

-- Lets time pass, with nothing drawn.
function user.wait(seconds)
  for _ = 1, math.floor(seconds / FRAME + 0.5) do
    love.update(FRAME)
  end
end

function user.wait_for(what, seconds, condition)
  for _ = 1, seconds / FRAME do
    local result = condition()
    if result then
      return result
    end
    love.update(FRAME)
  end
  error(("%s did not happen within %g s"):format(what, seconds), 2)
end

function user.press(key, seconds)
  love.keypressed(key, key, false)
  user.wait(seconds or 0)
  love.keyreleased(key, key)
end

function user.click(x, y)
  love.mousepressed(x, y, 1)
  love.mousereleased(x, y, 1)
end

function user.drop(path)
  love.filedropped {
    getFilename = function()
      return path
    end,
  }
end

-- Draws a frame. With a name, it is kept in the build folder as playground-NAME.png.
function user.look(name)
  local picture
  love.graphics.origin()
  love.graphics.clear()
  love.draw()
  love.graphics.captureScreenshot(function(data)
    picture = data
  end)
  love.graphics.present()
  if name then
    local path = ("%s/playground-%s.png"):format(os.getenv "SKITTER_BUILD", name)
    assert(files.write(path, picture:encode("png"):getString()))
  end
  return picture
end

-- Clicks a named part of the panels, some share of the way along it.
function user.click_on(name, share)
  for _, region in ipairs(user.app.hud.regions) do
    if region.name == name then
      return user.click(region.x + region.width * (share or 0.5), region.y + region.height / 2)
    end
  end
  error("nothing on screen is called " .. name, 2)
end

function user.pixel_of(point)
  local m, width, height = user.app.renderer:view_projection(), love.graphics.getDimensions()
  local function row(first)
    return m[first] * point.x + m[first + 1] * point.y + m[first + 2] * point.z + m[first + 3]
  end
  return (1 + row(1) / row(13)) * width / 2, (1 - row(5) / row(13)) * height / 2
end

return user
