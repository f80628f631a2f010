-- The models. Each faces +x and stands on the origin; its eyes glow, and redden with alarm.
local Shape = require "playground.render.shape"

---@class playground.Model
---@field radius number as modelled; it is scaled to the body
---@field height number
---@field pace number metres from one left step to the next
---@field colours number[][] taken in turn, by id
---@field is_legless? boolean
---@field legless? playground.Model
---@field build fun(shape: playground.Shape)

local COAT, SHADED = { 1, 1, 1, tinted = true }, { 0.62, 0.62, 0.68, tinted = true }
local DARK, STEEL, BONE = { 0.16, 0.17, 0.23 }, { 0.74, 0.78, 0.84 }, { 0.95, 0.91, 0.8 }
local GOLD, EYE = { 0.98, 0.74, 0.28 }, { 1, 0.95, 0.75, glow = 1 }
local SIDES = { -1, 1 }

---@param shape playground.Shape
---@param hip number its height
---@param paint playground.Paint
local function legs(shape, hip, paint)
  if shape.is_legless then
    return
  end
  for _, side in ipairs(SIDES) do
    local z, swing = 0.14 * side, 0.36 * side
    shape:paint(paint):tube({ 0, hip, z }, { 0, 0.08, z }, { 0.11, 0.07 }, { swing = swing })
    shape:paint(DARK, swing):ball({ 0.06, 0.08, z }, { 0.17, 0.09, 0.1 }, 4)
  end
end

---@param shape playground.Shape
---@param centre number[] of the right one
---@param radius number
---@param bands? integer
local function eyes(shape, centre, radius, bands)
  for _, side in ipairs(SIDES) do
    shape:paint(EYE):ball({ centre[1], centre[2], centre[3] * side }, { radius }, bands or 4)
  end
end

---@param shape playground.Shape
---@param pairs_of_legs integer
---@param size { reach: number, knee: number, hip: number, thickness: number }
local function insect_legs(shape, pairs_of_legs, size)
  if shape.is_legless then
    return
  end
  local reach, thick = size.reach, size.thickness
  for i = 1, pairs_of_legs do
    local angle = math.rad(30 + 120 * (i - 1) / (pairs_of_legs - 1))
    for _, side in ipairs(SIDES) do
      local x, z = reach * math.cos(angle), reach * math.sin(angle) * side
      local swing, knee = 0.22 * reach * side * (-1) ^ i, { 0.6 * x, size.knee, 0.6 * z }
      shape
        :paint(SHADED)
        :tube({ 0, size.hip, 0 }, knee, { thick }, { sides = 4, swing = swing / 2 })
      shape:paint(COAT, swing / 2):tube(knee, { x, 0, z }, { thick, 0.01 }, { swing = swing })
    end
  end
end

---@type table<string, playground.Model>
local models = {}

models.player = {
  radius = 0.4,
  height = 1.8,
  pace = 2.6,
  colours = { { 0.2, 0.78, 0.86 } },
  build = function(shape)
    legs(shape, 0.7, DARK)
    shape:paint(COAT):tube({ 0, 0.55, 0 }, { 0, 1.3, 0 }, { 0.38, 0.19 }, { sides = 9 })
    shape:ball({ 0, 1.5, 0 }, { 0.28 })
    shape:tube({ -0.1, 1.6, 0 }, { -0.5, 1.78, 0 }, { 0.18, 0.01 })
    shape:paint({ 1, 0.85, 0.7 }):ball({ 0.11, 1.48, 0 }, { 0.2 })
    shape:paint(BONE):ball({ 0, 1.25, 0 }, { 0.27, 0.09, 0.27 })
    shape:tube({ -0.2, 1.25, 0.08 }, { -0.62, 1.1, 0.14 }, { 0.07, 0.04 }, { swing = 0.1 })
    shape:paint({ 0.6, 0.4, 0.25 }):ball({ -0.28, 0.95, 0 }, { 0.16, 0.22, 0.2 })
    for _, side in ipairs(SIDES) do
      local hand = { 0.04, 0.75, 0.42 * side }
      shape:paint(DARK):ball({ 0.29, 1.52, 0.08 * side }, { 0.035 }, 3)
      shape:paint(SHADED):tube({ 0, 1.18, 0.22 * side }, hand, { 0.08 }, { swing = -0.3 * side })
    end
  end,
}

