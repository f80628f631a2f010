-- The project's pages, split into code blocks and prose.
local lfs = require "lfs"

local markdown = { ROOT = assert(os.getenv "SKITTER_ROOT") }

function markdown.read(path)
  local file = assert(io.open(markdown.ROOT .. "/" .. path, "rb"))
  local text = file:read "*a"
  file:close()
  return text
end

-- The files under a folder that end in a suffix, from the top of the checkout and in order.
function markdown.files(folder, suffix, found)
  found = found or {}
  for name in lfs.dir(markdown.ROOT .. "/" .. folder) do
    local path = folder .. "/" .. name
    if name:sub(-#suffix) == suffix then
      found[#found + 1] = path
    elseif name:sub(1, 1) ~= "." and markdown.kind_of(path) == "directory" then
      markdown.files(path, suffix, found)
    end
  end
  table.sort(found)
  return found
end

function markdown.kind_of(path)
  return (lfs.attributes(markdown.ROOT .. "/" .. path, "mode"))
end

-- A page has a `path`, `prose` and `blocks`, each with a `language`, `code` and first `line`.
function markdown.page(path)
  local blocks, prose, number, open = {}, {}, 0, nil
  for line in markdown.read(path):gmatch "([^\n]*)\n" do
    number = number + 1
    local indent, language = line:match "^( *)```(%w*)"
    if indent and open then
      open = nil
    elseif indent then
      open = { language = language, code = "", line = number + 1, indent = #indent }
      blocks[#blocks + 1] = open
    elseif open then
      open.code = open.code .. line:sub(open.indent + 1) .. "\n"
    else
      prose[#prose + 1] = line
    end
  end
  assert(not open, path .. " ends inside a code block")
  return { path = path, blocks = blocks, prose = "\n" .. table.concat(prose, "\n") .. "\n" }
end

function markdown.pages()
  local pages = { markdown.page "README.md" }
  for _, path in ipairs(markdown.files("docs", ".md")) do
    pages[#pages + 1] = markdown.page(path)
  end
  return pages
end

-- The set of a page's headings, as they are spelt in a link.
function markdown.anchors(page)
  local anchors = {}
  for heading in page.prose:gmatch "\n#+ ([^\n]+)" do
    anchors[heading:lower():gsub("[^%w%s_\128-\255-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

-- Links within the project, each with a `path` from its top and perhaps an `anchor`.
function markdown.links(page)
  local links = {}
  for target in page.prose:gmatch "%]%(([^)]+)%)" do
    local file, anchor = target:match "^([^#]*)#?(.*)$"
    if not target:find "^%a+:" then
      local path = file == "" and page.path or (page.path:match "^.*/" or "") .. file
      links[#links + 1] = {
        text = target,
        path = path:gsub("[^/]+/%.%./", ""),
        anchor = anchor ~= "" and anchor or nil,
      }
    end
  end
  return links
end

return markdown
