-- Drives the playground through all that it does. Screenshots go to the build folder.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

function love.load()
  local user = require "user"
  user.start()
  for _, part in ipairs { "scenes", "steering", "debugging", "files" } do
    for _, case in ipairs(require(part)) do
      case[2](user.app, user)
      print("ok: " .. case[1])
    end
  end
  love.event.quit(0)
end
