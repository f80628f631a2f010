-- Draws a side view: what the level is made of, and the platforms that the body has in it.
local styles = require "skitter.cli.picture.styles"

local SKY = "#f8f9fb"

-- By the z of a face, in quarters of a metre.
local KINDS = {
  { label = "ladder", colour = "#ffe8a3" },
  { label = "one-way", colour = "#d8c3a5" },
  { label = "pit", colour = "#ffa8a8" },
  { label = "wall", colour = styles.WALL },
}

local IN_PLAY = { class = "platform", stroke = "#12b886", stroke_width = 3 }
local OUT_OF_REACH = { class = "platform", stroke = "#adb5bd", stroke_width = 3 }

---@param picture skitter.cli.Picture
return function(picture)
  local level, view, faces = assert(picture.world.level), picture.view, { {}, {}, {}, {} }
  picture.svg:add("rect", { width = view.width, height = view.height, fill = SKY })
  for i = 1, level:triangle_count() do
    local a, b, c = level:triangle(i)
    local own = faces[math.floor(4 * a.z / picture.world.units_per_metre + 0.5)]
    if own and a.z == b.z and a.z == c.z then
      table.insert(own, { a, b, c })
    end
  end
  for i, kind in ipairs(KINDS) do
    picture:draw(faces[i], { fill = kind.colour, stroke = kind.colour }, kind.label)
  end

  local in_play, others = {}, {}
  for _, platform in ipairs(picture.floor.all) do
    local is_in_play = picture.floor.in_play[platform.island]
    table.insert(is_in_play and in_play or others, { platform[1], platform[2] })
  end
  picture:draw(in_play, IN_PLAY, "platform")
  picture:draw(others, OUT_OF_REACH, "out of reach")
end
