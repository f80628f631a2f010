-- Prints world:stats() as nanoseconds an agent.
local PHASES = { "sense", "think", "plan", "move" }

return function(stats)
  local cells = {}
  for i, phase in ipairs(PHASES) do
    cells[i] = ("%s %.0f"):format(phase, 1e9 * stats.phases[phase] / stats.agents)
  end
  return table.concat(cells, ", ")
end
