-- How save_v1_modes.bin was made, by the release that wrote format 1, and what every later release
-- must find in it. It catches an agent in each mode but the walk. The file never changes.
local skitter = require "skitter"

local golden = {}

-- Two floors with a gap between them, and a roof over part of one.
function golden.level()
  local level = skitter.level()
  level:add_box { min = { -10, -1, -12 }, max = { 0, 0, 12 } }
  level:add_box { min = { 2, -1, -12 }, max = { 10, 0, 12 } }
  level:add_box { min = { -10, 3, 8 }, max = { -2, 3.5, 12 } }
  return level
end

function golden.make()
  local world = skitter.world { level = golden.level(), seed = 3 }
  local function spawn(position, body)
    return assert(world:spawn(nil, { position = position, body = body }))
  end
  world:add_link { from = { -1, 0, -5 }, to = { 3, 0, -5 } }
  local recorder = skitter.recorder()
  for i = 0, 30 do
    recorder:add(i / 10, { 7, i / 20, i / 2 - 8 })
  end

  spawn({ -1.5, 0, -10 }, { jump = { distance = 3 } }):go_to { 5, 0, -10 }
  spawn({ -2, 0, -5 }):go_to { 5, 0, -5 }
  local tossed, launched = spawn { -8, 0, -1 }, spawn { -3, 0, 3 }
  spawn({ -9, 3, 10 }, { crawl = true, height = 0.8 }):go_to { -3, 3, 10 }
  spawn({ 7, 0, -8 }):follow(recorder:finish())
  world:step(25)
  tossed:push { 2, 5, 0 }
  launched:launch { 4, 0, 3 }
  world:step(15)
  return world:save()
end

-- As that release had them: in the save, 12 steps on, and at rest; and the step of the last change
-- in what each stands on or in its move's status.
local TRACKS = {
  {
    name = "leaping",
    on = "air",
    saved = { 0.6239, 0.4199, -10 },
    soon = { 1.5229, 0.3988, -10 },
    last = { 4.9999, 0, -10 },
    ends = "floor arrived",
    step = 78,
  },
  {
    name = "on a link by hand",
    on = "floor",
    saved = { -0.2, 0, -5 },
    soon = { 0.4, 0, -5 },
    last = { 4.9999, 0, -5 },
    ends = "floor arrived",
    step = 111,
  },
  {
    name = "tossed",
    on = "air",
    saved = { -7.5, 0.9434, -1 },
    soon = { -7.1, 1.2567, -1 },
    last = { -5.7167, 0, -1 },
    ends = "floor idle",
    step = 47,
  },
  {
    name = "launched",
    on = "air",
    saved = { -1.1088, 0.8227, 3 },
    soon = { 0.4042, 1.0395, 3 },
    last = { 3.9994, 0, 3 },
    ends = "floor arrived",
    step = 41,
  },
  {
    name = "clinging",
    on = "ceiling",
    saved = { -7.2, 3, 10 },
    soon = { -6.6, 3, 10 },
    last = { -3.0136, 3, 10 },
    ends = "ceiling arrived",
    step = 90,
  },
  {
    name = "racing",
    on = "air",
    saved = { 7, 0.3333, -4.6667 },
    soon = { 7, 0.4333, -3.6667 },
    last = { 7, 0, 7 },
    ends = "floor arrived",
    step = 174,
  },
}

function golden.check(world, assert)
  local agents, seen, settled_at = world:agents(), {}, {}
  local function assert_places(moment, within)
    for i, track in ipairs(TRACKS) do
      assert.near(0, agents[i]:distance_to(track[moment]), within, track.name)
    end
  end
  assert.equal(#TRACKS, #agents)
  assert_places("saved", 1e-3)
  for i, track in ipairs(TRACKS) do
    assert.equal(track.on, agents[i]:grounded(), track.name)
  end

  for step = 1, 240 do
    world:step()
    for i, agent in ipairs(agents) do
      local now = agent:grounded() .. " " .. agent:move_status()
      settled_at[i], seen[i] = now == seen[i] and settled_at[i] or step, now
    end
    if step == 12 then
      assert_places("soon", 1e-3)
    end
  end
  assert_places("last", 1e-2)
  for i, track in ipairs(TRACKS) do
    assert.same({ track.name, track.ends, track.step }, { track.name, seen[i], settled_at[i] })
  end
end

return golden
