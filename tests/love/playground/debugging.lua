-- Time, reloads and errors.
local GHOUL = "enemies/ghoul.lua"

local function steps(session)
  return (select(2, session.world:time()))
end

local function wait_for_the_end(session, user)
  user.wait_for("the replay's end", 10, function()
    return not session.rewind:replaying()
  end)
end

return {
  {
    "pause, single steps and slow motion",
    function(app, user)
      user.press "1"
      local session = app.session
      user.wait(1)
      user.press("p", 1)
      assert(steps(session) == 60, steps(session))
      user.press(".", 0.2)
      assert(steps(session) == 61)
      user.press ","
      assert(steps(session) == 60)
      user.press "return"
      user.press("m", 1)
      assert(math.abs(steps(session) - 90) <= 1)
    end,
  },
  {
    "unchanged code replays to the same hash, whatever keys are held",
    function(app, user)
      user.press "1"
      local session = app.session
      user.wait(3)
      user.press("a", 1)
      user.press "q"
      user.press "e"
      user.press("space", 0.5)
      user.press "t"
      user.wait(2)
      local hash, last = session.world:hash(), steps(session)
      user.press "backspace"
      assert(steps(session) == last - 300 and session.world:hash() ~= hash)
      user.press "p"
      user.press("d", 1)
      wait_for_the_end(session, user)
      assert(steps(session) == last and session.world:hash() == hash)
    end,
  },
  {
    "a save replays the rewound seconds under the new code",
    function(app, user)
      user.press "1"
      local session = app.session
      local player, ghoul = session.player.entity, session.world:agents()[1]
      user.wait(12)
      local player_was, ghoul_was, last = player:position(), ghoul:position(), steps(session)
      user.look()
      user.click_on("timeline", 6 / 30)
      assert(math.abs(session.world:time() - 6) < 0.05 and session.playback.is_paused)

      user.edit(GHOUL, "turn_radius = m(4)", "turn_radius = m(1.5)")
      wait_for_the_end(session, user)
      user.wait(0.5)
      assert(steps(session) == last and player:position() == player_was)
      assert(ghoul:distance_to(ghoul_was) > 1)
      local old, new = session.rewind:trail(ghoul)
      assert(old[#old]:distance(ghoul_was) < 0.01 and ghoul:distance_to(new[#new]) < 0.01)
      user.click_on "sight"
      assert(session.debugger.overlays.trails and not session.debugger.overlays.sight)
      user.look "rewind"
      user.click_on "sight"

      user.edit(GHOUL, "turn_radius = m(1.5)", "turn_radius = m(4)")
      user.wait(0.3)
      assert(session.rewind:replaying(), "a second save replays again")
      user.press("return", 0.5)
      assert(not session.rewind:replaying() and select(2, session.rewind:range()) < 8)
    end,
  },
  {
    "errors show, and play goes on",
    function(app, user)
      user.press "1"
      local session = app.session
      user.wait(1)
      user.edit(GHOUL, "overshoot =", "overshot =")
      user.wait(4)
      assert(session.is_broken and steps(session) == 300)
      assert(session.debugger._notices.list[1].text:find "ghoul.lua:%d+:.*overshot")
      user.look "error"

      user.edit(GHOUL, "overshot =", "overshoot =")
      user.edit(GHOUL, "me.memory.hp <", "me.memory.health <")
      user.wait(1)
      assert(not session.is_broken and steps(session) == 360)
      local notices = session.debugger._notices.list
      assert(notices[#notices].text:find "ghoul.lua:%d+: attempt to compare")
      user.edit(GHOUL, "me.memory.health <", "me.memory.hp <")
    end,
  },
  {
    "keys switch the overlays",
    function(app, user)
      user.press "5"
      user.wait(1)
      local overlays = app.session.debugger.overlays
      user.press "f4"
      assert(overlays.surfaces)
      user.look "surfaces"
    end,
  },
}
