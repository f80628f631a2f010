-- Links that the game acts out: ladders, doors and teleporters.
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"

local CLIMBER = { links = { "ladder" } }

local function level_of(boxes)
  local level = skitter.level()
  for _, box in ipairs(boxes) do
    level:add_box { min = { box[1], box[2], box[3] }, max = { box[4], box[5], box[6] } }
  end
  return level
end

-- A cliff 4 m high at x = 0, with a passage of some width on each side of it.
local cliffs = {}
local function cliff(width)
  local half = (width or 16) / 2
  cliffs[half] = cliffs[half]
    or level_of {
      { -30, -1, -8, -6, 0, 8 },
      { -6, -1, -half, 0, 0, half },
      { 0, -1, -half, 6, 4, half },
      { 6, -1, -8, 30, 4, 8 },
    }
  return skitter.world { level = cliffs[half] }
end

local function add_ladder(world, options)
  local link = { from = { -0.5, 0, 0 }, to = { 0.5, 4, 0 }, kind = "ladder", both_ways = true }
  for key, value in pairs(options or {}) do
    link[key] = value
  end
  return assert(world:add_link(link))
end

-- A wall along x = 0, with a way round its end at z = 8.
local WALLED = level_of { { -10, -1, -10, 10, 0, 10 }, { -0.2, 0, -10, 0.2, 3, 8 } }

local function add_door(world, z)
  local door = { from = { -1, 0, z }, to = { 1, 0, z }, kind = "door", manual = true }
  return assert(world:add_link(door))
end

local function set_off(world, from, to, body)
  local agent = assert(world:spawn(nil, { position = from, body = body or CLIMBER }))
  assert(agent:go_to(to))
  return agent
end

local function run_until(world, condition, seconds)
  for step = 1, (seconds or 30) * 60 do
    world:step()
    if condition() then
      return step
    end
  end
  error "it never came about"
end

local function run_to_link(world, agent)
  return run_until(world, function()
    return agent:link()
  end)
end

local function run_to_end(world, agent)
  run_until(world, function()
    return agent:move_status() ~= "moving"
  end)
  return agent:move_status()
end

