-- A user's home folder, outside the checkout, and a shell that knows nothing of the checkout.
local Folder = require "spec.support.folder"

local Home = setmetatable({}, { __index = Folder })
Home.__index = Home

Home.ROOT, Home.BUILD = os.getenv "SKITTER_ROOT", os.getenv "SKITTER_BUILD"

function Home.quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

function Home.new()
  local self = setmetatable(Folder.new(), Home)
  self.environment = { HOME = self.root, PATH = os.getenv "PATH", ALSOFT_DRIVERS = "null" }
  return self
end

---Runs a script in the home folder. Each %s in it is the next word, quoted.
function Home:try(script, ...)
  local words, variables = { ... }, {}
  for i, word in ipairs(words) do
    words[i] = Home.quote(word)
  end
  for name, value in pairs(self.environment) do
    variables[#variables + 1] = name .. "=" .. Home.quote(value)
  end
  local line = ("cd %s && env -i %s sh -ec %s 2>&1 </dev/null"):format(
    Home.quote(self.root),
    table.concat(variables, " "),
    Home.quote(script:format(table.unpack(words)))
  )
  local pipe = assert(io.popen(line))
  local output = pipe:read "a"
  return pipe:close() == true, output
end

function Home:succeeds(script, ...)
  local succeeded, output = self:try(script, ...)
  assert(succeeded, ("%s failed:\n%s"):format(script, output))
  return output
end

function Home:fails(script, ...)
  local succeeded, output = self:try(script, ...)
  assert(not succeeded, ("%s should have failed:\n%s"):format(script, output))
  return output
end

---Installs the build, and then moves it, since nothing in it may name its prefix.
function Home:install()
  local prefix = self:path "prefix"
  self:succeeds("cmake --install %s --prefix first; mv first %s", Home.BUILD, prefix)
  self.environment.PATH = prefix .. "/bin:" .. self.environment.PATH
  return prefix
end

---Opens the playground on a level, with an enemy that is named like one of the playground's files.
function Home:plays_with(command)
  self:write("my level.obj", "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n")
  self:succeeds("cp %s/tests/install/support/quitter.lua main.lua", Home.ROOT)
  local script = "xvfb-run -a timeout 100 %s play main.lua --level 'my level.obj' --scale 3/2"
  Home.has(self:succeeds(script:format(command)), "playing in LÖVE on a level 15 wide")
end

function Home.has(text, part)
  assert(text:find(part, 1, true), ("expected %q in:\n%s"):format(part, text:sub(1, 4000)))
end

return Home
