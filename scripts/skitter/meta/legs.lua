---@meta
-- Legs and segments are for show. They change no decision and no hash.

---One leg of a model, in the body's frame: from its position, with +x ahead and the level's up.
---@class skitter.Leg
---@field hip skitter.Point
---@field rest skitter.Point where the foot stands
---@field lengths number[] from the hip to the knee, and from there to the foot
---@field bend? skitter.Point the way that the knee points; default: ahead or up, as suits the leg

---Either `count` and `reach`, or a list of legs.
---@class skitter.Legs
---@field [integer] skitter.Leg
---@field count? integer 2 to 16; default 8 for a crawler, and otherwise 2
---@field reach? number the length of each; default: to suit the body
---@field step_height? number default 0.16 of the reach
---@field step_time? number the longest that a foot is in the air for one step, in seconds
---@field events? boolean whether each step is a "footstep" event

---@class skitter.Segments
---@field count? integer 1 to 64
---@field spacing? number default one and a half radii
---@field legs? skitter.Legs | boolean of each

---@class skitter.Agent
local Agent = {}

---Fills `array` with ten numbers for each leg: the x, y and z of its hip, knee and foot, and then 1
---if it is planted and 0 if not. Smoothed between steps. Makes no garbage once the array has grown.
---@param array number[]
---@return integer legs the body's, and then each segment's
function Agent:feet(array) end

---Fills `array` with seven numbers for each segment: x, y, z and a quaternion's x, y, z, w.
---@param array number[]
---@return integer segments
function Agent:segments(array) end

---Where to draw its body: its position and rotation, leaning and bobbing on its feet.
---@return skitter.Vec position
---@return skitter.Quat rotation
function Agent:body_pose() end
