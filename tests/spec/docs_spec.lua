-- The README and docs/: their examples run, and their links lead somewhere.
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

local function broken_links(page)
  local broken = {}
  for _, link in ipairs(markdown.links(page)) do
    local exists = markdown.kind_of(link.path)
    if
      not exists or link.anchor and not markdown.anchors(markdown.page(link.path))[link.anchor]
    then
      broken[#broken + 1] = link.text
    end
  end
  return broken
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

    it("has no broken link", function()
      assert.same({}, broken_links(page))
    end)
  end)
end

it("the README links to every page", function()
  local linked, missing = { ["README.md"] = true }, {}
  for _, link in ipairs(markdown.links(markdown.page "README.md")) do
    linked[link.path] = true
  end
  for _, page in ipairs(markdown.pages()) do
    missing[#missing + 1] = not linked[page.path] and page.path or nil
  end
  assert.same({}, missing)
end)
