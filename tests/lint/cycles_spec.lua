-- The lint's check for rings of modules, on small trees of its own.
local Home = require "install.support.home"

local function include(header)
  return ('#include "%s"\n'):format(header)
end

local function define(name, callee)
  return ("void %s(void) {\n    %s();\n}\n"):format(name, callee)
end

local function check(files)
  local home = Home.new()
  home:write("runtime/base/error.h", "")
  home:write("bindings/module.c", include "skitter/base.h")
  for name, text in pairs(files) do
    home:write(name, text)
  end
  local passed, output = home:try("%s/tools/check-cycles.sh", Home.ROOT)
  home:remove()
  return passed, output
end

local function refuses(files, complaint)
  local passed, output = check(files)
  assert.is_false(passed)
  assert.matches(complaint, output)
end

it("accepts modules that depend one way, whatever their comments say", function()
  assert.is_true((check {
    ["runtime/sim/a.c"] = include "sim/a.h" .. include "sim/b.h" .. define("skt_a", "skt_b"),
    ["runtime/sim/b.c"] = include "sim/b.h" .. define("skt_b", "// skt_a"),
  }))
end)

it("refuses a ring inside a folder, through sources and headers", function()
  refuses({
    ["runtime/sim/a.c"] = include "sim/b.h",
    ["runtime/sim/b.h"] = include "sim/c.h",
    ["runtime/sim/c.c"] = include "sim/a.h",
  }, "runtime/sim/b")
  refuses({
    ["bindings/api/a.c"] = include "api/b.h",
    ["bindings/api/b.c"] = include "api/a.h",
  }, "bindings/api/a")
end)

it("refuses a ring of calls that a shared header declares", function()
  refuses({
    ["runtime/sim/all.h"] = "void skt_a(void);\nvoid skt_b(void);\n",
    ["runtime/sim/a.c"] = include "sim/all.h" .. define("skt_a", "skt_b"),
    ["runtime/sim/b.c"] = include "sim/all.h" .. define("skt_b", "skt_a"),
  }, "runtime/sim/a")
end)

it("refuses a mode that includes another", function()
  refuses({ ["runtime/motion/modes/walk.c"] = include "motion/modes/fall.h" }, "a mode may not")
end)
