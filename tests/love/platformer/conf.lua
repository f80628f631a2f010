dofile "examples/platformer/conf.lua"
