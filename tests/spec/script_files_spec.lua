-- Behaviour files as editors save them.
local Folder = require "spec.support.folder"
local skitter = require "skitter"

local BEHAVIOUR = [[
local ai = require "skitter.ai"
local tuning = require "tuning"
-- Été.
return ai.behaviour {
  body = { speed = 3 },
  tree = ai.action(function(me) me.memory.said = "é1 " .. tuning.word end),
}
]]
local TUNING = '-- Été.\nreturn { word = "old" }\n'

local function unchanged(text)
  return text
end

local function with_line_ends(ending)
  return function(text)
    return (text:gsub("\n", ending))
  end
end

describe("a behaviour file", function()
  local folder, world
  before_each(function()
    folder, world = Folder.new(), skitter.world { print_errors = false }
  end)
  after_each(function()
    world:close()
    folder:remove()
  end)

  local function spawn(path)
    return world:spawn(path, { body = { driver = "fixed" } })
  end

  local function said_by(agent)
    world:step(2)
    return agent.memory.said
  end

  for variant, form in pairs {
    ["a byte-order mark"] = {
      save = function(text)
        return "\239\187\191" .. text
      end,
    },
    ["CRLF"] = { save = with_line_ends "\r\n" },
    ["CR"] = { save = with_line_ends "\r" },
    ["spaces and accents in its path"] = {
      folder = "mes ennemis (100%) é/",
      name = "goule à.LUA",
    },
  } do
    describe("with " .. variant, function()
      local function write(name, text)
        return folder:write((form.folder or "") .. name, (form.save or unchanged)(text))
      end
      local name = form.name or "ghoul.lua"
      local path, agent
      before_each(function()
        write("tuning.lua", TUNING)
        path = write(name, BEHAVIOUR)
        agent = assert(spawn(path))
      end)

      it("loads and reloads, as does its helper", function()
        assert.equal("é1 old", said_by(agent))
        write(name, (BEHAVIOUR:gsub("é1", "é2")))
        assert(world:reload())
        assert.equal("é2 old", said_by(agent))
        write("tuning.lua", (TUNING:gsub("old", "new")))
        assert(world:reload())
        assert.equal("é2 new", said_by(agent))
      end)

      it("has its mistakes placed on the right line", function()
        write(name, (BEHAVIOUR:gsub("speed = 3", "speed = = 3")))
        assert.matches(name .. ":5:", select(2, world:reload()), 1, true)
        write(name, (BEHAVIOUR:gsub("speed = 3", "sped = 3")))
        assert.matches(name .. ":5:", select(2, world:reload()), 1, true)
      end)

      it("is found again by a save", function()
        local bytes = world:save()
        world = skitter.world()
        assert(world:restore(bytes, { scripts = { folder.root } }))
        assert.equal("é1 old", said_by(world:entity(agent.id)))
      end)
    end)
  end

  it("in UTF-16 gets a message, and the old code runs on", function()
    folder:write("tuning.lua", TUNING)
    local agent = assert(spawn(folder:write("ghoul.lua", BEHAVIOUR)))
    local little, big = BEHAVIOUR:gsub(".", "%0\0"), BEHAVIOUR:gsub(".", "\0%0")
    for _, bytes in ipairs { "\255\254" .. little, "\254\255" .. big, little, big } do
      local _, message = spawn(folder:write("other.lua", bytes))
      assert.matches("other.lua is saved as UTF-16; save it as UTF-8", message, 1, true)
      folder:write("ghoul.lua", bytes)
      assert.matches("ghoul.lua is saved as UTF-16", select(2, world:reload()), 1, true)
      agent.memory.said = nil
      assert.equal("é1 old", said_by(agent))
    end
  end)
end)
