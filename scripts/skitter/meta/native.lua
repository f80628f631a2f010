---@meta skitter.native
-- The C module. Games use the package "skitter", which is built on it.

---@class skitter.Model
---@field free fun(self: skitter.Model)

---@class skitter.Match
---@field free fun(self: skitter.Match)

---@class skitter.Native
---@field version string
---@field types table<string, any> the metatable of each type
---@field level fun(options?: skitter.LevelOptions): skitter.Level
---@field spline fun(points: { [integer]: skitter.Point, closed: boolean? }): skitter.Spline
---@field turn_spline fun(options: skitter.TurnOptions): skitter.Spline?, string?
---@field vec fun(point: any, name?: string): skitter.Vec
---@field caller fun(): string
---@field skip_frames fun(is_own: fun(source: string): boolean)
---@field unknown fun(what: string, given: string, names: string[]): string
---@field guarded fun(guard_on: boolean, body: function): boolean, any
---@field shorten_allowance fun()
---@field read_model fun(bytes: string, name: string): skitter.Model?, any
---@field add_part fun(level: skitter.Level, model: skitter.Model, ...): true?, string?
---@field tree fun(nodes: table[], think_rate: number, revision: number): userdata, number
---@field match fun(from: userdata, to: userdata): skitter.Match, table<integer, integer>
---@field revision fun(source: string): number
---@field behaviour fun(traits: table)
---@field try_traits fun(world: skitter.World, traits: table, overrides?: table)
---@field set_traits fun(world: skitter.World, traits: table, ...)
---@field world fun(world: table, options: table)
---@field update fun(world: skitter.World, dt: number): integer
---@field close fun(world: skitter.World)
---@field in_hook fun(world: skitter.World): boolean
---@field events fun(world: skitter.World): string?, integer, number, integer, skitter.Vec, any
---@field emit fun(world: skitter.World, tag: integer): integer
---@field noise fun(world: skitter.World, options: table): skitter.Agent[]
---@field spawn fun(world: skitter.World, ...): integer?, string?, string?
---@field add_target fun(world: skitter.World, options?: table): integer
---@field send fun(agent: skitter.Agent): integer
---@field node_status fun(agent: skitter.Agent, node: integer): string
---@field change_tree fun(agent: skitter.Agent, match: skitter.Match)
---@field save fun(world: skitter.World, data: table): string?, any[], string
---@field hash fun(world: skitter.World, data: table): string
---@field read_save fun(world: skitter.World, bytes: string, resolver: function): table?, string?
---@field restore fun(world: skitter.World, bytes: string): true?, string?
---@field tree_of fun(agent: skitter.Agent): userdata?
---@field add_obstacle fun(world: skitter.World, options: table): integer
---@field add_area fun(world: skitter.World, options: table): integer
---@field add_link fun(world: skitter.World, options: table): integer?, string?, string?
---@field move fun(world: skitter.World, id: integer, offset: skitter.Point)
---@field remove fun(world: skitter.World, id: integer)
---@field fixtures fun(world: skitter.World): table[]
---@field prepare fun(world: skitter.World, body?: skitter.BodyChoice, progress?: function): ...
---@field crawl fun(options: table)
---@field draw fun(world: skitter.World, request: table, buffer?: userdata): integer
---@field draw_buffer fun(count: integer): userdata
---@field draw_revision fun(world: skitter.World, agent?: skitter.Agent): string
local native = {}

return native
