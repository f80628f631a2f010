-- What each released module offers and needs, as LLVM's tools read it. For macOS this is all the
-- testing that there is.
local Folder = require "spec.support.folder"

local function inspect(platform, program, ...)
  local name = platform:find "^windows" and "native.dll" or "native.so"
  local words = { ... }
  table.insert(words, ("build/luajit/skitter/lib/%s/%s"):format(platform, name))
  return Folder.run(program, table.unpack(words))
end

local function all(text, pattern)
  local found = {}
  for match in text:gmatch(pattern) do
    table.insert(found, match)
  end
  assert(found[1], ("no %s in:\n%s"):format(pattern, text:sub(1, 2000)))
  return found
end

local function needed_libraries(platform)
  local listing = inspect(platform, "llvm-readobj", "--needed-libs")
  return all(listing:match "NeededLibraries %[(.-)%]" or listing, "%S+")
end

local function assert_each_matches(names, patterns)
  for _, name in ipairs(names) do
    local is_allowed = false
    for _, pattern in ipairs(patterns) do
      is_allowed = is_allowed or name:lower():find(pattern) ~= nil
    end
    assert(is_allowed, name .. " is not on every player's system")
  end
end

for platform, architecture in pairs {
  ["windows-x64"] = "x86_64",
  ["linux-x64"] = "x86_64",
  ["linux-arm64"] = "aarch64",
  ["macos-x64"] = "x86_64",
  ["macos-arm64"] = "aarch64",
} do
  it("the module for " .. platform .. " is for that processor", function()
    local header = inspect(platform, "llvm-readobj", "--file-headers")
    assert.equal(architecture, header:match "Arch: (%S+)")
  end)
end

describe("the module for windows-x64", function()
  it("needs LÖVE's lua51.dll, and otherwise only Windows", function()
    local libraries = needed_libraries "windows-x64"
    assert.matches("lua51.dll", table.concat(libraries, " "), 1, true)
    assert_each_matches(libraries, { "^lua51%.dll$", "^kernel32%.dll$", "^api%-ms%-win%-crt%-" })
  end)

  it("exports its entry point", function()
    local listing = inspect("windows-x64", "llvm-readobj", "--coff-exports")
    assert.same({ "luaopen_skitter_native" }, all(listing, "Name: (%S+)"))
  end)
end)

for _, platform in ipairs { "linux-x64", "linux-arm64" } do
  describe("the module for " .. platform, function()
    it("needs only glibc, of 2.28 at most", function()
      local glibc = { "^lib[cm]%.so", "^libpthread%.so", "^libdl%.so", "^ld%-linux" }
      assert_each_matches(needed_libraries(platform), glibc)
      local listing = inspect(platform, "llvm-readelf", "--version-info")
      for _, minor in ipairs(all(listing, "GLIBC_2%.(%d+)")) do
        assert.is_true(tonumber(minor) <= 28, "it needs glibc 2." .. minor)
      end
    end)

    it("exports only its entry point", function()
      local listing = inspect(platform, "llvm-nm", "--dynamic", "--defined-only", "-j")
      assert.same({ "luaopen_skitter_native" }, all(listing, "[^\n]+"))
    end)
  end)
end

for platform, oldest in pairs { ["macos-x64"] = "10.15", ["macos-arm64"] = "11.0" } do
  describe("the module for " .. platform, function()
    it("needs only libSystem, of macOS " .. oldest, function()
      local commands = inspect(platform, "llvm-objdump", "--macho", "--private-headers")
      assert.same({ "/usr/lib/libSystem.B.dylib" }, all(commands, "LC_LOAD_DYLIB.-name (%S+)"))
      assert.equal(oldest, commands:match "minos (%S+)")
    end)

    it("exports its entry point, and looks in its host for nothing but Lua", function()
      local exports = inspect(platform, "llvm-objdump", "--macho", "--exports-trie")
      assert.matches("_luaopen_skitter_native", exports)
      local imports = inspect(platform, "llvm-objdump", "--macho", "--bind", "--lazy-bind")
      assert_each_matches(all(imports, "flat%-namespace +(%S+)"), { "^_lua" })
    end)
  end)
end

it("the module for macos-arm64 is signed, or Apple's processors would not run it", function()
  local commands = inspect("macos-arm64", "llvm-objdump", "--macho", "--private-headers")
  assert.matches("LC_CODE_SIGNATURE", commands)
end)
