-- Keeps LuaJIT's compiler from changing results. Does nothing on Lua 5.4.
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

---On ARM64, compiled code may round a * b + c once, where the interpreter and x64 round it twice.
---LuaJIT from before December 2022 has no "fma" flag, and does so unless all fusing is off.
function luajit.forbid_fused_arithmetic()
  if jit and jit.arch == "arm64" and jit.opt and not pcall(jit.opt.start, "-fma") then
    jit.opt.start "-fuse"
  end
end

return luajit
