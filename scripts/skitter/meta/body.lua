---@meta
-- Lengths are in game units. Defaults are given in metres, and scaled.

---@class skitter.Body
---@field radius? number default 0.4 m
---@field height? number default 1.8 m
---@field speed? number default 3 m a second
---@field acceleration? number default 20 m a second squared
---@field turn_rate? number default 360 degrees a second
---@field climb? number the highest step; default 0.5 m
---@field slope? number the steepest floor; default 50 degrees
---@field driver? "skitter" | "fixed" | "game" who moves it; default "skitter"
---@field jump? skitter.Jump | false
---@field drop? number | false the deepest ledge that it steps off
---@field crouch? number | false its crouched height
---@field crawl? boolean | skitter.Crawler
---@field fly? boolean | skitter.Flier
---@field swim? boolean | "only"
---@field links? string[] | false the kinds of link by hand that it uses, such as "ladder"
---@field costs? table<string, number | false> | false by terrain or area; false bars it
---@field falls? boolean whether a push can knock it into a pit or over a ledge
---@field legs? skitter.Legs | boolean for show; see `agent:feet`
---@field segments? skitter.Segments | false for show; see `agent:segments`

---@class skitter.Flier
---@field min_height? number of its feet above the ground; default 0
---@field max_height? number default: no limit
---@field min_speed? number above 0, it cannot hover and circles instead; default 0

---@class skitter.Crawler
---@field avoid? string | string[] layers that it may not crawl on
---@field pull? number how fast it is drawn to its surface; default 1 m a second
---@field grip? number the slowest push that knocks it off; default 4 m a second
---@field launch_delay? number seconds between landing and a route's next launch; default 0.75

---How a body that crawls uses walls and ceilings on one trip.
---@class skitter.Crawl
---@field mode? "surface" | "lift" default "surface"
---@field floor? number in surface mode, a cost; default 1
---@field wall? number likewise
---@field ceiling? number likewise
---@field chance? number in lift mode, the share of paths that leave the floor; default 0.1
---@field allowance? number how far a ray's length may differ from the first; default 0.25
---@field reach? number default 6 m
---@field spacing? number default 1 m

---What `agent:body()` gives. An ability that it lacks is false.
---@class skitter.WholeBody: skitter.Body
---@field radius number
---@field height number
---@field speed number
---@field acceleration number
---@field turn_rate number
---@field climb number
---@field slope number
---@field driver "skitter" | "fixed" | "game"

---@class skitter.Sight
---@field range? number default 15 m
---@field keep_range? number for what is already seen; default: `range` and a fifth
---@field fov? number the full cone; default 90 degrees
---@field neck? number degrees that the gaze turns to either side of the facing; default 90
---@field eye_height? number default: nine tenths of the body's height
---@field awareness? number | { near: number, far: number } seconds in view before something is seen
---@field peripheral? { fov: number?, range: number? } | false a wide, slow cone; default none
---@field layers? string | string[] the geometry that blocks sight; default: all

---@class skitter.Senses
---@field sight? skitter.Sight | false
---@field hearing? { range: number? } | false default 30 m
---@field forget? number seconds unseen before a target is dropped; default 5

---What an agent last learnt of an entity.
---@class skitter.Known
---@field entity skitter.Entity
---@field attitude skitter.Attitude
---@field position skitter.Vec
---@field velocity skitter.Vec
---@field age number seconds since those were so
---@field visible boolean
---@field sense "sight" | "hearing" | "report"

---@alias skitter.Attitude "hostile" | "neutral" | "friendly"

---What `agent:senses()` gives. A sense that is off has a range of 0.
---@class skitter.WholeSenses
---@field sight { range: number, fov: number, awareness: number | table, peripheral: table? }
---@field hearing { range: number }
---@field forget number

---@class skitter.Jump
---@field height? number of the highest ledge
---@field distance? number of the widest level gap, edge to edge
---@field sprint_distance? number the same, with a run-up
---@field air_control? boolean whether it steers in the air, in a side view
---@field windup? number seconds for which it stands before a jump or a launch; default 0
