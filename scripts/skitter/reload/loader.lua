-- Runs behaviour files, and the modules that they require from their own folder, and remembers
-- what each was made from. Everything else goes to the game's own `require`.
local files = require "skitter.support.files"
local luajit = require "skitter.support.luajit"

local MOST_BYTES = 16e6

---@class skitter.Module
---@field path string
---@field source string
---@field value any
---@field needs skitter.Module[] also those that a hook requires later

---@class skitter.Loader
---@field modules table<string, skitter.Module> the latest good run of each file
---@field loading table<string, boolean>
---@field is_guarded boolean whether the loop guard has to be able to stop its code
---@field reads? table<string, string | false> during a check: what each file held when first read
local Loader = {}
Loader.__index = Loader

---@param is_guarded boolean
---@return skitter.Loader
function Loader.new(is_guarded)
  return setmetatable({ modules = {}, loading = {}, is_guarded = is_guarded }, Loader)
end

---@param path string
---@return string?
function Loader:read(path)
  if not self.reads then
    return (files.read(path, MOST_BYTES))
  end
  if self.reads[path] == nil then
    self.reads[path] = files.read(path, MOST_BYTES) or false
  end
  return self.reads[path] or nil
end

---A module and all that it needs, in the order first required.
---@param module skitter.Module
---@param list? table
---@return skitter.Module[]
function Loader.closure(module, list)
  list = list or {}
  if not list[module] then
    list[module], list[#list + 1] = true, module
    for _, needed in ipairs(module.needs) do
      Loader.closure(needed, list)
    end
  end
  return list
end

---The files behind a module that no longer hold what it was made from.
---@param module skitter.Module
---@return string[]
function Loader:changes(module)
  local paths = {}
  for _, part in ipairs(Loader.closure(module)) do
    if self:read(part.path) ~= part.source then
      paths[#paths + 1] = part.path
    end
  end
  return paths
end

---Both "helpers" and "enemies.helpers" name enemies/helpers.lua to a behaviour in enemies/.
---@param folder string
---@param name string
---@return string?
function Loader:find(folder, name)
  local relative = name:gsub("%.", "/")
  local stems = { folder .. relative }
  local padded = "/" .. folder:gsub("\\", "/")
  for slash in relative:gmatch "()/" do
    ---@cast slash any
    if padded:sub(-slash - 1) == "/" .. relative:sub(1, slash) then
      table.insert(stems, 1, folder .. relative:sub(slash + 1))
    end
  end
  for _, stem in ipairs(stems) do
    for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
      if self:read(path) then
        return path
      end
    end
  end
end

---@param _ table
---@param name any
---@param value any
local function assign_global(_, name, value)
  if rawget(_G, name) == nil then
    error(
      ("assignment to the new global '%s'; make it a local, or keep it in me.memory"):format(name),
      2
    )
  end
  _G[name] = value
end

---@param module skitter.Module
---@param folder string
---@return table
function Loader:environment(module, folder)
  local required = {}
  local function require_nearby(name)
    if required[name] == nil then
      -- What the game has loaded is the game's, wherever it lies.
      local is_foreign = type(name) ~= "string"
        or package.loaded[name]
        or name:find "^skitter%f[%.%z]"
      local path = not is_foreign and self:find(folder, name)
      if not path then
        return require(name)
      end
      local needed = self:load(path, folder, name)
      table.insert(module.needs, needed)
      required[name] = needed.value == nil or needed.value
    end
    return required[name]
  end
  return setmetatable({ require = require_nearby }, { __index = _G, __newindex = assign_global })
end

---@param path string
---@param source string
---@param environment table
---@return function
local function compile(path, source, environment)
  if files.is_utf16(source) then
    error(path .. " is saved as UTF-16; save it as UTF-8", 0)
  end
  local text = source:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", "")
  if not text:find "%S" then
    error(path .. " is empty", 0)
  end
  -- `return ai.behaviour { ... }` is a tail call, which would leave its mistakes without a line.
  local chunk, message = load(text .. "\n, nil", "@" .. path, "t", environment)
  if not chunk then
    chunk, message = load(text, "@" .. path, "t", environment)
  end
  if not chunk then
    error(message, 0)
  end
  return chunk
end

---Runs a file, unless it and all that it needs are as they were last time. Raises on any mistake.
---@param path string
---@param folder string the behaviour's
---@param name? string as required
---@return skitter.Module
function Loader:load(path, folder, name)
  local known = self.modules[path]
  if known and #self:changes(known) == 0 then
    return known
  elseif self.loading[path] then
    error(path .. " requires itself, directly or through other modules", 0)
  end
  local source = self:read(path)
  if not source then
    error(select(2, files.read(path, MOST_BYTES)) or ("cannot read " .. path), 0)
  end

  local module = { path = path, source = source, needs = {} }
  local chunk = compile(path, source, self:environment(module, folder))
  -- The loop guard cannot interrupt compiled code.
  if self.is_guarded then
    luajit.interpret(chunk)
  else
    luajit.interpret_table_loops(chunk)
  end
  self.loading[path] = true
  local ran, result = xpcall(chunk, debug.traceback, name)
  self.loading[path] = nil
  if not ran then
    error(result, 0)
  end
  module.value = result
  self.modules[path] = module
  return module
end

return Loader
