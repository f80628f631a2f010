-- The command as a LÖVE program: skitter.love, and the playground's own folder.
local cli = require "skitter.cli"

require("skitter.support.luajit").protect "skitter"

local IDENTITY = "skitter"

local love_launcher = {}

---From here on, a relative path is the user's, whatever files LÖVE has of that name.
local function use_working_directory()
  local source = love.filesystem.getSource():gsub("[/\\]+$", "")
  require("skitter.support.files").love_root = source .. "/"
end

---@param game table
---@param words string[]
---@return function start
local function prepare_command(game, words)
  game.console, game.window = true, false
  for name in pairs(game.modules) do
    game.modules[name] = false
  end
  return function()
    -- If skitter cannot be loaded, cli.main says why.
    pcall(use_working_directory)
    os.exit(cli.main(words))
  end
end

---A mistake in the arguments ends the program before it has a window. A fault in loading skitter
---is raised, so that LÖVE shows it to one who has no console.
---@param game table
---@param words string[]
---@return function start
local function prepare_playground(game, words)
  require "playground.window"(game)
  use_working_directory()
  local examples = require("skitter.cli.files.examples").editable_folder()
  local options = cli.attempt(function()
    return require "skitter.cli.play_options"(cli.parse(words), examples)
  end)
  if not options then
    os.exit(1)
  end
  return function()
    require("playground.app").new(examples, options):take_callbacks()
  end
end

---For conf.lua.
---@param game table as love.conf is given
---@param words string[] the command line
function love_launcher.configure(game, words)
  -- Set now as well, since the native module may be copied to the save folder before LÖVE sets it.
  -- The save folder comes last, so that it hides none of the program's files.
  love.filesystem.setIdentity(IDENTITY, true)
  game.identity, game.appendidentity = IDENTITY, true
  local prepare = words[1] == "play" and prepare_playground or prepare_command
  love_launcher.start = prepare(game, words)
end

---For main.lua; `configure` sets it.
---@type function
love_launcher.start = nil

return love_launcher
