-- Runs busted on the VM that runs this file; the busted command picks a VM of its own.

-- The `pairs` loops of busted and of the specs' helpers are as unsafe to compile as skitter's.
-- skitter is left to look after itself, as it must in a game.
if jit then
  local luajit = require "skitter.support.luajit"
  local find_lua_module = package.loaders[2]
  table.insert(package.loaders, 2, function(name)
    local chunk = not name:find "^skitter" and find_lua_module(name)
    if type(chunk) == "function" then
      luajit.interpret(chunk)
      return chunk
    end
  end)
end

require("busted.runner")({ standalone = false })
