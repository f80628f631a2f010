-- What the docs' examples take for granted: the files and the names of a game that is under way.
local markdown = require "spec.support.markdown"
local skitter = require "skitter"

local props = {}

local ROOM = [[
o floor
v -45 0 -20
v -45 0 20
v 45 0 20
v 45 0 -20
f 1 2 3 4
o window
v -2 0 -9
v 2 0 -9
v 2 3 -9
v -2 3 -9
f 5 6 7 8
]]

function props.write_files(write)
  write("crypt.obj", ROOM)
  write("shop.obj", ROOM)
  write("enemies/ghoul.lua", markdown.read "scripts/enemies/ghoul.lua")
end

function props.world()
  local level = skitter.level()
  level:add_box { min = { -20, -1, -15 }, max = { 20, 0, 15 } }
  return skitter.world { level = level, print_errors = false }
end

function props.fill_memory(memory, player)
  memory.hp, memory.lane, memory.player = memory.hp or 100, 1, player
end

local function ignore() end

local function call_body(_, body)
  body()
end

local filesystem = { load = loadfile }

function filesystem.read(name)
  local file = assert(io.open(name, "rb"))
  return file:read "*a", file:close()
end

function filesystem.write(name, bytes)
  local file = assert(io.open(name, "wb"))
  return file:write(bytes) and file:close()
end

-- All that a whole file may take for granted.
props.GLOBALS = {
  print = ignore,
  it = call_body,
  describe = call_body,
  love = rawget(_G, "love") or { filesystem = filesystem },
}

local CONSTANTS = {
  skitter = skitter,
  ai = require "skitter.ai",
  body = { radius = 0.3 },
  view_projection = { 0.05, 0, 0, 0, 0, 0, -0.05, 0, 0, -0.01, 0, 0, 0, 0, 0, 1 },
  time = 0,
  car = { position = { 1, 0, 2 }, rotation = { 0, 0, 0, 1 } },
}

-- Each is made when a page first reads it, and may use the others.
local MAKERS = {}

function MAKERS.level()
  return assert(skitter.load_level "crypt.obj")
end

function MAKERS.world(get)
  local world = skitter.world { level = get "level" }
  assert(world:spawn("enemies/ghoul.lua", { position = { 10, 0, 4 } }))
  return world
end

function MAKERS.agent(get)
  return get("world"):agents()[1]
end

MAKERS.me = MAKERS.agent

function MAKERS.boss_id(get)
  return get("agent").id
end

function MAKERS.player(get)
  return get("world"):add_target { position = { 0, 0, 0 } }
end

-- Where a page means something else by a name.
local BY_PAGE = {}

BY_PAGE["docs/leaps.md"] = {
  -- A tower to hang a rope from, and a body of the game's own that has just dropped off it.
  world = function()
    local level = skitter.level()
    level:add_box { min = { -5, -1, -5 }, max = { 45, 0, 5 } }
    level:add_box { min = { -2, 0, -2 }, max = { 2, 8, 2 } }
    local world = skitter.world { level = level }
    local agent = assert(world:spawn(nil, { position = { 0, 8, 0 }, body = { drop = 9 } }))
    agent.user = { physics = { set_velocity = ignore } }
    assert(agent:go_to { 8, 0, 0 })
    world:step(120)
    return world
  end,
}

function props.for_page(path)
  local made, own = {}, BY_PAGE[path] or {}
  local function get(name)
    local make = own[name] or MAKERS[name]
    if make and made[name] == nil then
      made[name] = make(get)
    end
    return made[name] or CONSTANTS[name]
  end
  return get
end

return props
