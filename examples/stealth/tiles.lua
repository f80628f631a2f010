-- The cells of a map's tile layers, for the physics and the drawing.

---@param map table
---@param name string
---@return { x: number, y: number }[] corners the top left of each tile
return function(map, name)
  local corners = {}
  for _, layer in ipairs(map.layers) do
    for i, gid in ipairs(layer.name == name and layer.data or {}) do
      if gid ~= 0 then
        local column, row = (i - 1) % layer.width, math.floor((i - 1) / layer.width)
        corners[#corners + 1] = { x = column * map.tilewidth, y = row * map.tileheight }
      end
    end
  end
  return corners
end
