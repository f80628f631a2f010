-- Each scene shows what it says it does, with the player on autopilot.
local function open(app, user, key, title, agents)
  user.press(key)
  assert(app.session.scene.title == title)
  assert(#app.session.world:agents() == agents, #app.session.world:agents())
  return app.session
end

local function open_shifted(app, user, ...)
  love.keypressed("lshift", "lshift")
  local session = open(app, user, ...)
  love.keyreleased("lshift", "lshift")
  return session
end

local function wait_for_one(session, user, what, condition)
  return user.wait_for(what, 40, function()
    for _, agent in ipairs(session.world:agents()) do
      if condition(agent) then
        return agent
      end
    end
  end)
end

local function wait_for_state(session, user, state)
  return wait_for_one(session, user, state, function(agent)
    return agent:state() == state
  end)
end

local function finish(session, user, name)
  user.look(name)
  for _, kind in pairs(session.moments) do
    assert(kind ~= "error", name .. " had an error")
  end
end

return {
  {
    "the ghoul charges and curves away, and a click inspects it",
    function(app, user)
      local session = open(app, user, "1", "Ghoul", 2)
      wait_for_state(session, user, "charge")
      user.wait(12)
      local ghouls = session.world:agents()
      local ghoul = wait_for_one(session, user, "a retreat beside a charge", function(agent)
        local other = agent == ghouls[1] and ghouls[2] or ghouls[1]
        local is_charging = other:state() == "charge" and other:sees_target()
        local is_retreating = agent:state() == "retreat_on_spline" and agent:progress() < 0.5
        return is_charging and is_retreating and other:distance_to(agent) > 4
      end)
      user.look()
      user.click(user.pixel_of(ghoul:position() + { 0, 1, 0 }))
      assert(session.debugger.selected == ghoul)
      finish(session, user, "ghoul")
      user.click(640, 60)
      assert(session.debugger.selected == nil)
    end,
  },
  {
    "the guard gives chase",
    function(app, user)
      local session = open(app, user, "2", "Guard", 2)
      wait_for_state(session, user, "chase")
      user.wait(0.3)
      finish(session, user, "guard")
    end,
  },
  {
    "the sentry calls the guard",
    function(app, user)
      local session = open(app, user, "3", "Sentry", 3)
      wait_for_state(session, user, "red_light")
      wait_for_state(session, user, "investigate")
      user.wait(0.8)
      finish(session, user, "sentry")
    end,
  },
  {
    "the leaper jumps a gap and ducks through the vent",
    function(app, user)
      local session = open(app, user, "4", "Leaper", 2)
      wait_for_one(session, user, "a jump", function(agent)
        return agent:grounded() == "air"
      end)
      user.wait(0.3)
      finish(session, user, "leaper")
      wait_for_one(session, user, "a crouch", function(agent)
        return agent:crouching()
      end)
    end,
  },
  {
    "the stalker drops from the ceiling",
    function(app, user)
      local session = open(app, user, "5", "Stalker", 2)
      assert(wait_for_state(session, user, "pounce"):position().y > 4)
      user.wait(0.5)
      finish(session, user, "stalker")
    end,
  },
  {
    "bats sleep on the ceiling until a noise wakes them",
    function(app, user)
      local session = open_shifted(app, user, "5", "Bats", 4)
      wait_for_one(session, user, "a roost", function(agent)
        return agent:grounded() == "ceiling"
      end)
      user.press "q"
      assert(wait_for_state(session, user, "charge"):flying())
      user.wait(0.6)
      finish(session, user, "bats")
    end,
  },
  {
    "a centipede climbs on its legs",
    function(app, user)
      local session = open_shifted(app, user, "6", "Centipede", 2)
      local climber = wait_for_one(session, user, "a climb", function(agent)
        return agent:grounded() == "wall"
      end)
      user.wait(1)
      assert(climber:feet {} == 28)
      finish(session, user, "centipede")
    end,
  },
  {
    "the swarm takes to the ceiling",
    function(app, user)
      local session = open(app, user, "6", "Swarm", 18)
      wait_for_one(session, user, "a lift", function(agent)
        return agent:grounded() == "ceiling"
      end)
      user.wait(1.5)
      finish(session, user, "swarm")
    end,
  },
  {
    "a recorded lap joins the race, and retraces the player's line",
    function(app, user)
      local session = open(app, user, "7", "Race", 6)
      local world, car = session.world, session.player.entity
      user.press "g"
      user.press("d", 0.2)
      user.press("w", 3.8)
      local after_four_seconds = car:position()
      love.keypressed("w", "w")
      local ghost = user.wait_for("the lap's end", 30, function()
        return world:agents()[7]
      end)
      love.keyreleased("w", "w")
      assert(ghost.memory.lap:sample(4):distance(after_four_seconds) < 0.6)
      user.press "t"
      user.wait(4)
      assert(ghost:distance_to(after_four_seconds) < 2, ghost:distance_to(after_four_seconds))
      local fastest, slowest = world:agents()[1], world:agents()[6]
      user.wait(1.2)
      finish(session, user, "race")
      user.wait(2)
      assert(fastest:ghost_time() > slowest:ghost_time(), "the last on the grid has overtaken")
    end,
  },
  {
    "the crowd is a thousand, and its time is accounted for",
    function(app, user)
      local session = open(app, user, "8", "Crowd", 1000)
      user.wait(3)
      finish(session, user, "crowd")
      local stats = app.hud.stats.latest
      assert(stats.behaviours.pilgrim.agents == 1000 and stats.phases.move > 0)
    end,
  },
  {
    "the squad rings the player and takes turns, while archers shoot",
    function(app, user)
      local session = open_shifted(app, user, "1", "Squad", 8)
      wait_for_state(session, user, "flank")
      user.wait(5)
      wait_for_state(session, user, "attack")
      local arrows = session.props[#session.props]
      user.wait_for("an arrow", 10, function()
        local age = arrows.flights[1] and session.world:time() - arrows.flights[1].began
        return age and age > 0.15 and age < 0.25
      end)
      session.debugger:select(session.world:agents()[7])
      finish(session, user, "squad")
    end,
  },
  {
    "a lurker waits on the ceiling, and drops",
    function(app, user)
      local session = open_shifted(app, user, "2", "Ambush", 3)
      local lurker = wait_for_one(session, user, "a drop", function(agent)
        return agent:grounded() == "air"
      end)
      assert(lurker:position().y > 4 and lurker:state() == "ambush")
      user.wait(0.5)
      session.debugger:select(lurker)
      finish(session, user, "ambush")
    end,
  },
  {
    "rooms come and go as the player walks on",
    function(app, user)
      local session = open_shifted(app, user, "3", "Endless", 2)
      user.wait_for("the fifth room", 40, function()
        return session.player.entity:position().x > 62
      end)
      local rooms = session.world:fixtures()
      assert(#rooms == 5 and rooms[1]:pose().x == 28)
      finish(session, user, "endless")
    end,
  },
  {
    "commuters ride the lift, and spiders the turntable",
    function(app, user)
      local session = open_shifted(app, user, "4", "Lift", 20)
      local lift = session.props[1].piece
      wait_for_one(session, user, "a ride", function(agent)
        return agent:piece() == lift and math.abs(agent:position().y - 5.2) < 0.3
      end)
      assert(session.world:agents()[20]:piece() == session.world:fixture(2))
      finish(session, user, "lift")
    end,
  },
  {
    "wardens take the ladder, the teleporter and the door, or go round; and a rewind repeats it",
    function(app, user)
      local session = open(app, user, "0", "Links", 8)
      local world, door, ends = session.world, session.props[1], {}
      local take_event = session.debugger.event
      function session.debugger.event(debugger, event)
        if event.type == "link_end" then
          local way = not event.data.crossed and "refused"
            or (event.data.to.y > event.data.from.y and "up" or "on")
          ends[event.data.kind .. " " .. way] = true
        end
        return take_event(debugger, event)
      end

      local climber = wait_for_one(session, user, "a climb beside an open door", function(agent)
        local link, progress = agent:link()
        local is_midway = link and link.link_kind == "ladder" and math.abs(progress - 0.5) < 0.2
        return is_midway and math.abs(door.angle) > 1.2
      end)
      user.look()
      user.click(user.pixel_of(climber:position() + { 0, 1, 0 }))
      assert(session.debugger.selected == climber)
      finish(session, user, "links")
      user.press "escape"
      user.click_on "links"
      user.wait_for("every way of ending a link", 60, function()
        local has_climbs = ends["ladder up"] and ends["ladder on"]
        return has_climbs and ends["teleporter up"] and ends["door on"] and ends["door refused"]
      end)
      finish(session, user, "links-overlay")

      local time, hash = world:time(), world:hash()
      assert(session.rewind:seek(time - 15) and session.rewind:seek(time))
      assert(world:hash() == hash)
    end,
  },
}
