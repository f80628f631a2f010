-- skitter new: writes a small LÖVE game, with skitter bundled in it.
local draft = require "skitter.cli.draft"
local home = require "skitter.cli.home"
local parcel = require "skitter.cli.parcel"
local report = require "skitter.cli.report"
local system = require "skitter.cli.system"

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
    report.refuse("%s is a file; name a new or empty folder", folder)
  elseif kind and system.list(folder, "entries")[1] then
    local text = "%s is not empty, and has been left as it is. Name a new folder, or add skitter "
      .. "to a game with skitter bundle"
    report.refuse(text, folder)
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
    ['"My game"'] = ("%q"):format(title),
    ['"my-game"'] = identity ~= "" and ("%q"):format(identity) or nil,
  }
  return (conf:gsub('%b""', names))
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  local folder, template = options.folder, home.data .. "template/"
  local existed = check_empty(folder)
  local contents = parcel.gather()
  for _, path in ipairs(system.list(template, "visible_files")) do
    contents[path] = home.read(template .. path)
  end
  contents[".luarc.json"] = EDITOR_SETTINGS

  local made, cause = system.make_folder(folder)
  if not made then
    report.refuse("cannot make the folder %s: %s", folder, cause)
  end
  contents["conf.lua"] = name_game(contents["conf.lua"], folder)
  local written, problem = pcall(draft, folder, contents)
  if not written then
    if not existed then
      os.remove(folder)
    end
    error(problem, 0)
  end

  report.say("Made a game in %s. Play it with:", folder)
  report.say ""
  report.say("  love %s", system.for_shell(folder))
  report.say ""
  report.say("While it runs, edit and save %s/enemies/watchman.lua.", folder)
  if not system.has_program "love" then
    report.warn "warning: love is not on the PATH; install LÖVE 11 (the package love on Debian)"
  end
  return true
end
