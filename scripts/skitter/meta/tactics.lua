---@meta

---@class skitter.Spot
---@field position skitter.Vec
---@field normal skitter.Vec
---@field surface skitter.Surface
---@field score number
---@field crouch? true if the body is hidden there only when it crouches
---@field index? integer which of the query's `points` it is

---@class skitter.Preferences
---@field near? skitter.Point by route
---@field far_from? skitter.Point
---@field behind? skitter.Entity
---@field above? skitter.Point

---@class skitter.Query
---@field around? skitter.Point default: the agent that asks
---@field radius? number default 10 m
---@field spacing? number between candidates; default: an eighth of the radius
---@field surface? skitter.SurfaceChoice default "floor"
---@field points? skitter.Point[] candidates of your own
---@field hidden_from? skitter.Point
---@field visible_from? skitter.Point
---@field reachable_from? skitter.Point
---@field distance? { from: skitter.Point, min?: number, max?: number }
---@field height? number that has to be hidden; default: the body's, or its crouch
---@field ignore_claims? boolean
---@field prefer? skitter.Preferences
---@field weights? { near?: number, far_from?: number, behind?: number, above?: number } default 1
---@field score? fun(spot: skitter.Spot): number|false|nil a term of your own; false or nil rejects
---@field count? number the most that are wanted; default 1
---@field body? skitter.BodyChoice

---@alias skitter.CheapVerdict "off_mesh" | "too_near" | "too_far" | "claimed" | "rejected"
---@alias skitter.DearVerdict "unreachable" | "in_view" | "out_of_view"
---@alias skitter.Verdict "chosen" | "outscored" | skitter.CheapVerdict | skitter.DearVerdict

---@class skitter.Candidate
---@field position skitter.Vec
---@field surface skitter.Surface
---@field score number
---@field verdict skitter.Verdict

---@class skitter.Candidates
---@field [integer] skitter.Candidate
---@field rays integer how many the query cast

---@class skitter.Claim
---@field agent skitter.Agent
---@field position skitter.Vec
---@field radius number

---@class skitter.World
local World = {}

---The best places that pass every filter, best first. There may be none.
---@param query skitter.Query
---@return skitter.Spot[]
function World:query(query) end

---False inside a hook once this step's queries have used their share of work.
---@return boolean
function World:can_query() end

---In the order of their agents' ids.
---@param options? { near: skitter.Point, radius: number }
---@return skitter.Claim[]
function World:claims(options) end

---@class skitter.Entity
local Entity = {}

---The piece that it stands on or clings to.
---@return skitter.Fixture?
function Entity:piece() end

---Whether none of its body shows from there, whichever way the watcher looks.
---@param watcher skitter.Point
---@return boolean
function Entity:hidden_from(watcher) end

---@class skitter.Agent
local Agent = {}

---Keeps others' queries off a place, until its state ends or it claims another.
---@param point? skitter.Point nil gives up its claim
---@param radius? number default: three of its radii
function Agent:claim(point, radius) end

---Crouches wherever it is, until its state ends.
---@param crouches? boolean false: only where it must
function Agent:crouch(crouches) end

---For debugging: every candidate of its last query.
---@return skitter.Candidates
function Agent:last_query() end
