-- An enemy that says where it is playing, and ends the program.
local ai = require "skitter.ai"

return ai.behaviour {
  tree = ai.action(function(me)
    local low, high = me.world.level:bounds()
    print(("playing in %s on a level %g wide"):format(love and "LÖVE" or "Lua", high.x - low.x))
    os.exit(0)
  end),
}
