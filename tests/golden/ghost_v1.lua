-- How ghost_v1.bin was made, and what every later release must find in it. The file never changes.
local skitter = require "skitter"

local golden = { DURATION = 4 }

-- A climbing circle, with a teleport after 3 s.
function golden.pose(time)
  local position = { 5 * math.cos(time), time + (time > 3 and 50 or 0), 5 * math.sin(time) }
  return position, { 0, -math.sin(time / 2), 0, math.cos(time / 2) }
end

function golden.make()
  local recorder = skitter.recorder { rate = 25 }
  for i = 0, golden.DURATION * 25 do
    recorder:add(i / 25, golden.pose(i / 25))
  end
  return recorder:finish():encode()
end

return golden
