-- The names of platforms, such as "windows-x64", and of their native modules.
local platforms = {}

-- Those that a release has a module for.
platforms.RELEASED = { "windows-x64", "macos-arm64", "macos-x64", "linux-x64", "linux-arm64" }

---Only LuaJIT can tell before the module is loaded.
---@return string
function platforms.of_luajit()
  local system = jit.os == "OSX" and "macos" or jit.os:lower()
  return system .. "-" .. jit.arch
end

---@param platform string
---@return string system such as "windows"
function platforms.system_of(platform)
  return platform:match "^[^-]*"
end

---@param platform string
---@return string
function platforms.module_name(platform)
  return platforms.system_of(platform) == "windows" and "native.dll" or "native.so"
end

return platforms
