-- Which methods of worlds, entities and fixtures a rewind records. Each method is declared where it
-- is bound, in C or in Lua, and skitter does not load while one has been left out.
local native = require "skitter.loader.native"

---A method is "recorded" if a game's call of it changes how the world goes on.
---@alias skitter.RecordingFlag "recorded" | "unrecorded"

local methods = {}

---By class, and then by name.
---@type table<table, table<string, skitter.RecordingFlag>>
methods.flags = {}

---@param class table
---@param flag skitter.RecordingFlag
---@param names string[]
function methods.declare(class, flag, names)
  methods.flags[class] = methods.flags[class] or {}
  for _, name in ipairs(names) do
    methods.flags[class][name] = flag
  end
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
  methods.flags[native.types[kind]] = flags
end

return methods
