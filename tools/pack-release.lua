-- Lays out a release: OUT_DIR/skitter/ is the folder to copy into a game, and OUT_DIR/love/ is what
-- skitter.love holds.
-- Usage: ./dev luajit tools/pack-release.lua OUT_DIR ARGPARSE_LUA
local atomic_write = require "skitter.cli.files.atomic_write"
local bundle_files = require "skitter.cli.bundle.contents"
local cli = require "skitter.cli"
local console = require "skitter.cli.console"
local data = require "skitter.support.data"
local install = require "skitter.cli.files.install"
local modules = require "skitter.cli.bundle.native_modules"
local system = require "skitter.cli.files.system"

local function add_folder(contents, place, source)
  for _, path in ipairs(system.files_in(source, true)) do
    contents[place .. path] = install.read(source .. path)
  end
end

local function pack(out, argparse)
  if not argparse then
    console.refuse "usage: pack-release.lua OUT_DIR ARGPARSE_LUA DKJSON_LUA"
  end
  local built, contents = modules.find(), {}
  for path, bytes in pairs(bundle_files.gather(built)) do
    contents[path], contents["love/" .. path] = bytes, bytes
  end

  -- The rest is laid out as in an install, where skitter/cli/files/install.lua looks for it.
  add_folder(contents, "love/skitter/cli/", install.package .. "cli/")
  for _, name in ipairs { "enemies/", "playground/", "template/" } do
    add_folder(contents, "love/skitter/data/" .. name, install.data .. name)
  end
  add_folder(contents, "love/skitter/data/platformer/", install.platformer)
  for _, name in ipairs { "LICENSE", "NOTICES" } do
    contents["love/skitter/data/" .. name] = install.read(install.licences .. name)
  end
  add_folder(contents, "love/", install.data .. "launcher/")
  contents["love/argparse.lua"] = install.read(argparse)

  atomic_write.into_folder(out, contents)
  console.say("Laid out %s for %s", out, table.concat(data.sorted_keys(built), ", "))
  return true
end

require("skitter.support.luajit").interpret(debug.getinfo(1, "f").func)

local packed = cli.attempt(function()
  return pack(arg[1], arg[2], arg[3])
end)
os.exit(packed and 0 or 1)
