-- A tile in its cell, as `level:tiles` gives it.
local data = require "skitter.support.data"
local vec = require "skitter.vec"

---Where a tile's picture comes from, and how it is drawn from the top left of its cell's box.
---@class skitter.map.Picture
---@field image? string
---@field quad number[]
---@field x number
---@field y number
---@field angle number
---@field scale_x number
---@field scale_y number

---@class skitter.MapTile: skitter.MapThing
---@field position skitter.Vec the middle of its cell
---@field min skitter.Vec of the box round its cell
---@field max skitter.Vec
---@field image? string the path of its picture's file
---@field quad number[] x, y, width and height in that file
---@field transform number[] x, y, angle, and the scales in x and y, for `love.graphics.draw`

---@param thing skitter.MapThing
---@param picture skitter.map.Picture
---@param x number the left of its cell's box
---@param y number
---@param grid skitter.Lattice
---@return skitter.MapTile
return function(thing, picture, x, y, grid)
  return data.assign({
    position = vec(x + grid.width / 2, y + grid.height / 2, 0),
    min = vec(x, y, 0),
    max = vec(x + grid.width, y + grid.height, 0),
    image = picture.image,
    quad = picture.quad,
    transform = { x + picture.x, y + picture.y, picture.angle, picture.scale_x, picture.scale_y },
  }, thing)
end
