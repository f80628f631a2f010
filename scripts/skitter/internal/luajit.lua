-- Keeps code from LuaJIT's compiler. Does nothing on Lua 5.4.
local luajit = {}

---@param fn function along with the functions that are written inside it
function luajit.interpret(fn)
  if jit then
    jit.off(fn, true)
  end
end

---For the top level of a file with a loop over `pairs` or `next`. Once compiled, such a loop can
---skip entries or never end: the LuaJIT of March 2022, which Debian 12 ships, does both.
function luajit.interpret_this_file()
  luajit.interpret(debug.getinfo(2, "f").func)
end

return luajit
