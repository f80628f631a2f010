---@meta

---@alias skitter.Rotation skitter.Quat | number[] | { x: number, y: number, z: number, w: number }

---@class skitter.RecorderOptions
---@field rate? number samples kept to a second; default 60
---@field units_per_metre? number default: that of the entity recorded, or else 1

---@class skitter.FitOptions
---@field tolerance? number how far the ghost may be from a sample; default 1 cm
---@field angle_tolerance? number in degrees; default 0.5
---@field linear? boolean straight lines and slerp in place of cubics
---@field units_per_metre? number only for a list of samples; default 1

---@class skitter.Sample
---@field time number
---@field position skitter.Point
---@field rotation? skitter.Rotation
---@field teleport? boolean whether it is reached by a teleport

---Gathers samples, from which it makes ghosts.
---@class skitter.Recorder
local Recorder = {}

---Call it every frame. An entity gives its rotation as well as its position.
---@param time number
---@param position skitter.Point
---@param rotation? skitter.Rotation
function Recorder:add(time, position, rotation) end

---The next pose is reached by a teleport. Sudden jumps of over 1 m are found without this.
function Recorder:teleport() end

---Until `resume`, poses are ignored and the time that passes is left out.
function Recorder:pause() end

function Recorder:resume() end

---Forgets everything recorded.
function Recorder:clear() end

---How many samples it holds.
---@return integer
function Recorder:count() end

---Makes a ghost of the samples so far, which the recorder keeps.
---@param options? skitter.FitOptions
---@return skitter.Ghost
function Recorder:finish(options) end

---A recorded run.
---@class skitter.Ghost
---@field duration number
---@field closed boolean whether its ends meet, so that it loops with no seam
local Ghost = {}

---Time is clamped to the ghost, or wraps round it with `loop`.
---@param time number
---@param options? { loop: boolean? }
---@return skitter.Vec position
---@return skitter.Quat rotation
function Ghost:sample(time, options) end

---@param time number
---@param options? { loop: boolean? }
---@return skitter.Vec
function Ghost:velocity(time, options) end

---Its stored form, for `skitter.ghost`.
---@return string
function Ghost:encode() end

---Its poses as plain data, for `skitter.ghost` or for other tools.
---@param options? { rate: number? } default 60
---@return skitter.Sample[]
function Ghost:to_table(options) end

---Its line as a curve, which is closed if the ghost is.
---@return skitter.Spline
function Ghost:spline() end
