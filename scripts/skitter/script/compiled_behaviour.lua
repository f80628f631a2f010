-- Compiles a behaviour for one world: its tree, its hooks, and its traits in game units.
local data = require "skitter.support.data"
local hooks = require "skitter.script.hooks"
local native = require "skitter.loader.native"

---@class skitter.CompiledBehaviour
---@field name string
---@field path? string
---@field behaviour skitter.Behaviour
---@field tree userdata
---@field digest number of the tree and the source behind it
---@field nodes skitter.Node[] in the tree's order
---@field parents integer[]
---@field listeners table<string, integer[]> the `ai.on` nodes of each message, outer ones first
---@field hooks table
---@field traits table body, senses and team
---@field memory table
---@field reported table<string, boolean> the errors that have been told of
---@field quarantined? table<integer, table<skitter.Agent, number>> by hook: when each may return

local compiler = {}

---@param fn function
---@param sources table<string, string[]> lines, by chunk name
---@return string
local function text_of(fn, sources)
  local info = debug.getinfo(fn, "S")
  local lines = sources[info.source]
  if not lines or info.linedefined < 1 or info.lastlinedefined > #lines then
    return ""
  end
  return (table.concat(lines, "", info.linedefined, info.lastlinedefined):gsub("%s", ""))
end

---What tells a node from its like siblings when an edited tree is matched to the old one.
---@param node skitter.Node
---@param sources table<string, string[]>
---@return string
local function hint_of(node, sources)
  local fn = node.condition or node.action or node.task or node.clean_up
  return node.label or (fn and text_of(fn, sources)) or node.test or data.summary(node.params)
end

---@param modules skitter.Module[]
---@return table<string, string[]> lines by chunk name
---@return number revision
local function read_sources(modules)
  local sources, texts = {}, {}
  for i, module in ipairs(modules) do
    -- Editors and Git give a file other line ends, and a byte-order mark, on Windows.
    local text, lines = module.source:gsub("^\239\187\191", ""):gsub("\r\n?", "\n"), {}
    for line in (text .. "\n"):gmatch "(.-)\n" do
      lines[#lines + 1] = line
    end
    sources["@" .. module.path], texts[i] = lines, text
  end
  return sources, native.revision(table.concat(texts, "\0"))
end

---@param nodes skitter.Node[]
---@param parents integer[]
---@param node skitter.Node
---@param parent integer
local function flatten(nodes, parents, node, parent)
  local index = #nodes + 1
  nodes[index], parents[index] = node, parent
  for _, child in ipairs(node.children) do
    flatten(nodes, parents, child, index)
  end
end

---@param nodes skitter.Node[]
---@return table<string, integer[]>
local function find_listeners(nodes)
  local listeners = {}
  for index, node in ipairs(nodes) do
    if node.kind == "on" then
      listeners[node.label] = listeners[node.label] or {}
      table.insert(listeners[node.label], index)
    end
  end
  return listeners
end

---@param behaviour skitter.Behaviour
---@param units_per_metre number
---@param modules? skitter.Module[] the files that it came from, its own first
---@return skitter.CompiledBehaviour
function compiler.compile(behaviour, units_per_metre, modules)
  local sources, revision = read_sources(modules or {})
  local nodes, parents, definitions, entries = {}, {}, {}, {}
  flatten(nodes, parents, behaviour.tree --[[@as skitter.Node]], 0)

  for index, node in ipairs(nodes) do
    local computed = type(node.number) == "function"
    definitions[index] = {
      kind = node.kind,
      child_count = #node.children,
      name = node.name,
      hint = hint_of(node, sources),
      number = not computed and data.copy(node.number, units_per_metre) or nil,
      computed = computed,
      test = node.test,
      from = node.from,
      to = node.to,
      after = node.after,
    }
    local own = hooks.of(node, index, units_per_metre)
    for entry = 1, hooks.PARAMS do
      entries[hooks.index(index, entry)] = own[entry] or false
    end
  end

  local tree, digest = native.tree(definitions, behaviour.think_rate or 0, revision)
  local path = modules and modules[1].path
  local traits = { body = behaviour.body, senses = behaviour.senses, team = behaviour.team }
  if behaviour.choose_target then
    traits.chooses_target = true
    entries[hooks.index(#nodes + 1, hooks.TEST)] = false
    entries[hooks.index(#nodes + 1, hooks.NUMBER)] = hooks.of_chooser(behaviour.choose_target)
  end
  return {
    name = behaviour.name or (path and path:match "([^/\\]-)%.?[^./\\]*$") or "unnamed",
    path = path,
    behaviour = behaviour,
    tree = tree,
    digest = digest,
    nodes = nodes,
    parents = parents,
    listeners = find_listeners(nodes),
    hooks = entries,
    traits = data.copy(traits, units_per_metre),
    memory = data.copy(behaviour.memory or {}, units_per_metre),
    reported = {},
  }
end

return compiler
