-- A dungeon that grows ahead of the player, and a tower with a lift and a turntable.
local Lift = require "playground.lift"
local PieceLooks = require "playground.piece_looks"
local Walker = require "playground.player.walker"
local levels = require "playground.levels"
local maps = require "playground.levels.pieces"
local vec = require "skitter.vec"

local SIDE, STOREY, ROOMS_IN_VIEW = maps.ROOM_SIDE, maps.STOREY, 2
local TURNTABLE, DEGREES_A_SECOND = vec(9, 1, 0), 25

local pieces = {}

local entrance = levels.once(function()
  return maps.room {}
end)
local tower = levels.once(maps.tower)

---Keeps a few rooms on each side of the player. It asks the world what is there, and so rewinds.
---@param world skitter.World
---@param x number of the player
---@param rooms playground.Map[]
---@param furnish fun(centre: skitter.Vec)
local function stream(world, x, rooms, furnish)
  local present, here = {}, math.floor(x / SIDE + 0.5)
  for _, piece in ipairs(world:fixtures()) do
    local number = math.floor(piece:pose().x / SIDE + 0.5)
    present[number] = true
    if math.abs(number - here) > ROOMS_IN_VIEW then
      piece:remove()
    end
  end
  for number = math.max(here - ROOMS_IN_VIEW, 1), here + ROOMS_IN_VIEW do
    if not present[number] then
      local centre = vec(SIDE * number, 0, 0)
      world:add_piece(rooms[number * number % 7 % #rooms + 1].level, { position = centre })
      furnish(centre)
    end
  end
end

---@param enemies string the folder of the stock enemies
---@return playground.Scene
function pieces.endless(enemies)
  local ghoul = enemies .. "ghoul.lua"

  ---@param session playground.Session
  local function populate(session)
    local rooms = {
      maps.room { { -3, -3 }, { 2, 0 }, { 4, 4 } },
      maps.room { { -2, 0.5 }, { -2, 1.8 }, { 3, -4 } },
      maps.room { { 0, 0 }, { -4, 4 }, { 4, -3 } },
    }
    local stops = { { -4, 0, 0 } }
    local player = Walker.new(session, stops, 0)
    local has_ghouls = false
    local function furnish(centre)
      if has_ghouls then
        session.spawner:spawn(ghoul, { position = centre + vec(1, 0, -4.5) })
      end
    end

    session.spawner:add(ghoul, function()
      has_ghouls = true
    end)
    stream(session.world, 0, rooms, furnish)

    local looks = PieceLooks.new(session.world, rooms)
    function looks.advance()
      local x = player.entity:position().x
      stream(session.world, x, rooms, furnish)
      stops[1] = vec(SIDE * math.floor(x / SIDE + 1.6) - 5.5, 0, 0)
    end
    function looks.event(_, event)
      if event.type == "fell" and event.agent:alive() then
        event.agent:remove()
      end
    end
    table.insert(session.props, looks)
    return player
  end

  return {
    title = "Endless",
    blurb = "Rooms are added ahead of you and removed behind. Each is baked once, and only joined.",
    overlays = { "navmesh", "paths" },
    shot = { yaw = 10, pitch = 44, distance = 46, centre = vec(0, 0, 0), follow = 1 },
    scripts = { ghoul },
    map = entrance,
    populate = populate,
  }
end

---@param folder string of the behaviours
---@return playground.Scene
function pieces.lift(folder)
  local commuter, rider = folder .. "commuter.lua", folder .. "rider.lua"

  ---@param session playground.Session
  local function populate(session)
    local world, spawner = session.world, session.spawner
    local car, disc = maps.car(), maps.turntable()
    local stops = { { 0, 0, 0 }, { 0, STOREY, 0 }, { 0, 2 * STOREY, 0 } }
    table.insert(session.props, Lift.new(world, car.level, stops))
    local turntable = world:add_piece(disc.level, { position = TURNTABLE })
    local looks = PieceLooks.new(world, { car, disc })
    function looks.advance()
      turntable:set_pose(TURNTABLE, DEGREES_A_SECOND * world:time())
    end
    table.insert(session.props, looks)

    local player = Walker.new(session, { { -18, 0, 4 }, { -12, 0, 4 } }, 4)
    spawner:add(commuter, function()
      for i = 1, 18 do
        local position = { -6 - i % 4 * 1.5, i % 3 * STOREY, i % 5 - 3 }
        spawner:spawn(commuter, { position = position }, "pilgrim")
      end
    end)
    spawner:add(rider, function()
      for _, x in ipairs { -3, 3 } do
        spawner:spawn(rider, { position = TURNTABLE + vec(x, 0, 0) }, "stalker")
      end
    end)
    return player
  end

  return {
    title = "Lift",
    blurb = "Commuters call the lift, ride it and get off. Spiders crawl over a turning platform.",
    overlays = { "paths" },
    shot = { yaw = 16, pitch = 24, distance = 40, centre = vec(-3, 2.5, 0) },
    scripts = { commuter, rider },
    map = tower,
    populate = populate,
  }
end

return pieces
