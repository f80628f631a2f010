-- What the inspector says about an agent, as rows of text.
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local native = require "skitter.loader.native"

---@class skitter.Row
---@field text string
---@field note? string set against the right edge
---@field depth? integer
---@field status? string a node's or a history entry's
---@field heading? boolean
---@field time? number
---@field verdict? skitter.Verdict which the row is the legend of

local MOST_KEYS, MOST_MEMORY_DEPTH, MOST_MEMORY_ROWS = 24, 3, 200

---@param value any
---@return string
local function describe(value)
  if type(value) == "number" then
    return (value % 1 == 0 and "%.14g" or "%.2f"):format(value)
  elseif type(value) == "string" then
    return '"' .. value:sub(1, 100) .. '"'
  elseif type(value) == "boolean" or entities.is(value) then
    return tostring(value)
  elseif getmetatable(value) == native.types.vec then
    local worked, text = pcall(string.format, "%.1f, %.1f, %.1f", value.x, value.y, value.z)
    return worked and text or "vec"
  end
  local class = getmetatable(value)
  local name = type(class) == "table" and rawget(class, "__name")
  return type(name) == "string" and name:gsub("^skitter%.", "") or type(value)
end

---@param rows skitter.Row[]
---@param agent skitter.Agent
local function add_facts(rows, agent)
  local target, status = agent:target(), agent:move_status()
  local speed = describe(math.floor(agent:velocity():length() * 10 + 0.5) / 10)
  local function add(text, note)
    rows[#rows + 1] = note and { text = text, note = note } or nil
  end
  add("position", ("%s on %s"):format(describe(agent:position()), agent:grounded()))
  add("terrain", agent:terrain())
  add("move", status == "moving" and "moving at " .. speed or status)
  local sight, scale = agent:sees_target() and "seen" or "unseen", agent:time_scale()
  add("target", target and ("%s, %s"):format(target, sight) or "none")
  local link, progress = agent:link()
  add("link", link and ("%s, %.0f%%"):format(link, 100 * progress))
  add("time scale", scale == 0 and "frozen" or scale ~= 1 and describe(scale))
  add("last failure", agent:failure())
end

---@param node skitter.Inspection
---@return string
local function title_of(node)
  if node.label and node.kind ~= "condition" and node.kind ~= "transition" then
    return ("%s %s"):format(node.kind, node.label)
  end
  return node.name or node.label or node.kind
end

---@param rows skitter.Row[]
---@param node skitter.Inspection
---@param depth integer
local function add_node(rows, node, depth)
  rows[#rows + 1] = {
    text = title_of(node),
    note = node.where and node.where:match "[^/\\]*$",
    depth = depth,
    status = node.status,
  }
  for _, child in ipairs(node.children) do
    add_node(rows, child, depth + 1)
  end
end

---@param rows skitter.Row[]
---@param map table
---@param depth integer
---@param last integer the row at which to stop
local function add_table(rows, map, depth, last)
  local keys = data.sorted_keys(map)
  for i, key in ipairs(keys) do
    if (i > MOST_KEYS and depth > 0) or #rows >= last then
      rows[#rows + 1] = { text = ("%d more"):format(#keys - i + 1), depth = depth }
      return
    end
    local value = map[key]
    local is_plain = type(value) == "table" and getmetatable(value) == nil
    local opens = is_plain and next(value) ~= nil and depth + 1 < MOST_MEMORY_DEPTH
    local note = is_plain and (next(value) == nil and "{}" or "{…}") or describe(value)
    local text = type(key) == "string" and key or ("[%s]"):format(describe(key))
    rows[#rows + 1] = { text = text, note = not opens and note or nil, depth = depth }
    if opens then
      add_table(rows, value, depth + 1, last)
    end
  end
end

---@param rows skitter.Row[]
---@param agent skitter.Agent
local function add_history(rows, agent)
  local history = agent:history()
  for i = #history, 1, -1 do
    local entry = history[i]
    rows[#rows + 1] = {
      time = entry.time,
      text = entry.state or "?",
      status = entry.event,
      note = entry.reason and ("%s: %s"):format(entry.event, entry.reason) or entry.event,
    }
  end
end

---@param rows skitter.Row[]
---@param candidates skitter.Candidates
local function add_query(rows, candidates)
  local counts = {}
  for _, candidate in ipairs(candidates) do
    counts[candidate.verdict] = (counts[candidate.verdict] or 0) + 1
  end
  rows[#rows].note = ("%d points, %d rays"):format(#candidates, candidates.rays)
  for _, verdict in ipairs(data.sorted_keys(counts)) do
    local text = verdict:gsub("_", " ")
    rows[#rows + 1] = { text = text, note = describe(counts[verdict]), verdict = verdict }
  end
end

---@param agent skitter.Agent
---@return skitter.Row[]
return function(agent)
  local rows = {}
  local function section(title, add, subject)
    local heading = { text = title, heading = true }
    rows[#rows + 1] = heading
    if type(subject) == "table" then
      add(rows, subject, 0, #rows + MOST_MEMORY_ROWS)
    end
    heading.note = rows[#rows] == heading and "none" or nil
  end

  add_facts(rows, agent)
  section("TREE", add_node, agent:inspect())
  local candidates = agent:last_query()
  if #candidates > 0 then
    section("LAST QUERY", add_query, candidates)
  end
  section("MEMORY", add_table, agent.memory)
  if agent._overrides and agent._overrides.body then
    section("BODY CHANGES", add_table, agent._overrides.body)
  end
  section("HISTORY", add_history, agent)
  return rows
end