models.ghoul = {
  radius = 0.4,
  height = 1.8,
  pace = 2.8,
  colours = { { 0.58, 0.8, 0.36 } },
  build = function(shape)
    legs(shape, 0.75, SHADED)
    shape:paint({ 0.36, 0.25, 0.36 }):tube({ 0, 0.5, 0 }, { 0, 0.9, 0 }, { 0.32, 0.24 })
    shape:paint(COAT):ball({ 0.04, 1.2, 0 }, { 0.4, 0.45, 0.42 })
    shape:ball({ 0.44, 1.48, 0 }, { 0.28, 0.24, 0.25 })
    shape:paint(DARK):ball({ 0.56, 1.36, 0 }, { 0.15, 0.08, 0.17 }, 4)
    eyes(shape, { 0.66, 1.54, 0.11 }, 0.065)
    for i = 0, 2 do
      local x, y = 0.05 - 0.17 * i, 1.58 - 0.06 * i * i
      shape
        :paint(BONE)
        :tube({ x, y, 0 }, { x - 0.1 - 0.08 * i, y + 0.3 - 0.07 * i, 0 }, { 0.08, 0 })
    end
    for _, side in ipairs(SIDES) do
      local elbow, hand = { 0.12, 0.95, 0.58 * side }, { 0.5, 0.62, 0.5 * side }
      local swing = -0.16 * side
      shape:paint(COAT):tube({ 0.14, 1.42, 0.34 * side }, elbow, { 0.13, 0.08 }, { swing = swing })
      shape:paint(COAT, swing):tube(elbow, hand, { 0.08, 0.12 }, { swing = 2 * swing })
      shape:paint(BONE, 2 * swing):tube(hand, { 0.74, 0.38, 0.46 * side }, { 0.1, 0 })
      shape:paint(BONE):tube({ 0.4, 1.62, 0.16 * side }, { 0.5, 1.95, 0.36 * side }, { 0.07, 0 })
    end
  end,
}

models.guard = {
  radius = 0.4,
  height = 1.8,
  pace = 2,
  colours = { { 0.85, 0.27, 0.25 } },
  build = function(shape)
    legs(shape, 0.7, DARK)
    shape:paint(COAT):tube({ 0, 0.5, 0 }, { 0, 1, 0 }, { 0.36, 0.27 }, { sides = 8 })
    shape:paint(STEEL):ball({ 0, 1.12, 0 }, { 0.3, 0.3, 0.33 })
    shape:tube({ 0, 1.35, 0 }, { 0, 1.66, 0 }, { 0.23 }, { sides = 8 })
    shape:ball({ 0, 1.66, 0 }, { 0.22, 0.16, 0.22 })
    shape:paint(EYE):box({ 0.12, 1.52, -0.15 }, { 0.24, 1.59, 0.15 })
    shape:paint(COAT):ball({ -0.08, 1.86, 0 }, { 0.27, 0.15, 0.06 })
    for _, side in ipairs(SIDES) do
      shape:paint(STEEL):ball({ 0, 1.28, 0.35 * side }, { 0.16 }, 4)
      shape:paint(SHADED):tube({ 0, 1.2, 0.38 * side }, { 0.2, 0.9, 0.45 * side }, { 0.08 })
    end
    shape:paint({ 0.5, 0.35, 0.22 }, 0.08):tube({ 0.2, 0.15, 0.48 }, { 0.3, 2, 0.48 }, { 0.035 })
    shape:paint(STEEL, 0.08):tube({ 0.3, 2, 0.48 }, { 0.32, 2.4, 0.48 }, { 0.09, 0 })
    shape:paint(COAT):tube({ 0.16, 0.92, -0.48 }, { 0.2, 0.92, -0.55 }, { 0.35 }, { sides = 10 })
    shape:paint(GOLD):ball({ 0.2, 0.92, -0.55 }, { 0.1 }, 4)
  end,
}

