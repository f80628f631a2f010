-- One scene on every build that can be run here: each must give the same hashes, and go on from the
-- files that the others wrote. `./dev test --full` makes the builds.
local Folder = require "spec.support.folder"

local SCENE = "tests/ports/scene.lua"

-- Every one of these restores every other's save.
local PLATFORMS = {
  { build = "build-linux-x64", vm = "luajit" },
  { build = "build-linux-arm64", vm = "luajit" },
  { build = "build-windows-x64", vm = "luajit" },
}

-- These restore the first platform's.
local OTHER_BUILDS = {
  { build = "build", vm = "luajit" },
  { build = "build", vm = "lua5.4" },
  { build = "build-scalar", vm = "lua5.4" },
  { build = "build-unoptimised", vm = "lua5.4" },
  { build = "build-linux-arm64", vm = "lua5.4" },
  { build = "build-windows-x64", vm = "lua5.4" },
}

local function name_of(runner)
  return runner.build .. "-" .. runner.vm
end

describe("the scene", function()
  local folder, expected

  local function run(runner, action, writer)
    local build = os.getenv "SKITTER_ROOT" .. "/" .. runner.build
    local files = folder:path(name_of(writer))
    local output = Folder.run("tests/run.sh", build, "lua", runner.vm, SCENE, action, files)
    return (output:gsub("\r\n", "\n"))
  end

  setup(function()
    folder = Folder.new()
    local first = PLATFORMS[1]
    expected = { play = run(first, "play", first), resume = run(first, "resume", first) }
    assert.matches("%x%x%x%x%x%x%x%x%x%x%x%x%x%x%x%x", expected.resume)
    assert.equal(expected.play, expected.resume)
  end)

  teardown(function()
    folder:remove()
  end)

  local function plays(runner)
    it("has the same hashes on " .. name_of(runner), function()
      assert.equal(expected.play, run(runner, "play", runner))
    end)
  end

  local function resumes(runner, writer)
    it(("goes on in %s from a save of %s"):format(name_of(runner), name_of(writer)), function()
      assert.equal(expected.resume, run(runner, "resume", writer))
    end)
  end

  for _, writer in ipairs(PLATFORMS) do
    plays(writer)
    for _, runner in ipairs(PLATFORMS) do
      if runner ~= writer then
        resumes(runner, writer)
      end
    end
  end
  for _, runner in ipairs(OTHER_BUILDS) do
    plays(runner)
    resumes(runner, PLATFORMS[1])
  end
end)
