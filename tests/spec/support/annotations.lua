-- What the LuaLS annotations in scripts/ declare.
local markdown = require "spec.support.markdown"

local annotations = {}

local function lines_of(path)
  local lines = {}
  for line in markdown.read(path):gmatch "([^\n]*)\n" do
    lines[#lines + 1] = line
  end
  return lines
end

local function comment_above(lines, number)
  local first = number
  while first > 1 and lines[first - 1]:find "^%s*%-%-%-" do
    first = first - 1
  end
  return table.concat(lines, "\n", first, number - 1) .. "\n"
end

-- Whether the function that starts on a line gives a type for each of its parameters.
local function is_typed(lines, number)
  local comment = comment_above(lines, number)
  for name in lines[number]:match("function[^(]*%(([^)]*)"):gmatch "[%w_]+" do
    if not (comment:find("@param " .. name .. "[? ]") or comment:find "@type ") then
      return false
    end
  end
  return true
end

local function read_file(path, classes)
  local lines, class_of, open = lines_of(path), {}, nil
  for number, line in ipairs(lines) do
    local declared = line:match "^%-%-%-@class ([%w_.]+)"
    local owner, method = line:match "^function ([%w_]+)[:.]([%w_]+)"
    if declared then
      classes[declared] = classes[declared] or { methods = {}, fields = {} }
      open = classes[declared]
    elseif open and line:find "^%-%-%-" then
      open.fields[line:match "@field ([%w_]+)" or ""] = true
      open.fields[""] = nil
    elseif open then
      class_of[line:match "^local ([%w_]+) =" or ""], open = open, nil
    end
    if owner and class_of[owner] then
      class_of[owner].methods[method] = is_typed(lines, number)
    end
  end
end

-- By name: each class's `fields`, as a set, and its `methods`, true for those that are fully typed.
function annotations.classes()
  local classes = {}
  for _, path in ipairs(markdown.files("scripts/skitter", ".lua")) do
    read_file(path, classes)
  end
  return classes
end

-- The `@type` that a module's file puts on one of its members.
function annotations.type_of(path, name)
  local lines = lines_of(path)
  for number, line in ipairs(lines) do
    if line:match "^%s*[%w_]-%.?([%w_]+) = " == name then
      return comment_above(lines, number):match "@type ([^\n]+)"
    end
  end
  return nil
end

-- Whether a function written in Lua is typed where it is written, or by the function that makes it.
function annotations.is_typed_at_source(value)
  local info = debug.getinfo(value, "S")
  if info.what == "C" then
    return false
  end
  local lines, number = lines_of(info.source:sub(#markdown.ROOT + 3)), info.linedefined
  if not lines[number]:find "^%s+return function" then
    return is_typed(lines, number)
  end
  repeat
    number = number - 1
  until lines[number]:find "^%S"
  return comment_above(lines, number):find "@return fun%(" ~= nil
end

return annotations
