-- skitter play, from outside LÖVE: starts the playground in it, with the same arguments.
local files = require "skitter.support.files"
local install = require "skitter.cli.files.install"
local modules = require "skitter.cli.bundle.native_modules"
local play_options = require "skitter.cli.play_options"
local shell = require "skitter.cli.shell"

local NO_LOVE = "the playground needs LÖVE 11, and love is not on the PATH. Install it (the "
  .. "package love on Debian). With no window, skitter run plays an enemy and draws the run."

---@param options skitter.cli.Options
---@param words string[] the command line
---@return boolean passed
return function(options, words)
  play_options(options, install.data) -- refuses mistakes, even where there is no LÖVE
  local line = {
    -- The package, and the rocks that this command found.
    ("LUA_PATH=%s?.lua;%s?/init.lua;;%s"):format(install.lua, install.lua, package.path),
    ("LUA_CPATH=%s../?.so;;"):format(files.folder_of(modules.for_this_machine())),
    "love",
    install.data .. "playground",
    "--", -- the end of LÖVE's own options
  }
  for i = 2, #words do
    table.insert(line, words[i])
  end
  return shell.run(line, NO_LOVE)
end
