local Folder = require "spec.support.folder"
local ai = require "skitter.ai"
local skitter = require "skitter"

local function floor(options)
  local level = skitter.level(options)
  level:add_box { min = { -10, -1, -10 }, max = { 10, 0, 10 } }
  return level
end

describe("a world", function()
  it("gives an iterator that can be called by hand for one event", function()
    local world = skitter.world()
    local next_event = world:events()
    world:spawn():emit "hello"
    assert.equal("hello", next_event().type)
    assert.is_nil(next_event())
  end)

  it("runs the steps that dt covers, up to a cap", function()
    local world, steps = skitter.world(), 0
    for _ = 1, 1440 do
      steps = steps + world:update(1 / 144)
    end
    assert.equal(600, steps)
    assert.equal(15, world:update(3600))
    assert.same({ 10.25, 615 }, { world:time() })
  end)

  it("takes points in every form", function()
    local world = skitter.world()
    local probe = world:add_target()
    local forms = {
      { 1, 2, 2 },
      { x = 1, y = 2, z = 2 },
      skitter.vec(1, 2, 2),
      world:add_target { position = { 1, 2, 2 } },
    }
    if jit then
      forms[#forms + 1] = require("ffi").new("struct { double x, y, z; }", 1, 2, 2)
      local flat = skitter.world { level = skitter.level { up = "z" } }
      assert.equal(
        5,
        flat:add_target():distance_to(require("ffi").new("struct { double x, y; }", 3, 4))
      )
    end
    for _, point in ipairs(forms) do
      assert.equal(3, probe:distance_to(point))
    end
  end)

  it("lists agents in id order, and finds entities by id, through many removals", function()
    local world, kept = skitter.world(), {}
    for i = 1, 3000 do
      local agent = world:spawn()
      kept[#kept + 1] = agent
      if i % 3 ~= 0 then
        table.remove(kept, i * 7 % #kept + 1):remove()
      end
    end
    local agents = world:agents()
    assert.equal(#kept, #agents)
    for i, agent in ipairs(kept) do
      assert.is_true(agent == agents[i] and agent == world:entity(agent.id) and agent:radius() > 0)
    end
  end)

  it("gives events once, in order, and counts those that it has to drop", function()
    local world = skitter.world()
    local agent = world:spawn()
    for i = 1, 10000 do
      agent:emit("tick", i)
    end
    local expected = world:dropped_events()
    assert.equal(10000 - 8192, expected)
    for event in world:events() do
      expected = expected + 1
      assert.is_true(event.type == "tick" and event.agent == agent and event.data == expected)
    end
    assert.equal(10000, expected)
    assert.is_nil(world:events()(world))
  end)

  it("casts rays against chosen layers, and tells the ground", function()
    local level = floor()
    level:add_box { min = { 2, 0, -5 }, max = { 3, 3, 5 }, layer = "glass" }
    local world = skitter.world { level = level }
    assert.same(
      { position = skitter.vec(2, 1, 0), normal = skitter.vec(-1, 0, 0), distance = 2 },
      world:raycast({ 0, 1, 0 }, { 9, 1, 0 })
    )
    assert.is_nil(world:raycast({ 0, 1, 0 }, { 9, 1, 0 }, { layers = { "default" } }))
    assert.same({ "floor", skitter.vec(0, 1, 0) }, { world:ground { 0, 0, 0 } })
    assert.equal("air", (world:ground { 0, 1, 0 }))
    assert.same(
      { "wall", skitter.vec(-1, 0, 0) },
      { world:ground({ 1.9, 2, 0 }, { normal = { -1, 0, 0 } }) }
    )
  end)

  it("is collected once the game drops it, with its agents in mid-task", function()
    local weak = setmetatable({}, { __mode = "v" })
    local folder = Folder.new()
    local path = folder:write(
      "e.lua",
      'local ai = require "skitter.ai" return ai.behaviour { tree = ai.wander }'
    )
    local behaviour = ai.behaviour {
      tree = ai.task(function(me)
        me:emit("hello", me.world)
        me:wait(99)
      end),
    }
    local function play_and_drop()
      local world = skitter.world { level = floor() }
      weak.world, weak.agent, weak.level = world, world:spawn(behaviour), world.level
      world:spawn(path).memory.world = world
      world:step(5)
    end
    play_and_drop()
    folder:remove()
    for _ = 1, 4 do
      collectgarbage()
    end
    assert.is_nil(next(weak))
  end)
end)

describe("a mistake", function()
  local world, agent, removed, stranger
  before_each(function()
    world = skitter.world { level = floor() }
    agent, removed, stranger = world:spawn(), world:spawn(), skitter.world():add_target()
    removed:remove()
  end)

  for expected, call in pairs {
    ["world: unknown option 'sede'; did you mean 'seed'"] = "skitter.world { sede = 1 }",
    ["world: level must be a level, got the string"] = "skitter.world { level = 'crypt.obj' }",
    ["rate must be from 1 to 1000"] = "skitter.world { rate = 0 }",
    ["spawn: unknown option 'pos'; did you mean 'position'"] = "world:spawn(nil, { pos = {} })",
    ["unknown senses.sight option 'fow'; did you mean 'fov'"] = "world:spawn(nil, { senses = { "
      .. "sight = { fow = 1 } } })",
    ["unknown body.driver 'Game'; did you mean 'game'"] = "world:spawn(nil, { body = { "
      .. "driver = 'Game' } })",
    ["body.radius must be above 0, got %-1"] = "world:spawn(nil, { body = { radius = -1 } })",
    ["first comes a file's path"] = "world:spawn { position = { 0, 0, 0 } }",
    ["go_to: the goal must be finite, but has a NaN"] = "agent:go_to { 0 / 0, 0, 0 }",
    ["the goal has no z"] = "agent:go_to { 1, 2 }",
    ["the goal must be a point .* got a number"] = "agent:go_to(1, 2, 3)",
    ["speed must be 0 or more"] = "agent:go_to({ 1, 0, 0 }, { speed = -1 })",
    ["the goal belongs to another world"] = "agent:go_to(stranger)",
    ["position: entity 2 has been removed"] = "removed:position()",
    ["must be called on an agent or a target, with a colon"] = "agent.position()",
    ["update: dt must be a number"] = "world:update '1'",
    ["n must be a whole number"] = "world:step(1.5)",
    ["step: the world is closed"] = "world:close(); world:step()",
    ["hash: the world is closed"] = "world:close(); world:hash()",
    ["ai.sees_target: .*leave out the brackets"] = "ai.sees_target()",
    ["unknown layer 'defualt'"] = "world:raycast(agent, agent, { layers = { 'defualt' } })",
    ["add_box: .*world"] = "world.level:add_box { min = { 0, 0, 0 }, max = { 1, 1, 1 } }",
    ["each of indices must be a whole number from 1 to 3"] = "skitter.level():add_mesh { "
      .. "vertices = { 0,0,0, 1,0,0, 0,0,1 }, indices = { 0, 1, 2 } }",
    ["load_level: scale must be a number above 0"] = "skitter.load_level('a.obj', { scale = 0 })",
    ["spline: .*two"] = "skitter.spline { { 1, 2, 3 } }",
  } do
    it("raises at the caller's line: " .. expected, function()
      local scope = {
        ai = ai,
        skitter = skitter,
        world = world,
        agent = agent,
        removed = removed,
        stranger = stranger,
      }
      local _, message = pcall(assert(load("\n" .. call, "@game.lua", "t", scope)))
      assert.matches("^game.lua:2: .*" .. expected, message)
    end)
  end

  it("is not what a missing file or a far-off point is: those return the cause", function()
    assert.matches("cannot read nowhere.obj", select(2, skitter.load_level "nowhere.obj"))
    assert.matches("cannot read nobody.lua", select(2, world:spawn "nobody.lua"))
    assert.same({
      nil,
      "off_mesh",
      "spawn: position (0, 30, 0) is 30.0 m from any floor; try world:nearest()",
    }, { world:spawn(nil, { position = { 0, 30, 0 } }) })
  end)
end)
