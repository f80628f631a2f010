-- What keeps results the same on every platform. tests/ports/ holds the scene that is run on them.
local Folder = require "spec.support.folder"
local markdown = require "spec.support.markdown"
local skitter = require "skitter"
local system = require "skitter.cli.files.system"

local maths = skitter.math

describe("skitter.math", function()
  it("agrees with Lua's own", function()
    for i = 1, 99 do
      local x, y = i / 100, 2.5 - i / 17
      for _, name in ipairs { "sin", "cos", "tan", "asin", "acos", "exp", "log" } do
        assert.near(math[name](x), maths[name](x), 1e-14)
      end
      assert.near(y ^ 3, maths.pow(y, 3), 1e-13)
      assert.near(
        y,
        maths.atan2(math.sin(y), math.cos(y)) + (y < -math.pi and -2 * math.pi or 0),
        1e-14
      )
    end
  end)

  it("takes no notice of a zero's sign, which the two Luas do not agree on", function()
    assert.equal(math.pi, maths.atan2(-1 / math.huge, -1))
  end)

  it("raises on what is not a number, and on a base for the logarithm", function()
    assert.error_matches(function()
      maths.sin "1"
    end, "the angle must be a number")
    assert.error_matches(function()
      maths.pow(2, 0 / 0)
    end, "the exponent is NaN")
    assert.error_matches(function()
      maths.log(8, 2)
    end, "no base")
  end)

  it("is all in the reference", function()
    local listed = {}
    for name in markdown.read("docs/reference.md"):gmatch "`skitter%.math%.(%w+)" do
      listed[name] = maths[name] or false
    end
    assert.same(maths, listed)
  end)
end)

describe("the system's inexact maths", function()
  local INEXACT = [[
    sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1
    log log2 log10 log1p pow cbrt hypot erf erfc tgamma lgamma
  ]]

  -- Wine has no nm, and the sources are the same.
  local it_has_nm = Folder.IS_WINDOWS and pending or it
  it_has_nm("is not imported by the core or the bindings", function()
    local build = os.getenv "SKITTER_BUILD"
    local objects = Folder.run("find", build .. "/bindings", "-name", "*.o")
    local imports = Folder.run("nm", "-uA", build .. "/runtime/libskitter.a")
    for object in objects:gmatch "[^\n]+" do
      imports = imports .. Folder.run("nm", "-uA", object)
    end
    assert.matches("ghost%.c%.o: +U _?skt_exp\n", imports)
    assert.matches("maths%.c%.o: +U _?skt_pow\n", imports)

    -- Recast takes a cosine in two functions, and nothing may call them.
    assert.not_matches("rcMarkWalkableTriangles", imports)
    assert.not_matches("rcClearUnwalkableTriangles", imports)
    imports = imports:gsub("Recast%.cpp%.o: +U _?cosf\n", "\n")
    for line, symbol in imports:gmatch "([^\n]* U _*([%w_]+))\n" do
      for name in INEXACT:gmatch "%S+" do
        assert(not (symbol .. "_"):find("^" .. name .. "[fl]?_"), line)
      end
    end
  end)

  it("is not called by the Lua that decides anything", function()
    local paths = { "scripts/skitter/vec.lua" }
    for _, top in ipairs {
      "scripts/enemies/",
      "scripts/skitter/ai/",
      "scripts/skitter/level/",
      "scripts/skitter/reload/",
      "scripts/skitter/save/",
      "scripts/skitter/script/",
      "scripts/skitter/support/",
      "scripts/skitter/world/",
      "scripts/skitter/states/",
      "scripts/template/enemies/",
      "scripts/playground/scenes/",
      "examples/stealth/enemies/",
      "examples/platformer/enemies/",
    } do
      for _, path in ipairs(system.files_in(top)) do
        table.insert(paths, top .. path)
      end
    end
    assert.matches("flee.lua", table.concat(paths))
    for _, path in ipairs(paths) do
      local source = markdown.read(path)
      for name in INEXACT:gmatch "%S+" do
        assert(not source:find("[^.]math%." .. name .. "%f[%W]"), path .. " calls math." .. name)
      end
      -- Whole powers of two are exact everywhere.
      assert(not source:gsub("%f[%w.]2 ^ %-?%d+", ""):find " ^ ", path .. " uses ^")
    end
  end)
end)

describe("the hash", function()
  local folder
  before_each(function()
    folder = Folder.new()
  end)
  after_each(function()
    folder:remove()
  end)

  local function hash_with(behaviour)
    local world = skitter.world()
    assert(world:spawn(behaviour))
    world:step(5)
    return world:hash()
  end

  it("is the same for a script that was saved on Windows, but not for an edited one", function()
    local source = markdown.read "scripts/enemies/sentry.lua"
    local plain = hash_with(folder:write("a.lua", source))
    assert.equal(
      plain,
      hash_with(folder:write("b.lua", "\239\187\191" .. source:gsub("\n", "\r\n")))
    )
    assert.not_equal(plain, hash_with(folder:write("c.lua", source .. "-- edited\n")))
  end)

  it("takes no notice of a zero's sign in a spline", function()
    local ai = require "skitter.ai"
    local function hash_through(zero)
      local keep = ai.action(function(me)
        me.memory.line = skitter.spline { { 1, zero, 0 }, { 2, 0, zero } }
      end)
      return hash_with(ai.behaviour { tree = keep })
    end
    assert.equal(hash_through(0), hash_through(-1 / math.huge))
  end)

  it("takes no notice of a zero's sign in where a fixed agent stands", function()
    local level = skitter.level():add_box { min = { -5, -1, -5 }, max = { 5, 0, 5 } }
    local function hash_beside(zero)
      local world = skitter.world { level = level }
      world:spawn(nil, { position = { zero, zero, zero }, body = { driver = "fixed" } })
      world:spawn(nil, { position = { -4, 0, 1 } }):go_to { 4, 0, 1 }
      world:step(20)
      return world:hash()
    end
    assert.equal(hash_beside(0), hash_beside(-1 / math.huge))
  end)

  it("takes a state's numbers in one spelling", function()
    local summary = require("skitter.support.data").summary
    local numbers = { -1 / math.huge, 0 / 0, -math.huge, 2 ^ -14, 1e-5, 1e100, 0.1, 3 }
    local text = "{1=0,2=nan,3=-inf,4=6.10351563e-05,5=1e-05,6=1e+100,7=0.1,8=3}"
    assert.equal(text, summary(numbers))
    assert.equal("{B=1,a=1,ab=1}", summary { ab = 1, a = 1, B = 1 })
  end)

  it("is the same on both Luas, and after the other's saves, in the ports' scene", function()
    local function run(vm, mode, stem)
      return Folder.run(vm, "tests/ports/scene.lua", mode, folder:path(stem))
    end
    local played = run(Folder.this_vm, "play", "out")
    assert.matches("^yard 3000 %x+\nflat 3000 %x+\ndungeon 3000 %x+\n$", played)
    assert.equal(played, run(Folder.other_vm, "resume", "out"))
    assert.equal(played, folder:read "out.resumed")
  end)
end)
