---@meta
-- The parameters of the stock states. Each may be a function of `me`, which is asked on entry.

---@alias skitter.Place skitter.Point | fun(me: skitter.Agent): skitter.Point?
---@alias skitter.Route skitter.Point[] | skitter.Spline
---@alias skitter.CrawlChoice skitter.Crawl | boolean | fun(me: skitter.Agent): any

---@class skitter.AmbushParams
---@field around? skitter.Place where to hide; default: where it is
---@field radius? skitter.Number how far from there; default 10 m
---@field range? skitter.Number how near the target comes, as seen from above; default 3 m
---@field speed? skitter.Number default: the body's

---@class skitter.FlankParams
---@field distance? skitter.Number from the target, at the end; default 3 m
---@field speed? skitter.Number default: the body's

---@class skitter.FlockParams
---@field with skitter.Place its leader, or where the flock gathers
---@field spacing? skitter.Number default 1.5 m
---@field speed? skitter.Number default: the body's

---@class skitter.OrbitParams
---@field around? skitter.Place default: the target
---@field radius? skitter.Number default 4 m
---@field height? skitter.Number of a flier, above what it circles; default 2 m
---@field speed? skitter.Number default: the body's

---@class skitter.FollowParams
---@field leader skitter.Entity | fun(me: skitter.Agent): skitter.Entity?
---@field offset? skitter.Place from a leader that faces +x; default: 2 m behind
---@field speed? skitter.Number default: the body's

---@class skitter.KeepDistanceParams
---@field min? skitter.Number default 5 m
---@field max? skitter.Number default: twice `min`
---@field strafe? skitter.Number | boolean seconds between sidesteps; default 2
---@field radius? skitter.Number of its shots; default 0.1 m
---@field speed? skitter.Number default: the body's

---@class skitter.SurroundParams
---@field distance? skitter.Number default 3 m
---@field speed? skitter.Number default: the body's

---@class skitter.TakeCoverParams
---@field from? skitter.Place default: the target
---@field peek? skitter.Number | boolean seconds between looks, which for true is 2; default false
---@field radius? skitter.Number how far it looks for cover; default 12 m
---@field surface? "floor" | "wall" | "ceiling" | "any" | fun(me: skitter.Agent): string
---@field speed? skitter.Number default: the body's

---@class skitter.AttackParams
---@field range? skitter.Number from feet to feet; default: 1 m between the bodies
---@field windup? skitter.Number seconds; default 0.4
---@field recover? skitter.Number seconds; default 0.6
---@field speed? skitter.Number default: the body's

---@class skitter.ChargeParams
---@field speed? skitter.Number default 8 m a second
---@field windup? skitter.Number seconds spent facing the target; default 0.25
---@field overshoot? skitter.Number how far past the aim point it runs; default 2 m

---@class skitter.ChaseParams
---@field speed? skitter.Number default: the body's
---@field within? skitter.Number default: 0.7 m between the bodies
---@field crawl? skitter.CrawlChoice

---@class skitter.CrawlParams
---@field to? skitter.Place default: the target
---@field speed? skitter.Number default: the body's
---@field within? skitter.Number how near counts as arrived
---@field crawl? skitter.CrawlChoice

---@class skitter.FleeParams
---@field from? skitter.Place default: the target, or else where it stands
---@field speed? skitter.Number default: the body's
---@field distance? skitter.Number default 10 m
---@field surface? "floor" | "wall" | "ceiling" | "any" | fun(me: skitter.Agent): string

---@class skitter.FollowGhostParams
---@field ghost skitter.Ghost | fun(me: skitter.Agent): skitter.Ghost
---@field rate? skitter.Number ghost seconds to a second; default 1
---@field start? skitter.Number a time in the ghost; default 0
---@field offset? skitter.Number to the right of the line; default 0
---@field loop? boolean | fun(me: skitter.Agent): boolean
---@field react? boolean | { width: number? } | fun(me: skitter.Agent): any
---@field rubber_band? { target: skitter.Entity, strength: number? } | fun(me: skitter.Agent): any

---@class skitter.LookAroundParams
---@field sweep? skitter.Number degrees; default 120
---@field period? skitter.Number seconds, there and back; default 4

---@class skitter.LookAtParams
---@field at? skitter.Place default: the target

---@class skitter.PatrolParams
---@field route? skitter.Route | fun(me: skitter.Agent): skitter.Route? default: four points nearby
---@field speed? skitter.Number default: the body's
---@field pause? skitter.Number seconds at each point; default 0
---@field order? "loop" | "back_and_forth" | fun(me: skitter.Agent): string

---@class skitter.RetreatOnSplineParams
---@field speed? skitter.Number default: the body's
---@field turn_radius? skitter.Number default: 1.5 m plus 0.3 of the distance to the target
---@field spacing? skitter.Number between waypoints; default 0.5 m
---@field look_after? skitter.Number the share of the curve after which sight ends it; default 0.25
---@field fov? skitter.Number for that sight; default: its own

---@class skitter.InvestigateParams
---@field at? skitter.Place default: the last thing heard, half seen or reported
---@field speed? skitter.Number default: the body's
---@field within? skitter.Number how near it goes; default 0.5 m
---@field look? skitter.Number seconds of looking about; default 3

---@class skitter.SearchParams
---@field around? skitter.Place default: the last thing seen or heard
---@field speed? skitter.Number default: the body's
---@field radius? skitter.Number default: 5 m, and 4 m more for each second since the clue
---@field duration? skitter.Number seconds; default 8

---@class skitter.WanderParams
---@field speed? skitter.Number default: the body's
---@field radius? skitter.Number default 8 m
---@field pause? skitter.Number seconds at each place; default 1
