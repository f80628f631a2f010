-- A game's day with a bundle, in a folder whose name has spaces, accents and letters that are in no
-- Western code page. It exits with 0 if all is well.
--
-- Usage: luajit bundled_game.lua, with that folder as the working directory. On Windows luajit.exe
-- gets its arguments in the ANSI code page, so the folder could not be named by one.
package.path, package.cpath = "./?.lua;./?/init.lua", ""

local host = require("skitter.loader.native").host
local skitter = require "skitter"

local game = assert(host.resolve ".")
local name = game:match "[^/]*$"
assert(name:find " " and name:find "\195" and name:find "[\208-\244]", "too plain a name: " .. name)

local script, store = game .. "/goule à 敵.lua", game .. "/niveau é 敵.bake"

local function save_enemy(word)
  local source = [[
    local ai = require "skitter.ai"
    return ai.behaviour { tree = ai.action(function(me) me.memory.said = %q end) }]]
  assert(host.write(script, source:format(word)))
end

local function new_world(width)
  local level = skitter.level()
  level:add_box { min = { -width, -1, -5 }, max = { width, 0, 5 } }
  return skitter.world { level = level }
end

local function reloads_a_saved_script()
  local world = new_world(5)
  save_enemy "old"
  local enemy = assert(world:spawn(script, { position = { 0, 0, 0 } }))
  world:step(2)
  assert(enemy.memory.said == "old", "the enemy did not run")

  save_enemy "new"
  assert(world:reload())
  world:step(2)
  assert(enemy.memory.said == "new", "the saved script was not picked up")
end

local function stores_a_bake_over_another()
  local function prepare(width)
    local counts = assert(new_world(width):prepare(nil, { store = store }))
    return counts.stored, counts.reason
  end
  host.remove(store)
  for _, width in ipairs { 5, 8 } do
    local stored, reason = prepare(width)
    assert(stored == "written", reason)
  end
  assert(prepare(8) == "loaded", "the second bake did not replace the first")
end

-- LÖVE gives its paths in UTF-8, and they take another way to the system's loader on Windows.
local function loads_a_copy_as_in_love()
  local saves = game .. "/sauvé 敵"
  local function real(path)
    return (path:find "^skitter/" and game or saves) .. "/" .. path
  end
  local function through(call)
    return function(path, ...)
      return call(real(path), ...)
    end
  end
  local filesystem = {
    read = through(host.read),
    write = through(host.write),
    remove = through(host.remove),
    createDirectory = through(host.make_folder),
    getDirectoryItems = through(host.list),
    getInfo = through(host.kind),
  }
  function filesystem.getSaveDirectory()
    return saves
  end
  function filesystem.getRealDirectory()
    return game .. "/archive.love"
  end
  rawset(_G, "love", { filesystem = filesystem })

  local bundled_module = require "skitter.loader.bundled_module"
  local path = require("skitter.loader.bundle").module_path(host.platform)
  local entry = bundled_module.read_manifest("skitter/")[path]
  local folder = ("%s/skitter-libraries/%s/"):format(saves, entry.digest)
  local copy = folder .. "skitter-" .. entry.digest .. path:match "%.%a+$"
  host.make_folder(folder)
  assert(host.write(copy, "damaged"))
  assert(bundled_module.open("skitter/", path, entry).version == skitter.version)
  assert(host.read(copy) == host.read("skitter/" .. path), "the copy was not mended")
end

reloads_a_saved_script()
stores_a_bake_over_another()
loads_a_copy_as_in_love()
print(("skitter %s works on %s in %s"):format(skitter.version, host.platform, name))
