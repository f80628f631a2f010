-- What the command says, and how it gives up.
local report = {}

local Refusal = {}

---Ends the command with a message and no traceback.
---@param format string
---@param ... any
---@return any ... never
function report.refuse(format, ...)
  error(setmetatable({ message = format:format(...) }, Refusal))
end

---An error handler. Only a fault in the command itself gets a traceback.
---@param problem any
---@return string
function report.explain(problem)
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
    report.refuse("cannot write to standard output: %s", reason)
  end
end

---Prints one line, whatever characters a name in it may hold.
---@param format string
---@param ... any
function report.say(format, ...)
  check_output(io.stdout:write(format:format(...):gsub("%c", " "), "\n"))
end

function report.flush()
  check_output(io.stdout:flush())
end

---@param message string
function report.warn(message)
  io.stdout:flush()
  io.stderr:write("skitter: ", message, "\n")
end

---@param number integer
---@param noun string
---@return string
function report.count(number, noun)
  return ("%d %s%s"):format(number, noun, number == 1 and "" or "s")
end

---The first words of an error that skitter raised, without the line of the command that called it.
---@param problem any
---@return string
function report.cause(problem)
  return (tostring(problem):gsub("^[^\n]-:%d+: ", ""):gsub("^[%w_]+: ", ""))
end

return report
