-- Other people's levels, which lie beside the checkout.
local real_levels = { FOLDER = "../shared/levels/" }

-- A level's path. If it is absent, this fails in CI; elsewhere it tells `pending`, and gives nil.
function real_levels.find(name, pending)
  local path = real_levels.FOLDER .. name
  local file = io.open(path, "rb")
  if file then
    file:close()
    return path
  end
  assert((os.getenv "CI" or "") == "", "CI needs the real levels, and there is no " .. path)
  pending("skipped: there is no " .. path)
  return nil
end

return real_levels
