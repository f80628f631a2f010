---@meta

---@alias skitter.MoveStatus "idle" | "moving" | "arrived" | "blocked" | "unreachable" | "stuck"

---@class skitter.LaunchOptions
---@field speed? number at take-off, on the flatter of the two arcs that have it; not with `arc`
---@field arc? number the height of its top above the higher of its two ends

---@class skitter.GoOptions
---@field speed? number default: the body's
---@field stop_distance? number default: 0 for a point, just short of touching for an entity
---@field closest? boolean whether as near as it can get will do
---@field avoid_view? skitter.Entity whose view its route keeps out of
---@field spacing? number that a flier keeps from its team, whose pace it then matches
---@field onward? skitter.Point[] up to 16 points that come next, so that it need not brake
---@field crawl? skitter.Crawl | boolean for a body that crawls; false keeps it to the floor

---@class skitter.RaceOptions
---@field rate? number ghost seconds to a second; default 1
---@field start? number a time in the ghost; default 0
---@field loop? boolean
---@field offset? number to the right of the line
---@field react? boolean | { width: number? } dodge whoever is in the way, by up to 3 m, or brake
---@field rubber_band? { target: skitter.Entity, strength: number? } default strength 0.2

---@class skitter.FollowOptions
---@field speed? number default: the body's
---@field spacing? number between waypoints; default 0.5 m
---@field from? number a distance along the curve; default 0
---@field to? number likewise, and less than `from` to go backwards; default: its length
---@field onward? skitter.Point[] up to 16 points that come next, so that it need not brake

---@class skitter.HistoryEntry
---@field time number
---@field state string
---@field event "entered" | skitter.Outcome
---@field reason? string

---@class skitter.Agent: skitter.Entity
---@field memory table kept through reloads, and saved
local Agent = {}

---@return skitter.WholeBody
function Agent:body() end

---Runs its own time at `scale` times the world's: its movement, senses and timers. At 0 it is
---frozen, and ticks only when a message comes.
---@param scale number from 0 to 10; below 0.01 counts as 0
function Agent:set_time_scale(scale) end

---@return number
function Agent:time_scale() end

---The seconds on its own clock, which is `world:time()` until it is given a time scale.
---@return number
function Agent:time() end

---@return skitter.WholeSenses
function Agent:senses() end

---@return skitter.Vec
function Agent:up() end

---The direction in which it looks.
---@return skitter.Vec
function Agent:gaze() end

---Turns +x to its facing, and the level's up axis to its up.
---@return skitter.Quat
function Agent:rotation() end

---Its facing for drawing, smoothed between steps: from +x towards +y, or towards +z in a y-up
---level. Makes no garbage.
---@return number radians from -pi to pi
function Agent:angle() end

---How far it would have to turn to face a point.
---@param point skitter.Point
---@return number degrees from 0 to 180
function Agent:angle_to(point) end

---Walks a route to a point, or to an entity as it moves.
---@param goal skitter.Point
---@param options? skitter.GoOptions
---@return true?
---@return ("off_mesh" | "unreachable")? reason
---@return string? message
function Agent:go_to(goal, options) end

---Goes straight, with no route and no dodging; by default until it is blocked.
---@param direction skitter.Point
---@param options? { speed: number?, distance: number? }
function Agent:move(direction, options) end

---Steers along a curve.
---@param spline skitter.Spline
---@param options? skitter.FollowOptions
---@overload fun(self: skitter.Agent, ghost: skitter.Ghost, options?: skitter.RaceOptions)
function Agent:follow(spline, options) end

---Whether the whole curve lies on its floor, clear of walls.
---@param spline skitter.Spline
---@return boolean
function Agent:can_follow(spline) end

---Changes the speed of the move under way.
---@param speed? number default: the body's
function Agent:set_speed(speed) end

function Agent:stop() end

---Turns to a point. A move under way goes on, sideways if need be.
---@param point skitter.Point
function Agent:face(point) end

---A knock: adds a velocity that dies away.
---@param velocity skitter.Point
function Agent:push(velocity) end

---Ends its wait on a manual link. With `true` it is put at the far end, and goes on; with `false`
---it plans another way.
---@param crossed boolean
function Agent:finish_link(crossed) end

---@return skitter.MoveStatus
function Agent:move_status() end

---How much of the move is done, from 0 to 1.
---@return number
function Agent:progress() end

---@return skitter.Surface
function Agent:grounded() end

---What the game's physics should give a body whose driver is "game".
---@return skitter.Vec
function Agent:desired_velocity() end

