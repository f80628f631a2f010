local golden = require "golden.ghost_v1"
local skitter = require "skitter"

local vec, sin, cos = skitter.vec, math.sin, math.cos
local atan2 = rawget(math, "atan2") or math.atan

local function product(a, b)
  return {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
    a[4] * b[2] - a[1] * b[3] + a[2] * b[4] + a[3] * b[1],
    a[4] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[4],
    a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
end

local function about(axis, angle)
  local turn = { 0, 0, 0, cos(angle / 2) }
  turn[axis] = sin(angle / 2)
  return turn
end

local function degrees_between(a, b)
  a, b = a.x and { a.x, a.y, a.z, a.w } or a, b.x and { b.x, b.y, b.z, b.w } or b
  local change = product({ -a[1], -a[2], -a[3], a[4] }, b)
  return math.deg(2 * atan2(vec(change[1], change[2], change[3]):length(), math.abs(change[4])))
end

local function lap_velocity(time)
  local a = time * math.pi / 30
  return vec(-400 * sin(a) - 240 * sin(20 * a), 240 * cos(20 * a), 300 * cos(a) + 150 * cos(5 * a))
    * (math.pi / 30)
end

-- A 60 s lap that faces along its way and rolls twenty times.
local function lap_pose(time)
  local a, way = time * math.pi / 30, lap_velocity(time):normalized()
  local heading = product(about(2, atan2(-way.z, way.x)), about(3, math.asin(way.y)))
  local x, z = 400 * cos(a) + 12 * cos(20 * a), 300 * sin(a) + 30 * sin(5 * a)
  return vec(x, 20 + 12 * sin(20 * a), z), product(heading, about(1, 20 * a))
end

local function record(seconds, pose, rate, frame_rate)
  rate = rate or 50
  local recorder = skitter.recorder { rate = rate }
  for i = 0, seconds * (frame_rate or rate) do
    local time = i / (frame_rate or rate)
    recorder:add(time, pose(time))
  end
  return recorder
end

-- The worst distance and angle from a pose function, at the times of a rate.
local function worst_errors(ghost, pose, rate)
  local distance, degrees = 0, 0
  for i = 0, math.floor(ghost.duration * rate + 1e-6) do
    local position, rotation = ghost:sample(i / rate)
    local true_position, true_rotation = pose(i / rate)
    distance = math.max(distance, position:distance(true_position))
    degrees = math.max(degrees, degrees_between(rotation, true_rotation or { 0, 0, 0, 1 }))
  end
  return distance, degrees
end

local function assert_within(limit, value)
  assert.is_true(value <= limit, ("%g is over %g"):format(value, limit))
end

local function raises(pattern, ...)
  local ok, message = pcall(...)
  assert.is_false(ok)
  assert.matches(pattern, message)
end

local function steady(time)
  return { 10 * time, 0, 0 }
end

describe("a recorder", function()
  it("keeps its rate truly, whatever the game's", function()
    for _, case in ipairs { { 30, 50, 30 }, { 60, 144, 60 }, { 50, 50, 50 }, { 60, 30, 30 } } do
      assert.near(10 * case[3] + 1, record(10, steady, case[1], case[2]):count(), 1)
    end
  end)

  it("follows uneven frames, from a clock that starts anywhere", function()
    local recorder, time, frame = skitter.recorder { rate = 50 }, 0, 0
    while time < 10 do
      recorder:add(86400 + time, lap_pose(time))
      frame = frame + 1
      time = time + 0.004 + 0.03 * (frame * 0.618 % 1)
    end
    local distance, degrees = worst_errors(recorder:finish(), lap_pose, 97)
    assert_within(0.011, distance)
    assert_within(0.55, degrees)
  end)

  it("leaves out the time for which it is paused", function()
    local recorder = record(1, steady)
    recorder:pause()
    recorder:add(5, { 99, 99, 99 })
    recorder:resume()
    for i = 1, 50 do
      recorder:add(20 + i / 50, steady(1 + i / 50))
    end
    local ghost = recorder:finish()
    assert.near(2, ghost.duration, 1e-6)
    assert_within(0.01, worst_errors(ghost, steady, 144))
  end)

  it("stands still through a gap in the frames", function()
    local recorder = record(1, steady)
    for i = 0, 50 do
      recorder:add(9 + i / 50, steady(1 + i / 50))
    end
    local ghost = recorder:finish()
    for time = 1, 9, 0.25 do
      assert.near(10, ghost:sample(time).x, 0.01)
    end
  end)

  it("does not smear a teleport, even between the frames that it keeps", function()
    local function pose(time)
      return { 10 * time, 0, time > 1.025 and 30 or 0 }
    end
    local ghost = record(2, pose, 10, 100):finish()
    for i = 0, 2000 do
      assert.near(i < 1030 and 0 or 30, ghost:sample(i / 1000).z, 0.01)
    end
  end)

  it("takes the game's word for a short teleport", function()
    local recorder = record(1, steady)
    recorder:teleport()
    recorder:add(1.02, { 10.2, 0, 0.5 })
    local ghost = recorder:finish()
    assert.same({ 0, 0.5 }, { ghost:sample(1.019).z, ghost:sample(1.02).z })
  end)

  it("records an entity, in its level's units", function()
    local world =
      skitter.world { level = skitter.grid_level({ "....", "....", "...." }, { cell = 64 }) }
    local agent, recorder = world:spawn(nil, { position = { 40, 40 } }), skitter.recorder()
    local poses = {}
    agent:go_to { 200, 150 }
    for i = 0, 90 do
      recorder:add(world:time(), agent)
      poses[i] = { agent:position(), agent:rotation() }
      world:step(1)
    end
    local ghost = recorder:finish()
    local distance, degrees = worst_errors(ghost, function(time)
      local pose = poses[math.floor(time * 60 + 0.5)]
      return pose[1], pose[2]
    end, 60)
    assert_within(0.64, distance)
    assert_within(0.5, degrees)
    assert.near(0, ghost:sample(9):distance { 200, 150, 0 }, 7)
  end)

  it("starts afresh when cleared", function()
    local recorder = record(2, steady)
    recorder:clear()
    recorder:add(0, { 1, 2, 3 })
    local ghost = recorder:finish()
    assert.equal(0, ghost.duration)
    for _, time in ipairs { -1, 0, 5 } do
      assert.equal(vec(1, 2, 3), (skitter.ghost(ghost:encode()):sample(time, { loop = true })))
    end
  end)

  it("names each mistake, and loses nothing by it", function()
    local recorder, origin = record(1, steady), { 0, 0, 0 }
    raises("backwards, from 1 to 0.5", recorder.add, recorder, 0.5, origin)
    raises("time.*NaN", recorder.add, recorder, 0 / 0, origin)
    raises("position.*NaN", recorder.add, recorder, 2, { 0, 0 / 0, 0 })
    raises("rotation.*NaN", recorder.add, recorder, 2, origin, { 0, 0 / 0, 0, 1 })
    raises("zero quaternion", recorder.add, recorder, 2, origin, { 0, 0, 0, 0 })
    raises("rotation must be a quaternion", recorder.add, recorder, 2, origin, { 0, 0, 1 })
    raises("tolerance", recorder.finish, recorder, { tolerance = 0 })
    raises("tolerence.*tolerance", recorder.finish, recorder, { tolerence = 1 })
    raises("rate", skitter.recorder, { rate = 0 })
    raises("empty", recorder.finish, skitter.recorder())
    assert.same({ 51, 1 }, { recorder:count(), recorder:finish().duration })
  end)
end)

describe("a ghost", function()
  local recorder = record(60, lap_pose)
  local lap = recorder:finish()

  it("of a 60 s lap fits in 12,000 bytes, within 1 cm and 0.5 degrees", function()
    local distance, degrees = worst_errors(skitter.ghost(lap:encode()), lap_pose, 50)
    assert_within(12000, #lap:encode())
    assert_within(0.01, distance)
    assert_within(0.5, degrees)
  end)

  it("keeps to any tolerance, and is smaller for a looser one", function()
    local size = math.huge
    for _, tolerance in ipairs { 0.001, 0.03, 0.5 } do
      local ghost = recorder:finish { tolerance = tolerance, angle_tolerance = 20 * tolerance }
      local distance, degrees = worst_errors(ghost, lap_pose, 50)
      assert_within(tolerance, distance)
      assert_within(20 * tolerance, degrees)
      assert_within(0.8 * size, #ghost:encode())
      size = #ghost:encode()
    end
    assert_within(#record(1, steady):finish():encode() + 8, #record(60, steady):finish():encode())
  end)

  -- The worst changes from frame to frame, in speed and in rate of turn, over the seam too.
  local function worst_steps(pose)
    local speed_step, turn_step = 0, 0
    local position, rotation, speed, turn
    for frame = 0, 61 * 144 do
      local next_position, next_rotation = pose(frame / 144)
      local next_speed = position and next_position:distance(position) * 144
      local next_turn = position and degrees_between(rotation, next_rotation) * 144
      if speed then
        speed_step = math.max(speed_step, math.abs(next_speed - speed))
        turn_step = math.max(turn_step, math.abs(next_turn - turn))
      end
      position, rotation, speed, turn = next_position, next_rotation, next_speed, next_turn
    end
    return speed_step, turn_step
  end

  it("has no steps in its speed or its turning at 144 Hz, as a linear one has", function()
    local function looping(ghost)
      return function(time)
        return ghost:sample(time, { loop = true })
      end
    end
    local true_speed, true_turn = worst_steps(lap_pose)
    local speed, turn = worst_steps(looping(lap))
    assert_within(1.25 * true_speed, speed)
    assert_within(1.5 * true_turn, turn)
    assert_within(worst_steps(looping(recorder:finish { linear = true })), 2 * speed)
  end)

  it("gives its velocity", function()
    for time = 0, 60, 0.37 do
      assert_within(0.2, lap:velocity(time):distance(lap_velocity(time)))
    end
  end)

  it("gives the same pose in any order of asking, and is clamped at its ends", function()
    local forward = {}
    for i = 0, 600 do
      forward[i] = lap:sample(i / 10)
    end
    for i = 0, 600 do
      local jump = i * 389 % 601
      assert.equal(forward[jump], (lap:sample(jump / 10)))
    end
    assert.same({ forward[0], forward[600] }, { lap:sample(-5), (lap:sample(1e12)) })
    raises("time.*NaN", lap.sample, lap, 0 / 0)
  end)

  it("takes q and -q as the same rotation", function()
    local frame = 0
    local flickering = record(10, function(time)
      local position, q = lap_pose(time)
      frame = frame + 1
      return position, frame % 3 == 0 and { -q[1], -q[2], -q[3], -q[4] } or q
    end)
    assert.equal(record(10, lap_pose):finish():encode(), flickering:finish():encode())
  end)

  it("closes a lap whose ends nearly meet, with no jump", function()
    local ghost = record(6, function(time)
      local angle, radius = time * math.pi / 3, 20 + time / 12
      return { radius * cos(angle), 0, radius * sin(angle) }
    end):finish()
    assert.same({ true, false }, { ghost.closed, record(6, steady):finish().closed })
    for frame = 5 * 144, 7 * 144 do
      local from = ghost:sample(frame / 144, { loop = true })
      assert.near(21.2, from:distance(ghost:sample((frame + 1) / 144, { loop = true })) * 144, 0.5)
    end
  end)

  it("may be linear, with slerp", function()
    local ghost = skitter.ghost({
      { time = 0, position = { 0, 0, 0 } },
      { time = 1, position = { 4, 0, 0 }, rotation = about(2, math.rad(160)) },
      { time = 2, position = { 4, 4, 0 }, rotation = about(2, math.rad(-160)) },
    }, { linear = true })
    for time, pose in pairs { [0.25] = { { 1, 0, 0 }, 40 }, [1.5] = { { 4, 2, 0 }, 180 } } do
      local position, rotation = ghost:sample(time)
      assert_within(0.01, position:distance(pose[1]))
      assert_within(0.5, degrees_between(rotation, about(2, math.rad(pose[2]))))
    end
  end)

  it("goes to plain tables and back, teleports too", function()
    local samples = skitter.ghost(golden.make()):to_table { rate = 25 }
    assert.same({ 101, 3.04, true }, { #samples, samples[77].time, samples[77].teleport })
    assert.is_nil(getmetatable(samples[1].position))
    local distance, degrees = worst_errors(skitter.ghost(samples), golden.pose, 25)
    assert_within(0.02, distance)
    assert_within(1, degrees)
    samples[9].time = 0
    raises("samples%[9%]: time runs backwards", skitter.ghost, samples)
  end)

  it("becomes a spline along its line", function()
    local spline, length = lap:spline(), 0
    for i = 1, 6000 do
      length = length + lap_velocity((i - 0.5) / 100):length() / 100
    end
    assert.near(length, spline.length, 1e-3 * length)
    for time = 0, 60, 1.7 do
      local point = lap_pose(time)
      assert_within(0.02, spline:at(spline:closest(point)):distance(point))
    end
  end)

  it("is kept in memory by a save", function()
    local world, fresh = skitter.world(), skitter.world()
    world:spawn(nil, { memory = { best = lap, last = lap } })
    assert(fresh:restore(world:save()))
    local memory = fresh:entity(1).memory
    assert.is_true(memory.best == memory.last and memory.best:encode() == lap:encode())
  end)

  it("is read from the golden file of version 1", function()
    local file = assert(io.open("tests/golden/ghost_v1.bin", "rb"))
    local ghost = assert(skitter.ghost(file:read "*a"))
    file:close()
    local distance, degrees = worst_errors(ghost, golden.pose, 25)
    assert.equal(golden.DURATION, ghost.duration)
    assert_within(0.01, distance)
    assert_within(0.5, degrees)
  end)

  it("refuses bytes that are cut off, altered or of another kind, with the cause", function()
    local good = golden.make()
    local function refused(bytes, cause)
      local ghost, message = skitter.ghost(bytes)
      assert.is_nil(ghost)
      assert.matches(cause, message)
    end
    refused("", "empty")
    refused("error 'this was run'", "not a skitter ghost")
    refused(string.dump(steady), "not a skitter ghost")
    refused(skitter.world():save(), "not a skitter ghost")
    refused(good .. "\n", "damaged")
    for length = 1, #good - 1 do
      refused(good:sub(1, length), "cut off")
    end
    for at = 17, #good do
      refused(
        good:sub(1, at - 1) .. string.char((good:byte(at) + 1) % 256) .. good:sub(at + 1),
        "altered"
      )
    end
  end)
end)
