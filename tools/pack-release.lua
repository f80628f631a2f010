-- Lays out a release: OUT_DIR/skitter/ is the folder to copy into a game, and OUT_DIR/love/ is what
-- skitter.love holds.
-- Usage: ./dev luajit tools/pack-release.lua OUT_DIR ARGPARSE_LUA DKJSON_LUA
local bundle_files = require "skitter.cli.bundle.contents"
local cli = require "skitter.cli"
local data = require "skitter.internal.data"
local home = require "skitter.cli.files.install"
local modules = require "skitter.cli.bundle.native_modules"
local report = require "skitter.cli.console"
local staging = require "skitter.cli.files.atomic_write"
local system = require "skitter.cli.files.system"

local function add_folder(contents, place, source)
  for _, path in ipairs(system.visible_files_in(source)) do
    contents[place .. path] = home.read(source .. path)
  end
end

local function pack(out, argparse, dkjson)
  if not dkjson then
    report.refuse "usage: pack-release.lua OUT_DIR ARGPARSE_LUA DKJSON_LUA"
  end
  local built, contents = modules.find(), {}
  for path, bytes in pairs(bundle_files.gather(built)) do
    contents[path], contents["love/" .. path] = bytes, bytes
  end

  -- The rest is laid out as in an install, where skitter/cli/files/install.lua looks for it.
  add_folder(contents, "love/skitter/cli/", home.package .. "cli/")
  for _, name in ipairs { "enemies/", "playground/", "template/" } do
    add_folder(contents, "love/skitter/data/" .. name, home.data .. name)
  end
  for _, name in ipairs { "LICENSE", "NOTICES" } do
    contents["love/skitter/data/" .. name] = home.read(home.licences .. name)
  end
  add_folder(contents, "love/", home.data .. "launcher/")
  contents["love/argparse.lua"] = home.read(argparse)
  contents["love/dkjson.lua"] = home.read(dkjson)

  staging.write(out, contents)
  report.say("Laid out %s for %s", out, table.concat(data.sorted_keys(built), ", "))
  return true
end

require("skitter.internal.luajit").interpret_this_file()

local packed = cli.attempt(function()
  return pack(arg[1], arg[2], arg[3])
end)
os.exit(packed and 0 or 1)
