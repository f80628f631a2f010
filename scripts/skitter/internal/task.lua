-- Runs ai.task's coroutines.
local check = require "skitter.internal.check"

local task = {}

---The agent of each task's coroutine. Weak on both sides, since LuaJIT has no ephemerons.
---@type table<thread, skitter.Agent>
local owners = setmetatable({}, { __mode = "kv" })

---@param body function
---@param index integer
---@return function tick
---@return function exit
function task.hooks(body, index)
  local function tick(me)
    me._tasks = me._tasks or {}
    local thread = me._tasks[index]
    if not thread then
      thread = coroutine.create(body)
      me._tasks[index], owners[thread] = thread, me
    end

    local resumed, result, reason = coroutine.resume(thread, me)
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
    local thread = me._tasks and me._tasks[index]
    if not thread then
      return
    end
    me._tasks[index] = nil
    if coroutine.close and coroutine.status(thread) == "suspended" then
      local closed, message = coroutine.close(thread)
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
