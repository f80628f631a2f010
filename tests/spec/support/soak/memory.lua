-- How much memory the process holds, in kilobytes.
local memory = {}

function memory.lua()
  -- LuaJIT counts its compiled code, which grows for as long as it finds more to compile.
  if jit then
    jit.flush()
  end
  collectgarbage()
  collectgarbage()
  return collectgarbage "count"
end

local has_ffi, ffi = pcall(require, "ffi")
if has_ffi then
  ffi.cdef [[
    struct heap { size_t unused[4], mapped, unused_too[2], allocated, spare[2]; };
    struct heap mallinfo2(void);
  ]]
end

-- LuaJIT has its own allocator, so what glibc has handed out is the core's. Nil on other systems,
-- and under a sanitizer, which replaces malloc.
function memory.core()
  local known, heap = pcall(function()
    return ffi.C.mallinfo2()
  end)
  local bytes = known and tonumber(heap.allocated + heap.mapped) or 0
  return bytes > 0 and bytes / 1024 or nil
end

return memory
