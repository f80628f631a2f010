-- Which methods of worlds, entities and fixtures a rewind records. Each method is declared where it
-- is bound, in C or in Lua, and skitter does not load while one has been left out.
local data = require "skitter.support.data"
local native = require "skitter.loader.native"

---A method is "recorded" if a game's call of it changes how the world goes on.
---@alias skitter.RecordingFlag "recorded" | "unrecorded"

local methods = {}

---By class, and then by name.
---@type table<table, table<string, skitter.RecordingFlag>>
methods.flags = {}

---@param class table
---@param flags table<string, skitter.RecordingFlag>
function methods.declare(class, flags)
  methods.flags[class] = methods.flags[class] or {}
  data.copy_into(methods.flags[class], flags)
end

---Raises unless every method has been declared.
function methods.check()
  for class, flags in pairs(methods.flags) do
    for name in pairs(class) do
      if flags[name] ~= "recorded" and flags[name] ~= "unrecorded" and not name:find "^__" then
        error(("%s:%s must be declared as recorded or unrecorded"):format(class.__name, name), 0)
      end
    end
  end
end

for kind, flags in pairs(native.recording) do
  methods.declare(native.types[kind], flags)
end

return methods