models.sentry = {
  radius = 0.3,
  height = 1.5,
  pace = 1,
  colours = { { 0.95, 0.68, 0.25 } },
  build = function(shape)
    shape:paint(DARK):tube({ 0, 0, 0 }, { 0, 0.25, 0 }, { 0.5, 0.38 }, { sides = 12 })
    shape:paint(STEEL):tube({ 0, 0.25, 0 }, { 0, 1.1, 0 }, { 0.17, 0.09 }, { sides = 12 })
    shape:paint(COAT):ball({ -0.05, 1.35, 0 }, { 0.4, 0.36, 0.36 })
    shape:paint(DARK):tube({ 0.1, 1.35, 0 }, { 0.52, 1.35, 0 }, { 0.26, 0.33 }, { sides = 12 })
    shape:tube({ -0.15, 1.6, 0 }, { -0.28, 2.1, 0 }, { 0.025 })
    shape:paint(EYE):ball({ 0.52, 1.35, 0 }, { 0.14, 0.27, 0.27 })
    shape:ball({ -0.28, 2.1, 0 }, { 0.07 }, 4)
  end,
}

models.leaper = {
  radius = 0.4,
  height = 1.8,
  pace = 3,
  colours = { { 0.98, 0.55, 0.2 } },
  build = function(shape)
    shape:paint(COAT):ball({ 0, 1.02, 0 }, { 0.38, 0.36, 0.28 })
    shape:ball({ 0.34, 1.45, 0 }, { 0.27, 0.21, 0.22 })
    shape:tube({ 0.45, 1.42, 0 }, { 0.82, 1.36, 0 }, { 0.15, 0.05 })
    shape:tube({ -0.25, 0.98, 0 }, { -0.85, 0.95, 0 }, { 0.17, 0.1 })
    shape:paint(BONE):tube({ -0.85, 0.95, 0 }, { -1.25, 1.25, 0 }, { 0.11, 0.01 }, { swing = 0.1 })
    shape:ball({ 0.17, 1, 0 }, { 0.25, 0.28, 0.21 })
    eyes(shape, { 0.5, 1.54, 0.14 }, 0.06)
    for _, side in ipairs(SIDES) do
      local z, swing = 0.26 * side, 0.2 * side
      local knee, heel = { 0.24, 0.6, z }, { -0.2, 0.26, z }
      shape:paint(SHADED):tube({ 0.26, 1.58, z / 2 }, { 0, 2.1, z }, { 0.1, 0.01 })
      shape:paint(COAT):tube({ -0.1, 0.95, z }, knee, { 0.19, 0.09 }, { swing = swing })
      shape:paint(SHADED, swing):tube(knee, heel, { 0.08, 0.05 }, { swing = 2 * swing })
      shape:paint(DARK, 2 * swing):tube(heel, { 0.16, 0.03, z }, { 0.05, 0.07 })
      shape:paint(SHADED):tube({ 0.22, 1.15, z }, { 0.55, 0.95, z }, { 0.06, 0.03 })
    end
  end,
}

