-- Draws the agents and the player, with their shadows, and ripples for hits and noises.
local Batch = require "playground.render.batch"
local Limbs = require "playground.render.limbs"
local Shape = require "playground.render.shape"
local models = require "playground.render.models"
local shaders = require "playground.render.shaders"
local vec = require "skitter.vec"

---How one entity is drawn, and what is remembered of it from frame to frame.
---@class playground.Look: playground.Pose
---@field model playground.Model
---@field colour number[]
---@field standing number its `height` when it is not crouched
---@field is_ghost? boolean
---@field is_fixed? boolean whether it is drawn along its gaze
---@field can_crouch? boolean
---@field has_limbs? boolean whether its body has legs or segments
---@field has_legs? boolean
---@field reloads? integer of the scripts when its body was read

---@class playground.Actors
---@field session playground.Session
---@field looks table<skitter.Entity, playground.Look>
---@field player playground.Look
---@field poses number[]
---@field count integer of the agents
---@field time number of the last frame
local Actors = {}
Actors.__index = Actors

local BLACK, GHOST, HURT = { 0.02, 0.03, 0.06 }, { 0.55, 0.95, 1 }, { 1, 0.3, 0.25 }
local RIPPLES = {
  hit = { seconds = 0.45, radius = 1.8, colour = HURT },
  noise = { seconds = 0.9, radius = 12, colour = { 1, 0.92, 0.7 } },
}

-- With more agents than this, hidden ones do not show through walls and shadows skip a raycast.
local CROWD = 100

---@type table<any, playground.Batch>
local solids, extras = {}, {}

---@type playground.Limbs
local limbs

---@param look playground.Look
---@return playground.Batch
local function batch_of(look)
  local model = look.has_legs and models.legless(look.model) or look.model
  solids[model] = solids[model] or Batch.new(models.shape(model))
  return solids[model]
end

local function make_extras()
  local disc, ring = Shape.new(), Shape.new()
  disc:face { vec(-1, 0.04, -1), vec(-1, 0.04, 1), vec(1, 0.04, 1), vec(1, 0.04, -1) }
  ring:paint({ 1, 1, 1, tinted = true }):ring({ 0, 0.06, 0 }, 0.9, 1)
  extras.shadows, extras.rings = Batch.new(disc), Batch.new(ring)
  extras.ghosts = Batch.new(models.shape(models.named "car"))
  limbs = Limbs.new(solids)
end

---@param model playground.Model
---@param colour number[]
---@return playground.Look
local function new_look(model, colour)
  local look = { 0, 0, 0, 0, 0, 0, 1, model = model, colour = colour, phase = 0, stride = 0 }
  look.width, look.height, look.standing = 1, 1, 1
  return look
end

---@param session playground.Session
---@return playground.Actors
function Actors.new(session)
  if not extras.rings then
    make_extras()
  end
  local self =
    { session = session, looks = setmetatable({}, { __mode = "k" }), poses = {}, time = 0 }
  self.player = new_look(models.named(session.player.model), models.named("player").colours[1])
  session.player:pose(self.player)
  return setmetatable(self, Actors)
end

