-- Gives restored agents their tasks back. The replays wait for the next step, so that a game can
-- first put back what is its own, such as `agent.user`.
local calls = require "skitter.save.tasks.calls"
local data = require "skitter.support.data"
local native = require "skitter.loader.native"
local replay = require "skitter.save.tasks.replay"
local script_errors = require "skitter.script.errors"
local task = require "skitter.script.task"
local undo = require "skitter.save.tasks.undo"

---@class skitter.World
---@field _has_restored_tasks boolean

---@class skitter.PendingTask
---@field agent skitter.Agent
---@field node integer
---@field run skitter.TaskRun
---@field failure? string

local restore = {}

---@param world skitter.World
---@param tasks skitter.SavedTasks
---@param is_unchanged table<skitter.Agent, boolean> whether its script is the one it was saved with
function restore.adopt(world, tasks, is_unchanged)
  for _, saved in ipairs(tasks) do
    local me = saved.agent
    local node = is_unchanged[me] and assert(me._compiled).nodes[saved.node]
    if node and node.kind == "task" then
      me._tasks = me._tasks or {}
      me._tasks[saved.node] = { journal = { segments = saved.segments, visits = saved.visits } }
      world._has_restored_tasks = true
      native.resume_tasks(me)
    end
  end
end

---@param world skitter.World
---@return skitter.PendingTask[]
local function find_pending(world)
  local pending = {}
  for _, me in ipairs(world:agents()) do
    for _, node in ipairs(me._tasks and data.sorted_keys(me._tasks) or {}) do
      local run = me._tasks[node]
      pending[#pending + 1] = not run.thread and { agent = me, node = node, run = run } or nil
    end
  end
  return pending
end

---@param pending skitter.PendingTask[]
---@return skitter.Undo
---@return fun(value: any): boolean is_the_games whether it is older than the replay, and not saved
local function note_for_undo(pending)
  local tables, bodies, is_saved = {}, {}, {}
  for i, item in ipairs(pending) do
    bodies[i] = item.agent._compiled.nodes[item.node].task
    for _, segment in ipairs(item.run.journal.segments or {}) do
      for _, source in ipairs(segment.snapshot.tables) do
        tables[#tables + 1] = not is_saved[source] and source or nil
        is_saved[source] = true
      end
    end
  end
  local noted = undo.note(tables, bodies)
  return noted,
    function(value)
      return noted.contents[value] ~= nil and not is_saved[value]
    end
end

---@param item skitter.PendingTask
---@param is_the_games fun(value: any): boolean
local function replay_one(item, is_the_games)
  local me, segments = item.agent, item.run.journal.segments
  if not segments then
    item.failure = "it had done more than its journal holds"
    return
  end
  local worked, result = native.guarded(me.world._loop_guard, function()
    -- Made under the guard, whose hook it inherits.
    local thread = task.new_thread(me._compiled.nodes[item.node].task, me)
    replay.run(thread, me, segments, is_the_games)
    return thread
  end)
  calls.divert(nil)
  if worked then
    item.run.thread, segments[#segments] = result, nil
  else
    item.failure = tostring(result):match "[^\n]*"
  end
end

---A task that cannot be replayed starts again when its pause is over.
---@param world skitter.World
function restore.finish(world)
  local pending = find_pending(world)
  local noted, is_the_games = note_for_undo(pending)
  world._has_restored_tasks = false
  local finished, message = pcall(function()
    for _, item in ipairs(pending) do
      replay_one(item, is_the_games)
    end
  end)
  undo.apply(noted)
  if not finished then
    error(message, 0)
  end

  local told = {}
  for _, item in ipairs(pending) do
    local node = item.agent._compiled.nodes[item.node]
    if item.failure then
      item.run.journal.segments = nil
    end
    if item.failure and not told[node] then
      told[node] = true
      local text = "%s, in the task (%s): it starts again, as the restore cannot resume it: %s"
      script_errors.report(world, text:format(item.agent, node.where, item.failure), item.agent)
    end
  end
end

return restore
