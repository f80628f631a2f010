-- Draws a world's pieces where the world has them, so that they rewind with it.

---@class playground.PieceLooks : playground.Prop
---@field world skitter.World
---@field meshes table<skitter.Level, any>
local PieceLooks = {}
PieceLooks.__index = PieceLooks

---@param world skitter.World
---@param maps playground.Map[] of all the levels that it may have pieces of
---@return playground.PieceLooks
function PieceLooks.new(world, maps)
  local meshes = {}
  for _, map in ipairs(maps) do
    meshes[map.level] = map.shape:mesh()
  end
  return setmetatable({ world = world, meshes = meshes }, PieceLooks)
end

---@param shader any
function PieceLooks:draw(shader)
  for _, fixture in ipairs(self.world:fixtures()) do
    if fixture.kind == "piece" then
      local position, angle = fixture:pose()
      shader:send("shift", { position:unpack() })
      shader:send("turn", math.rad(angle))
      love.graphics.draw(self.meshes[fixture:level()])
    end
  end
  shader:send("turn", 0)
end

return PieceLooks