models.stalker = {
  radius = 0.35,
  height = 0.7,
  pace = 1,
  colours = { { 0.72, 0.45, 1 } },
  build = function(shape)
    shape:paint(COAT):ball({ -0.46, 0.47, 0 }, { 0.33, 0.22, 0.24 }, 8)
    shape:paint(SHADED):ball({ 0.04, 0.36, 0 }, { 0.28, 0.16, 0.22 }, 7)
    shape:ball({ 0.27, 0.39, 0 }, { 0.14, 0.12, 0.14 })
    for i = 0, 2 do
      local size = 0.16 - 0.02 * i
      shape:paint(EYE):ball({ -0.36 - 0.14 * i, 0.62 - 0.02 * i * i, 0 }, { 0.05, 0.075, size }, 4)
    end
    eyes(shape, { 0.385, 0.42, 0.055 }, 0.045)
    eyes(shape, { 0.32, 0.46, 0.11 }, 0.03)
    for _, side in ipairs(SIDES) do
      local root, knuckle = { 0.34, 0.33, 0.07 * side }, { 0.48, 0.27, 0.09 * side }
      shape:paint(DARK):tube(root, knuckle, { 0.045, 0.04 })
      shape:paint(BONE):tube(knuckle, { 0.5, 0.12, 0.03 * side }, { 0.035, 0 })
    end
    insect_legs(shape, 4, { reach = 1.05, knee = 0.72, hip = 0.34, thickness = 0.05 })
  end,
}

---A ring of a centipede's armour.
---@param shape playground.Shape
local function plate(shape)
  shape:paint(DARK):ball({ 0, 0.18, 0 }, { 0.24, 0.1, 0.14 }, 5)
  shape:paint(COAT):ball({ 0, 0.22, 0 }, { 0.18, 0.11, 0.2 })
end

models.centipede = {
  radius = 0.22,
  height = 0.44,
  pace = math.huge,
  colours = { { 0.95, 0.45, 0.2 } },
  build = function(shape)
    plate(shape)
    shape:paint(SHADED):ball({ 0.16, 0.22, 0 }, { 0.16, 0.1, 0.17 })
    eyes(shape, { 0.27, 0.27, 0.09 }, 0.04)
    for _, side in ipairs(SIDES) do
      local jaw, feeler = { 0.38, 0.16, 0.17 * side }, { 0.48, 0.46, 0.16 * side }
      shape:paint(BONE):tube({ 0.22, 0.17, 0.1 * side }, jaw, { 0.04, 0.03 })
      shape:tube(jaw, { 0.52, 0.15, 0.04 * side }, { 0.03, 0 })
      shape:paint(GOLD):tube({ 0.24, 0.29, 0.05 * side }, feeler, { 0.018, 0.012 })
      shape:tube(feeler, { 0.78, 0.44, 0.34 * side }, { 0.012, 0 })
    end
  end,
}

models.segment = {
  radius = 0.22,
  height = 0.44,
  pace = math.huge,
  colours = { { 1, 1, 1 } },
  build = function(shape)
    plate(shape)
    shape:paint(GOLD):tube({ 0, 0.3, 0 }, { -0.12, 0.41, 0 }, { 0.05, 0 }, { sides = 4 })
  end,
}

models.bat = {
  radius = 0.25,
  height = 0.5,
  pace = 1.5,
  colours = { { 0.7, 0.55, 0.95 } },
  build = function(shape)
    shape:paint(COAT):ball({ -0.04, 0.25, 0 }, { 0.2, 0.12, 0.12 }, 5)
    shape:paint(SHADED):ball({ 0.18, 0.29, 0 }, { 0.1 }, 4)
    eyes(shape, { 0.26, 0.31, 0.045 }, 0.03)
    for _, side in ipairs(SIDES) do
      shape:paint(DARK):tube({ 0.17, 0.36, 0.05 * side }, { 0.15, 0.5, 0.09 * side }, { 0.04, 0 })
      shape:paint(SHADED):ball({ -0.03, 0.29, 0.34 * side }, { 0.17, 0.025, 0.3 }, 4)
      shape:paint(COAT):tube({ 0.1, 0.3, 0.1 * side }, { 0.04, 0.36, 0.7 * side }, { 0.035, 0.01 })
    end
  end,
}

