-- Runs ai.task's coroutines. tasks/ has what saves and restores them.
local calls = require "skitter.save.tasks.calls"
local check = require "skitter.support.check"
local journal = require "skitter.save.tasks.journal"

---@class skitter.TaskRun
---@field thread? thread nil from a restore until its replay
---@field journal skitter.Journal

local task = {}

---The agent of each task's coroutine. Weak on both sides, since LuaJIT has no ephemerons.
---@type table<thread, skitter.Agent>
local owners = setmetatable({}, { __mode = "kv" })

---@param body function
---@param me skitter.Agent
---@return thread
function task.new_thread(body, me)
  local thread = coroutine.create(body)
  owners[thread] = me
  return thread
end

---@param body function
---@param index integer
---@return function tick
---@return function exit
function task.hooks(body, index)
  local function tick(me)
    me._tasks = me._tasks or {}
    local run = me._tasks[index]
    if not (run and run.thread) then
      run = { thread = task.new_thread(body, me), journal = journal.new() }
      me._tasks[index] = run
    end

    local thread = run.thread
    calls.divert(journal.begin_segment(run.journal, thread, me))
    local resumed, result, reason = coroutine.resume(thread, me)
    calls.divert(nil)
    if not resumed then
      error(debug.traceback(thread, tostring(result)), 0)
    elseif coroutine.status(thread) ~= "dead" then
      return "running"
    elseif result == false or (result == nil and reason ~= nil) then
      return "failure", reason
    end
    return "success"
  end

  local function exit(me)
    -- The loop guard may have cut the tick short.
    calls.divert(nil)
    local run = me._tasks and me._tasks[index]
    if not run then
      return
    end
    me._tasks[index] = nil
    if coroutine.close and run.thread and coroutine.status(run.thread) == "suspended" then
      local closed, message = coroutine.close(run.thread)
      if not closed then
        error(message, 0)
      end
    end
  end

  return tick, exit
end

---@param call string
---@param me skitter.Agent
function task.check_inside(call, me)
  if owners[coroutine.running() or false] ~= me then
    check.fail(call, "works only inside the agent's own ai.task; a state returns me:sleep(...)")
  end
end

return task
