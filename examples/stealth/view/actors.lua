-- The people, their lamps, their noises and the gem.
local skitter = require "skitter"

local actors = {}

local graphics = love.graphics
local RAYS, NOISE_SECONDS = 64, 0.7
local CALM, WARY, ALARMED = { 1, 0.86, 0.55 }, { 1, 0.6, 0.2 }, { 1, 0.25, 0.22 }
local SIGNS = { chase = "!", remember = "!", investigate = "?", search = "?", dazed = "* *" }

local fan = graphics.newMesh(RAYS + 2, "fan", "stream")

---The light reaches exactly as far as the agent can see: over water, and up to walls.
---@param agent skitter.Agent
local function draw_lamp(agent)
  local sight, eye, gaze = agent:senses().sight, agent:eye(), agent:gaze()
  local colour = agent:sees_target() and ALARMED or SIGNS[agent:state()] and WARY or CALM
  local red, green, blue = colour[1], colour[2], colour[3]
  local way = gaze:flat({ 0, 0, 1 }):normalized()
  local across = skitter.vec(-way.y, way.x, 0)
  fan:setVertex(1, eye.x, eye.y, 0, 0, red, green, blue, 0.6)
  for ray = 0, RAYS do
    local turn = math.rad(sight.fov) * (ray / RAYS - 0.5)
    local far = eye + (way * math.cos(turn) + across * math.sin(turn)) * sight.range
    local hit = agent.world:raycast(eye, far)
    local tip = hit and hit.position or far
    local strength = 0.6 - 0.53 * eye:distance(tip) / sight.range
    fan:setVertex(ray + 2, tip.x, tip.y, 0, 0, red, green, blue, strength)
  end
  graphics.setColor(1, 1, 1)
  graphics.draw(fan)
end

---@param heist stealth.Heist
function actors.draw_lights(heist)
  graphics.setBlendMode "add"
  for _, agent in ipairs(heist.room.world:agents()) do
    if agent:state() ~= "dazed" then
      draw_lamp(agent)
    end
  end
  for _, noise in ipairs(heist.noises) do
    local spread = math.min((heist.time - noise.time) / NOISE_SECONDS, 1)
    graphics.setColor(0.5, 0.8, 1, 0.5 * (1 - spread))
    graphics.circle("line", noise.position.x, noise.position.y, noise.radius * math.sqrt(spread))
  end
  graphics.setBlendMode "alpha"
end

---@param entity skitter.Entity
---@param angle number
---@param coat number[]
---@param hat number[]
local function draw_person(entity, angle, coat, hat)
  local x, y = entity:xyz()
  local radius = entity:radius()
  local stride = math.sin(entity.world:time() * 12) * math.min(entity:velocity():length() / 10, 6)
  graphics.setColor(0, 0, 0, 0.35)
  graphics.circle("fill", x + 2, y + 3, radius)
  graphics.push()
  graphics.translate(x, y)
  graphics.rotate(angle)
  graphics.setColor(0.92, 0.76, 0.62)
  graphics.circle("fill", 3 + stride, radius - 2, 3)
  graphics.circle("fill", 3 - stride, 2 - radius, 3)
  graphics.setColor(coat)
  graphics.ellipse("fill", 0, 0, 0.7 * radius, radius)
  graphics.setColor(hat)
  graphics.circle("fill", 1, 0, 0.52 * radius)
  graphics.ellipse("fill", 0.5 * radius, 0, 0.35 * radius, 0.4 * radius)
  graphics.pop()
end

---@param x number
---@param y number
---@param size number
local function draw_gem(x, y, size)
  for ring = 1, 6 do
    graphics.setColor(1, 0.4, 0.8, 0.05)
    graphics.circle("fill", x, y, size * (1 + 0.45 * ring))
  end
  graphics.setColor(1, 0.35, 0.72)
  graphics.polygon("fill", x, y - size, x + 0.8 * size, y, x, y + size, x - 0.8 * size, y)
  graphics.setColor(1, 0.8, 0.93)
  graphics.polygon("fill", x, y - size, x, y, x - 0.8 * size, y)
end

local thief_angle = 0

---@param heist stealth.Heist
function actors.draw(heist)
  for _, agent in ipairs(heist.room.world:agents()) do
    draw_person(agent, agent:angle(), { 0.82, 0.3, 0.26 }, { 0.98, 0.84, 0.45 })
    local x, y = agent:xyz()
    graphics.setColor(1, 0.95, 0.8)
    graphics.printf(SIGNS[agent:state()] or "", x - 20, y - 34, 40, "center")
  end

  local way = heist.wanted:normalized()
  if way:length() > 0 then
    thief_angle = math.acos(way.x) * (way.y < 0 and -1 or 1)
  end
  local light = 0.4 + 0.6 * select(2, heist.thief:visibility())
  local coat, face = { 0.25 * light, 0.75 * light, 0.8 * light }, { 0.85 * light, light, light }
  draw_person(heist.thief, thief_angle, coat, face)
  local stone = heist.stone
  if stone then
    local share = (heist.time - stone.thrown) / (stone.lands - stone.thrown)
    local x, y = (stone.from + (stone.to - stone.from) * share):xy()
    graphics.setColor(0.8, 0.8, 0.85)
    graphics.circle("fill", x, y - 80 * share * (1 - share), 3)
  end
  local bob = 2 * math.sin(3 * heist.time)
  local gem = heist.room.spots.gem
  if heist.has_gem then
    draw_gem(heist.thief:position().x, heist.thief:position().y + bob - 22, 6)
  elseif gem then
    draw_gem(gem.position.x, gem.position.y + bob, 11)
  end
end

return actors
