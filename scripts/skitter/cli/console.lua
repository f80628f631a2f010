-- The command's output, and how it ends with an error.
local console = {}

local Refusal = {}

---Ends the command with a message and no traceback.
---@param format string
---@param ... any
---@return any ... never
function console.refuse(format, ...)
  error(setmetatable({ message = format:format(...) }, Refusal))
end

---An error handler. Only a fault in the command itself gets a traceback.
---@param problem any
---@return string
function console.explain(problem)
  if getmetatable(problem) == Refusal then
    return problem.message
  elseif tostring(problem):find "interrupted!$" then
    return "interrupted"
  end
  return debug.traceback(tostring(problem), 2)
end

---@param succeeded any
---@param reason? string
local function check_output(succeeded, reason)
  if not succeeded then
    console.refuse("cannot write to standard output: %s", reason)
  end
end

---Prints one line, whatever characters a name in it may hold.
---@param format string
---@param ... any
function console.say(format, ...)
  check_output(io.stdout:write(format:format(...):gsub("%c", " "), "\n"))
end

function console.flush()
  check_output(io.stdout:flush())
end

---@param message string
function console.warn(message)
  io.stdout:flush()
  io.stderr:write("skitter: ", message, "\n")
end

---@param number integer
---@param noun string
---@return string
function console.count(number, noun)
  return ("%d %s%s"):format(number, noun, number == 1 and "" or "s")
end

---The first words of an error that skitter raised, without the line of the command that called it.
---@param problem any
---@return string
function console.cause(problem)
  return (tostring(problem):gsub("^[^\n]-:%d+: ", ""):gsub("^[%w_]+: ", ""))
end

return console