---@param agent skitter.Agent
---@return playground.Look
function Actors:look_of(agent)
  local look, session = self.looks[agent], self.session
  if not look or look.reloads ~= session.reloads then
    local body, unit = agent:body(), session.axes.unit
    local model = models.choose(agent.user == "ghost" and "car" or agent.user, body)
    look = new_look(model, model.colours[agent.id % #model.colours + 1])
    look.width, look.standing = body.radius / unit / model.radius, body.height / unit / model.height
    look.is_ghost, look.can_crouch = agent.user == "ghost", body.crouch ~= false
    look.is_fixed = body.driver == "fixed" and model == models.named "sentry"
    look.has_legs, look.has_limbs = body.legs ~= false, (body.legs or body.segments) ~= false
    look.reloads, look.phase, self.looks[agent] = session.reloads, agent.id, look
  end
  return look
end

---Its legs keep pace with how far it has gone.
---@param look playground.Look
---@param moved number metres
---@param dt number of game time; negative in a rewind
local function stride(look, moved, dt)
  if dt ~= 0 then
    local pace = look.model.pace * look.width
    look.phase = (look.phase + 2 * math.pi * moved / pace) % (2 * math.pi)
    local wanted = pace < math.huge and math.min(1, moved / math.abs(dt) / 3) or 0
    look.stride = wanted + (look.stride - wanted) * math.exp(-12 * math.abs(dt))
  end
end

local flat = { 0, 0, 0, 0, 0, 0, 1, width = 1, height = 1 }

---A shadow on what it stands on; or in the air, on the floor below.
---@param look playground.Look
---@param is_airborne boolean
---@param strength? number default 1
function Actors:add_shadow(look, is_airborne, strength)
  for i = 1, 7 do
    flat[i] = look[i]
  end
  flat.width = 2 * look.model.radius * look.width
  if is_airborne then
    local session = self.session
    local drop =
      session.axes:probe(session.world, vec(look[1], look[2] + 0.2, look[3]), vec(0, -12, 0))
    if not drop then
      return
    end
    flat[2], flat[4], flat[5], flat[6], flat[7] = look[2] + 0.2 - drop, 0, 0, 0, 1
  end
  extras.shadows:add(flat, BLACK, 0.55 * (strength or 1))
end

---@param agent skitter.Agent
---@param look playground.Look
function Actors:add_agent(agent, look)
  local world, axes = self.session.world, self.session.axes
  local is_airborne = world.level ~= nil and self.count <= CROWD and agent:grounded() == "air"
  -- In a corner a crawler is on neither face, and its shadow would hang between them.
  local may_lean = look.has_limbs and not is_airborne
  self:add_shadow(look, is_airborne, may_lean and agent:up():dot((agent:normals())) ^ 16 or 1)
  if look.has_limbs then
    local position, turn = agent:body_pose()
    look[1], look[2], look[3] = axes:xyz(position:unpack())
    look[4], look[5], look[6], look[7] = axes:rotation(turn.x, turn.y, turn.z, turn.w)
    look.stride = 0
    limbs:add(agent, look, axes)
  end
  batch_of(look):add(look, look.colour, agent:sees_target() and 1 or 0)
end

---@param dt number of game time
function Actors:gather_agents(dt)
  local world, axes, poses = self.session.world, self.session.axes, self.poses
  self.count = world:poses(poses)
  for at = 0, 8 * self.count - 1, 8 do
    local agent = world:entity(poses[at + 1]) --[[@as skitter.Agent]]
    local look, x, y, z = self:look_of(agent), axes:xyz(poses[at + 2], poses[at + 3], poses[at + 4])
    stride(look, math.sqrt((x - look[1]) ^ 2 + (y - look[2]) ^ 2 + (z - look[3]) ^ 2), dt)
    look[1], look[2], look[3] = x, y, z
    look[4], look[5], look[6], look[7] = axes:rotation(unpack(poses, at + 5, at + 8))
    if look.is_fixed then
      local gaze = axes:point(agent:gaze())
      Batch.turn(look, gaze.x, gaze.z)
    end
    look.height = look.standing * (look.can_crouch and agent:crouching() and 0.55 or 1)
    if look.is_ghost then
      extras.ghosts:add(look, GHOST, 0.5)
    else
      self:add_agent(agent, look)
    end
  end
end

---@param time number
---@return boolean is_hurt whether the player has just been hit
function Actors:gather_ripples(time)
  local is_hurt = false
  for _, ripple in ipairs(self.session.ripples) do
    local style = RIPPLES[ripple.kind]
    local share = (time - ripple.time) / style.seconds
    if share >= 0 and share < 1 then
      flat[1], flat[2], flat[3] = ripple.position:unpack()
      flat[4], flat[5], flat[6], flat[7] = 0, 0, 0, 1
      flat.width = style.radius * (1 - 0.8 * (1 - share) ^ 2)
      extras.rings:add(flat, style.colour, 0.9 * (1 - share))
      is_hurt = is_hurt or (ripple.kind == "hit" and share < 0.3)
    end
  end
  return is_hurt
end

---Works out this frame's poses.
function Actors:update()
  local session, look = self.session, self.player
  local time = session.world:time()
  local dt = time - self.time
  self.time = time
  for _, batches in ipairs { solids, extras } do
    for _, batch in pairs(batches) do
      batch:clear()
    end
  end
  self:gather_agents(dt)
  local is_hurt = self:gather_ripples(time)
  if session.player.entity:alive() then
    local before = vec(look[1], look[2], look[3])
    session.player:pose(look)
    stride(look, before:distance { look[1], look[2], look[3] }, dt)
    batch_of(look):add(look, is_hurt and HURT or look.colour, 0)
    self:add_shadow(look, session.world.level ~= nil)
  end
end

---@param view table<string, any> the values that all shaders share
function Actors:draw(view)
  local graphics = love.graphics
  local function draw_solids(shader)
    shaders.use(shader, view)
    for _, batch in pairs(solids) do
      batch:draw()
    end
  end
  graphics.setDepthMode("lequal", false)
  shaders.use("blob", view)
  extras.shadows:draw()
  if self.count <= CROWD then
    graphics.setDepthMode("greater", false)
    draw_solids "silhouette"
  end
  graphics.setDepthMode("lequal", true)
  draw_solids "model"
  graphics.setDepthMode("lequal", false)
  shaders.use("glow", view)
  extras.rings:draw()
  extras.ghosts:draw()
end

return Actors
