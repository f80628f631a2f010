local Folder = require "spec.support.folder"
local ai = require "skitter.ai"
local random_tree = require "spec.support.random_tree"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"

-- The hooks of a random tree. They misbehave at random, and keep the books.
local function make_spy(pick, side_by_side)
  local spy = { open = {}, breaches = {}, enters = 0, halts = 0, carried = 0, removals = 0 }

  local function expect(holds, breach)
    spy.breaches[#spy.breaches + 1] = not holds and breach or nil
  end

  local function misbehave(me)
    local roll = pick(400)
    if roll <= 12 then
      error "on purpose"
    elseif roll <= 14 then
      local agents = me.world:agents()
      local victim = roll == 13 and me or agents[pick(#agents)]
      victim:remove()
      spy.removals = spy.removals + 1
    elseif roll <= 30 then
      me:send "poke"
    end
  end

  function spy.test(me)
    misbehave(me)
    return pick(8) > 1
  end

  function spy.act(me)
    misbehave(me)
    return pick(3) > 1
  end

  function spy.number(me)
    misbehave(me)
    return pick(10) / 50
  end

  function spy.task(me)
    me:wait(0.03)
    return spy.act(me)
  end

  function spy.state(name, computed)
    return ai.state {
      name = name,
      enter = function(me, state)
        expect(not spy.open[state], "entered twice")
        for _, owner in pairs(side_by_side and {} or spy.open) do
          expect(owner ~= me, "entered before the last state's exit")
        end
        spy.open[state], spy.enters = me, spy.enters + 1
        misbehave(me)
      end,
      reload = function(me, state)
        expect(spy.open[state] == me, "reloaded while not running")
        spy.carried = spy.carried + 1
        misbehave(me)
      end,
      tick = function(me, state)
        expect(spy.open[state] == me, "ticked while not running")
        misbehave(me)
        return ({ "success", "failure" })[pick(12)]
          or (pick(4) == 1 and me:sleep(0.05))
          or "running"
      end,
      exit = function(me, state, _, outcome)
        expect(spy.open[state] == me, "exit without an enter")
        spy.open[state] = nil
        spy.halts = spy.halts + (outcome == "halted" and 1 or 0)
        misbehave(me)
      end,
    } { value = computed and spy.number or 1 }
  end
  return spy
end

local function play(folder, seed)
  local pick, side_by_side = random_tree.generator(seed), seed % 2 == 0
  local spy, tree = make_spy(pick, side_by_side), random_tree.new(pick, side_by_side)
  package.loaded.tree_spy = spy
  local path = folder:write("random.lua", random_tree.source(tree))
  local world = skitter.world { seed = seed, print_errors = false }

  for _ = 1, 150 do
    while #world:agents() < 4 do
      assert(world:spawn(path))
    end
    world:step(1)
    local roll, agents = pick(20), world:agents()
    if roll <= 2 then
      random_tree.edit(pick, tree)
      folder:write("random.lua", random_tree.source(tree))
      assert(world:reload())
    elseif roll == 3 and agents[1] then
      agents[pick(#agents)]:remove()
    end
    for _, owner in pairs(spy.open) do
      assert(owner:alive(), "a removed agent missed an exit")
    end
    for event in world:events() do
      assert(event.type ~= "error" or event.data.message:find "on purpose", event.data.message)
    end
  end
  world:close()
  assert.same({}, spy.breaches, "seed " .. seed)
  assert.is_nil(next(spy.open), "seed " .. seed)
  return spy
end

describe("random trees, with interruptions, errors, removals and reloads", function()
  it("give one exit per enter, and the old exit before the new enter", function()
    local folder = Folder.new()
    local totals = { enters = 0, halts = 0, carried = 0, removals = 0 }
    for seed = 1, seeds(160) do
      local spy = play(folder, seed)
      for name, total in pairs(totals) do
        totals[name] = total + spy[name]
      end
    end
    folder:remove()
    for name, total in pairs(totals) do
      assert.is_true(total > 1000, "too few " .. name .. " to prove anything")
    end
  end)
end)
