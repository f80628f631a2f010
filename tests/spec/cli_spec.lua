-- Runs the skitter command as a user does, on the VM that runs this spec.
local Folder = require "spec.support.folder"
local host = require("skitter.loader.native").host
local real_levels = require "spec.support.real_levels"

local GHOUL = "scripts/enemies/ghoul.lua"
local LEAPER = "scripts/enemies/leaper.lua"

local temporary, folder

local function read(path)
  return (host.read(path))
end

local function write(name, text)
  return temporary:write(name, text)
end

local function skitter(...)
  return Folder.execute { Folder.this_vm, "scripts/bin/skitter", ... }
end

---Runs the command as the "$@" of a POSIX shell's script.
local function skitter_in_shell(script, ...)
  return Folder.execute { "sh", "-c", script, "sh", Folder.this_vm, "scripts/bin/skitter", ... }
end

local function posix_it(name, case)
  if not Folder.IS_WINDOWS then
    it(name, case)
  end
end

local function succeeds(...)
  local result = skitter(...)
  assert.are.equal(0, result.status, result.err)
  return result.out
end

local function has(text, part)
  assert(text:find(part, 1, true), ("expected %q in:\n%s"):format(part, text:sub(1, 4000)))
end

local function fails(cause, ...)
  local result = skitter(...)
  assert.are.equal(1, result.status)
  has(result.err, cause)
  return result
end

local function refuses(cause, ...)
  assert.is_nil(fails(cause, ...).err:find "traceback")
end

local function behaviour(name, fields)
  return write(name, ('local ai = require "skitter.ai"\nreturn ai.behaviour { %s }'):format(fields))
end

