-- Keeps LuaJIT's compiler away from loops over `pairs` and `next`. Every file with one calls this.
--
-- Once compiled, such a loop can skip entries or never end, depending on LuaJIT's version and on
-- what it happened to compile first. Debian 12's, of March 2022, does both.
local luajit = {}

---@param fn function along with the functions that are written inside it
function luajit.interpret(fn)
  if jit then
    jit.off(fn, true)
  end
end

---Call it at the file's top level.
function luajit.interpret_this_file()
  luajit.interpret(debug.getinfo(2, "f").func)
end

return luajit
