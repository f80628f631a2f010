-- Steps and seeks the world of a rewind, which records in the present and replays in the past.
local MemoryWatcher = require "skitter.rewind.memory_watcher"
local Recording = require "skitter.rewind.recording"
local Trails = require "skitter.rewind.trails"
local inputs = require "skitter.rewind.inputs"
local native = require "skitter.loader.native"
local pieces = require "skitter.world.pieces"
local script_errors = require "skitter.script.errors"
local write = require "skitter.save.write"

local World = native.types.world

---The world's own methods, from before input_capture.lua hands them to its rewind.
local direct = {
  step = World.step,
  update = World.update,
  reload = World.reload,
  restore = World.restore,
  set_level = World.set_level,
}

local playback = { direct = direct }

---@param rewind skitter.Rewind
---@return integer
function playback.step_now(rewind)
  local _, step = rewind.world:time()
  return step
end

---@param rewind skitter.Rewind
function playback.reset(rewind)
  rewind._recording = Recording.new(rewind._limits, playback.step_now(rewind))
  rewind._trails, rewind._memories = Trails.new(rewind.world), MemoryWatcher.new(rewind.world)
  rewind._begun, rewind._inputs_replayed, rewind._seek_step = false, nil, nil
  rewind._level = rewind.world.level
end

---Saves belong to their level, so the recording starts again on a new one.
---@param rewind skitter.Rewind
---@return boolean has_changed
function playback.notice_level(rewind)
  local has_changed = rewind._level ~= rewind.world.level
  if has_changed then
    playback.reset(rewind)
  end
  return has_changed
end

---@param rewind skitter.Rewind
---@return integer
function playback.code_version(rewind)
  for i, script in ipairs(rewind.world._scripts.list) do
    if rewind._loaded[i] and rewind._loaded[i] ~= script.compiled then
      rewind._code_version = rewind._code_version + 1
    end
    rewind._loaded[i] = script.compiled
  end
  return rewind._code_version
end

---@param rewind skitter.Rewind
---@param step integer
local function take_snapshot(rewind, step)
  local world = rewind.world
  local saved, result = pcall(write.save, world, true)
  if saved then
    rewind._recording:put {
      step = step,
      bytes = result,
      levels = pieces.levels(world),
      code_version = playback.code_version(rewind),
    }
  elseif not rewind._save_error then
    local cause = tostring(result):gsub("^.-save: ", "")
    script_errors.report(world, "rewind cannot record: " .. cause)
  end
  rewind._save_error = not saved and result or nil
end

---@param entity any
---@param key any
---@param value any
local function write_memory(entity, key, value)
  entity.memory[key] = value
end

---Records what the game has written into memories, or in a replay undoes it.
---@param rewind skitter.Rewind
function playback.sync_memories(rewind)
  if rewind:replaying() then
    rewind._memories:revert()
  elseif rewind._begun then
    rewind._memories:scan(function(entity, key, value)
      inputs.add_call(rewind._recording:open_batch(), write_memory, entity, key, value)
    end)
  end
end

---Does again what the game did after the present step.
---@param rewind skitter.Rewind
local function replay_inputs(rewind)
  local step = playback.step_now(rewind)
  if rewind._inputs_replayed ~= step then
    rewind._inputs_replayed, rewind._busy = step, true
    inputs.replay(rewind._recording.batches[step])
    rewind._busy = false
  end
end

---Runs at most one step.
---@param rewind skitter.Rewind
---@param run function the world's `step` or `update`
---@param amount number
function playback.advance(rewind, run, amount)
  local recording, before = rewind._recording, playback.step_now(rewind)
  local replaying = before < recording.last
  if not rewind._begun then
    rewind._begun = true
    take_snapshot(rewind, before)
  elseif replaying then
    replay_inputs(rewind)
  end
  run(rewind.world, amount)

  local step = playback.step_now(rewind)
  if playback.notice_level(rewind) or step == before then
    return
  end
  local upcoming = replaying and recording.snapshots[recording:index_at(before) + 1]
  if upcoming and upcoming.code_version ~= playback.code_version(rewind) then
    recording:drop_snapshots_after(before)
  end
  recording.last = math.max(recording.last, step)
  rewind._trails:sample(step, playback.code_version(rewind))
  if step % recording.interval == 0 then
    take_snapshot(rewind, step)
    if not replaying then
      recording:trim()
      rewind._trails:keep(recording:first(), step)
    end
  end
  if replaying and step == recording.last then
    replay_inputs(rewind)
  end
end

---The game has had the events of the steps that a seek runs through, but for reloads and errors.
---@param world skitter.World
---@param script_events skitter.Event[]
function playback.drain_events(world, script_events)
  for event in world:events() do
    if event.type == "reloaded" or event.type == "error" then
      script_events[#script_events + 1] = event
    end
  end
end

---@param rewind skitter.Rewind
---@param goal integer
---@param script_events skitter.Event[]
---@return true?
---@return string? message
function playback.go_to_step(rewind, goal, script_events)
  local world, now = rewind.world, playback.step_now(rewind)
  local snapshot = rewind._recording.snapshots[rewind._recording:index_at(goal)]
  if now > goal or now < snapshot.step then
    local restored, message = direct.restore(world, snapshot.bytes, { levels = snapshot.levels })
    if not restored then
      return nil, message
    end
    rewind._inputs_replayed = nil
  end
  for _ = playback.step_now(rewind) + 1, goal do
    playback.drain_events(world, script_events)
    replay_inputs(rewind)
    direct.step(world, 1)
  end
  direct.step(world, 0)
  if goal == rewind._recording.last then
    replay_inputs(rewind)
  end
  return true
end

---Where to record an input; nil before the first step, whose save will hold it.
---@param rewind skitter.Rewind
---@return skitter.Batch?
function playback.batch_for_input(rewind)
  local batch = rewind._begun and rewind._recording:open_batch() or nil
  -- Only a game that goes on with its inputs through a very long pause gets here.
  if batch and batch.bytes > rewind._recording.budget then
    playback.reset(rewind)
    return nil
  end
  return batch
end

---Ends a protected call that was made with `_busy` set, and raises its error again.
---@param rewind skitter.Rewind
---@param worked boolean
---@param ... any
---@return any ...
function playback.finish_call(rewind, worked, ...)
  rewind._busy = false
  if not worked then
    error(..., 0)
  end
  return ...
end

return playback
