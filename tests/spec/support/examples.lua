-- Runs the Lua examples of a page in order, as a reader who followed it would.
--
-- A block sees the top-level locals of those before it, and the names in `example_props`. One that
-- starts with a comment such as `-- enemies/hound.lua` is that file, and must stand alone. Whatever
-- a block makes is then used: a behaviour, a node, a body or senses by an agent, and LÖVE's
-- callbacks by some frames.
local ai = require "skitter.ai"
local props = require "spec.support.example_props"
local skitter = require "skitter"

local examples = {}

local PLAY_SECONDS = 2
local World = getmetatable(skitter.world {})

local function file_name(block)
  return block.code:match "^%-%- ([%w_/]+%.lua)\n"
end

local function uses_love(code)
  code = code:gsub("%-%-[^\n]*", "")
  return code:find "%f[%w_]love%." ~= nil or code:find '"skitter%.love"' ~= nil
end

-- Plain Lua has a stand-in for love.filesystem, and for nothing else of LÖVE's.
local function needs_engine(block)
  return uses_love((block.code:gsub("love%.filesystem", "")))
end

function examples.of(page)
  local blocks, needs_love = {}, false
  for _, block in ipairs(page.blocks) do
    if block.language == "lua" then
      blocks[#blocks + 1], needs_love = block, needs_love or uses_love(block.code)
    end
  end
  return blocks, needs_love
end

-- Padded, so that an error names the page's own line.
local function compile(page, block, code, names)
  return load(("\n"):rep(block.line - 1) .. code, "@" .. page.path, "t", names)
end

local function share_locals(code)
  local shared = ("\n" .. code):gsub("\nlocal ([%w_, ]+)\n", "\n%1 = nil\n"):gsub("\nlocal ", "\n")
  return shared:sub(2)
end

local function play(source, options)
  local world = props.world()
  local player = world:add_target { position = { 5, 0, 0 } }
  local agent, reason, message = world:spawn(source, options)
  assert(agent, message or reason)
  props.fill_memory(agent.memory, player)
  world:step(PLAY_SECONDS * world.rate)
end

local function play_tree(tree)
  play(ai.behaviour { name = "example", tree = tree })
end

local function new_names(given)
  return setmetatable({}, {
    __index = function(_, name)
      local value = given and given(name) or props.GLOBALS[name] or _G[name]
      if value == nil then
        error(("'%s' is not defined on this page, nor in example_props.lua"):format(name), 2)
      end
      return value
    end,
  })
end

local function run_file(page, block)
  assert(compile(page, block, block.code, new_names()))()
  if block.code:find "return ai%.behaviour" then
    play(file_name(block))
  end
end

local function run_fragment(page, block, names)
  local expression = compile(page, block, "return " .. block.code, names)
  local chunk = expression or assert(compile(page, block, share_locals(block.code), names))
  local result = chunk()

  if block.code:find "return ai%.behaviour" then
    play(result)
  elseif expression and block.code:find "^ai%." then
    play_tree(result)
  elseif block.code:find "^body = " or block.code:find "^senses = " then
    play(nil, { body = rawget(names, "body"), senses = rawget(names, "senses") })
  end
  for state in block.code:gmatch "local ([%w_]+) = ai%.state" do
    play_tree(names[state])
  end
end

-- Errors in behaviours are only events, which an example may take and ignore.
local function failing_on_error_events(run)
  local new_world, events, worlds = skitter.world, World.events, {}
  function skitter.world(options)
    worlds[#worlds + 1] = new_world(options)
    return worlds[#worlds]
  end
  function World.events(world)
    local step, state = events(world)
    return function()
      local event = step(state)
      assert(not event or event.type ~= "error", event and event.data and event.data.message)
      return event
    end
  end
  local worked, message = pcall(function()
    run()
    for _, world in ipairs(worlds) do
      if pcall(world.step, world) then
        for _ in world:events() do
        end
      end
    end
  end)
  skitter.world, World.events = new_world, events
  assert(worked, message)
end

-- `host.write(name, text)` makes a file. In LÖVE, `host.play_frames()` uses the callbacks that are
-- set; without it, blocks that need LÖVE are only compiled. Gives how many blocks ran.
function examples.run(page, host)
  local blocks, names, ran = examples.of(page), new_names(props.for_page(page.path)), 0
  props.write_files(host.write)
  -- A file may be needed before it is shown. A later version replaces it when its turn comes.
  for i = #blocks, 1, -1 do
    if file_name(blocks[i]) then
      host.write(file_name(blocks[i]), blocks[i].code)
    end
  end

  failing_on_error_events(function()
    for _, block in ipairs(blocks) do
      if file_name(block) then
        host.write(file_name(block), block.code)
      end
      if host.play_frames or not needs_engine(block) then
        local run = file_name(block) and run_file or run_fragment
        run(page, block, names)
        ran = ran + 1
      else
        assert(compile(page, block, block.code, names))
      end
      if host.play_frames and needs_engine(block) then
        host.play_frames(("%s:%d"):format(page.path, block.line))
      end
    end
  end)
  return ran
end

return examples
