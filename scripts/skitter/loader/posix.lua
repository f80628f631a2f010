-- What the loader needs of Linux and macOS before the native module is there; see windows.lua.
local ffi = require "ffi"

local posix = { rename = os.rename }

-- Under names of our own, since a game may declare the same functions with other types.
ffi.cdef [[
int skitter_fileno(void *) __asm__("fileno");
int skitter_fsync(int) __asm__("fsync");
]]

---Waits until a file's bytes are on the disk, if it can.
---@param path string
function posix.sync(path)
  local file = io.open(path, "rb")
  if file then
    ffi.C.skitter_fsync(ffi.C.skitter_fileno(file))
    file:close()
  end
end

return posix