models.swarm = {
  radius = 0.25,
  height = 0.5,
  pace = 0.9,
  colours = { { 0.98, 0.36, 0.42 }, { 1, 0.5, 0.36 } },
  build = function(shape)
    shape:paint(COAT):ball({ -0.08, 0.26, 0 }, { 0.31, 0.2, 0.24 }, 5)
    shape:paint(DARK):ball({ 0.24, 0.22, 0 }, { 0.15 }, 4)
    shape:ball({ -0.08, 0.27, 0 }, { 0.32, 0.2, 0.03 }, 5)
    shape:paint(BONE):tube({ 0.3, 0.3, 0 }, { 0.48, 0.52, 0 }, { 0.05, 0 })
    eyes(shape, { 0.34, 0.26, 0.09 }, 0.05, 3)
    insect_legs(shape, 3, { reach = 0.52, knee = 0.28, hip = 0.18, thickness = 0.03 })
  end,
}

models.pilgrim = {
  radius = 0.3,
  height = 1.3,
  pace = 1.4,
  colours = { { 0.96, 0.45, 0.36 }, { 0.98, 0.78, 0.34 }, { 0.5, 0.8, 0.55 }, { 0.68, 0.56, 1 } },
  build = function(shape)
    shape:paint(COAT):tube({ 0, 0.02, 0 }, { 0, 0.8, 0 }, { 0.31, 0.13 })
    shape:paint(BONE):ball({ 0.02, 0.88, 0 }, { 0.19 }, 3)
    shape:paint(COAT):tube({ 0, 0.97, 0 }, { -0.08, 1.35, 0 }, { 0.3, 0 })
    eyes(shape, { 0.18, 0.88, 0.07 }, 0.04, 2)
  end,
}

models.car = {
  radius = 0.7,
  height = 1.2,
  pace = math.huge,
  colours = { { 0.96, 0.38, 0.32 }, { 1, 0.76, 0.26 }, { 0.5, 0.84, 0.46 }, { 0.72, 0.54, 1 } },
  build = function(shape)
    shape:paint(COAT):ball({ 0.1, 0.5, 0 }, { 1.5, 0.32, 0.55 })
    shape:box({ -1.5, 0.95, -0.8 }, { -1.05, 1.02, 0.8 })
    shape:paint(BONE):box({ 1.15, 0.25, -0.75 }, { 1.5, 0.32, 0.75 })
    shape:paint(DARK):ball({ 0, 0.76, 0 }, { 0.55, 0.27, 0.3 })
    shape:box({ -1.3, 0.55, -0.05 }, { -1.1, 0.95, 0.05 })
    shape:paint(EYE):ball({ -1.4, 0.5, 0 }, { 0.3, 0.13, 0.2 }, 4)
    for _, side in ipairs(SIDES) do
      for _, x in ipairs { -0.8, 0.75 } do
        shape
          :paint(DARK)
          :tube({ x, 0.33, side / 2 }, { x, 0.33, 0.85 * side }, { 0.33 }, { sides = 9 })
      end
    end
  end,
}

local catalogue = {}

---@param name string
---@return playground.Model
function catalogue.named(name)
  return models[name]
end

---The model named after a behaviour, or else the one that suits its body.
---@param name? string
---@param body skitter.WholeBody
---@return playground.Model
function catalogue.choose(name, body)
  if models[name] then
    return models[name]
  elseif body.driver == "fixed" then
    return models.sentry
  elseif body.fly then
    return models.bat
  elseif body.segments then
    return models.centipede
  elseif body.crawl or (body.legs and (body.legs.count or #body.legs) > 2) then
    return models.stalker
  end
  return body.jump and models.leaper or models.ghoul
end

---The same model, for a body that has legs of its own.
---@param model playground.Model
---@return playground.Model
function catalogue.legless(model)
  model.legless = model.legless or setmetatable({ is_legless = true }, { __index = model })
  return model.legless
end

---@param model playground.Model
---@return playground.Shape
function catalogue.shape(model)
  local shape = Shape.new()
  shape.is_legless = model.is_legless
  model.build(shape)
  return shape
end

return catalogue
