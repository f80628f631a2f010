-- A crawler, whose feet stay where they were put on the level until it has to step again. Its `up`
-- and `facing` turn its body; rays find the footholds.
local graphics = love.graphics

local BODY, LEGS, FAR_LEGS = { 0.72, 0.42, 1 }, { 0.8, 0.62, 1 }, { 0.45, 0.32, 0.68 }
local MARKS, EYES, ALARMED = { 0.25, 0.1, 0.42 }, { 1, 0.95, 0.6 }, { 1, 0.3, 0.3 }

-- In radii: where each foot rests along the body, and a stride.
local STANCE, STRIDE = { -2.7, -2.1, -1.4, -0.8, 0.8, 1.4, 2.1, 2.7 }, 0.7
local STEP_SECONDS = 0.09

---@alias platformer.Foot { from: skitter.Vec, to: skitter.Vec, lifted: number }

---@type table<skitter.Agent, platformer.Foot[]>
local all_feet = setmetatable({}, { __mode = "k" })

---Looks down and outwards, and then back under the body, which finds the far side of a corner.
---@param agent skitter.Agent
---@param centre skitter.Vec
---@param reach number along its facing
---@return skitter.Vec?
local function foothold(agent, centre, reach)
  local down, ahead = agent:up() * (-1.1 * agent:radius()), agent:facing() * reach
  local tip = centre + ahead + down
  local hit = agent.world:raycast(centre, tip) or agent.world:raycast(tip, centre + down * 2)
  return hit and hit.position
end

---@param agent skitter.Agent
---@param foot platformer.Foot
---@param centre skitter.Vec
---@param index integer
---@param now number
---@return skitter.Vec
local function place_foot(agent, foot, centre, index, now)
  local radius = agent:radius()
  local lead = agent:velocity():length() > 1 and STRIDE / 3 or 0
  local hold = agent:grounded() ~= "air"
    and foothold(agent, centre, (STANCE[index] + lead) * radius)
  if not hold then
    local flail = agent:up() * (radius * (0.4 * math.sin(25 * now + 2 * index) - 0.8))
    foot.to, foot.lifted = centre + agent:facing() * (STANCE[index] * radius) + flail, -1
  elseif hold:distance(foot.to) > STRIDE * radius * (1 + index % 3 / 5) then
    foot.from, foot.to, foot.lifted = foot.to, hold, now
  end
  local share = math.min((now - foot.lifted) / STEP_SECONDS, 1)
  return foot.to
    + (foot.from - foot.to) * (1 - share)
    + agent:up() * (2 * radius * share * (1 - share))
end

---The knee bends away from the surface.
---@param hip skitter.Vec
---@param foot skitter.Vec
---@param up skitter.Vec
---@param bone number
local function draw_leg(hip, foot, up, bone)
  local span = foot - hip
  local aside = span:cross({ 0, 0, 1 }):normalized()
  local bend = math.sqrt(math.max(bone * bone - span:dot(span) / 4, 0))
  local knee = hip + span / 2 + aside * (aside:dot(up) < 0 and -bend or bend)
  graphics.setLineWidth(2.2)
  graphics.line(hip.x, hip.y, knee.x, knee.y)
  graphics.circle("fill", knee.x, knee.y, 1.5)
  graphics.setLineWidth(1.4)
  graphics.line(knee.x, knee.y, foot.x, foot.y)
end

---@param agent skitter.Agent
---@param centre skitter.Vec
local function draw_body(agent, centre)
  local facing, up = agent:facing(), agent:up()
  graphics.translate(centre.x, centre.y)
  graphics.rotate(agent:angle())
  local size = 0.8 * agent:radius()
  graphics.scale(size, facing:cross(up).z < 0 and size or -size)
  graphics.setColor(BODY)
  graphics.ellipse("fill", -0.85, -0.25, 1.05, 0.8, 24)
  graphics.ellipse("fill", 0.5, 0, 0.7, 0.55, 24)
  graphics.setColor(MARKS)
  for x = -1.4, -0.4, 0.45 do
    graphics.polygon("fill", x - 0.15, -0.85, x + 0.15, -0.85, x, -0.1)
  end
  graphics.setColor(agent:target() and ALARMED or EYES)
  graphics.circle("fill", 0.9, -0.1, 0.2, 12)
  graphics.circle("fill", 0.5, -0.2, 0.15, 12)
end

---@param agent skitter.Agent
---@param now number
return function(agent, now)
  local radius, up = agent:radius(), agent:up()
  local centre = up * radius + { agent:xyz() }
  local feet, thread = all_feet[agent] or {}, agent.memory.thread
  all_feet[agent] = feet
  graphics.push "all"
  if thread then
    graphics.setColor(1, 1, 1, 0.5)
    graphics.line(thread.x, thread.y, centre.x, centre.y)
  end
  for first = 1, 2 do
    graphics.setColor(first == 1 and FAR_LEGS or LEGS)
    for i = first, #STANCE, 2 do
      feet[i] = feet[i] or { from = centre, to = centre, lifted = -1 }
      local hip = centre + agent:facing() * (radius * (STANCE[i] / 8))
      local bone = radius * (0.55 + 0.45 * math.abs(STANCE[i]))
      draw_leg(hip, place_foot(agent, feet[i], centre, i, now), up, bone)
    end
  end
  draw_body(agent, centre)
  graphics.pop()
end
