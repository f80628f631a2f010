-- Where skitter's own files are: in a checkout, once installed (see cmake/Install.cmake), or in
-- skitter.love (see tools/pack-release.lua).
local files = require "skitter.internal.files"
local report = require "skitter.cli.console"
local system = require "skitter.cli.files.system"

local home = {}

local source = debug.getinfo(1, "S").source:sub(2)

home.is_packed = files.love_root ~= nil and love.filesystem.getInfo(source) ~= nil

local this_file = home.is_packed and files.love_root .. source or system.resolve(source)

-- Each ends in a slash. The first holds the package.
home.lua = this_file:match "^(.*/)[^/]+/cli/files/install%.lua$"
home.package = this_file:match "^(.*/)cli/files/install%.lua$"

local is_installed = system.kind_of(home.package .. "data") == "folder"
home.data = is_installed and home.package .. "data/" or home.lua
home.licences = is_installed and home.data or home.lua .. "../"

---@param path string
---@return string
function home.read(path)
  local bytes, message = files.read(path)
  if not bytes then
    report.refuse("%s; install skitter again", message)
  end
  return bytes --[[@as string]]
end

---A bare name that is no file of the user's, such as "ghoul", stands for that example.
---@param name string
---@param examples? string a folder to use in place of `home.data`
---@return string path
function home.enemy(name, examples)
  local example = ("%senemies/%s.lua"):format(examples or home.data, name)
  local is_example = name:find "^[%w_]+$" and system.kind_of(example)
  return is_example and system.kind_of(name) ~= "file" and example or name
end

return home
