-- The playground: which scene is on show, and what happens in a frame.
require("skitter.support.luajit").protect "playground"

local Hud = require "playground.hud"
local Input = require "playground.input"
local Session = require "playground.session"
local Renderer = require "playground.render"
local from_file = require "playground.levels.from_file"
local loading = require "playground.hud.loading"
local scenes = require "playground.scenes"
local theme = require "skitter.love.theme"
local user_scene = require "playground.scenes.user"

---@class playground.Options
---@field scripts string[]
---@field level? string
---@field level_options? table how to read that file

---@class playground.App
---@field scenes table<integer, playground.Scene> by the digit that opens each
---@field session playground.Session
---@field renderer playground.Renderer
---@field hud playground.Hud
---@field input playground.Input
---@field user_index integer where the user's own scene goes among the scenes
local App = {}
App.__index = App

---@param home string the folder that holds the playground and the example enemies
---@param options playground.Options
---@return playground.App
function App.new(home, options)
  local self = setmetatable({ scenes = scenes(home), hud = Hud.new() }, App)
  self.input, self.user_index = Input.new(self), #self.scenes + 1

  local first, failure = self.scenes[1], nil
  if options.level or options.scripts[1] then
    local scripts = options.scripts[1] and options.scripts or first.scripts
    failure = self:try_user_scene(user_scene.new(scripts, options.level, options.level_options))
    if failure and options.scripts[1] then
      self:try_user_scene(user_scene.new(scripts))
    end
  end
  while not self.session do
    local reason = self:try(first)
    assert(not reason or reason == loading.CANCELLED, reason)
  end
  if failure then
    self.session:show_error(failure)
  end
  return self
end

---Puts a scene on show. If it cannot be, the one before plays on.
---@param scene playground.Scene
---@return string? failure
function App:try(scene)
  local opened, session = pcall(Session.new, scene, loading.reporter(scene.level ~= nil))
  if not opened then
    -- The library blames its caller's line, which is of no use to the user.
    return (tostring(session):gsub("^[^\n]-playground/[%w_/]+%.lua:%d+: ", ""))
  end
  local before = self.session
  if before and before.scene == scene then
    before.playback:set_mark(nil)
    session.debugger.overlays = before.debugger.overlays
  end
  if before then
    before.world:close()
  end
  self.session, self.renderer = session, Renderer.new(session)
  love.window.setTitle(theme.printable("skitter: " .. table.concat(scene.scripts, ", "), 400))
  return nil
end

---@param scene playground.Scene
---@return string? failure
function App:try_user_scene(scene)
  local failure = self:try(scene)
  if not failure then
    self.scenes[self.user_index] = scene
  end
  return failure
end

---@param scene playground.Scene
function App:open(scene)
  local failure = self:try(scene)
  if failure then
    self.session:show_error(failure)
  end
end

---A level gets the enemies now on show. A script joins the user's scene, or starts one.
---@param path string
function App:drop(path)
  local current = self.session.scene
  local scene
  if from_file.is_level(path) then
    scene = user_scene.new(current.is_portable and current.scripts or self.scenes[1].scripts, path)
  elseif current == self.scenes[self.user_index] then
    scene =
      user_scene.new(user_scene.with(current.scripts, path), current.level, current.level_options)
  else
    scene = user_scene.new { path }
  end
  local failure = self:try_user_scene(scene)
  if failure then
    self.session:show_error(failure)
  end
end

---@param dt number
function App:update(dt)
  self.input:update(dt)
  self.session:update(dt, self.input:controls())
  self.renderer:update(dt)
  self.hud:update(self.session, dt)
end

function App:draw()
  self.renderer:draw()
  self.hud:draw(self)
end

---@diagnostic disable: duplicate-set-field
function App:take_callbacks()
  for _, name in ipairs(Input.CALLBACKS) do
    love[name] = function(...)
      self.input[name](self.input, ...)
    end
  end
  function love.update(dt)
    self:update(dt)
  end
  function love.draw()
    self:draw()
  end
  function love.filedropped(file)
    self:drop(file:getFilename())
  end
  function love.directorydropped(path)
    self.session:show_error(path .. " is a folder; drop a level or a script")
  end
end

return App