---What is left of its route or curve, from where it stands.
---@return skitter.Path?
function Agent:path() end

---The nearest seen hostile entity, or the one that `choose_target` gives, until it is forgotten.
---@return skitter.Entity?
function Agent:target() end

---It learns where the entity is, and keeps to it until it is forgotten.
---@param entity? skitter.Entity
function Agent:set_target(entity) end

---@return boolean
function Agent:sees_target() end

---How near it is to seeing an entity, or else anything hostile, from 0 to 1.
---@param entity? skitter.Entity
---@return number
function Agent:awareness(entity) end

---Whether a sphere from its eye gets to the entity before any wall, obstacle or friend.
---@param entity skitter.Entity
---@param options? { radius: number? } default 0
---@return boolean
function Agent:can_shoot(entity, options) end

---The velocity from its eye that soonest meets the entity's middle, if that keeps its own.
---@param entity skitter.Entity
---@param options { speed: number, gravity: number? }
---@return skitter.Vec?
---@return "unreachable"? reason
function Agent:aim(entity, options) end

---All that it knows of: the freshest first, and of those the nearest.
---@return skitter.Known[]
function Agent:known() end

---@return skitter.Vec
function Agent:eye() end

---@return skitter.Vec? position of its target
---@return number? age in seconds
function Agent:last_seen() end

---@return skitter.Vec? position
---@return number? age in seconds
function Agent:last_heard() end

---Looks now, by default with its own range and cone.
---@param entity skitter.Entity
---@param options? { range: number?, fov: number? }
---@return boolean
function Agent:can_see(entity, options) end

---Its gaze follows a point or an entity. A body at rest turns with it.
---@param what skitter.Point
function Agent:watch(what) end

---Its gaze swings about its facing.
---@param sweep number degrees from side to side
---@param period number seconds there and back
function Agent:sweep_gaze(sweep, period) end

function Agent:look_ahead() end

---The innermost running name.
---@return string?
function Agent:state() end

---Whether a state or a branch of that name is running, however far out from the innermost.
---@param name string
---@return boolean
function Agent:in_state(name) end

---The reason for the last failure.
---@return string?
function Agent:failure() end

---Its last 16 changes of state, the oldest first.
---@return skitter.HistoryEntry[]
function Agent:history() end

---For a state's hook to return: no Lua runs for the state until one of these comes.
---@param ... number | "move" | "sight" | "message" seconds, and reasons to wake
---@return "running"
function Agent:sleep(...) end

---From its own stream, as `math.random`; bounds that are not whole give any number between them.
---@param low? number
---@param high? number
---@return number
function Agent:random(low, high) end

---Whether its last route ends farther from the goal than `stop_distance`, for want of a way.
---@return boolean
function Agent:falls_short() end

---Whether it is on floor too low to stand on.
---@return boolean
function Agent:crouching() end

---Whether it is on a ladder of a side view.
---@return boolean
function Agent:climbing() end

---In a side view, the platform that it is on or over, from left to right. For a crawler that is the
---outline for some way round, with `closed = true` if it is a loop.
---@return skitter.Path | { closed: boolean? } | nil
---@return "off_mesh"? reason
---@return string? message
function Agent:platform() end

---A ballistic leap at a point. A body that crawls sticks if that is on a wall or a ceiling.
---With options it gives `true`, or why it cannot, and then the move under way goes on. Without, it
---always leaps, and gives nothing.
---@param point skitter.Point
---@param options? skitter.LaunchOptions
---@return true?
---@return "unreachable"? reason
---@return string? message
function Agent:launch(point, options) end

---How it is moving in its own frame, for blend trees. It makes no garbage.
---@return number forward its speed along its facing
---@return number sideways its speed to its right, which is `facing:cross(up)`
---@return number turn_rate in degrees a second, towards its right
function Agent:gait() end

---Flies to the floor near a point, or to a wall or a ceiling if it crawls, and settles there.
---@param point skitter.Point
---@return true?
---@return "off_mesh"? reason
---@return string? message
function Agent:land(point) end

---Has a flier that has landed fly again.
function Agent:take_off() end

---Whether it is flying or swimming.
---@return boolean
function Agent:flying() end

---For the game's physics: 0 while it holds a wall or a ceiling, or else its time scale squared.
---@return number
function Agent:gravity_scale() end

---@return skitter.Vec normal of what it stands on
---@return skitter.Vec wanted of what it means to stand on next
function Agent:normals() end

---How far into a ghost it is, counting all laps; nil if it follows none.
---@return number?
function Agent:ghost_time() end
