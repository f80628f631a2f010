-- LuaJIT can get a compiled `pairs` loop wrong, so skitter's must stay in its interpreter.
local Folder = require "spec.support.folder"
local system = require "skitter.cli.files.system"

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

  -- Prints each loop over pairs or next, in the modules loaded, that no jit.off has covered.
  local FIND_COMPILABLE_LOOPS = [[
    local funcinfo, off, covered, loops = require("jit.util").funcinfo, jit.off, {}, 0
    function jit.off(fn, ...)
      local info = funcinfo(fn)
      for pc = 1, info.bytecodes - 1 do
        covered[info.source:sub(2) .. ":" .. funcinfo(fn, pc).currentline] = true
      end
      return off(fn, ...)
    end
    for name in (%q):gmatch "%%S+" do
      -- Some need LÖVE to run, and are searched for all the same.
      pcall(require, name)
    end
    for name in pairs(package.loaded) do
      local is_ours = name:find "^skitter" or name:find "^playground"
      local path, number = is_ours and package.searchpath(name, package.path), 0
      for line in path and io.lines(path) or function() end do
        number = number + 1
        if line:find " in pairs%%f[%%W]" or line:find " in next," then
          loops = loops + 1
          io.write(covered[path .. ":" .. number] and "" or path .. ":" .. number .. " ")
        end
      end
    end
    io.write(loops > 0 and "checked" or "no loops")
  ]]

  it("is kept from every loop over pairs or next, whichever module comes first", function()
    for _, first in ipairs { "skitter", "skitter.ai", "skitter.love", "skitter.rewind" } do
      assert.equal("checked", run(FIND_COMPILABLE_LOOPS:format(first)))
    end
    local names = { "skitter.cli.love_launcher", "playground.app" }
    for _, top in ipairs { "skitter/", "playground/" } do
      for _, path in ipairs(system.files_in("scripts/" .. top)) do
        local name = (top .. path):gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")
        names[#names + 1] = not name:find "^skitter%.meta" and name or nil
      end
    end
    assert.equal("checked", run(FIND_COMPILABLE_LOOPS:format(table.concat(names, " "))))
  end)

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

  it("compiles a behaviour's loop only when the loop guard is off", function()
    local behaviour = folder:write(
      "counter.lua",
      [[
        local ai = require "skitter.ai"
        return ai.behaviour {
          tree = ai.action(function(me)
            local sum = 0
            for i = 1, 1000 do
              sum = sum + i
            end
            me.memory.sum = sum
          end),
        }
      ]]
    )
    local program = [[
      local world, compiled = require("skitter").world { loop_guard = %s }, false
      local agent = assert(world:spawn(%q))
      jit.attach(function(what, trace)
        local link = what == "stop" and require("jit.util").traceinfo(trace).linktype
        compiled = compiled or link == "loop"
      end, "trace")
      world:step()
      io.write(agent.memory.sum, " ", tostring(compiled))
    ]]
    assert.equal("500500 false", run(program:format("true", behaviour)))
    assert.equal("500500 true", run(program:format("false", behaviour)))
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
