-- Saves with a good checksum that world:save() never made.
local Folder = require "spec.support.folder"
local data = require "skitter.support.data"
local lfs = require "lfs"
local native = require "skitter.loader.native"
local skitter = require "skitter"

local BEHAVIOUR = [[
  local ai = require "skitter.ai"
  local function pause() return 1 end
  return ai.behaviour { memory = { kit = { hp = 1 } }, tree = ai.wander { pause = pause } }
]]

local WORKER = [[
  local ai = require "skitter.ai"
  return ai.behaviour { tree = ai.task(function(me) for _ = 1, 9 do me:wait(0) end end) }
]]

-- Saves a world with its Lua data edited.
local function forge(world, edit)
  local saved = native.read_save(world, world:save(), function(id)
    return world:entity(id)
  end)
  edit(saved)
  return assert(native.save(world, saved))
end

describe("a forged save", function()
  local folder, world, honest, home
  before_each(function()
    folder, world = Folder.new(), skitter.world()
    home, honest = lfs.currentdir(), "enemies/honest.lua"
    folder:write("game/" .. honest, BEHAVIOUR)
    assert(lfs.chdir(folder:path "game"))
    world:spawn(honest, { body = { speed = 2 }, team = "red" })
    world:add_target()
    world:spawn(honest)
    world:step(2)
    world:entity(1):send "ping"
    world:entity(1):emit "pong"
  end)
  after_each(function()
    lfs.chdir(home)
    folder:remove()
  end)

  -- Gives the path by which the game would name it.
  local function add_to_game(path, text)
    folder:write("game/" .. path, text)
    return path
  end

  local function naming(path)
    return forge(world, function(saved)
      saved.roles[1].path = path
    end)
  end

  local function refused(cause, bytes, options)
    local fresh = skitter.world()
    local restored, message = fresh:restore(bytes, options)
    assert.is_nil(restored)
    assert.matches(cause, message)
    assert.equal(skitter.world():save(), fresh:save())
  end

  describe("runs no code", function()
    local TRAP = "package.loaded.sprung = true\n"
    after_each(function()
      local sprung = package.loaded.sprung
      package.loaded.sprung = nil
      assert.is_nil(sprung)
    end)

    it("from its strings", function()
      local compiled = string.dump(assert(load(TRAP)))
      for _, code in ipairs { TRAP, compiled } do
        local fresh = skitter.world()
        assert(fresh:restore(forge(world, function(saved)
          saved.records[1].memory = { code = code, __index = code, __gc = code }
          saved.roles[1].name, saved.roles[1].traits = code, code
        end)))
        fresh:step(2)
        assert.equal(code, fresh:entity(1).memory.code)
        refused("control character", naming(code))
      end
    end)

    it("from a file that is no behaviour", function()
      for _, path in ipairs {
        add_to_game("tool.lua", TRAP),
        add_to_game("module.lua", TRAP .. "return {}"),
        add_to_game("main.lua", TRAP .. 'local b = require("skitter.ai").behaviour {}'),
        add_to_game("compiled.lua", string.dump(assert(load(TRAP)))),
        add_to_game("slot.save", naming(TRAP)),
        add_to_game("empty.lua", ""),
      } do
        refused("does not read as a behaviour file", naming(path))
      end
      refused("control character", naming(folder:path "tool.lua\0.lua"))
    end)

    it("from a behaviour outside the game", function()
      for _, path in ipairs {
        folder:write("evil.lua", TRAP .. BEHAVIOUR),
        folder:write("game/inside.lua", TRAP .. BEHAVIOUR),
        folder:write("game2/evil.lua", TRAP .. BEHAVIOUR),
        "../evil.lua",
        "../game2/evil.lua",
        "./enemies/../../evil.lua",
        "C:evil.lua",
        "\\evil.lua",
      } do
        refused("not among the game's own files", naming(path))
      end
    end)

    it("from a behaviour that the game has not listed", function()
      local planted = folder:write("enemies2/planted.lua", TRAP .. BEHAVIOUR)
      for _, path in ipairs { planted, folder:path "enemies/../enemies2/planted.lua" } do
        for _, scripts in ipairs { {}, { honest }, { folder:path "enemies" }, { "." } } do
          refused("not in `scripts`", naming(path), { scripts = scripts })
        end
      end
    end)
  end)

  it("may name what is listed, what is loaded, and a behaviour that a module builds", function()
    for _, entry in ipairs { honest, "enemies", "./enemies/" } do
      assert(skitter.world():restore(world:save(), { scripts = { entry } }))
    end
    local outside = folder:write("mods/extra.lua", BEHAVIOUR)
    assert(skitter.world():restore(naming(outside), { scripts = { folder:path "mods" } }))
    assert(skitter.world():restore(naming "./enemies/../enemies/honest.lua"))
    local familiar = skitter.world()
    familiar:spawn(outside)
    assert(familiar:restore(naming(outside)))
    assert(world:restore(world:save(), { scripts = {} }))
    assert(skitter.world():restore(naming(add_to_game("enemies/heir", 'return require "honest"'))))
    assert.has_error(function()
      world:restore(world:save(), { scripts = "enemies" })
    end)
  end)

  it("is refused when its two halves disagree", function()
    for _, edit in ipairs {
      function(records)
        records[3] = nil
      end,
      function(records)
        records[1], records[2] = records[2], records[1]
      end,
      function(records)
        records[1].role, records[1].params = nil, nil
      end,
    } do
      refused(
        "does not match its entities",
        forge(world, function(saved)
          edit(saved.records)
        end)
      )
    end
  end)

  it("with any one field changed is refused whole, or runs", function()
    world:spawn(add_to_game("enemies/worker.lua", WORKER))
    world:step()
    local function paths_in(value, prefix, paths)
      for _, key in ipairs(data.sorted_keys(value)) do
        local path = { key, prefix }
        paths[#paths + 1] = path
        if type(value[key]) == "table" and not getmetatable(value[key]) then
          paths_in(value[key], path, paths)
        end
      end
      return paths
    end
    local function at(root, path)
      return path and at(root, path[2])[path[1]] or root
    end

    local paths
    forge(world, function(saved)
      paths = paths_in(saved, nil, {})
    end)
    assert.is_true(#paths > 30)
    local fresh = skitter.world { print_errors = false }
    for _, path in ipairs(paths) do
      for choice = 1, 10 do
        local bytes = forge(world, function(saved)
          local values = { false, true, 7, -0.5, "x", {}, { {}, 9 }, world:entity(2), saved }
          at(saved, path[2])[path[1]] = values[choice]
        end)
        local before = fresh:hash()
        if fresh:restore(bytes) then
          fresh:entity(1):send "pong"
          fresh:step(3)
        else
          assert.equal(before, fresh:hash())
        end
      end
    end
  end)

  it("with a vec that holds itself can still be hashed", function()
    local knot = skitter.vec(1, 2, 3)
    rawset(knot, "a", knot)
    rawset(knot, "b", knot)
    world:entity(1).memory.knot = knot
    local fresh = skitter.world()
    assert(fresh:restore(world:save()))
    assert.equal(world:hash(), fresh:hash())
  end)
end)
