-- Adds files to a game's folder. They are written to a hidden folder in it first, and moved into
-- place only once all are whole.
local console = require "skitter.cli.console"
local data = require "skitter.support.data"
local files = require "skitter.support.files"
local host = require("skitter.loader.native").host
local system = require "skitter.cli.files.system"

local atomic_write = {}

---@param work string
---@param folder string
---@param contents table<string, string>
local function write_all(work, folder, contents)
  local parents = {}
  for _, path in ipairs(data.sorted_keys(contents)) do
    local staged = work .. "/new/" .. path
    local parent = files.folder_of(staged):sub(1, -2)
    local cause = select(2, host.make_folder(parent))
      or select(2, host.write(staged, contents[path]))
    if cause then
      console.refuse("cannot write %s: %s", system.join(folder, path), cause)
    end
    while #parent > #work do
      parents[parent] = true
      parent = files.folder_of(parent):sub(1, -2)
    end
  end
  for _, parent in ipairs(data.sorted_keys(parents)) do
    host.sync_folder(parent)
  end
end

---@param work string
---@param folder string
---@param moves string[][] gains each move that is made
local function move_into_place(work, folder, moves)
  local function move(from, to)
    local moved, cause = host.rename(from, to)
    if not moved then
      console.refuse("cannot write to %s: %s; close any program that uses its files", folder, cause)
    end
    table.insert(moves, { from, to })
  end
  for i, name in ipairs(system.names_in(work .. "/new")) do
    local place = system.join(folder, name)
    if system.kind_of(place) then
      move(place, ("%s/old%d"):format(work, i))
    end
    move(work .. "/new/" .. name, place)
  end
end

---Each file or folder at the top of `contents` replaces any of its name. A failure changes nothing.
---@param folder string
---@param contents table<string, string> bytes by path
function atomic_write.into_folder(folder, contents)
  local work, moves = files.temporary_name(system.join(folder, ".skitter")), {}
  local finished, problem = pcall(function()
    write_all(work, folder, contents)
    move_into_place(work, folder, moves)
  end)
  for i = finished and 0 or #moves, 1, -1 do
    if not host.rename(moves[i][2], moves[i][1]) then
      console.refuse("cannot put %s back; it is now %s", moves[i][1], moves[i][2])
    end
  end
  local removed, cause = host.remove_all(work)
  if not finished then
    error(problem, 0)
  elseif not removed then
    console.warn(
      ("warning: cannot remove %s: %s; close the game, and delete it"):format(work, cause)
    )
  end
end

return atomic_write
