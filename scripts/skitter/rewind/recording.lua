-- The recording: a save every so often, and the game's inputs after every step since the oldest.
local data = require "skitter.support.data"
local inputs = require "skitter.rewind.inputs"

---@class skitter.Snapshot
---@field step integer
---@field bytes string
---@field levels skitter.Level[] of its pieces
---@field code_version integer of the code that was loaded

---@class skitter.RewindRecording
---@field snapshots skitter.Snapshot[] the oldest first
---@field batches table<integer, skitter.Batch> by the step that they came after
---@field last integer the newest step
---@field length integer steps to hold
---@field interval integer steps between snapshots
---@field budget number bytes
local Recording = {}
Recording.__index = Recording

---@param limits { length: integer, interval: integer, budget: number }
---@param step integer
---@return skitter.RewindRecording
function Recording.new(limits, step)
  return setmetatable(data.assign({ snapshots = {}, batches = {}, last = step }, limits), Recording)
end

---@return integer step
function Recording:first()
  local oldest = self.snapshots[1]
  return oldest and math.max(oldest.step, self.last - self.length) or self.last
end

---Where the game's inputs go now.
---@return skitter.Batch
function Recording:open_batch()
  self.batches[self.last] = self.batches[self.last] or inputs.new_batch()
  return self.batches[self.last]
end

---@param step integer
---@return integer index of the newest snapshot that is no later, or 0
function Recording:index_at(step)
  local index = #self.snapshots
  while index > 0 and self.snapshots[index].step > step do
    index = index - 1
  end
  return index
end

---@param snapshot skitter.Snapshot
function Recording:put(snapshot)
  local index = self:index_at(snapshot.step)
  if index > 0 and self.snapshots[index].step == snapshot.step then
    self.snapshots[index] = snapshot
  else
    table.insert(self.snapshots, index + 1, snapshot)
  end
end

---@param step integer
function Recording:drop_snapshots_after(step)
  for index = #self.snapshots, self:index_at(step) + 1, -1 do
    self.snapshots[index] = nil
  end
end

---@param step integer which becomes the last
---@param keeps_batch boolean whether the inputs after that step have happened
function Recording:cut(step, keeps_batch)
  self:drop_snapshots_after(step)
  for later = keeps_batch and step + 1 or step, self.last do
    self.batches[later] = nil
  end
  self.last = step
end

---@return number bytes
function Recording:size()
  local size = 0
  for _, snapshot in ipairs(self.snapshots) do
    size = size + #snapshot.bytes
  end
  for _, batch in pairs(self.batches) do
    size = size + batch.bytes
  end
  return size
end

---@param step integer
function Recording:drop_batches_before(step)
  for earlier in pairs(self.batches) do
    if earlier < step then
      self.batches[earlier] = nil
    end
  end
end

---Drops what is too old, and then the oldest until the rest fits the budget.
function Recording:trim()
  local snapshots, horizon = self.snapshots, self.last - self.length
  while snapshots[1] and snapshots[1].step <= horizon - self.interval do
    table.remove(snapshots, 1)
  end
  self:drop_batches_before(snapshots[1] and snapshots[1].step or self.last)
  while snapshots[2] and self:size() > self.budget do
    table.remove(snapshots, 1)
    self:drop_batches_before(snapshots[1].step)
  end
end

return Recording
