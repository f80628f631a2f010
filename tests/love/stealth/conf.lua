dofile "examples/stealth/conf.lua"