local function link_events(world)
  local found = {}
  for event in world:events() do
    if event.type == "link" or event.type == "link_end" then
      found[#found + 1] = event
    end
  end
  return found
end

local function link_on(path)
  for _, waypoint in ipairs(path) do
    if waypoint.link then
      return waypoint.link, waypoint
    end
  end
end

local function assert_at(point, position, within)
  assert.is_near(0, position:distance(point), within or 1e-3)
end

describe("a link with a kind", function()
  it("serves only the bodies that list it", function()
    local world = cliff()
    local ladder = add_ladder(world, { duration = 2 })
    local from, to = { -5, 0, 0 }, { 5, 4, 0 }
    assert.equal("unreachable", select(2, world:find_path(from, to)))
    assert.is_nil(world:find_path(from, to, { body = { links = { "door" } } }))

    local link, waypoint =
      link_on(world:find_path(from, to, { body = { links = { "x", "ladder" } } }))
    assert.equal(ladder, link)
    assert.same({ "link", "ladder", 2 }, { link.kind, link.link_kind, waypoint.duration })
    assert.equal(ladder, world:links(CLIMBER)[1].link)
    assert.same({}, world:links())
  end)

  it("is not lent to others by a search that a crowd shares", function()
    local world = skitter.world { level = WALLED }
    world:add_link { from = { -1, 0, -6 }, to = { 1, 0, -6 }, kind = "ladder" }
    local agents = {}
    for i = 1, 80 do
      local start = { -9 + i % 8, 0, -9 + math.floor(i / 8) }
      agents[i] = set_off(world, start, { 5, 0, -6 }, i % 2 == 0 and CLIMBER or {})
    end
    world:step(20)
    for i, agent in ipairs(agents) do
      assert.equal(i % 2 == 0, link_on(agent:path()) ~= nil)
    end
  end)

  it("is climbed in its duration, up the wall and then over the ledge", function()
    local world = cliff()
    local ladder = add_ladder(world, { duration = 2 })
    local agent = set_off(world, { -5, 0, 0 }, { 5, 4, 0 })
    run_to_link(world, agent)
    assert.equal(0, agent:gravity_scale())
    for step = 1, 119 do
      local link, progress = agent:link()
      assert.equal(ladder, link)
      assert.is_near(step / 120, progress, 0.01)
      local feet = agent:position()
      assert.is_true(feet.x < -0.4 or feet.y > 3.999)
      world:step()
    end
    assert.is_nil(agent:link())
    assert_at({ 0.5, 4, 0 }, agent:position())
    assert.equal("arrived", run_to_end(world, agent))
  end)

  it("tells the game and the tree of both ends, in the direction taken", function()
    local world = cliff()
    local ladder = add_ladder(world)
    local told = {}
    local function note(name)
      return ai.loop(ai.optional(ai.on(
        name,
        ai.action(function(me)
          told[#told + 1] = { name, me:message(name) }
        end)
      )))
    end
    local behaviour =
      ai.behaviour { body = CLIMBER, tree = ai.parallel { note "link", note "link_end" } }
    local agent = world:spawn(behaviour, { position = { 5, 4, 0 } })
    agent:go_to { -5, 0, 0 }
    run_to_end(world, agent)

    local data = {
      link = ladder,
      kind = "ladder",
      from = skitter.vec(0.5, 4, 0),
      to = skitter.vec(-0.5, 0, 0),
    }
    local events = link_events(world)
    assert.same({ 2, 2 }, { #events, #told })
    for i, name in ipairs { "link", "link_end" } do
      data.crossed = name == "link_end" or nil
      assert.same({ name, data }, { events[i].type, events[i].data })
      assert.same({ name, data }, told[i])
      assert.equal(agent, events[i].agent)
    end
  end)

  it("ends as not crossed when the agent is put elsewhere", function()
    local world = cliff()
    add_ladder(world, { duration = 2, capacity = 1 })
    local agent = set_off(world, { -2, 0, 0 }, { 5, 4, 0 })
    local second = set_off(world, { -5, 0, 0 }, { 5, 4, 3 })
    run_to_link(world, agent)
    agent:teleport { -20, 0, 0 }
    assert(world:restore(world:save()))
    world:step()
    assert.is_false(link_events(world)[2].data.crossed)
    assert.equal("arrived", run_to_end(world, second))
  end)

  it("is finished by one who is on it when it is removed", function()
    local world = cliff()
    local ladder = add_ladder(world, { duration = 1, capacity = 1 })
    local agent = set_off(world, { -2, 0, 0 }, { 5, 4, 0 })
    local second = set_off(world, { -5, 0, 0 }, { 5, 4, 3 })
    run_to_link(world, agent)
    ladder:remove()
    assert.equal("arrived", run_to_end(world, agent))
    assert.equal(ladder, link_events(world)[2].data.link)
    assert.equal("unreachable", second:move_status())
  end)

  it("is followed by a body that the game moves", function()
    local world = cliff()
    add_ladder(world, { duration = 1 })
    local agent = set_off(
      world,
      { -3, 0, 0 },
      { 5, 4, 0 },
      { driver = "game", links = { "ladder" } }
    )
    run_until(world, function()
      agent:set_position(agent:position() + agent:desired_velocity() / 60)
      return agent:move_status() == "arrived"
    end)
    local events = link_events(world)
    assert.is_near(1, events[2].time - events[1].time, 0.05)
  end)

  it("takes longer for an agent that is slowed", function()
    local world = cliff()
    add_ladder(world, { duration = 1 })
    local agent = set_off(world, { -2, 0, 0 }, { 5, 4, 0 })
    agent:set_time_scale(0.5)
    run_to_end(world, agent)
    local events = link_events(world)
    assert.is_near(2, events[2].time - events[1].time, 0.05)
  end)
end)

describe("a link's price", function()
  -- The walk round the wall is about 27 m longer than the way through it.
  local function takes(options)
    local world = skitter.world { level = WALLED }
    options.from, options.to = { -1, 0, -6 }, { 1, 0, -6 }
    world:add_link(options)
    return link_on(world:find_path({ -2, 0, -6 }, { 2, 0, -6 })) ~= nil
  end

  it("is its length times its cost", function()
    assert.same({ true, false }, { takes { cost = 12 }, takes { cost = 16 } })
  end)

  it("is 3 m for each second of a duration", function()
    assert.same({ true, false }, { takes { duration = 8 }, takes { duration = 11 } })
    assert.is_true(takes { duration = 11, cost = 0.5 })
  end)

  it("makes a teleporter a shortcut, even one that lies behind the start", function()
    local world = cliff()
    world:add_area { min = { -15, -1, -1 }, max = { -14, 3, 1 }, blocked = true }
    world:add_link { from = { -28, 0, 0 }, to = { -2, 0, 0 }, duration = 0 }
    local agent = set_off(world, { -25, 0, 0 }, { -4, 0, 0 }, {})
    run_until(world, function()
      return agent:position().x > -20
    end)
    assert_at({ -2, 0, 0 }, agent:position())
    assert.equal(0, agent:velocity():length())
    local events = link_events(world)
    assert.same({ "link", "link_end" }, { events[1].type, events[2].type })
  end)

  it("draws one who is under way to a new teleporter, far from its straight route", function()
    local world = skitter.world { level = level_of { { -40, -1, -5, 40, 0, 30 } } }
    world:add_link { from = { 38, 0, 28 }, to = { 36, 0, 28 } }
    local agent = set_off(world, { -31, 0, 0 }, { 30, 0, 0 }, {})
    world:step(20)
    local teleporter = world:add_link { from = { -15, 0, 18 }, to = { 15, 0, 18 }, duration = 0 }
    world:step(10)
    assert.equal(teleporter, (link_on(agent:path())))
  end)
end)

describe("a manual link", function()
  local OPENER = { links = { "door" } }

  it("holds the agent while the game moves it, and then lets it go on", function()
    local world = skitter.world { level = WALLED }
    local door = add_door(world, -6)
    local agent = set_off(world, { -5, 0, -6 }, { 5, 0, -6 }, OPENER)
    run_to_link(world, agent)
    world:step(1200)
    assert_at({ -1, 0, -6 }, agent:position(), 0.05)
    assert.equal("moving", agent:move_status())

    agent:set_position { 0, 0, -6 }
    world:step()
    local link, progress = agent:link()
    assert.equal(door, link)
    assert.is_near(0.5, progress, 0.03)

    agent:finish_link(true)
    assert_at({ 1, 0, -6 }, agent:position())
    assert.equal("arrived", run_to_end(world, agent))
    assert.equal(2, #link_events(world))
  end)

  it("sends one that is turned back to the next door, and then the long way", function()
    local world = skitter.world { level = WALLED }
    local doors = { add_door(world, -6), add_door(world, -2) }
    local agent = set_off(world, { -5, 0, -6 }, { 5, 0, -6 }, OPENER)
    for _, door in ipairs(doors) do
      run_to_link(world, agent)
      assert.equal(door, (agent:link()))
      agent:finish_link(false)
      assert(world:restore(world:save()))
    end
    assert.equal("arrived", run_to_end(world, agent))
    assert.equal(4, #link_events(world))

    agent:teleport { -5, 0, -6 }
    agent:go_to { 5, 0, -6 }
    run_to_link(world, agent)
    assert.equal(doors[1], (agent:link()))
  end)

  it("leaves a goal out of reach if it was the only way", function()
    for _, closest in ipairs { false, true } do
      local world = cliff()
      add_ladder(world, { manual = true })
      local agent = world:spawn(nil, { position = { -3, 0, 0 }, body = CLIMBER })
      agent:go_to({ 5, 4, 0 }, { closest = closest })
      run_to_link(world, agent)
      agent:finish_link(false)
      assert.equal(closest and "arrived" or "unreachable", run_to_end(world, agent))
      assert.equal(closest, agent:falls_short())
    end
  end)

  it("is acted out by a task, which a restore and a rewind both repeat", function()
    local world = skitter.world { level = WALLED }
    local door = add_door(world, -6)
    local open = ai.task(function(me)
      me.memory.door = me:message("link").link
      me:wait(0.5)
      me:finish_link(true)
    end)
    local behaviour = ai.behaviour { body = OPENER, tree = ai.on("link", open) }
    local agent = world:spawn(behaviour, { position = { -3, 0, -6 } })
    local rewind = Rewind.new(world, { interval = 0.1 })
    agent:go_to { 5, 0, -6 }
    run_to_link(world, agent)
    local with_message, began = world:save(), world:time()
    world:step(240)
    assert.equal("arrived", agent:move_status())
    local hash, ended = world:hash(), world:time()

    assert(rewind:seek(began + 0.25))
    assert.equal(door, (agent:link()))
    assert(rewind:seek(ended))
    assert.equal(hash, world:hash())
    rewind:close()

    assert(world:restore(with_message))
    world:step(240)
    assert.equal(hash, world:hash())
    assert.equal(door, agent.memory.door)
  end)
end)

describe("a link with a capacity", function()
  local function crowd(world, count, seed)
    local agents = {}
    for i = 1, count do
      local side, rank = i % 2 == 0 and 1 or -1, math.floor((i - 1) / 2)
      local column, row = rank % 5, math.floor(rank / 5)
      local from =
        { side * (9 + column * 1.2 + seed % 7 * 0.13), 2 + 2 * side, row * 1.5 - seed % 5 }
      agents[i] = set_off(world, from, { -side * (22 + column * 1.5), 2 - 2 * side, row * 1.5 - 6 })
    end
    return agents
  end

  -- Gives the most that were on the link at once, and how near to an end any other stood still.
  local function watch(world, agents, seconds)
    local most, nearest = 0, math.huge
    run_until(world, function()
      local on_link, moving, ways = 0, 0, {}
      for _, agent in ipairs(agents) do
        moving = moving + (agent:move_status() == "moving" and 1 or 0)
        if agent:link() then
          on_link, ways[agent.id % 2] = on_link + 1, true
        elseif agent:velocity():length() == 0 then
          nearest =
            math.min(nearest, agent:distance_to { -0.5, 0, 0 }, agent:distance_to { 0.5, 4, 0 })
        end
      end
      assert(not (ways[0] and ways[1]), "it is used both ways at once")
      most = math.max(most, on_link)
      return moving == 0
    end, seconds)
    for _, agent in ipairs(agents) do
      assert.equal("arrived", agent:move_status())
    end
    return most, nearest
  end

  it("takes 30 agents from both ends one at a time, while the rest keep clear", function()
    for seed = 1, seeds(2) do
      local world = cliff()
      add_ladder(world, { duration = 1, capacity = 1 })
      local most, nearest = watch(world, crowd(world, 30, seed), 75)
      assert.equal(1, most)
      assert.is_true(nearest > 1)
    end
  end)

  it("does so where only one fits the passages at its ends", function()
    for seed = 1, seeds(1) do
      local world = cliff(1.2)
      add_ladder(world, { duration = 1, capacity = 1 })
      assert.equal(1, (watch(world, crowd(world, 16, seed), 180)))
    end
  end)

  it("fills up, one way at a time", function()
    local world = cliff()
    add_ladder(world, { duration = 3, capacity = 3 })
    assert.equal(3, (watch(world, crowd(world, 20, 1), 90)))
  end)

  it("is followed by another across a small landing, with traffic both ways", function()
    for _, length in ipairs { 2, 5 } do
      local world = skitter.world {
        level = level_of {
          { -30, -1, -8, 0, 0, 8 },
          { 0, -1, -1, length, 2, 1 },
          { length, -1, -8, 30, 4, 8 },
        },
      }
      local from, to = { length - 0.5, 2, 0 }, { length + 0.5, 4, 0 }
      add_ladder(world, { to = { 0.5, 2, 0 }, duration = 1, capacity = 1 })
      add_ladder(world, { from = from, to = to, duration = 1, capacity = 1 })
      local agents = crowd(world, 14, 1)
      world:step(60 * 60)
      for _, agent in ipairs(agents) do
        assert.equal("arrived", agent:move_status())
      end
    end
  end)

  it("stays full while one who is on it loses the kind from its body", function()
    local world = cliff()
    add_ladder(world, { duration = 5, capacity = 1 })
    local first = set_off(world, { -2, 0, 0 }, { 9, 4, 0 })
    local second = set_off(world, { -4, 0, 0 }, { 9, 4, 3 })
    run_to_link(world, first)
    first:set_body { links = false }
    run_to_link(world, second)
    assert.is_nil(first:link())
  end)

  it("is taken in the order of coming, whatever the ids", function()
    local world = cliff()
    add_ladder(world, { duration = 3, capacity = 1 })
    for _, x in ipairs { -23, 19, -15, 11, -7, 3 } do
      set_off(world, { x, x > 0 and 4 or 0, 0 }, { x > 0 and -25 or 25, x > 0 and 0 or 4, x / 4 })
    end
    world:step(60 * 35)
    local order = {}
    for _, event in ipairs(link_events(world)) do
      order[#order + 1] = event.type == "link" and event.agent.id or nil
    end
    assert.same({ 6, 5, 4, 3, 2, 1 }, order)
  end)

  it("passes over one who is called and does not come", function()
    local world = cliff()
    add_ladder(world, { duration = 1, capacity = 1 })
    local first = set_off(world, { -2.5, 0, 1 }, { 5, 4, 0 })
    first:set_speed(0)
    local second = set_off(world, { -8, 0, -2 }, { 5, 4, 3 })
    assert.equal("arrived", run_to_end(world, second))
  end)

  it("comes to the same hash from a save in mid-link, in a world that met other kinds", function()
    local world = cliff()
    add_ladder(world, { duration = 1, capacity = 1 })
    local agents = crowd(world, 12, 1)
    run_to_link(world, agents[4])
    world:step(20)
    local save, hash = world:save(), world:hash()

    local other = cliff()
    other:prepare { links = { "door", "vault" } }
    assert(other:restore(save))
    assert.equal(hash, other:hash())
    assert.equal("ladder", other:entity(4):link().link_kind)
    assert.same({ "ladder" }, other:entity(4):body().links)
    world:step(600)
    other:step(600)
    assert.equal(world:hash(), other:hash())
  end)
end)

describe("misuse of links", function()
  it("is refused with the cause", function()
    local world = cliff()
    local function refuses(message, call, ...)
      local ok, raised = pcall(call, ...)
      assert.is_false(ok)
      assert.matches(message, raised, 1, true)
    end
    refuses("capacity", add_ladder, world, { capacity = 0 })
    refuses("capacity", add_ladder, world, { capacity = 1.5 })
    refuses("duration", add_ladder, world, { duration = -1 })
    refuses("duration", add_ladder, world, { duration = math.huge })
    refuses("cost", add_ladder, world, { cost = -1 })
    refuses("kind", add_ladder, world, { kind = "" })
    refuses("kind", add_ladder, world, { kind = 7 })
    refuses("manual", add_ladder, world, { manual = "yes" })
    refuses("an array of kinds", world.prepare, world, { links = "ladder" })
    refuses("an array of kinds", world.prepare, world, { links = { ladder = true } })
    assert.same({}, world:fixtures())

    add_ladder(world)
    local agent = set_off(world, { -2, 0, 0 }, { 5, 4, 0 })
    run_to_link(world, agent)
    refuses("not on a manual link", agent.finish_link, agent, true)
    refuses("true or false", agent.finish_link, agent)

    for i = 2, 64 do
      world:prepare { links = { "kind " .. i } }
    end
    refuses("at most 64 kinds of link", add_ladder, world, { kind = "one more" })
  end)
end)
