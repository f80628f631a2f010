-- Spawns a scene's agents: bakes for them in view, and waits for a faulty script to be mended.
local files = require "skitter.support.files"
local skitter = require "skitter"

---Spawns the agents of one script, given its body.
---@alias playground.Entrance fun(body: skitter.Body)

---@class playground.Cast
---@field session playground.Session
---@field report playground.Reporter
---@field waiting { path: string, enter: playground.Entrance, source: string? }[]
local Cast = {}
Cast.__index = Cast

local STAGES = { floor = "the floor", links = "jumps and drops", surfaces = "walls and ceilings" }

---@param path string
---@return string
function Cast.name_of(path)
  return (path:match("[^/\\]*$"):gsub("%.lua$", ""))
end

---@param session playground.Session
---@param report playground.Reporter
---@return playground.Cast
function Cast.new(session, report)
  return setmetatable({ session = session, report = report, waiting = {} }, Cast)
end

---Raises if the user cancels.
---@param body skitter.Body
---@param name string whose it is
function Cast:bake(body, name)
  local world, refusal = self.session.world, nil
  local function progress(share, stage)
    refusal = self.report(share, ("Baking %s for the %s"):format(STAGES[stage], name))
    return refusal == nil
  end
  if world.level and body.driver ~= "fixed" then
    local counts, message = world:prepare(body, { progress = progress })
    if not counts then
      error(refusal or message, 0)
    end
  end
end

---A script's body, from a trial on a small floor: a first spawn in earnest would bake unseen.
---@param path string
---@return skitter.Body?
---@return string? message
function Cast:body_of(path)
  local world = self.session.world
  local unit = world.units_per_metre
  local level = skitter.level { up = world.up, units_per_metre = unit }
  local top = world.up == "y" and { 5 * unit, 0, 5 * unit } or { 5 * unit, 5 * unit, 0 }
  level:add_box { min = { -5 * unit, -5 * unit, -5 * unit }, max = top }
  local trial = skitter.world { level = level, print_errors = false }
  local accepted, agent, reason, message = pcall(trial.spawn, trial, path)
  local body = accepted and agent and agent:body() or nil
  trial:close()
  return body, not accepted and tostring(agent) or message or reason
end

---@param path string
---@param enter playground.Entrance
---@return boolean has_entered
function Cast:add(path, enter)
  local body, message = self:body_of(path)
  if not body then
    self.session:complain(tostring(message))
    table.insert(self.waiting, { path = path, enter = enter, source = files.read(path) })
    return false
  end
  self:bake(body, Cast.name_of(path))
  enter(body)
  return true
end

---Gives another chance to the scripts that would not load and have since been saved.
function Cast:retry()
  local session, waiting = self.session, self.waiting
  self.waiting = {}
  for _, script in ipairs(waiting) do
    if files.read(script.path) == script.source then
      table.insert(self.waiting, script)
    else
      local worked, result = pcall(self.add, self, script.path, script.enter)
      if not worked then
        session:complain(tostring(result))
      elseif result then
        session.debugger:event { type = "reloaded", time = 0, data = { file = script.path } }
      end
    end
  end
end

---@param path string
---@param options skitter.SpawnOptions
---@param figure? string default: the script's name
---@return skitter.Agent?
function Cast:spawn(path, options, figure)
  local agent, reason, message = self.session.world:spawn(path, options)
  if agent then
    agent.user = figure or Cast.name_of(path)
  else
    self.session:complain(("%s: %s"):format(path, message or reason))
  end
  return agent
end

return Cast
