-- Where skitter's own files are: in a checkout, once installed (see cmake/Install.cmake), or in
-- skitter.love (see tools/pack-release.lua).
local console = require "skitter.cli.console"
local files = require "skitter.support.files"
local system = require "skitter.cli.files.system"

local install = {}

local source = debug.getinfo(1, "S").source:sub(2)

install.is_packed = files.love_root ~= nil and love.filesystem.getInfo(source) ~= nil

local this_file = install.is_packed and files.love_root .. source or system.resolve(source)

-- Each ends in a slash. The first holds the package.
install.lua = this_file:match "^(.*/)[^/]+/cli/files/install%.lua$"
install.package = this_file:match "^(.*/)cli/files/install%.lua$"

local is_installed = system.kind_of(install.package .. "data") == "folder"
install.data = is_installed and install.package .. "data/" or install.lua
install.platformer = (is_installed and install.data or install.lua .. "../examples/")
  .. "platformer/"
install.licences = is_installed and install.data or install.lua .. "../"

---@param path string
---@return string
function install.read(path)
  local bytes, message = files.read(path)
  if not bytes then
    console.refuse("%s; install skitter again", message)
  end
  return bytes --[[@as string]]
end

---A bare name that is no file of the user's, such as "ghoul", stands for that example.
---@param name string
---@param examples? string a folder to use in place of `install.data`
---@return string path
function install.enemy(name, examples)
  local example = ("%senemies/%s.lua"):format(examples or install.data, name)
  local is_example = name:find "^[%w_]+$" and system.kind_of(example)
  return is_example and system.kind_of(name) ~= "file" and example or name
end

return install
