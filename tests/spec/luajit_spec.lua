-- LuaJIT can get a compiled `pairs` loop wrong, so skitter's must stay in its interpreter.
local Folder = require "spec.support.folder"
local system = require "skitter.cli.files.system"

it("every file with a loop over pairs or next keeps it from the compiler", function()
  local paths = {}
  for _, top in ipairs { "scripts/skitter/", "scripts/playground/" } do
    for _, path in ipairs(system.files_in(top)) do
      paths[#paths + 1] = path:find "%.lua$" and top .. path or nil
    end
  end
  local with_loops = 0
  for _, path in ipairs(paths) do
    local file = assert(io.open(path))
    local source = file:read "*a"
    file:close()
    if source:find " in pairs%f[%W]" or source:find " in next," then
      with_loops = with_loops + 1
      local is_check = path == "scripts/skitter/support/check.lua"
      local call = is_check and "luajit.interpret(check.options)" or "interpret_this_file()"
      assert(source:find(call, 1, true), path .. " must call " .. call)
    end
  end
  assert.is_true(with_loops > 0)
end)

if not jit then
  return
end

-- Each program has a process of its own, where nothing has been compiled yet.
describe("LuaJIT", function()
  local folder
  before_each(function()
    folder = Folder.new()
  end)
  after_each(function()
    folder:remove()
  end)

  local function run(program)
    local game = folder:write("game.lua", program)
    if Folder.IS_WINDOWS then
      return Folder.run(Folder.LUAJIT, game)
    end
    return Folder.run("timeout", 120, Folder.LUAJIT, game)
  end

  it("gets through a hot loop that meets new types inside a finalizer", function()
    local printed = run [[
      local world, scores = require("skitter").world(), {}
      for i = 1, 500 do
        scores["level" .. i] = i
      end
      for _ = 1, 5 do
        world:spawn(nil, { memory = scores })
      end
      getmetatable(newproxy(true)).__gc = function()
        io.write(world:spawn(nil, { memory = { "spawned" } }).memory[1])
      end
      collectgarbage()
    ]]
    assert.equal("spawned", printed)
  end)

  it("compiles the game's own pairs loop, and none of those that save and restore", function()
    local printed = run [[
      local util, names = require "jit.util", require("jit.vmdef").bcnames
      local skirmish = require "spec.support.skirmish"
      local world, seen = skirmish.new(), {}
      jit.opt.start "hotloop=1"
      jit.attach(function(_, fn, pc)
        local code = pc >= 0 and util.funcbc(fn, pc) % 256
        if code and names:sub(6 * code + 1, 6 * code + 5) == "ITERN" then
          local file = util.funcinfo(fn).source:match "[^/]*$"
          io.write(seen[file] and "" or file .. " ")
          seen[file] = true
        end
      end, "record")

      for _ = 1, 30 do
        skirmish.play(world, 1)
        assert(world:restore(world:save()))
      end
      for _ in pairs(_G) do end
    ]]
    assert.equal("game.lua ", printed)
  end)

  it("still compiles a game's arithmetic on vecs", function()
    local printed = run [[
      local vec = require("skitter").vec
      local position, velocity, compiled = vec(0, 0, 0), vec(1, 2, 3), false
      jit.attach(function(what, trace)
        local link = what == "stop" and require("jit.util").traceinfo(trace).linktype
        compiled = compiled or link == "loop"
      end, "trace")
      for _ = 1, 1000 do
        position = position + velocity * 4 / 2
      end
      io.write(position.z, " ", tostring(compiled))
    ]]
    assert.equal("6000 true", printed)
  end)
end)
