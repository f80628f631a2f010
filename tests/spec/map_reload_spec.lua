local Folder = require "spec.support.folder"
local Physics = require "spec.support.physics"
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local files = require "skitter.support.files"
local skitter = require "skitter"

local TILESET =
  [[<tileset name="t" tilewidth="16" tileheight="16"><tile id="0" type="%s"/></tileset>]]
local OPEN = { "............", "............", "............", "............", "............" }
local WALLED = { ".....#......", ".....#......", ".....#......", ".....#......", "............" }

-- With `left`, an infinite map whose first column is that one.
local function tmx(rows, left)
  local cells = table.concat(rows):gsub(".", { ["."] = "0,", ["#"] = "1," }):sub(1, -2)
  local size = ('width="%d" height="%d"'):format(#rows[1], #rows)
  cells = left and ('<chunk x="%d" y="0" %s>%s</chunk>'):format(left, size, cells) or cells
  local text = [[<map %s tilewidth="16" tileheight="16" infinite="%d">
    <tileset firstgid="1" source="t.tsx"/>
    <layer name="Tiles" %s><data encoding="csv">%s</data></layer></map>]]
  return text:format(size, left and 1 or 0, size, cells)
end

local function classify(thing)
  return thing.class
end

describe("a saved map", function()
  local folder, path, world

  local function open(text, watch)
    path = folder:write("map.tmx", text)
    local level = assert(skitter.load_level(path, { classify = classify }))
    world = skitter.world { level = level, print_errors = false, watch = watch }
  end

  -- Gives the reloads and errors.
  local function run(seconds)
    local told = {}
    for _ = 1, seconds * 60 do
      world:update(1 / 60)
      for event in world:events() do
        local is_wanted = event.type == "reloaded" or event.type == "error"
        told[#told + 1] = is_wanted and event.type .. " " .. (event.data.file or event.data.message)
          or nil
      end
    end
    return table.concat(told, "; ")
  end

  local function is_walled()
    return world:raycast({ 8, 8 }, { 150, 8 }) ~= nil
  end

  before_each(function()
    folder = Folder.new()
    folder:write("t.tsx", TILESET:format "wall")
    open(tmx(OPEN))
  end)

  after_each(function()
    folder:remove()
  end)

  it("reloads under living agents, who keep their memory, state and order", function()
    local behaviour = ai.behaviour {
      memory = { starts = 0 },
      tree = ai.named(
        "errand",
        ai.task(function(me)
          me.memory.starts = me.memory.starts + 1
          me:go_to { 180, 8 }
          me:wait(100)
        end)
      ),
    }
    local agent, old = world:spawn(behaviour, { position = { 8, 8 } }), world.level
    assert.equal("", run(0.5))
    folder:write("map.tmx", tmx(WALLED))
    assert.equal("reloaded " .. path, run(0.3))
    assert(world.level ~= old and is_walled())

    local lowest = 0
    for _ = 1, 60 do
      assert.equal("", run(0.1))
      lowest = math.max(lowest, agent:position().y)
    end
    assert(lowest > 64 and agent:distance_to { 180, 8 } < 1)
    assert.same({ "errand", 1 }, { agent:state(), agent.memory.starts })
  end)

  it("gets agents out of new walls, and back on to a map that has shrunk", function()
    local inside = world:spawn(nil, { position = { 86, 24 } })
    local outside = world:spawn(nil, { position = { 180, 70 } })
    local attached, body = world:spawn(nil, { position = { 90, 40 } }), Physics.new():body(90, 40)
    attached:attach(body)
    folder:write("map.tmx", tmx { "....###.", "....###.", "....###." })
    run(1)
    for _, agent in ipairs { inside, outside, attached } do
      assert.equal("floor", world:tile(agent))
    end
    assert.equal("floor", world:tile { body:getPosition() })
  end)

  it("keeps fixtures, changed tiles and added boxes in place as the map's corner moves", function()
    for _, left in ipairs { 0, 1040 } do
      local x = 16 * left
      open(tmx(OPEN, left))
      local level = skitter.load_level(path, { classify = classify })
      world =
        skitter.world { level = level:add_box { min = { x + 96, 48 }, max = { x + 112, 64 } } }
      local agent = world:spawn(nil, { position = { x + 8, 72 } })
      local door = world:add_obstacle { min = { x + 64, 16 }, max = { x + 80, 32 } }
      world:set_tile({ x + 40, 8 }, "wall")
      local wider = {}
      for i, row in ipairs(OPEN) do
        wider[i] = ("."):rep(200) .. row
      end
      folder:write("map.tmx", tmx(wider, left - 200))
      assert(world:reload())

      for y, wall in pairs { [8] = 32, [24] = 64, [56] = 96 } do
        assert.near(x + wall, world:raycast({ x - 100, y }, { x + 150, y }).position.x, 0.01)
      end
      assert(door:alive() and agent:distance_to { x + 8, 72 } < 0.01)
      assert(agent:go_to { x - 40, 8 })
      run(2)
      assert.equal("arrived", agent:move_status())
      assert(world:restore(world:save()))
    end
  end)

  it("tells of a broken map once, runs on, and tells when it is undone or mended", function()
    local old = world.level
    folder:write("map.tmx", tmx(WALLED):sub(1, 150))
    assert.matches("^error [^;]*map.tmx: this is not valid XML", run(1))
    assert.equal("", run(1))
    assert.matches("not valid XML", (select(2, world:reload())))
    folder:write("map.tmx", tmx(OPEN))
    assert.equal("reloaded " .. path, run(1))
    assert.equal(old, world.level)

    folder:write("map.tmx", "")
    assert.equal("", run(0.3))
    folder:write("map.tmx", (tmx(WALLED):gsub("t.tsx", "new.tsx")))
    assert.matches("^error .*new.tsx", run(1))
    folder:write("new.tsx", TILESET:format "wall")
    assert.equal("reloaded " .. path, run(1))
    assert.is_true(is_walled())

    folder:write("new.tsx", TILESET:format "pit")
    assert.equal("reloaded " .. path, run(1))
    assert.is_false(is_walled())
  end)

  it("is left alone with watch = false, until asked", function()
    open(tmx(OPEN), false)
    folder:write("map.tmx", tmx(WALLED))
    assert.equal("", run(1))
    assert(world:reload() and is_walled())
  end)

  it("is not read at every check if it is large", function()
    local padding = ("<!-- %s -->"):format(("x"):rep(1e5))
    open(tmx(OPEN) .. padding)
    local read = spy.on(files, "read")
    finally(function()
      read:revert()
    end)
    run(4)
    assert(#read.calls < 25, #read.calls) -- 20 of them for the tileset
    folder:write("map.tmx", tmx(WALLED) .. padding .. " ")
    assert.equal("reloaded " .. path, run(0.3))
  end)

  it("starts a rewind's recording again, and ties saves to their walls", function()
    local agent, rewind = world:spawn(nil, { position = { 8, 8 } }), Rewind.new(world)
    agent:go_to { 180, 8 }
    run(1)
    local save = world:save()
    folder:write("map.tmx", tmx(WALLED))
    run(2)
    assert.near(1.1, rewind:range(), 0.15)
    local hash = world:hash()
    assert(rewind:seek(0) and rewind:seek(3))
    assert.equal(hash, world:hash())

    assert.matches("different level", (select(2, world:restore(save))))
    folder:write("map.tmx", tmx(OPEN))
    assert(world:reload() and world:restore(save))
  end)

  it("refuses a level of another scale, and changes nothing", function()
    local agent = world:spawn(nil, { position = { 8, 8 } })
    local hash, level = world:hash(), world.level
    assert.error_matches(function()
      world:set_level(skitter.grid_level(OPEN, { cell = 32 }))
    end, "set_level: .*units_per_metre")
    assert(hash == world:hash() and level == world.level and agent:go_to { 100, 8 })
  end)
end)
