-- How often three searchers find a hidden player, beside going to places at random.
package.path = "tests/?.lua;" .. package.path
local ai = require "skitter.ai"
local hide_and_seek = require "spec.support.hide_and_seek"

local GAMES, TIMES = 200, { 8, 15, 30 }

print(("Found in %d games of a dozen rooms, on %s"):format(GAMES, jit and "LuaJIT" or _VERSION))
print(("  %-28s %6d s %6d s %6d s"):format("", TIMES[1], TIMES[2], TIMES[3]))
for _, way in ipairs {
  { "ai.search", ai.search { duration = math.huge } },
  { "at random, within 5 m", hide_and_seek.at_random(5) },
  { "at random, within 30 m", hide_and_seek.at_random(30) },
} do
  local line = ("  %-28s"):format(way[1])
  for _, seconds in ipairs(TIMES) do
    line = ("%s %7.0f%%"):format(line, 100 * hide_and_seek.share_found(way[2], GAMES, seconds))
  end
  print(line)
end
