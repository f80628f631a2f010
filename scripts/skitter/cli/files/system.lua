-- Paths and folders, as the command needs them. It sees into skitter.love too.
local console = require "skitter.cli.console"
local files = require "skitter.support.files"
local host = require("skitter.loader.native").host

local IS_WINDOWS = package.config:sub(1, 1) == "\\"

local system = {}

---@param folder string as the user gave it
---@param path string within it
---@return string
function system.join(folder, path)
  -- "C:" is that drive's working directory, and "C:/" its top.
  if IS_WINDOWS and folder:find "^%a:$" then
    return folder .. path
  end
  return folder:gsub(IS_WINDOWS and "[/\\]+$" or "/+$", "") .. "/" .. path
end

---A link counts as what it leads to, and one that leads nowhere as "other".
---@param path string
---@return skitter.FileKind?
function system.kind_of(path)
  local _, info = files.find_in_love(path)
  if info then
    return info.type == "directory" and "folder" or "file"
  end
  return (host.kind(path))
end

---The absolute path, through any links, with forward slashes.
---@param path string
---@return string
function system.resolve(path)
  return host.resolve(path) or path
end

---@param folder string
---@return string[] names in order
function system.names_in(folder)
  local inside = files.find_in_love(folder)
  local names, cause
  if inside then
    names = love.filesystem.getDirectoryItems(inside)
  else
    names, cause = host.list(folder)
  end
  if not names then
    return console.refuse("cannot list the folder %s: %s", folder, cause)
  end
  table.sort(names)
  return names
end

---The files to any depth, in order. A link counts as a file.
---@param top string
---@param as_seen? boolean goes through links instead, and leaves out names that start with a dot
---@return string[] paths within the folder
function system.files_in(top, as_seen)
  local paths, is_open = {}, {}
  local function visit(folder, prefix)
    local real = system.resolve(folder)
    if is_open[real] then
      console.refuse("cannot list all of the folder %s: %s leads round in a circle", top, folder)
    end
    is_open[real] = true
    for _, name in ipairs(system.names_in(folder)) do
      local path, is_wanted = system.join(folder, name), not (as_seen and name:find "^%.")
      if is_wanted and system.kind_of(path) == "folder" and (as_seen or not host.is_link(path)) then
        visit(path, prefix .. name .. "/")
      elseif is_wanted then
        table.insert(paths, prefix .. name)
      end
    end
    is_open[real] = nil
  end
  visit(top, "")
  table.sort(paths)
  return paths
end

return system
