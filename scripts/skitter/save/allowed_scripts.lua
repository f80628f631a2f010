-- Decides which of the files that a save names may be loaded. Nothing is run to find out.
local files = require "skitter.support.files"
local host = require("skitter.loader.native").host

local allowed_scripts = {}

---@param path string
---@return string
local function tidy(path)
  return (path:gsub("\\", "/"):gsub("^%./", ""))
end

---Windows ignores the spaces and dots that end a name, so ".. " goes up too.
---@param rest string a tidy path
---@return boolean
local function is_below(rest)
  return not ("/" .. rest .. "/"):find "/%.%.[%. ]*/" and not rest:find "^/" and not rest:find ":"
end

---@param path string
---@param allowed string[] files and folders
---@return boolean
local function is_listed(path, allowed)
  path = tidy(path)
  for _, entry in ipairs(allowed) do
    local folder = tidy(entry:gsub("[/\\]?$", "/", 1))
    if
      path == tidy(entry) or (path:sub(1, #folder) == folder and is_below(path:sub(#folder + 1)))
    then
      return true
    end
  end
  return false
end

---Only a `return` can have no statement after it.
---@param source string
---@return boolean
local function ends_in_return(source)
  local text = source:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", "")
  return not load(text .. "\ndo end", "", "t", {})
end

---@param source? string
---@return boolean
local function calls_behaviour(source)
  return source ~= nil and source:find "%f[%w_]behaviour%s*[{(]" ~= nil
end

---Whether a file returns something and calls `behaviour`, itself or in a module that it requires.
---@param loader skitter.Loader
---@param path string
---@param source string
---@return boolean
local function reads_as_behaviour(loader, path, source)
  local builds = calls_behaviour(source)
  for name in source:gmatch "require%s*%(?%s*[\"']([%w_./-]+)[\"']" do
    if not builds and not name:find "^skitter%f[%.%z]" then
      local module = loader:find(files.folder_of(path), name)
        or loader:find("", name)
        or package.searchpath(name, package.path)
      builds = calls_behaviour(module and loader:read(module))
    end
  end
  return builds and ends_in_return(source)
end

---@param path string
---@param folder string
---@return boolean
local function resolves_within(path, folder)
  local place, root = host.resolve(path), host.resolve(folder)
  return place ~= nil and root ~= nil and is_listed(place, { root })
end

---LÖVE looks in the save folder first, and then in whatever else is mounted. Saves from others end
---up there, and so could a script that came with them.
---@param inside string a path for love.filesystem
---@return boolean
local function is_in_love_source(inside)
  local source, saves = love.filesystem.getSource(), love.filesystem.getSaveDirectory()
  return love.filesystem.getRealDirectory(inside) == source
    and (saves == "" or not resolves_within(source .. "/" .. inside, saves))
end

---A symbolic link is the game's own choice, but a way up through ".." may be the save's.
---@param path string
---@return boolean
local function is_inside_game(path)
  if path:find "^[/\\]" or path:find ":" then
    return false
  end
  local inside = files.path_in_love(path)
  if inside then
    return is_in_love_source(inside)
  end
  return is_below(tidy(path)) or (not path:find "%.%.[%. ]" and resolves_within(path, "."))
end

---A device, which has no size, may never end.
---@param path string
---@return boolean
local function is_safe_to_read(path)
  local kind, size = host.kind(path)
  return kind ~= "other" and (kind ~= "file" or size > 0)
end

---Why a file may not be loaded for a save; nil if it may.
---@param scripts skitter.Scripts
---@param path string
---@param allowed? string[] the game's own list
---@return string?
function allowed_scripts.objection(scripts, path, allowed)
  if scripts.by_path[path] then
    return nil
  elseif path:find "[%z\1-\31]" then
    return "it names a file with a control character in its path"
  elseif allowed then
    return not is_listed(path, allowed) and ("it names %s, which is not in `scripts`"):format(path)
      or nil
  elseif not is_inside_game(path) then
    local advice = "to load it all the same, list it in `scripts`"
    return ("it names %s, which is not among the game's own files; %s"):format(path, advice)
  end

  if is_safe_to_read(path) then
    -- A file that cannot be read cannot be run, and the loader says why.
    local source = scripts.loader:read(path)
    if not source or reads_as_behaviour(scripts.loader, path, source) then
      return nil
    end
  end
  local advice = "if it is one, list it in `scripts`"
  return ("it names %s, which does not read as a behaviour file; %s"):format(path, advice)
end

return allowed_scripts
