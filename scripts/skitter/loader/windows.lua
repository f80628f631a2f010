-- What the loader needs of Windows before the native module is there. Lua's own calls take paths
-- in the ANSI code page, which cannot spell every user's name; these take LÖVE's, in UTF-8.
local ffi = require "ffi"

-- Under names of our own, since a game may declare the same functions with other types.
ffi.cdef [[
int skitter_widen(unsigned, unsigned long, const char *, int, wchar_t *, int)
  __asm__("MultiByteToWideChar");
int skitter_move_file(const wchar_t *, const wchar_t *, unsigned long) __asm__("MoveFileExW");
void *skitter_load_library(const wchar_t *) __asm__("LoadLibraryW");
unsigned long skitter_last_error(void) __asm__("GetLastError");
unsigned long skitter_format_message(unsigned long, const void *, unsigned long, unsigned long,
  char *, unsigned long, void *) __asm__("FormatMessageA");
]]

local UTF8, REPLACE_EXISTING = 65001, 1
local SYSTEM_MESSAGE, MESSAGE_SIZE = 0x1200, 512

local windows = {}

---@param path string
---@return any wide
local function widen(path)
  local wide = ffi.new("wchar_t[?]", #path + 1)
  ffi.C.skitter_widen(UTF8, 0, path:gsub("/", "\\"), -1, wide, #path + 1)
  return wide
end

-- Looked up now, since looking a function up may itself change the last error.
local last_error = ffi.C.skitter_last_error

---@return string
local function last_cause()
  local code = last_error()
  local text = ffi.new("char[?]", MESSAGE_SIZE)
  local size = ffi.C.skitter_format_message(SYSTEM_MESSAGE, nil, code, 0, text, MESSAGE_SIZE, nil)
  -- It is in the ANSI code page, and LÖVE can draw only UTF-8.
  local message = ffi.string(text, size):gsub("%s+$", ""):gsub("[\128-\255]", "?")
  return ("%s (Windows error %d)"):format(message:gsub("%%1", "the file"), code)
end

---As `os.rename`, and replaces a file.
---@param from string
---@param to string
---@return true?
---@return string? cause
function windows.rename(from, to)
  if ffi.C.skitter_move_file(widen(from), widen(to), REPLACE_EXISTING) == 0 then
    return nil, last_cause()
  end
  return true
end

---As `package.loadlib`, for a library whose own name is in ASCII and is no other library's.
---@param path string
---@param entry_point string
---@return function?
---@return string? cause
function windows.loadlib(path, entry_point)
  if ffi.C.skitter_load_library(widen(path)) == nil then
    return nil, last_cause()
  end
  -- Asked for a bare name, Windows gives the library of that name that is loaded already.
  return package.loadlib(path:match "[^/\\]*$", entry_point)
end

return windows
