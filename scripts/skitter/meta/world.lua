---@meta

---@alias skitter.Surface "air" | "floor" | "wall" | "ceiling" | "water"

---@alias skitter.Move "walk"|"crouch"|"jump"|"sprint_jump"|"drop"|"crawl"|"launch"|"climb"
---| "fly"
---| "swim"
---@alias skitter.SurfaceChoice "floor" | "wall" | "ceiling" | "any" | string[]

---A body, or an agent to take one from. By default: that of the agent whom the question starts
---from, or whose hook is running, or else the default body.
---@alias skitter.BodyChoice skitter.Body | skitter.Agent

---@class skitter.Waypoint
---@field position skitter.Vec
---@field normal skitter.Vec
---@field surface skitter.Surface
---@field velocity? skitter.Vec at take-off, for a move through the air
---@field move skitter.Move how it is reached from the one before
---@field duration number of that move, in seconds
---@field link? skitter.Fixture the link by hand by which it is reached

---Waypoints, the start first.
---@class skitter.Path
---@field [integer] skitter.Waypoint
---@field length number
---@field partial? true if it ends short of the goal, as near as it can
---@field on_spline? boolean from `agent:path()`: whether it follows a spline

---The corners of a convex piece of floor.
---@class skitter.Polygon
---@field [integer] skitter.Vec
---@field island integer polygons with the same number can be walked between
---@field cluster integer
---@field crouch boolean whether the body must crouch on it
---@field cost number by the areas that it lies in
---@field walls boolean[] whether the edge from each corner to the next has no neighbour

---@class skitter.PathOptions
---@field body? skitter.BodyChoice
---@field crawl? skitter.Crawl | boolean
---@field closest? boolean
---@field avoid_view? skitter.Entity whose view it keeps out of

---@class skitter.RandomPointOptions
---@field body? skitter.BodyChoice
---@field near? skitter.Point
---@field radius? number
---@field surface? skitter.SurfaceChoice

---@class skitter.RayHit
---@field position skitter.Vec
---@field normal skitter.Vec
---@field distance number how far the ray, or the sphere's centre, has gone
---@field entity? skitter.Entity

---@class skitter.World
---@field level? skitter.Level
---@field gravity skitter.Vec
---@field rate number steps a second
---@field units_per_metre number
---@field up "y" | "z" | "-y"
---@field view? "top" | "side" of a 2D level
local World = {}

---@return number seconds
---@return integer steps
function World:time() end

---In id order.
---@return skitter.Agent[]
function World:agents() end

---For drawing a crowd: fills `array` with id, x, y, z and a quaternion's x, y, z, w for each agent,
---in id order and smoothed between steps. Makes no garbage once the array has grown.
---@param array number[]
---@return integer agents
function World:poses(array) end

---How many events were lost because nobody took them.
---@return integer
function World:dropped_events() end

---A whole path; or with `closest`, one that ends as near as it can.
---@param from skitter.Point
---@param to skitter.Point
---@param options? skitter.PathOptions
---@return skitter.Path?
---@return ("off_mesh" | "unreachable")? reason
---@return string? message
function World:find_path(from, to, options) end

---The closest place to stand. For an agent, it prefers that agent's side of a pit.
---@param point skitter.Point
---@param options? { body: skitter.BodyChoice?, within: number?, surface: skitter.SurfaceChoice? }
---@return skitter.Vec?
---@return "off_mesh"? reason
---@return string? message
function World:nearest(point, options) end

---A place to stand, drawn evenly; with `near`, one that can be reached from there.
---@param options? skitter.RandomPointOptions
---@return skitter.Vec?
---@return "off_mesh"? reason
---@return string? message
function World:random_point(options) end

---The first geometry between two points.
---@param from skitter.Point
---@param to skitter.Point
---@param options? { layers: (string | string[])?, radius: number?, entities: boolean? }
---@return skitter.RayHit?
function World:raycast(from, to, options) end

---The closest point of the level, its obstacles and its pieces. The normal leads out of the solid.
---@param point skitter.Point
---@param options? { within: number?, layers: (string | string[])? } by default, no limits
---@return { position: skitter.Vec, normal: skitter.Vec, distance: number }?
function World:closest_surface(point, options) end

---The surface within `distance` (0.3 m) of a point, preferring one that lies against `normal` (up).
---@param point skitter.Point
---@param options? { normal: skitter.Point?, distance: number? }
---@return skitter.Surface
---@return skitter.Vec normal
function World:ground(point, options) end

---Changes the tile at a point of a 2D level, for sight at once and for routes by the next step.
---@param point skitter.Point
---@param kind "wall" | "pit" | "floor" | "one_way" | "ladder" | string or a terrain
---@return true?
---@return "off_mesh"? reason for a point outside the map
---@return string? message
function World:set_tile(point, kind) end

---What is at a point of a 2D level now, as `set_tile` names it.
---@param point skitter.Point
---@return string? kind
---@return "off_mesh"? reason
---@return string? message
function World:tile(point) end

---The floor that a body can walk on, for drawing.
---@param body? skitter.BodyChoice
---@return skitter.Polygon[]
function World:polygons(body) end

---A body that takes off some share of the way along `from` lands the same share along `to`.
---@class skitter.Link
---@field from skitter.Vec[] the two ends of a stretch of edge
---@field to skitter.Vec[]
---@field move skitter.Move
---@field rise number of the arc's middle above the straight line
---@field link? skitter.Fixture for a link by hand

---The links that a body can use, found and by hand.
---@param body? skitter.BodyChoice
---@return skitter.Link[]
function World:links(body) end

---Says how one team regards another, and not the reverse. Different teams start hostile.
---@param team string
---@param other string
---@param attitude skitter.Attitude
function World:set_attitude(team, other, attitude) end

---@param team string
---@param other string
---@return skitter.Attitude
function World:attitude(team, other) end
