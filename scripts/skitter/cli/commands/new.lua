-- skitter new: writes a small LÖVE game, with skitter bundled in it.
local atomic_write = require "skitter.cli.files.atomic_write"
local bundle_files = require "skitter.cli.bundle.contents"
local console = require "skitter.cli.console"
local host = require("skitter.loader.native").host
local install = require "skitter.cli.files.install"
local modules = require "skitter.cli.bundle.native_modules"
local shell = require "skitter.cli.shell"
local system = require "skitter.cli.files.system"

-- With this, an editor that runs lua-language-server completes skitter's calls.
local EDITOR_SETTINGS = [[
{
  "runtime.version": "LuaJIT",
  "runtime.pathStrict": true,
  "diagnostics.globals": ["love"]
}
]]

---@param folder string
---@return boolean exists
local function check_empty(folder)
  local kind = system.kind_of(folder)
  if kind and kind ~= "folder" then
    console.refuse("%s is a file; name a new or empty folder", folder)
  elseif kind and system.names_in(folder)[1] then
    local text = "%s is not empty, and has been left as it is. Name a new folder, or add skitter "
      .. "to a game with skitter bundle"
    console.refuse(text, folder)
  end
  return kind ~= nil
end

---The game's title and save folder take their names from its folder.
---@param conf string
---@param folder string
---@return string
local function name_game(conf, folder)
  local title = system.resolve(folder):match "[^/]*$"
  local identity = title:gsub("[^%w_\128-\255]+", "-"):match "^%-?(.-)%-?$"
  local names = {
    title = title,
    identity = identity ~= "" and identity or "my-game",
  }
  return (
    conf:gsub('(%a+) = %b""', function(key)
      return names[key] and ("%s = %q"):format(key, names[key])
    end)
  )
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  local folder, template =
    options.folder, options.side and install.platformer or install.data .. "template/"
  local existed = check_empty(folder)
  local contents = bundle_files.gather(modules.find())
  for _, path in ipairs(system.files_in(template, true)) do
    contents[path] = install.read(template .. path)
  end
  contents[".luarc.json"] = EDITOR_SETTINGS

  local made, cause = host.make_folder(folder)
  if made == nil then
    console.refuse("cannot make the folder %s: %s", folder, cause)
  end
  contents["conf.lua"] = name_game(contents["conf.lua"], folder)
  local written, problem = pcall(atomic_write.into_folder, folder, contents)
  if not written then
    if not existed then
      host.remove(folder)
    end
    error(problem, 0)
  end

  -- LÖVE keeps the name that it was started by, which on Windows is seldom on the PATH.
  local program = rawget(_G, "love") and arg[-2] or "love"
  local operand = folder:gsub("^%-", "./-")
  console.say("Made a game in %s. Play it with:", folder)
  console.say ""
  console.say("  %s %s", shell.quote(program), shell.quote(operand))
  console.say ""
  local enemy = options.side and "enemies/hopper.lua" or "enemies/watchman.lua"
  console.say("While it runs, edit and save %s.", system.join(folder, enemy))
  return true
end
