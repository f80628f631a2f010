-- The README and docs/: their examples run.
-- Examples that need LÖVE run in tests/love/docs.
local Folder = require "spec.support.folder"
local examples = require "spec.support.examples"
local lfs = require "lfs"
local markdown = require "spec.support.markdown"

local function run_in_a_folder(page)
  local folder = Folder.new()
  assert(lfs.chdir(folder.root))
  local worked, result = pcall(examples.run, page, {
    write = function(name, text)
      folder:write(name, text)
    end,
  })
  assert(lfs.chdir(markdown.ROOT))
  folder:remove()
  assert(worked, result)
  return result
end

describe("the runner of examples", function()
  local function run(code)
    return run_in_a_folder {
      path = "page.md",
      blocks = { { language = "lua", code = code, line = 7 } },
    }
  end

  it("fails at the page's line on a wrong call or an unknown name", function()
    assert.error_matches(function()
      run "world:step()\nworld:noise { positon = { 0, 0, 0 } }\n"
    end, "page.md:8:.*positon")
    assert.error_matches(function()
      run "local copy = wrold\n"
    end, "page.md:7:.*wrold")
  end)

  it("fails on a behaviour that goes wrong only when it is played", function()
    assert.error_matches(function()
      run "ai.sequence { ai.wait(1), ai.action(function(me) me:bark() end) }\n"
    end, "bark")
  end)
end)

for _, page in ipairs(markdown.pages()) do
  describe(page.path, function()
    if #examples.of(page) > 0 then
      it("has examples that run", function()
        run_in_a_folder(page)
      end)
    end
  end)
end
