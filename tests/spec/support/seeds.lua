-- How many seeds a property test tries. `./dev test --full` sets SKITTER_SEEDS to multiply them.
return function(count)
  return math.ceil(count * (tonumber(os.getenv "SKITTER_SEEDS") or 1))
end
