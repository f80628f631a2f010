-- Tells from a native module's bytes what it was built for, and so why it does not load.
local binary = {}

binary.THIS_VM = jit and "LuaJIT" or _VERSION

-- By ELF's e_machine, in LuaJIT's words.
local PROCESSORS = { [3] = "x86", [40] = "arm", [62] = "x64", [183] = "arm64" }

---Such as "Linux x64"; nil for what is no library at all.
---@param bytes string
---@return string?
function binary.platform_of(bytes)
  if bytes:find "^\127ELF" then
    return "Linux " .. (PROCESSORS[bytes:byte(19) or 0] or "on another processor")
  elseif bytes:find "^MZ" then
    return "Windows"
  elseif bytes:find "^\207\250\237\254" or bytes:find "^\202\254\186\190" then
    return "OSX"
  end
end

---False only where that can be known, which is on LuaJIT.
---@param bytes string
---@return boolean
function binary.suits_this_platform(bytes)
  local platform = binary.platform_of(bytes)
  return not jit or not platform or platform == jit.os or platform == jit.os .. " " .. jit.arch
end

---A module names the calls that it takes from its host.
---@param bytes string
---@return "LuaJIT" | "Lua 5.4"
function binary.vm_of(bytes)
  return bytes:find("luaJIT_setmode", 1, true) and "LuaJIT" or "Lua 5.4"
end

---@param bytes string
---@param version string
---@return boolean
function binary.has_version(bytes, version)
  return bytes:find(version .. "\0", 1, true) ~= nil
end

---How to get a module for this VM.
---@return string
function binary.how_to_install()
  local rock = ("luarocks --lua-version %s make"):format(jit and "5.1" or "5.4")
  local folder = jit and "build/luajit" or "build/lua5.4"
  local install = "run `%s` in skitter's source, or `./dev build` and put %s/?.so on package.cpath."
  install = install:format(rock, folder)
  if rawget(_G, "love") then
    return "Run `skitter bundle` on this game's folder. Or else " .. install
  end
  return "To get one, " .. install
end

---What is wrong with a module that did not load, and what to do, to follow its name.
---@param bytes string
---@param reason string the system's
---@return string
function binary.explain(bytes, reason)
  local platform, vm = binary.platform_of(bytes), binary.vm_of(bytes)
  local lacking = reason:match "(lib[%w_.+-]+): cannot open shared object"
  local too_new = reason:match "version `([%w_.]+)' not found"
  local advice = binary.how_to_install()
  if not platform then
    return "is damaged: it is not a library. " .. advice
  elseif lacking and (lacking:find "Recast" or lacking:find "Detour") then
    local text = "needs %s, which is missing. Install Recast and Detour (librecast-dev on Debian). "
      .. "For a game, `skitter bundle` ships them."
    return text:format(lacking)
  elseif lacking then
    return ("needs %s, which is missing. Install the package that holds it."):format(lacking)
  elseif too_new then
    local text = "needs %s, which is newer than this system. Build skitter here, or on the oldest "
      .. "system that the game must run on."
    return text:format(too_new)
  elseif vm ~= binary.THIS_VM and reason:find "symbol" then
    return ("was built for %s, and this is %s. %s"):format(vm, binary.THIS_VM, advice)
  elseif not binary.suits_this_platform(bytes) or reason:find "ELF" or reason:find "No such" then
    local text = "was built for %s, and this is %s. Build skitter on this platform, and bundle any "
      .. "game again there."
    return text:format(platform, jit and jit.os .. " " .. jit.arch or "another platform")
  end
  return "could not be loaded. " .. advice
end

return binary
