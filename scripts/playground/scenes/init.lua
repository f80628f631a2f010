-- The scenes that come with the playground.
local bats = require "playground.scenes.bats"
local crowd = require "playground.scenes.crowd"
local enemies = require "playground.scenes.enemies"
local links = require "playground.scenes.links"
local pieces = require "playground.scenes.pieces"
local race = require "playground.scenes.race"
local tactics = require "playground.scenes.tactics"

---@class playground.Scene
---@field title string
---@field blurb string
---@field scripts string[] the files to edit
---@field overlays string[] those that are on at first
---@field shot playground.Shot
---@field keys? string[][] what the player can do, where that is not the usual
---@field seed? integer
---@field is_portable? boolean whether its scripts suit any level
---@field level? string the user's file
---@field level_options? table
---@field map fun(): playground.Map
---@field populate fun(session: playground.Session): playground.Player

---@param home string
---@return table<integer, playground.Scene> by the digit that opens each, plus 10 with Shift
return function(home)
  local scenes, behaviours = enemies(home .. "enemies/"), home .. "playground/scenes/behaviours/"
  local centipede = table.remove(scenes)
  table.insert(scenes, race(behaviours .. "rival.lua"))
  table.insert(scenes, crowd(behaviours .. "pilgrim.lua"))
  scenes[0] = links(behaviours .. "warden.lua")
  scenes[11], scenes[12] = tactics.squad(behaviours), tactics.ambush(behaviours)
  scenes[13], scenes[14] = pieces.endless(home .. "enemies/"), pieces.lift(behaviours)
  scenes[15], scenes[16] = bats(home .. "enemies/bat.lua"), centipede
  return scenes
end
