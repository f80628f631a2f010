---@meta
-- Levels, for lua-language-server. The files in this folder are never run.

---@class skitter.LevelOptions
---@field up? "y" | "z" default "y"
---@field units_per_metre? number default 1
---@field terrain? table<string, string | string[]> layers, by the terrain that they are

---@class skitter.LoadLevelOptions: skitter.LevelOptions, skitter.MapOptions
---@field bytes? string the file's content, to use in place of reading it
---@field file_up? "y" | "z" the axis that points up in the file; default "y" for glTF, `up` for OBJ
---@field scale? number multiplies the file's coordinates; default 1
---@field skip? string | string[] Lua patterns of object, group, node, mesh or material names
---@field layers? table<string, string | string[]> such patterns, by the layer that their parts join
---@field room? string one level of an LDtk project, in its own coordinates; default: them all
---@field world? string one of an LDtk project's several; default: the first
---@field depth? integer of an LDtk world's levels; default 0

---@class skitter.MeshOptions
---@field vertices skitter.Point[] | number[] points, or three numbers for each
---@field indices integer[] | integer[][] from 1; each three run anticlockwise seen from outside
---@field layer? string default "default"

---Solid triangles. A level freezes when a world first uses it.
---@class skitter.Level
local Level = {}

---@param options { min: skitter.Point, max: skitter.Point, layer: string? }
---@return skitter.Level self
function Level:add_box(options) end

---@param options skitter.MeshOptions
---@return skitter.Level self
function Level:add_mesh(options) end

---@return skitter.Vec min
---@return skitter.Vec max
function Level:bounds() end

---@return integer
function Level:triangle_count() end

---@param index integer from 1
---@return skitter.Vec a
---@return skitter.Vec b
---@return skitter.Vec c
---@return string layer
function Level:triangle(index) end

---The objects of the Tiled map, or the entities of the LDtk one, that the level was made from.
---@param layers? string | string[] one that ends in "?" may be absent; default: all
---@return skitter.MapObject[]?
---@return string? message
function Level:objects(layers) end

---The tiles of that map, from the bottom layer up, with how to draw them.
---@param layers? string | string[] as for `objects`
---@return skitter.MapTile[]?
---@return string? message
function Level:tiles(layers) end

---Everything baked so far for the level, as a string.
---@return string
function Level:store_bakes() end

---Takes in stored bakes. Damaged or stale ones are refused, and bodies are then baked as usual.
---@param bytes string
---@return true?
---@return string? message
function Level:load_bakes(bytes) end
