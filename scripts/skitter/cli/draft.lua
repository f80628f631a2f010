-- Adds files to a game's folder. They are written to a hidden folder in it first, and moved into
-- place only once all are whole.
local data = require "skitter.internal.data"
local files = require "skitter.internal.files"
local report = require "skitter.cli.report"
local system = require "skitter.cli.system"

---@param work string
---@param folder string
---@param contents table<string, string>
local function write_all(work, folder, contents)
  local is_made = {}
  for _, path in ipairs(data.sorted_keys(contents)) do
    local parent = work .. "/new/" .. files.folder_of(path)
    local written, cause = true, nil
    if not is_made[parent] then
      is_made[parent] = true
      written, cause = system.make_folder(parent)
    end
    if written then
      written, cause = files.put(work .. "/new/" .. path, contents[path])
    end
    if not written then
      report.refuse("cannot write %s/%s: %s", folder, path, cause)
    end
  end
end

---@param work string
---@param folder string
---@param moves string[][] gains each move that is made
local function move_into_place(work, folder, moves)
  local function move(from, to)
    local moved, cause = os.rename(from, to)
    if not moved then
      report.refuse("cannot write to %s: %s", folder, tostring(cause):match "[^:]*$":sub(2))
    end
    table.insert(moves, { from, to })
  end
  for i, name in ipairs(system.list(work .. "/new", "entries")) do
    local place = folder .. "/" .. name
    if system.kind_of(place) then
      move(place, ("%s/old%d"):format(work, i))
    end
    move(work .. "/new/" .. name, place)
  end
end

---Each file or folder at the top of `contents` replaces any of its name. A failure changes nothing.
---@param folder string
---@param contents table<string, string> bytes by path
return function(folder, contents)
  local work, moves = files.draft_name(folder .. "/.skitter"), {}
  local finished, problem = pcall(function()
    write_all(work, folder, contents)
    move_into_place(work, folder, moves)
  end)
  for i = finished and 0 or #moves, 1, -1 do
    if not os.rename(moves[i][2], moves[i][1]) then
      report.refuse("cannot put %s back; it is now %s", moves[i][1], moves[i][2])
    end
  end
  system.remove_folder(work)
  if not finished then
    error(problem, 0)
  end
end
