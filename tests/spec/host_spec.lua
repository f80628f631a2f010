-- Files, as the native module gives them on every system.
local Folder = require "spec.support.folder"
local files = require "skitter.support.files"
local host = require("skitter.loader.native").host

local NAME = "Zoë's 敵 𝄞"

describe("the host", function()
  local folder
  before_each(function()
    folder = Folder.new()
  end)
  after_each(function()
    folder:remove()
  end)

  it("keeps names in any script, and every byte", function()
    local bytes = "\0\r\n\26\255\n"
    local path = folder:write(NAME .. "/" .. NAME, bytes)
    assert.equal(bytes, files.read(path))
    assert.same({ NAME }, folder:names())
    assert.same({ "file", #bytes }, { host.kind(path) })
    assert.equal("folder", (host.kind(folder:path(NAME))))
    assert.is_nil((host.kind(path .. "/below")))
    assert.equal(path, host.resolve(folder:path(NAME .. "/../" .. NAME .. "/./" .. NAME)))
    assert.equal(folder:path "new", host.resolve(folder:path "new/"))
  end)

  it("replaces a file, and leaves nothing beside it", function()
    local path = folder:write(NAME, "old and long")
    assert(files.write(path, "new"))
    assert.equal("new", files.read(path))
    assert.same({ NAME }, folder:names())
  end)

  it("does not replace a folder, or leave anything beside it", function()
    folder:write("kept/file", "kept")
    assert.matches("cannot write .*kept: ", select(2, files.write(folder:path "kept", "new")))
    assert.equal("kept", folder:read "kept/file")
    assert.same({ "kept" }, folder:names())
  end)

  it("does not take a path for the part of it before a zero byte", function()
    local path = folder:write("a", "kept")
    assert.is_nil((files.read(path .. "\0.lua")))
    assert.is_nil((files.write(path .. "\0.bake", "new")))
    assert.equal("kept", folder:read "a")
  end)

  it("reads up to a limit, and no more", function()
    local path = folder:write("a", ("x"):rep(1e6))
    assert.equal(1e6, #files.read(path, 1e6))
    folder:write("a", ("x"):rep(1e6 + 1))
    assert.matches("larger than the limit of 1 MB", select(2, files.read(path, 1e6)))
  end)

  if Folder.IS_WINDOWS then
    it("takes a path that is not UTF-8 to be in the ANSI code page", function()
      local file = assert(io.open(folder:path "caf\233", "wb"))
      file:write "bytes"
      file:close()
      assert.equal("bytes", files.read(folder:path "caf\233"))
      assert.same({ host.to_utf8 "caf\233" }, folder:names())
    end)

    it("takes backslashes", function()
      local path = folder:write("a/b", "bytes")
      assert.equal(path, host.resolve((path:gsub("/", "\\"))))
    end)
  else
    it("stops reading a device that has no end", function()
      assert.matches("larger than the limit", select(2, files.read("/dev/zero", 1e6)))
    end)

    it("removes a link, and not what it leads to", function()
      folder:write("kept/file", "kept")
      folder:write("doomed/file", "")
      Folder.run("ln", "-s", "../kept", folder:path "doomed/link")
      assert.is_true(host.is_link(folder:path "doomed/link"))
      assert(host.remove_all(folder:path "doomed"))
      assert.same({ "kept" }, folder:names())
      assert.equal("kept", folder:read "kept/file")
    end)
  end
end)
