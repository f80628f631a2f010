-- The longest steps of a mixed game, beside its median step. The game is played several times over
-- and each step counts its least time, which leaves out the machine's own hiccups. Bakes are
-- sliced by the clock, and may fall on other steps in each play, so the first play is given too.
-- Usage: mixed_bench.lua [SECONDS = 60] [PLAYS = 3] [LEVEL] [SEED]
local Game = require "bench.support.mixed_game"
local keep = require "bench.support.keep"
local patrols = require "bench.support.patrols"

local STEPS, PLAYS = 60 * tonumber(arg[1] or 60), tonumber(arg[2] or 3)
local ONLY, SEED = arg[3], tonumber(arg[4] or os.time() % 100000 + 1)
local PHASES = { "rebuild", "sense", "think", "plan", "move" }

-- On the first steps every agent starts at once, as behind a loading screen. They are told apart.
local OPENING = 60

local function play(level, steps, file)
  local game, reloads = Game.new(level, SEED, file), 0
  collectgarbage()
  for i = 1, STEPS do
    game:edit()
    local started = os.clock()
    game:act()
    local calls = os.clock() - started
    reloads = reloads + game:update()
    local step = steps[i]
    step.seconds = math.min(step.seconds, os.clock() - started)
    step.calls = math.min(step.calls, calls)
    local phases = game.world:stats().phases
    for _, phase in ipairs(PHASES) do
      step[phase] = math.min(step[phase] or math.huge, phases[phase])
    end
  end
  local hash = game.world:hash()
  game.world:close()
  return hash, reloads, #game.doors
end

-- Phases are timed by the wall clock, so on a busy machine they add up to more.
local function describe(step)
  local cells = {}
  for i, phase in ipairs(PHASES) do
    cells[i] = ("%s %.2f"):format(phase, 1e3 * step[phase])
  end
  local text = "    step %5d %6.2f ms: noises and doors %.2f, %s"
  return text:format(step.number, 1e3 * step.seconds, 1e3 * step.calls, table.concat(cells, ", "))
end

-- The steps after the opening, shortest first.
local function ranked(steps)
  local rest = {}
  for i = OPENING + 1, #steps do
    rest[#rest + 1] = steps[i]
  end
  table.sort(rest, function(a, b)
    return a.seconds < b.seconds
  end)
  return rest
end

local function summarise(steps)
  local rest, over = ranked(steps), 0
  local function at(share)
    return 1e3 * rest[math.ceil(share * #rest)].seconds
  end
  for _, step in ipairs(rest) do
    over = over + (1e3 * step.seconds > 3 * at(0.5) and 1 or 0)
  end
  local text =
    "median %.2f ms, 99%% %.2f, 99.9%% %.2f, longest %.2f (%.1f times); %d of %d over 3 times"
  return text:format(at(0.5), at(0.99), at(0.999), at(1), at(1) / at(0.5), over, #rest)
end

local function report(steps)
  local rest, opening = ranked(steps), 0
  for i = 1, OPENING do
    opening = math.max(opening, steps[i].seconds)
  end
  print(("  the longest step of the first second: %.2f ms"):format(1e3 * opening))
  print "  the median step, and the five longest:"
  print(describe(rest[math.ceil(#rest / 2)]))
  for i = #rest - 4, #rest do
    print(describe(rest[i]))
  end
end

local function measure(name, level)
  if ONLY and ONLY ~= name then
    return
  end
  local steps, file = {}, os.tmpname()
  for i = 1, STEPS do
    steps[i] = { number = i, seconds = math.huge, calls = math.huge }
  end
  local hash, reloads, doors = play(level, steps, file)
  local first = summarise(steps)
  for _ = 2, PLAYS do
    assert(play(level, steps, file) == hash, "the game did not repeat itself")
  end
  os.remove(file)
  print(("%s, on %s: seed %d, %d doors, %d reloads"):format(name, patrols.vm, SEED, doors, reloads))
  print("  least times: " .. summarise(steps))
  print("  first play:  " .. first)
  report(steps)
end

measure("keep", keep(SEED))
patrols.each_level(function(name, level)
  -- The others have no room for so many.
  if name == "halls" or name == "pandora" or ONLY then
    measure(name, level)
  end
end)
