-- Moves a rewind's world along its tape, recording in the present and replaying in the past.
local Memories = require "skitter.rewind.memories"
local Tape = require "skitter.rewind.recording"
local Trails = require "skitter.rewind.trails"
local faults = require "skitter.script.errors"
local inputs = require "skitter.rewind.inputs"
local saves = require "skitter.save"
local untapped = require "skitter.rewind.input_capture"

local deck = {}

---@param rewind skitter.Rewind
---@return integer
function deck.step_now(rewind)
  local _, step = rewind.world:time()
  return step
end

---@param rewind skitter.Rewind
function deck.start_afresh(rewind)
  rewind._tape = Tape.new(rewind._limits, deck.step_now(rewind))
  rewind._trails, rewind._memories = Trails.new(rewind.world), Memories.new(rewind.world)
  rewind._begun, rewind._fed, rewind._fork = false, nil, nil
end

---@param rewind skitter.Rewind
---@return integer
function deck.edition(rewind)
  for i, script in ipairs(rewind.world._scripts.list) do
    if rewind._roles[i] and rewind._roles[i] ~= script.role then
      rewind._edition = rewind._edition + 1
    end
    rewind._roles[i] = script.role
  end
  return rewind._edition
end

---@param rewind skitter.Rewind
---@param step integer
local function take_snapshot(rewind, step)
  local world = rewind.world
  local saved, result = pcall(saves.save, world, true)
  if saved then
    rewind._tape:put { step = step, bytes = result, edition = deck.edition(rewind) }
  elseif not rewind._fault then
    local cause = tostring(result):gsub("^.-save: ", "")
    faults.announce(world, "rewind cannot record: " .. cause)
  end
  rewind._fault = not saved and result or nil
end

---@param entity any
---@param key any
---@param value any
local function write_memory(entity, key, value)
  entity.memory[key] = value
end

---Records what the game has written into memories, or in a replay undoes it.
---@param rewind skitter.Rewind
function deck.settle_memories(rewind)
  if rewind:replaying() then
    rewind._memories:revert()
  elseif rewind._begun then
    rewind._memories:scan(function(entity, key, value)
      inputs.add_call(rewind._tape:open_batch(), write_memory, entity, key, value)
    end)
  end
end

---Does again what the game did after the present step.
---@param rewind skitter.Rewind
local function feed(rewind)
  local step = deck.step_now(rewind)
  if rewind._fed ~= step then
    rewind._fed, rewind._busy = step, true
    inputs.replay(rewind._tape.batches[step])
    rewind._busy = false
  end
end

---Runs at most one step.
---@param rewind skitter.Rewind
---@param run function the world's `step` or `update`
---@param amount number
function deck.advance(rewind, run, amount)
  local tape, before = rewind._tape, deck.step_now(rewind)
  local replaying = before < tape.last
  if not rewind._begun then
    rewind._begun = true
    take_snapshot(rewind, before)
  elseif replaying then
    feed(rewind)
  end
  run(rewind.world, amount)

  local step = deck.step_now(rewind)
  if step == before then
    return
  end
  local upcoming = replaying and tape.snapshots[tape:index_at(before) + 1]
  if upcoming and upcoming.edition ~= deck.edition(rewind) then
    tape:drop_snapshots_after(before)
  end
  tape.last = math.max(tape.last, step)
  rewind._trails:sample(step, deck.edition(rewind))
  if step % tape.interval == 0 then
    take_snapshot(rewind, step)
    if not replaying then
      tape:trim()
      rewind._trails:keep(tape:first(), step)
    end
  end
  if replaying and step == tape.last then
    feed(rewind)
  end
end

---The game has had the events of the steps that a seek runs through, but not the news of scripts.
---@param world skitter.World
---@param news skitter.Event[]
function deck.sift_events(world, news)
  for event in world:events() do
    if event.type == "reloaded" or event.type == "error" then
      news[#news + 1] = event
    end
  end
end

---@param rewind skitter.Rewind
---@param goal integer
---@param news skitter.Event[]
---@return true?
---@return string? message
function deck.travel(rewind, goal, news)
  local world, now = rewind.world, deck.step_now(rewind)
  local snapshot = rewind._tape.snapshots[rewind._tape:index_at(goal)]
  if now > goal or now < snapshot.step then
    local restored, message = untapped.restore(world, snapshot.bytes)
    if not restored then
      return nil, message
    end
    rewind._fed = nil
  end
  for _ = deck.step_now(rewind) + 1, goal do
    deck.sift_events(world, news)
    feed(rewind)
    untapped.step(world, 1)
  end
  untapped.step(world, 0)
  if goal == rewind._tape.last then
    feed(rewind)
  end
  return true
end

---Where to record an input; nil before the first step, whose save will hold it.
---@param rewind skitter.Rewind
---@return skitter.Batch?
function deck.batch_for_input(rewind)
  local batch = rewind._begun and rewind._tape:open_batch() or nil
  -- Only a game that goes on with its inputs through a very long pause gets here.
  if batch and batch.bytes > rewind._tape.budget then
    deck.start_afresh(rewind)
    return nil
  end
  return batch
end

return deck
