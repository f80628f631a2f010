-- The playground: love scripts/playground, with the arguments of `skitter play`.
love.load = require("skitter.cli.love_launcher").start
