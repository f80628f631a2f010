-- Spawns a scene's agents: bakes for them in view, and waits for a faulty script to be mended.
local files = require "skitter.support.files"
local skitter = require "skitter"

---Spawns the agents of one script, given its body.
---@alias playground.Spawn fun(body: skitter.Body)

---@class playground.Spawner
---@field session playground.Session
---@field report playground.Reporter
---@field waiting { path: string, spawn: playground.Spawn, source: string? }[]
local Spawner = {}
Spawner.__index = Spawner

local STAGES = { floor = "the floor", links = "jumps and drops", surfaces = "walls and ceilings" }

---@param path string
---@return string
function Spawner.name_of(path)
  return (path:match("[^/\\]*$"):gsub("%.lua$", ""))
end

---@param session playground.Session
---@param report playground.Reporter
---@return playground.Spawner
function Spawner.new(session, report)
  return setmetatable({ session = session, report = report, waiting = {} }, Spawner)
end

---Raises if the user cancels.
---@param body skitter.Body
---@param name string whose it is
function Spawner:bake(body, name)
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

---A script's body, from a spawn on a small floor: a first spawn in earnest would bake unseen.
---@param path string
---@return skitter.Body?
---@return string? message
function Spawner:body_of(path)
  local world = self.session.world
  local unit = world.units_per_metre
  local level = skitter.level { up = world.up == "y" and "y" or "z", units_per_metre = unit }
  local top = world.up == "y" and { 5 * unit, 0, 5 * unit } or { 5 * unit, 5 * unit, 0 }
  level:add_box { min = { -5 * unit, -5 * unit, -5 * unit }, max = top }
  local scratch = skitter.world { level = level, print_errors = false }
  local accepted, agent, reason, message = pcall(scratch.spawn, scratch, path)
  local body = accepted and agent and agent:body() or nil
  scratch:close()
  return body, not accepted and tostring(agent) or message or reason
end

---@param path string
---@param spawn playground.Spawn
---@return boolean has_spawned
function Spawner:add(path, spawn)
  local body, message = self:body_of(path)
  if not body then
    self.session:show_error(tostring(message))
    table.insert(self.waiting, { path = path, spawn = spawn, source = files.read(path) })
    return false
  end
  self:bake(body, Spawner.name_of(path))
  spawn(body)
  return true
end

---Gives another chance to the scripts that would not load and have since been saved.
function Spawner:retry()
  local session, waiting = self.session, self.waiting
  self.waiting = {}
  for _, script in ipairs(waiting) do
    if files.read(script.path) == script.source then
      table.insert(self.waiting, script)
    else
      local worked, result = pcall(self.add, self, script.path, script.spawn)
      if not worked then
        session:show_error(tostring(result))
      elseif result then
        session.debugger:event { type = "reloaded", time = 0, data = { file = script.path } }
      end
    end
  end
end

---@param path string
---@param options skitter.SpawnOptions
---@param model? string default: the script's name
---@return skitter.Agent?
function Spawner:spawn(path, options, model)
  local agent, reason, message = self.session.world:spawn(path, options)
  if agent then
    agent.user = model or Spawner.name_of(path)
  else
    self.session:show_error(("%s: %s"):format(path, message or reason))
  end
  return agent
end

return Spawner
