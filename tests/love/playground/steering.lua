-- The player on foot. With the camera turned to the north, D is +x and S is +z.
local function stand_at(app, user, point)
  user.press "2"
  local session = app.session
  for _, agent in ipairs(session.world:agents()) do
    agent:remove()
  end
  app.renderer.camera.yaw = 0
  session.player.entity:teleport(point)
  user.press "t"
  return session.player.entity
end

return {
  {
    "the door stops the player until it is opened, and rewinds shut",
    function(app, user)
      local player = stand_at(app, user, { 12, 0, -9 })
      user.press("d", 1)
      assert(math.abs(player:position().x - 13.5) < 0.1, tostring(player:position()))
      user.press "e"
      user.press("d", 1)
      assert(player:position().x > 16 and app.session.door:is_open())
      user.press "backspace"
      assert(not app.session.door:is_open())
    end,
  },
  {
    "the player ducks through the vent",
    function(app, user)
      local player = stand_at(app, user, { 13, 0, 2.7 })
      user.press("d", 0.5)
      assert(app.renderer.actors.player.height < 0.75)
      user.press("d", 0.6)
      assert(player:position().x > 17 and math.abs(player:position().y) < 0.01)
    end,
  },
  {
    "a jump clears the gap, and a fall comes back to the start",
    function(app, user)
      local player = stand_at(app, user, { 2, 0, 11 })
      love.keypressed("d", "d")
      user.wait(0.4)
      user.press("space", 0.1)
      user.wait(0.8)
      love.keyreleased("d", "d")
      user.wait(0.5)
      assert(player:position().x > 6.5 and math.abs(player:position().y) < 0.01)
      user.press("s", 1)
      user.wait(2)
      assert(player:distance_to { 2, 0, -4 } < 0.5, tostring(player:position()))
    end,
  },
}
