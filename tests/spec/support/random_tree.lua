-- Random trees as source text, and random edits of them.
local random_tree = {}

-- The same numbers on every VM.
function random_tree.generator(seed)
  local state = seed * 7919 + 1
  return function(count)
    state = state * 16807 % 2147483647
    return state % count + 1
  end
end

local LEAVES = {
  "spy.state 'a'",
  "spy.state 'b'",
  "spy.state 'c'",
  "spy.state 'd'",
  "spy.state('e', true)",
  "spy.test",
  "ai.action(spy.act)",
  "ai.wait(0.05)",
  "ai.task(spy.task)",
}
local DECORATORS = {
  "ai.when(spy.test, %s)",
  "ai.on('poke', %s)",
  "ai.named('n', %s)",
  "ai.invert(%s)",
  "ai.optional(%s)",
  "ai.loop(2, %s)",
  "ai.retry(2, %s)",
  "ai.timeout(0.1, %s)",
  "ai.timeout(spy.number, %s)",
  "ai.cooldown(0.05, %s)",
  "ai.finally(spy.act, %s)",
}
local SINGLE_FILE = { "sequence", "selector", "priority", "random", "utility", "machine" }
local SIDE_BY_SIDE =
  { "parallel", "race", "sequence", "selector", "priority", "random", "utility", "machine" }

local function grow(pick, depth, composites)
  local roll = depth == 0 and 1 or pick(6)
  if roll == 1 then
    return { form = LEAVES[pick(#LEAVES)] }
  elseif roll <= 3 then
    return { form = DECORATORS[pick(#DECORATORS)], grow(pick, depth - 1, composites) }
  end
  local node = { composite = composites[pick(#composites)] }
  for i = 1, 1 + pick(3) do
    node[i] = grow(pick, depth - 1, composites)
  end
  return node
end

function random_tree.new(pick, side_by_side)
  local composites = side_by_side and SIDE_BY_SIDE or SINGLE_FILE
  return {
    composite = "priority",
    composites = composites,
    grow(pick, 3, composites),
    grow(pick, 3, composites),
  }
end

-- Replaces, adds, drops, wraps or swaps something, somewhere.
function random_tree.edit(pick, tree)
  local node = tree
  while #node[pick(#node)] > 0 and pick(4) > 1 do
    local child = node[pick(#node)]
    node = #child > 0 and child or node
  end
  local at, roll = pick(#node), pick(5)
  if roll == 1 and node.composite then
    table.insert(node, at, grow(pick, 2, tree.composites))
  elseif roll == 2 and #node > 1 then
    table.remove(node, at)
  elseif roll == 3 then
    node[at] = { form = DECORATORS[pick(#DECORATORS)], node[at] }
  elseif roll == 4 then
    node[1], node[at] = node[at], node[1]
  else
    node[at] = grow(pick, 2, tree.composites)
  end
end

local function text_of(node)
  local parts = {}
  for i, child in ipairs(node) do
    local frames = { utility = "{ spy.number, %s }", machine = "s" .. i .. " = %s" }
    parts[i] = (frames[node.composite] or "%s"):format(text_of(child))
  end
  local children = table.concat(parts, ", ")
  if node.composite == "machine" then
    local to_last = ("{ to = 's%d', when = spy.test }"):format(#node)
    local transitions = to_last .. ", { to = 's1', after = 'success' }"
    return ("ai.machine { initial = 's1', states = { %s }, transitions = { %s } }"):format(
      children,
      transitions
    )
  end
  return node.composite and ("ai.%s { %s }"):format(node.composite, children)
    or node.form:format(children)
end

function random_tree.source(tree)
  local head = 'local ai, spy = require "skitter.ai", require "tree_spy"'
  return ("%s\nreturn ai.behaviour { tree = %s }"):format(head, text_of(tree))
end

return random_tree
