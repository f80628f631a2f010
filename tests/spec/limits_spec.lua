-- Tries each stated limit in a process whose memory and processor time are capped, so that a
-- refusal which comes only after the work has been done fails. Windows has no such caps.
local Folder = require "spec.support.folder"
local limits = require "spec.support.limits"

local MEGABYTES, SECONDS = 1000, 30

-- A sanitizer reserves terabytes of addresses, and is slow.
local IS_SANITISED = (os.getenv "LD_PRELOAD" or ""):find "san" ~= nil

local CHILD = [[
local name, side, index, folder = ...
local limit = require("spec.support.limits")[name]
local ran, result, message = pcall(limit.try, limit[side][tonumber(index)], folder)
io.write(ran and result and "accepted" or "refused: " .. tostring(ran and message or result))
]]

local function caps_for(limit)
  if IS_SANITISED then
    return ("ulimit -t %d"):format(10 * SECONDS)
  end
  return ("ulimit -t %d && ulimit -v %d"):format(SECONDS, 1024 * (limit.megabytes or MEGABYTES))
end

local names = {}
for name in pairs(limits) do
  table.insert(names, name)
end
table.sort(names)

describe("the limit on", function()
  local folder, child
  setup(function()
    folder = Folder.new()
    child = folder:write("child.lua", CHILD)
  end)
  teardown(function()
    folder:remove()
  end)

  local function try(name, side, index)
    if Folder.IS_WINDOWS then
      local result = Folder.execute { Folder.this_vm, child, name, side, index, folder.root }
      assert.equal(0, result.status, result.err)
      return result.out
    end
    local command = caps_for(limits[name]) .. ' && "$0" "$@" || echo "ended with status $?"'
    return Folder.run("sh", "-c", command, Folder.this_vm, child, name, side, index, folder.root)
  end

  for _, name in ipairs(names) do
    local limit = limits[name]
    for index, amount in ipairs(limit.within or {}) do
      it(("%s allows %.12g"):format(name, amount), function()
        assert.equal("accepted", try(name, "within", index))
      end)
    end
    for index, amount in ipairs(limit.past or {}) do
      it(("%s refuses %.12g"):format(name, amount), function()
        local output = try(name, "past", index)
        assert.matches("^refused: ", output)
        assert.matches(limit.message, output, 1, true)
      end)
    end
  end
end)