---An OBJ file of flat squares, each given by its corner on x, its size and its height.
local function squares(name, ...)
  local lines = {}
  for i, square in ipairs { ... } do
    local x, size, y = square[1], square[2], square[3] or 0
    lines[#lines + 1] = "o square" .. i
    for _, corner in ipairs { { x, 0 }, { x, size }, { x + size, size }, { x + size, 0 } } do
      lines[#lines + 1] = ("v %g %g %g"):format(corner[1], y, corner[2])
    end
    lines[#lines + 1] = "f -4 -3 -2 -1"
  end
  return write(name, table.concat(lines, "\n") .. "\n")
end

---The timeline and the picture of a run.
local function draw(...)
  local path = folder .. "/run.svg"
  return succeeds("run", "--picture", path, ...), (read(path))
end

local function layer(picture, id)
  return picture:match(('<g id="%s".->(.-)</g>'):format(id))
end

local function count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

local function shows_the_whole_round(out)
  for _, part in ipairs { "  patrol", "sees the player", "patrol -> charge", "hits the player" } do
    has(out, part)
  end
  has(out, "charge -> retreat_on_spline")
end

describe("the skitter command", function()
  before_each(function()
    temporary = Folder.new()
    folder = temporary.root
  end)

  after_each(function()
    temporary:remove()
  end)

  describe("run", function()
    it("plays the ghoul on the built-in level and draws it", function()
      local path = folder .. "/run.svg"
      shows_the_whole_round(succeeds("run", GHOUL, "--count=4", "--seconds=60", "--picture", path))
      local picture = read(path)
      for _, id in ipairs { "floor", "cones", "curves", "trails" } do
        has(layer(picture, id), "<path ")
      end
      has(picture:match '<g id="marks">(.-)</g>', 'class="hit"')
      has(picture, ">retreat_on_spline</text>")
      assert.are.same({ "run.svg" }, temporary:names())
    end)

    it("draws links, low floor and leaps for a leaper, and none for a walker", function()
      local out, picture = draw(LEAPER, "--count=4", "--seconds=60")
      has(out, "  jumps\n")
      has(out, "  lands\n")
      for _, move in ipairs { "jump", "sprint_jump", "drop" } do
        has(layer(picture, "links"), ('class="%s"'):format(move))
      end
      has(layer(picture, "floor"), 'class="low"')
      has(layer(picture, "surfaces"), 'class="air"')
      has(layer(picture, "legend"), ">sprint-jump</text>")

      local _, plain = draw(GHOUL, "--seconds=5")
      assert.are.equal("\n\n", layer(plain, "links") .. layer(plain, "surfaces"))
      assert.is_nil(plain:find 'class="low"' or plain:find ">Links<")
    end)

    it("plays on all the floor that a body can leap to, and on no other", function()
      local level = squares("gaps.obj", { 0, 20 }, { 22, 10 }, { 60, 10 }, { 72, 10 })
      local out, picture = draw(LEAPER, "--level", level, "--seconds=1", "--show=clusters")
      assert.is_near(19.2 ^ 2 + 9.2 ^ 2, tonumber(out:match "(%d+) m² of floor"), 10)
      assert.are.equal(2, count(layer(picture, "clusters"), "<path "))
    end)

    it("draws the core's other overlays, and lists them in the legend", function()
      local fields = [[tree = ai.task(function(me)
        me.world:add_obstacle { min = { 2, 0, 2 }, max = { 4, 2, 4 } }
        me:wait(99)
      end)]]
      local _, picture = draw(behaviour("mason.lua", fields), "--seconds=1")
      has(layer(picture, "fixtures"), 'class="obstacle"')
      has(layer(picture, "legend"), ">obstacle</text>")
    end)

    it("thins the links, unless asked for all", function()
      local _, thinned = draw(LEAPER, "--seconds=1")
      local _, all = draw(LEAPER, "--seconds=1", "--show=links")
      assert.is_true(count(layer(thinned, "links"), "M") < count(layer(all, "links"), "M"))
    end)

    for _, driver in ipairs { "skitter", "game" } do
      it("tells of a crouch and a sprint-jump with the driver " .. driver, function()
        local fields = [[
          body = { driver = %q, crouch = 1, drop = 2, jump = { height = 1, sprint_distance = 6 } },
          tree = ai.task(function(me)
            me:teleport { 18, 0, 0 }
            me:go_to { 14, 0, 0 }
            me:wait_move()
            me:teleport { -6, 0.9, 17.5 }
            me:go_to { 3.5, 0.9, 17.5 }
            me:emit(me:wait_move())
            me:wait(99)
          end)]]
        local out = succeeds("run", behaviour("tour.lua", fields:format(driver)), "--seconds=15")
        assert.matches('crouches\n.*stands up\n.*sprint%-jumps\n.*lands\n.*emits "arrived"', out)
      end)
    end

    for _, name in ipairs { "stalker", "swarm" } do
      it("draws the " .. name .. " on walls and ceilings, with normals", function()
        local out, picture = draw(("scripts/enemies/%s.lua"):format(name), "--count=8")
        has(out, "  launches itself\n")
        for _, class in ipairs { "wall", "ceiling", "air", "normal" } do
          has(layer(picture, "surfaces"), ('class="%s"'):format(class))
        end
        has(layer(picture, "legend"), ">on a ceiling</text>")
      end)
    end

    it("draws a scale bar that measures the floor", function()
      local path = folder .. "/run.svg"
      succeeds("run", GHOUL, "--level", squares("a.obj", { 0, 20 }), "--picture", path)
      local picture = read(path)
      local pixels, metres = picture:match 'class="scale".- ([%d.]+) [%d.]+"/>.->(%d+) m<'
      local west, east = math.huge, -math.huge
      for x in picture:match('<g id="floor">\n[^\n]- d="(.-)"'):gmatch "M([%d.]+)" do
        west, east = math.min(west, tonumber(x)), math.max(east, tonumber(x))
      end
      assert.is_near(20 - 2 * 0.4, (east - west) / pixels * metres, 0.3)
    end)

    local dungeon = real_levels.find("recast/dungeon.obj", pending)
    if dungeon then
      it("shows patrols, sightings, charges and retreats in the dungeon", function()
        shows_the_whole_round(
          succeeds("run", GHOUL, "--level", dungeon, "--count=8", "--seconds=60")
        )
      end)
    end

    it("repeats with a seed, and differs with another", function()
      local function timeline(seed)
        return succeeds("run", GHOUL, "--count=4", "--seed", seed):match "\n.*"
      end
      assert.are.equal(timeline "5", timeline "5")
      assert.are_not.equal(timeline "5", timeline "6")
    end)

    it("works with z up and in pixels", function()
      local out =
        succeeds("run", GHOUL, "--up=z", "--units-per-metre=32", "--count=6", "--seconds=60")
      shows_the_whole_round(out)
    end)

    it("starts everyone on the largest island, unless told otherwise", function()
      local level = squares("islands.obj", { 0, 10 }, { 100, 15 }, { 200, 10 })
      local teller = behaviour(
        "teller.lua",
        [[senses = { sight = { range = 30, fov = 360 } },
        tree = ai.when(ai.sees_target, ai.task(function(me)
          me:emit(("island %d"):format(math.floor(me:position().x / 100)))
          me:wait(100)
        end))]]
      )
      local function events(...)
        return succeeds("run", teller, "--level", level, "--count=5", "--seconds=2", ...)
      end
      has(events(), "5 island 1")
      has(events "--start=205,0,5", "5 island 2")
      has(events("--skip", "2$", "--skip", "3$"), "5 island 0")
    end)

    it("shows enemies nothing of the player but its target", function()
      local census = behaviour(
        "census.lua",
        [[tree = ai.task(function(me) me:emit("agents " .. #me.world:agents()) me:wait(99) end)]]
      )
      has(succeeds("run", census, "--count=3", "--seconds=1"), "3 agents 3")
    end)

    it("moves bodies that leave it to the game", function()
      local fields = [[body = { driver = "game" }, tree = ai.task(function(me)
        me:go_to(me.world:random_point { near = me, radius = 10 })
        me:emit(me:wait_move())
      end)]]
      has(succeeds("run", behaviour("driven.lua", fields)), 'emits "arrived"')
    end)

    it("says why an enemy does nothing", function()
      local lost = behaviour("lost.lua", "tree = ai.patrol { route = { { 900, 0, 0 } } }")
      has(succeeds("run", lost, "--seconds=2"), "(idle)  (patrol failed: unreachable)")
    end)

    it("keeps names as text in the picture", function()
      local name = [["<b>&\"\1\255é%s"]]
      local path = folder .. "/it's $HOME.svg"
      local fields = ("name = %s, tree = ai.named(%s, ai.wait(9))"):format(name, name)
      succeeds("run", behaviour("odd.lua", fields), "--seconds=1", "--picture", path)
      has(read(path), ">&lt;b&gt;&amp;&quot; ?é%s</text>")
      assert.is_nil(read(path):find "<b>")
    end)

    posix_it("leaves the old picture when the new one cannot be written whole", function()
      local path, _, old = folder .. "/run.svg", draw(GHOUL, "--seconds=1")
      local cramped = [[trap '' XFSZ; ulimit -f 2; "$@" >/dev/null]]
      local result = skitter_in_shell(cramped, "run", GHOUL, "-q", "--picture", path)
      assert.are.equal(1, result.status)
      has(result.err, "cannot write " .. path)
      assert.are.equal(old, (read(path)))
      assert.are.same({ "run.svg" }, temporary:names())
    end)

    it("fails on errors at load, in a tick and in a last exit", function()
      refuses("typo.lua:2:", "run", behaviour("typo.lua", "tree = = 1"))
      fails("tick.lua:2: ouch", "run", behaviour("tick.lua", 'tree = function() error "ouch" end'))
      local exit = 'tree = ai.finally(function() error "ouch" end, ai.wait(99))'
      fails("exit.lua:2: ouch", "run", behaviour("exit.lua", exit))
    end)

    it("names the cause of a wrong argument", function()
      refuses("a command is required")
      refuses("Did you mean 'run'", "rn")
      refuses("missing argument 'enemy'", "run")
      refuses("Did you mean '--count'", "run", GHOUL, "--cont", "3")
      refuses("--count must be a whole number", "run", GHOUL, "--count=1.5")
      refuses("--seconds must be a number", "run", GHOUL, "--seconds=0/0")
      refuses("--scale must be a number", "run", GHOUL, "--scale=0")
      refuses("needs --level", "run", GHOUL, "--scale=2")
      refuses("must be one of 'y', 'z'", "run", GHOUL, "--up=x")
      refuses("--start must be three numbers", "run", GHOUL, "--start=1,2")
      refuses("--start", "run", GHOUL, "--start=1e99,0,0")
      refuses("m from any floor", "run", GHOUL, "--start=500,0,0")
      refuses("needs --picture", "run", GHOUL, "--show=links")
      refuses("must be one of 'clusters', 'links'", "run", GHOUL, "--show=walls")
      refuses("must end in .svg", "run", GHOUL, "--picture=run.png")
    end)

    it("names a missing file or folder", function()
      refuses("nobody.lua: No such file", "run", "nobody.lua")
      refuses("nowhere.obj: No such file", "run", GHOUL, "--level=nowhere.obj")
      refuses("no/run.svg: No such file", "run", GHOUL, "--picture", folder .. "/no/run.svg")
    end)

    it("says what is wrong with a level", function()
      local level = squares("flat.obj", { 0, 20 })
      refuses("check --scale", "run", GHOUL, "--level", level, "--scale=1/100")
      refuses("--up y", "run", GHOUL, "--level", level, "--up=z")
      succeeds("run", GHOUL, "--level", level, "--up=z", "--file-up=y", "--seconds=1")
      refuses("--skip leaves one", "run", GHOUL, "--level", level, "--skip=.")
      refuses("not a Lua pattern", "run", GHOUL, "--level", level, "--skip=[")
      refuses("scale", "run", GHOUL, "--level", level, "--scale=1000")
      refuses("bad.obj:2:", "run", GHOUL, "--level", write("bad.obj", "v 0 0 0\nf 1 2 3\n"))
    end)
  end)

  describe("bake", function()
    local function mistakes(...)
      return succeeds("bake", ...):match "Likely mistakes:(.*)"
    end

    local function tiled_map(rows)
      local cells = table.concat(rows):gsub(".", { ["#"] = "1,", ["."] = "0," })
      local map = [[return {
        orientation = "orthogonal", width = %d, height = %d, tilewidth = 16, tileheight = 16,
        tilesets = { { firstgid = 1, tilewidth = 16, tileheight = 16, tilecount = 1, tiles = {} } },
        layers = { { type = "tilelayer", name = "Rocks", width = %d, height = %d, data = { %s } } },
      }]]
      return write("map.lua", map:format(#rows[1], #rows, #rows[1], #rows, cells))
    end

    it("lists islands by area, with their access and links", function()
      local level = squares("gaps.obj", { 0, 20 }, { 22, 10 }, { 60, 6 })
      local result = skitter("bake", level, "--enemy=leaper")
      has(result.err, "Baking the links for leaper")
      assert.matches("Links: %d+ jumps", result.out)
      local rows = { { 20, "the start" }, { 10, "there and back" }, { 6, "out of reach" } }
      for rank, row in ipairs(rows) do
        local area = result.out:match(("\n +%d +(%%d+) m²  %s"):format(rank, row[2]))
        assert.is_near((row[1] - 0.8) ^ 2, tonumber(area), 0.4 * row[1])
      end
      has(result.out, "Likely mistakes: none")
      assert.are.equal("", skitter("bake", level, "--quiet").err)
    end)

    it("finds a crack, a high step and a trap", function()
      local crack = mistakes(squares("crack.obj", { 0, 20 }, { 20.6, 10 }))
      assert.is_near(0.6, tonumber(crack:match "a gap of about (%S+) m at 20%.%d,"), 0.15)
      local step = mistakes(squares("step.obj", { 0, 20 }, { 20, 10, 0.9 }))
      assert.is_near(0.9, tonumber(step:match "a step of (%S+) m"), 0.15)
      local dropper = behaviour("dropper.lua", "body = { drop = 4 }, tree = ai.wander")
      has(mistakes(squares("pit.obj", { 0, 20 }, { 20, 10, -3 }), "--enemy", dropper), "is a trap")
    end)

    it("finds a doorway that is too tight in a Tiled map, and draws it with y down", function()
      local open = "......."
      local map = tiled_map { open, open, open, open, open, "###.###", open, open, open, open }
      local path = folder .. "/bake.svg"
      has(mistakes(map, "--walls=Rocks"), "none")
      local found = mistakes(map, "--walls=Rocks", "--radius=9", "--picture", path)
      local x, y = found:match "an opening at (%d+),(%d+) that is too tight"
      assert.is_near(3.5 * 16, tonumber(x), 8)
      assert.is_near(5.5 * 16, tonumber(y), 8)

      local picture = read(path)
      assert.are.equal(1, count(layer(picture, "mistakes"), "<circle"))
      local first, second = layer(picture, "islands"):match 'cy="(.-)".*cy="(.-)"'
      assert.is_true(tonumber(first) < tonumber(second))
      has(succeeds("bake", map, "--pits=Rocks", "--radius=9", "--start=56,130"), "the start")
      refuses('the map has "Rocks"', "bake", map, "--walls=Rock")
      refuses("--scale applies only to 3D files", "bake", map, "--scale=2")
    end)

    it("stores bakes that a game loads as they are", function()
      local level, store = squares("gaps.obj", { 0, 20 }, { 22, 10 }), folder .. "/level.bake"
      succeeds("bake", level, "--enemy=leaper", "--enemy=stalker", "--store", store)
      local library = require "skitter"
      local world = library.world { level = assert(library.load_level(level)) }
      assert(world.level:load_bakes((read(store))))
      for _, name in ipairs { "leaper", "stalker" } do
        local path = ("scripts/enemies/%s.lua"):format(name)
        world:prepare(assert(world:spawn(path, { position = { 5, 0, 5 } })))
      end
      assert.is_true(read(store) == world.level:store_bakes())
    end)

    it("replaces its own files, and no others", function()
      -- Windows allows no angle brackets in a name.
      local name = Folder.IS_WINDOWS and "a&.obj" or "<a>&.obj"
      local escaped = Folder.IS_WINDOWS and "a&amp;.obj" or "&lt;a&gt;&amp;.obj"
      local level, art = squares(name, { 0, 20 }), write("art.svg", "<svg/>")
      local words = { "bake", level, "--store", folder .. "/a", "--picture", folder .. "/a.svg" }
      for _ = 1, 2 do
        has(succeeds((table.unpack or unpack)(words)), "Stored: ")
      end
      has(read(folder .. "/a.svg"), (">%s, for the default body<"):format(escaped))
      local before = read(level)
      refuses("not a bake that skitter made", "bake", level, "--store", level)
      refuses("not a picture that skitter made", "bake", level, "--picture", art)
      refuses("it is a folder", "bake", level, "--store", folder)
      assert.are.equal(before .. "<svg/>", read(level) .. read(art))
    end)

    posix_it("reports a full disk", function()
      local result = skitter_in_shell('"$@" >/dev/full', "bake", squares("a.obj", { 0, 20 }))
      assert.are.equal(1, result.status)
      has(result.err, "No space left on device")
      local written, cause = host.write("/dev/full", "short")
      assert.are.same({ nil, "No space left on device" }, { written, cause })
    end)
  end)

  describe("check", function()
    it("passes the example enemies", function()
      has(succeeds("check", "scripts/enemies"), "ghoul.lua: patrol, charge, retreat_on_spline")
    end)

    it("gives a crawler a ceiling", function()
      local fields = [[body = { crawl = true }, tree = ai.sequence {
        ai.crawl { to = { 0, 6, 0 } }, ai.grounded "ceiling", ai.named("hanging", ai.wait(99)),
      }]]
      has(succeeds("check", behaviour("bat.lua", fields)), "crawl, hanging")
    end)

    it("takes helpers in a folder, but not as a named file", function()
      local helper = write("it's here/speeds.lua", "return { walk = 2 }")
      write("it's here/lib/gait.lua", 'return require("speeds").walk')
      behaviour("it's here/a.lua", 'tree = ai.wander { speed = require "lib.gait" }')
      has(succeeds("check", folder), "1 behaviour run, 0 faults")
      refuses("must end with `return ai.behaviour", "check", helper)
    end)

    it("searches to any depth, by names with accents, leaving out hidden ones", function()
      behaviour("Zoë/敵/a.lua", "tree = ai.wander")
      write("Zoë/.git/broken.lua", "=")
      local given = folder .. (Folder.IS_WINDOWS and "\\Zoë\\" or "/Zoë/")
      assert.matches("Zoë/敵/a.lua: wander\n1 behaviour run, 0 faults", succeeds("check", given))
    end)

    posix_it("follows links, but not round a circle", function()
      behaviour("real/a.lua", "tree = ai.wander")
      write("top/speeds.lua", "return {}")
      Folder.run("ln", "-s", "../real", folder .. "/top/linked")
      has(succeeds("check", folder .. "/top"), "top/linked/a.lua: wander")
      Folder.run("ln", "-s", "../top", folder .. "/real/back")
      refuses("leads round in a circle", "check", folder .. "/top")
    end)

    it("fails when there is nothing to check", function()
      write("speeds.lua", "return {}")
      refuses("no behaviours found", "check", folder)
      refuses("nowhere: No such file", "check", "nowhere")
    end)

    it("does not take a behaviour that is not returned for a helper", function()
      behaviour("good.lua", "tree = ai.wander")
      write("lost.lua", 'local ai = require "skitter.ai"\nai.behaviour { tree = ai.wander }')
      refuses("lost.lua must end with", "check", folder)
    end)

    it("finds faults that need a sighting, a noise, a lost target or time", function()
      local ouch = 'ai.action(function() error "ouch" end)'
      behaviour("sees.lua", ("tree = ai.when(ai.sees_target, %s)"):format(ouch))
      behaviour("hears.lua", ('tree = ai.on("heard", %s)'):format(ouch))
      local forgets = "ai.sees_target, ai.wait(20), function(me) return me:target().id end"
      behaviour("forgets.lua", ("tree = ai.sequence { %s }"):format(forgets))
      behaviour("loops.lua", "tree = function() while true do end end")
      behaviour("sound.lua", "tree = ai.wander")

      local result = fails("sees.lua:2: ouch", "check", folder)
      has(result.err, "hears.lua:2: ouch")
      has(result.err, "forgets.lua:2: attempt to index")
      has(result.err, "endless loop")
      has(result.out, "5 behaviours run, 4 faults")
    end)

    it("makes room for a large body, and takes 2D points with z up", function()
      succeeds(
        "check",
        behaviour("giant.lua", "body = { radius = 12, height = 40 }, tree = ai.wander")
      )
      local flat = behaviour("flat.lua", "tree = ai.patrol { route = { { 0, 0 }, { 64, 64 } } }")
      has(succeeds("check", flat, "--up=z", "--units-per-metre=32"), "patrol")
    end)
  end)

  describe("play", function()
    local function play_with_programs_in(bin, ...)
      local script = 'vm=$(command -v "$1"); shift; DISPLAY=:0 PATH=%s exec "$vm" "$@"'
      return skitter_in_shell(script:format(bin), "play", ...)
    end

    posix_it("hands its arguments to LÖVE as they are", function()
      local enemy = write("it's $HOME; *.lua", "")
      Folder.run("chmod", "+x", write("love", '#!/bin/sh\nshift; printf "%s|" "$@"'))
      local result = play_with_programs_in(folder .. ":$PATH", enemy, "ghoul")
      assert.are.same({ status = 0, out = ("--|%s|ghoul|"):format(enemy), err = "" }, result)
    end)

    posix_it("says when there is no LÖVE", function()
      local result = play_with_programs_in(folder)
      assert.are.equal(1, result.status)
      has(result.err, "love is not on the PATH")
    end)
  end)

  describe("new and bundle", function()
    local game
    before_each(function()
      game = folder .. "/Zoë's game"
      succeeds("new", game)
    end)

    local function bundled_platforms()
      return host.list(game .. "/skitter/lib")
    end

    local function loads_from_the_bundle()
      local program =
        [[package.path, package.cpath = arg[1] .. "/?.lua;" .. arg[1] .. "/?/init.lua", ""
        io.write(require("skitter").version)]]
      local printed = Folder.run(Folder.LUAJIT, write("load.lua", program), game)
      assert.are.equal(require("skitter").version, printed)
    end

    posix_it("need no other program", function()
      local vm = Folder.run("sh", "-c", "command -v " .. Folder.this_vm):match "[^\n]*"
      for _, command in ipairs { "new", "bundle", "check" } do
        local target = folder .. (command == "check" and "/other/enemies" or "/other")
        local result = Folder.execute({ vm, "scripts/bin/skitter", command, target }, { "PATH=" })
        assert.are.equal(0, result.status, result.err)
      end
    end)

    it("bundle the platforms asked for, and refuse one that is not built", function()
      has(succeeds("bundle", game, "--for", host.platform), "for " .. host.platform .. ", ")
      assert.are.same({ host.platform }, bundled_platforms())
      has(succeeds("bundle", game, "--for", host.platform:match "^%a+"), host.platform)
      loads_from_the_bundle()

      local before = read(game .. "/skitter/manifest.txt")
      local result = fails("built for 'amiga'", "bundle", game, "--for", host.platform .. ",amiga")
      has(result.err, host.platform)
      refuses("built for ''", "bundle", game, "--for=")
      assert.are.equal(before, read(game .. "/skitter/manifest.txt"))
    end)

    it("take a bundle whose lines git has ended in CRLF for unedited", function()
      local manifest = read(game .. "/skitter/manifest.txt") .. "0 0 manifest.txt\n"
      for path in manifest:gmatch "%d+ %d+ ([^\n]+)" do
        if not path:find "^lib/" then
          path = game .. "/skitter/" .. path
          assert(host.write(path, (read(path):gsub("\n", "\r\n"))))
        end
      end
      loads_from_the_bundle()
      succeeds("bundle", game)
    end)

    it("replace a bundle of version 0.1, with its libraries", function()
      local old = { "lib/libDetour.so.1", "lib/libRecast.so.1", "lib/native.so" }
      local lines = { "skitter bundle 1", "2840787079872001 10 init.lua" }
      for _, path in ipairs(old) do
        write("old/skitter/" .. path, "ELF")
        table.insert(lines, "1 3 " .. path)
      end
      write("old/skitter/init.lua", "return {}\n")
      write("old/skitter/manifest.txt", table.concat(lines, "\n") .. "\n")
      game = folder .. "/old"
      succeeds("bundle", game, "--for", host.platform)
      assert.are.same({ host.platform }, bundled_platforms())
      loads_from_the_bundle()
    end)
  end)
end)
