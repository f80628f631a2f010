-- Side views against a player's physics that knows nothing of skitter. FIGURES=1 prints the counts.
local Platformer = require "spec.support.platformer"
local compare_reach = require "spec.support.player"
local real_levels = require "spec.support.real_levels"
local seeds = require "spec.support.seeds"
local trips = require "spec.support.side_trips"

local function report(...)
  return os.getenv "FIGURES" and print(("\n%s: %d of %d"):format(...))
end

local function maps(caves, columns, rows)
  local list = {}
  for seed = 1, caves do
    list[seed] = Platformer.cave(seed, columns, rows)
  end
  for _, name in ipairs(Platformer.REAL) do
    local path = real_levels.find(name, pending)
    list[#list + 1] = path and Platformer.real(path)
  end
  return list
end

describe("in a side view", function()
  it("a body gets to where a player's inputs do, and nowhere else", function()
    local possible, found = 0, 0
    for m, map in ipairs(maps(seeds(2), 32, 20)) do
      for b, body in ipairs(Platformer.BODIES) do
        local pairs_, joined, impossible = compare_reach(map, body)
        assert.equal(0, impossible, ("map %d, body %d"):format(m, b))
        possible, found = possible + pairs_, found + joined
      end
    end
    report("pairs of platforms joined", found, possible)
    assert.is_true(possible > 1000 and found >= 0.99 * possible)
  end)

  local function send(count, physics)
    local sent, completed, first_fault = 0, 0, nil
    for _, map in ipairs(maps(3, 48, 28)) do
      for _, body in ipairs(Platformer.BODIES) do
        local arrivals, faults = trips(map, body, count, physics)
        sent, completed, first_fault = sent + count, completed + arrivals, first_fault or faults[1]
      end
    end
    return completed, sent, first_fault
  end

  it("every route is completed, with the box in no wall", function()
    local completed, sent, fault = send(seeds(500))
    report("routes completed", completed, sent)
    assert.equal(sent, completed, fault)
  end)

  for _, rate in ipairs { 30, 45, 60, 144 } do
    for _, is_ballistic in ipairs { false, true } do
      local name = ("at %d frames a second%s"):format(
        rate,
        is_ballistic and ", with no steering but by air control" or ""
      )
      it("a game's own collision completes 99% " .. name, function()
        local completed, sent, fault = send(seeds(50), { rate = rate, is_ballistic = is_ballistic })
        report(name, completed, sent)
        assert.is_true(completed >= 0.99 * sent, fault)
      end)
    end
  end
end)
