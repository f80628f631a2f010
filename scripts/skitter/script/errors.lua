-- Tells of errors in scripts: once each, with who, where and a traceback.
local check = require "skitter.support.check"
local events = require "skitter.world.events"
local hooks = require "skitter.script.hooks"
local native = require "skitter.loader.native"

local script_errors = {}

-- As in bindings/script/hooks.c.
local RAN_AWAY, BAD_RESULT = 2, 3

-- An agent whose hook ran away is not let into it again for this long.
local QUARANTINE_SECONDS = 5

local HOOK_NAMES = {
  [hooks.TEST] = "the condition",
  [hooks.NUMBER] = "the number",
  [hooks.ENTER] = "enter",
  [hooks.EXIT] = "exit",
  [hooks.RELOAD] = "reload",
}

-- The folders of the package whose frames mean nothing to a script's author.
local OWN_FOLDERS = {}
for folder in ("ai level loader reload save script support world"):gmatch "%a+" do
  OWN_FOLDERS[folder] = true
end

---Keeps the innermost traceback, down to where skitter took over, without skitter's own frames.
---@param text string
---@return string
function script_errors.trim_traceback(text)
  local message, frames = text:match "^(.-)\nstack traceback:\n(.*)$"
  if not message then
    return text
  end
  local kept = {}
  for frame in frames:gsub("\nstack traceback:.*", ""):gmatch "[^\n]+" do
    if OWN_FOLDERS[frame:match ".*skitter[/\\](%a+)[/\\]"] then
      if #kept > 0 or frame:find "reload[/\\]scripts" then
        break
      end
    elseif not frame:find "^%s*%[C%]" and not frame:find "tail calls" then
      kept[#kept + 1] = frame
    end
  end
  return #kept > 0 and message .. "\nstack traceback:\n" .. table.concat(kept, "\n") or message
end

---@param world skitter.World
---@param message string
---@param agent? skitter.Agent
function script_errors.report(world, message, agent)
  events.emit(world, "error", agent, { message = message })
  if world._print_errors then
    io.stderr:write("skitter: ", message, "\n")
  end
end

---@param compiled skitter.CompiledBehaviour
---@param index integer
---@param entry integer
---@return string
local function describe_place(compiled, index, entry)
  local node = compiled.nodes[index]
  if not node then
    return "in choose_target"
  end
  local part = HOOK_NAMES[entry] or (node.kind == "state" and "tick") or ("the " .. node.kind)
  local named = index
  while named > 0 and not compiled.nodes[named].name do
    named = compiled.parents[named]
  end
  local state = named > 0 and (" of state '%s'"):format(compiled.nodes[named].name) or ""
  return ("in %s%s (%s)"):format(part, state, node.where)
end

---@param compiled skitter.CompiledBehaviour
---@param index integer
---@param entry integer
---@param result any
---@return string
local function describe_result(compiled, index, entry, result)
  local wanted = entry == hooks.NUMBER and "a number" or '"running", "success" or "failure"'
  local info = debug.getinfo(compiled.hooks[hooks.index(index, entry)], "S")
  local found = check.describe(result)
  return ("%s:%d: it returned %s, not %s"):format(info.short_src, info.linedefined, found, wanted)
end

---A hook that has run away will again, for every agent on every tick, and the full allowance each
---time would freeze the game. So it gets a short one from now on, and its victims are kept out.
---@param compiled skitter.CompiledBehaviour
---@param at integer in its hooks
---@param agent skitter.Agent
---@param report string
local function quarantine(compiled, at, agent, report)
  compiled.quarantined = compiled.quarantined or {}
  local barred_until = compiled.quarantined[at]
  if not barred_until then
    barred_until = setmetatable({}, { __mode = "k" })
    compiled.quarantined[at] = barred_until
    local hook = compiled.hooks[at]
    compiled.hooks[at] = function(me, ...)
      if barred_until[me] and me.world:time() < barred_until[me] then
        error(report, 0)
      end
      native.shorten_allowance()
      return hook(me, ...)
    end
  end
  barred_until[agent] = agent.world:time() + QUARANTINE_SECONDS
end

---Called from C when a hook has failed. `node` and `hook` count from 0.
---@param agent skitter.Agent
---@param node integer
---@param hook integer
---@param cause integer
---@param value any the error's text, or the bad result
function script_errors.on_hook_error(agent, node, hook, cause, value)
  local compiled, index, entry = assert(agent._compiled), node + 1, hook + 1
  local text = cause == BAD_RESULT and describe_result(compiled, index, entry, value)
    or tostring(value)
  if cause == RAN_AWAY then
    quarantine(compiled, hooks.index(index, entry), agent, text)
  end

  -- By line, not by text, which may hold an id or a count. A loop is stopped at any of its lines.
  local line = text:find("endless loop", 1, true) and "loop" or text:match "^[^\n]-:%d+:" or ""
  local key = ("%d %d %s"):format(index, entry, line)
  if not compiled.reported[key] then
    compiled.reported[key] = true
    -- The short allowance will stop it from now on, which is no news.
    if cause == RAN_AWAY then
      compiled.reported[("%d %d loop"):format(index, entry)] = true
    end
    local place = describe_place(compiled, index, entry)
    script_errors.report(
      agent.world,
      ("%s, %s: %s"):format(agent, place, script_errors.trim_traceback(text)),
      agent
    )
  end
end

return script_errors
